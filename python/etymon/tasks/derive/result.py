"""What `derive` gives: the derived words, each one's steps, the failures by their cause, and the idle rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from etymon import _core
from etymon.errors import InputError
from etymon.phonetics import normalize
from etymon.results import Derived, Provenance, Row, Tabular
from etymon.rules import Rule, Rules, Statement, Stress
from etymon.rules.letters import plain
from etymon.rules.rule import NOTHING
from etymon.tasks.derive.cascade import Cascade, Sounds
from etymon.tasks.derive.reflexes import distance, spoken
from etymon.wordlist import Form, Wordlist

_NO_LETTERS = str.maketrans("", "", "* +_-ˈˌ")


def _bare(text: str) -> str:
    return plain(normalize(text).translate(_NO_LETTERS))


def named(forms: Sequence[Form], names: Iterable[str]) -> dict[str, list[int]]:
    """The forms of each name: those of that cognate set, or else those so spelled, star, breaks and stress aside."""
    by_set, by_spelling = defaultdict(list), defaultdict(list)
    for k, form in enumerate(forms):
        for name in {membership.set for membership in form.sets}:
            by_set[normalize(name)].append(k)
        for spelling in {_bare(form.text), _bare("".join(form.segments))} - {""}:
            by_spelling[spelling].append(k)
    return {name: by_set[normalize(name)] or by_spelling[_bare(name)] for name in names}


class Derivation(NamedTuple):
    """One word of the ancestor.

    Attributes:
        skipped: How many rules and lines of stress it skips, because it enters late.
        attested: The daughter's cognate that is most like `derived`. It and `right` are None if there is none.
    """

    form: Form
    derived: Sounds
    skipped: int
    attested: Sounds | None
    right: bool | None

    @property
    def set(self) -> str:
        sets = self.form.sets
        return sets[0].set if len(sets) == 1 else " ".join(membership.set for membership in sets)


def _off(word: Derivation) -> int:
    return distance(word.derived, word.attested or ())


class Step(NamedTuple):
    """A word, with its stress, as a line of the file leaves it. The first step, as it enters, has no line."""

    rule: Rule | Stress | None
    sounds: Sounds


class Failure(NamedTuple):
    """The words in which the ancestor's sound comes out as `derived` where the daughter has `attested`.

    Attributes:
        ancestor: Like the next two, a sound, several parted by spaces, or nothing.
        rule: The one that took the sound away from `attested`, or else the last to touch it; None if none does.
        alone: How many of the words have no other fault.
    """

    ancestor: str
    derived: str
    attested: str
    rule: Rule | None
    words: tuple[Derivation, ...]
    alone: int

    def __str__(self) -> str:
        old, new, wanted = (sounds.replace(" ", "") or NOTHING for sounds in self[:3])
        if not self.derived and not self.attested:
            return "the stress is misplaced"
        if not self.rule:
            return f"{old} stays, but should be {wanted}" if self.derived else f"{wanted} is missing"
        return f"{old} becomes {new}, but should be {wanted}"


class Idle(NamedTuple):
    """A rule that changes no word, and the sounds in it that neither the data nor an earlier rule has."""

    rule: Rule
    absent: tuple[str, ...]


class Suggestion(NamedTuple):
    """One more rule, and what it does to the words when it is tried.

    Attributes:
        before: The line of the file before which it goes, or None for the end.
        rules: The file with it.
        mended: The words that it makes right, as they then are. Likewise `nearer`, which it brings nearer to the
            daughter's without making them right, and `broken`, which were right.
    """

    rule: Rule
    before: Statement | None
    rules: Rules
    mended: tuple[Derivation, ...]
    nearer: tuple[Derivation, ...]
    broken: tuple[Derivation, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Derivations(Tabular, Derived):
    """The ancestor's words after the rules, in the order of the data."""

    rules: Rules
    wordlist: Wordlist
    ancestor: str
    daughter: str | None
    words: tuple[Derivation, ...]
    _counts: tuple[int, ...]
    notes: tuple[str, ...]
    _sounds: frozenset[str]
    start: str | None
    stop: str | None
    provenance: Provenance = field(default_factory=Provenance)

    def __repr__(self) -> str:
        right = f", {self.right} of {self.compared} right" if self.daughter else ""
        return f"<Derivations: {len(self.words)} words of {self.ancestor}{right}>"

    @cached_property
    def _cascade(self) -> Cascade:
        return Cascade(self.rules, self.wordlist, self._sounds, self.stop)

    @property
    def compared(self) -> int:
        """How many words have a cognate in the daughter."""
        return sum(word.right is not None for word in self.words)

    @property
    def right(self) -> int:
        return sum(word.right is True for word in self.words)

    @property
    def applications(self) -> list[tuple[Rule, int]]:
        """Each rule, with the number of words that it changes."""
        steps = zip(self._cascade.steps, self._counts, strict=True)
        return [(step.statement, count) for step, count in steps if isinstance(step.statement, Rule)]

    @property
    def idle(self) -> list[Idle]:
        """The rules that never apply."""
        unused = (step for step, count in zip(self._cascade.steps, self._counts, strict=True) if not count)
        return [Idle(step.statement, step.absent) for step in unused if isinstance(step.statement, Rule)]

    def find(self, name: str) -> list[Derivation]:
        """The words with this cognate set or spelling, or else with this meaning or this reflex."""
        found = [self.words[k] for k in named([word.form for word in self.words], [name])[name]] or [
            word
            for word in self.words
            if name.casefold() in (word.form.concept.casefold(), word.form.gloss.casefold())
            or (word.attested and _bare(name) == _bare("".join(word.attested)))
        ]
        if not found or not name:
            remedy = "name it by its cognate set, its sounds or its meaning"
            raise InputError(f"{self.ancestor} has no word {name!r}", remedy, self.wordlist.source)
        return found

    def steps(self, word: Derivation) -> list[Step]:
        """The word as it enters, and after each line that changes it."""
        steps, trace = self._cascade.steps, self._cascade.trace(word.form.segments, word.skipped)
        return [Step(steps[k].statement if k >= 0 else None, sounds) for k, sounds in trace]

    @cached_property
    def failures(self) -> tuple[Failure, ...]:
        """The wrong words by sound and rule, the largest group first. A word is in one group for each of its faults."""
        wrong = [word for word in self.words if word.right is False]
        attested = [spoken(word.attested or ())[: _core.MAX_WORD_LENGTH] for word in wrong]
        groups: dict[tuple[str, str, str, int], dict[int, None]] = {}
        for fault in self._cascade.faults([w.form.segments for w in wrong], [w.skipped for w in wrong], attested):
            groups.setdefault(fault[1:], {})[fault.word] = None
        kinds = Counter(k for members in groups.values() for k in members)
        if by_stress := [k for k in range(len(wrong)) if k not in kinds]:
            groups["", "", "", -1] = dict.fromkeys(by_stress)
        found = []
        for (*sounds, step), members in groups.items():
            rule = self._cascade.steps[step].statement if step >= 0 else None
            words, alone = tuple(wrong[k] for k in members), sum(kinds[k] <= 1 for k in members)
            found.append(
                Failure(sounds[0], sounds[1], sounds[2], rule if isinstance(rule, Rule) else None, words, alone)
            )
        return tuple(sorted(found, key=lambda failure: (-len(failure.words), -failure.alone)))

    @cached_property
    def suggestion(self) -> Suggestion | None:
        """The one change that would mend most, by the search of `find_changes`; None if it would do no good."""
        from etymon.tasks.derive.deriving import derive
        from etymon.tasks.derive.suggestion import with_best_change

        if self.daughter is None or self.right == self.compared:
            return None
        languages = self.wordlist, self.ancestor, self.daughter
        if not (found := with_best_change(self.rules, *languages, self.start, self.stop)):
            return None
        rules, place = found
        tried = zip(self.words, derive(rules, *languages, start=self.start, stop=self.stop).words, strict=True)
        changed = [(old, new) for old, new in tried if old.derived != new.derived and old.attested]
        mended = tuple(new for old, new in changed if new.right and not old.right)
        nearer = tuple(new for old, new in changed if not new.right and not old.right and _off(new) < _off(old))
        broken = tuple(new for old, new in changed if old.right and not new.right)
        rule, *later = rules.statements[place:]
        assert isinstance(rule, Rule)
        worthwhile = len(mended) >= len(broken) and len(mended) + len(nearer) > len(broken)
        return Suggestion(rule, next(iter(later), None), rules, mended, nearer, broken) if worthwhile else None

    def rows(self) -> list[Row]:
        rows: list[Row] = [
            {
                "ID": word.form.id,
                "COGID": word.set,
                "CONCEPT": word.form.concept or word.form.gloss,
                "ANCESTOR": " ".join(word.form.segments),
                "TOKENS": " ".join(word.derived),
            }
            for word in self.words
        ]
        for row, word in zip(rows, self.words if self.daughter else (), strict=False):
            row |= {"ATTESTED": " ".join(word.attested or ()), "RIGHT": None if word.right is None else int(word.right)}
        return rows
