"""Grouping each language's loans into layers."""

from collections import defaultdict
from collections.abc import Sequence

from etymon.tasks.loans.result import Layer, Loan


def layers_of(loans: Sequence[Loan], languages: Sequence[str]) -> list[Layer]:
    """The layers of these loans, which come the likeliest first. The loans in them have their layer's number."""
    by_donor: dict[str, dict[str, list[Loan]]] = {name: defaultdict(list) for name in languages}
    for loan in loans:
        by_donor[loan.form.language][loan.donor].append(loan)
    layers = []
    for language, donors in by_donor.items():
        for number, (donor, own) in enumerate(sorted(donors.items(), key=lambda item: (-len(item[1]), item[0])), 1):
            layers.append(Layer(language, number, donor, (), tuple(loan._replace(layer=number) for loan in own)))
    return layers
