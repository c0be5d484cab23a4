"""The scan step: a batch of texts to its tokens, noun phrases and definitions."""

from array import array
from collections import defaultdict
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from ..language.normaliser import Normaliser
from ..language.words import tidy
from ..resolving.resolver import Resolver
from .chunking import find_phrases
from .forms import get_forms
from .hashing import hash_words
from .roles import get_roles
from .scan_files import Definition, write_batch
from .tagging import load_tagger, tag_roles
from .tokens import TOKEN, is_word

# Raise this when tokens, roles, keys or the scan files change, so that kept scans are redone.
_SCAN_VERSION = 1


def scan_batch(texts: list[str], folder: Path, normaliser: Normaliser, model: str | None) -> None:
    roles = get_roles(normaliser)
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    tokens, phrases, sizes = array("i"), array("i"), []
    for text in texts:
        found = TOKEN.findall(text)
        if model is None:
            sequence = "".join(map(roles.guessed.__getitem__, found))
        else:
            sequence = tag_roles(text, load_tagger(model, normaliser.lang), roles)
        for start, length in find_phrases(sequence):
            phrases.extend((len(tokens) + start, length))
        tokens.extend(map(numbers.__getitem__, found))
        sizes.append(len(found))
    forms = get_forms(normaliser.lang)
    # A word that a line end broke is made whole.
    vocabulary = [token if token.isalnum() else "".join(tidy(token).split()) for token in numbers]
    write_batch(
        folder,
        vocabulary,
        _find_definitions(texts, normaliser),
        tokens=np.array(tokens, np.int32),
        sizes=np.array(sizes, np.int32),
        phrases=np.array(phrases, np.int32).reshape(-1, 2),
        is_word=np.array([is_word(token) for token in numbers], bool),
        as_modifier=hash_words(forms.modifiers[token] for token in vocabulary),
        as_head=hash_words(forms.heads[token] for token in vocabulary),
    )


def describe_scan(normaliser: Normaliser, model: str | None) -> dict[str, Any]:
    """Give all that the scan files depend on, apart from the texts."""
    meta = {} if model is None else load_tagger(model, normaliser.lang).meta
    return {
        "terms_version": _SCAN_VERSION,
        "lang": normaliser.lang,
        "function_words": normaliser.function_words,
        "model": [model, meta.get("name"), meta.get("version"), meta.get("performance")],
    }


def _find_definitions(texts: list[str], normaliser: Normaliser) -> list[Definition]:
    return [
        Definition(document, tidy(mention.short_form), tidy(mention.long_form))
        for document, mentions in enumerate(_resolver(normaliser).pipe(texts))
        for mention in mentions
        if mention.is_definition
    ]


@cache
def _resolver(normaliser: Normaliser) -> Resolver:
    # Only what the corpus defines counts. The built-in dictionary settles known pairs quickly.
    return Resolver(lang=normaliser.lang, function_words=normaliser.function_words)
