"""Ordered changes: histories planted by regular expressions are found again, and the file derives new words."""

import re

import etymon
from planted import C, V, parents, table, wordlist_of


def changed(words, *changes):
    for pattern, result in changes:
        words = [re.sub(pattern, result, word) for word in words]
    return words


def changes_of(sources, targets, **options):
    return etymon.find_changes(wordlist_of(sources, targets), "A", "B", **options)


def derived(found, words):
    return ["".join(word.derived) for word in etymon.derive(str(found.rules), wordlist_of(words, words), "A").words]


def test_the_file_derives_words_that_were_withheld():
    history = [(f"(?<={V})[ptk](?={V})", table("ptk", "bdg")), (f"(?<={V}{C})[aeo]$", ""), ("k(?=[ie])", "c")]
    words = parents(600)
    found = changes_of(words[100:], changed(words[100:], *history))
    assert len(found.changes) == 3
    assert derived(found, words[:100]) == changed(words[:100], *history)
