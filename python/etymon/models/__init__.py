"""Models of one language pair."""

from etymon.models.pair import Correspondence, PairAlignment, PairFit, fit

__all__ = ["Correspondence", "PairAlignment", "PairFit", "fit"]
