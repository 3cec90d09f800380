"""The network of cpp/include/etymon/models/network.hpp in JAX, and its fitting."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import ArrayLike, NDArray

from etymon import _core

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Layers: TypeAlias = Sequence[Any]  # the three matrices, of NumPy or JAX

_HEADS, _POOLED = _core.NETWORK_HEADS, _core.NETWORK_POOLED
_WARM_UP = 30  # steps

# A step is too small to gain from threads.
os.environ.setdefault("NPROC", "1")
jax.config.update("jax_cpu_enable_async_dispatch", False)


class Examples(NamedTuple):
    """Choices with known answers. If each has one option, they are questions of yes or no.

    Attributes:
        by_option: A row for each option, choice by choice.
        by_witness: A row for each witness of each option, in half precision to save memory.
        right: For each option, the probability that it should get.
        options: How many each choice has. Likewise `witnesses`.
    """

    by_option: Floats
    by_witness: Floats
    right: Floats
    options: Ints
    witnesses: Ints

    @classmethod
    def of_batch(cls, batch: _core.Batch, features: _core.FeatureNames) -> "Examples":
        options = batch.options
        right = np.zeros(options.sum(), np.float32)
        right[np.cumsum(options) - options + batch.right] = 1
        rows = batch.by_witness.astype(np.float16).reshape(options @ batch.witnesses, len(features.by_witness))
        return cls(batch.by_option.reshape(-1, len(features.by_option)), rows, right, options, batch.witnesses)

    @classmethod
    def yes_or_no(cls, rows: Floats, answers: ArrayLike) -> "Examples":
        ones = np.ones(len(rows), np.int32)
        return cls(rows, np.empty((0, 0), np.float16), np.asarray(answers, np.float32), ones, 0 * ones)

    @classmethod
    def joined(cls, parts: Iterable["Examples"]) -> "Examples":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class Settings(NamedTuple):
    """Of AdamW, with a rate that falls to 0.

    Attributes:
        batch: Choices a step.
        hidden: Units. With none, this is logistic regression.
        decay: The share of each weight that a step takes away, over the rate.
        penalty: Half of this times each squared weight is added to the loss.
        standardise: Fit to features of options with mean 0 and variance 1. The result takes them as they are.
    """

    steps: int
    batch: int
    rate: float
    hidden: int = 32
    decay: float = 0.0
    penalty: float = 0.0
    standardise: bool = False
    seed: int = 1


class Minibatch(NamedTuple):
    """Some of the examples, padded to sizes that are compiled once. Padding belongs to no option and to no choice."""

    by_option: Floats
    by_witness: Floats
    right: Floats
    choice: Ints  # of each option
    option: Ints  # of each row of a witness


def scores(layers: Layers, by_option: Any, by_witness: Any, option: Any) -> Any:
    """As `_core.Network.scores`. `option` says whose each row of `by_witness` is."""
    witness, hidden, output = layers
    inputs = by_option
    if witness.size:
        units = by_witness.astype(jnp.float32) @ witness[:-1] + witness[-1]
        attention = jnp.exp(units[:, _POOLED:].clip(-30, 30))
        weighted = jax.nn.relu(units[:, :_POOLED]) * attention.repeat(_POOLED // _HEADS, axis=1)
        sums = jax.ops.segment_sum(jnp.hstack([weighted, attention]), option, len(by_option), indices_are_sorted=True)
        totals = jnp.where(sums[:, _POOLED:] > 0, sums[:, _POOLED:], 1)
        inputs = jnp.hstack([sums[:, :_POOLED] / totals.repeat(_POOLED // _HEADS, axis=1), by_option])
    return jnp.hstack([jax.nn.relu(inputs @ hidden[:-1] + hidden[-1]), by_option]) @ output[:-1, 0] + output[-1, 0]


def fit(
    features: _core.FeatureNames, examples: Examples, settings: Settings, start: Mapping[str, float] | None = None
) -> _core.Network:
    """Minimise the code length of the right answers. `start` gives some features their first weight in the output."""
    random = np.random.default_rng(settings.seed)
    layers = _initial(features, settings.hidden, start or {}, random)
    if settings.standardise:
        centre, spread = examples.by_option.mean(axis=0), examples.by_option.std(axis=0) + 1e-3
        examples = examples._replace(by_option=(examples.by_option - centre) / spread)
    yes_or_no = bool((examples.options == 1).all())
    state = _optimiser(settings, 0.0).init(layers)
    for step, batch in enumerate(_minibatches(examples, settings, random)):
        rate = settings.rate * min((step + 1) / _WARM_UP, 1 - step / settings.steps)
        layers, state = _step(layers, state, batch, rate, settings, yes_or_no)
    found = [np.array(layer) for layer in layers]
    for layer in found[1:] if settings.standardise else ():
        own = layer[-1 - len(centre) : -1]
        own /= spread[:, None]
        layer[-1] -= centre @ own
    if not settings.hidden:  # the core needs one unit, which stays silent
        found[1:] = np.pad(found[1], ((0, 0), (0, 1))), np.pad(found[2], ((1, 0), (0, 0)))
    return _core.Network(features, *found)


def _initial(
    features: _core.FeatureNames, hidden: int, start: Mapping[str, float], random: np.random.Generator
) -> Layers:
    rows, own = len(features.by_witness), len(features.by_option)
    shapes = (
        (rows + 1, _POOLED + _HEADS if rows else 0),
        (_POOLED * bool(rows) + own + 1, hidden),
        (hidden + own + 1, 1),
    )
    layers = [random.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in shapes]
    layers[2] /= 10
    for name, weight in start.items():
        layers[2][hidden + features.by_option.index(name)] = weight
    return layers


def _minibatches(examples: Examples, settings: Settings, random: np.random.Generator) -> Iterable[Minibatch]:
    options, witnesses, wanted = examples.options, examples.witnesses, settings.steps * settings.batch
    rows = options * witnesses
    epochs = [random.permutation(len(options)) for _ in range(wanted // len(options) + 1)]
    order = np.concatenate(epochs)[:wanted].reshape(settings.steps, -1)
    most_options, most_rows = (int(sizes[order].sum(axis=1).max()) for sizes in (options, rows))
    first_options, first_rows = (np.cumsum(sizes) - sizes for sizes in (options, rows))

    def padded(values: Ints, size: int, filler: int) -> Ints:
        return np.concatenate([values, np.full(size - len(values), filler)], dtype=np.int32)

    def places(starts: Ints, sizes: Ints, size: int) -> Ints:
        return padded(np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum()), size, 0)

    for chosen in order:
        counts = options[chosen]
        taken = places(first_options[chosen], counts, most_options)
        choice = np.repeat(np.arange(len(chosen)), counts)
        yield Minibatch(
            examples.by_option.take(taken, axis=0),
            examples.by_witness.take(places(first_rows[chosen], rows[chosen], most_rows), axis=0),
            examples.right[taken],
            padded(choice, most_options, len(chosen)),
            padded(np.repeat(np.arange(len(choice)), witnesses[chosen][choice]), most_rows, most_options),
        )


def _optimiser(settings: Settings, rate: Any) -> Any:
    return optax.adamw(rate, b2=0.99, eps=1e-6, weight_decay=settings.decay)


def _loss(layers: Layers, batch: Minibatch, settings: Settings, yes_or_no: bool) -> Any:
    """In nats a choice."""
    found = scores(layers, batch.by_option, batch.by_witness, batch.option)
    if yes_or_no:
        nats = optax.sigmoid_binary_cross_entropy(found, batch.right)
    else:
        # The padding is a choice of its own, which costs nothing.
        best = jax.ops.segment_max(jax.lax.stop_gradient(found), batch.choice, settings.batch + 1)
        found -= best[batch.choice]
        totals = jax.ops.segment_sum(jnp.exp(found), batch.choice, settings.batch + 1)
        nats = (batch.choice < settings.batch) * batch.right * (jnp.log(totals[batch.choice]) - found)
    return nats.sum() / settings.batch + settings.penalty / 2 * sum(jnp.square(layer[:-1]).sum() for layer in layers)


@partial(jax.jit, static_argnames=("settings", "yes_or_no"))
def _step(layers: Layers, state: Any, batch: Minibatch, rate: float, settings: Settings, yes_or_no: bool) -> Any:
    gradient = jax.grad(_loss)(layers, batch, settings, yes_or_no)
    updates, state = _optimiser(settings, rate).update(gradient, state, layers)
    return optax.apply_updates(layers, updates), state
