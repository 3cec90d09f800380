"""Sounds as vectors of numbers in [0, 1], and the tables of distances that the phonetic measures make of them."""

from collections.abc import Callable, Sequence

import numpy as np

from etymon.discovery.measures.words import Matrix
from etymon.phonetics import BACKNESSES, HEIGHTS, PLACES, Sound

# Table 2 of the thesis. A nasal is a stop, and a liquid an approximant; vowels run from 0.4 (high) to 0 (low).
_STRICTURES = {"affricate": 0.9, "lateral affricate": 0.9, "fricative": 0.8, "sibilant": 0.8, "lateral fricative": 0.8}
_STRICTURES |= dict.fromkeys(("stop", "implosive", "click", "nasal"), 1.0)
_APPROXIMANT, _HIGH_VOWEL = 0.6, 0.4


def scales(sound: Sound) -> dict[str, float]:
    """Every numeric feature of a consonant or a vowel. A consonant's tongue body is high, and follows its place."""
    has = sound.qualities.__contains__
    vowel = sound.type == "vowel"
    palatal = has("palatalized") or "palatal" in sound.place
    if vowel:
        height, backness = HEIGHTS[sound.height], BACKNESSES[sound.backness]
        place = PLACES["palatal"] + backness * (PLACES["velar"] - PLACES["palatal"])
    else:
        place, height = PLACES[sound.place], 1.0
        backness = 0.0 if palatal else 1.0 if place <= PLACES["velar"] or "velar" in sound.place else 0.5
    return {
        "syllabic": has("syllabic") or (vowel and not has("non-syllabic")),
        "place": place,
        "manner": _HIGH_VOWEL * height if vowel else _STRICTURES.get(sound.manner, _APPROXIMANT),
        "sonority": sound.sonority,
        "voice": sound.voicing == "voiced" or (vowel and not has("devoiced")),
        "nasal": 1.0 if sound.manner == "nasal" or has("nasalized") else 0.5 * has("pre-nasalized"),
        "lateral": "lateral" in sound.manner,
        "retroflex": sound.place == "retroflex" or has("rhotacized") or sound.sound_class == "rhotic",
        "sibilant": sound.sound_class in ("sibilant", "affricate"),
        "aspirated": has("aspirated") or has("breathy") or has("pre-aspirated"),
        "palatalized": palatal,
        "high": height,
        "back": backness,
        "round": sound.rounding == "rounded" or has("labialized") or sound.place in ("labio-velar", "labio-palatal"),
        "long": 1.0 if has("long") or (vowel and sound.parts) else 0.5 * has("half-long"),
    }


def vectors(sounds: Sequence[Sound], features: Sequence[str]) -> Matrix:
    """One row a sound."""
    rows = [[values[feature] for feature in features] for values in map(scales, sounds)]
    return np.array(rows, np.float64).reshape(len(sounds), len(features))


def manhattan(rows: Matrix) -> Matrix:
    table = np.zeros((len(rows), len(rows)))
    for feature in rows.T:
        table += np.abs(feature[:, None] - feature)
    return table


def euclidean(rows: Matrix) -> Matrix:
    table = np.zeros((len(rows), len(rows)))
    for feature in rows.T:
        table += (feature[:, None] - feature) ** 2
    return np.sqrt(table)


def pearson(rows: Matrix) -> Matrix:
    """1 − r, which is half the squared distance of the centred rows scaled to length 1."""
    centred = rows - rows.mean(axis=1, keepdims=True)
    return euclidean(centred / np.linalg.norm(centred, axis=1, keepdims=True)) ** 2 / 2


def distance_table(
    sounds: Sequence[Sound], spoken: Callable[[Sequence[Sound]], Matrix], *, same_type: float, other_type: float
) -> Matrix:
    """`spoken` among consonants and vowels. Tones, boundaries and unknown sounds have fixed distances instead."""
    types = np.array([sound.type for sound in sounds], str)
    table = np.where(types[:, None] == types, same_type, other_type)
    ids = np.flatnonzero(np.isin(types, ["consonant", "vowel"]))
    table[np.ix_(ids, ids)] = spoken([sounds[k] for k in ids.tolist()])
    np.fill_diagonal(table, 0)
    return table
