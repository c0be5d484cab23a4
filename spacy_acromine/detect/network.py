"""A small network that scores rows of named features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import AcromineError
from .rows import Row

Floats = NDArray[np.float64]
_DIGITS = 4


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer. Its outputs are log odds against "none of these is right"."""

    # The feature that each row of `hidden_weights` belongs to.
    names: tuple[str, ...]
    hidden_weights: Floats
    hidden_bias: Floats
    output_weights: Floats
    output_bias: float

    def __post_init__(self) -> None:
        units = len(self.hidden_bias)
        arrays = self.hidden_weights, self.hidden_bias, self.output_weights
        if [each.shape for each in arrays] != [(len(self.names), units), (units,), (units,)]:
            raise ValueError("the layers do not fit each other or the features")
        if not all(np.isfinite(each).all() for each in (*arrays, self.output_bias)):
            raise ValueError("a weight is not a number")

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Network":
        return cls(
            tuple(content["features"]),
            np.array(list(content["features"].values()), float),
            np.array(content["hidden_bias"], float),
            np.array(content["output_weights"], float),
            float(content["output_bias"]),
        )

    def to_json(self) -> dict[str, Any]:
        rows = self.hidden_weights.round(_DIGITS).tolist()
        return {
            "features": dict(zip(self.names, rows, strict=True)),
            "hidden_bias": self.hidden_bias.round(_DIGITS).tolist(),
            "output_weights": self.output_weights.round(_DIGITS).tolist(),
            "output_bias": round(self.output_bias, _DIGITS),
        }

    def for_features(self, names: Sequence[str]) -> "Network":
        """Give the network that reads these columns. One that it never saw weighs nothing."""
        rows = dict(zip(self.names, self.hidden_weights, strict=True))
        if unknown := sorted(rows.keys() - set(names)):
            raise AcromineError(
                f"the weights need features that this version lacks ({', '.join(unknown)}); "
                "upgrade spacy-acromine, or train them again"
            )
        nothing = np.zeros_like(self.hidden_bias)
        weights = np.array([rows.get(name, nothing) for name in names])
        return replace(self, names=tuple(names), hidden_weights=weights)

    def with_rules(self, rules: Mapping[str, float]) -> "Network":
        """Add log odds for features that are 0 or 1. Each gets a unit that passes it through."""
        passing = np.array([[name == rule for rule in rules] for name in self.names])
        return replace(
            self,
            hidden_weights=np.hstack([self.hidden_weights, passing]),
            hidden_bias=np.append(self.hidden_bias, [0] * len(rules)),
            output_weights=np.append(self.output_weights, list(rules.values())),
        )

    def logits(self, rows: Sequence[Row]) -> list[float]:
        """Score rows whose values stand in the order of `names`."""
        matrix = np.frombuffer(b"".join(rows), np.float32).reshape(len(rows), len(self.names))
        return self(matrix.astype(np.float64)).tolist()

    def __call__(self, features: Floats) -> Floats:
        """Score a matrix with a column for each of `names`."""
        hidden = features.dot(self.hidden_weights)
        hidden += self.hidden_bias
        np.maximum(hidden, 0, out=hidden)
        return hidden.dot(self.output_weights) + self.output_bias
