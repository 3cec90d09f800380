"""The sound that results when features change, as in ``C[stop] > [voiced]``. It is found in the IPA chart."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from etymon.phonetics import BACKNESSES, HEIGHTS, PLACES, Sound, describe, normalize
from etymon.phonetics.chart import PLACEHOLDER, chart
from etymon.phonetics.features import describe_with
from etymon.rules.features import BUILT_IN, GROUPS, MEANINGS, Features, Values, broad, has, signed

_AFFRICATES = ("ts", "dz", "tʃ", "dʒ", "tɕ", "dʑ", "ʈʂ", "ɖʐ", "tɬ", "dɮ", "pf", "bv", "cç", "ɟʝ", "kx", "gɣ", "qχ")
_SEMIVOWELS = {"i": "j", "ɪ": "j", "e": "j", "u": "w", "ʊ": "w", "o": "w", "y": "ɥ", "ɯ": "ɰ"}
_VOWEL_OF = {"j": "i", "w": "u", "ɥ": "y", "ɰ": "ɯ"}
_BY_MARKS = ("length", "nasality", "phonation", "secondary", "syllabicity", "accent")
_MAY_FOLLOW = ("voicing", "rounding", "tension")  # as [nasal] voices a stop


def shifted(sound: str, names: Sequence[str], features: Features) -> str | None:
    """The sound that has the features `names` and is otherwise most like `sound`, if there is one."""
    old = features[sound]
    if all(has(old, name) for name in names):
        return sound
    table = features.table
    phonetics = describe_with(sound, table.transcription, table.custom)
    named = {feature for name in names for feature in _features_named(name, old)}
    pool = [*table.custom, *_spellings(phonetics, names, named)]
    features.load(pool)

    def distance(other: str) -> tuple[float, ...]:
        new = describe_with(other, table.transcription, table.custom)
        scales = ((PLACES, "place"), (HEIGHTS, "height"), (BACKNESSES, "backness"))
        steps = sum(abs(scale.get(getattr(new, f), 0) - scale.get(getattr(phonetics, f), 0)) for scale, f in scales)
        values = features[other]
        differing = [feature for feature in old if values.get(feature) != old[feature] and feature not in named]
        # t > [fricative] is θ, the very manner that was named, though s has the very place.
        inexact = sum(signed(name)[0] not in values.values() for name in names)
        unmatched = sum(feature != "place" for feature in differing)
        # n > [labial] is m, of the group's first place, though ɱ is nearer.
        later = any(values.get("place") in GROUPS["place"].get(name, ())[1:] for name in names)
        return unmatched, inexact, later, len(new.qualities ^ phonetics.qualities), steps

    def keeps_the_rest(values: Values) -> bool:
        if values["type"] != old["type"]:
            return phonetics.base in _SEMIVOWELS | _VOWEL_OF
        kept = (feature for feature in BUILT_IN if feature in old and feature not in {*named, *_MAY_FOLLOW})
        return all(broad(feature, values[feature]) == broad(feature, old[feature]) for feature in kept)

    fitting = [one for one in pool if all(has(features[one], name) for name in names) and keeps_the_rest(features[one])]
    return min(fitting, key=distance, default=None)


def _features_named(name: str, values: Values) -> list[str]:
    name = signed(name)[0]
    return [feature for feature in MEANINGS.get(name, [name.partition("=")[0]]) if feature in values][:1]


def _spellings(sound: Sound, names: Sequence[str], named: set[str]) -> Iterator[str]:
    """Letters of the sound's type, with its marks changed as `names` ask."""
    if sound.type not in ("consonant", "vowel"):
        return
    tables = chart("ipa")
    qualities = frozenset(sound.qualities)
    for feature in named.intersection(_BY_MARKS):
        qualities -= set(BUILT_IN[feature])
        for name, wanted in map(signed, names):
            value = MEANINGS.get(name, {}).get(feature, [name.partition(f"{feature}=")[2]])[0]
            unmarked, marked = BUILT_IN[feature][:2]
            qualities |= {value} if wanted and value in BUILT_IN[feature] else {marked} if value == unmarked else set()
    own = "".join(part.base for part in sound.parts) or sound.base
    yield _written(own, qualities) + sound.unread
    if sound.parts or (named and named <= set(_BY_MARKS)):
        return
    if other := (_SEMIVOWELS if sound.type == "vowel" else _VOWEL_OF).get(own):
        yield _written(other, qualities - {"long", "non-syllabic"})
    bare = qualities - {"devoiced", "revoiced"}
    for letter in tables.vowels if sound.type == "vowel" else [*tables.consonants, *_AFFRICATES]:
        yield _written(letter, bare)
        if (
            sound.type == "consonant"
            and ("voicing" in named or bare != qualities)
            and describe(letter).voicing == "voiced"
        ):
            yield _written(letter, bare | {"devoiced"})


@lru_cache(maxsize=1 << 14)
def _written(letters: str, qualities: frozenset[str]) -> str:
    """With the usual mark for each quality: those on the letter first, and length last."""
    usual = {quality: mark for mark, quality in reversed(chart("ipa").qualities.items())} | {"pre-nasalized": "ⁿ◌"}
    marks = [mark for quality, mark in usual.items() if quality in qualities]
    marks.sort(key=lambda mark: (not unicodedata.combining(mark[-1]), mark[-1] in "ːˑ", mark[-1] in "ʰʱʼ"))
    for mark in marks:
        letters = mark.replace(PLACEHOLDER, letters)
    return normalize(letters)
