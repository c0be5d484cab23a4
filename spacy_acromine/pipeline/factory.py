"""What is registered with spaCy. Every `spacy.blank()` imports this, so it must stay light."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.util import registry

from .scoring import SCORE_NAMES, score_definitions
from .tokenizer import split_at_brackets


@Language.factory(
    "acromine",
    assigns=["doc._.acronyms", "doc._.abbreviations", "span._.acronym", "span._.long_form"],
    default_config={
        "dictionary": "builtin",
        "letter_fallback": True,
        "min_score": None,
        "infer_undefined": False,
        "min_inference_score": None,
        "glossary": None,
        "function_words": None,
        "weights": None,
        "spans_key": None,
        "scorer": {"@scorers": "spacy_acromine.scorer.v1"},
    },
    # Any weight would dilute the score by which other components are trained.
    default_score_weights=dict.fromkeys(SCORE_NAMES, 0.0),
)
def make_acromine(
    nlp: Language,
    name: str,
    dictionary: str | None,
    letter_fallback: bool,
    min_score: float | None,
    infer_undefined: bool,
    min_inference_score: float | None,
    glossary: str | dict[str, str] | None,
    function_words: str | list[str] | None,
    weights: str | None,
    spans_key: str | None,
    scorer: Callable[..., dict[str, Any]] | None,
) -> Pipe:
    from .component import Acromine

    return Acromine(
        nlp.lang or "xx",
        name,
        dictionary=dictionary,
        letter_fallback=letter_fallback,
        min_score=min_score,
        infer_undefined=infer_undefined,
        min_inference_score=min_inference_score,
        glossary=glossary,
        function_words=function_words,
        weights=weights,
        spans_key=spans_key,
        scorer=scorer,
    )


@registry.scorers("spacy_acromine.scorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_definitions


@registry.callbacks("spacy_acromine.split_at_brackets.v1")
def make_bracket_splitter() -> Callable[[Language], Language]:
    return split_at_brackets
