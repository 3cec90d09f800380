// What every section builds its elements with. Users' text only ever becomes text nodes and attribute values.
const byId = (id) => document.getElementById(id);
const GAP = "-", NOTHING = "∅";

const present = (children) => [children].flat(Infinity).filter((child) => child || child === 0);

// An attribute whose value is a function, such as `onclick`, is a listener.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value || value === 0) node.setAttribute(name, value);
  }
  for (const child of present(children)) node.append(child);
  return node;
}
const el = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const refill = (node, ...children) => (node.replaceChildren(), filled(node, {}, children));

// The attributes that make a shape a button.
const pressable = (label, act) =>
  ({ tabindex: 0, role: "button", "aria-label": label, onclick: act, onkeydown: (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), act()) });

const number = (n) => n.toLocaleString("en");
const counted = (n, noun, plural = `${noun}s`) => `${number(n)} ${n === 1 ? noun : plural}`;
const chance = (share) => (share < 0.01 ? "<1%" : `${Math.floor(100 * share + 1e-6)}%`);
const joined = (items, between = ", ") => present(items.map((item, k) => [k > 0 && between, item]));
const some = (names, most, total = names.length) =>
  total > most + 1 ? `${names.slice(0, most).join(", ")} and ${number(total - most)} more` : names.join(", ");

const cell = (...children) => el("td", {}, children);
const numberCell = (...children) => el("td", { class: "number" }, children);
const small = (...children) => el("small", {}, children);
const lead = (...children) => el("p", { class: "lead" }, children);
const sentence = (text) => text.replace(/^([a-z]+)(?= [a-z]{2})/, (word) => word[0].toUpperCase() + word.slice(1)).replace(/[^.!?]$/, "$&.");
const notice = (text) => el("p", { class: "notice" }, sentence(text).split(/`([^`]+)`/).map((piece, k) => (k % 2 ? el("code", {}, piece) : piece)));
const scroller = (key, ...children) => el("div", { class: "scroll", "data-key": key }, children);

// A word, a meaning and a rule as a grammar prints them.
const unspaced = (text) => text.replaceAll(" ", "").replaceAll("_", " ");
const spelling = (sounds) => unspaced(sounds.filter((sound) => sound !== GAP).join(""));
const form = (text) => el("i", { class: "form" }, text);
const starred = (text) => el("span", { class: "starred" }, "*", form(text));
const expected = (text) => text && el("span", { class: "predicted" }, "°", form(text));
const meaning = (text) => text && el("span", { class: "meaning" }, `‘${text}’`);
const notation = (text) => el("span", { class: "notation" }, text);

// A name that starts with "#" heads a column of numbers.
const headings = (...names) =>
  el("tr", { class: "headings" }, names.map((name) => el("th", { class: name[0] === "#" && "number" }, name.replace("#", ""))));

// A cell that shows its heading where the table has no room for a row of them.
const headed = (heading, node) => filled(node, { "data-heading": heading }, []);

// Text as a search sees it: without case, accents and raised letters.
const plain = (text) => text.normalize("NFD").replace(/[\p{M}\p{Lm}*]/gu, "").toLowerCase();

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.has(key) ? groups.get(key).push(item) : groups.set(key, [item]);
  }
  return groups;
}

const ruler = el("canvas").getContext("2d");
function textWidth(texts, size) {
  ruler.font = `${size}px ${getComputedStyle(document.body).fontFamily}`;
  return texts.reduce((widest, text) => Math.max(widest, ruler.measureText(text).width), 0);
}
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const shortName = (name) => (name.length > 36 ? shortened(name, 26) + name.slice(-10) : name);
