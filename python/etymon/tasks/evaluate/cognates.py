"""`score_cognates`: found cognate sets against gold ones."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import comb

from etymon.errors import InputError
from etymon.recipes import recorded
from etymon.results import Progress, Provenance
from etymon.tasks.evaluate.scores import GoldScores, Scored, f_scores
from etymon.wordlist import Form, Wordlist


@recorded
def score_cognates(
    gold: Wordlist, found: Wordlist | None = None, *, jobs: int | None = None, progress: Progress | None = None
) -> GoldScores:
    """B-cubed and pairwise precision, recall and F over the judged words. A loan is a set of its own.

    Args:
        found: The same words under the same ids, in other sets. By default `find_cognates` sorts them.
    """
    gold.require_cognates()
    method = found.source or "given" if found else "etymon cognates"
    if found is None:
        from etymon.tasks.cognates import find_cognates

        blind = replace(gold, forms=tuple(form._replace(loan=False) for form in gold.forms))
        found = find_cognates(blind, partial=False, jobs=jobs, progress=progress).whole
    found.require_cognates()
    forms = [form for form in gold.forms if form.sets or form.loan]
    others = {(form.id, form.language): form for form in found.forms}
    for form in forms:
        if (form.id, form.language) not in others:
            cause = f"there is no {form.language} word with the id {form.id!r} of the gold data"
            raise InputError(cause, "give both files the same words and ids", found.source)
    notes = []
    if unjudged := len(gold.forms) - len(forms):
        notes.append(f"words left out since the gold data does not judge them: {unjudged}")
    if any(len(form.sets) > 1 for form in (*forms, *found.forms)):
        notes.append("words whose morphemes are judged count as cognate only if they have the same sets in order")
    measures = cluster_scores([_label(form) for form in forms], [_label(others[f.id, f.language]) for f in forms])
    return GoldScores("method", "words", (Scored(method, len(forms), measures),), tuple(notes), Provenance())


def _label(form: Form) -> Hashable:
    return tuple(membership.set for membership in form.sets) or form


def cluster_scores(gold: Sequence[Hashable], found: Sequence[Hashable]) -> dict[str, float]:
    """A word's B-cubed precision is the share of its found set that is in its gold set; recall is the reverse."""
    both = Counter(zip(gold, found, strict=True))
    linked = sum(comb(count, 2) for count in both.values())
    cubed, paired = [], []
    for side, sizes in ((1, Counter(found)), (0, Counter(gold))):
        cubed.append(sum(count * count / sizes[labels[side]] for labels, count in both.items()) / len(gold))
        links = sum(comb(size, 2) for size in sizes.values())
        paired.append(linked / links if links else 1.0)
    return f_scores("b_cubed", *cubed) | f_scores("pair", *paired)
