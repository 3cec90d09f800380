// Correcting the alignment of a set. Words that are aligned alike share a row.
const isBreak = (sound) => sound === "+" || sound === "_";

// A fixed row spells a whole word. For its other morphemes it has the rows that their sets have now.
function wholeRow(word, rowOf) {
  if (!isMorpheme(word)) return rowOf(word);
  const morphemes = lexicon().all.flatMap((set) => set.words.filter((other) => other.id === word.id)).sort((a, b) => a.morpheme - b.morpheme);
  const row = [];
  for (let k = 0; k < word.whole.length; ) {
    const own = morphemes[0]?.spaced.split(" ");
    if (own?.every((sound, j) => word.whole[k + j] === sound) && (!k || isBreak(word.whole[k - 1]) || !word.whole.some(isBreak))) {
      const other = morphemes.shift();
      row.push(...(other.set === word.set ? rowOf(other) : alignmentOf(other.entry).rowOf(other)));
      k += own.length;
    } else row.push(word.whole[k++]);
  }
  return row;
}

// The decision for rows that are given by word. They are made one length, less the columns of gaps alone.
function fixing(set, rowOf = (word) => word.row) {
  const given = set.words.map(rowOf), width = Math.max(...given.map((row) => row.length));
  const columns = [...Array(width).keys()].filter((k) => given.some((row) => (row[k] ?? GAP) !== GAP));
  const rows = new Map(set.words.map((word, w) => [`${word.morpheme} ${word.id}`, columns.map((k) => given[w][k] ?? GAP)]));
  const even = (word) => rows.get(`${word.morpheme} ${word.id}`);
  const forms = [...grouped(set.words, (word) => word.id).values()].map(([word]) => ({ id: word.id, row: wholeRow(word, even).join(" ") }));
  return { decision: { do: "align", rows: forms }, even };
}

// Shows saved rows at once, until the alignments that are learned from them come.
function showFixed(set, rowOf) {
  if (!stale.has("alignments") || !parts.alignments) return;
  const place = new Map(set.words.map((word) => [`${word.morpheme} ${word.id}`, word]));
  const texts = lexicon().sets.get(set.set).words.map((word) => rowOf(place.get(`${word.morpheme} ${word.id}`)).join(" "));
  const sets = parts.alignments.sets.map((own) => (own[0] === set.set ? [set.set, [], texts, [...texts.keys()]] : own));
  const fixed = [...parts.alignments.fixed, ...set.words.map((word) => word.id)];
  setEdited({ alignments: { ...parts.alignments, sets, fixed } }, (name) => name === set.set && parts.alignments);
}

function alignDialog(set) {
  const lines = [...grouped(set.words, (word) => word.row.join(" ")).values()].map((words) => ({ words, row: [...words[0].row] }));
  const table = el("table", { class: "grid", role: "grid" });
  let line = 0, column = 0, fixed;

  function draw() {
    for (const { row } of lines) while (row.at(-1) === GAP) row.pop();
    const width = Math.max(...lines.map(({ row }) => row.length));
    for (const { row } of lines) while (row.length < width) row.push(GAP);
    [line, column] = [Math.max(0, Math.min(line, lines.length - 1)), Math.max(0, Math.min(column, width - 1))];
    refill(table, lines.map(({ words, row }, r) => {
      const languages = [...new Set(words.map((word) => word.language))];
      const onclick = (k) => () => (([line, column] = [r, k]), row[k] === GAP ? row.splice(k, 1) : row.splice(column++, 0, GAP), draw());
      const cells = row.map((sound, k) => soundCell(sound, { role: "gridcell", tabindex: r === line && k === column ? "0" : "-1", onclick: onclick(k) }));
      return el("tr", {}, el("th", { title: languages.join(", ") }, some(languages, 1)), cells);
    }));
    table.querySelector("[tabindex='0']").focus();
  }

  table.onkeydown = (event) => {
    const { row } = lines[line];
    const slide = (by) => (row[column + by] ?? (by > 0 && GAP)) === GAP && (([row[column], row[column + by]] = [GAP, row[column]]), (column += by));
    const change = {
      ArrowUp: () => line--, ArrowDown: () => line++,
      ArrowLeft: () => (event.shiftKey ? slide(-1) : column--), ArrowRight: () => (event.shiftKey ? slide(1) : column++),
      " ": () => row.splice(column++, 0, GAP), "-": () => row.splice(column++, 0, GAP),
      Backspace: () => row[column - 1] === GAP && row.splice(--column, 1),
      Delete: () => row[column] === GAP && row.splice(column, 1),
      Enter: () => table.closest("form").requestSubmit(),
    }[event.key];
    if (change) event.preventDefault(), change(), draw();
  };

  const keys = ["Or move with the arrow keys: ", el("kbd", {}, "Space"), " puts in a gap, ", el("kbd", {}, "Backspace"), " takes one out, and ", el("kbd", {}, "Shift"), " with an arrow slides a sound."];
  const content = [hint("Click a sound to put a gap before it, and a gap to take it out. ", el("span", { class: "keys" }, keys)), el("div", { class: "scroll" }, table)];
  const decision = () => (fixed = fixing(set, (word) => lines.find(({ words }) => words.includes(word)).row)).decision;
  ask(["Align ", meaning(set.gloss) || `set ${set.set}`], content, decision, { saved: () => showFixed(set, fixed.even) });
  draw();
}
