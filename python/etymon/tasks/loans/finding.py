"""`find_loans`: each word's probability of being a loan, with its source and the reason."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, repeat, takewhile

import numpy as np

from etymon.errors import InputError
from etymon.parallel import Checkpoint, Runner, thread_count
from etymon.phylo.tree import Tree
from etymon.recipes import recorded
from etymon.results import Progress, Provenance
from etymon.tasks.align import Alignments, align
from etymon.tasks.loans.contact import BY_CHANCE, as_chance, without_contact
from etymon.tasks.loans.layers import Columns, Placed, layers_of
from etymon.tasks.loans.matches import Values
from etymon.tasks.loans.result import LEAST_LISTED, Loan, Loans, threshold_of
from etymon.tasks.loans.search import LoanSearch
from etymon.tasks.loans.verdicts import NOT_COMPARED, Verdicts
from etymon.tasks.loans.words import ComparedWords, JudgedSets
from etymon.tasks.related import families_of
from etymon.wordlist import Wordlist

MOST_CELLS = 4_000_000
"""Words times languages. Beyond this, languages are compared in blocks, so that the cost grows as the words do."""
BLOCK, GUESTS = 40, 6


@recorded
def find_loans(
    data: Wordlist | Alignments,
    *,
    donors: Sequence[str] = (),
    families: Sequence[Sequence[str]] | None = None,
    tree: Tree | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: Checkpoint | None = None,
    progress: Progress | None = None,
) -> Loans:
    """Find the loans of a wordlist, or of its alignments if they are at hand. Nothing in it is left to chance.

    Cognate sets, marked loans and named families are used where the data has them.

    Args:
        donors: Seek only loans from these languages, and take them to have borrowed from no other.
        families: Those of `find_families`, if they are at hand. Families that the data names come first.
        tree: Says who is closer to whom within a family, in place of the shares of alike words.
        scheduler: As in `measure_distances`, for the blocks in which very many languages are compared; likewise
            `checkpoint`.
    """
    wordlist, jobs = data.wordlist if isinstance(data, Alignments) else data, thread_count(jobs)
    named = [donors] if isinstance(donors, str) else donors
    named = sorted({wordlist.languages[wordlist.language_id(name)] for name in named})
    if not wordlist.has_concepts and not wordlist.has_cognates:
        cause = "the data has neither concepts nor cognate sets, so no word has another to be compared with"
        raise InputError(cause, "add a CONCEPT column that gives the meaning of each word", wordlist.source)
    for missing in sorted({*wordlist.languages} - {*tree.names}) if tree else ():
        raise InputError(f"the tree lacks {missing}", "give a tree of all the languages of the data", wordlist.source)
    for name in chain.from_iterable(families or ()):
        wordlist.language_id(name)

    notes = list(wordlist.spelling_notes())
    parts: Iterable[tuple[Values, Verdicts]]
    compared = ComparedWords.of(wordlist, data.prior if isinstance(data, Alignments) else None)
    judged = (
        JudgedSets(data if isinstance(data, Alignments) else align(wordlist, jobs=jobs)) if compared.judged else None
    )
    if families is None and not any(wordlist.families.values()):
        families = families_of(wordlist, jobs=jobs)
    search = LoanSearch(compared, judged, families, tree, named)
    if len(wordlist.languages) <= BLOCK + GUESTS or len(wordlist.languages) * len(wordlist.forms) <= MOST_CELLS:
        parts = [search.at_once(jobs, progress)]
    else:
        parts = search.in_blocks(BLOCK, GUESTS, Runner(jobs, scheduler, checkpoint), progress)
        notes.append(f"each language was compared with up to {BLOCK} like it and {GUESTS} others; --donor adds more")
    loans, placing = _loans(parts, wordlist)
    if lone := sum(loan.reason == NOT_COMPARED for loan in loans):
        notes.append(f"{lone:,} words were compared with no other: they have no concept, or it has too many words")

    suspects = sorted((loan for loan in loans if loan.probability >= LEAST_LISTED), key=_rank)
    if not named and (alike := without_contact(suspects, wordlist, _families(wordlist, families, jobs))):
        loans = [as_chance(loan) if loan.form.id in alike else loan for loan in loans]
        notes.append(f"{len(alike):,} words that resemble foreign ones are not listed, as {BY_CHANCE}")

    loans.sort(key=_rank)
    threshold = threshold_of(np.array([loan.probability for loan in loans]))
    listed = list(takewhile(lambda loan: loan.probability >= threshold, loans))
    layers = layers_of([Placed(loan, *placing[loan.form.id]) for loan in listed], wordlist.languages)
    layered = {loan.form.id: loan for layer in layers for loan in layer.loans}
    loans[: len(listed)] = [layered[loan.form.id] for loan in listed]
    return Loans(tuple(loans), tuple(layers), tuple(notes), Provenance({"donors": ", ".join(named)}), threshold)


def _loans(
    parts: Iterable[tuple[Values, Verdicts]], wordlist: Wordlist
) -> tuple[list[Loan], dict[str, tuple[str, Columns]]]:
    """One for each form; and by the ids of those that may be loans, what places them in a layer."""
    by_id, glosses, make = (
        {form.id: form for form in wordlist.forms},
        wordlist.set_glosses,
        partial(tuple.__new__, Loan),
    )
    loans, placing = list[Loan](), dict[str, tuple[str, Columns]]()
    for places, (chances, reasons, suspects) in parts:
        forms = list(map(wordlist.forms.__getitem__, places.tolist()))
        meanings = (f.concept or f.gloss or (glosses.get(f.sets[0].set, "") if f.sets else "") for f in forms)
        own = list(map(make, zip(forms, chances, repeat(""), repeat(None), meanings, reasons, repeat(0))))
        for place, donor, source, origin, columns in suspects:
            own[place] = own[place]._replace(donor=donor, source=None if source is None else by_id[source])
            placing[forms[place].id] = origin, [(a, b) for a, b in columns]
        loans += own
    return loans, placing


def _families(wordlist: Wordlist, given: Sequence[Sequence[str]] | None, jobs: int) -> Mapping[str, Hashable]:
    if wordlist.families:
        return {name: wordlist.families.get(name, "") for name in wordlist.languages}
    found = families_of(wordlist, jobs=jobs) if given is None else given
    return {name: name for name in wordlist.languages} | {name: k for k, own in enumerate(found) for name in own}


def _rank(loan: Loan) -> tuple[object, ...]:
    return -loan.probability, loan.form.language, loan.gloss, loan.form.segments, loan.form.id
