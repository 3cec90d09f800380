// The side panel in which a count shows its words.
let evidence = null;

// `title` and `views` are functions, so that the panel follows the parts when they are replaced.
function showWords(title, views, from = document.activeElement) {
  evidence?.from.classList.remove("followed");
  evidence = { title, views, from };
  from.classList.add("followed");
  forget("evidence");
  for (const key of opened.keys()) if (key.startsWith("panel ")) opened.delete(key);
  keepingInPlace(from, drawEvidence);
  byId("evidence").scrollTop = 0;
  byId("evidence").focus({ preventScroll: true });
}

function closeWords() {
  const from = evidence?.from;
  evidence = null;
  from?.classList.remove("followed");
  from?.focus({ preventScroll: true });
  keepingInPlace(from, drawEvidence);
}

// The text makes room for the panel, and what was clicked stays at its height.
function keepingInPlace(node, change) {
  const top = () => (node?.closest("main") ? node.getBoundingClientRect().top : 0), before = top();
  change();
  scrollBy(0, top() - before);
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
  const onclick = (event) => showWords(typeof title === "function" ? title : () => title, views, event.currentTarget);
  return el("button", { class: "link", onclick }, typeof label === "number" ? number(label) : label);
}

function toSet(view) {
  const set = setOf(view), [proto] = protoForms().get(view.set) ?? [];
  const label = proto || set?.gloss ? joined(present([proto && el("span", {}, wordAt(view.set, proto.node.name)), meaning(set?.gloss)]), " ") : `set ${view.set}`;
  return set ? toWords(label, "In the dictionary", () => [view]) : label;
}
