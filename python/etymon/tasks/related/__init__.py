"""Which languages are related beyond chance."""

from etymon.tasks.related.finding import are_related, families_of, find_families, kinship_of_pairs
from etymon.tasks.related.judged import within_families
from etymon.tasks.related.result import AlikePair, Families, Kinship, described

__all__ = [
    "AlikePair",
    "Families",
    "Kinship",
    "are_related",
    "described",
    "families_of",
    "find_families",
    "kinship_of_pairs",
    "within_families",
]
