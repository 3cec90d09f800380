"""What happened on each branch of the tree, and to one word on its way down."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, pairwise
from typing import NamedTuple
from weakref import WeakValueDictionary

from etymon.parallel import run_all
from etymon.phonetics import SoundTable
from etymon.phylo import Tree
from etymon.rules import Rule, Rules
from etymon.tasks.changes import QUICK, Change, ChangeFinder, Changes, Pair
from etymon.tasks.derive.cascade import Cascade
from etymon.tasks.derive.reflexes import is_same
from etymon.tasks.reconstruct.forms import ProtoForm, Sounds
from etymon.wordlist import GAP, Word, Wordlist


class Stage(NamedTuple):
    """A word on one branch.

    Attributes:
        steps: Each change that applies, and the word after it.
        expected: What the changes make of the word of the stage before.
        word: What `node` has. If that is not what was expected, the word is irregular here.
    """

    node: str
    steps: tuple[tuple[Rule, Sounds], ...]
    expected: Sounds
    word: Sounds

    @property
    def regular(self) -> bool:
        return is_same(self.expected, self.word)


class Descent(NamedTuple):
    """One word from the oldest node that is known to have had it."""

    form: ProtoForm
    word: Word
    stages: tuple[Stage, ...]

    @property
    def regular(self) -> bool:
        return all(stage.regular for stage in self.stages)

    def __str__(self) -> str:
        """One line for each change, and for each irregularity."""
        form, language = self.form, self.word.form.language
        start = self.word.segments if form.node == language else form.at(form.node)
        lines = [f"{_star(form, form.node)}{''.join(start)}" + f" ‘{form.gloss}’" * bool(form.gloss) + f"  {form.node}"]
        for stage in self.stages:
            lines += [f"  > *{''.join(word)}  by {rule}  ({stage.node})" for rule, word in stage.steps]
            if not stage.regular:
                word = f"{_star(form, stage.node)}{''.join(stage.word)}"
                lines.append(f"  ≠ {word}  irregular in {stage.node}: {_difference(stage.expected, stage.word)}")
        verdict = "in no other language" if not self.stages else "regular" if self.regular else "irregular"
        return "\n".join([*lines, f"  = {''.join(self.word.segments)}  {language}, {verdict}"])


def _star(form: ProtoForm, node: str) -> str:
    return "" if node in form.words and not form.words[node].form.text.startswith("*") else "*"


def _difference(expected: Sounds, found: Sounds) -> str:
    from rapidfuzz.distance import Levenshtein

    parts = []
    for edit in (edit for edit in Levenshtein.opcodes(expected, found) if edit.tag != "equal"):
        old, new = "".join(expected[edit.src_start : edit.src_end]), "".join(found[edit.dest_start : edit.dest_end])
        parts.append(f"{new} for {old}" if old and new else f"{new} added" if new else f"{old} lost")
    return ", ".join(parts)


def _spoken(form: ProtoForm, node: str) -> Sounds:
    return tuple(sound for sound in form.rows[node] if sound != GAP)


@dataclass(frozen=True)
class _BranchKey:
    """All that a branch's changes depend on. The names are enough for its hash."""

    names: tuple[str, str]
    rest: tuple[object, ...] = field(hash=False)


# After an edit most branches have the words that they had. Their changes are kept while any result holds them.
_in_use: WeakValueDictionary[_BranchKey, Changes] = WeakValueDictionary()


class Branches:
    """The search for the changes of one family's branches. Each is made once, when it is first needed."""

    def __init__(
        self, forms: Sequence[ProtoForm], tree: Tree, table: SoundTable, rules: Mapping[str, Rules], jobs: int | None
    ) -> None:
        self.forms, self.tree, self.rules = sorted(forms, key=lambda form: form.set), tree, rules
        self._table, self._jobs, self._found = table, jobs, dict[int, Changes]()

    @cached_property
    def _finder(self) -> ChangeFinder:
        return ChangeFinder(self._table)

    @cached_property
    def _pairs(self) -> dict[str, list[Pair]]:
        """A branch's evidence is the sets that its parent is known to have had."""
        names = list(map(self.tree.name, range(len(self.tree.parents))))
        parents = {name: names[parent] for name, parent in zip(names, self.tree.parents, strict=True) if parent >= 0}
        places = {names[node]: place for place, node in enumerate(self.tree.preorder)}
        pairs: dict[str, list[Pair]] = {name: [] for name in parents}
        for form in self.forms:
            if len(form.words) == 1 and form.node in form.words:
                continue
            rows, reached = form.rows, {form.node}
            spoken = {row: tuple(filter(GAP.__ne__, row)) if GAP in row else row for row in set(rows.values())}
            made: dict[tuple[Sounds, Sounds], Pair] = {}  # most branches of a set have the same two words
            for name in sorted(rows, key=places.__getitem__):
                if (parent := parents.get(name)) in reached:
                    reached.add(name)
                    if (pair := made.get(key := (rows[parent], rows[name]))) is None:
                        pair = made[key] = Pair(spoken[key[0]], spoken[key[1]], form.set, form.gloss)
                    if pair.ancestor and pair.attested:
                        pairs[name].append(pair)
        return pairs

    def changes(self, node: int) -> Changes:
        if node not in self._found:
            name, parent = self.tree.name(node), self.tree.name(self.tree.parents[node])
            pairs = self._pairs[name]
            table, rules = self._table, self.rules.get(name)
            key = _BranchKey((parent, name), (pairs, table.texts, table.transcription, repr(table.custom), str(rules)))
            if (found := _in_use.get(key)) is None:
                finder = self._finder if rules is None else ChangeFinder(table, rules)
                found = _in_use[key] = finder.find(pairs, parent, name, replace(QUICK, add=rules is None))
            self._found[node] = found
        return self._found[node]

    @cached_property
    def parallels(self) -> dict[int, dict[int, tuple[str, ...]]]:
        below = sorted(self.tree.preorder[1:], key=self._work, reverse=True)  # so that the threads end together
        _ = self._finder  # before the threads, of which each would make one
        return _parallels(dict(zip(below, run_all(self.changes, below, jobs=self._jobs), strict=True)), self.tree)

    def _work(self, node: int) -> int:
        return sum([pair.ancestor != pair.attested for pair in self._pairs[self.tree.name(node)]])


@dataclass(frozen=True, eq=False)
class Branch:
    """The way from the node `parent` to the node or language `name`. Its changes are sought when first asked for.

    Attributes:
        languages: The attested ones at its end and below. They name the branch whatever the nodes are called.
    """

    name: str
    parent: str
    languages: tuple[str, ...]
    _node: int = field(repr=False)
    _all: Branches = field(repr=False)

    @property
    def changes(self) -> Changes:
        """In their order, with the words for and against each. Its `rules` are the file for `derive`."""
        return self._all.changes(self._node)

    @property
    def given(self) -> bool:
        """Whether its rules are the user's."""
        return self.name in self._all.rules

    @property
    def parallels(self) -> Mapping[int, tuple[str, ...]]:
        """By the number of a change, the other branches that underwent it apart. It takes every branch's changes."""
        return self._all.parallels[self._node]

    @property
    def innovations(self) -> tuple[Change, ...]:
        """The changes that no other branch underwent: they define the subgroup."""
        return tuple(change for change in self.changes.changes if change.number not in self.parallels)

    @property
    def new_words(self) -> tuple[ProtoForm, ...]:
        """The sets that are found only here: its own words, or old ones that all others have lost."""
        return tuple(form for form in self._all.forms if form.node == self.name)


def _parallels(found: Mapping[int, Changes], tree: Tree) -> dict[int, dict[int, tuple[str, ...]]]:
    """Two changes are one if they make the same of a sound, in the same environment or in mostly the same sets."""
    alike = defaultdict(list)
    numbered = ((node, change) for node, changes in found.items() for change in changes.changes)
    for node, change in numbered:
        entry = node, change.number, str(change.rule.environment), {word.set for word in change.examples}
        for mapping in change.mappings:
            alike[mapping].append(entry)
    others: dict[tuple[int, int], set[int]] = defaultdict(set)
    for entries in alike.values():
        for (a, first, where_a, sets_a), (b, second, where_b, sets_b) in combinations(entries, 2):
            same = where_a == where_b or 2 * len(sets_a & sets_b) > max(min(len(sets_a), len(sets_b)), 2)
            if same and not tree.members[a] & tree.members[b]:
                others[a, first].add(b)
                others[b, second].add(a)
    parallels: dict[int, dict[int, tuple[str, ...]]] = {node: {} for node in found}
    for (node, number), own_nodes in sorted(others.items()):
        parallels[node][number] = tuple(sorted(map(tree.name, own_nodes)))
    return parallels


def descent(form: ProtoForm, word: Word, tree: Tree, branches: Mapping[str, Branch], wordlist: Wordlist) -> Descent:
    path = [word.form.language]
    while path[-1] != form.node:
        path.append(tree.name(tree.parents[tree.node(path[-1])]))
    stages = []
    for parent, node in pairwise(reversed(path)):
        older = _spoken(form, parent)
        cascade = Cascade(branches[node].changes.rules, wordlist, older)
        trace = [(cascade.steps[k].statement, own) for k, own in (cascade.trace(older, 0)[1:] if older else ())]
        steps = tuple((rule, own) for rule, own in trace if isinstance(rule, Rule))
        found = word.segments if node == path[0] else _spoken(form, node)
        stages.append(Stage(node, steps, steps[-1][1] if steps else older, found))
    return Descent(form, word, tuple(stages))
