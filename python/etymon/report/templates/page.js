// The parts of the results, the sections that are drawn from them, and the hooks for scripts that add controls.
const parts = {};
const stale = new Set();
const sections = new Map(), outdated = new Set();

// A value that is worked out from some parts, and again when one of them has been replaced.
function derived(names, compute) {
  let from, value;
  return () => {
    const now = names.map((name) => parts[name]);
    if (!from || now.some((part, k) => part !== from[k])) [value, from] = [compute(...now), now];
    return value;
  };
}

// `draw` gives the content once the parts that it `reads` have come. It does without those that it `uses`.
function section(id, title, reads, draw, { uses = [], before, within, short = title } = {}) {
  const body = el("div"), heading = title && el(within ? "h3" : "h2", {}, title);
  const node = el("section", { id }, heading, body);
  byId(within ?? "sections").insertBefore(node, before ? byId(before) : null);
  const link = short && !within && el("a", { href: `#${id}`, id: `to-${id}` }, short);
  if (link) byId("contents").insertBefore(link, before ? byId(`to-${before}`) : null);
  sections.set(id, { node, body, link, reads, uses, draw });
}

function redraw(...ids) {
  keepingPlace(() => {
    for (const id of ids) outdated.delete(id);
    for (const { node, body, link, reads, draw } of ids.map((id) => sections.get(id))) {
      const ready = reads.every((name) => name in parts);
      refill(body, ready ? draw() : el("p", { class: "waiting" }, "This is being worked out."));
      node.hidden = !body.hasChildNodes();
      if (link) link.hidden = node.hidden;
    }
  });
  setStale([]);
}

// The sections on the screen are drawn again at once, and the others when they are scrolled to or no part has come for
// a while. A part that is null is taken away. If `drawFirst` says that it has shown the news, all sections wait a moment.
const MOMENT = 120, WHILE = 400; // milliseconds
let later, notBefore = 0, evidenceOutdated = false;

function setParts(values, drawFirst) {
  for (const [name, value] of Object.entries(values)) {
    value === null ? delete parts[name] : (parts[name] = value);
    stale.delete(name);
  }
  for (const [id, { reads, uses }] of sections) if ([...reads, ...uses].some((name) => name in values)) outdated.add(id);
  evidenceOutdated = true;
  if (drawFirst?.()) notBefore = performance.now() + MOMENT;
  drawOutdated();
}

// What is pressed, dragged or dropped down must stay under the hand.
let held = false;
for (const type of ["pointerdown", "dragover"]) addEventListener(type, () => (held = true), true);
for (const type of ["pointerup", "pointercancel", "drop", "dragend", "dragleave", "change", "keyup", "contextmenu"]) addEventListener(type, () => (held = false), true);
const isHeld = () => held || (CSS.supports("selector(:open)") && document.querySelector("select:open"));

function drawIn(delay, atRest) {
  clearTimeout(later);
  later = setTimeout(drawOutdated, delay, atRest);
}

function drawOutdated(atRest = false) {
  if (isHeld() || performance.now() < notBefore) return drawIn(MOMENT), setStale([]);
  atRest &&= !document.querySelector("dialog");
  const inSight = ({ top, bottom }) => bottom >= 0 && top < innerHeight;
  const now = [...outdated].filter((id, k) => (atRest && k === 0) || inSight(byId(id).getBoundingClientRect()));
  now.length ? redraw(...now) : setStale([]);
  if (evidence && evidenceOutdated) keepingPlace(drawEvidence);
  evidenceOutdated = false;
  if (outdated.size) drawIn(atRest ? 0 : WHILE, true);
}
addEventListener("scroll", () => outdated.size && drawOutdated(), { passive: true });

function setStale(names) {
  for (const name of names) stale.add(name);
  for (const [id, { body, reads }] of sections) body.ariaBusy = outdated.has(id) || reads.some((name) => stale.has(name));
}

// Elements with a `data-key` are found again after a change: they keep their focus, scroll and place on the screen.
function keepingPlace(change) {
  const keyed = () => [...document.querySelectorAll("[data-key]")];
  const keyOf = (node) => `${node.closest("section, aside")?.id} ${node.dataset.key}`;
  const focused = document.activeElement, focusKey = focused?.dataset.key && keyOf(focused);
  const scrolled = [...document.querySelectorAll(".scroll[data-key]")].map((node) => [keyOf(node), node.scrollLeft, node.scrollTop]);
  const anchors = [];
  for (const node of scrollY > 0 ? document.querySelectorAll("main [data-key], main section") : []) {
    const { top, height } = node.getBoundingClientRect();
    if (height && top >= 0 && top < innerHeight && !node.closest(".sticky")) anchors.push([node.id || keyOf(node), top]);
  }
  const evidenceTop = byId("evidence").scrollTop;
  change();
  const nodes = new Map(keyed().map((node) => [keyOf(node), node]));
  for (const [key, left, top] of scrolled) if (left || top) nodes.get(key)?.scrollTo(left, top);
  byId("evidence").scrollTop = evidenceTop;
  if (document.activeElement !== focused) (focused?.isConnected ? focused : nodes.get(focusKey))?.focus({ preventScroll: true });
  const [key, top] = anchors.find(([key]) => nodes.has(key) || byId(key)) ?? [];
  if (key) scrollBy(0, (nodes.get(key) ?? byId(key)).getBoundingClientRect().top - top);
}

const decorators = [];
const abouts = new WeakMap();
const decorate = (kind, callback) => decorators.push([kind, callback]);
const aboutOf = (node) => abouts.get(node);

// Hands a finished element to those who asked to `decorate` its kind.
function hook(kind, node, about) {
  node.dataset.kind = kind;
  abouts.set(node, about);
  for (const [wanted, callback] of decorators) if (wanted === kind) callback(node, about);
  return node;
}

function markContents() {
  const links = [...sections.values()].filter(({ link }) => link && !link.hidden);
  const tops = links.map(({ node }) => node.getBoundingClientRect().top);
  const last = Math.max(...tops.filter((top) => top < innerHeight / 3));
  links.forEach(({ link }, k) => (link.ariaCurrent = tops[k] === last ? "true" : null));
}

function start() {
  Object.assign(parts, JSON.parse(byId("parts").textContent));
  byId("parts").remove();
  redraw(...sections.keys());
  byId(location.hash.slice(1))?.scrollIntoView();
  addEventListener("scroll", markContents, { passive: true });
  let width = innerWidth;
  addEventListener("resize", () => width !== (width = innerWidth) && redraw("family"));
}
