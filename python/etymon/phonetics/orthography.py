"""Orthography profiles: tables that say which letters of a spelling make which sounds."""

import re
from collections.abc import Iterable, Mapping, Sequence

from etymon.errors import InputError
from etymon.phonetics.segmentation import MORPHEME_BREAK, WORD_BREAK, normalize

_SILENT = "NULL"


class Profile:
    """Splits spelled words by the longest grapheme that fits, from left to right.

    `graphemes` maps each grapheme to its sounds, parted by spaces; ``NULL`` or nothing is silence. A grapheme that
    starts with ``^`` or ends with ``$`` fits only at that edge of the word. `notes` say what was odd in its file.
    """

    def __init__(self, graphemes: Mapping[str, str], *, notes: Sequence[str] = ()) -> None:
        self.notes = tuple(notes)
        self._sounds: dict[str, tuple[str, ...]] = {"^": (), "$": (), " ": (WORD_BREAK,), "-": (MORPHEME_BREAK,)}
        for grapheme, sounds in graphemes.items():
            if not grapheme:
                raise InputError("the profile has an empty grapheme", "remove it")
            # Words lose their invisible characters, so a row that has one counts only if no other row says the same.
            key = normalize(grapheme)
            if key and (key == grapheme or key not in graphemes):
                self._sounds[key] = tuple(s for s in normalize(sounds).split() if s != _SILENT)
        longest_first = sorted(self._sounds, key=len, reverse=True)
        self._grapheme = re.compile("|".join([*map(re.escape, longest_first), "."]), re.DOTALL)

    def is_sound(self, grapheme: str) -> bool:
        """Whether the profile gives a grapheme a sound, and not silence or a break."""
        return bool(set(self._sounds.get(grapheme, ())) - {WORD_BREAK, MORPHEME_BREAK})

    def segment(self, text: str) -> tuple[str, ...]:
        """The sounds of a word, which is put in lower case if it does not fit as it is. Other words are refused."""
        try:
            sounds = [sound for grapheme in self._graphemes(text) for sound in self._sounds[grapheme]]
        except KeyError as error:
            letter = error.args[0]
            cause = f"the orthography profile does not list {letter!r} (U+{ord(letter):04X}), found in {text!r}"
            raise InputError(cause, "add a row for it") from None
        spoken = [k for k, sound in enumerate(sounds) if sound not in (WORD_BREAK, MORPHEME_BREAK)]
        return tuple(sounds[spoken[0] : spoken[-1] + 1]) if spoken else ()

    def lacking(self, texts: Iterable[str]) -> list[str]:
        """The letters of these words that the profile does not list."""
        return sorted({grapheme for text in texts for grapheme in self._graphemes(text)} - self._sounds.keys())

    def _graphemes(self, text: str) -> list[str]:
        word = " ".join(normalize(text).split())
        graphemes = self._grapheme.findall(f"^{word}$")
        if any(grapheme not in self._sounds for grapheme in graphemes):
            return self._grapheme.findall(f"^{word.lower()}$")
        return graphemes
