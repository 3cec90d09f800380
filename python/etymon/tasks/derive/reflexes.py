"""Finding the daughter's word that a derived word should be, and telling whether it is."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from etymon.rules import without_stress
from etymon.rules.letters import plain
from etymon.tasks.derive.cascade import Sounds
from etymon.wordlist import BREAKS, Form, morphemes


@lru_cache(maxsize=1 << 14)
def _letters(sound: str) -> str:
    return "" if sound in BREAKS else plain(without_stress(sound)[0])


def _spelling(word: Sounds) -> str:
    return "".join(map(_letters, word))


def _stressed(word: Sounds) -> list[int]:
    """Where the main stress stands among the letters."""
    return [len(_spelling(word[:k])) for k, sound in enumerate(word) if "ˈ" in sound]


def is_same(derived: Sounds, attested: Sounds) -> bool:
    """The letters decide, however they are grouped into sounds and morphemes; and the stress, if both write it."""
    if derived == attested:
        return True
    if _spelling(derived) != _spelling(attested):
        return False
    ours, theirs = _stressed(derived), _stressed(attested)
    return not ours or not theirs or ours == theirs


def distance(derived: Sounds, attested: Sounds) -> int:
    """The edit distance in sounds, stress and breaks aside."""
    from rapidfuzz.distance import Levenshtein

    return Levenshtein.distance(*(list(map(_letters, spoken(word))) for word in (derived, attested)))


class Reflexes:
    """The daughter's words by their cognate sets."""

    def __init__(self, forms: Iterable[Form]) -> None:
        self._by_set: dict[str, list[Form]] = {}
        for form in forms:
            for membership in form.sets:
                self._by_set.setdefault(membership.set, []).append(form)

    def nearest(self, form: Form, derived: Sounds) -> tuple[Sounds | None, bool | None]:
        """Of the daughter's cognates of `form`, the most like `derived`, and whether it is the same."""
        cognates = (one for membership in form.sets for one in self._by_set.get(membership.set, ()))
        expected = [_expected(form, derived, one) for one in cognates]
        for word in expected:
            if is_same(derived, word):
                return word, True
        if len(expected) > 1:
            return min(expected, key=lambda word: distance(derived, word)), False
        return (expected[0], False) if expected else (None, None)


def _expected(form: Form, derived: Sounds, cognate: Form) -> Sounds:
    """The cognate part of the daughter's word. Morphemes of `form` that it lacks are taken from `derived`."""
    theirs = {one.set: cognate.segments[one.start : one.stop] for one in cognate.sets}
    shared = [one for one in form.sets if one.set in theirs]
    if shared[0].stop - shared[0].start == len(form.segments):
        return theirs[shared[0].set]
    old, new = morphemes(form.segments), morphemes(derived)
    starts, stops = ({a[k]: b[k] for a, b in zip(old, new, strict=False)} for k in (0, 1))
    if len(old) != len(new) or not all(one.start in starts and one.stop in stops for one in shared):
        return cognate.segments
    word = list(derived)
    for one in sorted(shared, key=lambda one: -one.start):
        word[starts[one.start] : stops[one.stop]] = theirs[one.set]
    return tuple(word)


def spoken(word: Sequence[str]) -> Sounds:
    return tuple(sound for sound in word if sound not in BREAKS)
