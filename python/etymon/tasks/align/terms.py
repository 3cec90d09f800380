"""The named terms whose weights sum to the prior's five tables. `bench/refit.py` fits the weights."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from etymon.phonetics import BACKNESSES, HEIGHTS, PLACES, SOUND_CLASSES, Sound

KINDS = ("consonant", "vowel", "tone", "boundary")

# As in the core: C and V are sounds, + is a tone or a morpheme boundary, and # is the word's edge.
_CUTS = [f"{before}_{after}" for before, after in product("CV+#", repeat=2)]
_ROLES = [f"{kind}/{cut}" for kind, cut in product("CVTB", _CUTS)]
_ZONES = ["end" if cut[2] == "#" else "start" if cut[0] in "#+" else "middle" for cut in _CUTS]

# The well-trodden paths of sound change, each with the classes that it joins. The gold has too few examples of most
# pairs of classes, so they share their path's weight.
PATHS = {
    "lenition": (
        ("labial stop", "labial fricative"),
        ("labial stop", "labial glide"),
        ("labial fricative", "labial glide"),
        ("coronal stop", "dental fricative"),
        ("dorsal stop", "dorsal fricative"),
        ("affricate", "sibilant"),
        ("dental fricative", "sibilant"),
    ),
    "palatalisation": (
        ("coronal stop", "affricate"),
        ("coronal stop", "sibilant"),
        ("dorsal stop", "affricate"),
        ("dorsal stop", "sibilant"),
        ("dorsal fricative", "sibilant"),
    ),
    "debuccalisation": (
        ("dorsal fricative", "laryngeal"),
        ("dorsal stop", "laryngeal"),
        ("labial fricative", "laryngeal"),
        ("sibilant", "laryngeal"),
    ),
    "gliding": (
        ("lateral", "palatal glide"),
        ("lateral", "labial glide"),
        ("dorsal fricative", "palatal glide"),
        ("dorsal fricative", "labial glide"),
        ("dorsal stop", "palatal glide"),
        ("affricate", "palatal glide"),
        ("sibilant", "palatal glide"),
    ),
    "liquids": (
        ("lateral", "rhotic"),
        ("coronal stop", "rhotic"),
        ("dental fricative", "rhotic"),
        ("lateral", "nasal"),
    ),
    "nasals": (("labial nasal", "nasal"), ("labial nasal", "labial stop"), ("labial nasal", "labial glide")),
    "rhotacism": (("sibilant", "rhotic"), ("dorsal fricative", "rhotic")),
    "shift of friction": (("dental fricative", "labial fricative"), ("dorsal fricative", "labial fricative")),
    "vocalisation": (
        ("palatal glide", "high front vowel"),
        ("labial glide", "high back vowel"),
        ("labial fricative", "high back vowel"),
    ),
}


class PriorTerm(NamedTuple):
    """Adds ``value`` times the weight of ``names[ids]`` to each cell of a table.

    With `places`, that is a small table, and cell (a, b) gets its entry ``[places[0][a], places[1][b]]``.
    """

    names: Sequence[str]
    ids: NDArray[np.intp] | int
    value: NDArray[Any] | float = 1.0
    places: tuple[NDArray[np.intp], NDArray[np.intp]] | None = None

    def spread(self, values: Any) -> Any:
        """Its `ids`, its `value`, or what is made of them, for each cell."""
        return values[:, self.places[1]][self.places[0]] if self.places and np.ndim(values) else values


def kind(sound: Sound) -> str:
    """One of `KINDS`. An unknown symbol is taken for a consonant."""
    return sound.type if sound.type in KINDS else "consonant"


def _numbered(labels: Sequence[str]) -> tuple[list[str], NDArray[np.intp]]:
    ids = {label: k for k, label in enumerate(sorted(set(labels)))}
    return list(ids), np.array([ids[label] for label in labels], np.intp)


def _single(name: str, labels: Sequence[str]) -> PriorTerm:
    names, ids = _numbered(labels)
    return PriorTerm([f"{name}={label}" for label in names], ids)


def _crossed(name: str, rows: Sequence[str], columns: Sequence[str] | None = None) -> PriorTerm:
    """A weight for each two labels; without `columns` the table is symmetric."""
    (first, x), (second, y) = _numbered(rows), _numbered(columns or rows)
    names = [f"{name}={' : '.join(pair if columns else sorted(pair))}" for pair in product(first, second)]
    return PriorTerm(names, np.arange(len(names)).reshape(len(first), len(second)), places=(x, y))


def _members(sound: Sound) -> tuple[Sound, ...]:
    return sound.parts or (sound,)


def _palatal(sound: Sound) -> bool:
    if sound.type == "vowel":
        return sound.sound_class in ("high front vowel", "front rounded vowel")
    return "palatalized" in sound.qualities or sound.place in ("palatal", "alveolo-palatal", "post-alveolar")


def _labial(sound: Sound) -> bool:
    return sound.rounding == "rounded" or "labialized" in sound.qualities or PLACES.get(sound.place, 0) >= 0.95


def _nasal(sound: Sound) -> bool:
    return sound.manner == "nasal" or bool({"nasalized", "pre-nasalized"} & sound.qualities)


def _shape(sound: Sound) -> str:
    """The type, with what makes a consonant like a vowel or a vowel like a consonant."""
    if sound.type == "vowel":
        return "diphthong" if sound.parts else "glide" if "non-syllabic" in sound.qualities else "vowel"
    if sound.type == "consonant":
        return "syllabic" if "syllabic" in sound.qualities else "glide" if sound.sonority >= 0.7 else "consonant"
    return sound.type


def _weight(sound: Sound) -> str:
    marks = next((q for q in ("long", "half-long", "ultra-short") if q in sound.qualities), "short")
    return f"{'reduced' if sound.base == 'ə' and not sound.parts else marks} {kind(sound)}"


def _stressed(sound: Sound) -> bool:
    return "stressed" in sound.qualities


def match_terms(sounds: Sequence[Sound]) -> Iterator[PriorTerm]:
    """The terms of a : b."""

    def each(of: Callable[[Sound], object]) -> NDArray[Any]:
        return np.array([of(sound) for sound in sounds])

    def same(of: Callable[[Sound], object]) -> NDArray[np.bool_]:
        ids = _numbered([str(of(sound)) for sound in sounds])[1]
        return np.equal.outer(ids, ids)

    def apart(of: Callable[[Sound], float]) -> NDArray[np.float32]:
        values = each(of).astype(np.float32)
        distances: NDArray[np.float32] = values[:, None] - values
        return np.abs(distances, out=distances)

    def both(of: Callable[[Sound], bool]) -> NDArray[np.bool_]:
        has: NDArray[np.bool_] = each(of)
        return has[:, None] & has

    yield _crossed("types", [sound.type for sound in sounds])
    yield _crossed("shapes", [_shape(sound) for sound in sounds])
    yield _crossed("classes", [sound.sound_class for sound in sounds])
    yield _crossed("weights", [_weight(sound) for sound in sounds])
    yield _crossed("manners", [sound.manner or sound.type for sound in sounds])
    yield PriorTerm(["identical"], 0, np.eye(len(sounds), dtype=bool))
    consonants, vowels = both(lambda s: s.type == "consonant"), both(lambda s: s.type == "vowel")
    mixed = both(lambda s: s.type in ("consonant", "vowel")) & ~consonants & ~vowels
    base, sound_class = same(lambda s: s.base), same(lambda s: s.sound_class)
    for name, cells in (
        ("consonants", consonants),
        ("vowels", vowels),
        ("unknown", both(lambda s: s.type == "unknown")),
    ):
        yield PriorTerm([f"{name} same base"], 0, cells & base)
    for name, cells in (("consonants", consonants), ("vowels", vowels)):
        yield PriorTerm([f"{name} same class"], 0, cells & sound_class)
    for name, cells in (("consonants", consonants), ("vowels", vowels), ("mixed", mixed)):
        for quality, has in (("palatal", _palatal), ("labial", _labial), ("nasal", _nasal)):
            yield PriorTerm([f"{name} both {quality}"], 0, cells & both(has))
    yield PriorTerm(["same place"], 0, consonants & same(lambda s: s.place))
    yield PriorTerm(["same manner"], 0, consonants & same(lambda s: s.manner))
    yield PriorTerm(["same voicing"], 0, consonants & same(lambda s: s.voicing))
    yield PriorTerm(["place apart"], 0, consonants * np.minimum(3 * apart(lambda s: PLACES.get(s.place, 0)), 1))
    yield PriorTerm(["sonority apart"], 0, consonants * apart(lambda s: 2 * s.sonority))
    yield PriorTerm(["mixed sonority apart"], 0, mixed * apart(lambda s: 2 * s.sonority))
    yield PriorTerm(["height apart"], 0, vowels * apart(lambda s: HEIGHTS.get(s.height, 0)))
    yield PriorTerm(["backness apart"], 0, vowels * apart(lambda s: BACKNESSES.get(s.backness, 0)))
    yield PriorTerm(["same rounding"], 0, vowels & same(lambda s: s.rounding))
    yield PriorTerm(["both stressed"], 0, both(_stressed))
    numbers = each(lambda s: SOUND_CLASSES.index(s.sound_class)).astype(np.intp)
    for name, pairs in PATHS.items():
        joined = np.zeros((len(SOUND_CLASSES), len(SOUND_CLASSES)), bool)
        for a, b in (map(SOUND_CLASSES.index, pair) for pair in pairs):
            joined[a, b] = joined[b, a] = True
        yield PriorTerm([f"path={name}"], 0, joined, (numbers, numbers))
    classes = each(lambda s: sum({1 << SOUND_CLASSES.index(part.sound_class) for part in _members(s)})).astype(np.int32)
    yield PriorTerm(["member in common"], 0, (np.bitwise_and.outer(classes, classes) != 0) & ~sound_class)


def gap_terms(sounds: Sequence[Sound]) -> Iterator[PriorTerm]:
    """The terms of a : -."""
    yield PriorTerm(["gap"], 0, np.ones(len(sounds)))
    yield _single("gap shape", [_shape(sound) for sound in sounds])
    yield _single("gap class", [sound.sound_class for sound in sounds])
    yield _single("gap weight", [_weight(sound) for sound in sounds])
    yield PriorTerm(["gap sonority"], 0, np.array([sound.sonority * (sound.type == "consonant") for sound in sounds]))
    yield PriorTerm(["gap stressed"], 0, np.array([_stressed(sound) for sound in sounds]))


def _syllabic(label: str) -> str:
    """A role or cut in which what follows a seam counts as a start, so that syllables learn from words."""
    return label.replace("+_", "#_")


def role_match_terms() -> Iterator[PriorTerm]:
    """The terms of the surroundings of two matched sounds."""
    roles = [_syllabic(role) for role in _ROLES]
    yield _crossed("after", [role[2] for role in roles])
    yield _crossed("before", [role[4] for role in roles])
    yield _crossed("kinds after", [role[:4] for role in roles])
    yield _crossed("kinds before", [role[:2] + role[3:] for role in roles])
    yield _crossed("roles", _ROLES)


def role_gap_terms() -> Iterator[PriorTerm]:
    """The terms of the surroundings of a sound, and of the gap that it answers to."""
    roles, cuts = ([_syllabic(label) for label in labels] for labels in (_ROLES, _CUTS))
    yield _crossed("gap at", ["sound" if role[0] in "CV" else "seam" for role in roles], _ZONES)
    yield _crossed("gap in", ["any"] * len(roles), _CUTS)
    yield _crossed("gap of", roles, ["any"] * len(cuts))
    yield _crossed("gap kind", [role[0] for role in roles], cuts)
    yield _crossed("gap after", [role[:4] for role in roles], [cut[:2] for cut in cuts])
    yield _crossed("gap before", [role[:2] + role[3:] for role in roles], [cut[1:] for cut in cuts])
    yield _crossed("gap role", _ROLES, _CUTS)


def run_terms() -> Iterator[PriorTerm]:
    """The terms of a gap that follows a gap in the same word, or in the other one."""
    yield _crossed("gaps at", _ZONES, ["run", "switch"])
    yield _crossed("gaps in", _CUTS, ["run", "switch"])
