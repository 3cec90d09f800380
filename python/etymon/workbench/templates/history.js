// The controls on the history: proto-forms, proto-sounds, the rules of a branch, and the tree.
const settled = derived(["decisions"], (part) => new Set(part?.settled));
const groupKey = (languages) => [...languages].sort().join("\t");

function protoDialog(name, segments) {
  const set = lexicon().sets.get(name), word = setReference(set);
  const [content, typed] = wordField("The proto-form", segments);
  const different = [...grouped(set.words, (word) => word.text).values()].slice(0, 12).map(([word]) => el("span", { class: "unit" }, cited(word)));
  const others = settled().has(`proto-form ${name}`) ? [["Let etymon reconstruct it", () => ({ do: "proto-form", word })]] : [];
  ask(["The proto-form of ", meaning(set.gloss) || `set ${name}`], [el("p", { class: "examples" }, joined(different)), content], () => ({ do: "proto-form", word, segments: typed() }), { others });
}

decorate("protoform", (node, { set, sounds: found }) => {
  const typed = stale.has("history") && parts.decisions?.forms[set], sounds = typed || found;
  if (typed) refill(node, starred(spelling(typed))); // until the history that is fitted to it comes
  node.append(button("✎", () => protoDialog(set, sounds), { class: "handle", "aria-label": `Edit the proto-form ${spelling(sounds)}`, title: "Type the proto-form", "data-key": `proto-form ${set}` }));
});

function renameDialog(sound) {
  const field = el("input", { class: "typed", value: sound, autofocus: true, ...AS_TYPED });
  field.select();
  const content = [labelled("Your symbol for it", field), hint("It changes in every proto-form. The symbol of another proto-sound makes the two one."), palette(field, ["₁", "₂", "₃", "ʲ", "ʷ", "ʰ", "ː"])];
  ask(["Rename ", starred(sound)], content, () => ({ do: "rename", sound, name: field.value.trim().replace(/^\*/, "") }), { save: "Rename" });
}

decorate("protosound", (node, { sound }) => {
  node.append(button("✎", () => renameDialog(sound), { class: "handle", "aria-label": `Rename the proto-sound ${sound}`, title: "Rename this proto-sound", "data-key": `rename ${sound}` }));
});

function rulesDialog({ name, parent, languages, rules }) {
  const own = parts.decisions.rules.find(([those]) => groupKey(those) === groupKey(languages))?.[1];
  const text = own ?? rules.split("\n").filter((line) => line.trim() && !line.startsWith("#")).map((line) => `${line}\n`).join("");
  const field = el("textarea", { class: "typed", rows: Math.min(16, Math.max(6, text.split("\n").length + 1)), autofocus: true, wrap: "off", ...AS_TYPED }, text);
  const content = [
    labelled("One change a line, in their order", field),
    hint("Write them like ", notation("k > tʃ / _ {i, e}"), " or ", notation("V > ∅ / _ #"), ". Your rules stand in place of those that etymon found."),
    palette(field, ["∅"]),
  ];
  const others = own === undefined ? [] : [["Let etymon find the rules", () => ({ do: "rules", languages })]];
  ask(`The changes from ${parent} to ${name}`, content, () => ({ do: "rules", languages, rules: field.value }), { others });
}

decorate("branch", (node, branch) => {
  node.querySelector("header").append(actions(button("Edit the rules", () => rulesDialog(branch), { "data-key": `rules ${groupKey(branch.languages)}` })));
});

function groupDialog(languages) {
  const names = inTreeOrder(parts.words.languages);
  const boxes = names.map((name) => choice({ type: "checkbox", checked: languages.includes(name) && "checked" }, name));
  const ticked = () => names.filter((_, k) => boxes[k].firstChild.checked);
  function decision() {
    if (ticked().length < 2) throw new Error("Tick two languages or more.");
    return { do: "clade", languages: ticked() };
  }
  ask("Fix a subgroup", [hint("Tick the languages that the tree is to keep together."), el("div", { class: "choices several" }, boxes)], decision, { save: "Keep together" });
}

decorate("node", (panel, { languages, root }) => {
  const own = (label, run) => button(label, run, { "data-key": label });
  panel.querySelector("header").after(el("p", { class: "actions" },
    own("Fix a subgroup…", () => groupDialog(root ? [] : languages)),
    !root && own("Root the tree here", () => decide({ do: "root", languages })),
    settled().has("root") && own("Let etymon choose the root", () => decide({ do: "root" })),
    root && !settled().has("root") && small("To move the root, click a language or a node."),
  ));
});
