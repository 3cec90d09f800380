"""The table of correspondences: a row for each proto-sound, and a column for each language."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from etymon.parallel import run_all
from etymon.phonetics import SoundTable
from etymon.results import Row, Tabular
from etymon.rules.phonology import in_chart_order
from etymon.tasks.reconstruct.forms import ProtoForm
from etymon.tasks.reconstruct.reflexes import Deviant, Reflex, ReflexFinder
from etymon.wordlist import GAP

_EXAMPLES = 3
_ONE_MORE_EVERY = 100  # a row needs one set, and one more for so many of the family. Half must go back to the root
_MOST_NEEDED = 5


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
    columns = run_all(ReflexFinder(shared, root, languages, table).of, languages, jobs=jobs)
    reflexes: dict[str, dict[str, tuple[Reflex, ...]]] = defaultdict(dict)
    deviants: dict[str, list[Deviant]] = defaultdict(list)
    for language, (cells, odd) in zip(languages, columns, strict=True):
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
