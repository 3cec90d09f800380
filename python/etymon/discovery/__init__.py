"""Finding cognates."""

from etymon.discovery.cognates import Cognates, find_cognates
from etymon.discovery.measures import Lookalikes, Measure, Similarity, cognateness, lookalikes, similarity

__all__ = [
    "Cognates",
    "Lookalikes",
    "Measure",
    "Similarity",
    "cognateness",
    "find_cognates",
    "lookalikes",
    "similarity",
]
