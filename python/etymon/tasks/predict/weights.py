"""The two fitted networks of prediction."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from etymon import _core
from etymon.models.network import load_network

WEIGHT_FILES = tuple(Path(__file__).parent / "data" / f"{name}.json" for name in ("sounds", "words"))


class PredictionNetworks(NamedTuple):
    """One weighs next sounds, and the other whole words."""

    sounds: _core.Network
    words: _core.Network


@cache
def fitted_networks() -> PredictionNetworks:
    return PredictionNetworks(*map(load_network, WEIGHT_FILES, (_core.SOUND_FEATURES, _core.WORD_FEATURES)))
