"""A small network that scores rows of features."""

from collections.abc import Sequence
from struct import pack
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Network(NamedTuple):
    """One hidden layer. Its outputs are log odds against "no long form stands here"."""

    hidden_weights: Floats
    hidden_bias: Floats
    output_weights: Floats
    output_bias: float

    @classmethod
    def from_lists(cls, lists: list[Any]) -> "Network":
        hidden_weights, hidden_bias, output_weights = (np.array(each, float) for each in lists[:3])
        return cls(hidden_weights, hidden_bias, output_weights, float(lists[3]))

    def to_lists(self) -> list[Any]:
        return [np.round(part, 4).tolist() for part in self]

    def logits(self, rows: Sequence[tuple[float, ...]]) -> list[float]:
        # `struct` converts a mix of bools, ints and floats several times faster than numpy does.
        width = len(self.hidden_weights)
        layout = f"{width}d"
        features = np.ndarray(
            (len(rows), width), float, b"".join([pack(layout, *row) for row in rows])
        )
        return self(features).tolist()

    def __call__(self, features: Floats) -> Floats:
        hidden = features.dot(self.hidden_weights)
        hidden += self.hidden_bias
        np.maximum(hidden, 0, out=hidden)
        return hidden.dot(self.output_weights) + self.output_bias
