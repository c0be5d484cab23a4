"""Scoring term rankings against a terminology, as Wermter and Hahn do."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..terms.measures import MEASURES, rank
from ..terms.survey import Survey
from ..terms.words import Key

# The percentages of the list that tables show.
PERCENTAGES = (1, 5, 10, 20, 30, 50, 75, 100)


class Curve:
    """Precision and recall at every place of one ranked list."""

    def __init__(self, is_true: NDArray[np.bool_]) -> None:
        hits = np.cumsum(is_true)
        self.precisions = hits / np.arange(1, len(hits) + 1)
        self.recalls = hits / max(is_true.sum(), 1)
        self.average_precision = float(self.precisions[is_true].mean()) if is_true.any() else 0.0

    def at(self, percentage: int) -> tuple[float, float]:
        """Give precision and recall for the top of the list, rounded up to whole candidates."""
        place = -(-percentage * len(self.precisions) // 100) - 1
        return float(self.precisions[place]), float(self.recalls[place])


@dataclass(frozen=True)
class Evaluation:
    """How well each measure ranks the candidates of one length."""

    length: int
    cut_off: int
    candidates: int
    true_terms: int
    curves: Mapping[str, Curve]

    @property
    def baseline(self) -> float:
        """The precision of picking candidates blindly."""
        return self.true_terms / self.candidates


def evaluate_terms(survey: Survey, terminology: Container[Key]) -> list[Evaluation]:
    """Score every measure, at each length that has candidates."""
    scores = []
    for length in survey.lengths:
        wordings, keys = survey.counts[length].wordings, survey.counts[length].keys
        if not wordings:
            continue
        true = {wording for wording, key in zip(wordings, keys, strict=True) if key in terminology}
        curves = {
            name: Curve(np.array([term.term in true for term in rank(survey, measure, [length])]))
            for name, measure in MEASURES.items()
        }
        scores.append(Evaluation(length, survey.cut_offs[length], len(wordings), len(true), curves))
    return scores
