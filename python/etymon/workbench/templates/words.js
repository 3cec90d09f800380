// The controls on words and sets: move, split, merge, correct, loan and doubt.
const isMorpheme = (word) => word.whole && word.whole !== word.sounds;
const reference = (word) => (isMorpheme(word) ? { id: word.id, part: word.morpheme + 1 } : word.id);
const setReference = (set) => reference(set.words.find((word) => !isMorpheme(word)) ?? set.words[0]);
const cited = (word) => [word.language, " ", form(word.text ?? spelling(word.sounds))];
const meaningOf = (word) => lexicon().words.get(word.id).meaning ?? lexicon().words.get(word.id).entry.gloss;
const actions = (...buttons) => el("span", { class: "actions" }, buttons);

// Radio buttons for the other sets: those of this meaning, or those that a search finds.
function setPicker(gloss, isOwn, first) {
  const list = el("div", { class: "choices" }), search = el("input", { type: "search", placeholder: "Search all sets for a word or meaning", "aria-label": "Search all sets" });
  const others = lexicon().all.filter((set) => !isOwn(set) && !set.words[0].loan);
  const texts = new Map();
  let shown;
  function option(set, k) {
    const different = [...grouped(set.words, (word) => word.text).values()].sort((a, b) => b.length - a.length);
    const words = joined(different.slice(0, 3).map(([word]) => cited(word)));
    const label = [meaning(set.gloss), " ", words, " ", el("small", { class: "unit" }, set.words.length > Math.min(different.length, 3) && `… ${counted(set.words.length, "word")}`)];
    return choice({ type: "radio", name: "set", value: String(k) }, label);
  }
  search.oninput = () => {
    const terms = plain(search.value).split(/\s+/).filter(Boolean);
    const holds = (text) => terms.every((term) => text.includes(term));
    const matches = (set) => holds(texts.get(set) ?? texts.set(set, plain([set.set, set.gloss, ...set.words.map((word) => `${word.text} ${word.meaning ?? ""}`)].join(" "))).get(set));
    const synonymous = (set) => gloss && (set.gloss === gloss || set.words.some((word) => word.meaning === gloss));
    const rank = (set) => (plain(set.gloss).startsWith(terms[0]) ? 0 : holds(plain(set.gloss)) ? 1 : 2);
    const found = others.filter(terms.length ? matches : synonymous).map((set) => [rank(set), set]);
    shown = found.sort(([j, a], [k, b]) => j - k || b.words.length - a.words.length).slice(0, 50).map(([, set]) => set);
    const none = !shown.length && hint(terms.length ? "Nothing matches." : "No other set has this meaning. Search for one.");
    refill(list, shown.map(option), none, first && !terms.length && choice({ type: "radio", name: "set", value: "own" }, first));
    list.querySelector("input")?.setAttribute("checked", "checked");
  };
  on(search, "keydown", (event) => event.key === "ArrowDown" && (event.preventDefault(), list.querySelector(":checked")?.focus()));
  search.oninput();
  function chosen() {
    const value = list.querySelector(":checked")?.value;
    if (!value) throw new Error("Choose a set.");
    return value === "own" ? undefined : setReference(shown[value]);
  }
  return [[search, list], chosen];
}

function moveDialog(word) {
  const isOwn = (set) => (word.set ? set.set === word.set : set.words[0].id === word.id && !set.set);
  const [content, chosen] = setPicker(meaningOf(word), isOwn, "A new set of its own");
  ask(["Move ", cited(word), " ", meaning(meaningOf(word)), " to"], content, () => ({ do: "move", word: reference(word), beside: chosen() }), { save: "Move" });
}

function mergeDialog(set) {
  const [content, chosen] = setPicker(set.gloss, (other) => other.set === set.set);
  ask(["Merge the set of ", cited(set.words[0]), " ", meaning(set.gloss), " with"], content, () => ({ do: "merge", word: setReference(set), other: chosen() }), { save: "Merge" });
}

function splitDialog(set) {
  const boxes = set.words.map((word) => choice({ type: "checkbox" }, cited(word)));
  function decision() {
    const words = set.words.filter((_, k) => boxes[k].firstChild.checked);
    if (words.length % set.words.length === 0) throw new Error("Tick some of the words, but not all.");
    return { do: "split", words: words.map(reference) };
  }
  ask(["Split the set ", meaning(set.gloss)], [hint("Tick the words that form the new set."), el("div", { class: "choices several" }, boxes)], decision, { save: "Split" });
}

function correctDialog(word) {
  const [content, typed] = wordField("The word", word.whole);
  ask(["Correct ", cited(word), " ", meaning(meaningOf(word))], content, () => ({ do: "correct", word: word.id, segments: typed() }));
}

function loanDialog(word, likely = word.donor) {
  const donor = el("input", { list: "donors", value: likely, autofocus: true, ...AS_TYPED });
  const names = el("datalist", { id: "donors" }, parts.words.languages.map((value) => value !== word.language && el("option", { value })));
  const content = [labelled("From which language, if you know", donor), names, hint("A loan leaves its cognate set, and counts for no law, proto-form or tree.")];
  ask(["Mark ", cited(word), " as a loan"], content, () => ({ do: "loan", word: word.id, donor: donor.value.trim() }));
}

const wordActions = (word) => [
  ["m", "Move to another set…", () => moveDialog(word)],
  ["c", "Correct the word…", () => correctDialog(word)],
  word.loan ? ["l", "It is no loan", () => decide({ do: "loan", word: word.id, loan: false })] : ["l", "Mark as a loan…", () => loanDialog(word)],
  ["d", word.doubt ? "Take the doubt away" : "Mark as doubtful", () => decide({ do: "doubt", word: word.id, doubt: !word.doubt })],
];

let dragged = null;

decorate("word", (row, word) => {
  const label = `Edit ${word.language} ${spelling(word.sounds)}`;
  const handle = button("✎", () => openMenu(handle, wordActions(word)), { class: "handle", "aria-label": label, "aria-haspopup": "menu", title: "Edit this word, or drag it to another set", "data-key": `edit ${word.id} ${word.morpheme}` });
  on(handle, "keydown", (event) => (step(event, handle.closest("section, aside").querySelectorAll(".handle")), actionFor(event, wordActions(word))?.()));
  row.firstChild.prepend(handle);
  row.firstChild.draggable = true;
  on(row, "dragstart", (event) => ((dragged = { word, revision: status.revision }), event.dataTransfer.setData("text/plain", spelling(word.sounds))));
  on(row, "dragend", () => (dragged = null));
  on(row, "dblclick", (event) => event.target.closest(".written") && correctDialog(word));
});

decorate("loan", (row, word) => {
  const verdict = (label, action) => button(label, action, { "data-key": `${label} ${word.id}` });
  row.append(cell(actions(
    verdict(word.loan ? "Donor…" : "A loan…", () => loanDialog(word)),
    verdict("No loan", () => decide({ do: "loan", word: word.id, loan: false })),
  )));
});

decorate("set", (node, set) => {
  const key = set.set || set.words[0].id, several = set.words.length > 1;
  const action = (label, run) => button(label, () => run(set), { "data-key": `${label} ${key}` });
  node.querySelector("header").append(actions(several && action("Align", alignDialog), several && action("Split", splitDialog), set.set && action("Merge", mergeDialog)));
  on(node, "dblclick", (event) => several && event.target.closest(".sound") && alignDialog(set));
  const takes = () => dragged && !set.words[0].loan && !set.words.some(({ id, morpheme }) => id === dragged.word.id && morpheme === dragged.word.morpheme);
  on(node, "dragover", (event) => takes() && (event.preventDefault(), node.classList.add("target")));
  on(node, "dragleave", () => node.classList.remove("target"));
  node.ondrop = (event) => {
    event.preventDefault();
    node.classList.remove("target");
    if (takes()) attempt({ decide: [{ do: "move", word: reference(dragged.word), beside: setReference(set) }] }, dragged.revision);
    dragged = null;
  };
});
