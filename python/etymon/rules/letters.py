"""Which sounds a run of letters without spaces stands for."""

from collections.abc import Iterable

from etymon import _core
from etymon.errors import InputError
from etymon.phonetics import SoundTable, normalize, segment
from etymon.phonetics.segmentation import TIE_BARS

_PLAIN = str.maketrans("0123456789:", "⁰¹²³⁴⁵⁶⁷⁸⁹ː", TIE_BARS)
_MOST_READINGS = 64


def plain(text: str) -> str:
    """One spelling for ``a:`` and ``aː``, for ``55`` and ``⁵⁵``, and for ``t͡s`` and ``ts``."""
    return normalize(text.translate(_PLAIN)) or text


class KnownSounds:
    """The sounds known so far, by their ids: those of the data, and then those that rules have made."""

    def __init__(self, table: SoundTable) -> None:
        self.transcription = table.transcription
        self.ids: dict[str, int] = {}
        self.texts: list[str] = []
        self.declared: set[str] = set()
        self._by_plain: dict[str, list[str]] = {}
        for sound in table.texts:
            self.add(sound)

    def add(self, sound: str) -> int:
        if sound not in self.ids:
            if len(self.ids) >= _core.MAX_SOUNDS:
                raise InputError(f"the rules make over {_core.MAX_SOUNDS} sounds", "check the spaces between sounds")
            self.ids[sound] = len(self.ids)
            self.texts.append(sound)
            self._by_plain.setdefault(plain(sound), []).append(sound)
        return self.ids[sound]

    def spellings(self, sound: str) -> list[str]:
        """The known ways to write a sound."""
        return self._by_plain.get(plain(sound), [])

    def sounds(self, letters: str) -> tuple[str, ...]:
        """The run split as a word is, but for the declared sounds, and spelled as in the data."""
        return tuple(sound for part, exact in self._parts(letters) for sound in self._split(part, exact))

    def readings(self, letters: str) -> list[tuple[str, ...]]:
        """All sequences of known sounds that spell the run: ``ai`` may be one sound or two."""
        found: list[tuple[str, ...]] = [()]
        for part, exact in self._parts(letters):
            own = [(part,)] * (part in self.ids) if exact else self._splits(plain(part))
            found = self._bounded(head + tail for head in found for tail in own)
        return found

    def _split(self, part: str, exact: bool) -> list[str]:
        if exact:
            return [part]
        pieces = segment(part, self.transcription)
        return [one if one in self.ids else next(iter(self.spellings(one)), plain(one)) for one in pieces]

    def _parts(self, letters: str) -> list[tuple[str, bool]]:
        """The declared sounds of a run, the longest first, and the stretches between them."""
        if letters in self.declared or not self.declared:
            return [(letters, bool(self.declared))]
        parts: list[tuple[str, bool]] = []
        pieces = list(segment(letters, self.transcription))
        while pieces:
            sizes = range(min(len(pieces), _core.MAX_RULE_LENGTH), 0, -1)
            size = next((n for n in sizes if "".join(pieces[:n]) in self.declared), 0)
            text, pieces = "".join(pieces[: size or 1]), pieces[size or 1 :]
            if not size and parts and not parts[-1][1]:
                text = parts.pop()[0] + text
            parts.append((text, bool(size)))
        return parts

    def _splits(self, text: str) -> list[tuple[str, ...]]:
        ends: list[list[tuple[str, ...]]] = [[()]]  # the readings of each beginning of the text
        for stop in range(1, len(text) + 1):
            lasts = ((start, self._by_plain.get(text[start:stop], [])) for start in range(stop) if ends[start])
            ends.append(self._bounded((*head, one) for start, own in lasts for one in own for head in ends[start]))
        return ends[-1]

    @staticmethod
    def _bounded(readings: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
        if len(found := list(readings)) > _MOST_READINGS:
            raise InputError("the letters can be split into sounds in too many ways", "put spaces between the sounds")
        return found
