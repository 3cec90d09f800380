"""Which languages are related beyond chance."""

from etymon.tasks.related.finding import are_related, families_of, find_families, kinship_of_pairs
from etymon.tasks.related.judged import within_families
from etymon.tasks.related.result import Families, Kinship, Lookalike, described

__all__ = [
    "Families",
    "Kinship",
    "Lookalike",
    "are_related",
    "described",
    "families_of",
    "find_families",
    "kinship_of_pairs",
    "within_families",
]
