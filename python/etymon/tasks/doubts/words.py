"""`rank_doubts`: every word by how badly it fits its cognate set."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.recipes import recorded
from etymon.results import Progress, Provenance, Row, Tabular
from etymon.tasks.align import Alignments, align
from etymon.tasks.doubts.fits import word_fits
from etymon.wordlist import GAP, Word, Wordlist

COLUMNS = ("ID", "SCORE", "LANGUAGE", "SET", "GLOSS", "WORD", "EXPECTED", "REASON", "QUESTIONED")

_OFFENCES_TOLD = 4


class Offence(NamedTuple):
    """A sound that is not the regular one; either may be the gap. It is `bits` less likely than that one."""

    found: str
    expected: str
    bits: float

    def __str__(self) -> str:
        if GAP not in (self.found, self.expected):
            return f"{self.found} instead of {self.expected}"
        return f"lacks {self.expected}" if self.found == GAP else f"extra {self.found}"


class Doubt(NamedTuple):
    """One word, or one morpheme of it, against the rest of its set.

    Attributes:
        score: The bits that it costs given its cognates, less the bits that it costs alone. Above 0 it is more
            like any word of its language than like a reflex of these.
        expected: The word with the regular sound in place of each offence.
        offences: The worst first.
    """

    word: Word
    gloss: str
    score: float
    expected: tuple[str, ...]
    offences: tuple[Offence, ...]

    @property
    def questioned(self) -> bool:
        """Whether the source marks the word with ``?``."""
        return bool(self.word.form.doubt)

    @property
    def reason(self) -> str:
        if self.offences:
            return "; ".join(map(str, self.offences[:_OFFENCES_TOLD])) + "; …" * (len(self.offences) > _OFFENCES_TOLD)
        return (
            "nothing irregular"
            if self.score < 0
            else "no one sound is irregular, but the likeness is no more than chance"
        )


@dataclass(frozen=True, repr=False)
class Doubts(Tabular):
    """Every word that has a cognate, the most suspect first."""

    entries: tuple[Doubt, ...]
    provenance: Provenance

    def __repr__(self) -> str:
        return f"<Doubts: {len(self.entries)} words, {sum(entry.score > 0 for entry in self.entries)} above 0 bits>"

    def rows(self) -> list[Row]:
        return [
            {
                "ID": entry.word.form.id,
                "SCORE": round(entry.score, 3),
                "LANGUAGE": entry.word.form.language,
                "SET": entry.word.set,
                "GLOSS": entry.gloss,
                "WORD": " ".join(entry.word.segments),
                "EXPECTED": " ".join(entry.expected),
                "REASON": entry.reason,
                "QUESTIONED": entry.word.form.doubt,
            }
            for entry in self.entries
        ]


@recorded
def rank_doubts(data: Wordlist | Alignments, *, jobs: int | None = None, progress: Progress | None = None) -> Doubts:
    """Rank the words of a wordlist, or of its alignments if they are at hand. The source's ``?`` marks play no part.

    Each word is predicted from its cognates, by correspondences counted in the other sets. This is done twice, so
    that in the end a word that fits badly neither accuses its cognates nor blurs the counts.
    """
    alignments = data if isinstance(data, Alignments) else align(data, jobs=jobs)
    wordlist = alignments.wordlist
    encoded = wordlist.encoded
    names = (*encoded.sounds, GAP)
    fits = word_fits(alignments, jobs=jobs, progress=progress)
    words, mended = encoded.words, dict[int, list[str]]()
    sounds, worst = fits.offences.T, np.argsort(-fits.surprises, kind="stable")
    for w, place, found, regular in zip(*sounds[:, ::-1].tolist(), strict=True):  # backwards, so that no place moves
        own = mended.get(w)
        if own is None:
            own = mended[w] = list(words[w].segments)
        own[place : place + (found != _core.GAP)] = () if regular == _core.GAP else (names[regular],)
    offences: dict[int, list[Offence]] = {w: [] for w in mended}
    for w, _, found, regular, bits in zip(*sounds[:, worst].tolist(), fits.surprises[worst].tolist(), strict=True):
        offences[w].append(Offence(names[found], names[regular], bits))

    def entry(w: int, bits: float) -> Doubt:
        word = words[w]
        gloss = word.form.concept or word.form.gloss or wordlist.set_glosses.get(word.set, "")
        if w in mended:
            return Doubt(word, gloss, bits, tuple(mended[w]), tuple(offences[w]))
        return Doubt(word, gloss, bits, word.segments, ())

    order = np.lexsort((fits.words, -fits.bits))
    return Doubts(tuple(map(entry, fits.words[order].tolist(), fits.bits[order].tolist())), alignments.provenance)
