"""What is known of sound change before any word is seen: how readily each sound turns into each other one."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.phonetics import PLACES, Sound, SoundTable
from etymon.tasks.align.prior import sound_prior

Test = Callable[[Sound], bool]


def _manner(*manners: str) -> Test:
    return lambda sound: sound.manner in manners


def _class(*classes: str) -> Test:
    return lambda sound: sound.sound_class in classes


def _marked(*qualities: str) -> Test:
    return lambda sound: not sound.qualities.isdisjoint(qualities)


def _both(first: Test, second: Test) -> Test:
    return lambda sound: first(sound) and second(sound)


def _without(first: Test, second: Test) -> Test:
    return lambda sound: first(sound) and not second(sound)


def _consonant(sound: Sound) -> bool:
    return sound.type == "consonant"


def _vowel(sound: Sound) -> bool:
    return sound.type == "vowel"


def _glottal(sound: Sound) -> bool:
    return sound.place == "glottal"


def _palatal(sound: Sound) -> bool:
    return (
        sound.place in ("post-alveolar", "alveolo-palatal", "palatal", "retroflex") or "palatalized" in sound.qualities
    )


def _coronal(sound: Sound) -> bool:
    return PLACES["palatal"] <= PLACES.get(sound.place, 0) <= PLACES["dental"]


def _dorsal(sound: Sound) -> bool:
    return sound.place in ("velar", "uvular")


def _voiced(sound: Sound) -> bool:
    return sound.voicing == "voiced"


def _theta(sound: Sound) -> bool:
    return (sound.place, sound.manner, sound.voicing) == ("dental", "fricative", "voiceless")


def _cardinal(sound: Sound) -> bool:
    """One of the five commonest vowels, with any marks."""
    return _vowel(sound) and sound.base in ("a", "e", "i", "o", "u")


_stop, _affricate = _manner("stop", "implosive"), _manner("affricate", "lateral affricate")
_fricative = _without(_manner("fricative", "sibilant", "lateral fricative"), _glottal)
_obstruent = _manner("stop", "affricate", "lateral affricate", "fricative", "sibilant")
_glide, _long = _manner("approximant"), _marked("long", "half-long")


class Path(NamedTuple):
    """A change that is commoner than its reverse, by so many nats."""

    source: Test
    result: Test
    nats: float


# The tendencies that handbooks of historical linguistics list. Their strengths are set, not fitted.
PATHS = {
    "affrication": Path(_stop, _affricate, 1.5),
    "spirantisation": Path(_stop, _fricative, 2.0),
    "loss of θ": Path(_theta, _without(_consonant, _theta), 3.0),
    "deaffrication": Path(_affricate, _fricative, 2.0),
    "debuccalisation": Path(_without(_consonant, _glottal), _glottal, 3.0),
    "palatalisation": Path(_without(_consonant, _palatal), _both(_consonant, _palatal), 1.0),
    "fronting of velars": Path(_dorsal, _both(_obstruent, _coronal), 1.5),
    "voicing": Path(_without(_obstruent, _voiced), _both(_consonant, _voiced), 0.7),
    "rhotacism and flapping": Path(_obstruent, _class("rhotic", "lateral"), 1.5),
    "gliding": Path(_manner("stop", "lateral", "nasal"), _glide, 1.5),
    "hardening of glides": Path(_glide, _both(_voiced, _manner("fricative", "sibilant", "affricate")), 1.0),
    "vocalisation": Path(_consonant, _vowel, 1.0),
    "degemination": Path(_both(_consonant, _long), _without(_consonant, _long), 1.0),
    "loss of rounding": Path(_marked("labialized"), _without(_consonant, _marked("labialized")), 1.0),
    "shortening": Path(_both(_vowel, _long), _without(_vowel, _long), 0.5),
    "nasalisation": Path(_without(_vowel, _marked("nasalized")), _marked("nasalized"), 1.5),
    "reduction and colouring": Path(_cardinal, _without(_vowel, _cardinal), 0.7),
    "raising": Path(_class("low vowel"), _without(_vowel, _class("low vowel")), 0.7),
}
_IRREVERSIBLE = 5.0  # nats more against a stop or a sibilant from a glottal sound
_LIKENESS = 0.8  # the power of the aligner's odds
_LOSS = 0.1  # the share of a loss among the changes of a sound
_INSERTION = 0.3  # how much rarer an insertion is

# Proto-languages are written broadly: the letter for a narrow one, and the letters that most languages need.
_BROAD = dict(zip("ɪʊɛɔɑɐʏœʉɾɹʁɸʋɦɫ", "iueoaayøɨrrrfwhl", strict=True))


def changes_of(table: SoundTable) -> NDArray[np.float32]:
    """For a sound that changes, about the probability of each outcome. Row and column 0 are the gap."""
    sounds, prior = table.phonetics, sound_prior(table)
    own = np.diag(prior.match)
    nats = _LIKENESS * np.minimum(prior.match - (own[:, None] + own) / 2, 0)
    meets = cache(lambda test: np.array(list(map(test, sounds)), np.float32))
    sources = np.array([round(10 * path.nats) * meets(path.source) for path in PATHS.values()])
    along = sources.T @ np.array([meets(path.result) for path in PATHS.values()])  # in tenths, so the sums are exact
    nats += (along - 3 * along.T) / np.float64(40)
    nats[np.ix_(meets(_glottal) > 0, meets(_without(_manner("stop", "affricate", "sibilant"), _glottal)) > 0)] -= (
        _IRREVERSIBLE
    )
    odds = np.exp(nats)
    np.fill_diagonal(odds, 0)
    weak = np.exp((prior.gap - np.median(prior.gap)) / 2)
    changes = np.zeros((len(sounds) + 1, len(sounds) + 1), np.float32)
    changes[1:, 1:] = odds / (np.median(odds.sum(axis=1)) + 1e-9)
    changes[1:, 0], changes[0, 1:] = _LOSS * weak, _INSERTION * weak / weak.sum()
    return changes.clip(1e-7, 0.5)


def plain(sound: Sound) -> str:
    """A sound as a broad transcription has it, without marks. One of several parts, and a tone, stay as they are."""
    if sound.type not in ("consonant", "vowel") or sound.parts:
        return sound.text
    letters = "".join(c for c in unicodedata.normalize("NFD", sound.text) if unicodedata.category(c) in ("Ll", "Lo"))
    return _BROAD.get(letters, letters) if letters == sound.base else sound.text


@lru_cache(maxsize=1)  # each root that is tried asks for the same
def change_prior(table: SoundTable) -> tuple[SoundTable, _core.ChangePrior]:
    """The table with the plain forms of its sounds, and what the core needs to know of them."""
    room = _core.MAX_SOUNDS - len(table.texts)
    table = table.extended(sorted({*map(plain, table.phonetics)} - {*table.texts})[:room])
    plains = [table.ids.get(plain(sound), own) for own, sound in enumerate(table.phonetics)]
    return table, _core.ChangePrior(table.core, changes_of(table), plains)
