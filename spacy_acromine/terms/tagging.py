"""The roles of words as a spaCy model's tagger sees them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from ..errors import AcromineError
from .roles import ADJECTIVE, LABEL, NOUN, PARTICIPLE, STOP, Roles
from .tokens import TOKEN

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Token

_UNUSED_PIPES = ["parser", "senter", "ner", "lemmatizer", "entity_linker", "acromine"]
# A model's memory grows with the text, so a long one is tagged in pieces, cut at spaces.
_PIECE = re.compile(r".{1,5000}(?:\s|\Z)|.{1,5000}", re.DOTALL)
_BATCH_SIZE = 32
_CONJUNCTION = "c"
_ROLES = {
    "NOUN": NOUN, "PROPN": NOUN, "X": NOUN, "ADJ": ADJECTIVE, "NUM": LABEL, "CCONJ": _CONJUNCTION,
}  # fmt: skip
# `acute and chronic pain`. The paper leaves such phrases out.
_COORDINATION = re.compile(f"{ADJECTIVE}{_CONJUNCTION}{ADJECTIVE}[{ADJECTIVE}{NOUN}{LABEL}]*")


@lru_cache(maxsize=1)
def load_tagger(model: str, lang: str) -> "Language":
    """Load a model by name or path, and make sure that it tags this language."""
    import spacy

    try:
        nlp = spacy.load(model, exclude=_UNUSED_PIPES)
    except (OSError, ValueError) as error:
        raise AcromineError(
            f"Cannot load the model {model!r}. Install it, as with `python -m spacy download "
            f"en_core_web_sm`, or give its folder. {error}"
        ) from None
    if nlp.lang != lang:
        raise AcromineError(
            f"The model {model!r} is for language {nlp.lang!r}, but the text is {lang!r}. "
            "Set the language (--lang) to match."
        )
    if not nlp("A test.").has_annotation("POS"):
        raise AcromineError(
            f"The model {model!r} gives no parts of speech. Use one with a tagger, or none."
        )
    return nlp


def tag_roles(text: str, nlp: "Language", roles: Roles) -> str:
    """Give a role for each of the text's tokens."""
    by_character = "".join(_character_roles(text, nlp))
    tagged = []
    for token in TOKEN.finditer(text):
        word = token[0]
        # The model splits compounds and possessives; the last piece decides.
        role = by_character[token.end() - (3 if word.endswith(("'s", "’s")) else 1)]
        if role != _CONJUNCTION and roles.filtered[word] != NOUN:
            role = roles.filtered[word]
        elif not word.isalpha():
            role = ADJECTIVE if role in (ADJECTIVE, PARTICIPLE) else roles.guessed[word]
        tagged.append(role)
    found = _COORDINATION.sub(lambda phrase: STOP * len(phrase[0]), "".join(tagged))
    if nlp.lang != "en":
        # Adjectives may follow their noun: `resonancia magnética`.
        found = re.sub(f"(?<={NOUN}){ADJECTIVE}+", lambda run: NOUN * len(run[0]), found)
    return found


def _character_roles(text: str, nlp: "Language") -> Iterator[str]:
    for doc in nlp.pipe(_PIECE.findall(text), batch_size=_BATCH_SIZE):
        for token in doc:
            yield _role(token) * len(token.text_with_ws)


def _role(token: "Token") -> str:
    if token.pos_ == "VERB" and "VerbForm=Part" in token.morph:
        return PARTICIPLE
    return _ROLES.get(token.pos_, STOP)
