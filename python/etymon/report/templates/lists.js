// Lists that can be searched, filtered by language and paged, and folds. Their state outlives the elements.
const opened = new Map();

function fold(key, summary, content, open = false) {
  const body = el("div"), node = el("details", {}, el("summary", { "data-key": key }, summary), body);
  const fill = () => node.open && !body.hasChildNodes() && filled(body, {}, content());
  node.open = opened.get(key) ?? open;
  fill();
  return filled(node, { ontoggle: () => (opened.set(key, node.open), fill()) }, []);
}

// Notes on a result. Many are folded away.
function remarks(key, notes) {
  const all = [...new Set(present(notes))];
  return all.length > 2 ? fold(`notes on ${key}`, counted(all.length, "note"), () => all.map(notice)) : all.map(notice);
}

// A menu of [value, label] that keeps its choice for as long as that is on offer.
const choices = new Map();
function menu(key, label, options, changed) {
  if (!options.some(([value]) => value === choices.get(key))) choices.set(key, options[0]?.[0]);
  const node = el("select", { "aria-label": label, "data-key": key }, options.map(([, text]) => el("option", {}, text)));
  node.selectedIndex = options.findIndex(([value]) => value === choices.get(key));
  return filled(node, { onchange: () => (choices.set(key, options[node.selectedIndex][0]), changed()) }, []);
}

// What a list can be filtered by: each language, and each group of the tree that has a name.
const filters = derived(["words", "tree", "history"], (words) => {
  const names = [...(words?.languages ?? [])].sort((a, b) => a.localeCompare(b));
  const groups = [...treeNodes().values()].filter((node) => node.name && node.children.length && node.parent);
  return new Map([...names.map((name) => [name, [name]]), ...groups.map((node) => [`${node.name} and below`, [node.name, ...node.languages]])]);
});

// The members of an item that a search has found; all of them if it found the item for another reason.
function matching(members, terms, text) {
  const found = members.filter((member) => terms.every((term) => plain(present(text(member)).join(" ")).includes(term)));
  return found.length ? found : members;
}

const listStates = new Map();

// `text(item)` is what a search looks in, and `languages(item)` whom the item concerns. `draw(item, filter)` gives its
// elements, which go into `holder(filter)`; a filter has the search's `terms` and the chosen `languages`, if any.
// `menus` are further [label, [[name, (items) => items], ...]]. `after(items, filter)` gives what follows the list.
function listing(id, { items, text, languages, draw, holder, noun, none, first = 20, menus = [], hint = "Search", after }) {
  if (!listStates.has(id)) listStates.set(id, { search: el("input", { type: "search", "aria-label": "Search" }), shown: first });
  const state = listStates.get(id), body = el("div"), count = el("span", { class: "count", "aria-live": "polite" });
  const texts = new Map();
  const searched = (item) => texts.get(item) ?? texts.set(item, plain(present(text(item)).join(" "))).get(item);

  function fill() {
    const chosen = filters().get(choices.get(`${id} language`));
    const words = plain(state.search.value).split(/\s+/).filter(Boolean), phrase = words.join(" ");
    const whole = words.length > 1 && (/[>:/]/.test(phrase) || items.some((item) => searched(item).includes(phrase)));
    const filter = { terms: whole ? [phrase] : words, languages: chosen && new Set(chosen) };
    let found = items;
    for (const [label, options] of menus) found = new Map(options).get(choices.get(`${id} ${label}`))(found);
    if (chosen) found = found.filter((item) => languages(item).some((name) => filter.languages.has(name)));
    if (filter.terms.length) found = found.filter((item) => filter.terms.every((term) => searched(item).includes(term)));
    if (filter.terms.length && found.length > first) {
      const exact = grouped(found, (item) => ` ${searched(item).replace(/[,;()]/g, " ")} `.includes(` ${phrase} `));
      found = [...(exact.get(true) ?? []), ...(exact.get(false) ?? [])]; // "ear" before "heart"
    }
    const list = holder(filter), more = el("button", { class: "more", "data-key": `${id} more` });
    let drawn = 0;
    const extend = () => {
      filled(list, {}, found.slice(drawn, (drawn = state.shown)).map((item) => draw(item, filter)));
      more.textContent = `Show more (${number(found.length - drawn)} left)`;
      more.hidden = drawn >= found.length;
    };
    more.onclick = () => ((state.shown += Math.min(state.shown, 10 * first)), extend());
    extend();
    count.textContent = (found.length < items.length ? `${number(found.length)} of ` : "") + counted(items.length, ...[noun].flat());
    const content = list.tagName === "TABLE" ? scroller(id, list) : list;
    refill(body, found.length ? [content, more, after?.(found, filter)] : el("p", { class: "none" }, "Nothing matches."));
  }

  if (!items.length) return el("p", { class: "none" }, none);
  const changed = () => ((state.shown = first), fill());
  const named = (names) => [...names].map((name) => [name, name]);
  Object.assign(state.search, { placeholder: hint, oninput: changed });
  const controls = el(
    "div",
    { class: "controls" },
    state.search,
    menu(`${id} language`, "Language", [[null, "All languages"], ...named(filters().keys())], changed),
    menus.map(([label, options]) => menu(`${id} ${label}`, label, named(options.map(([name]) => name)), changed)),
    count,
  );
  fill();
  return el("div", { class: "listing", "data-list": id }, controls, body);
}

function forget(id) {
  listStates.delete(id);
  choices.delete(`${id} language`);
}
