// The sheet as it was read, where the role of a column can be corrected.
const ROLES = {
  columns: { words: "A language", concept: "Meanings", gloss: "Glosses", classes: "Cognate classes", set: "Cognate sets", id: "Row numbers", skip: "Not read" },
  rows: { language: "Languages", words: "Words", classes: "Cognate classes", family: "Families", skip: "Not read" },
  "one-column": {
    language: "Languages", concept: "Meanings", form: "Words", tokens: "Words, in sounds", cognates: "Cognate sets", alignment: "Alignments", id: "Row numbers",
    gloss: "Glosses", doubt: "Doubts", loan: "Loans", donor: "Donors", dialect: "Dialects", family: "Families", skip: "Not read",
  },
};
const SHAPES = { columns: "a column each", rows: "a row each", "one-column": "their names in one column" };
const CLASSES = { none: "there are none", after: "after each word", before: "before each word", under: "under each word", above: "above each word", inside: "in each word's cell" };

section("sheet", "The sheet as it was read", ["sheet"], () => {
  const { error, stated, layout, columns, rows } = parts.sheet;
  const refusal = el("p", { class: "refusal", role: "alert" }, error && sentence(error));
  if (!rows) return error && refusal;
  const changes = new Map(), roles = new Map();
  const apply = el("button", { class: "primary", disabled: "disabled", "data-key": "read" }, "Read it this way");
  const send = (wanted) => edit({ layout: wanted }).catch((reason) => (refusal.textContent = reason.message));

  function select(label, options, now, into, key) {
    const all = Object.entries(now in options ? options : { [now ?? ""]: now || "Not known", ...options });
    const node = el("select", { "aria-label": label, "data-key": label }, all.map(([value, text]) => el("option", { value: value || " ", selected: value === (now ?? "") && "selected" }, text)));
    node.onchange = () => {
      node.classList.toggle("changed", node.value.trim() !== (now ?? ""));
      node.classList.contains("changed") ? into.set(key, node.value) : into.delete(key);
      apply.disabled = !changes.size && !roles.size;
    };
    return node;
  }

  function submit(event) {
    event.preventDefault();
    const turned = changes.has("languages_in") && layout.languages_in; // then the roles mean something else
    const wanted = turned ? { header: stated.header } : { ...stated, columns: { ...stated.columns, ...Object.fromEntries(roles) } };
    for (const [name, value] of changes) wanted[name] = name === "header" ? Number(value) : value;
    send(wanted);
  }

  const shape = layout.languages_in ?? "columns", unit = shape === "rows" ? "column" : "row";
  const base = (role) => role.split(" of ")[0], skipped = (k) => columns[k][1] === "skip" && "skipped";
  const table = el("table", { class: "sheet" },
    el("tr", {}, cell(), columns.map(([name, role]) => cell(select(`Role of column ${name}`, ROLES[shape], base(role), roles, name)))),
    rows.map(([line, cells]) => el("tr", { class: line === layout.header ? "heading" : (line < layout.header || layout.skip_lines?.includes(line)) && "skipped" },
      el("th", {}, line), columns.map((_, k) => el("td", { class: skipped(k) }, cells[k])))),
  );
  const setting = (label, key, options) => el("label", {}, label, " ", select(label, options, layout[key]?.toString(), changes, key));
  const settings = el("div", { class: "controls" },
    setting("Languages have", "languages_in", SHAPES),
    layout.rows && setting(`The words of a ${unit}`, "rows", { meanings: "only share a meaning", sets: "are cognate" }),
    shape !== "one-column" && setting("Cognate classes:", "classes", CLASSES),
    setting("The header is line", "header", Object.fromEntries(rows.map(([line]) => [line, line]))),
  );
  const reset = Object.keys(stated).length > 0 && button("Forget my corrections", () => send({}), { class: "link" });
  return el("form", { onsubmit: submit }, lead("Above each column is what etymon took it for. Correct what is wrong; your file itself is never changed."), scroller("sheet", table), settings, refusal, el("p", { class: "buttons" }, apply, reset));
}, { before: "family", short: "Sheet" });
