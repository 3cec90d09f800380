"""What one language makes of each proto-sound: the laws from the proto-forms to its words, sound by sound."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.phonetics import SoundTable
from etymon.rules.phonology import Phonology
from etymon.rules.rule import NOTHING, Rule
from etymon.tasks.reconstruct.forms import ProtoForm, unaccented
from etymon.wordlist import GAP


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


_deviant = partial(tuple.__new__, Deviant)
_is_alike = cache(lambda found, expected: unaccented(found) == unaccented(expected))


class _Statement(NamedTuple):
    """What a law says of one proto-sound. They sort as a cell lists them."""

    general: bool
    rank: tuple[int, float]
    sound: int
    reflex: str
    environment: str
    examples: list[list[int]]
    exceptions: list[list[int]]


class ReflexFinder:
    """The proto-forms and their descendants as one aligned corpus, where the root follows the `languages`.

    Threads can share it.
    """

    def __init__(self, forms: Sequence[ProtoForm], root: str, languages: Sequence[str], table: SoundTable) -> None:
        self._root, self._ids = root, {name: k for k, name in enumerate([*languages, root])}
        self._texts, numbers = table.texts, {**table.ids, GAP: _core.GAP}
        self._forms: list[list[ProtoForm]] = [[] for _ in self._ids]
        rows, speakers, sets = [], [], []
        for k, form in enumerate(form for form in forms if {*form.rows[root]} - {GAP}):
            for name in {**form.words, root: None}:
                if (row := form.rows[name]).count(GAP) < len(row):
                    rows.append(row)
                    speakers.append(own := self._ids[name])
                    sets.append(k)
                    self._forms[own].append(form)
        widths = np.array(list(map(len, rows)), int)
        cells = np.fromiter(map(numbers.__getitem__, chain.from_iterable(rows)), np.int32)
        words, spoken = np.repeat(np.arange(len(rows)), widths), cells != _core.GAP
        lengths, no_concepts = np.bincount(words[spoken]), np.full(len(rows), -1)
        corpus = _core.Corpus(cells[spoken], lengths, speakers, sets, no_concepts, len(self._ids))
        self._aligned = _core.AlignedSets(corpus, (np.arange(len(cells)) - (np.cumsum(widths) - widths)[words])[spoken])
        self._phonology = Phonology(table, {numbers[s] for form in forms for s in form.rows[root]} - {_core.GAP})

    def of(self, language: str) -> tuple[dict[str, list[Reflex]], dict[str, list[Deviant]]]:
        """By proto-sound: the conditioned reflexes and then the general one; and the words that have none of them."""
        cells, odd = defaultdict[str, list[Reflex]](list), defaultdict[str, list[Deviant]](list)
        if not (forms := self._forms[self._ids[language]]):
            return cells, odd
        findings = _core.find_laws(self._aligned, self._ids[self._root], self._ids[language], self._phonology.core)
        lines = sorted(line for finding in findings for line in self._lines(finding))
        names, listed = [form.set for form in forms], {tuple(site) for line in lines for site in line.examples}
        spelt: dict[int, tuple[str, list[str]]] = {}
        for general, _, sound, expected, environment, examples, exceptions in lines:
            own, sets = cells[self._texts[sound]], tuple([names[site[0]] for site in examples])
            if not general:
                own.append(Reflex(expected, environment, sets))
            elif own and not own[-1].environment:  # the general reflex stays last
                own.insert(-1, Reflex(expected, f"in {len(sets)} sets", sets))
            else:
                own.append(Reflex(expected, "", sets))
            for pair, start, stop in exceptions:
                if (pair, start, stop) in listed:
                    continue
                listed.add((pair, start, stop))
                word, row = spelt.get(pair) or spelt.setdefault(pair, self._spelt(forms[pair], language))
                if not _is_alike(found := "".join(row[start:stop]) or NOTHING, expected):
                    odd[self._texts[sound]].append(_deviant((language, names[pair], word, found, expected)))
        return cells, odd

    def _spelt(self, form: ProtoForm, language: str) -> tuple[str, list[str]]:
        """The word, and its letters in each column in which it or the proto-form has a sound."""
        columns = zip(form.rows[self._root], form.rows[language], strict=True)
        row = ["" if own == GAP else own for old, own in columns if own != GAP or old != GAP]
        return "".join(form.words[language].segments), row

    def _lines(self, finding: _core.LawFinding) -> Iterator[_Statement]:
        """What a law says of single sounds. One that is part of a cluster is said to be in it."""
        clauses, ranks = finding.clauses, self._phonology.ranks
        where = () if finding.elsewhere else tuple(map(self._phonology.speller.environment, finding.rule.where))
        environment = Rule((), (), where).environment if where else ""
        found = [(clause, environment) for clause in clauses if len(clause.source) == 1]
        for part in () if found else finding.parts:
            clusters = [clause.source for clause in clauses if part.source[0] in clause.source]
            clusters.sort(key=lambda cluster: [ranks[sound] for sound in cluster])
            found.append((part, f"in {', '.join(map(self._letters, clusters))}"))
        for clause, environment in found:
            examples, reflex = clause.examples, self._letters(clause.result)
            rank = -len(examples), -finding.bits
            yield _Statement(not environment, rank, clause.source[0], reflex, environment, examples, clause.exceptions)

    def _letters(self, sounds: Sequence[int]) -> str:
        return "".join([self._texts[sound] for sound in sounds]) or NOTHING
