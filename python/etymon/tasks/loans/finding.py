"""`find_loans`: each word's probability of being a loan, with its source and the reason."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from etymon.errors import InputError
from etymon.parallel import run_all, thread_count
from etymon.phylo.tree import Tree
from etymon.recipes import recorded
from etymon.results import Progress, Provenance
from etymon.tasks.align import Alignments
from etymon.tasks.cognates.blocks import similar_blocks
from etymon.tasks.loans.contact import BY_CHANCE, as_chance, without_contact
from etymon.tasks.loans.evidence import Evidence
from etymon.tasks.loans.layers import Placed, layers_of
from etymon.tasks.loans.matches import Matches, comparable
from etymon.tasks.loans.regularity import Regularity
from etymon.tasks.loans.relatives import Relatives
from etymon.tasks.loans.result import Loan, Loans, threshold_of
from etymon.tasks.loans.verdicts import NOT_COMPARED, verdicts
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
    progress: Progress | None = None,
) -> Loans:
    """Find the loans of a wordlist, or of its alignments if they are at hand. Nothing in it is left to chance.

    Cognate sets, marked loans and named families are used where the data has them.

    Args:
        donors: Seek only loans from these languages, and take them to have borrowed from no other.
        families: Those of `find_families`, if they are at hand. Families that the data names come first.
        tree: Says who is closer to whom within a family, in place of the shares of alike words.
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

    def judge(part: Wordlist, jobs: int, progress: Progress | None = None) -> list[Placed]:
        matches = Matches(part, families, jobs, progress)
        regularity = Regularity(matches, data if isinstance(data, Alignments) and part is wordlist else None)
        return verdicts(Evidence(matches, Relatives(matches, tree), regularity), named)

    notes = list(wordlist.spelling_notes())
    if len(wordlist.languages) <= BLOCK + GUESTS or len(wordlist.languages) * len(wordlist.forms) <= MOST_CELLS:
        found = judge(wordlist, jobs, progress)
    else:
        families = families_of(wordlist, jobs=jobs) if families is None and not wordlist.families else families
        found = _in_blocks(wordlist, named, partial(judge, jobs=1), jobs, progress)
        notes.append(f"each language was compared with up to {BLOCK} like it and {GUESTS} others; --donor adds more")
    if lone := sum(one.loan.reason == NOT_COMPARED for one in found):
        notes.append(f"{lone:,} words were compared with no other: they have no concept, or it has too many words")

    if not named and (
        alike := without_contact((one.loan for one in found), wordlist, _families(wordlist, families, jobs))
    ):
        found = [one._replace(loan=as_chance(one.loan)) if one.loan.form.id in alike else one for one in found]
        notes.append(f"{len(alike):,} words that resemble foreign ones are not listed, as {BY_CHANCE}")

    found.sort(key=lambda one: _rank(one.loan))
    threshold = threshold_of(np.array([one.loan.probability for one in found]))
    layers = layers_of([one for one in found if one.loan.probability >= threshold], wordlist.languages)
    listed = {loan.form.id: loan for layer in layers for loan in layer.loans}
    entries = tuple(listed.get(loan.form.id, loan) for loan, _, _ in found)
    return Loans(entries, tuple(layers), tuple(notes), Provenance({"donors": ", ".join(named)}), threshold)


def _families(wordlist: Wordlist, given: Sequence[Sequence[str]] | None, jobs: int) -> Mapping[str, Hashable]:
    if wordlist.families:
        return {name: wordlist.families.get(name, "") for name in wordlist.languages}
    found = families_of(wordlist, jobs=jobs) if given is None else given
    return {name: name for name in wordlist.languages} | {name: k for k, own in enumerate(found) for name in own}


def _rank(loan: Loan) -> tuple[object, ...]:
    return -loan.probability, loan.form.language, loan.gloss, loan.form.segments, loan.form.id


def _in_blocks(
    wordlist: Wordlist,
    donors: Sequence[str],
    judge: Callable[[Wordlist], list[Placed]],
    jobs: int,
    progress: Progress | None,
) -> list[Placed]:
    """Blocks of similar languages, each with guests: the donors, and languages of other families and blocks."""
    names, forms = sorted(wordlist.languages), defaultdict(list)
    for form in wordlist.forms:
        forms[form.language].append(form)
    blocks = [[names[k] for k in block] for block in similar_blocks(comparable(wordlist), BLOCK)]
    blocks[0] += sorted({*names} - {*chain.from_iterable(blocks)})
    fullest = sorted(names, key=lambda name: -len(forms[name]))
    of_families = {wordlist.families.get(name): name for name in reversed(fullest)}.values()
    of_blocks = [max(block, key=lambda name: len(forms[name])) for block in blocks]
    guests = [*dict.fromkeys([*of_families, *of_blocks[:: len(blocks) // GUESTS + 1]])][:GUESTS]

    def work(block: list[str]) -> list[Placed]:
        languages = tuple(dict.fromkeys([*block, *donors, *guests]))
        part = replace(wordlist, languages=languages, forms=tuple(form for name in languages for form in forms[name]))
        return judge(part)[: sum(len(forms[name]) for name in block)]

    return list(chain.from_iterable(run_all(work, blocks, jobs=jobs, progress=progress)))
