"""Why a word is or is not taken for a loan, in words that can be checked against the data."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from etymon import _core
from etymon.tasks.cognates.candidates import Ints
from etymon.tasks.loans.evidence import Evidence
from etymon.tasks.loans.weighing import Weighing

_IRREGULAR_BITS = 1.0
_PLACES = {-1: "{}-", 0: "-{}-", 1: "-{}"}
_SOUNDS_TOLD = 2
_FOREIGN_BITS = 3.0
_BORROWED_SHARE = 0.25


class Reasons:
    """A word's relatives are here the other languages of its group that have a word for its meaning."""

    def __init__(self, evidence: Evidence, sources: Ints, weighing: Weighing) -> None:
        self._evidence, self._sources, self._weighing, m = evidence, sources, weighing, evidence.matches
        words = np.flatnonzero(sources >= 0).astype(np.int32)
        self._explained, departures = defaultdict(list), evidence.regularity.departures
        places = evidence.regularity.explained(words, sources[words])[1]
        for k in places[np.argsort(-departures.bits[places], kind="stable")].tolist():
            if departures.bits[k] >= _IRREGULAR_BITS:
                self._explained[int(departures.words[k])].append(k)
        self._has, group = (m.chance == 1) | (m.chance >= 0.5) & (m.likeness > 1), evidence.relatives.group
        asked = (group[:, None] == group).astype(np.float32) @ m.attested
        self._cognates = m.by_word(self._has & ~evidence.foreign).astype(int).tolist()
        self._relatives = (asked[m.languages, m.concepts].astype(int) - 1).tolist()

    def against(self) -> list[str]:
        """For each word, if it is no loan as far as the data shows."""
        return list(map(cache(_against), self._cognates, self._relatives))

    def of(self, word: int) -> str:
        """For a word that may be a loan."""
        source = int(self._sources[word])
        told = [*self._irregular(word), *self._spread(word, source)]
        if self._weighing.clues["cognates_borrowed"][word] >= _BORROWED_SHARE:
            told.append("its cognates are taken for loans")
        if self._weighing.loan_shape[word] >= _FOREIGN_BITS:
            told.append("sounds like the language's other loans")
        return "; ".join([*told, self._nearest(word, source)])

    def _irregular(self, word: int) -> Iterator[str]:
        """Only what the source explains. Nothing is regular in a word that none of the relatives has."""
        departures, sounds = self._evidence.regularity.departures, self._evidence.matches.sounds
        for k in self._explained[word][: _SOUNDS_TOLD * bool(self._cognates[word])]:
            place, found, regular = _PLACES[departures.places[k]], departures.found[k], departures.regular[k]
            expected = "loss" if regular == _core.GAP else place.format(sounds[regular])
            if found == _core.GAP:
                yield f"lacks the regular {expected}"
            else:
                yield f"{place.format(sounds[found])} where {expected} is regular"

    def _spread(self, word: int, source: int) -> Iterator[str]:
        m, kin = self._evidence.matches, self._evidence.relatives
        own, other = m.languages[word], m.languages[source]
        if source < 0 or kin.foreign[own, other]:
            for one, whose in ((word, "its"), (source, "the donor's")):
                if one >= 0 and self._relatives[one]:
                    yield f"in {self._cognates[one] or 'none'} of {whose} {_relatives(self._relatives[one])}"
            return
        nearer, matches = kin.leaves[kin.side[own, other]], m.of(slice(word, word + 1))
        count = len({*nearer}.intersection(m.donors[matches][self._has[matches]].tolist()))
        if (asked := m.attested[nearer, m.concepts[word]].sum() - 1) > count:
            yield f"in {count or 'none'} of its {_relatives(int(asked), 'closer ')}"

    def _nearest(self, word: int, source: int) -> str:
        if source < 0:
            return "no source in the data"
        m = self._evidence.matches
        own, other = (m.wordlist.forms[m.forms[one]] for one in (word, source))
        meaning = f" ‘{other.concept}’" if other.concept and other.concept != own.concept else ""
        return f"nearest is {other.language} {''.join(other.segments)}{meaning}"


def _against(cognates: int, relatives: int) -> str:
    return "no sign of borrowing" + f"; in {cognates} of {relatives} relatives" * bool(cognates)


def _relatives(count: int, kind: str = "") -> str:
    return f"{count} {kind}relative{'s' * (count > 1)}"
