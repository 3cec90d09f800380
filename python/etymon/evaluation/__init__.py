"""How good the models are: by code length, on held-out words, and against gold data."""

from etymon.evaluation.alignments import score_alignments
from etymon.evaluation.code_lengths import CodeLengths, compare_code_lengths
from etymon.evaluation.cognates import score_cognates
from etymon.evaluation.imputation import Imputation, score_imputation
from etymon.evaluation.scores import GoldScores
from etymon.evaluation.words import score_words

__all__ = [
    "CodeLengths",
    "GoldScores",
    "Imputation",
    "compare_code_lengths",
    "score_alignments",
    "score_cognates",
    "score_imputation",
    "score_words",
]
