// The head of the page: what was read, and how much was found.
const wordsOf = (wanted) => () => lexicon().all.flatMap((set) => set.words.filter(wanted).map((word) => ({ set: set.set, word: word.id })));

section("about", "", ["about", "words"], () => {
  const { about, words } = parts, { sets, words: ids } = lexicon();
  const figure = (n, noun, id) => n !== undefined && el("a", { href: `#${id}` }, el("b", {}, number(n)), ` ${noun}${n === 1 ? "" : "s"}`);
  const figures = [
    figure(words.languages.length, "language", "family"),
    figure(ids.size, "word", "dictionary"),
    figure(sets.size, "cognate set", "dictionary"),
    figure(parts.changes?.branches.reduce((sum, branch) => sum + branch.changes.length, 0), "sound change", "changes"),
    parts.loans?.sought && figure(parts.loans.words.length, "possible loan", "loans"),
    figure(parts.doubts?.words.length, "doubtful word", "doubts"),
  ];
  const elsewhere = new Set(present([parts.kinship, parts.loans, parts.tree, parts.history].map((part) => part?.notes)));
  const cautions = [about.notes.filter((note) => !elsewhere.has(note)), about.reading.filter(([, essential]) => essential).map(([text]) => text)];
  return [
    el("p", { class: "kicker" }, "A comparative grammar"),
    el("h1", {}, about.title),
    el("p", { class: "figures" }, figures),
    remarks("the data", cautions),
  ];
}, { uses: ["kinship", "tree", "history", "changes", "loans", "doubts"] });
