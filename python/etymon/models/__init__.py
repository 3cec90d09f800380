"""Models of one language pair."""

from etymon.models.decision_trees import DecisionTree
from etymon.models.fitted import PairModel
from etymon.models.pair import Correspondence, PairAlignment, PairFit, fit

__all__ = ["Correspondence", "DecisionTree", "PairAlignment", "PairFit", "PairModel", "fit"]
