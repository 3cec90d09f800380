"""The thesis's experiments with the pair models."""

from etymon.thesis.code_lengths import CodeLengths, compare_code_lengths
from etymon.thesis.imputation import Imputation, score_imputation
from etymon.thesis.questioned import PairRanking, rank_pairs

__all__ = ["CodeLengths", "Imputation", "PairRanking", "compare_code_lengths", "rank_pairs", "score_imputation"]
