"""The scan step, from texts to their tokens, noun phrases and definitions, and reading it back."""

import json
from array import array
from collections import defaultdict
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..jobs.parts import Part
from ..language.normaliser import Normaliser
from ..language.words import tidy
from ..resolving.resolver import Resolver
from .counting import Counts, Hashes, hash_words
from .phrases import find_phrases, get_roles, load_tagger, tag_roles
from .words import TOKEN, get_forms, is_word

_ARRAYS = "tokens.npz"
_VOCABULARY = "vocabulary.json"
_DEFINITIONS = "definitions.json"

# A row for each phrase, of its words' numbers in the batch's vocabulary.
Rows = NDArray[np.int32]


class Definition(NamedTuple):
    document: int
    short_form: str
    long_form: str


def write_batch(
    folder: Path, vocabulary: list[str], definitions: list[Definition], **arrays: Any
) -> None:
    np.savez(folder / _ARRAYS, **arrays)
    (folder / _VOCABULARY).write_text(json.dumps(vocabulary))
    (folder / _DEFINITIONS).write_text(json.dumps(definitions))


def read_definitions(part: Part) -> list[Definition]:
    superseded = set(part.superseded().tolist())
    rows = json.loads((part.folder / _DEFINITIONS).read_bytes())
    return [Definition(*row) for row in rows if row[0] not in superseded]


class Batch:
    """The words and noun phrases of a part's live documents."""

    def __init__(self, part: Part) -> None:
        self._folder = part.folder
        with np.load(part.folder / _ARRAYS) as arrays:
            self._tokens = arrays["tokens"]
            self._is_word = arrays["is_word"]
            self._as_modifier, self._as_head = arrays["as_modifier"], arrays["as_head"]
            sizes, phrases = arrays["sizes"], arrays["phrases"]
        live_documents = np.ones(len(sizes), bool)
        live_documents[part.superseded()] = False
        self._is_live = np.repeat(live_documents, sizes)
        self._starts, self._lengths = phrases[self._is_live[phrases[:, 0]]].T

    def vocabulary(self) -> list[str]:
        return json.loads((self._folder / _VOCABULARY).read_bytes())

    def word_counts(self) -> tuple[Hashes, Counts]:
        """Give the words, each normalised like a head, and how often they occur."""
        counts = np.bincount(self._tokens[self._is_live], minlength=len(self._is_word))
        return self._as_head[self._is_word], counts[self._is_word]

    def phrases(self, length: int) -> Rows:
        """Give the whole noun phrases of this length."""
        return self._rows(self._starts[self._lengths == length], length)

    def nested_phrases(self, length: int) -> Rows:
        """Give every run of this many words inside a longer noun phrase."""
        longer = self._lengths > length
        runs = self._lengths[longer] - length + 1
        offsets = np.arange(runs.sum()) - np.repeat(np.cumsum(runs) - runs, runs)
        return self._rows(np.repeat(self._starts[longer], runs) + offsets, length)

    def keys(self, rows: Rows) -> Hashes:
        """Give the hashes of the phrases' normalised words."""
        keys = self._as_modifier[rows]
        keys[:, -1] = self._as_head[rows[:, -1]]
        return keys

    def _rows(self, starts: NDArray[Any], length: int) -> Rows:
        return self._tokens[starts[:, None] + np.arange(length)]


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
