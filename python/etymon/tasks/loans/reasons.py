"""Why a word is or is not taken for a loan, in words that can be checked against the data."""

from collections.abc import Iterator

import numpy as np

from etymon import _core
from etymon.tasks.loans.evidence import Evidence
from etymon.wordlist import GAP

_IRREGULAR_BITS = 1.5
_SOUNDS_TOLD = 2
_FOREIGN_BITS = 3.0


class Reasons:
    def __init__(self, evidence: Evidence, loan_shape: np.ndarray) -> None:
        self._evidence, self._loan_shape = evidence, loan_shape
        m, kin = evidence.matches, evidence.relatives
        self._names = (*m.units.encoded.sounds, GAP)
        related = ~kin.foreign[:, m.languages]
        self._has, self._asked = (m.chance >= 0.5) & (m.word >= 0) & related, (m.attested > 0) & related
        self._asked[m.languages, np.arange(len(m.forms))] = False
        self._cognates, self._relatives = self._has.sum(axis=0).tolist(), self._asked.sum(axis=0).tolist()

    def against(self, word: int) -> str:
        """For a word that is no loan, as far as the data shows."""
        if count := self._cognates[word]:
            return f"no sign of borrowing; in {count} of {self._relatives[word]} relatives"
        return "no sign of borrowing; no source found"

    def of(self, word: int, source: int) -> str:
        """For a word that may be a loan. A source of -1 is none."""
        told = [*self._irregular(word), *self._spread(word, source)]
        if self._loan_shape[word] >= _FOREIGN_BITS:
            told.append("its sounds are typical of the language's loans")
        return "; ".join([*told, self._nearest(word, source)])

    def _irregular(self, word: int) -> Iterator[str]:
        steps = self._evidence.regularity.steps(word)
        own = [k for k, step in enumerate(steps) if step[0] != _core.GAP]
        worst = sorted(range(len(steps)), key=lambda k: -steps[k][2])[:_SOUNDS_TOLD]
        for k in sorted(k for k in worst if steps[k][2] >= _IRREGULAR_BITS):
            place = "{}-" if k <= own[0] else "-{}" if k >= own[-1] else "-{}-"
            found, regular = (place.format(self._names[sound]) for sound in steps[k][:2])
            if steps[k][0] == _core.GAP:
                yield f"lacks the regular {regular}"
            else:
                yield f"{found} where {'loss' if steps[k][1] == _core.GAP else regular} is regular"

    def _spread(self, word: int, source: int) -> Iterator[str]:
        m, kin = self._evidence.matches, self._evidence.relatives
        own, other = m.languages[word], m.languages[source]
        if source < 0 or kin.foreign[own, other]:
            if self._relatives[word]:
                yield f"in {self._cognates[word] or 'none'} of {self._relatives[word]} relatives"
            if source >= 0 and self._relatives[source]:
                yield f"in {self._cognates[source] or 'none'} of the donor's {self._relatives[source]}"
            return
        nearer = kin.leaves[kin.side[own, other]]
        if asked := self._asked[nearer, word].sum():
            yield f"in {self._has[nearer, word].sum() or 'none'} of {asked} closer relatives"

    def _nearest(self, word: int, source: int) -> str:
        if source < 0:
            return "no source in the data"
        m = self._evidence.matches
        own, other = m.units.compared[word], m.units.compared[source]
        text = f"nearest is {other.language} {''.join(other.sounds)}"
        if own.concept != other.concept:
            text += f" ‘{other.concept}’"
        return text + ", of another group" * bool(
            self._evidence.relatives.foreign[m.languages[word], m.languages[source]]
        )
