"""`find_laws`: the list of conditioned sound laws that describes one language's words from another's most briefly."""

from collections.abc import Sequence
from itertools import chain

from etymon import _core
from etymon.errors import InputError
from etymon.laws.classes import Inventory, inventory_of
from etymon.laws.page import Page
from etymon.laws.result import Laws
from etymon.models import PairAlignment, fit
from etymon.results import DEFAULT_SEED, Provenance
from etymon.wordlist import GAP, Wordlist

LEAST_KINSHIP = 8.0
"""Bits. Words paired by chance reach it at most about once in 250 times."""


def find_laws(
    wordlist: Wordlist, source: str, target: str, *, ancestor: bool = False, seed: int = DEFAULT_SEED
) -> Laws:
    """The sound laws that lead from the words of `source` to their cognates in `target`.

    Args:
        ancestor: Whether `source` is the ancestor of `target`, so that laws are written with ``>`` and not ``:``.
    """
    pairs = fit(wordlist, source, target, seed=seed).alignments
    return laws_of(pairs, inventory_of(wordlist), source, target, ancestor, Provenance({"ancestor": ancestor}, seed))


def laws_of(
    pairs: Sequence[PairAlignment], inventory: Inventory, source: str, target: str, ancestor: bool, made: Provenance
) -> Laws:
    ids = {sound: k for k, sound in enumerate(inventory.sounds)} | {GAP: _core.GAP}
    upper = [ids[sound] for sound in chain.from_iterable(pair.source for pair in pairs)]
    lower = [ids[sound] for sound in chain.from_iterable(pair.target for pair in pairs)]
    sets: dict[str, int] = {}
    set_ids = [sets.setdefault(pair.source_word.set, len(sets)) for pair in pairs]
    classes = inventory.classes(frozenset(upper) - {_core.GAP})
    lengths, priced = [len(pair.source) for pair in pairs], [(sorted(c.sounds), c.bits) for c in classes]
    try:
        search = _core.LawSearch(upper, lower, lengths, set_ids, inventory.phones, priced)
    except ValueError as error:
        raise InputError(f"{source} and {target}: {error}", "use fewer words, or a broader transcription") from None
    if search.kinship < LEAST_KINSHIP:
        note = f"the {len(sets)} cognate sets of {source} and {target} are too few or too unlike to tell from chance"
        return Laws(source, target, (), len(sets), search.kinship, (note,), made)
    while not search.advance():  # in chunks, so that Ctrl-C is heard
        pass
    vowels = (s for s, phone in zip(inventory.sounds, inventory.phones, strict=True) if phone[0].name == "vowel")
    page = Page(pairs, (*inventory.sounds, GAP), frozenset(vowels), classes, ">" if ancestor else ":")
    return Laws(source, target, page.laws(search.findings()), len(sets), search.kinship, (), made)
