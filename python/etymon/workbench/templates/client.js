// Talking to the server: the parts as they come, the edits, and the bar that says what was saved and what followed.
const token = new URLSearchParams(location.search).get("token");
const address = (path, query = []) => `${path}?${new URLSearchParams([["token", token], ...query])}`;
const STOPPED = "etymon has stopped, so nothing can be changed here. Your edits are saved. Start it again to go on.";

let status = { revision: 0 }, work = { stale: [], problems: [] }, followed = { lines: [] };
let trouble = "", dismissed = 0, stopped = false;
const arrivals = new EventTarget();
const on = (node, type, listener) => node.addEventListener(type, listener);
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
const sentence = (text) => text.replace(/^(?!etymon|\S+[.:]\S)./, (letter) => letter.toUpperCase()).replace(/[^.?”]$/, "$&.");
const button = (label, onclick, attributes = {}) => el("button", { type: "button", onclick, ...attributes }, label);

async function listen() {
  for (let clock = 0; ; ) {
    if (document.hidden && clock) await next(document, "visibilitychange"); // a browser has few connections for all its tabs
    const update = await fetch(address("/updates", [["clock", clock]])).then((answer) => answer.json()).catch(() => null);
    stopped = !update;
    if (update) {
      clock = update.clock;
      try {
        receive(update.parts);
      } catch (error) {
        reportError(error); // one section's fault must not cut the page off
      }
    }
    drawBar();
    arrivals.dispatchEvent(new Event("update"));
    if (stopped) await new Promise((resolve) => setTimeout(resolve, 3000));
  }
}

function receive({ work: newWork, followed: newFollowed, ...values }) {
  [status, work, followed] = [values.status ?? status, newWork ?? work, newFollowed ?? followed];
  stale.clear();
  setStale(work.stale);
  const stateOf = (name) => JSON.stringify([parts.words?.sets.find(([own]) => own === name), parts.decisions?.forms[name]]);
  if (values.status && values.words !== null) setEdited(values, stateOf);
  else if (Object.keys(values).length) setParts(values);
  document.body.classList.toggle("finished", work.finished);
  for (const { link, reads } of sections.values()) if (link) link.classList.toggle("lacking", !reads.every((name) => name in parts));
}

// Shows an edit quickly: draws only those entries of the dictionary for which `stateOf` gives something new.
function drawEntries(before, stateOf) {
  const changed = [...before].filter(([node, state]) => stateOf(aboutOf(node).set) !== state);
  if (changed.length) keepingPlace(() => changed.forEach(([node]) => node.replaceWith(...present(entry({ set: aboutOf(node).set })))));
  return changed.length > 0;
}

function setEdited(values, stateOf) {
  const nodes = [...document.querySelectorAll("#dictionary .entry")].filter((node) => aboutOf(node).set);
  const before = nodes.map((node) => [node, stateOf(aboutOf(node).set)]);
  setParts(values, () => drawEntries(before, stateOf));
}

// Edits go one after another. Each resolves once it is on the disk and on the page, and else rejects with the reason.
let sending = Promise.resolve();
function edit(action, revision) {
  const send = async () => {
    const body = JSON.stringify({ revision: revision ?? status.revision, ...action });
    const answer = await fetch(address("/edit"), { method: "POST", headers: { "Content-Type": "application/json" }, body }).catch(() => null);
    if (!answer || answer.status === 403) throw new Error(STOPPED);
    if (!answer.ok) throw Object.assign(new Error(sentence(await answer.text())), { conflict: answer.status === 409 });
    const saved = await answer.json();
    trouble = "";
    while (status.revision < saved.revision && !stopped) await next(arrivals, "update");
    drawBar();
  };
  return (sending = sending.then(send, send));
}
const attempt = (action, revision) => edit(action, revision).catch((error) => ((trouble = error.message), drawBar()));
const decide = (...decisions) => attempt({ decide: decisions });
const undo = () => status.undo && attempt({ undo: true });
const redo = () => status.redo && attempt({ redo: true });

const meter = el("progress", { max: 1, "aria-label": "How far the results are" }), doing = el("span", { id: "doing" });
const tool = (id, sign, label, onclick) => button([el("span", { "aria-hidden": "true" }, sign), el("span", {}, label)], onclick, { id, "aria-label": label });
filled(byId("tools"), {}, [doing, tool("undo", "↶", "Undo", undo), tool("redo", "↷", "Redo", redo), tool("export", "↓", "Export", () => exportDialog())]);
byId("bar").append(meter);
const news = el("aside", { id: "followed", role: "status", hidden: true });
const alarm = el("div", { id: "alarm", role: "alert" });
byId("bar").after(alarm);
document.body.append(news);

const MOST_LINES = 6;
let drawnNews, drawnAlarm;

function drawBar() {
  const busy = !work.finished && !stopped;
  Object.assign(meter, { hidden: !busy, value: work.done ?? 0 });
  doing.textContent = busy && work.label ? `${work.label}…` : "";
  Object.assign(byId("undo"), { disabled: !status.undo || stopped, title: status.undo ? `Undo (Ctrl+Z): ${status.undo}` : "" });
  Object.assign(byId("redo"), { disabled: !status.redo || stopped, title: status.redo ? `Redo (Ctrl+Shift+Z): ${status.redo}` : "" });
  const alarms = present(stopped ? STOPPED : [status.fault, work.problems]);
  if (drawnAlarm !== (drawnAlarm = alarms.join())) refill(alarm, alarms.map((text) => el("p", { class: "refusal" }, sentence(text))));

  const { edit: what, lines, revision } = followed;
  if (drawnNews === (drawnNews = JSON.stringify([followed, trouble, busy, dismissed]))) return;
  news.hidden = !trouble && (!what || dismissed === revision);
  const close = button("×", () => ((trouble = ""), (dismissed = revision), drawBar()), { class: "close", "aria-label": "Close" });
  const list = (texts) => el("ul", {}, texts.map((text) => el("li", {}, sentence(text))));
  const word = parts.decisions?.list.at(-1)?.[0] === what?.replace(/^Redone: /, "") && parts.decisions?.lastWord;
  const rest = lines.slice(MOST_LINES);
  refill(news, close, trouble ? [el("h5", {}, "Not saved"), el("p", { class: "refusal" }, trouble)] : [
    el("h5", { class: "saved" }, "✓ Saved"),
    el("p", { class: "edit" }, what, " ", word && toWords("Show", "In the dictionary", () => [{ word }])),
    list(lines.slice(0, MOST_LINES)),
    rest.length > 0 && fold(`followed ${revision}`, `and ${number(rest.length)} more`, () => list(rest)),
    (busy || !lines.length) && el("p", { class: "none" }, busy ? "Working out what follows…" : "Nothing else changed."),
  ]);
}

const typing = (event) => event.target.closest?.("dialog, textarea, input:not([type=checkbox], [type=radio])");
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || typing(event) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  key === "y" || event.shiftKey ? redo() : undo();
});

queueMicrotask(listen); // after the page has started
