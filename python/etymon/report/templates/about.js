// The head of the page: what was read, and how much was found.
const wordsOf = (wanted) => () => lexicon().all.flatMap((set) => set.words.filter(wanted).map((word) => ({ set: set.set, word: word.id })));

section("about", "", ["about", "words"], () => {
  const { about, words } = parts, { all, words: ids } = lexicon();
  const figure = (n, noun, id) => n !== undefined && el("a", { href: `#${id}` }, el("b", {}, number(n)), ` ${noun}${n === 1 ? "" : "s"}`);
  const figures = [
    figure(words.languages.length, "language", "family"),
    figure(ids.size, "word", "dictionary"),
    figure(all.filter((set) => set.words.length > 1).length, "cognate set", "dictionary"),
    figure(parts.doubts?.words.length, "doubtful word", "doubts"),
  ];
  const cautions = [...about.notes, ...about.reading.filter(([, essential]) => essential).map(([text]) => text)];
  return [
    el("p", { class: "kicker" }, "A comparative grammar"),
    el("h1", {}, about.title),
    el("p", { class: "figures" }, figures),
    cautions.length > 0 && fold("cautions", `Before you read on: ${counted(cautions.length, "note")}`, () => cautions.map(notice), cautions.length <= 3),
  ];
}, { uses: ["doubts"] });
