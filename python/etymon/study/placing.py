"""Cognate sets for the words that nobody has judged yet, and telling those from words judged to have no cognate."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

import etymon
from etymon.wordlist import Form, Wordlist

_LONE_SETS = 0.1
"""A source numbers its words without cognates, if this share of its sets has one word. About half is usual."""
_MOST_LEFT_OUT = 0.25
"""The share of words that a finished source may leave without a number, as loans or as unclear."""


def blank_words(wordlist: Wordlist) -> list[Form]:
    """The words that are in no set, and are not marked as loans."""
    return [form for form in wordlist.forms if not form.sets and not form.loan]


def unjudged_words(wordlist: Wordlist) -> list[Form]:
    """The blank words that the source has not come to yet. The others it has looked at and left alone.

    A language without any judgement is unjudged. If the source numbers even its words without cognates, so is a
    concept without any, and so are all blank words if they are too many to be loans. If it does not, a blank means
    "no cognate", and only a concept with more blanks than a judged one could have is taken as unjudged.
    """
    blank = [form for form in blank_words(wordlist) if form.concept]
    judged = [form for form in wordlist.forms if form.sets]
    languages, concepts = {form.language for form in judged}, {form.concept for form in judged}
    blanks = Counter(form.concept for form in blank if form.language in languages)
    amid = [count for concept, count in blanks.items() if concept in concepts]
    sizes = Counter(own.set for form in judged for own in form.sets)
    numbers_all = list(sizes.values()).count(1) >= _LONE_SETS * len(sizes)
    if numbers_all and sum(amid) > _MOST_LEFT_OUT * (sum(amid) + len(judged)):
        return blank
    most = 0 if numbers_all else max(amid, default=0) + 2  # a judged concept also has two words that are cognate
    untouched = {concept for concept, count in blanks.items() if concept not in concepts and count > most}
    return [form for form in blank if form.language not in languages or form.concept in untouched]


def place(wordlist: Wordlist, words: list[Form], **run: Any) -> etymon.Cognates:
    """Sets for these words, beside those that the wordlist has. Its other blank words stay as they are."""
    if not wordlist.has_cognates:
        return etymon.find_cognates(wordlist, **run)
    held = {form.id for form in blank_words(wordlist)}.difference(form.id for form in words)

    def marked(data: Wordlist, loan: bool) -> Wordlist:  # the search passes over loans
        return replace(data, forms=tuple(form._replace(loan=loan) if form.id in held else form for form in data.forms))

    found = etymon.find_cognates(marked(wordlist, True), keep=True, **run)
    return replace(found, wordlist=marked(found.wordlist, False), whole=marked(found.whole, False))


def placing_notes(source: Wordlist, found: etymon.Cognates | None) -> list[str]:
    """What was placed, and what was left in no set."""
    notes, left = [], blank_words(found.wordlist if found else source)
    if found and source.has_cognates:
        judged, placed = sum(bool(form.sets) for form in source.forms), len(blank_words(source)) - len(left)
        notes.append(
            f"The sets of the {judged:,} judged words were kept, and {placed:,} words without a judgement were placed "
            f"in them or in new ones: {found.set_count:,} sets in all. --no-place uses the judged words alone."
        )
    elif found:
        notes.append(
            f"The data has no cognate judgements, so they were found first: {found.set_count:,} sets, on which all "
            "other results rest."
        )
    if left and source.has_cognates:
        remedy = " `etymon cognates --keep` places them." * any(form.concept for form in left)
        notes.append(f"Words in no cognate set, which are not used: {len(left):,} of {len(source.forms):,}.{remedy}")
    return [*notes, *(found.notes if found else ())]
