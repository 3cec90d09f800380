"""Reading users' files and writing results."""

from etymon.io.results.alignments import write_alignments
from etymon.io.results.predictions import write_predictions
from etymon.io.rule_files import read_rules, write_rules
from etymon.io.saved.pair_models import load_model, save_model
from etymon.io.saved.predictors import load_predictor, save_predictor
from etymon.io.tables.writing import write_rows
from etymon.io.wordlists.checks import Check, check
from etymon.io.wordlists.read import read, read_example
from etymon.io.wordlists.write import write_wordlist

__all__ = [
    "Check",
    "check",
    "load_model",
    "load_predictor",
    "read",
    "read_example",
    "read_rules",
    "save_model",
    "save_predictor",
    "write_alignments",
    "write_predictions",
    "write_rows",
    "write_rules",
    "write_wordlist",
]
