"""The result of `find_loans`: each word's verdict, the layers of loans, and who borrowed from whom."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from etymon.results import Derived, Provenance, Row, Tabular
from etymon.wordlist import Form, Wordlist

COLUMNS = ("ID", "LOAN", "PROBABILITY", "DONOR", "LANGUAGE", "GLOSS", "WORD", "SOURCE", "SOURCE_ID", "LAYER", "REASON")

LEAST_LISTED = 0.2
"""No word that is less likely than this is listed as a loan."""
SURE = 0.9
"""From this probability on a loan is safe to keep out of laws, proto-forms and trees."""


def threshold_of(chances: NDArray[np.floating]) -> float:
    """Where to cut the list of loans so that its expected F score, the balance of false and missed loans, is best."""
    ranked = -np.sort(-chances)
    expected = np.cumsum(ranked) / (np.arange(1, len(ranked) + 1) + ranked.sum())
    return float(np.clip(expected.max(initial=0), LEAST_LISTED, 0.5).round(2))


class Loan(NamedTuple):
    """One word, and how likely it is to be a loan.

    Attributes:
        probability: 1 if the data marks it as a loan (`form.loan`).
        donor: The language that the data names, or else that of `source`; empty if none is known.
        source: The word in the data that stands nearest to what was borrowed. The true donor may be a relative.
        layer: The number of its layer among those of its language, or 0 if it is not listed as a loan.
    """

    form: Form
    probability: float
    donor: str
    source: Form | None
    gloss: str
    reason: str
    layer: int = 0

    @property
    def likely(self) -> bool:
        """Whether it is listed as a loan."""
        return self.layer > 0 or self.sure

    @property
    def sure(self) -> bool:
        return self.probability >= SURE

    def row(self) -> Row:
        form, source = self.form, self.source
        words = " ".join(form.segments), " ".join(source.segments) if source else "", source.id if source else ""
        cells = form.id, int(self.likely), self.probability, self.donor, form.language, self.gloss, *words
        return dict(zip(COLUMNS, (*cells, self.layer or None, self.reason), strict=True))


class Layer(NamedTuple):
    """Loans of one language that have one donor and treat its sounds alike.

    Attributes:
        number: From 1 within the language, the largest layer first.
        donor: The commonest among its loans, which may name its relatives too. Empty for
             the loans whose donor is not known.
        marks: How the donor's sounds appear in it, such as ``f > p``, the most telling first.
        loans: The likeliest first.
    """

    language: str
    number: int
    donor: str
    marks: tuple[str, ...]
    loans: tuple[Loan, ...]

    def __str__(self) -> str:
        count = f"{len(self.loans):,} loan{'s' * (len(self.loans) > 1)}"
        origin = f"nearest to {self.donor}" if self.donor else "of unknown origin"
        return f"{self.language}, layer {self.number}: {count} {origin}" + f" ({', '.join(self.marks)})" * bool(
            self.marks
        )


class Contact(NamedTuple):
    """How many loans one language has from another, and how many of them are marked or sure."""

    donor: str
    recipient: str
    loans: int
    sure: int


@dataclass(frozen=True, eq=False, repr=False)
class Loans(Tabular, Derived):
    """Every word of a wordlist as a possible loan.

    Attributes:
        entries: One for each form, the likeliest loan first.
        layers: By language, in the wordlist's order. Each likely loan is in one.
        threshold: The probability from which a word is listed as a loan.
    """

    entries: tuple[Loan, ...]
    layers: tuple[Layer, ...]
    notes: tuple[str, ...]
    provenance: Provenance
    threshold: float = LEAST_LISTED

    def __repr__(self) -> str:
        return f"<Loans: {len(self.likely)} of {len(self.entries)} words, {len(self.sure)} of them sure>"

    @cached_property
    def likely(self) -> tuple[Loan, ...]:
        """The words that are listed as loans, the marked ones included."""
        return tuple(entry for entry in self.entries if entry.likely)

    @cached_property
    def sure(self) -> tuple[Loan, ...]:
        """Those that are marked, or sure enough to stay out of laws, proto-forms and trees."""
        return tuple(entry for entry in self.likely if entry.sure)

    @cached_property
    def contacts(self) -> tuple[Contact, ...]:
        """Who borrowed from whom, the most loans first."""
        loans, sure = (Counter((e.donor, e.form.language) for e in own if e.donor) for own in (self.likely, self.sure))
        found = (Contact(*pair, count, sure[pair]) for pair, count in loans.items())
        return tuple(sorted(found, key=lambda contact: (-contact.loans, contact)))

    def of(self, language: str) -> tuple[Loan, ...]:
        """The `entries` of one language."""
        return tuple(entry for entry in self.entries if entry.form.language == language)

    def marked_in(self, wordlist: Wordlist) -> Wordlist:
        """The wordlist with the `sure` loans marked, and so out of their cognate sets."""
        donors = {entry.form.id: entry.donor for entry in self.sure if not entry.form.loan}
        forms = (f._replace(loan=True, donor=donors[f.id], sets=()) if f.id in donors else f for f in wordlist.forms)
        return replace(wordlist, forms=tuple(forms)) if donors else wordlist

    def rows(self) -> list[Row]:
        return [entry.row() for entry in self.entries]
