"""From evidence to the odds of cognacy: three small fitted functions, the same for all data."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from etymon.tasks.cognates.candidates import Floats

CALIBRATION_FILE = Path(__file__).parent / "data" / "calibration.json"


class Network(NamedTuple):
    """Log odds, in nats, from a row of clues x: ``x · direct + max(x · inner + inner_bias, 0) · outer + bias``."""

    inner: Floats
    inner_bias: Floats
    outer: Floats
    direct: Floats
    bias: Floats

    def judge(self, clues: Floats) -> Floats:
        hidden = clues @ self.inner
        hidden += self.inner_bias
        np.maximum(hidden, 0, out=hidden)
        return np.asarray(clues @ self.direct + hidden @ self.outer + self.bias, np.float32)


class Calibration(NamedTuple):
    """A network for each step of the detector, named after it."""

    resemblance: Network
    regularity: Network
    agreement: Network


@cache
def fitted_calibration() -> Calibration:
    """What bench/fit_cognates.py wrote."""
    saved = json.loads(CALIBRATION_FILE.read_text("utf-8"))
    return Calibration(
        *(
            Network(*(np.array(saved[step][part], np.float32) for part in Network._fields))
            for step in Calibration._fields
        )
    )


def probability(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2, np.float32)
