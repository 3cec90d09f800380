// Dialogs, menus, and the fields in which sounds are typed.
function openDialog(attributes, ...content) {
  const from = document.activeElement, place = from.closest("section, aside");
  const node = el("dialog", attributes, content);
  node.onclose = () => {
    node.remove();
    // What had the focus may have been drawn anew since.
    const again = [...(place?.querySelectorAll("[data-key]") ?? [])].find((other) => other.dataset.key === from.dataset.key);
    if (!document.querySelector("dialog") && !from.isConnected) again?.focus({ preventScroll: true });
  };
  on(node, "keydown", (event) => event.key === "Escape" && event.stopPropagation()); // the side panel stays open
  document.body.append(node);
  node.showModal();
  return node;
}

// `decision()` gives what to save, or throws what is missing. It is refused if the data has changed since the dialog
// opened. `others` are further [label, decision] to choose from.
function ask(title, content, decision, { save = "Save", others = [], saved = () => {} } = {}) {
  let revision = status.revision, busy = false;
  const refusal = el("p", { class: "refusal", role: "alert" });
  async function submit(make) {
    if (busy) return;
    busy = true;
    try {
      await edit({ decide: [make()] }, revision);
      node.close();
      saved();
    } catch (error) {
      refusal.textContent = error.message;
      if (error.conflict) revision = undefined; // the user now knows, and may insist
    }
    busy = false;
  }
  const footer = el("footer", {}, others.map(([label, make]) => button(label, () => submit(make), { class: "link" })), button("Cancel", () => node.close()), el("button", { class: "primary" }, save));
  const sheet = el("form", { onsubmit: (event) => (event.preventDefault(), submit(decision)) }, el("h3", {}, title), el("div", { class: "content" }, content), refusal, footer);
  on(sheet, "keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && (event.preventDefault(), submit(decision)));
  const node = openDialog({ "aria-label": sheet.firstChild.textContent }, sheet);
  return node;
}

// Actions are [key, label, run]. The key alone runs one.
const keyed = (key, label) => [el("span", {}, label), el("kbd", { "aria-hidden": "true" }, key.toUpperCase())];
function actionFor(event, actions) {
  const found = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat) && actions.find(([key]) => key === event.key.toLowerCase());
  if (found) event.preventDefault(), event.stopPropagation();
  return found?.[2];
}

function step(event, nodes) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key], all = [...nodes];
  if (by) event.preventDefault(), all[all.indexOf(document.activeElement) + by]?.focus();
}

function openMenu(anchor, actions) {
  const choose = (run) => run && (node.close(), run());
  const items = actions.map(([key, label, run]) => button(keyed(key, label), () => choose(run), { role: "menuitem" }));
  const node = openDialog({ class: "menu", role: "menu" }, items);
  on(node, "click", (event) => event.target === node && node.close());
  on(node, "keydown", (event) => (step(event, items), choose(actionFor(event, actions))));
  const { left, bottom } = anchor.getBoundingClientRect();
  node.style.left = `${Math.max(4, Math.min(left, innerWidth - node.offsetWidth - 4))}px`;
  node.style.top = `${Math.max(4, Math.min(bottom + 2, innerHeight - node.offsetHeight - 4))}px`;
}

const hint = (...text) => el("p", { class: "hint" }, text);
const labelled = (label, field) => el("label", { class: "field" }, el("span", {}, label), field);
const choice = (attributes, ...label) => el("label", { class: "choice" }, el("input", attributes), el("span", {}, label));
const AS_TYPED = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

// Buttons for the sounds of the data that a keyboard lacks.
function palette(field, more = [], spaced = () => false) {
  function type(text) {
    const { selectionStart: start, selectionEnd: end, value } = field;
    const pad = (neighbour) => (spaced() && neighbour && neighbour !== " " ? " " : "");
    field.setRangeText(pad(value[start - 1]) + text + pad(value[end]), start, end, "end");
    field.focus();
    field.dispatchEvent(new Event("input"));
  }
  const rare = [...sounds()].filter(([text]) => !/^[a-z+_]$/.test(text)).sort((a, b) => a[1].rank - b[1].rank);
  const key = (text, about = {}) => button(text, () => type(text), { tabindex: "-1", "data-class": about.colour ?? "sign", title: about.description });
  return el("div", { class: "palette" }, more.map((text) => key(text)), rare.map(([text, about]) => key(text, about)));
}

// A field for a word, which shows how its spaces part the sounds.
function wordField(label, segments) {
  const field = el("input", { class: "typed", value: segments.join(" "), autofocus: true, ...AS_TYPED }), shown = el("tr");
  const typed = () => field.value.normalize("NFC").replace(/^\s*\*/, "").split(/\s+/).filter(Boolean);
  field.oninput = () => refill(shown, typed().length > 1 && typed().map((sound) => soundCell(sound)));
  field.oninput();
  field.setSelectionRange(field.value.length, field.value.length);
  const content = [labelled(label, field), el("table", { class: "parted" }, shown), hint("Spaces part the sounds. If you type none, etymon parts them."), palette(field, [], () => typed().length > 1)];
  return [content, () => typed().join(" ")];
}

const DOCUMENT_PARTS = { correspondences: "Correspondence table", changes: "Sound changes", laws: "Sound laws", dictionary: "Dictionary" };
const DOWNLOADS = [
  ["docx", "Word document"], ["tex", "LaTeX"], ["md", "Markdown"],
  ["html", "This page, as one file that works offline"], ["xlsx", "The corrected wordlist, for a spreadsheet"], ["tsv", "The corrected wordlist, for LingPy and EDICTOR"],
];

function exportDialog() {
  const refusal = el("p", { class: "refusal", role: "alert" }), go = el("button", { class: "primary" }, "Export");
  const formats = DOWNLOADS.map(([value, label], k) => choice({ type: "radio", name: "as", value, checked: !k && "checked" }, label));
  const chapters = el("fieldset", {}, el("legend", {}, "In the document"), Object.entries(DOCUMENT_PARTS).map(([value, label]) => choice({ type: "checkbox", name: "part", value, checked: "checked" }, label)));
  async function download(event) {
    event.preventDefault();
    const query = [...new FormData(sheet)];
    if (!chapters.disabled && query.length < 2) return (refusal.textContent = "Choose what the document is to hold.");
    Object.assign(go, { disabled: true, textContent: work.finished ? "Writing…" : "Waiting for the results…" });
    const answer = await fetch(address("/download", query)).catch(() => null);
    Object.assign(go, { disabled: false, textContent: "Export" });
    if (!answer?.ok) return (refusal.textContent = answer ? sentence(await answer.text()) : STOPPED);
    const href = URL.createObjectURL(await answer.blob()), name = answer.headers.get("Content-Disposition").split("''")[1];
    if (node.open) el("a", { href, download: decodeURIComponent(name) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    node.close();
  }
  const onchange = () => (chapters.disabled = !["docx", "tex", "md"].includes(sheet.elements.as.value));
  const content = el("div", { class: "content" }, el("fieldset", {}, el("legend", {}, "As"), formats), chapters);
  const sheet = el("form", { onsubmit: download, onchange }, el("h3", {}, "Export"), content, refusal, el("footer", {}, button("Cancel", () => node.close()), go));
  const node = openDialog({ "aria-label": "Export" }, sheet);
}
