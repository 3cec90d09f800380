"""The similarity measures of the thesis's chapter 2.

`similarity_matrix` is the one entry for many words: it takes any of `METHODS`, or a `Measure` with settings.
"""

from etymon.discovery.measures.comparison import Lookalikes, Similarity, lookalikes, similarity
from etymon.discovery.measures.measure import METHODS, Measure, similarity_matrix
from etymon.discovery.measures.orthographic import cognateness
from etymon.discovery.measures.phonetic import SALIENCES

__all__ = [
    "METHODS",
    "SALIENCES",
    "Lookalikes",
    "Measure",
    "Similarity",
    "cognateness",
    "lookalikes",
    "similarity",
    "similarity_matrix",
]
