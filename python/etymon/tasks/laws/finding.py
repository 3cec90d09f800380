"""`find_laws`: the list of conditioned sound laws that describes one language's words from another's most briefly."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from etymon import _core
from etymon.errors import InputError
from etymon.numbering import Numbering
from etymon.parallel import run_all
from etymon.recipes import recorded
from etymon.results import Progress, Provenance
from etymon.rules.classes import Inventory
from etymon.tasks.align import Alignments, align
from etymon.tasks.align.result import AlignedPair
from etymon.tasks.laws.page import Page
from etymon.tasks.laws.result import Laws
from etymon.tasks.laws.substitutions import with_substitutions
from etymon.wordlist import GAP, Wordlist

LEAST_KINSHIP = 5.0
"""Bits. Words paired by chance reach it at most about once in 30 times, and far less often if they are many."""


@recorded
def find_laws(
    wordlist: Wordlist,
    source: str,
    target: str,
    *,
    ancestor: bool = False,
    alignments: Alignments | None = None,
    jobs: int | None = None,
) -> Laws:
    """The sound laws that lead from the words of `source` to their cognates in `target`. Nothing is left to chance.

    Args:
        ancestor: Whether `source` is the ancestor of `target`, so that laws are written with ``>`` and not ``:``.
        alignments: What `align` gave for this wordlist, if it is at hand.
        jobs: The number of threads for aligning; the default is one for each core.
    """
    alignments = _aligned(wordlist, [(source, target)], alignments, jobs)
    return _laws_of(alignments, Inventory(wordlist.sound_table), source, target, ancestor)


@recorded
def find_laws_of_pairs(
    wordlist: Wordlist,
    pairs: Sequence[tuple[str, str]],
    *,
    ancestor: bool = False,
    alignments: Alignments | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Laws]:
    """`find_laws` for each (source, target), side by side and with the family aligned once."""
    aligned, inventory = _aligned(wordlist, pairs, alignments, jobs), Inventory(wordlist.sound_table)
    return run_all(lambda pair: _laws_of(aligned, inventory, *pair, ancestor), pairs, jobs=jobs, progress=progress)


def _aligned(
    wordlist: Wordlist, pairs: Sequence[tuple[str, str]], alignments: Alignments | None, jobs: int | None
) -> Alignments:
    """The alignments, once it is sure that each pair of languages has something to compare."""
    wordlist.require_cognates()
    wordlist.language_pairs(pairs)
    for source, target in pairs:
        wordlist.cognate_words(source, target)
        if source == target:
            raise InputError(f"{source} is named twice", "name two languages", wordlist.source)
    if alignments is not None and alignments.wordlist is not wordlist:
        raise InputError("the alignments are those of another wordlist", "pass what `align` gave for this one")
    return alignments or align(wordlist, jobs=jobs)


def _laws_of(alignments: Alignments, inventory: Inventory, source: str, target: str, ancestor: bool) -> Laws:
    found = laws_of_words(alignments.pairs(source, target), inventory, source, target, ">" if ancestor else ":")
    notes = found.notes or alignments.wordlist.spelling_notes((source, target))
    return replace(found, notes=notes, provenance=Provenance({"ancestor": ancestor}))


def laws_of_words(aligned: Sequence[AlignedPair], inventory: Inventory, source: str, target: str, sign: str) -> Laws:
    """The laws of any aligned pairs of words."""
    pairs, boundaries = with_substitutions(aligned, inventory.segments)
    ids = {sound: k for k, sound in enumerate(inventory.sounds)} | {GAP: _core.GAP}
    upper = [ids[sound] for sound in chain.from_iterable(pair.source_row for pair in pairs)]
    lower = [ids[sound] for sound in chain.from_iterable(pair.target_row for pair in pairs)]
    sets = Numbering[str]()
    set_ids = sets.of(pair.source.set for pair in pairs)
    classes = inventory.classes(frozenset(upper) - {_core.GAP})
    lengths, priced = [len(pair.source_row) for pair in pairs], [(sorted(c.sounds), c.bits) for c in classes]
    try:
        search = _core.LawSearch(upper, lower, lengths, set_ids, inventory.phones, priced)
    except ValueError as error:
        raise InputError(f"{source} and {target}: {error}", "use fewer words, or a broader transcription") from None
    if search.kinship < LEAST_KINSHIP:
        note = f"the cognate sets of {source} and {target} ({len(sets)}) are too few or too unlike to tell from chance"
        return Laws(source, target, (), len(sets), search.kinship, (note,), Provenance())
    while not search.advance():  # in chunks, so that Ctrl-C is heard
        pass
    page = Page(aligned, boundaries, inventory, classes, sign)
    return Laws(source, target, page.laws(search.findings()), len(sets), search.kinship, (), Provenance())
