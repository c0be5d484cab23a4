"""Scoring term rankings against a terminology, as Wermter and Hahn do."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..memo import Memo
from ..terms.run import Rankings
from ..terms.words import Key, get_forms

# The percentages of the list that tables show.
PERCENTAGES = (1, 5, 10, 20, 30, 50, 75, 100)


class Curve:
    """Precision and recall at every place of one ranked list."""

    def __init__(self, is_true: NDArray[np.bool_]) -> None:
        self.candidates, self.true_terms = len(is_true), int(is_true.sum())
        hits = np.cumsum(is_true)
        self.precisions = hits / np.arange(1, len(hits) + 1)
        self.recalls = hits / max(self.true_terms, 1)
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
    curves: Mapping[str, Curve]

    @property
    def reference(self) -> Curve:
        """A curve of the paper's candidates, if there are any: `default` has its own."""
        return self.curves.get("frequency") or self.curves["default"]

    @property
    def baseline(self) -> float:
        """The precision of picking candidates blindly."""
        return self.reference.true_terms / self.reference.candidates


def evaluate_terms(rankings: Rankings, terminology: Container[Key], lang: str) -> list[Evaluation]:
    """Score every measure, at each length that has candidates."""
    is_true = Memo[str, bool](lambda term: get_forms(lang).key(term) in terminology)
    evaluations = []
    for length, cut_off in rankings.cut_offs.items():
        curves = {
            measure: Curve(np.array(verdicts))
            for measure, terms in rankings.terms.items()
            if (verdicts := [is_true[term.term] for term in terms if term.length == length])
        }
        if curves:
            evaluations.append(Evaluation(length, cut_off, curves))
    return evaluations
