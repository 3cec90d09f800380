// The searchable alignments. A view of a set may keep only two rows, and mark columns or a row.
const ranks = [];
data.order.forEach((language, rank) => (ranks[language] = rank));
const inTreeOrder = (set) => [...set.words.keys()].sort((a, b) => ranks[set.words[a][0]] - ranks[set.words[b][0]]);
const allSets = data.sets.map((_, set) => ({ set })).sort((a, b) => (data.sets[b.set].words.length > 1) - (data.sets[a.set].words.length > 1));

// The columns in which any of the rows has a sound.
const columnsOf = (set, rows) => [...set.confidence.keys()].filter((k) => rows.some((row) => set.words[row][1][k] !== GAP));

function card(view) {
  const set = data.sets[view.set];
  const rows = view.rows ?? inTreeOrder(set);
  if (view.row !== undefined && rows.length > 12) rows.unshift(...rows.splice(rows.indexOf(view.row), 1));
  const columns = columnsOf(set, rows);
  const lines = rows.map((row) => {
    const [language, sounds, doubt] = set.words[row];
    return el(
      "tr",
      { class: row === view.row && "chosen" },
      el("th", {}, data.languages[language], doubt && ` ${doubt}`),
      columns.map((k, place) => soundCell(sounds[k], view.marked?.(place))),
    );
  });
  const confidence = el(
    "tr",
    { class: "confidence", title: "Confidence in each column, %" },
    cell(),
    columns.map((k) => cell(set.confidence[k])),
  );
  const size = rows.length > 12 && el("small", {}, `, ${rows.length} words`); // the card may have to scroll
  const header = el("header", {}, link(["set", view.set], ...setTitle(set)), size);
  return el("article", { class: "card" }, header, el("table", {}, rows.length > 1 && confidence, lines));
}

const plain = (text) => text.normalize("NFD").replace(/[\p{M}\p{Lm}]/gu, "").toLowerCase();
const searchTexts = [];
function searchText(k) {
  const set = data.sets[k];
  const words = () => set.words.map(([language, sounds]) => `${data.languages[language]} ${spelling(sounds)}`);
  return (searchTexts[k] ??= plain([set.name, set.gloss, ...words()].join(" ")));
}

let selection;
function showSets(views = allSets, title = "") {
  selection = [views, title];
  const terms = plain(byId("search").value).split(/\s+/).filter(Boolean);
  const found = views.filter((view) => terms.every((term) => searchText(view.set).includes(term)));
  const count = counted(new Set(found.map((view) => view.set)).size, "set");
  byId("selection").replaceChildren(...(title ? [el("b", { class: "word" }, title), `: ${count}. `, link(["sets"], "Show all sets")] : [count]));
  paged(byId("set-list"), el("div", { class: "cards" }), found, card, 12, "Nothing matches.");
}

byId("search").oninput = () => showSets(...selection);
const LEGEND = {
  stops: "coronal stop", affricates: "affricate", sibilants: "sibilant", fricatives: "fricative", nasals: "nasal",
  laterals: "lateral", rhotics: "rhotic", glides: "glide", "front vowels": "front", "central and low": "vowel",
  "back vowels": "back", tones: "tone",
};
filled(byId("legend"), {}, [
  Object.entries(LEGEND).map(([name, soundClass]) => [el("span", { "data-class": soundClass }, name), " "]),
  "Above each column is its confidence, in percent.",
]);
showSets();
