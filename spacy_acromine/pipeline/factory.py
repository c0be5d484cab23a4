"""What is registered with spaCy. Every `spacy.blank()` imports this, so it must stay light."""

import re
from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
from spacy.tokens import Doc
from spacy.util import registry

from ..errors import AcromineError
from .scoring import SCORE_NAMES, score_definitions

_BRACKET = r"[()\[\]{}（）［］【】]"
# Left alone, the punctuation after a bracket would join the next word: `(PCR),and`.
_INFIXES = rf"{_BRACKET}|(?<={_BRACKET})[-,;:./]"


@Language.factory(
    "acromine",
    assigns=[
        "doc._.acronyms",
        "doc._.abbreviations",
        "doc._.unresolved_acronyms",
        "span._.acronym",
        "span._.long_form",
    ],
    default_config={
        "dictionary": "builtin",
        "letter_fallback": True,
        "min_score": None,
        "infer_undefined": False,
        "min_inference_score": None,
        "ignore_case": False,
        "domain": "auto",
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
    dictionary: str | list[str] | None,
    letter_fallback: bool,
    min_score: float | None,
    infer_undefined: bool,
    min_inference_score: float | None,
    ignore_case: bool,
    domain: str,
    # The list comes first, as spaCy 3.7 would otherwise convert it to a mapping, and fail.
    glossary: str | list[list[str]] | dict[str, Any] | None,
    function_words: str | list[str] | None,
    weights: str | None,
    spans_key: str | None,
    scorer: Callable[..., dict[str, Any]] | None,
) -> Pipe:
    from .component import Acromine

    return Acromine(
        nlp,
        name,
        dictionary=dictionary,
        letter_fallback=letter_fallback,
        min_score=min_score,
        infer_undefined=infer_undefined,
        min_inference_score=min_inference_score,
        ignore_case=ignore_case,
        domain=domain,
        glossary=glossary,
        function_words=function_words,
        weights=weights,
        spans_key=spans_key,
        scorer=scorer,
    )


@Language.factory(
    "acromine_entities",
    requires=["doc._.acronyms", "doc.ents"],
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={"overwrite": False, "join_long_forms": False},
)
def make_acromine_entities(
    nlp: Language, name: str, overwrite: bool, join_long_forms: bool
) -> Callable[[Doc], Doc]:
    from .entities import EntityLabeller

    return EntityLabeller(name, overwrite=overwrite, join_long_forms=join_long_forms)


@registry.scorers("spacy_acromine.scorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_definitions


@registry.callbacks("spacy_acromine.split_at_brackets.v1")
def make_bracket_splitter() -> Callable[[Language], Language]:
    return split_at_brackets


def split_at_brackets(nlp: Language) -> Language:
    """Give the short form in `receptor(AR)` a token of its own, if the tokenizer is spaCy's."""
    tokenizer = nlp.tokenizer
    if not isinstance(tokenizer, Tokenizer):
        return nlp
    patterns = [_INFIXES]
    if tokenizer.infix_finditer is not None:
        current = getattr(tokenizer.infix_finditer, "__self__", None)
        if not isinstance(current, re.Pattern):
            raise AcromineError("Cannot add brackets: the tokenizer's infixes are not a regex.")
        if current.pattern.endswith(_INFIXES):
            return nlp
        patterns.insert(0, current.pattern)
    tokenizer.infix_finditer = re.compile("|".join(patterns)).finditer
    return nlp
