"""`find_loans`: each word's probability of being a loan, with its source and the reason."""

from collections.abc import Sequence

import numpy as np

from etymon.errors import InputError
from etymon.parallel import thread_count
from etymon.phylo.tree import Tree
from etymon.recipes import recorded
from etymon.results import Progress, Provenance
from etymon.tasks.align import Alignments
from etymon.tasks.loans.evidence import Evidence
from etymon.tasks.loans.layers import layers_of
from etymon.tasks.loans.matches import Matches
from etymon.tasks.loans.reasons import Reasons
from etymon.tasks.loans.relatives import Relatives
from etymon.tasks.loans.result import Loan, Loans
from etymon.tasks.loans.weighing import best_of, fitted_networks, weigh
from etymon.wordlist import Form, Wordlist

_POSSIBLE = 0.1  # below this probability no source is named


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
    named = sorted({wordlist.language_id(name) for name in ([donors] if isinstance(donors, str) else donors)})
    if not wordlist.has_concepts and not wordlist.has_cognates:
        cause = "the data has neither concepts nor cognate sets, so no word has another to be compared with"
        raise InputError(cause, "add a CONCEPT column that gives the meaning of each word", wordlist.source)
    matches = Matches(data, jobs, progress)
    entries = _entries(Evidence(matches, Relatives(matches, families, tree)), named)
    entries.sort(key=lambda e: (-e.probability, e.form.language, e.gloss, e.form.segments, e.form.id))
    layers = layers_of([entry for entry in entries if entry.likely], wordlist.languages)
    numbered = {loan.form.id: loan for layer in layers for loan in layer.loans}
    notes = list(wordlist.spelling_notes())
    if lone := len(wordlist.forms) - len(np.unique(matches.forms)):
        notes.append(f"{lone:,} words have no concept and no cognate set, and were compared with no other")
    made = Provenance({"donors": ", ".join(wordlist.languages[k] for k in named)})
    return Loans(tuple(numbered.get(entry.form.id, entry) for entry in entries), tuple(layers), tuple(notes), made)


def _entries(evidence: Evidence, donors: list[int]) -> list[Loan]:
    """One for each form. A form of several morphemes is as likely a loan as the likeliest of them."""
    m = evidence.matches
    forms, found = m.wordlist.forms, weigh(evidence, fitted_networks(), donors)
    reasons, chances, sources = Reasons(evidence, found.loan_shape), found.chances.tolist(), found.sources.tolist()

    def entry(form: Form, word: int) -> Loan:
        gloss = form.concept or form.gloss or (m.wordlist.set_glosses.get(form.sets[0].set, "") if form.sets else "")
        if word < 0:
            return Loan(
                form, float(form.loan), form.donor, None, gloss, "marked as a loan" if form.loan else "not compared"
            )
        chance = 1.0 if form.loan else min(round(chances[word], 3), 0.999)
        if chance < _POSSIBLE:
            return Loan(form, chance, "", None, gloss, reasons.against(word))
        source = forms[m.forms[sources[word]]] if sources[word] >= 0 else None
        reason = "marked as a loan; " * form.loan + reasons.of(word, sources[word])
        return Loan(form, chance, form.donor or (source.language if source else ""), source, gloss, reason)

    return list(map(entry, forms, best_of(m.forms, found.chances, len(forms)).tolist()))
