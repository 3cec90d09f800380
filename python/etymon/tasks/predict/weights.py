"""The weights of the two networks that judge next sounds and whole words. `bench/fit_prediction.py` fits them."""

from functools import cache
from pathlib import Path

import numpy as np

from etymon import _core

WEIGHT_FILES = tuple(Path(__file__).parent / "data" / f"{name}.txt" for name in ("sound-weights", "word-weights"))


@cache
def fitted_judges() -> _core.PredictionJudges:
    return _core.PredictionJudges(*(np.loadtxt(path, np.float32) for path in WEIGHT_FILES))
