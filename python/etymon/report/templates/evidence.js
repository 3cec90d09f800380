// The side panel in which a count shows its words.
let evidence = null;

// `title` and `views` are functions, so that the panel follows the parts when they are replaced.
function showWords(title, views) {
  evidence = { title, views, from: document.activeElement };
  forget("evidence");
  for (const key of opened.keys()) if (key.startsWith("panel ")) opened.delete(key);
  drawEvidence();
  byId("evidence").scrollTop = 0;
  byId("evidence").focus({ preventScroll: true });
}

function closeWords() {
  evidence?.from.focus({ preventScroll: true });
  evidence = null;
  drawEvidence();
}

function drawEvidence() {
  byId("evidence").hidden = !evidence;
  if (!evidence) return refill(byId("evidence"));
  const views = evidence.views().filter(setOf).map((view) => ({ ...view, inPanel: true }));
  const list = views.length === 1 ? entry(views[0]) : listing("evidence", {
    items: views, text: (view) => entryText(setOf(view)), languages: (view) => entryLanguages(setOf(view)), draw: entry,
    holder: () => el("div"), noun: ["entry", "entries"], none: "There are no such words.", first: 12,
  });
  const close = el("button", { class: "close", "aria-label": "Close", onclick: closeWords }, "×");
  refill(byId("evidence"), el("header", {}, el("h3", {}, evidence.title()), close), list);
}
byId("contents").addEventListener("click", () => evidence && closeWords());
addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && evidence && closeWords());

// A count, or any text, that leads to its words. A title may be given as text.
function toWords(label, title, views) {
  if (label === 0) return small("0");
  const onclick = () => showWords(typeof title === "function" ? title : () => title, views);
  return el("button", { class: "link", onclick }, typeof label === "number" ? number(label) : label);
}

function toSet(view) {
  const set = setOf(view), label = set?.gloss ? meaning(set.gloss) : `set ${view.set ?? ""}`;
  return set ? toWords(label, "In the dictionary", () => [view]) : label;
}
