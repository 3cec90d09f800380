"""Made-up words, in which the tests plant sound changes by regular expressions."""

import random

from etymon import Form, Membership, Wordlist

C, V = "[ptkmnslrj]", "[aeiou]"


def parents(count=400, seed=1):
    rng = random.Random(seed)

    def syllable():
        onset = rng.choice("ptkkmnslrj") if rng.random() < 0.85 else ""
        return onset + rng.choice("aeiou") + (rng.choice("nnlrstk") if rng.random() < 0.3 else "")

    return list(dict.fromkeys("".join(syllable() for _ in range(rng.choice((2, 2, 3)))) for _ in range(count)))


def wordlist_of(sources, targets, sets=None):
    """Each word is a sequence of sounds."""
    sets = sets or range(len(sources))
    forms = (
        Form(f"{language}{k}", language, tuple(word), (Membership(str(name), 0, len(word)),))
        for language, words in (("A", sources), ("B", targets))
        for k, (name, word) in enumerate(zip(sets, words, strict=True))
    )
    return Wordlist(("A", "B"), tuple(forms))


def table(old, new):
    return lambda match: match[0].translate(str.maketrans(old, new))
