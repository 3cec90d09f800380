// The data as it was read, the comparison of models, and the run.
function languageRow(row) {
  const name = row.language, own = (wanted) => wordsOf((word) => word.language === name && wanted(word));
  const count = (heading, title, wanted) => headed(heading, numberCell(toWords(row[heading], `${name}: ${title}`, own(wanted))));
  const inventory = () => [...new Set(lexicon().all.flatMap((set) => set.words.filter((word) => word.language === name).flatMap((word) => word.spaced.split(" "))))];
  const title = () => [`The sounds of ${name}: `, notation(inventory().sort((a, b) => sounds().get(a).rank - sounds().get(b).rank).join(" "))];
  return el(
    "tr", {}, cell(name), count("words", "all words", () => true), count("sets", "the words in a set", (word) => word.set),
    count("in no set", "the words in no set", (word) => !word.set), count("doubtful", "the words with a question mark", (word) => word.doubt),
    headed("sounds", numberCell(toWords(row.sounds, title, own(() => true)))),
  );
}

section("method", "Method", ["about", "words"], () => {
  const { about } = parts;
  const languages = () => listing("languages", {
    items: about.languages, text: (row) => row.language, languages: (row) => [row.language], draw: languageRow, noun: "language",
    holder: () => el("table", { class: "listed narrow" }, headings("Language", "#Words", "#Sets", "#In no set", "#With ?", "#Sounds")),
  });
  const notes = () => [
    listing("notes", {
      items: about.reading.map(([text]) => text), text: (note) => note, languages: (note) => parts.words.languages.filter((name) => note.includes(name)),
      draw: (note) => el("li", {}, note), holder: () => el("ul"), noun: "note", none: "Nothing looked odd.",
    }),
    about.readingLeft > 0 && el("p", {}, el("code", {}, "etymon check"), ` lists the other ${number(about.readingLeft)}.`),
  ];
  const files = () => el("table", { class: "listed narrow" }, parts.files.files.map(([name, holds]) => el("tr", {}, cell(el("code", {}, name)), cell(holds))));
  const options = about.options.map(([name, value]) => `${name.replaceAll("_", " ")}: ${value}`).join(", ");
  return [
    el("p", { class: "prose" }, "The changes, the laws and the doubts rest on one principle: the best account of the words is the one that lets them be written down most briefly. A sound change is stated only if it saves more than it costs to state, exceptions included. Length is counted in ", el("i", {}, "bits"), ": one bit is one answer to an even yes-or-no question, so ten bits saved make the words about a thousand times likelier."),
    el("p", { class: "prose" }, "The alignments, proto-forms, loans and predictions also draw on what is usual in other families. The results are hypotheses, to be held against the words."),
    el("div", { class: "folds" },
      fold("languages", `What was read: ${counted(about.languages.length, "language")}, as ${about.transcription}`, languages),
      fold("notes", `What reading decided or found odd: ${counted(about.reading.length + about.readingLeft, "note")}`, notes),
      parts.files && fold("files", "The files beside this page", files),
      parts.models?.pairs.length > 0 && fold("models", "The code lengths of the models compared", modelList)),
    el("p", { class: "colophon" }, `Made by etymon ${about.version} (${options}).`),
  ];
}, { uses: ["models"] });

function modelList() {
  const { pairs } = parts.models;
  const row = (pair) => {
    const all = pair.bits.map(([, bits]) => bits), [least, most] = [Math.min(...all), Math.max(...all)];
    const bars = pair.bits.map(([name, bits, model]) => {
      const bar = el("div", { class: model ? "bar" : "bar general" });
      bar.style.width = `${(5 * bits) / most}rem`;
      return headed(name, numberCell(bits === least ? el("b", {}, number(bits)) : number(bits), bar));
    });
    return el("tr", {}, cell(pairName(pair)), headed("word pairs", numberCell(toWords(pair.words, `The cognates of ${pair.languages.join(" and ")}`, sharedSets(...pair.languages)))), bars);
  };
  return [
    lead("The bits in which each model, and each common compressor, writes down the cognates of two languages. The shorter code has found more regularity."),
    listing("models", {
      items: pairs, text: (pair) => pair.languages, languages: (pair) => pair.languages, draw: row, noun: "pair", first: 10,
      holder: () => el("table", { class: "listed" }, headings("Languages", "#Word pairs", ...pairs[0].bits.map(([name]) => `#${name}`))),
    }),
  ];
}
