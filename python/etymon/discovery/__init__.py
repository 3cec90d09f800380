"""Finding cognates."""

from etymon.discovery.measures import Lookalikes, Measure, Similarity, cognateness, lookalikes, similarity

__all__ = ["Lookalikes", "Measure", "Similarity", "cognateness", "lookalikes", "similarity"]
