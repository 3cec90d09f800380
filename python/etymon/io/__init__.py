"""Reading users' files and writing results."""

from etymon.io.alignments import write_alignments
from etymon.io.oddities import Check, check
from etymon.io.pair_models import load_model, save_model
from etymon.io.predictions import write_predictions
from etymon.io.predictors import load_predictor, save_predictor
from etymon.io.reader import read, read_example
from etymon.io.tables import write_rows
from etymon.io.writer import write_wordlist

__all__ = [
    "Check",
    "check",
    "load_model",
    "load_predictor",
    "read",
    "read_example",
    "save_model",
    "save_predictor",
    "write_alignments",
    "write_predictions",
    "write_rows",
    "write_wordlist",
]
