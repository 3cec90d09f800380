// The results, and what every section builds its elements with. Users' text only ever becomes text nodes.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("results").textContent);
const GAP = 0;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (value) node.setAttribute(name, value);
  for (const child of children.flat(2)) if (child || child === 0) node.append(child);
  return node;
}
const el = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const link = (route, ...children) => el("a", { href: "#" + route.join("/") }, ...children);
const cell = (...children) => el("td", {}, ...children);
const numberCell = (...children) => el("td", { class: "number" }, ...children);
const wordCell = (...children) => el("td", { class: "word" }, ...children);
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const spelling = (sounds) => sounds.map((s) => (s === GAP ? "" : data.sounds[s][0])).join("");
const setTitle = (set) => [el("b", {}, set.gloss || "set"), " ", el("small", {}, set.name)];

// A name that starts with "#" heads a column of numbers.
const headings = (...names) =>
  el("tr", {}, names.map((name) => el("th", { class: name[0] === "#" && "number" }, name.replace("#", ""))));

// A cell that shows its heading where the table has no room for a row of them.
const headed = (heading, node) => filled(node, { "data-heading": heading }, []);

function soundCell(sound, marked = false, ...more) {
  const [text, soundClass, description] = data.sounds[sound];
  return el("td", { class: marked ? "sound marked" : "sound", "data-class": soundClass, title: description }, text, ...more);
}

// Shows `items` in `holder` a batch at a time, each batch as large as all before it.
function paged(place, holder, items, draw, first, none) {
  let shown = 0;
  const more = el("button");
  more.onclick = () => {
    const batch = items.slice(shown, shown + Math.max(first, shown));
    for (const item of batch) holder.append(draw(item, shown++));
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
    more.hidden = shown === items.length;
  };
  more.onclick();
  place.replaceChildren(items.length ? el("div", { class: "scroll" }, holder) : el("p", {}, none), more);
}
