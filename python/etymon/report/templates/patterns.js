// The raw correspondence patterns: columns of the alignments that agree wherever they have the same language.
function patternTable({ languages, patterns, recurring }) {
  const ordered = inTreeOrder(languages.keys(), (k) => languages[k]);
  const columns = (filter) => ordered.filter((k) => filter.languages?.has(languages[k]) ?? true).slice(0, MOST_COLUMNS);
  const views = (sites) => sites.map(([set, column]) => ({ set, marked: (_, { k }) => k === column }));
  const draw = ([reflexes, sites], filter) => el(
    "tr", {}, numberCell(toWords(sites.length, "The sets with this pattern", () => views(sites))),
    columns(filter).map((k) => (reflexes[k] ? soundCell(reflexes[k]) : cell())),
  );
  const holder = (filter) => {
    const names = columns(filter).map((k) => el("th", { class: "language" }, el("span", {}, shortName(languages[k]))));
    return el("table", { class: "reflexes compact upright" }, filled(headings("#Columns"), {}, names));
  };
  return listing("patterns", {
    items: patterns, draw, holder, noun: "pattern", none: "No pattern recurs.", hint: "Search a sound",
    text: ([reflexes]) => reflexes, languages: ([reflexes]) => languages.filter((_, k) => reflexes[k]),
    after: () => recurring > patterns.length && el("p", { class: "caption" }, `These are the commonest of ${number(recurring)} that recur.`),
  });
}

section("patterns", "", ["patterns", "words"], () => fold("raw patterns", "The raw patterns, before any reconstruction", () => [
  lead("Each row gathers columns of the alignments in which no language has two different sounds. An empty cell means that the language has no word in any of those sets."),
  patternTable(parts.patterns),
]), { uses: ["alignments", "tree"], within: "correspondences" });
