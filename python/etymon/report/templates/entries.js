// An entry of the dictionary: the proto-form, the gloss, the aligned words with their derivations, and their marks.
const MOST_ROWS = 12, UNSURE = 50;
const mark = (kind, text, title) => el("span", { class: `mark ${kind}`, title }, text);

function marks(word, stages) {
  const doubt = doubtOf(word), loan = borrowings().get(word.id), donor = word.donor || loan?.donor;
  return [
    stages.length > 0 && stages.every((stage) => stage.regular) && mark("regular", "✓", "The changes derive it exactly"),
    isLoan(word) && mark("loan", `loan${word.loan ? "" : "?"}${donor ? ` ← ${donor}` : ""}`, loan?.reason ?? "Marked as a loan"),
    word.doubt && mark("doubt", "?", "Marked as doubtful"),
    doubt && mark("doubt", "doubtful", doubt[4]),
    fixedWords().has(word.id) && mark("fixed", "fixed", "This row was aligned by hand"),
  ];
}

// Of a large set: the words that were asked for, then different forms from all over the tree.
function fewRows(words, wanted) {
  const spread = (list) => [...list.keys()].sort((a, b) => ((a * 0.618) % 1) - ((b * 0.618) % 1)).map((k) => list[k]);
  const different = [...grouped(spread(words), (word) => word.spaced).values()].map(([word]) => word);
  const kept = new Set([...new Set([...spread(words.filter(wanted)), ...different, ...spread(words)])].slice(0, MOST_ROWS - 2));
  return words.filter((word) => kept.has(word));
}

const isAttested = (set, node) => set.words.some((word) => word.language === node.name);

function headword(set, proto) {
  const old = proto.node === proto.root, sounds = rowAt(proto, proto.root).filter((sound) => sound !== GAP);
  const word = hook("protoform", el("b", { class: "headword" }, wordAt(set.set, proto.node.name)), { set: set.set, sounds });
  return [word, old && proto.others.length > 0 && small("or ", joined(proto.others.slice(0, 2).map(starred)))];
}

// The columns of an entry: `k` in the set's alignment, and `j` in the proto-form, which may have a sound that all lost.
function entryColumns(width, proto) {
  const columns = [];
  let next = 0;
  const upTo = (stop) => { while (next < stop) columns.push({ k: next++ }); };
  const oldest = proto ? rowAt(proto, proto.root) : [];
  proto?.columns.forEach((k, j) => {
    const placed = k !== null && k >= next && k < width;
    if (placed) upTo(k);
    columns.push({ k: placed ? next++ : undefined, j, oldest: oldest[j] });
  });
  upTo(width);
  return columns;
}

function protoRow(proto, node, columns, marked) {
  const row = rowAt(proto, node);
  const cells = columns.map((column) => {
    const sound = row[column.j] ?? GAP, sure = sound === column.oldest && sound !== GAP ? proto.sure[column.j] : undefined;
    const made = soundCell(sound, { "data-marked": marked?.({ language: node.name }, column, sound), "data-unsure": sure < UNSURE });
    if (sure !== undefined) made.title += `; ${sure}% sure`;
    return made;
  });
  return el("tr", { class: "proto" }, el("th", { title: node.name }, node.name), cells, el("td", { class: "written" }, starred(spelling(row))), cell());
}

// The loans that were taken from the words of a set.
function loansFrom(set) {
  const words = set.words.flatMap((word) => borrowedFrom().get(word.id) ?? []).map((loan) => lexicon().words.get(loan.id));
  const outside = words.filter((word) => word && word.entry !== set);
  const named = outside.slice(0, 4).map((word) => el("span", { class: "unit" }, `${word.language} `, toWords(wholeWord(word), "A loan", () => [{ word: word.id }])));
  const others = outside.length > 4 && [" and ", toWords(`${outside.length - 4} more`, "Loans from this set", () => outside.map((word) => ({ word: word.id })))];
  return outside.length > 0 && el("p", { class: "note" }, "Borrowed as ", joined(named), others);
}

// A view names a `set`, or a `word` by its id, or both. It may keep `only` some words, show the rows of some `ancestors`,
// have `marked(word, column, sound)` say which sounds to outline, and carry a `note()`.
const setOf = (view) => lexicon().sets.get(view.set) ?? lexicon().words.get(view.word)?.entry;

function entry(view, filter = {}) {
  const set = setOf(view);
  if (!set) return null;
  const key = set.set ? `set ${set.set}` : `word ${set.words[0].id}`;
  const toggle = (part, label, attributes) => {
    const name = `${view.inPanel ? "panel" : "page"} ${key} ${part}`, on = opened.get(name) ?? false;
    const onclick = () => (opened.set(name, !on), keepingPlace(() => node.replaceWith(entry(view, filter))));
    return [on, el("button", { class: "link", "data-key": name, "aria-expanded": String(on), onclick, ...attributes }, label(on))];
  };
  const { confidence, rowOf } = alignmentOf(set), all = inTreeOrder(set.words, (word) => word.language);
  const chosen = (word) => word.id === view.word || filter.languages?.has(word.language);
  const wanted = (word) => chosen(word) || filter.terms?.some((term) => plain(`${word.language} ${word.text} ${word.written}`).includes(term));
  const kept = view.only ? all.filter(view.only) : all;
  const [whole, more] = toggle("rows", (on) => (on ? "Fewer words" : `All ${counted(all.length, "word")}`));
  const shown = whole ? all : kept.length > MOST_ROWS ? fewRows(kept, wanted) : kept;
  const width = Math.max(confidence.length, ...shown.map((word) => rowOf(word).length));
  const abouts = new Map(all.map((word) => [word, aboutWord(word, rowOf(word))]));
  const about = { set: set.set, gloss: set.gloss, words: [...abouts.values()] };
  const protos = protoForms().get(set.set) ?? [], asked = view.ancestors?.map((name) => treeNodes().get(name)).filter(Boolean);
  const proto = protos.find(({ root }) => root === rootOf(asked?.[0])) ?? protos[0];
  const inner = proto ? (asked ?? [proto.node]).filter((one) => one.children.length && !isAttested(set, one)) : [];
  const columns = entryColumns(width, proto).filter(({ k, j }) => shown.some((word) => (rowOf(word)[k] ?? GAP) !== GAP) || inner.some((one) => (rowAt(proto, one)[j] ?? GAP) !== GAP));

  function wordRows(word) {
    const row = rowOf(word), stages = descentOf(word);
    const cells = columns.map((column) => {
      const sound = row[column.k] ?? GAP;
      return column.k >= row.length ? cell() : soundCell(sound, { "data-column": column.k, "data-marked": view.marked?.(word, column, sound) });
    });
    const [derived, text] = stages.length ? toggle(word.id, () => form(word.written), { title: "Show the derivation" }) : [false, form(word.written)];
    const written = el("td", { class: "written" }, text, word.meaning && [" ", small(meaning(word.meaning))]);
    const line = el("tr", { class: chosen(word) && "chosen" }, el("th", { title: word.language }, word.language), cells, written, el("td", { class: "marks" }, marks(word, stages)));
    return [hook("word", line, abouts.get(word)), derived && el("tr", {}, el("td", { colspan: columns.length + 3 }, derivation(word, stages)))];
  }

  const ancestors = inner.map((one) => protoRow(proto, one, columns, view.marked));
  const unsure = all.length > 1 && !view.only && columns.some(({ k }) => confidence[k] < 80);
  const sureness = unsure && el("tr", { class: "confidence", title: "How sure the alignment is of a column, in percent" }, cell(), columns.map(({ k }) => cell(confidence[k] < 80 && confidence[k])));
  const table = hook("alignment", el("table", {}, ancestors, shown.map(wordRows), sureness), about);
  const head = protos.length ? protos.map((own) => headword(set, own)) : all.length === 1 && el("b", {}, cited(all[0]));
  const header = el("header", {}, head, meaning(set.gloss), el("small", { class: "name" }, set.set ? `set ${set.set}` : "in no set"));
  const node = el(
    "article", { class: "entry", "data-key": key }, header, view.note && el("p", { class: "note" }, view.note()),
    scroller(`rows of ${key}`, table), (whole || shown.length < all.length) && more, !view.only && loansFrom(set),
  );
  return hook("set", node, about);
}

function aboutWord(word, row) {
  const { id, morpheme, language, set, doubt = "", loan = false, donor = "" } = word;
  const own = word.spaced.split(" "), whole = word.whole?.split(" ") ?? own;
  return { id, morpheme, language, set, sounds: own, whole, row, fixed: fixedWords().has(id), doubt, loan, donor };
}

const headwords = (set) => (protoForms().get(set.set) ?? []).map((proto) => spelling(rowAt(proto, proto.node)));
const entryText = (set) => [set.set, set.gloss, headwords(set), set.words.map((word) => [word.language, word.text, word.written, word.meaning])];
const entryLanguages = (set) => set.words.map((word) => word.language);
