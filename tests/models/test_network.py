"""The small network against its formula, and its weights files."""

import numpy as np
import pytest

from etymon import _core
from etymon.models.network import load_network, network_text

PLAIN = _core.FeatureNames(["a", "b", "c"])
POOLING = _core.FeatureNames(["a", "b", "c"], ["x", "y"])


def random_layers(features, hidden):
    random, pooled = np.random.default_rng(hidden), 30 * bool(features.by_witness)
    shapes = [(3, 32) if pooled else (0, 0), (pooled + 4, hidden), (hidden + 4, 1)]
    return [random.normal(0, 0.5, shape).round(3) for shape in shapes]


def formula(layers, own, witnesses):
    first, second, last = layers
    pooled = []
    if witnesses is not None:
        units = witnesses @ first[:-1] + first[-1]
        heads = zip(np.split(np.maximum(units[:, :-2], 0), 2, axis=1), np.exp(units[:, -2:]).T, strict=True)
        pooled = np.concatenate([np.average(share, axis=0, weights=attention) for share, attention in heads])
    return np.r_[np.maximum(np.r_[pooled, own, 1] @ second, 0), own, 1] @ last[:, 0]


@pytest.mark.parametrize("hidden", [1, 12, 32, 49, 64])
@pytest.mark.parametrize("features", [PLAIN, POOLING])
def test_scores_follow_the_formula(features, hidden):
    layers, random = random_layers(features, hidden), np.random.default_rng(0)
    own, rows = random.normal(size=(5, 3)), random.normal(size=(5, 4, 2)) if features.by_witness else None
    expected = [formula(layers, own[k], None if rows is None else rows[k]) for k in range(5)]
    assert _core.Network(features, *layers).scores(own, rows) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("features", [PLAIN, POOLING])
def test_a_file_gives_back_its_network(tmp_path, features):
    network, path = _core.Network(features, *random_layers(features, 7)), tmp_path / "weights.json"
    path.write_text(network_text(network, ["made up"]))
    assert load_network(path, features).layers == network.layers


def test_weights_go_by_name_and_other_names_fail(tmp_path):
    network, path = _core.Network(PLAIN, *random_layers(PLAIN, 7)), tmp_path / "weights.json"
    path.write_text(network_text(network, []))
    moved = load_network(path, _core.FeatureNames(["c", "a", "b"]))
    assert moved.scores([3, 1, 2]) == pytest.approx(network.scores([1, 2, 3]), abs=1e-5)
    with pytest.raises(ValueError, match=r"lacks the inputs \['d'\], and has \['c'\]"):
        load_network(path, _core.FeatureNames(["a", "b", "d"]))
    with pytest.raises(ValueError, match=r"witness layer lacks"):
        load_network(path, POOLING)
    with pytest.raises(ValueError, match="one name"):
        load_network(path, _core.FeatureNames(["a", "b", "c", "c"]))


def test_features_that_do_not_fit_are_refused():
    plain, pooling = (_core.Network(features, *random_layers(features, 4)) for features in (PLAIN, POOLING))
    for network, own, rows in (plain, 4, 0), (plain, 3, 2), (pooling, 3, 0), (pooling, 3, 3), (pooling, 6, 6):
        with pytest.raises(ValueError, match="do not fit"):
            network.scores(np.ones(own), np.ones(rows))
