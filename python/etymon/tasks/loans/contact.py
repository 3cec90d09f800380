"""Whether two families show any contact. Where none shows, their alike words are most likely alike by chance."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import cache
from math import comb

from etymon.results import DEFAULT_SEED
from etymon.tasks.loans.result import LEAST_LISTED, Loan
from etymon.tasks.related.lexicon import Vocabularies
from etymon.wordlist import Wordlist

BY_CHANCE = "the languages are no more alike than chance allows"

_LEVEL = 0.05
_TRIED = 3  # pairs of languages for two families


def without_contact(loans: Iterable[Loan], wordlist: Wordlist, families: Mapping[str, Hashable]) -> set[str]:
    """The ids of those words that would be listed as loans from a family with which theirs shows no contact.

    Contact shows in a marked or sure loan, or else in the test of kinship, which borrowing passes too. It is made for
    the pairs of languages that have most of the loans. Two families that are linked through others need no test.
    """
    between = defaultdict(list)
    for loan in loans:
        if loan.probability >= LEAST_LISTED and loan.donor in families:
            between[frozenset((families[loan.form.language], families[loan.donor]))].append(loan)
    pairs = {sides: _most_linked(own) for sides, own in between.items() if len(sides) == 2}
    linked = {family: {family} for family in families.values()}
    names, tests = {name for own in pairs.values() for pair in own for name in pair}, comb(len(linked), 2)
    lexicon = cache(lambda: Vocabularies(wordlist, list(names), DEFAULT_SEED))
    sure = {sides for sides in pairs if any(loan.sure for loan in between[sides])}
    for sides in sorted(pairs, key=lambda sides: (sides not in sure, -len(between[sides]))):
        first, second = map(linked.__getitem__, sides)
        results = (lexicon().test(pair[:1], pair[1:], tests) for pair in pairs[sides])
        if first is not second and (sides in sure or any(result.adjusted <= _LEVEL for result in results)):
            linked |= dict.fromkeys(both := first | second, both)
    return {loan.form.id for sides in pairs if not sides <= linked[next(iter(sides))] for loan in between[sides]}


def as_chance(loan: Loan) -> Loan:
    """The verdict on such a word. It keeps its rank among them, and is not listed."""
    return loan._replace(
        probability=round(loan.probability * LEAST_LISTED, 3), reason=f"{loan.reason}, but {BY_CHANCE}"
    )


def _most_linked(loans: Iterable[Loan]) -> list[tuple[str, ...]]:
    counts = Counter(tuple(sorted((loan.form.language, loan.donor))) for loan in loans)
    return sorted(counts, key=lambda pair: (-counts[pair], pair))[:_TRIED]
