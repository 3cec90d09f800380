"""Predicting the word that a language lacks from its cognates in the others."""

from etymon.tasks.predict.predictor import Predictor, predict
from etymon.tasks.predict.result import Candidate as Candidate
from etymon.tasks.predict.result import Prediction, Predictions
from etymon.tasks.predict.result import Support as Support

__all__ = ["Prediction", "Predictions", "Predictor", "predict"]
