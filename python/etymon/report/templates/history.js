// The proto-forms and the branches' changes as the sections look them up, and the derivation of one word.

// By set, its proto-form in each family that has it. `node` is the oldest that is known to have had the word.
const protoForms = derived(["history", "tree"], (part) => {
  const forms = (part?.families ?? []).flatMap((family, k) => {
    const nodes = trees()[k];
    return family.forms.map((found) => ({ ...found, root: nodes[0], node: nodes[found.node], rows: new Map(found.rows.map(([place, row]) => [nodes[place], row])) }));
  });
  return grouped(forms, (found) => found.set);
});
const rootOf = (node) => (node?.parent ? rootOf(node.parent) : node);
const protoOf = (set, name) => protoForms().get(set)?.find((found) => found.root === rootOf(treeNodes().get(name)));

// An ancestor's word, with gaps.
const rowAt = (proto, node) => (proto.rows.has(node) ? proto.rows.get(node).split(" ") : rowAt(proto, node.parent));

// The word of a language or an ancestor, with an asterisk unless it is attested.
function wordAt(set, name) {
  const own = lexicon().sets.get(set)?.words.filter((word) => word.language === name && isInherited(word)) ?? [];
  if (own.length) return joined([...new Map(own.map((word) => [word.text, word])).values()].map(cited), " ~ ");
  const proto = protoOf(set, name), node = treeNodes().get(name);
  return proto && node.children.length ? starred(spelling(rowAt(proto, node))) : "?";
}

const branches = derived(["changes"], (part) => new Map(part?.branches.map((branch) => [branch.name, branch])));
const branchIndex = new WeakMap();

// What the changes of a branch do to the word of a set: the `steps` as [change, word], and whether that is all.
function stageOf(branch, set) {
  if (!branchIndex.has(branch)) {
    const steps = new Map(branch.steps.map(([name, ...rest]) => [name, rest]));
    branchIndex.set(branch, { steps, regular: new Set(branch.regular), irregular: new Set(branch.irregular), late: new Map(branch.late) });
  }
  const { steps, regular, irregular, late } = branchIndex.get(branch), flat = steps.get(set) ?? [];
  const own = flat.flatMap((value, k) => (k % 2 ? [[branch.changes[flat[k - 1] - 1], value]] : []));
  return (regular.has(set) || irregular.has(set)) && { branch, steps: own, regular: regular.has(set), skipped: late.get(set) };
}

// The stages of a word, from the oldest. The changes were tried on one word of each language, so a synonym is compared here.
function descentOf(word) {
  const stages = [];
  for (let branch = branches().get(word.language), stage; branch && (stage = stageOf(branch, word.set)); branch = branches().get(branch.parent)) stages.unshift(stage);
  const last = stages.at(-1), proto = protoOf(word.set, word.language), parent = treeNodes().get(last?.branch.parent);
  if (!proto || !parent || !isInherited(word)) return [];
  if (word.entry.words.some((other) => other.language === word.language && other.spaced !== word.spaced)) {
    const letters = (text) => text.replace(/[-+_ ˈˌ]/g, "");
    last.regular = letters(last.steps.at(-1)?.[1] ?? spelling(rowAt(proto, parent))) === letters(word.spaced);
  }
  return stages;
}

function derivation(word, stages) {
  const line = (sign, text, ...why) => el("div", {}, el("span", {}, sign), el("span", {}, text), small(why));
  const lines = stages.map(({ branch, steps, regular, skipped }) => {
    const last = branch.name === word.language, found = last ? cited(word) : wordAt(word.set, branch.name);
    const why = skipped ? `it seems to have come late, and skips change ${skipped.join(", ")}` : "irregular";
    return [
      steps.map(([change, text]) => line(">", starred(text), notation(change.rule), ` in ${branch.name}`)),
      !regular ? line("≠", found, `${branch.name}: `, el("span", { class: "irregular" }, why)) : last && line("=", found, branch.name),
    ];
  });
  return el("div", { class: "derivation" }, line("", wordAt(word.set, stages[0].branch.parent), stages[0].branch.parent), lines);
}
