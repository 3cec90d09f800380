// The families and their trees.
let openNode = null;

function nodePanel(node) {
  const header = el("header", {}, el("h4", {}, nodeName(node)));
  const panel = el("div", { class: "panel sticky" }, header, node.children.length > 0 && lead(some(node.languages, 20)));
  return hook("node", panel, { name: node.name, languages: node.languages, root: !node.parent });
}

section("family", "The family", ["tree"], () => {
  const room = byId("family").clientWidth, width = room > 900 ? 0.52 * room : room;
  const open = (node) => ((openNode = node.key), redraw("family"));
  return trees().map((nodes) => {
    const chosen = nodes.find((node) => node.key === openNode) ?? nodes[0];
    return el("div", { class: "beside" }, el("figure", {}, scroller("tree", treeFigure(nodes, width, chosen, open))), nodePanel(chosen));
  });
}, { short: "Tree" });

section("distances", "", ["distances", "network"], () => {
  const figures = () => el("div", { class: "gallery" }, parts.network.languages && networkFigure(parts.network), parts.distances.languages && matrixFigure(parts.distances));
  return (parts.network.languages || parts.distances.languages) && fold("distances", "The network and the distances", figures);
}, { within: "family" });
