// The etymological dictionary.
const COLOURS = ["stop", "affricate", "fricative", "nasal", "liquid", "glide", "front vowel", "central vowel", "back vowel", "tone"];
const collator = new Intl.Collator("en", { numeric: true });

// Sets with cognates come before the words that have none.
const byMeaning = derived(["words"], () =>
  [...lexicon().all].sort((a, b) => (b.words.length > 1) - (a.words.length > 1) || collator.compare(a.gloss, b.gloss) || b.words.length - a.words.length));
const having = (wanted) => (sets) => sets.filter((set) => set.words.some(wanted));

section("dictionary", "Etymological dictionary", ["words"], () => [
  el("p", { class: "legend" }, COLOURS.map((name) => el("span", { "data-class": name }, name))),
  listing("dictionary", {
    items: byMeaning(), text: entryText, languages: entryLanguages, draw: (set, filter) => entry(set.set ? { set: set.set } : { word: set.words[0].id }, filter),
    holder: () => el("div", { class: "entries" }), noun: ["entry", "entries"], none: "There are no words.", first: 12, hint: "Search a word, meaning or set",
    menus: [
      ["Entries", [["All entries", (sets) => sets], ["With a doubt", having((word) => word.doubt || doubtOf(word))], ["Without cognates", (sets) => sets.filter((set) => set.words.length === 1)]]],
      ["Order", [["By meaning", (sets) => sets], ["Best attested first", (sets) => [...sets].sort((a, b) => b.words.length - a.words.length)]]],
    ],
  }),
], { uses: ["alignments", "doubts", "tree"], short: "Dictionary" });
