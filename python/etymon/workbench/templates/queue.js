// The queue: one question at a time, on what etymon is least sure of.
const QUESTION_PARTS = ["unsure sets", "unsure words", "unsure alignments", "unsure loans", "unsure forms", "unsure groups"];
const skipped = new Set();
let asked = null; // it stays in front while it is on the screen, whatever results come in

const questions = derived([...QUESTION_PARTS, "decisions", "words"], () => {
  const all = QUESTION_PARTS.flatMap((name) => parts[name] ?? []).sort((a, b) => a.sure - b.sure);
  const exists = (one) => one.languages || (one.word ? (one.set ? wordIn(one.set, one.word) && (one.kind !== "word" || setOf(one).words.length > 1) : lexicon().words.has(one.word)) : lexicon().sets.has(one.set));
  return [...grouped(all.filter((one) => !settled().has(one.key) && exists(one)), (one) => one.key).values()].map(([one]) => one);
});

// For each kind, from the question and what its entry is about: the words of the question, and the answers.
const ASKING = {
  word: (one, set, word) => [["Does ", cited(word), " belong to this set?"], [
    ["y", "Yes", () => decide({ do: "move", word: reference(word), beside: setReference({ words: set.words.filter((other) => other !== word) }) })],
    ["m", "No, move it…", () => moveDialog(word)],
    ["l", "It is a loan…", () => loanDialog(word)],
    ["c", "Correct it…", () => correctDialog(word)],
    ["d", "Doubtful", () => decide({ do: "doubt", word: word.id })],
  ]],
  alone: (one, set, word) => [["Is ", cited(word), " without cognates?"], [
    ["y", "Yes", () => decide({ do: "move", word: reference(word) })],
    ["m", "No, move it…", () => moveDialog(word)],
    ["l", "It is a loan…", () => loanDialog(word)],
  ]],
  loan: (one, set, word) => [["Is ", cited(word), " a loan", one.donor && ` from ${one.donor}`, "?"], [
    ["y", "Yes", () => decide({ do: "loan", word: word.id, donor: one.donor })],
    ["l", "From another language…", () => loanDialog(word, "")],
    ["n", "No", () => decide({ do: "loan", word: word.id, loan: false })],
  ]],
  alignment: (one, set) => ["Are these words aligned rightly?", [
    ["y", "Yes", () => decide(fixing(set).decision)],
    ["a", "No, align them…", () => alignDialog(set)],
  ]],
  "proto-form": (one, set) => [["Is the proto-form ", starred(spelling(one.sounds)), "?"], [
    ["y", "Yes", () => decide({ do: "proto-form", word: setReference(set), segments: one.sounds.join(" ") })],
    ["p", "No, type it…", () => protoDialog(one.set, one.sounds)],
  ]],
  clade: (one) => [`Do ${some(one.languages, 8)} form a subgroup?`, [
    ["y", "Yes", () => decide({ do: "clade", languages: one.languages })],
    ["g", "No, fix another…", () => groupDialog(one.languages)],
  ]],
};
const QUESTION_KINDS = [["All questions"], ["Cognates", "word", "alone"], ["Alignments", "alignment"], ["Loans", "loan"], ["Proto-forms", "proto-form"], ["Subgroups", "clade"]];

function questionCard(one) {
  asked = one.key;
  const shown = !one.languages && entry({ set: one.set, word: one.word }), set = shown && aboutOf(shown);
  const [words, answers] = ASKING[one.kind](one, set, one.word && set.words.find((word) => word.id === one.word));
  answers.push(["s", "Skip", () => (skipped.add(one.key), redraw("queue"))]);
  const once = (run) => (event) => event.detail < 2 && run(); // a double click must not answer the next question too
  const buttons = answers.map(([key, label, run], k) => button(keyed(key, label), once(run), { class: !k && "primary", "data-key": `answer ${key}` }));
  const question = el("div", { class: "panel" }, el("h4", {}, words), lead(sentence(one.why)), el("p", { class: "buttons" }, buttons));
  const card = el("div", { class: "question", tabindex: "-1", "data-key": "question" }, question, shown);
  on(card, "keydown", (event) => {
    const run = actionFor(event, answers);
    if (run) card.focus({ preventScroll: true }), run();
  });
  question.addEventListener("click", () => card.focus({ preventScroll: true }), true); // the keys then go on working
  return card;
}

section("queue", "Least sure first", ["words", "decisions"], () => {
  const { top, bottom } = byId("queue").getBoundingClientRect();
  const front = top < innerHeight && bottom > 0 && (scrollY > 0 || byId("queue").matches(":hover, :focus-within")) ? asked : null;
  const waiting = questions().filter((one) => !skipped.has(one.key)).sort((a, b) => (b.key === front) - (a.key === front));
  const again = skipped.size > 0 && button(`Ask the ${number(skipped.size)} skipped again`, () => (skipped.clear(), redraw("queue")), { class: "link" });
  const languages = (one) => one.languages ?? (one.word ? [lexicon().words.get(one.word).language] : entryLanguages(setOf(one)));
  return [listing("queue", {
    items: waiting, text: (one) => one.languages ?? entryText(setOf(one)), languages, draw: questionCard, holder: () => el("div"), first: 1,
    noun: "question", none: work.finished ? "No question is left." : "This is being worked out.",
    menus: [["Questions", QUESTION_KINDS.map(([name, ...kinds]) => [name, (all) => all.filter((one) => !kinds.length || kinds.includes(one.kind))])]],
  }), again];
}, { uses: [...QUESTION_PARTS, "alignments", "doubts", "history"], before: "family", short: "Queue" });
