"""The result of `find_laws`: laws, what each says of single sounds, and the words that bear witness."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Literal, NamedTuple, TypeAlias, get_args

from etymon.results import Provenance, Row, Tabular
from etymon.rules.rule import NOTHING
from etymon.tasks.align.result import AlignedPair
from etymon.wordlist import GAP

ELSEWHERE = "elsewhere"
COLUMNS = ("number", "law", "description", "regular", "count", "of", "bits", "after", "examples", "sets", "exceptions")

Kind: TypeAlias = Literal["conditioned", "cluster", "elsewhere", "unconditioned"]
Section: TypeAlias = Literal[
    "Conditioned laws and clusters", "Splits without a condition", "Other laws", "Unchanged", "No regular reflex"
]
SECTIONS: tuple[Section, ...] = get_args(Section)


class Witness(NamedTuple):
    """The columns ``start:stop`` of an aligned word pair, to which a law applies."""

    pair: AlignedPair
    start: int
    stop: int

    @property
    def set(self) -> str:
        return self.pair.source.set

    @property
    def words(self) -> tuple[str, str]:
        """The source word and the target word."""
        return "".join(self.pair.source.segments), "".join(self.pair.target.segments)

    @property
    def sounds(self) -> tuple[str, str]:
        """What the two words have there: sounds parted by spaces, or the gap."""
        rows = self.pair.source_row, self.pair.target_row
        source, target = (" ".join(s for s in row[self.start : self.stop] if s != GAP) for row in rows)
        return source or GAP, target or GAP

    @property
    def spelt(self) -> tuple[str, str]:
        """`sounds` in notation."""
        return _spelt(*self.sounds)


def by_set(witnesses: Iterable[Witness]) -> list[Witness]:
    """In the order of their sets' names, numbers by size, so that the order of the source's rows plays no part."""
    return sorted(witnesses, key=lambda witness: (len(name := witness.set) * name.isdecimal(), name))


class Clause(NamedTuple):
    """What a law says of one source sound, with one witness for each cognate set. A loss or an insertion has a gap."""

    source: str
    target: str
    environment: str
    examples: tuple[Witness, ...]
    exceptions: tuple[Witness, ...]
    ranking: tuple[int, ...]
    """The numbers of the examples, those whose words are most alike first."""

    def clearest(self) -> Iterator[Witness]:
        """The examples by their `ranking`, but doubtful etymologies last."""
        for doubtful in (False, True):
            for witness in map(self.examples.__getitem__, self.ranking):
                if bool(witness.pair.source.form.doubt or witness.pair.target.form.doubt) == doubtful:
                    yield witness

    @property
    def spelt(self) -> tuple[str, str]:
        """The source and the target in notation."""
        return _spelt(self.source, self.target)


@dataclass(frozen=True, repr=False)
class Law:
    """One statement, such as ``{p, t, k} > {b, d, g} / V _ V``.

    Attributes:
        number: Its place on the page, from 1.
        source: In notation, with ∅ for nothing; likewise `target`.
        environment: In notation; ``elsewhere``; or nothing, for a sound that has no other law.
        description: The environment in words.
        kind: A ``cluster`` law (nt > d, o > uo) has no condition. An ``elsewhere`` law is what a sound's other laws
            leave over.
        section: Its heading on the page. In a split, each recurring reflex of the sound is a law, and the exceptions
            are the sets that follow none of them.
        bits: How much longer the description of the target words would be without it.
        rules: One for each source sound, or for each cluster.
        parts: For a law of clusters, what it does to the single sounds in them.
        after: The numbers of the laws that come first, where their environments overlap with this one's: two at
            most, and they yield to none.
        others: In a split, how many sets follow the sound's other reflexes.
    """

    number: int
    source: str
    sign: str
    target: str
    environment: str
    description: str
    kind: Kind
    section: Section
    bits: float
    rules: tuple[Clause, ...]
    parts: tuple[Clause, ...] = ()
    after: tuple[int, ...] = ()
    others: int = 0

    def __repr__(self) -> str:
        return f"<Law {self.statement}, {len(self.examples)} of {self.total}>"

    @property
    def total(self) -> int:
        """The sets of which `examples` are a share, one for each sound."""
        return len(self.examples) + len(self.exceptions) + self.others

    @property
    def statement(self) -> str:
        slash = "/ " if self.environment not in ("", ELSEWHERE) else ""
        return f"{self.source} {self.sign} {self.target} {slash}{self.environment}".rstrip()

    @property
    def examples(self) -> tuple[Witness, ...]:
        """The words that follow the law: a witness for each sound and set."""
        return tuple(witness for rule in self.rules for witness in rule.examples)

    @property
    def exceptions(self) -> tuple[Witness, ...]:
        """The words that have one of its sounds in its environment, and do not follow it."""
        return tuple(witness for rule in self.rules for witness in by_set(rule.exceptions))

    @property
    def regular(self) -> bool:
        """Whether it recurs and holds in most sets, alone or in a split. If not, it names the commonest reflex."""
        return self.section != "No regular reflex"

    @property
    def leading(self) -> bool:
        """Whether it states a cluster or an environment, and so stands in the first part of the page."""
        return self.kind in ("conditioned", "cluster")

    @property
    def unchanged(self) -> bool:
        return all(rule.source == rule.target for rule in self.rules)

    def best_examples(self, count: int = 3) -> list[Witness]:
        """The clearest examples: sure etymologies whose words are most alike, from each sound in turn."""
        ranked = [entry for rule in self.rules for entry in enumerate(islice(rule.clearest(), count))]
        return list({w.words: w for _, w in sorted(ranked, key=lambda entry: entry[0])}.values())[:count]


@dataclass(frozen=True, repr=False)
class Laws(Tabular):
    """The sound laws of two languages, in the order of the page. Its rows are the laws.

    Attributes:
        sets: How many cognate sets the two share.
        kinship: ``-log2 p``, for the chance p that words paired at random are as alike as these.
        notes: Why there are no laws, if there are none; or that a language is only spelled.
    """

    source: str
    target: str
    laws: tuple[Law, ...]
    sets: int
    kinship: float
    notes: tuple[str, ...]
    provenance: Provenance

    def __repr__(self) -> str:
        return f"<Laws {self.source} : {self.target}, {len(self.conditioned)} conditioned, from {self.sets} sets>"

    @property
    def conditioned(self) -> tuple[Law, ...]:
        return tuple(law for law in self.laws if law.kind == "conditioned")

    @property
    def sections(self) -> list[tuple[Section, list[Law]]]:
        """The laws under the headings of the page. A sound's elsewhere case stays with its conditioned laws."""
        return [(title, list(laws)) for title, laws in groupby(self.laws, lambda law: law.section)]

    def rows(self) -> list[Row]:
        return [
            {
                "number": law.number,
                "law": law.statement,
                "description": law.description,
                "regular": law.regular,
                "count": len(law.examples),
                "of": law.total,
                "bits": law.bits,
                "after": " ".join(map(str, law.after)),
                "examples": ", ".join(f" {law.sign} ".join(w.words) for w in law.best_examples()),
                "sets": " ".join(dict.fromkeys(w.set for w in by_set(law.examples))),
                "exceptions": " ".join(dict.fromkeys(w.set for w in law.exceptions)),
            }
            for law in self.laws
        ]


def _spelt(source: str, target: str) -> tuple[str, str]:
    return NOTHING if source == GAP else source.replace(" ", ""), NOTHING if target == GAP else target.replace(" ", "")
