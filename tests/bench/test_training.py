"""The trainer of bench/training: its forward pass is the core's, and it finds a planted rule."""

import numpy as np
import pytest

from etymon import _core
from etymon.tasks.cognates.calibration import fitted_calibration
from etymon.tasks.predict.weights import fitted_networks
from training.data import family, folds

pytestmark = pytest.mark.process  # JAX is kept from the sanitizers


@pytest.fixture
def trainer():
    return pytest.importorskip("training.trainer", reason="needs the dependency group `training`")


@pytest.mark.parametrize("network", [*fitted_networks(), *fitted_calibration()])
def test_the_forward_pass_is_that_of_the_core(trainer, network):
    random, names, (witness, hidden, output) = np.random.default_rng(1), network.features, network.layers
    counts, units = [3, 1, 12, 2], len(output) - len(names.by_option) - 1
    own = random.normal(size=(len(counts), len(names.by_option))).astype(np.float32)
    rows = [random.normal(size=(count, len(names.by_witness))).astype(np.float32) for count in counts]
    layers = np.reshape(witness, (-1, 32)), np.reshape(hidden, (-1, units)), np.reshape(output, (-1, 1))
    found = trainer.scores(layers, own, np.concatenate(rows), np.repeat(range(len(counts)), counts))
    assert np.asarray(found) == pytest.approx(np.concatenate([*map(network.scores, own, rows)]), abs=1e-3)


def test_the_odds_of_yes_are_learned_from_features_of_any_scale(trainer):
    random = np.random.default_rng(1)
    rows = random.normal([500, 0], [100, 0.05], (4000, 2)).astype(np.float32)
    chances = 1 / (1 + np.exp(20 * np.abs(rows[:, 1]) - (rows[:, 0] - 400) / 100))
    examples = trainer.Examples.yes_or_no(rows, random.random(4000) < chances)
    settings = trainer.Settings(steps=300, batch=256, rate=0.03, hidden=8, standardise=True)
    log_odds = trainer.fit(_core.FeatureNames(["a", "b"]), examples, settings).scores(rows)
    assert np.abs(1 / (1 + np.exp(-log_odds)) - chances).mean() < 0.03


def test_a_choice_learns_to_heed_the_honest_witness(trainer):
    """Each witness names an option. Only the first is right, and it bears a mark."""
    random = np.random.default_rng(1)
    options, witnesses = random.integers(2, 5, 600), random.integers(1, 6, 600)
    votes = [np.arange(n)[:, None] == random.integers(n, size=w) for n, w in zip(options, witnesses, strict=True)]
    rows = [np.stack(np.broadcast_arrays(vote, np.arange(vote.shape[1]) == 0), axis=2) for vote in votes]
    by_witness = np.concatenate([row.reshape(-1, 2) for row in rows]).astype(np.float16)
    right = np.concatenate([vote[:, 0] for vote in votes]).astype(np.float32)
    examples = trainer.Examples(np.ones((options.sum(), 1), np.float32), by_witness, right, options, witnesses)
    names = _core.FeatureNames(["constant"], ["names it", "honest"])
    network = trainer.fit(names, examples, trainer.Settings(steps=200, batch=32, rate=0.02))
    assert all(row[network.scores(np.ones(len(row)), row).argmax(), 0, 0] for row in rows)


def test_a_family_is_in_one_fold():
    names = ["bai", "allenbai", "uralex", "starling", "one", "another"]
    groups = folds(names, 3)
    assert [sum(family(name) in group for name in names) for group in groups] == [2, 2, 2]
    assert {family("bai")} == {family("allenbai")} in groups
