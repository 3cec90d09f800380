// The tables of patterns, doubts and predictions.
function patternRow(pattern, k) {
  const reflexes = data.order.map((language) => {
    const [sound, support] = pattern.reflexes[language] ?? [];
    return support ? soundCell(sound, false, el("sub", {}, support)) : el("td", { class: "sound" });
  });
  const names = new Set(pattern.sites.map(([set]) => data.sets[set].gloss || data.sets[set].name));
  const sets = [...names].slice(0, 5).join("; ") + (names.size > 5 ? " …" : "");
  return el("tr", {}, numberCell(link(["pattern", k], pattern.sites.length)), reflexes, cell(link(["pattern", k], sets)));
}

function doubtRow(doubt) {
  const set = data.sets[doubt.set];
  const [language, sounds, mark] = set.words[doubt.row];
  return el(
    "tr",
    {},
    headed("bits", numberCell(doubt.score.toFixed(1))),
    cell(link(["set", doubt.set, doubt.row], ...setTitle(set))),
    cell(data.languages[language]),
    wordCell(spelling(sounds)),
    headed("expected", wordCell(doubt.expected && el("span", { class: "predicted" }, doubt.expected))),
    wordCell(doubt.reason),
    cell(mark && "the source doubts it too"),
  );
}

function predictionRow(found) {
  const [first, ...others] = found.candidates;
  return el(
    "tr",
    {},
    cell(found.set === null ? found.name : link(["set", found.set], ...setTitle(data.sets[found.set]))),
    cell(found.language),
    first ? wordCell(el("span", { class: "predicted" }, first[0])) : cell(el("small", {}, `None: ${found.note}`)),
    numberCell(first && `${first[1]}%`),
    headed("or else", wordCell(others.map(([word, percent]) => [word, el("small", {}, ` ${percent}% `)]))),
    headed("from", cell(found.cognates.map(([language, word]) => [el("small", {}, `${language} `), el("span", { class: "word" }, `${word} `)]))),
  );
}

const patternHead = headings("#Columns");
filled(patternHead, {}, data.order.map((language) => el("th", { class: "language" }, data.languages[language])));
patternHead.append(el("th"));
paged(byId("pattern-list"), el("table", {}, patternHead), data.patterns, patternRow, 12, "No pattern recurs.");

const doubtHead = headings("#Bits", "Set", "Language", "Word", "Expected", "Why", "");
paged(byId("doubt-list"), el("table", { class: "listed" }, doubtHead), data.doubts, doubtRow, 15, "Every word fits its set.");

const predictionHead = headings("Set", "Language", "Prediction", "#Chance", "Or else", "From");
paged(byId("prediction-list"), el("table", { class: "listed" }, predictionHead), data.predictions, predictionRow, 15, "No word is missing.");
