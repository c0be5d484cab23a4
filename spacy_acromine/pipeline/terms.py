"""The factory of `acromine_terms`. spaCy imports it for every pipeline, so it stays light."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "acromine_terms",
    assigns=["doc.spans"],
    default_config={"terms": None, "spans_key": "terms", "min_score": None, "overlaps": False},
)
def make_acromine_terms(
    nlp: Language,
    name: str,
    terms: str | None,
    spans_key: str,
    min_score: float | None,
    overlaps: bool,
) -> Any:
    from .terms_component import TermMarker

    return TermMarker(
        nlp, name, terms=terms, spans_key=spans_key, min_score=min_score, overlaps=overlaps
    )
