"""What followed from an edit, in sentences: each result is compared with the one that the pages had before."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple, TypeVar

from etymon import Alignments, Changes, Doubts, Form, Reconstruction, Wordlist
from etymon.phylo import Tree
from etymon.study import Decision, SetRules, Study, TypeProtoForm
from etymon.study.decisions import some_of
from etymon.study.draft import Lapsed
from etymon.tasks.derive.cascade import Cascade, Sounds
from etymon.tasks.derive.reflexes import is_same
from etymon.tasks.reconstruct import Branch, ProtoLanguage
from etymon.wordlist import Word

T = TypeVar("T")

_NAMED = 3
"""So many words or rules are told of one by one."""
_TOPICS = (
    "lapsed", "unused", "trial", "own branch", "regular", "forms", "doubts", "tree", "near branch", "other branches",
    "alignments", "earlier",
)  # fmt: skip
"""In the order in which they are told."""


class _Seen(NamedTuple):
    revision: int
    value: Any


class Consequences:
    """Each public method adds to `lines` what it has to say of the study that was given to `begin`."""

    def __init__(self) -> None:
        self._seen: dict[object, _Seen] = {}
        self._source: Wordlist | None = None
        self._said: dict[str, list[str]] = {}

    @property
    def lines(self) -> list[str]:
        return [line for topic in _TOPICS for line in self._said.get(topic, ())]

    def begin(self, study: Study, revision: int, touched: Collection[Decision]) -> None:
        if study.source is not self._source:  # its sets and words may have other names
            self._seen.clear()
        self._study, self._source, self._revision, self._touched = study, study.source, revision, touched
        self._edited: list[Word] = []
        self._said = {}

    def words(self) -> None:
        """The decisions that have lapsed; and, before anything is learned anew, what the rules make of the edit."""
        study = self._study
        self._compare("lapsed", study.lapsed, _lapses)
        self._compare("trial", study.wordlist, self._trials)

    def _trials(self, before: Wordlist, after: Wordlist) -> Iterator[str]:
        pairs = zip(before.forms, after.forms, strict=True)
        changed = (new for old, new in pairs if (old.segments, old.sets) != (new.segments, new.sets))
        self._edited = [Word(form, *own) for form in changed for own in form.sets]
        history: Reconstruction | None = self._seen.get("forms", _Seen(0, None)).value
        for word in self._edited[:_NAMED] if history else ():
            family = history and history.family_of.get(word.form.language)
            if family and word.set in family.by_set:
                yield _trial(family, family[word.set].segments, word)
        if history and any(isinstance(decision, TypeProtoForm) for decision in self._touched):
            for family, (name, typed) in product(history.families, self._study.proto_forms.items()):
                if name in family.by_set and family[name].segments != typed:
                    yield _trial_of_form(family, name, typed)

    def alignments(self) -> None:
        edited = {word.set for word in self._edited}
        self._compare("alignments", self._study.alignments, partial(_realigned, edited))

    def doubts(self) -> None:
        self._compare("doubts", self._study.doubts, _doubts)

    def tree(self) -> None:
        self._compare("tree", self._study.tree, _groups)

    def forms(self) -> None:
        self._compare("forms", self._study.reconstruction, _forms)
        self._compare("unused", self._study.unused, _lapses)

    def near_branches(self, check: Callable[[], None]) -> None:
        """Those whose rules were edited, and those that lead to the edited words."""
        ruled = {frozenset(decision.languages) for decision in self._touched if isinstance(decision, SetRules)}
        languages = {word.form.language for word in self._edited} if len(self._edited) <= _NAMED else set()
        for branch in reversed(self._branches()):
            own = frozenset(branch.languages) in ruled or branch.name in languages
            if own or not languages.isdisjoint(branch.languages):
                check()
                topic = "own branch" if own else "near branch"
                self._compare(topic, branch.changes, partial(_branch, own), branch.languages)

    def all_branches(self, progress: Callable[[int, int], None]) -> None:
        branches, others = self._branches(), []
        for k, branch in enumerate(branches):
            progress(k, len(branches))
            old, self._seen[branch.languages] = self._seen.get(branch.languages), _Seen(self._revision, branch.changes)
            others += [branch.name] * bool(old and _rules(old.value, branch.changes))
        self._compare("regular", _regular(self._study.reconstruction), _in_all)
        self._said["other branches"] = [f"The rules have also changed for {some_of(others)}"] * bool(others)

    def _branches(self) -> list[Branch]:
        history = self._study.reconstruction
        return list(history.branches.values()) if history else []

    def _compare(self, topic: str, new: T | None, say: Callable[[T, T], Iterable[str]], key: object = None) -> None:
        """Say how `new` differs from the last value. An edit may have come before that of the last one was known."""
        old, self._seen[key or topic] = self._seen.get(key or topic), _Seen(self._revision, new)
        if old and old.value is not None and new is not None and (lines := list(say(old.value, new))):
            self._said.setdefault(topic, []).extend(lines)
            if old.revision < self._revision - 1:
                self._said["earlier"] = ["Some of this may follow from the edits just before"]


def _cited(form: Form) -> str:
    return f"{form.language} {''.join(form.segments)}"


def _glossed(gloss: str, name: str) -> str:
    return f"‘{gloss}’" if gloss else f"set {name}"


def _lapses(old: Sequence[Lapsed], new: Sequence[Lapsed]) -> Iterator[str]:
    known = {lapse.decision for lapse in old}
    return iter({lapse.decision: str(lapse) for lapse in reversed(new) if lapse.decision not in known}.values())


def _reflexes(family: ProtoLanguage, proto: Sounds) -> Callable[[str], Sounds]:
    """What the rules of the branches make of a word of the proto-language, at any node."""

    @cache
    def at(node: str) -> Sounds:
        if node == family.name:
            return proto
        branch = family.branches[node]
        older = at(branch.parent)
        if not older or not branch.changes.changes:
            return older
        return Cascade(branch.changes.rules, family.wordlist, older).derive([older], [0])[0][0]

    return at


def _trial(family: ProtoLanguage, proto: Sounds, word: Word) -> str:
    derived, language = _reflexes(family, proto)(word.form.language), word.form.language
    verdict = "as it should" if is_same(derived, word.segments) else f"not {''.join(word.segments)}"
    return f"By the rules so far, *{''.join(proto)} gives {language} {''.join(derived)}, {verdict}"


def _trial_of_form(family: ProtoLanguage, name: str, typed: Sounds) -> str:
    words = {language: word for language, word in family[name].words.items() if language in family.branches}
    new, old = (
        sum(is_same(at(language), word.segments) for language, word in words.items())
        for at in (_reflexes(family, typed), _reflexes(family, family[name].segments))
    )
    before = "".join(family[name].segments)
    return f"By the rules so far, *{''.join(typed)} gives {new} of its {len(words)} words, and *{before} gave {old}"


def _realigned(edited: Collection[str], old: Alignments, new: Alignments) -> Iterator[str]:
    def words(rows: Iterable[Sounds]) -> list[str]:
        return ["".join(row).replace("-", "") for row in rows]

    before = {aligned.name: aligned.rows for aligned in old.sets}
    others = (own for own in new.sets if own.name not in edited and not any(own.fixed))
    changed = [
        own for own in others if (rows := before.get(own.name, ())) != own.rows and words(rows) == words(own.rows)
    ]
    if changed:
        yield f"Aligned differently: {some_of([_glossed(own.gloss, own.name) for own in changed])}"


def _doubts(old: Doubts, new: Doubts) -> Iterator[str]:
    before, after = ({one.word.form.id: one.word.form for one in own.entries if one.score > 0} for own in (old, new))
    for lead, these, others in (("No longer doubtful", before, after), ("Now doubtful", after, before)):
        if words := [_cited(form) for name, form in these.items() if name not in others]:
            yield f"{lead}: {some_of(words)}"


def _groups(old: Tree, new: Tree) -> Iterator[str]:
    def groups(tree: Tree) -> list[tuple[str, ...]]:
        return sorted((tuple(sorted(tree.languages(node))) for node in range(len(tree.names), tree.root)), key=len)

    before, after = groups(old), groups(new)
    if new_groups := [group for group in after if group not in before]:
        others = len(new_groups) - 1
        yield (
            f"The tree now groups {some_of(new_groups[0])}"
            + f"; {others} other {'nodes differ' if others > 1 else 'node differs'}" * bool(others)
        )


def _forms(old: Reconstruction, new: Reconstruction) -> Iterator[str]:
    before = {(form.set, form.root): form.segments for form in old.forms}
    if len(old.families) == len(new.families) == 1:  # a root is named after its languages, as the tree has them
        before = {(form.set, new.family.name): form.segments for form in old.forms}
    changed = [
        (own, form) for form in new.forms if (own := before.get((form.set, form.root), form.segments)) != form.segments
    ]
    changed.sort(key=lambda pair: (not pair[1].known, -pair[1].witnesses))
    if changed:
        told = [f"*{''.join(segments)} is now {form}" for segments, form in changed[:2]]
        more = len(changed) - len(told)
        yield "; ".join(told + [f"{more:,} more proto-form{'s have' if more > 1 else ' has'} changed"] * bool(more))


def _branch(counted: bool, old: Changes, new: Changes) -> Iterator[str]:
    if clauses := _gain(_right(new) - _right(old)) * counted + _rules(old, new):
        yield f"{new.daughter}: {'; '.join(clauses)}"


def _in_all(old: int, new: int) -> Iterator[str]:
    return (f"In the whole family, {text} all the way from the proto-form" for text in _gain(new - old))


def _right(changes: Changes) -> int:
    return sum(word.right for word in changes.words)


def _regular(history: Reconstruction | None) -> int:
    """How many attested words are right on every branch that leads to them."""
    count = 0
    for family in history.families if history else ():
        wrong: dict[str, set[str]] = {family.name: set()}
        for name, branch in family.branches.items():
            wrong[name] = wrong[branch.parent] | {word.set for word in branch.changes.words if not word.right}
            count += sum(word.set not in wrong[name] for word in branch.changes.words) * (name in family.languages)
    return count


def _gain(words: int) -> list[str]:
    noun = "word derives" if abs(words) == 1 else "words derive"
    return [f"{abs(words):,} {'more' if words > 0 else 'fewer'} {noun}"] * bool(words)


def _rules(old: Changes, new: Changes) -> list[str]:
    """A rule that is gone has the number that it had. One of the user's stays, even if no word needs it."""

    def used(changes: Changes) -> Mapping[str, int]:
        return {str(one.rule): one.number for one in changes.changes if one.examples or not one.given}

    before, after, listed = used(old), used(new), {str(one.rule) for one in old.changes}
    kept = {str(one.rule): one.number for one in new.changes}
    gone = "is gone" if any(one.given for one in new.changes) else "is no longer needed"
    clauses = [
        f"rule {kept[rule]} ({rule}) is no longer needed" if rule in kept else f"rule {number} ({rule}) {gone}"
        for rule, number in before.items()
        if rule not in after
    ]
    for rule, number in kept.items():
        if rule not in listed:
            clauses.append(f"rule {number} ({rule}) is new" + ", and no word shows it" * (rule not in after))
    return clauses if len(clauses) <= _NAMED + 1 else [*clauses[:_NAMED], f"{len(clauses) - _NAMED} more rules differ"]
