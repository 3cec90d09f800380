"""The weights files of the small networks: for each layer, a row of weights under the name of each input."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from etymon import _core

_BIAS = "bias"


def load_network(path: Path, features: _core.FeatureNames | None = None) -> _core.Network:
    """Raises `ValueError` unless the file was fitted to just these features. Without any, it says which it takes."""
    saved = json.loads(path.read_text("utf-8"))
    features = features or _core.FeatureNames([name for name in saved["hidden"] if name != _BIAS])
    layers = []
    for layer, inputs in _inputs(features, len(saved["hidden"][_BIAS])).items():
        missing, extra = sorted({*inputs} - {*saved[layer]}), sorted({*saved[layer]} - {*inputs})
        if missing or extra:
            cause = f"the {layer} layer lacks the inputs {missing}, and has {extra} to spare"
            raise ValueError(f"{path}: {cause}; fit the weights anew with bench/refit.py")
        layers.append(np.array([saved[layer][name] for name in inputs], np.float32))
    return _core.Network(features, *layers)


def network_text(network: _core.Network, fitted_to: Iterable[str]) -> str:
    """The content of a network's file, with the names of the data sets that it was fitted to."""
    features, layers = network.features, network.layers
    parts = [f'"fitted to": {json.dumps(list(fitted_to))}']
    inputs = _inputs(features, len(layers[2]) - len(features.by_option) - 1)
    for (layer, names), weights in zip(inputs.items(), layers, strict=True):
        rows = np.reshape(weights, (len(names), -1)).round(5).tolist() if names else []
        lines = (f"\n{json.dumps(name)}: {json.dumps(row)}" for name, row in zip(names, rows, strict=True))
        parts.append(f'"{layer}": {{{",".join(lines)}\n}}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _inputs(features: _core.FeatureNames, hidden: int) -> dict[str, list[str]]:
    """The names of the rows of each layer."""
    pooled = [f"pooled {k}" for k in range(_core.NETWORK_POOLED if features.by_witness else 0)]
    inputs = {
        "witness": [*features.by_witness, _BIAS] if pooled else [],
        "hidden": [*pooled, *features.by_option, _BIAS],
        "output": [*(f"hidden {k}" for k in range(hidden)), *features.by_option, _BIAS],
    }
    if any(len({*names}) < len(names) for names in inputs.values()):
        raise ValueError("two inputs of a layer have one name")
    return inputs
