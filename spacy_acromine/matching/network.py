"""A small network that scores rows of features."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Network(NamedTuple):
    """One hidden layer. Its outputs are log odds against "no long form stands here"."""

    hidden_weights: Floats
    hidden_bias: Floats
    output_weights: Floats
    output_bias: float

    def __call__(self, rows: Floats) -> Floats:
        hidden = rows @ self.hidden_weights
        hidden += self.hidden_bias
        np.maximum(hidden, 0, out=hidden)
        return hidden @ self.output_weights + self.output_bias
