"""Results scored against gold data."""

from etymon.tasks.evaluate.alignments import score_alignments
from etymon.tasks.evaluate.cognates import score_cognates
from etymon.tasks.evaluate.scores import GoldScores
from etymon.tasks.evaluate.words import score_words

__all__ = [
    "GoldScores",
    "score_alignments",
    "score_cognates",
    "score_words",
]
