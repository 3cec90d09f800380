"""The words as the default distance reads them, and how much of its words each language has worn away."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.phonetics import Sound
from etymon.wordlist import Wordlist

_PROSODY = ("long", "short", "stressed", "tone")  # how the names of those qualities end
_ROUNDS = 30


class PlainWords(NamedTuple):
    """A wordlist's encoded words without what sources write in different ways, or not at all.

    Attributes:
        kept: For each sound of the encoded words, whether it is among these.
    """

    corpus: _core.Corpus
    kept: NDArray[np.bool_]


def plain_words(wordlist: Wordlist) -> PlainWords:
    """Without tone, stress, length and boundaries. A doubled sound is a long one. No word loses all its sounds."""
    corpus, sounds = wordlist.encoded.corpus, wordlist.sound_table.phonetics
    first: dict[Sound, int] = {}
    plain = np.array([first.setdefault(_plain(sound), k) for k, sound in enumerate(sounds)])[corpus.sounds]
    words = np.repeat(np.arange(len(corpus)), corpus.lengths)
    kept = np.array([sound.type not in ("tone", "boundary") for sound in sounds])[corpus.sounds]
    places = np.flatnonzero(kept)
    kept[places[1:][(np.diff(plain[places]) == 0) & (np.diff(words[places]) == 0)]] = False
    kept |= np.bincount(words, kept)[words] == 0
    lengths = np.bincount(words[kept])
    made = _core.Corpus(plain[kept], lengths, corpus.languages, corpus.sets, corpus.concepts, corpus.language_count)
    return PlainWords(made, kept)


def _plain(sound: Sound) -> Sound:
    parts = tuple(dict.fromkeys(map(_plain, sound.parts)))
    qualities = frozenset(quality for quality in sound.qualities if not quality.endswith(_PROSODY))
    text = "" if sound.base else sound.text
    return replace(sound, text=text, qualities=qualities, levels="", parts=parts if len(parts) > 1 else ())


def erosion(corpus: _core.Corpus) -> list[float]:
    """For each language, ln of the bits in the cognates of its words over the bits in its own.

    A word's bits are those of its sounds, by their frequencies in its language. The loss of a sound lowers them, and
    so does a merger. The logarithm of each word's bits is fitted as a term for its set less one for its language.
    """
    words, count = np.repeat(np.arange(len(corpus)), corpus.lengths), corpus.language_count
    speakers = corpus.languages[words].astype(np.int64)
    _, kinds, uses = np.unique(speakers * corpus.sound_count + corpus.sounds, return_inverse=True, return_counts=True)
    bits = np.bincount(words, np.log2((np.bincount(speakers)[speakers] + 1) / uses[kinds]))
    shared = (corpus.sets >= 0) & (np.bincount(corpus.sets + 1)[corpus.sets + 1] > 1)
    sets, languages, logs = corpus.sets[shared], corpus.languages[shared], np.log(bits[shared])
    set_sizes, sizes = np.bincount(sets).clip(1), np.bincount(languages, minlength=count).clip(1)
    worn = np.zeros(count)
    for _ in range(_ROUNDS):
        of_sets = np.bincount(sets, logs + worn[languages]) / set_sizes
        worn = np.bincount(languages, of_sets[sets] - logs, count) / sizes
    found: list[float] = worn.round(6).tolist()  # so that the order of the sums does not show
    return found
