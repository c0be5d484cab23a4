"""What is kept of a scanned batch, and reading it back without its superseded documents."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..jobs.parts import Part
from .hashing import Counts, Hashes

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
