"""From evidence to the odds of cognacy: three small fitted networks, the same for all data."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from etymon import _core
from etymon.models.network import load_network


class Calibration(NamedTuple):
    """A network for each step of the detector, named after it."""

    resemblance: _core.Network
    regularity: _core.Network
    agreement: _core.Network


FEATURES = (_core.COMPARISON_FEATURES, _core.COMPARISON_FEATURES, _core.AGREEMENT_FEATURES)
WEIGHT_FILES = tuple(Path(__file__).parent / "data" / f"{step}.json" for step in Calibration._fields)


@cache
def fitted_calibration() -> Calibration:
    return Calibration(*map(load_network, WEIGHT_FILES, FEATURES))
