"""Small wordlists for the tests of rules."""

import etymon
from etymon import Form, Membership, Wordlist


def wordlist_of(*pairs, **fields):
    """Each pair is ``ancestor`` or ``ancestor = daughter``, with spaces between sounds. Sets are numbered from 1."""
    forms = []
    for number, pair in enumerate(pairs, 1):
        for language, word in zip(("Old", "New"), pair.split(" = "), strict=False):
            sounds = tuple(word.split())
            forms.append(Form(f"{language}{number}", language, sounds, (Membership(str(number), 0, len(sounds)),)))
    return Wordlist(("Old", "New"), tuple(forms), **fields)


def derived(rules, *words, **fields):
    return [" ".join(word.derived) for word in etymon.derive(rules, wordlist_of(*words, **fields), "Old").words]
