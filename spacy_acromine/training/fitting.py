"""Fitting a network that chooses among candidates, with numpy alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..detect.network import Network

_RATE = 0.01
_BATCH = 128
_DROPOUT = 0.15
_DECAY = 0.1

Floats = NDArray[np.float32]


class Example(NamedTuple):
    """A site's candidates, and the chance that each is right. What is left of 1 is "none"."""

    features: Floats
    targets: Floats
    # How often it is drawn, beside the others.
    weight: float = 1


def fit_network(
    examples: Sequence[Example],
    names: Sequence[str],
    *,
    members: int,
    hidden: int,
    steps: int,
    seed: int = 0,
) -> Network:
    """Fit several networks side by side, and average their outputs in one wide network."""
    stack, random = _Stack(examples), np.random.default_rng(seed)
    # A feature that no example has must weigh nothing, and not keep its random start.
    is_seen = stack.features.any(axis=0)
    start = np.zeros((len(names), members * hidden), np.float32)
    start[is_seen] = random.normal(0, 0.1, (is_seen.sum(), members * hidden))
    parameters = [
        start,
        np.full(members * hidden, 0.1, np.float32),
        random.normal(0, 0.2, (members, hidden)).astype(np.float32),
        np.zeros(members, np.float32),
    ]
    _descend(parameters, stack, steps, random)
    weights, biases, outputs, offsets = (each.astype(np.float64) for each in parameters)
    return Network(tuple(names), weights, biases, outputs.ravel() / members, float(offsets.mean()))


class _Stack:
    """All examples' rows in one array, from which batches of whole sites are drawn."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.features = np.concatenate([each.features for each in examples])
        self.targets = np.concatenate([each.targets for each in examples])
        self.sizes = np.array([len(each.targets) for each in examples])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.limits = np.cumsum([each.weight for each in examples])

    def draw(self, random: np.random.Generator) -> tuple[Floats, Floats, NDArray[np.int64]]:
        chosen = self.limits.searchsorted(random.random(_BATCH) * self.limits[-1])
        sizes = self.sizes[chosen]
        rows = np.repeat(self.starts[chosen] - (np.cumsum(sizes) - sizes), sizes)
        rows += np.arange(len(rows))
        return self.features[rows], self.targets[rows], sizes


def _descend(
    parameters: list[Floats], stack: _Stack, steps: int, random: np.random.Generator
) -> None:
    """Run AdamW on the cross-entropy of each site's choice, at a rate that falls to zero."""
    means = [np.zeros_like(each) for each in parameters]
    squares = [np.zeros_like(each) for each in parameters]
    for step in range(1, steps + 1):
        rate = _RATE * min(step / 50, 1 - step / steps)
        gradients = _gradients(parameters, *stack.draw(random), random)
        for parameter, gradient, mean, square in zip(
            parameters, gradients, means, squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            parameter -= rate * (mean / (np.sqrt(square) + 1e-6) + _DECAY * parameter)


def _gradients(
    parameters: list[Floats],
    features: Floats,
    targets: Floats,
    sizes: NDArray[np.int64],
    random: np.random.Generator,
) -> list[Floats]:
    weights, bias, outputs, offset = parameters
    members, units = outputs.shape
    hidden = features @ weights + bias
    kept = random.random((len(sizes), len(bias)), np.float32) > _DROPOUT
    gate = ((hidden > 0) & np.repeat(kept, sizes, axis=0)) * np.float32(1 / (1 - _DROPOUT))
    hidden *= gate
    # Each member's output reads its own units alone.
    own = np.repeat(np.eye(members, dtype=np.float32), units, axis=0)
    spread = own * outputs.reshape(-1, 1)
    odds = np.exp(np.clip(hidden @ spread + offset, -30, 30))
    totals = np.add.reduceat(odds, np.cumsum(sizes) - sizes) + 1
    error = (odds / np.repeat(totals, sizes, axis=0) - targets[:, None]) / _BATCH
    backward = (error @ spread.T) * gate
    by_output = ((hidden.T @ error) * own).sum(1).reshape(members, units)
    return [features.T @ backward, backward.sum(0), by_output, error.sum(0)]
