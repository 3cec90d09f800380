// The etymological dictionary.
const COLOURS = ["stop", "affricate", "fricative", "nasal", "liquid", "glide", "front vowel", "central vowel", "back vowel", "tone"];
const collator = new Intl.Collator("en", { numeric: true });

// Sets with cognates, and loans, come before the words that have no etymology.
const explained = (set) => set.words.length > 1 || set.words[0].loan === true;
const byMeaning = derived(["words"], () =>
  [...lexicon().all].sort((a, b) => explained(b) - explained(a) || collator.compare(a.gloss, b.gloss) || b.words.length - a.words.length));
const having = (wanted) => (sets) => sets.filter((set) => set.words.some(wanted));

function byProtoForm(sets) {
  const keyed = sets.map((set) => [headwords(set)[0], set]);
  return keyed.sort(([a], [b]) => !a - !b || collator.compare(a, b)).map(([, set]) => set);
}

section("dictionary", "Etymological dictionary", ["words"], () => [
  lead("Each entry has the word of the oldest ancestor that is known to have had it; a sound with a dotted line is unsure. Choose a word to see its derivation. A tick marks one that the changes derive exactly."),
  el("p", { class: "legend" }, COLOURS.map((name) => el("span", { "data-class": name }, name))),
  listing("dictionary", {
    items: byMeaning(), text: entryText, languages: entryLanguages, draw: (set, filter) => entry(set.set ? { set: set.set } : { word: set.words[0].id }, filter),
    holder: () => el("div", { class: "entries" }), noun: ["entry", "entries"], none: "There are no words.", first: 12, hint: "Search a word, meaning or set",
    menus: [
      ["Entries", [["All entries", (sets) => sets], ["With a loan", having(isLoan)], ["With a doubt", having((word) => word.doubt || doubtOf(word))], ["Without cognates", (sets) => sets.filter((set) => set.words.length === 1)]]],
      ["Order", [["By meaning", (sets) => sets], ["By proto-form", byProtoForm], ["Best attested first", (sets) => [...sets].sort((a, b) => b.words.length - a.words.length)]]],
    ],
  }),
], { uses: ["alignments", "doubts", "loans", "tree", "history", "changes"], short: "Dictionary" });
