"""Splitting tokens at brackets, so that `receptor(AR)` gives the short form a token of its own."""

import re

from spacy.language import Language
from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]

from ..errors import AcromineError

_BRACKET = r"[()\[\]{}（）［］【】]"
# Left alone, the punctuation after a bracket would join the next word: `(PCR),and`.
_INFIXES = rf"{_BRACKET}|(?<={_BRACKET})[-,;:./]"


def split_at_brackets(nlp: Language) -> Language:
    """Add brackets to the infixes of spaCy's rule-based tokenizer. Others are left as they are."""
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
