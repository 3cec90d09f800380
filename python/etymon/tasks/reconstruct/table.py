"""The table of correspondences: a row for each proto-sound, and a column for each language."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from etymon.parallel import run_all
from etymon.phonetics import SoundTable
from etymon.results import Row, Tabular
from etymon.rules.phonology import Phonology, in_chart_order
from etymon.tasks.align.result import AlignedPair
from etymon.tasks.laws.finding import laws_of_words
from etymon.tasks.laws.result import ELSEWHERE, Clause, Law
from etymon.tasks.reconstruct.forms import ProtoForm, unaccented
from etymon.wordlist import GAP, Form, Word

_EXAMPLES = 3
_ONE_MORE_EVERY = 100  # a row needs one set, and one more for so many of the family. Half must go back to the root
_MOST_NEEDED = 5


class Reflex(NamedTuple):
    """What a language has for a proto-sound, in `environment` or else in general; ∅ is a loss.

    An environment may be a cluster, as ``in nt``, or only say how often: ``in 4 sets``.
    """

    sound: str
    environment: str
    sets: tuple[str, ...]

    def __str__(self) -> str:
        if self.environment.startswith("in "):  # a cluster
            return f"{self.sound} ({self.environment})"
        return f"{self.sound} / {self.environment}" if self.environment else self.sound


class Deviant(NamedTuple):
    """A word that has `found` where its language's regular reflex is `expected`."""

    language: str
    set: str
    word: str
    found: str
    expected: str

    def __str__(self) -> str:
        return f"{self.language} {self.word} ({self.found} for {self.expected})"


class ProtoSound(NamedTuple):
    """One row.

    Attributes:
        sets: The cognate sets that have it and are attested in several languages.
        reflexes: By language: the conditioned reflexes, and then the general one.
        examples: The best attested proto-forms without a deviant word.
    """

    sound: str
    sets: tuple[str, ...]
    reflexes: Mapping[str, tuple[Reflex, ...]]
    deviants: tuple[Deviant, ...]
    examples: tuple[ProtoForm, ...]

    def cell(self, language: str) -> str:
        """The conditioned reflexes, the general one, and then those that are only counted."""
        reflexes = sorted(self.reflexes.get(language, ()), key=lambda one: one.environment.endswith(" sets"))
        return "; ".join(map(str, reflexes))


@dataclass(frozen=True, repr=False)
class ReflexTable(Tabular):
    """The proto-sounds in the order of the chart, and what each language makes of them.

    Attributes:
        rare: The proto-sounds with too few sets for a row.
    """

    languages: tuple[str, ...]
    sounds: tuple[ProtoSound, ...]
    rare: tuple[ProtoSound, ...]

    def __repr__(self) -> str:
        return f"<ReflexTable: {len(self.sounds)} proto-sounds in {len(self.languages)} languages>"

    def __getitem__(self, sound: str) -> ProtoSound:
        return {row.sound: row for row in self.sounds + self.rare}[sound.removeprefix("*")]

    def rows(self) -> list[Row]:
        taken = ("proto-sound", "sets", "examples", "deviant words")
        return [
            {
                "proto-sound": f"*{row.sound}",
                "sets": len(row.sets),
                **{f"{name} (language)" if name in taken else name: row.cell(name) for name in self.languages},
                "examples": ", ".join(map(str, row.examples)),
                "deviant words": "; ".join(map(str, row.deviants)),
            }
            for row in self.sounds
        ]


def reflex_table(
    forms: Iterable[ProtoForm], root: str, languages: Sequence[str], table: SoundTable, jobs: int | None
) -> ReflexTable:
    """The conditions are those that `laws` finds from the proto-forms to each language."""
    shared = sorted((form for form in forms if len(form.words) > 1), key=lambda form: form.set)
    phonology = Phonology(table, {table.ids[sound] for form in shared for sound in form.rows[root] if sound != GAP})

    def column(language: str) -> tuple[dict[str, list[Reflex]], dict[str, list[Deviant]]]:
        pairs = [_pair(form, root, language) for form in shared if language in form.words]
        clauses = [clause for law in laws_of_words(pairs, phonology) for clause in _clauses(law)]
        listed = {witness for clause in clauses for witness in clause.examples}
        cells, odd = defaultdict[str, list[Reflex]](list), defaultdict[str, list[Deviant]](list)
        for clause in sorted(clauses, key=lambda one: (one.environment in ("", ELSEWHERE), -len(one.examples))):
            expected, own = clause.spelt[1], cells[clause.source]
            sets = tuple(witness.set for witness in clause.examples)
            if clause.environment not in ("", ELSEWHERE):
                own.append(Reflex(expected, clause.environment, sets))
            elif own and not own[-1].environment:  # the general reflex stays last
                own.insert(-1, Reflex(expected, f"in {len(sets)} sets", sets))
            else:
                own.append(Reflex(expected, "", sets))
            for witness in (witness for witness in clause.exceptions if witness not in listed):
                listed.add(witness)
                if unaccented(found := witness.spelt[1]) != unaccented(expected):
                    odd[clause.source].append(Deviant(language, witness.set, witness.words[1], found, expected))
        return cells, odd

    reflexes: dict[str, dict[str, tuple[Reflex, ...]]] = defaultdict(dict)
    deviants: dict[str, list[Deviant]] = defaultdict(list)
    for language, (cells, odd) in zip(languages, run_all(column, languages, jobs=jobs), strict=True):
        for sound, own in cells.items():
            reflexes[sound][language] = tuple(own)
            deviants[sound] += odd[sound]

    having = defaultdict(list)
    for form in shared:
        for sound in set(form.rows[root]) - {GAP}:
            having[sound].append(form)
    needed = min(1 + len(shared) // _ONE_MORE_EVERY, _MOST_NEEDED)
    rows: tuple[list[ProtoSound], list[ProtoSound]] = [], []
    for sound in in_chart_order(table).texts:
        if own_forms := having[sound]:
            faults = Counter(word.set for word in deviants[sound])
            best = sorted(own_forms, key=lambda form: (form.node != root, 4 * faults[form.set] - len(form.words)))
            sets = tuple(form.set for form in own_forms)
            row = ProtoSound(sound, sets, reflexes[sound], tuple(deviants[sound]), tuple(best[:_EXAMPLES]))
            old = sum(form.node == root for form in own_forms)
            rows[len(sets) < needed or 2 * old < needed].append(row)
    return ReflexTable(tuple(languages), *map(tuple, rows))


def _clauses(law: Law) -> list[Clause]:
    """What a law says of single sounds. One that is part of a cluster is said to be in it."""
    found = [clause for clause in law.rules if " " not in clause.source]
    for part in law.parts if not found else ():
        clusters = [clause.spelt[0] for clause in law.rules if part.source in clause.source.split()]
        found.append(part._replace(environment=f"in {', '.join(clusters)}"))
    return found


def _pair(form: ProtoForm, root: str, language: str) -> AlignedPair:
    columns = (column for column in zip(form.rows[root], form.rows[language], strict=True) if column != (GAP, GAP))
    proto = Word(Form(form.set, root, form.segments, gloss=form.gloss), form.set, 0, len(form.segments))
    upper, lower = tuple(zip(*columns, strict=True)) or ((), ())
    return AlignedPair(proto, form.words[language], upper, lower)
