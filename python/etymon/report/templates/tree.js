// The trees as linked nodes, and their drawing. Those of the reconstruction also have the ancestors and their names.
function linked(listed) {
  const nodes = listed.map(([name, , length, support]) => ({ name, length, support, children: [], languages: [] }));
  nodes.forEach((node, k) => (node.parent = nodes[listed[k][1]])?.children.push(node));
  for (const node of nodes) for (let above = node; above && !node.children.length; above = above.parent) above.languages.push(node.name);
  for (const node of nodes) node.key = node.name || `${node.languages[0]} ${node.languages.length}`;
  return nodes;
}

const trees = derived(["tree", "history"], (part, history) => {
  const measured = (part?.trees ?? []).map(linked), named = (history?.families ?? []).map((family) => linked(family.tree));
  const daughters = new Set(named.flatMap((nodes) => nodes[0].languages));
  const members = (node) => node.languages.filter((name) => daughters.has(name)).sort().join("\n");
  const support = new Map(measured.flat().map((node) => [members(node), node.support]));
  for (const node of named.flat()) node.support ??= support.get(members(node)) ?? null;
  return named.length ? named : measured;
});
const treeNodes = derived(["tree", "history"], () => new Map(trees().flat().map((node) => [node.key, node])));
const nodeName = (node) => node.name || (node.parent ? `The group of ${some(node.languages, 2)}` : "The whole family");

// Branches are to scale, but for the shortest, and the names stand in a column. `open(node)` is called for the node that is clicked.
function treeFigure(nodes, width, chosen, open) {
  const leaves = nodes.filter((node) => !node.children.length), LEFT = 12;
  const step = leaves.length > 40 ? 19 : leaves.length > 16 ? 23 : 30, size = step > 20 ? 15 : 13.5;
  const names = textWidth(leaves.map((node) => shortName(node.name)), size) + 16;
  const least = Math.max(...nodes.map((node) => node.length)) / 16 || 1, depths = new Map();
  for (const node of nodes) depths.set(node, node.parent ? depths.get(node.parent) + Math.max(node.length, least) : 0);
  const reach = Math.max(width - names - LEFT, 130), deepest = Math.max(...depths.values());
  const x = (node) => LEFT + (reach - 8) * (depths.get(node) / deepest), rows = new Map(leaves.map((node, k) => [node, step * (k + 0.7)]));
  for (const node of [...nodes].reverse()) if (node.children.length) rows.set(node, (rows.get(node.children[0]) + rows.get(node.children.at(-1))) / 2);
  const y = (node) => rows.get(node), column = LEFT + reach;
  const inside = new Set(chosen?.languages), within = (node) => node.languages.length <= inside.size && inside.has(node.languages[0]);

  const branch = (node) => node.parent && shape("path", {
    class: `branch${node.support !== null && node.support < 50 ? " weak" : ""}${chosen?.parent && within(node) ? " within" : ""}`,
    d: `M${x(node.parent)} ${y(node.parent)}V${y(node)}H${x(node)}`,
  });
  const handle = (node) => shape(
    "g",
    { class: node === chosen ? "node chosen" : "node", "data-key": `node ${node.key}`, ...pressable(nodeName(node), () => open(node)) },
    shape("title", {}, nodeName(node)),
    node.children.length
      ? shape("circle", { cx: x(node), cy: y(node), r: 4.5 })
      : [shape("path", { class: "guide", d: `M${x(node)} ${y(node)}H${column}` }), shape("text", { x: column + 5, y: y(node), "font-size": size }, shortName(node.name))],
  );
  // A name with a dash was made up of two of the group's languages, which the picture shows anyway.
  const label = (node) => {
    const name = !node.name.includes("–") && node.name !== "Proto" && shortName(node.name), support = node.parent && node.support !== null && node.support < 100 && String(node.support);
    return node.children.length > 0 && (name || support) && shape("text", { class: "support", x: x(node) + 7, y: y(node) }, name && shape("tspan", {}, `${name} `), support);
  };
  const box = { width: column + names, height: step * (leaves.length + 0.4) };
  return shape("svg", { class: leaves.length > 150 ? "tree tall" : "tree", viewBox: `0 0 ${box.width} ${box.height}`, ...box }, nodes.map(branch), nodes.map(label), nodes.map(handle));
}
