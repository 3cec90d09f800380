"""Predicting the word that a language lacks from its cognates in the others."""

from etymon.prediction.predictor import Predictor, predict
from etymon.prediction.result import Candidate as Candidate
from etymon.prediction.result import Prediction, Predictions
from etymon.prediction.result import Support as Support

__all__ = ["Prediction", "Predictions", "Predictor", "predict"]
