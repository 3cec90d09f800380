"""Tell a spelling in Latin letters from a transcription, where no column's name says which it is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from etymon.io.wordlists.context import Reading
from etymon.phonetics.transcription import ENOUGH_WORDS

PHONETIC = re.compile("[ɐ-ɘɚ-ʯʰ-ʷːˑχθβδγ\u032e]")
"""Letters that few spellings have."""

# Each of these is one sound or none in some spelling, and no usual cluster. Doubled letters, kh and ts are no evidence.
_SPELT = re.compile(
    r"sch|[cgpstwz]h|[lnm]h(?=[aeiouã])|c[ksz]|[rs]z|zs|[gn]y(?![^aeiouáéóöőü\n])|ng(?![gk])|gli|qu|eau|[ñßěůýşğ]"
)
_WITHOUT_K = re.compile("c(?=[aoulr])")  # where there is no k, as in Latin and Irish


def note_spellings(reading: Reading, words: Mapping[str, Sequence[str]]) -> None:
    """List in `Reading.spelled` the languages that have a mark of a spelling for every ten words."""
    found = {name: marks for name, own in words.items() if not reading.profile(name) and (marks := _marks(own))}
    if not (names := [name for name in found if name not in reading.spelled]):
        return
    reading.spelled += names
    first, marks = names[0], found[names[0]]
    example = next(word for word in words[first] if marks[0] in unicodedata.normalize("NFC", word.lower()))
    cause = f"such letters as {', '.join(marks)} show a spelling, as in {first} {example!r}"
    reading.note(f"{cause}; if each letter is a sound, pass --transcription {reading.transcription}", 0, True)


def _marks(texts: Sequence[str]) -> list[str]:
    """The commonest marks of a spelling; none if they are too few, or the words are reconstructed or transcribed."""
    text = unicodedata.normalize("NFC", "\n".join(set(texts)).lower())
    size = text.count("\n") + 1
    if 2 * text.count("*") > size or 10 * len(PHONETIC.findall(text)) >= size:
        return []
    counts = Counter(_SPELT.findall(text))
    if 10 * text.count("k") < text.count("c"):
        counts.update(_WITHOUT_K.findall(text))
    if counts.total() < max(ENOUGH_WORDS, size / 10):
        return []
    return sorted(counts, key=lambda mark: (-counts[mark], mark))[:3]
