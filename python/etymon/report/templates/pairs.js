// Two languages compared: their sound laws, and a plot of their correspondences.
const pairName = (pair) => pair.languages.join(` ${pair.laws?.[0]?.sign ?? ":"} `);

// The columns of a set's alignment in which one of two words has a sound.
function pairColumns(words) {
  const rows = words.map(alignmentOf(words[0].entry).rowOf);
  return rows[0].map((sound, k) => ({ k, sounds: [sound, rows[1][k] ?? GAP] })).filter(({ sounds }) => sounds.some((sound) => sound !== GAP));
}

const pairView = (words, columns) =>
  ({ set: words[0].set, only: (word) => words.includes(word), marked: (word, { k }) => words.includes(word) && columns.some((column) => column.k === k) });

function witnessCount(pair, law, kind) {
  const numbers = law[kind], views = () => Array.from({ length: numbers.length / 3 }, (_, k) => {
    const [place, start, stop] = numbers.slice(3 * k, 3 * k + 3), [set, ...ids] = pair.words[place];
    const words = ids.map((id) => wordIn(set, id));
    return words.every(Boolean) ? pairView(words, pairColumns(words).slice(start, stop)) : {};
  });
  const title = () => [`${pairName(pair)}, ${kind === "examples" ? "words that follow" : "exceptions to"} `, notation(law.statement)];
  return toWords(numbers.length / 3, title, views);
}

function lawRow(pair, law) {
  const remarks = [law.description, law.after.length > 0 && `unless by ${law.after.join(", ")}`].filter(Boolean).join("; ");
  const examples = el("div", { class: "examples" }, joined(law.shown.map((words) => el("span", {}, joined(words.map(form), ` ${law.sign} `)))));
  return el(
    "tr",
    { "data-key": `law ${law.statement}` },
    el("td", { class: "ordinal" }, law.number),
    el("td", { class: "main" }, notation(law.statement), " ", small(remarks), examples),
    headed("words", numberCell(witnessCount(pair, law, "examples"))),
    headed("exceptions", numberCell(witnessCount(pair, law, "exceptions"))),
  );
}

function briefLaw(pair, law) {
  const exceptions = law.exceptions.length > 0 && [", but ", witnessCount(pair, law, "exceptions")];
  return el("span", {}, notation(law.statement), " ", small(witnessCount(pair, law, "examples"), exceptions));
}

function bubbleFigure(pair) {
  const found = lexicon().all.flatMap((set) => {
    const [sources, targets] = pair.languages.map((name) => set.words.filter((word) => word.language === name && isInherited(word)));
    return sources.flatMap((source) => targets.flatMap((target) => pairColumns([source, target]).map((column) => ({ words: [source, target], ...column }))));
  });
  const bubbles = [...grouped(found, (column) => column.sounds.join(" ")).values()].sort((a, b) => b.length - a.length);
  // Each sound of the second language stands under its commonest partner, so that regularity is a diagonal.
  const rank = (sound) => sounds().get(sound)?.rank ?? sounds().size;
  const sources = [...new Set(found.map((column) => column.sounds[0]))].sort((a, b) => rank(a) - rank(b));
  const partners = new Map(bubbles.map(([{ sounds: [source, target] }]) => [target, target === GAP ? sources.length : sources.indexOf(source)]).reverse());
  const targets = [...partners.keys()].sort((a, b) => partners.get(a) - partners.get(b));
  const STEP = 16, MARGIN = 30, at = (k) => MARGIN + STEP * (k + 0.5), width = at(targets.length), height = at(sources.length);
  const label = (sound) => (sound === GAP ? NOTHING : sound), text = (sound, x, y) => shape("text", { x, y }, label(sound));
  const bubble = (columns) => {
    const [source, target] = columns[0].sounds, name = `${label(source)} : ${label(target)}`;
    const views = () => [...grouped(columns, ({ words }) => `${words[0].set} ${words[0].id} ${words[1].id}`).values()].map((own) => pairView(own[0].words, own));
    return shape("circle", {
      cx: at(targets.indexOf(target)), cy: at(sources.indexOf(source)), r: Math.max(1, 0.7 * STEP * Math.sqrt(columns.length / bubbles[0].length)),
      class: (source === GAP || target === GAP) && "lost", onclick: () => showWords(() => [`${pairName(pair)}, `, notation(name)], views),
    }, shape("title", {}, `${name}, ${counted(columns.length, "time")}`));
  };
  const plot = shape(
    "svg",
    { class: "bubbles", viewBox: `0 0 ${width} ${height}`, width: 1.2 * width, role: "img", "aria-label": "Correspondences" },
    sources.map((sound, k) => [shape("line", { x1: MARGIN, x2: width, y1: at(k), y2: at(k) }), text(sound, 14, at(k))]),
    targets.map((sound, k) => [shape("line", { y1: MARGIN, y2: height, x1: at(k), x2: at(k) }), text(sound, at(k), 16)]),
    bubbles.map(bubble),
  );
  plot.style.minWidth = `${0.72 * width}px`; // many sounds shrink the plot only while their letters can be read
  const caption = `${pair.languages[0]} down, ${pair.languages[1]} across. A circle's area is its count, and it leads to its words.`;
  return el("figure", {}, scroller("bubbles", plot), el("figcaption", {}, caption));
}

const lawText = (law) => [law.statement, law.description];

function pairPage(pair, terms) {
  const laws = [...grouped(matching(pair.laws, terms, (law) => [pairName(pair), lawText(law)]), (law) => law.heading)].map(([heading, own]) => [
    el("h5", {}, heading),
    own[0].shown.length
      ? el("table", { class: "listed rules" }, headings("", "", "#Words", "#Exceptions"), own.map((law) => lawRow(pair, law)))
      : el("p", { class: "brief" }, own.map((law) => briefLaw(pair, law))),
  ]);
  return el("div", { class: "beside" }, el("div", {}, pair.notes.map((note) => notice(`${pair.laws.length ? "Note" : "No laws"}: ${note}.`)), laws), bubbleFigure(pair));
}

section("pairs", "Two languages compared", ["laws", "words", "alignments"], () => parts.laws.pairs.length > 0 && [
  lead("The regular correspondences of two languages, which rest on no reconstruction. A condition is stated only where the words demand it.", parts.files && [" ", el("code", {}, "--pair A B"), " adds a pair that is not here."]),
  listing("pairs", {
    items: parts.laws.pairs, languages: (pair) => pair.languages, text: (pair) => [pairName(pair), pair.laws.map(lawText)],
    draw: (pair, { terms }) => fold(`pair ${pairName(pair)}`, pairName(pair), () => pairPage(pair, terms)),
    holder: () => el("div", { class: "folds" }), noun: "pair", first: 6, hint: "Search a language or a law",
  }),
], { within: "correspondences", uses: ["loans", "tree", "history"] });
