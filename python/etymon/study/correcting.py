"""Bringing an earlier result up to date with the user's decisions, or with a later result."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from etymon.phylo import Tree
from etymon.tasks.loans import Loans
from etymon.tasks.loans.result import Loan
from etymon.tasks.related.judged import linked_groups
from etymon.tasks.related.result import Groups
from etymon.wordlist import Wordlist


def corrected_families(families: Groups, wordlist: Wordlist) -> Groups:
    """Found sets stay within a family, so a set that crosses two is the user's, and joins them."""
    if len(families) < 2:
        return families
    in_sets = ((own.set, form.language) for form in wordlist.forms for own in form.sets)
    return linked_groups(wordlist.languages, [*((own, name) for own in families for name in own), *in_sets])


def root_clades(tree: Tree, family_trees: Iterable[Tree]) -> list[tuple[str, ...]]:
    """The clades that `tree` needs for each family to have its first split as in its own tree."""
    present = {frozenset(tree.languages(node)) for node in range(len(tree.parents))}
    clades = []
    for own in family_trees:
        top = own.root
        while len(own.children[top]) == 1:
            (top,) = own.children[top]
        sides = [tuple(own.languages(child)) for child in own.children[top] if {*own.names} <= {*tree.names}]
        if not present.issuperset(map(frozenset, sides)):
            clades += [side for side in sides if len(side) > 1]
    return clades


def corrected_loans(found: Loans, wordlist: Wordlist, verdicts: Mapping[str, bool]) -> Loans:
    """The loans with the words as they now are, and with the user's verdicts in place of the probabilities."""
    forms = {form.id: form for form in wordlist.forms}

    def corrected(entry: Loan) -> Loan:
        form, verdict = forms[entry.form.id], verdicts.get(entry.form.id)
        source = entry.source and forms[entry.source.id]
        if verdict is None:
            return entry if form is entry.form and source is entry.source else entry._replace(form=form, source=source)
        if not verdict:
            return Loan(form, 0.0, "", None, entry.gloss, "marked as no loan")
        source = source if source and form.donor in ("", source.language) else None
        donor = form.donor or (source.language if source else "")
        return Loan(form, 1.0, donor, source, entry.gloss, "marked as a loan", entry.layer * (donor == entry.donor))

    entries = sorted(map(corrected, found.entries), key=lambda entry: -entry.probability)
    by_id = {entry.form.id: entry for entry in entries if entry.layer}
    layers = (
        layer._replace(loans=tuple(by_id[loan.form.id] for loan in layer.loans if loan.form.id in by_id))
        for layer in found.layers
    )
    return replace(found, entries=tuple(entries), layers=tuple(layer for layer in layers if layer.loans))
