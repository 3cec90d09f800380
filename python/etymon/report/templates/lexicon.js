// The words, their sets and their alignments, as the sections look them up.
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
      const word = { id, morpheme: 0, language: part.languages[language], set: name, text: unspaced(text), ...more, spaced: text, place, entry: set };
      word.written ??= word.whole ? unspaced(word.whole) : word.text;
      if (!words.has(id)) words.set(id, word);
      return word;
    });
    if (name) sets.set(name, set);
    return set;
  });
  return { all, sets, words };
});
const cited = (word) => (word.written.startsWith("*") ? starred(word.text) : form(word.text));
const wholeWord = (word) => (word.whole ? form(unspaced(word.whole)) : cited(word));
const wordIn = (set, id) => lexicon().sets.get(set)?.words.find((word) => word.id === id);
const briefGloss = (set) => meaning(shortened((lexicon().sets.get(set)?.gloss ?? "").split(/[,;] (?![^(]*\))/)[0], 22));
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

const borrowings = derived(["loans"], (part) => new Map(part?.words.map((loan) => [loan.id, loan])));
const borrowedFrom = derived(["loans"], (part) => grouped(part?.words ?? [], (loan) => loan.source));
const isInherited = (word) => !borrowings().get(word.id)?.sure; // a sure loan has no part in laws and proto-forms
const isLoan = (word) => word.loan || borrowings().has(word.id);
