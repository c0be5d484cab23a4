"""The component's part in `nlp.evaluate`. The factory imports this, so it must stay light."""

from collections.abc import Iterable
from typing import Any

from spacy.training import Example

SCORE_NAMES = ("acronyms_p", "acronyms_r", "acronyms_f")


def score_definitions(examples: Iterable[Example], **kwargs: Any) -> dict[str, float | None]:
    """Compare each document's defined pairs with those in its reference's `doc._.acronyms`."""
    from ..evaluation.scores import defined_pairs, score_sets
    from .extensions import read_mentions

    scores = score_sets(
        (defined_pairs(read_mentions(each.predicted)), defined_pairs(read_mentions(each.reference)))
        for each in examples
    )
    if not scores.gold:
        return dict.fromkeys(SCORE_NAMES)
    return dict(zip(SCORE_NAMES, (scores.precision, scores.recall, scores.f1), strict=True))
