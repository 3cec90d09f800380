"""One sound as a phonetician describes it, with its class and its place on the ordered scales."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

SoundType: TypeAlias = Literal["consonant", "vowel", "tone", "boundary", "unknown"]
TYPES: tuple[SoundType, ...] = get_args(SoundType)

# Each scale runs over [0, 1]. Places go from the lips back, with the steps of ALINE (thesis 2.2.2).
PLACES = {
    "bilabial": 1.0, "labio-velar": 1.0, "labio-palatal": 1.0, "labio-dental": 0.95, "dental": 0.9, "alveolar": 0.85,
    "retroflex": 0.8, "post-alveolar": 0.75, "alveolo-palatal": 0.725, "palatal": 0.7, "velar": 0.6, "uvular": 0.5,
    "pharyngeal": 0.3, "glottal": 0.1,
}  # fmt: skip
# The sonority of each manner; vowels lie above, from 0.8 (close) to 1 (open).
MANNERS = {
    "stop": 0.0, "click": 0.0, "implosive": 0.05, "affricate": 0.1, "lateral affricate": 0.1, "fricative": 0.2,
    "sibilant": 0.2, "lateral fricative": 0.2, "nasal": 0.4, "lateral": 0.5, "trill": 0.55, "tap": 0.55,
    "approximant": 0.7,
}  # fmt: skip
HEIGHTS = {
    "close": 1.0, "near-close": 5 / 6, "close-mid": 4 / 6, "mid": 0.5, "open-mid": 2 / 6, "near-open": 1 / 6,
    "open": 0.0,
}  # fmt: skip
BACKNESSES = {"front": 0.0, "near-front": 0.25, "central": 0.5, "near-back": 0.75, "back": 1.0}
PITCHES = {"1": "low", "2": "mid-low", "3": "mid", "4": "mid-high", "5": "high"}

SOUND_CLASSES = (
    "labial stop", "labial fricative", "labial nasal", "labial glide", "coronal stop", "dental fricative", "sibilant",
    "affricate", "nasal", "lateral", "rhotic", "palatal glide", "dorsal stop", "dorsal fricative", "laryngeal", "click",
    "high front vowel", "mid front vowel", "front rounded vowel", "central vowel", "low vowel", "mid back vowel",
    "high back vowel", "tone", "boundary", "unknown",
)  # fmt: skip


@dataclass(frozen=True)
class Sound:
    """A segment's phonetics. A field that does not apply to its type is empty.

    Attributes:
        text: The segment as written.
        base: Its main letter in the IPA, without marks: ``k`` for ``kʰ``, ``tʃ`` for ``č``, ``a`` for ``aːi``.
        voicing: ``voiced`` or ``voiceless``; a devoiced sound is voiceless.
        place: A key of `PLACES`. Likewise `manner`, `height` and `backness`.
        rounding: ``rounded`` or ``unrounded``.
        qualities: What its marks add, such as ``long``, ``aspirated`` or ``nasalized``.
        levels: The digits of a tone, or of a tone written on a vowel; 5 is high.
        parts: The members of a diphthong or a cluster. The other fields describe the main one.
        unread: The marks whose meaning is not known.
    """

    text: str
    type: SoundType
    base: str
    voicing: str = ""
    place: str = ""
    manner: str = ""
    rounding: str = ""
    height: str = ""
    backness: str = ""
    qualities: frozenset[str] = frozenset()
    levels: str = ""
    parts: tuple["Sound", ...] = ()
    unread: str = ""

    @property
    def description(self) -> str:
        """Such as ``aspirated voiceless velar stop`` or ``long unrounded open front vowel``."""
        if self.parts:
            kind = "diphthong" if all(part.type == "vowel" for part in self.parts) else "cluster"
            return f"{kind} from " + " to ".join(part.description for part in self.parts)
        if self.type == "tone":
            return f"{self.contour} tone " + " to ".join(PITCHES.get(level, level) for level in self.levels)
        if self.type == "consonant":
            return " ".join([*sorted(self.qualities), self.voicing, self.place, self.manner])
        if self.type == "vowel":
            return " ".join([*sorted(self.qualities), self.rounding, self.height, self.backness, "vowel"])
        return "boundary" if self.type == "boundary" else "unknown sound"

    @property
    def contour(self) -> str:
        """The shape of `levels`: level, rising, falling, dipping or peaking."""
        steps = [b > a for a, b in zip(self.levels, self.levels[1:], strict=False) if a != b]
        if not steps:
            return "level"
        return {(1, 1): "rising", (0, 0): "falling", (0, 1): "dipping", (1, 0): "peaking"}[steps[0], steps[-1]]

    @property
    def sonority(self) -> float:
        """From 0 for stops to 1 for open vowels; 0 for what is neither consonant nor vowel."""
        return 1 - 0.2 * HEIGHTS[self.height] if self.type == "vowel" else MANNERS.get(self.manner, 0.0)

    @property
    def sound_class(self) -> str:
        """One of `SOUND_CLASSES`: sounds that often turn into each other share a class."""
        if self.type == "consonant":
            return self._consonant_class()
        return self._vowel_class() if self.type == "vowel" else self.type

    def _consonant_class(self) -> str:
        place, manner = PLACES[self.place], self.manner
        labial, dorsal = place >= PLACES["labio-dental"], place <= PLACES["velar"]
        if manner == "click":
            return "click"
        if place <= PLACES["pharyngeal"]:
            return "laryngeal"
        if manner == "nasal":
            return "labial nasal" if labial else "nasal"
        if manner.startswith("lateral"):
            return "lateral"
        if manner in ("stop", "implosive"):
            if self.place in ("palatal", "alveolo-palatal"):
                return "affricate"
            return "labial stop" if labial else "dorsal stop" if dorsal else "coronal stop"
        if self.place == "labio-palatal" or (
            self.place == "palatal" and self.voicing == "voiced" and manner != "affricate"
        ):
            return "palatal glide"
        if labial:
            return "labial glide" if manner == "approximant" else "labial fricative"
        if manner == "affricate":
            return "dorsal stop" if dorsal else "affricate"
        if manner == "sibilant":
            return "sibilant"
        if manner in ("trill", "tap") or (manner == "approximant" and place >= PLACES["post-alveolar"]):
            return "rhotic"
        if manner == "approximant" and self.place in ("dental", "palatal"):
            return "palatal glide"
        return "dental fricative" if place > PLACES["palatal"] else "dorsal fricative"

    def _vowel_class(self) -> str:
        height, backness, rounded = HEIGHTS[self.height], BACKNESSES[self.backness], self.rounding == "rounded"
        high = height >= HEIGHTS["near-close"]
        if backness < 0.5 and rounded:
            return "front rounded vowel"
        if height <= HEIGHTS["near-open"]:
            return "low vowel"
        if backness < 0.5:
            return "high front vowel" if high else "mid front vowel"
        if not rounded:
            return "central vowel"
        return "high back vowel" if high else "mid back vowel"
