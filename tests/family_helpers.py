"""Small wordlists for the tests of alignment and doubts."""

import csv
import random

from etymon import _core


def write_sets(path, sets, header="TOKENS"):
    """A wordlist with a language for each place in a set. A word is its cells under `header`, or None."""
    rows = [(f"L{k}", f"c{s}", s, word) for s, words in enumerate(sets, 1) for k, word in enumerate(words) if word]
    lines = [f"ID\tDOCULECT\tCONCEPT\tCOGID\t{header}", *("\t".join(map(str, (k, *r))) for k, r in enumerate(rows, 1))]
    path.write_text("\n".join(lines) + "\n", "utf-8")
    return path


def read_rows(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))


def descendants(count, changes, seed=0):
    """Random CVCV words, and the reflexes of each in a language for each table of changes."""
    rng = random.Random(seed)
    parents = [[rng.choice(sounds) for sounds in ("ptksmnlr", "aeiou") * 2] for _ in range(count)]
    return [[" ".join(change.get(sound, sound) for sound in word) for change in changes] for word in parents]


def sound_table(types):
    """The core's table of sounds that have these types, and each a class of its own."""
    return _core.SoundTable(_core.FeatureMatrix(types, 1), range(len(types)), range(len(types)))
