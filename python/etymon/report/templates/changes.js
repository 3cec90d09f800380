// The sound changes of each branch, in their order.
const passage = (branch, set) => [wordAt(set, branch.parent), " > ", wordAt(set, branch.name)];
const glossed = (branch, set) => el("span", {}, passage(branch, set), " ", briefGloss(set));

// The words of some sets on their way along a branch.
const branchViews = (branch, sets, remark) => () =>
  sets.map((set) => ({
    set, ancestors: [branch.parent, branch.name], only: (word) => word.language === branch.parent || branch.languages.includes(word.language),
    note() {
      const { steps, regular } = stageOf(branch, set);
      const foreseen = !regular && (steps.length ? ["; the changes give ", expected(steps.at(-1)[1])] : "; no change applies");
      return [passage(branch, set), foreseen, remark?.(set)];
    },
  }));

function changeCount(branch, change, kind) {
  const title = () => [`${branch.name}: ${kind === "examples" ? "words that show" : "exceptions to"} `, notation(change.rule)];
  return toWords(change[kind].length, title, branchViews(branch, change[kind]));
}

// First the examples that the changes derive exactly, and among them those that few other changes touch.
function clearest(branch, change) {
  const obscurity = ({ regular, steps }) => 100 * !regular + steps.length;
  return change.examples.map((set) => [obscurity(stageOf(branch, set)), set]).sort(([a], [b]) => a - b).map(([, set]) => set);
}

const alsoIn = (change) => `also in ${some(change.also, 2, change.parallels)}`;

function changeRow(branch, change, examples = 3) {
  const order = change.after.map(([earlier, set, otherwise]) => {
    const views = branchViews(branch, [set], () => ["; in the other order it would be ", expected(otherwise)]);
    return toWords(String(earlier), `${branch.name}: why change ${change.number} follows ${earlier}`, views);
  });
  const remarks = [change.description, order.length > 0 && ["after change ", joined(order)], change.parallels > 0 && alsoIn(change)].filter(Boolean);
  return el(
    "tr",
    { "data-key": `change ${branch.name} ${change.rule}` },
    el("td", { class: "ordinal" }, change.number),
    el(
      "td", { class: "main" }, notation(change.rule), " ", change.morphology && mark("affix", "affix", "A change of morphology, not of sound"), small(joined(remarks, "; ")),
      el("div", { class: "examples" }, joined(clearest(branch, change).slice(0, examples).map((set) => glossed(branch, set)))),
    ),
    headed("words", numberCell(changeCount(branch, change, "examples"))),
    headed("exceptions", numberCell(changeCount(branch, change, "exceptions"))),
  );
}

const changeTable = (branch, changes, examples) =>
  el("table", { class: "listed rules" }, headings("", "", "#Words", "#Exceptions"), changes.map((change) => changeRow(branch, change, examples)));

// How many words the changes derive.
function coverage(branch) {
  const count = (sets, title) => toWords(sets.length, `${branch.name}: ${title}`, branchViews(branch, sets));
  const { regular, irregular } = branch, late = branch.late.map(([set]) => set);
  if (!regular.length && !irregular.length) return "It has no inherited word.";
  return [
    "Of ", count([...regular, ...irregular], "the inherited words"), " words, ", count(regular, "the regular words"), " come out exactly and ", count(irregular, "the irregular words"), " do not",
    late.length > 0 && ["; ", count(late, "the words that skip changes"), late.length === 1 ? " seems" : " seem", " to have come late"], ".",
  ];
}

const changeText = (branch, change) => [change.rule, change.description, clearest(branch, change).slice(0, 3).map((set) => lexicon().sets.get(set)?.gloss)];

function branchArticle(branch, terms) {
  const changes = matching(branch.changes, terms, (change) => [branch.name, changeText(branch, change)]);
  const header = el("header", {}, lead(branch.given && "These are your own rules. ", branch.stress && `The stress is taken to be: ${branch.stress}. `, coverage(branch)));
  const article = el(
    "article", { class: "branch" }, header,
    changes.length ? [changeTable(branch, changes), fold(`rules of ${branch.name}`, small("As a file of rules"), () => el("pre", {}, branch.rules))] : el("p", { class: "none" }, "No regular change was found."),
  );
  const { name, parent, languages, rules } = branch;
  return hook("branch", article, { name, parent, languages, rules });
}

function branchFold(branch, filter, first) {
  const preview = branch.changes.length ? branch.changes.slice(0, 8).map((change) => el("span", {}, change.rule)) : "no change";
  const summary = [el("b", {}, branch.name), el("small", { class: "parent" }, ` from ${branch.parent}`), el("span", { class: "preview" }, preview)];
  const narrowed = filter.terms.length > 0 || Boolean(filter.languages);
  return fold(`branch ${branch.name}${narrowed ? " found" : ""}`, summary, () => branchArticle(branch, filter.terms), narrowed ? branch.changes.length > 0 : branch === first);
}

section("changes", "Sound changes", ["changes", "history", "words"], () => {
  const all = parts.changes.branches, first = all.find((branch) => branch.changes.length);
  return all.length > 0 && [
    lead("What happened on each branch of the tree, in the order in which it applies. Choose a language to read its whole history from the proto-language down."),
    listing("changes", {
      items: all, text: (branch) => [branch.name, branch.changes.map((change) => changeText(branch, change))], languages: (branch) => [branch.parent, ...branch.languages],
      draw: (branch, filter) => branchFold(branch, filter, first), holder: () => el("div", { class: "folds" }), noun: ["branch", "branches"], first: 30, hint: "Search a change or a branch",
    }),
  ];
}, { short: "Changes" });
