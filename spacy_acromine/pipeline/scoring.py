"""The component's scorer, for `nlp.evaluate` and `spacy benchmark accuracy`."""

from collections.abc import Iterable
from typing import Any

from spacy.training import Example

from .storage import read_mentions

SCORE_NAMES = ("acronyms_p", "acronyms_r", "acronyms_f")


def score_definitions(examples: Iterable[Example], **kwargs: Any) -> dict[str, float | None]:
    """Compare each document's defined pairs with those in its reference's `doc._.acronyms`."""
    # Evaluation brings in lxml, and spaCy imports this module for every pipeline.
    from ..evaluation.scores import defined_pairs, score_sets

    scores = score_sets(
        (defined_pairs(read_mentions(each.predicted)), defined_pairs(read_mentions(each.reference)))
        for each in examples
    )
    if not scores.gold:
        return dict.fromkeys(SCORE_NAMES)
    return dict(zip(SCORE_NAMES, (scores.precision, scores.recall, scores.f1), strict=True))
