"""The natural classes of a language's sounds, each with the cost of naming it and a name that a rule can use."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from typing import NamedTuple
from weakref import WeakKeyDictionary

from etymon import _core
from etymon.numbering import Numbering
from etymon.phonetics import SoundTable
from etymon.rules.features import BUILT_IN, GROUPS, broad, has, own_name, values_of
from etymon.rules.rule import EDGE

_SYMBOLS = {"consonant": "C", "vowel": "V", "tone": "T"}
_NEGATED = {"height": ("high", "low"), "backness": ("front", "back")}
# What most sounds have for want of a mark is no natural class; `short` is one.
_UNMARKED = {"plain", "unnasalized", "modal", "usual", "toneless", "unspecified"}
_ORDER = ("length", "stress", "voicing", "height", "backness", "rounding", "place", "manner")  # of adjectives
_MINOR = set(BUILT_IN) - {*_ORDER, "pitch", "contour"}
_NOUNS = {*GROUPS["manner"], "sibilant", "trill", "tap", "implosive", "click", "diphthong"}

_MOST_VARIANTS = 4
# Classes across types that often condition a law together.
_UNIONS = ((EDGE, "C"), (EDGE, "V"), (EDGE, "+"), ("V", "C[voiced]"), ("V", "C[sonorant]"), ("V[front]", "j"))
# The classes that condition most of the laws in handbooks.
_COMMON = {f"V[{name}]" for name in ("front", "back", "high", "long", "short")} | {
    f"C[{name}]" for name in ("nasal", "labial", "dental", "palatal", "velar", "voiced", "voiceless")
}

# The share of the prior that each sort of class has. A feature of `_MINOR` counts as two, unless it is alone.
_SHARES = {"type": 0.3, "common": 0.17, "1": 0.1, "sound": 0.25, "2": 0.14, "3": 0.04}


class NaturalClass(NamedTuple):
    """Sounds by id, with the gap for the edge of the word; as notation (``V[back]``) and in words.

    A class without a name, such as ``{#, C}``, is written as its `alternatives`.
    """

    sounds: frozenset[int]
    symbol: str
    prose: str
    bits: float = 0.0
    alternatives: tuple["NaturalClass", ...] = ()


class Inventory:
    """The features of all the sounds of a table. Threads can share it."""

    def __init__(self, sounds: SoundTable) -> None:
        table = sounds.features
        self.sounds = table.sounds
        self._rows = [row | {"sound": text} for row, text in zip(values_of(sounds), sounds.texts, strict=True)]
        number = Numbering[str]().__getitem__
        values = [number(broad(name, row.get(name, ""))) for row in self._rows for name in table.names]
        self.broad = _core.FeatureMatrix(values, len(table.names))
        """The features of each sound in turn, with near values made one."""
        self.types = [self._type(kind, range(len(self._rows))) for kind in _SYMBOLS]
        self._having: dict[str, frozenset[int]] = {}

    @staticmethod
    def of(sounds: SoundTable) -> "Inventory":
        """The one that all who ask share, while the table is in use."""
        return _inventories.get(sounds) or _inventories.setdefault(sounds, Inventory(sounds))

    def classes(self, sounds: frozenset[int]) -> list[NaturalClass]:
        """The different classes of these sounds, the cheapest first."""
        found: dict[frozenset[int], tuple[str, NaturalClass]] = {}
        candidates = [
            ("common" if named.symbol in _COMMON else sort, named) for sort, named in self._candidates(sorted(sounds))
        ]
        by_symbol = {named.symbol: named for _, named in candidates}
        for a, b in ((by_symbol[a], by_symbol[b]) for a, b in _UNIONS if a in by_symbol and b in by_symbol):
            sort = "2" if a.symbol == EDGE and b.symbol != "C" else "common"
            candidates.append((sort, NaturalClass(a.sounds | b.sounds, "", "", alternatives=(a, b))))
        for sort, named in sorted(candidates, key=lambda c: list(_SHARES).index(c[0])):
            if named.sounds and (len(named.sounds) > 1 or sort in ("type", "sound")):
                found.setdefault(named.sounds, (sort, named))
        sizes = Counter(sort for sort, _ in found.values())
        priced = [named._replace(bits=math.log2(sizes[sort] / _SHARES[sort])) for sort, named in found.values()]
        return sorted(priced, key=lambda named: named.bits)

    def _candidates(self, sounds: list[int]) -> Iterator[tuple[str, NaturalClass]]:
        yield "type", NaturalClass(frozenset([_core.GAP]), EDGE, "the edge of the word")
        single = {s: NaturalClass(frozenset([s]), self.sounds[s], self.sounds[s]) for s in sounds}
        yield from (("sound", named) for named in single.values())
        # A sound with its long and accented forms: {i, iː} is plainer than V[high unrounded].
        variants = defaultdict(list)
        for s in sounds:
            if self._rows[s]["type"] in _SYMBOLS:
                variants[_quality(self._rows[s])].append(s)
        for members in variants.values():
            if len(members) <= _MOST_VARIANTS:
                yield "2", NaturalClass(frozenset(members), "", "", alternatives=tuple(single[s] for s in members))
        for kind in _SYMBOLS:
            yield "type", (whole := self._type(kind, sounds))
            yield from _intersections(kind, self._values(sorted(whole.sounds)))

    def _type(self, kind: str, sounds: Iterable[int]) -> NaturalClass:
        return NaturalClass(frozenset(s for s in sounds if self._rows[s]["type"] == kind), _SYMBOLS[kind], f"a {kind}")

    def _values(self, sounds: list[int]) -> dict[tuple[str, str], frozenset[int]]:
        """The sounds with each value of each feature, in the order of adjectives; the first name of a set is kept."""
        features = dict.fromkeys(name for s in sounds for name in self._rows[s] if name not in ("sound", "type"))
        values: dict[tuple[str, str], frozenset[int]] = {}
        for feature in sorted(features, key=lambda name: _ORDER.index(name) if name in _ORDER else -1):
            present = dict.fromkeys(self._rows[s][feature] for s in sounds)
            marked = [value for value in present if value not in _UNMARKED]
            names = [*GROUPS.get(feature, {}), *(_name(feature, value) for value in marked)]
            names += [f"non-{value}" for value in _NEGATED.get(feature, ())] + ["diphthong"] * (feature == "glide")
            for name in names:
                members = self._with(name).intersection(sounds)
                if 1 < len(members) < len(sounds):
                    values[feature, name] = members
        return values

    def _with(self, name: str) -> frozenset[int]:
        if name not in self._having:
            self._having[name] = frozenset([s for s, row in enumerate(self._rows) if has(row, name)])
        return self._having[name]


_inventories: WeakKeyDictionary[SoundTable, Inventory] = WeakKeyDictionary()


def _name(feature: str, value: str) -> str:
    return value.replace(" ", "-") if value in BUILT_IN.get(feature, ()) else own_name(feature, value)


def _intersections(kind: str, values: dict[tuple[str, str], frozenset[int]]) -> Iterator[tuple[str, NaturalClass]]:
    """The classes of one to three values of different features, by weight; each set once, under its lightest name."""
    seen: set[int] = set()
    masks = {value: sum([1 << sound for sound in sounds]) for value, sounds in values.items()}
    chief = [value for value in values if value[0] not in _MINOR]
    pairs = list(combinations(values, 2))
    for weight, choices in (
        ("1", combinations(values, 1)),
        ("2", combinations(chief, 2)),
        ("3", chain((pair for pair in pairs if (pair[0] in chief) != (pair[1] in chief)), combinations(chief, 3))),
    ):
        for chosen in choices:
            mask = masks[chosen[0]] & masks[chosen[-1]] & masks[chosen[len(chosen) // 2]]
            if mask not in seen and mask.bit_count() > 1 and len(dict(chosen)) == len(chosen):
                seen.add(mask)
                shared = frozenset.intersection(*map(values.__getitem__, chosen))
                yield weight, _named(shared, kind, [name for _, name in chosen])


def _named(sounds: frozenset[int], kind: str, values: list[str]) -> NaturalClass:
    words = " ".join(values if values[-1] in _NOUNS else [*values, kind])
    article = "an" if words[0] in "aeiou" and not words.startswith("uv") else "a"
    return NaturalClass(sounds, f"{_SYMBOLS[kind]}[{' '.join(values)}]", f"{article} {words}")


def _quality(row: dict[str, str]) -> tuple[str, ...]:
    return tuple(value for name, value in row.items() if name not in ("sound", "length", "stress", "accent"))
