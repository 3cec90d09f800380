"""The network of cpp/include/etymon/prediction/network.hpp in NumPy, with its gradient, and its training by Adam."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.float32]
Integers: TypeAlias = NDArray[np.int32]
Shapes: TypeAlias = Sequence[tuple[int, int]]

HEADS = 2


class Lessons(NamedTuple):
    """What `LanguagePredictor.lessons` returns."""

    by_witness: Floats
    by_option: Floats
    options: Integers
    witnesses: Integers
    right: Integers


def joined(parts: Sequence[Lessons]) -> Lessons:
    return Lessons(*map(np.concatenate, zip(*parts, strict=True)))


def layers_of(weights: Floats, shapes: Shapes) -> list[Floats]:
    """Views of the three matrices."""
    stops = np.cumsum([inputs * outputs for inputs, outputs in shapes])
    return [part.reshape(shape) for part, shape in zip(np.split(weights, stops[:-1]), shapes, strict=True)]


def loss_and_gradient(weights: Floats, shapes: Shapes, lessons: Lessons) -> tuple[float, Floats]:
    """The mean of -log P(right option), in nats."""
    first, second, last = layers_of(weights, shapes)
    rows, own = lessons.by_witness.astype(np.float32), lessons.by_option
    sizes = np.repeat(lessons.witnesses, lessons.options)
    bounds, owner = np.r_[0, np.cumsum(sizes)], np.repeat(np.arange(len(sizes)), sizes)
    share = (first.shape[1] - HEADS) // HEADS

    heads = []
    for head in range(HEADS):
        part = slice(head * share, (head + 1) * share)
        units = np.maximum(rows @ first[:-1, part] + first[-1, part], 0)
        attention = np.exp(np.clip(rows @ first[:-1, head - HEADS] + first[-1, head - HEADS], -30, 30))
        attention /= np.add.reduceat(attention, bounds[:-1])[owner]
        heads.append((part, units, attention, csr_array((attention, np.arange(len(rows)), bounds)) @ units))
    inputs = np.hstack([*(pooled for *_, pooled in heads), own, np.ones((len(own), 1), np.float32)])
    top = np.hstack([np.maximum(inputs @ second, 0), own])
    scores = top @ last[:, 0]
    starts = np.cumsum(lessons.options) - lessons.options
    scores -= np.repeat(np.maximum.reduceat(scores, starts), lessons.options)
    scores -= np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), lessons.options)

    gradient = np.zeros_like(weights)
    d_first, d_second, d_last = layers_of(gradient, shapes)
    d_scores = np.exp(scores)
    d_scores[starts + lessons.right] -= 1
    d_scores /= len(starts)
    d_last[:, 0] = d_scores @ top
    width = second.shape[1]
    d_hidden = d_scores[:, None] * last[:width, 0] * (top[:, :width] > 0)
    d_second[:] = inputs.T @ d_hidden
    for head, (part, units, attention, pooled) in enumerate(heads):
        d_pooled = d_hidden @ second[part].T
        d_units = np.repeat(d_pooled, sizes, axis=0)
        d_attention = attention * (np.einsum("ij,ij->i", d_units, units) - (d_pooled * pooled).sum(1)[owner])
        d_units *= units > 0
        d_units *= attention[:, None]
        d_first[:-1, part], d_first[-1, part] = rows.T @ d_units, np.ones(len(rows), np.float32) @ d_units
        d_first[:-1, head - HEADS] = d_attention @ rows
    return -float(scores[starts + lessons.right].mean()), gradient


def initial(shapes: Shapes, seed: int) -> Floats:
    random = np.random.default_rng(seed)
    scales = (1.0, 1.0, 0.1)
    parts = [
        random.normal(0, scale / inputs**0.5, inputs * outputs)
        for (inputs, outputs), scale in zip(shapes, scales, strict=True)
    ]
    return np.concatenate(parts).astype(np.float32)


def trained(
    start: Floats,
    shapes: Shapes,
    parcels: Sequence[Lessons],
    *,
    epochs: int,
    rate: float,
    decay: float,
    batch: int = 24,
) -> Floats:
    """Adam with weight decay, and a rate that falls to 0. A step learns from `batch` of the parcels."""
    random = np.random.default_rng(0)
    weights, mean, square = start.copy(), np.zeros_like(start), np.zeros_like(start)
    order = np.concatenate([random.permutation(len(parcels)) for _ in range(epochs)])
    steps = len(order) // batch
    for step in range(steps):
        lessons = joined([parcels[k] for k in order[step * batch : (step + 1) * batch]])
        gradient = loss_and_gradient(weights, shapes, lessons)[1]
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient * gradient - square)
        pace = rate * min((step + 1) / 30, 1 - step / steps)
        weights -= pace * (mean / (np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-6) + decay * weights)
    return weights
