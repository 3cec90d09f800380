// The entries of the dictionary, and the side panel in which a count shows its words.
const sounds = derived(["words", "history"], (words, history) => {
  const all = [...(words?.sounds ?? []), ...(history?.sounds ?? [])];
  return new Map(all.map(([text, colour, description], rank) => [text, { colour, description, rank }]).reverse());
});

function soundCell(sound, attributes = {}) {
  const { colour, description } = sounds().get(sound) ?? { colour: sound === GAP && "gap" };
  return el("td", { class: "sound", "data-class": colour, title: description, ...attributes }, sound);
}

// The sets by name, the words by id, and every entry, among them the words in no set.
const lexicon = derived(["words"], (part) => {
  const sets = new Map(), words = new Map();
  const all = (part?.sets ?? []).map(([name, gloss, members]) => {
    const set = { set: name, gloss };
    set.words = members.map(([id, language, text, more], place) => {
      const word = { id, morpheme: 0, language: part.languages[language], set: name, text: spelling(text.split(" ")), ...more, spaced: text, place, entry: set };
      if (!words.has(id)) words.set(id, word);
      return word;
    });
    if (name) sets.set(name, set);
    return set;
  });
  return { all, sets, words };
});
const wordIn = (set, id) => lexicon().sets.get(set)?.words.find((word) => word.id === id);
const alignedSets = derived(["alignments"], (part) => new Map(part?.sets.map(([name, ...rest]) => [name, rest])));
const fixedWords = derived(["alignments"], (part) => new Set(part?.fixed));
const doubted = derived(["doubts"], (part) => new Map(part?.words.map((doubt) => [`${doubt[0]} ${doubt[1]}`, doubt])));
const doubtOf = (word) => doubted().get(`${word.set} ${word.id}`);

// The row of each word. One that has changed since the set was aligned has just its sounds.
function alignmentOf(set) {
  const [confidence = [], texts = [], places = []] = alignedSets().get(set.set) ?? [];
  const rows = texts.map((text) => text.split(" ")), bare = rows.map((row) => row.filter((sound) => sound !== GAP).join(" "));
  const rowOf = (word) => rows[bare[places[word.place]] === word.spaced ? places[word.place] : bare.indexOf(word.spaced)] ?? word.spaced.split(" ");
  return { confidence, rowOf };
}

const languageRanks = derived(["words", "tree", "history"], (words) => {
  const drawn = [...treeNodes().values()].map((node) => node.name);
  return new Map([...new Set([...drawn, ...(words?.languages ?? [])])].map((name, rank) => [name, rank]));
});
const inTreeOrder = (items, languageOf = (item) => item) =>
  [...items].sort((a, b) => languageRanks().get(languageOf(a)) - languageRanks().get(languageOf(b)));

const mark = (kind, text, title) => el("span", { class: `mark ${kind}`, title }, text);

function marks(word) {
  const doubt = doubtOf(word);
  return [
    word.loan && mark("loan", word.donor ? `loan ← ${word.donor}` : "loan", "Marked as a loan"),
    word.doubt && mark("doubt", "?", "Marked as doubtful"),
    doubt && mark("doubt", "doubtful", doubt[4]),
    fixedWords().has(word.id) && mark("fixed", "fixed", "This row was aligned by hand"),
  ];
}

const MOST_ROWS = 12;

// Of a large set: the words that were asked for, or else some from all over the tree.
function fewRows(words, wanted) {
  const asked = words.filter(wanted), pool = asked.length && asked.length < words.length ? asked : words;
  const spread = (list, n) => (list.length <= n ? list : Array.from({ length: n }, (_, k) => list[Math.floor((k * list.length) / n)]));
  const kept = new Set(spread(pool, MOST_ROWS - 2));
  for (const word of spread(words.filter((word) => !kept.has(word)), MOST_ROWS - 2 - kept.size)) kept.add(word);
  return words.filter((word) => kept.has(word));
}

// A view names a `set`, or a `word` by its id, or both. It may keep `only` some words, have `marked(word, column)`
// say which sounds to outline, and carry a `note`.
const setOf = (view) => lexicon().sets.get(view.set) ?? lexicon().words.get(view.word)?.entry;

function entry(view, filter = {}) {
  const set = setOf(view);
  if (!set) return null;
  const key = `set ${set.set || set.words[0].id}`, whole = opened.get(`all of ${key}`);
  const { confidence, rowOf } = alignmentOf(set), all = inTreeOrder(set.words, (word) => word.language);
  const wanted = (word) =>
    word.id === view.word || filter.languages?.has(word.language) || filter.terms?.some((term) => plain(`${word.language} ${word.text}`).includes(term));
  const kept = view.only ? all.filter(view.only) : all;
  const shown = whole ? all : kept.length > MOST_ROWS ? fewRows(kept, wanted) : kept;
  const width = Math.max(confidence.length, ...shown.map((word) => rowOf(word).length));
  const abouts = new Map(all.map((word) => [word, aboutWord(word, rowOf(word))]));
  const about = { set: set.set, gloss: set.gloss, words: [...abouts.values()] };
  const columns = [...Array(width).keys()];

  function wordRow(word) {
    const row = rowOf(word), chosen = word.id === view.word || filter.languages?.has(word.language);
    const cells = columns.map((k) => (k < row.length ? soundCell(row[k], { "data-column": k, "data-marked": view.marked?.(word, k) }) : cell()));
    const written = el("td", { class: "written" }, form(word.text), word.meaning && [" ", small(meaning(word.meaning))]);
    const line = el("tr", { class: chosen && "chosen" }, el("th", {}, word.language), cells, written, el("td", { class: "marks" }, marks(word)));
    return hook("word", line, abouts.get(word));
  }

  const unsure = all.length > 1 && confidence.some((value) => value < 80);
  const sureness = unsure && el("tr", { class: "confidence", title: "How sure each column is, in percent" }, cell(), confidence.map((value) => cell(value < 80 && value)));
  const table = hook("alignment", el("table", {}, shown.map(wordRow), sureness), about);
  const header = el("header", {}, meaning(set.gloss), el("small", { class: "name" }, set.set ? `set ${set.set}` : "in no set"));
  const toggle = () => (opened.set(`all of ${key}`, !whole), keepingPlace(() => node.replaceWith(entry(view, filter))));
  const more = (whole || shown.length < all.length) && el("button", { class: "link", "data-key": `all of ${key}`, onclick: toggle }, whole ? "Fewer words" : `All ${counted(all.length, "word")}`);
  const node = el("article", { class: "entry", "data-key": key }, header, view.note && el("p", { class: "note" }, view.note()), scroller(`rows of ${key}`, table), more);
  return hook("set", node, about);
}

function aboutWord(word, row) {
  const { id, morpheme, language, set, doubt = "", loan = false, donor = "" } = word;
  const own = word.spaced.split(" "), whole = word.whole?.split(" ") ?? own;
  return { id, morpheme, language, set, sounds: own, whole, row, fixed: fixedWords().has(id), doubt, loan, donor };
}

const entryText = (set) => [set.set, set.gloss, set.words.map((word) => [word.language, word.text, word.spaced.replaceAll(" ", ""), word.meaning])];
const entryLanguages = (set) => set.words.map((word) => word.language);

let evidence = null;

// `title` and `views` are functions, so that the panel follows the parts when they are replaced.
function showWords(title, views) {
  evidence = { title, views, from: document.activeElement };
  forget("evidence");
  for (const key of opened.keys()) if (key.startsWith("all of ")) opened.delete(key);
  drawEvidence();
  byId("evidence").scrollTop = 0;
  byId("evidence").focus({ preventScroll: true });
}

function closeWords() {
  evidence?.from.focus({ preventScroll: true });
  evidence = null;
  drawEvidence();
}

function drawEvidence() {
  byId("evidence").hidden = !evidence;
  if (!evidence) return refill(byId("evidence"));
  const views = evidence.views().filter(setOf);
  const list = views.length === 1 ? entry(views[0]) : listing("evidence", {
    items: views, text: (view) => entryText(setOf(view)), languages: (view) => entryLanguages(setOf(view)), draw: entry,
    holder: () => el("div"), noun: ["entry", "entries"], none: "There are no such words.", first: 12,
  });
  const close = el("button", { class: "close", "aria-label": "Close", onclick: closeWords }, "×");
  refill(byId("evidence"), el("header", {}, el("h3", {}, evidence.title()), close), list);
}
addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && evidence && closeWords());

// A count, or any text, that leads to its words. A title may be given as text.
function toWords(label, title, views) {
  if (label === 0) return small("0");
  const onclick = () => showWords(typeof title === "function" ? title : () => title, views);
  return el("button", { class: "link", onclick }, typeof label === "number" ? number(label) : label);
}

function toSet(view) {
  const set = setOf(view), label = set?.gloss ? meaning(set.gloss) : `set ${view.set ?? ""}`;
  return set ? toWords(label, "In the dictionary", () => [view]) : label;
}
