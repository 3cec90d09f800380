// The families and their trees. A node opens its innovations.
let openNode = null;
const familyTitle = (name) => [el("b", {}, name), small(` (${some(treeNodes().get(name)?.languages ?? [], 3)})`)];

// The sounds of a proto-language, by class.
function inventory(family) {
  const classes = grouped(family.sounds, (row) => sounds().get(row.sound)?.colour.replace(/.* vowel/, "vowel"));
  const chip = (row) => el("span", { "data-class": sounds().get(row.sound)?.colour }, soundLink(family, row, family.star + row.sound));
  return el("table", { class: "inventory" }, [...classes].map(([name, rows]) => el("tr", {}, el("th", {}, name === "boundary" ? "breaks" : name === "unknown" ? "others" : `${name}s`), cell(rows.map(chip)))));
}

function innovations(branch) {
  const [own, shared] = [0, 1].map((k) => branch.changes.filter((change) => Math.min(change.parallels, 1) === k));
  return [
    el("h5", {}, "Innovations: changes of this branch alone"),
    own.length ? changeTable(branch, own, 1) : el("p", { class: "none" }, "None was found."),
    shared.length > 0 && [
      el("h5", {}, "Changes that other branches had too"),
      el("p", { class: "brief" }, shared.map((change) => el("span", { title: alsoIn(change) }, notation(change.rule), " ", small(changeCount(branch, change, "examples"))))),
    ],
  ];
}

// The sets that a node has and nobody outside it.
function ownWords(node) {
  const protos = [...protoForms().values()].flat().filter((proto) => proto.node === node).map((proto) => lexicon().sets.get(proto.set)).filter(Boolean);
  const sets = node.children.length ? protos : lexicon().all.filter((set) => set.set && set.words.every((word) => word.language === node.name));
  const title = node.parent ? `Words found only in ${node.name}` : `The words of ${node.name}`;
  const best = [...sets].sort((a, b) => b.words.length - a.words.length);
  const first = best.slice(0, 4).map(({ set }) => el("span", { class: "unit" }, wordAt(set, node.name), " ", briefGloss(set)));
  const count = toWords(counted(sets.length, "word"), title, () => best.map(({ set }) => ({ set })));
  return sets.length > 0 && [el("h5", {}, node.parent ? "Words found only here" : "Words that go back to it"), el("p", {}, count, ": ", joined(first), sets.length > 4 && " …")];
}

function nodePanel(node) {
  const branch = branches().get(node.name), family = parts.table?.families.find(({ name }) => name === node.name);
  const support = node.parent && node.children.length > 0 && node.support !== null && `. The group is in ${node.support}% of resampled wordlists.`;
  const panel = el(
    "div", { class: "panel sticky scroll", "data-key": `panel ${node.key}` },
    el("header", {}, el("h4", {}, nodeName(node))),
    node.children.length > 0 && el("p", { class: "members" }, `The ancestor of ${some(node.languages, 14)}`, support),
    family && [el("h5", {}, "Its sounds"), inventory(family)],
    branch && innovations(branch),
    parts.history && ownWords(node),
  );
  return hook("node", panel, { name: node.name, languages: node.languages, root: !node.parent });
}

function familyFigure(nodes) {
  const room = byId("family").clientWidth, side = matchMedia("(width > 59rem)").matches;
  const chosen = nodes.find((node) => node.key === openNode) ?? nodes[0];
  const open = (node) => {
    openNode = node.key;
    redraw("family");
    if (!side) [...document.querySelectorAll("#family .panel")].find((panel) => panel.dataset.key === `panel ${node.key}`).scrollIntoView({ block: "nearest" });
  };
  const supported = nodes.some((node) => node.parent && node.children.length && node.support !== null);
  const caption = ["Choose a node or a language to see what sets it apart. The shortest branches are drawn longer.", supported && " A number is the percentage of resampled wordlists that have the group, if not all do; a dashed branch is in fewer than half."];
  const picture = scroller(`tree ${nodes[0].key}`, treeFigure(nodes, side ? 0.44 * room : room, chosen, open));
  return el("div", { class: "beside reversed" }, el("figure", {}, picture, el("figcaption", {}, caption)), nodePanel(chosen));
}

function kinshipRow(test) {
  const pairs = test.words.map((ids) => ids.map((id) => lexicon().words.get(id))).filter((words) => words.every(Boolean));
  const lookalike = (words) => el("span", { class: "unit" }, joined(words.map(wholeWord), " ~ "), " ", meaning(words[0].meaning ?? words[0].entry.gloss));
  const views = () => pairs.map((words) => ({ set: words[0].set, word: words[0].id, only: (word) => words.includes(word), note: () => joined(words.map((word) => [`${word.language} `, wholeWord(word)]), " ~ ") }));
  return el(
    "tr", {}, test.sides.map((side, k) => headed(k ? "and" : "", cell(some(side, 2)))),
    cell(test.related ? "related" : el("span", { class: "irregular" }, "not shown")),
    headed("p", numberCell(test.p < 0.001 ? "< 0.001" : test.p.toFixed(3))),
    headed("words", numberCell(toWords(pairs.length, `Lookalikes of ${test.sides.map((side) => some(side, 2)).join(" and ")}`, views))),
    el("td", { class: "reason" }, joined(pairs.slice(0, 2).map(lookalike))),
  );
}

const kinshipTests = () => [
  lead("Each test asks how often the words would be as alike if their meanings were shuffled. That is p, with the number of tests allowed for."),
  parts.kinship.notes.map(notice),
  listing("kinship", {
    items: [...parts.kinship.tests].sort((a, b) => a.related - b.related), text: (test) => test.sides, languages: (test) => test.sides.flat(), draw: kinshipRow, noun: "test", first: 12,
    holder: () => el("table", { class: "listed" }, headings("These", "and these", "Kinship", "#p", "#Words", "The most alike")),
  }),
];

section("family", "Families and trees", ["tree", "words"], () => {
  const all = trees(), isolates = parts.kinship?.families.filter((own) => own.length === 1).flat() ?? [];
  const title = (nodes, k) => [el("b", {}, nodes[0].name || `Family ${k + 1}`), small(` (${counted(nodes[0].languages.length, "language")})`)];
  const isolate = (name) => toWords(name, `The words of ${name}`, wordsOf((word) => word.language === name));
  return [
    all.length > 1 && lead(`The languages fall into ${all.length} families. Nothing in the data shows these to be related, so each has a tree and a history of its own.`),
    all.length === 1 ? familyFigure(all[0]) : el("div", { class: "folds" }, all.map((nodes, k) => fold(`family ${nodes[0].key}`, title(nodes, k), () => familyFigure(nodes), k < 4))),
    parts.tree.root && el("p", { class: "prose" }, parts.tree.root),
    isolates.length > 0 && [el("h3", {}, isolates.length > 1 ? "Isolates" : "An isolate"), el("p", { class: "prose" }, joined(isolates.map(isolate)), ": not shown to be related to any other language of the data.")],
    remarks("family", [parts.tree.notes, parts.history?.notes.filter((note) => note !== parts.tree.root)]),
    parts.kinship?.tests.length > 0 && fold("kinship", "The evidence for kinship", kinshipTests, all.length === 0),
  ];
}, { uses: ["kinship", "history", "table", "changes"], short: "Tree" });

section("distances", "", ["distances", "network"], () => {
  const figures = () => el("div", { class: "gallery" }, parts.network.languages && networkFigure(parts.network), parts.distances.languages && matrixFigure(parts.distances));
  return (parts.network.languages || parts.distances.languages) && fold("distances", "The network and the distances", figures);
}, { within: "family" });
