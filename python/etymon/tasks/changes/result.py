"""The result of `find_changes`: the changes in order, the words for and against each, and the file that holds them."""

from dataclasses import dataclass
from typing import NamedTuple

from etymon.results import Provenance, Row, Tabular
from etymon.rules import Rule, Rules

COLUMNS = ("number", "change", "description", "kind", "count", "of", "bits", "after", "examples", "sets", "exceptions")


class Etymology(NamedTuple):
    """An ancestor's word and its descendant.

    Attributes:
        derived: What all the changes make of `ancestor`.
        right: Whether that is `attested`, but for stress and morpheme breaks.
        inherited: The probability that the word has been in the language throughout.
        skipped: For a word that came late, the numbers of the changes that it did not undergo.
        steps: The number of each change that alters it, and the word after that change.
    """

    set: str
    gloss: str
    ancestor: tuple[str, ...]
    attested: tuple[str, ...]
    derived: tuple[str, ...]
    right: bool
    inherited: float
    skipped: tuple[int, ...]
    steps: tuple[tuple[int, tuple[str, ...]], ...] = ()

    def __str__(self) -> str:
        return f"*{''.join(self.ancestor)} > {''.join(self.attested)}" + f" ‘{self.gloss}’" * bool(self.gloss)


@dataclass(frozen=True, repr=False)
class Change:
    """One line of the file.

    Attributes:
        number: Its place in the order, from 1.
        description: Its environment in words.
        morphology: Whether it adds, drops or replaces an affix, and so is no sound change.
        given: Whether it comes from the user's own file.
        bits: How much longer the description of the inherited words would be without it.
        examples: The inherited words that show it, the clearest first.
        exceptions: The inherited words to which it applies, and that have another outcome there.
        mappings: Each sound or sequence that it alters, with its result. A class of sounds is spelt out.
    """

    number: int
    rule: Rule
    description: str
    morphology: bool
    given: bool
    bits: float
    examples: tuple[Etymology, ...]
    exceptions: tuple[Etymology, ...]
    mappings: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...] = ()

    def __repr__(self) -> str:
        return f"<Change {self.rule}, {self.share}>"

    @property
    def share(self) -> str:
        """Such as ``24 of 29``."""
        return f"{len(self.examples)} of {len(self.examples) + len(self.exceptions)}"

    @property
    def kind(self) -> str:
        return "given" if self.given else "morphology" if self.morphology else "sound change"

    def best_examples(self, count: int = 3) -> list[Etymology]:
        """The first of them, but none that starts like an earlier one while others are left."""
        words = self.examples[: 5 * count]
        firsts = list({word.ancestor[:2]: word for word in reversed(words)}.values())
        return sorted(words, key=lambda word: word not in firsts)[:count]


class Ordering(NamedTuple):
    """The change numbered `earlier` must come before `later`, or `word` would come out as `otherwise`."""

    earlier: int
    later: int
    word: Etymology
    otherwise: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Changes(Tabular):
    """The history of one language's sounds. Its rows are the changes.

    Attributes:
        rules: The file, for `derive` and `write_rules`.
        words: One for each pair of words, in the order given.
        stress: The ancestor's pattern of stress, if the changes need one that is not written.
        notes: Why there are no changes, if there are none.
    """

    ancestor: str
    daughter: str
    rules: Rules
    changes: tuple[Change, ...]
    orderings: tuple[Ordering, ...]
    words: tuple[Etymology, ...]
    stress: str
    notes: tuple[str, ...]
    provenance: Provenance

    def __repr__(self) -> str:
        return f"<Changes {self.ancestor} > {self.daughter}: {len(self.changes)}, from {len(self.words)} words>"

    @property
    def late(self) -> tuple[Etymology, ...]:
        """The learned words and loans, as far as they show it by the changes that they skipped."""
        return tuple(word for word in self.words if word.skipped)

    def rows(self) -> list[Row]:
        return [
            {
                "number": change.number,
                "change": str(change.rule),
                "description": change.description,
                "kind": change.kind,
                "count": len(change.examples),
                "of": len(change.examples) + len(change.exceptions),
                "bits": change.bits,
                "after": " ".join(str(one.earlier) for one in self.orderings if one.later == change.number),
                "examples": ", ".join(map(str, change.examples[:3])),
                "sets": " ".join(dict.fromkeys(word.set for word in change.examples)),
                "exceptions": " ".join(dict.fromkeys(word.set for word in change.exceptions)),
            }
            for change in self.changes
        ]

    def word_rows(self) -> list[Row]:
        """One row for each pair of words."""
        return [
            {
                "set": word.set,
                "gloss": word.gloss,
                "ancestor": " ".join(word.ancestor),
                "attested": " ".join(word.attested),
                "derived": " ".join(word.derived),
                "right": word.right,
                "inherited": word.inherited,
                "skipped": " ".join(map(str, word.skipped)),
            }
            for word in self.words
        ]
