// The doubtful and the predicted words.
function doubtRow({ word, bits, regular, reason }) {
  return el(
    "tr",
    { "data-key": `doubt ${word.set} ${word.id}` },
    cell(word.language),
    cell(cited(word), word.doubt && [" ", mark("doubt", "?", "The source doubts it too")]),
    cell(toSet({ set: word.set, word: word.id })),
    headed("expected", cell(expected(regular))),
    el("td", { class: "reason" }, reason),
    headed("bits", numberCell(bits.toFixed(1))),
  );
}

section("doubts", "Doubts", ["doubts", "words"], () => [
  lead("Words that look more like any word of their language than like a reflex of their set, the worst first. They may be loans, wrong matches, slips of the pen, or the work of a law that the data is too small to show."),
  listing("doubts", {
    items: parts.doubts.words.map(([set, id, bits, regular, reason]) => ({ word: wordIn(set, id), bits, regular, reason })).filter(({ word }) => word),
    text: ({ word, reason }) => [word.language, word.text, word.set, word.entry.gloss, reason], languages: ({ word }) => [word.language], draw: doubtRow,
    holder: () => el("table", { class: "listed" }, headings("Language", "Word", "Set", "Expected", "Why", "#Bits")), noun: "word", none: "Every word fits its set.", first: 12,
  }),
], { uses: ["history"] });

const LIKELY = 0.2;

function predictionRow(found) {
  const [first, ...others] = found.candidates;
  return el(
    "tr",
    { "data-key": `prediction ${found.set} ${found.language}` },
    cell(found.language),
    cell(first ? expected(first[0]) : small(`None: ${found.note}`)),
    cell(toSet({ set: found.set })),
    numberCell(first && chance(first[1])),
    headed("or else", cell(joined(others.map(([word, share]) => el("span", { class: "unit" }, form(word), " ", small(chance(share))))))),
    headed("from", cell(joined(found.cognates.map(([language, word]) => el("span", { class: "unit" }, small(language), " ", form(word)))))),
  );
}

section("predictions", "Predictions", ["predictions", "words"], () => {
  const likely = grouped(parts.predictions.words, (found) => found.candidates[0]?.[1] >= LIKELY);
  const list = (id, items = [], none) => listing(id, {
    items: items.sort((a, b) => (b.candidates[0]?.[1] ?? 0) - (a.candidates[0]?.[1] ?? 0)), languages: (found) => [found.language], draw: predictionRow,
    text: (found) => [found.language, found.set, setOf(found)?.gloss, found.candidates.map(([word]) => word)],
    holder: () => el("table", { class: "listed" }, headings("Language", "Word", "Set", "#Chance", "Or else", "From")), noun: "word", none, first: 12,
  });
  return [
    lead("These words are ", el("b", {}, "not attested"), ", and so have a ring (°). They are what regular change would give where the table has a question mark, and in some gaps of the best attested sets: forms to look for, not evidence."),
    list("predictions", likely.get(true), likely.size ? "No prediction has a chance of 20%." : "No word is missing."),
    likely.has(false) && fold("guesses", `${counted(likely.get(false).length, "prediction")} with a chance under 20%`, () => list("guesses", likely.get(false))),
  ];
}, { uses: ["history"] });
