"""The scan step, from texts to their tokens, noun phrases and definitions, and reading it back."""

import json
from array import array
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from ..detect.definitions import DefinitionFinder
from ..detect.weights import load_weights
from ..dictionary.layers import open_layers
from ..errors import file_error
from ..jobs.parts import Part
from ..lang.language import Language
from ..lang.words import tidy
from ..mining.passages import checksum_of
from ..text.text import Text
from .phrases import find_phrases, get_roles, load_tagger, tag_roles
from .words import (
    TOKEN,
    Hashes,
    get_forms,
    hash_joined,
    hash_spellings,
    hash_words,
    is_word,
)

# Raise this when tokens, roles, keys or the scan files change, so that kept scans are redone.
_FORMAT = 3
_ARRAYS = "tokens.npz"
_VOCABULARY = "vocabulary.json"
_DEFINITIONS = "definitions.json"
_SCORED_TOGETHER = 64

# A row for each phrase, of its words' numbers in the batch's vocabulary.
Rows = NDArray[np.int32]
Counts = NDArray[np.int64]


class Definition(NamedTuple):
    document: int
    short_form: str
    long_form: str


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    """Report a scan file whose content is spoilt, which its size does not show."""
    try:
        yield
    except (ValueError, KeyError, EOFError, BadZipFile) as error:
        cause = "a scan file is damaged. Delete this folder and run again."
        raise file_error(folder.parent, cause) from error


def read_definitions(part: Part) -> list[Definition]:
    superseded = set(part.superseded().tolist())
    with _reading(part.folder):
        rows = json.loads((part.folder / _DEFINITIONS).read_bytes())
    return [Definition(*row) for row in rows if row[0] not in superseded]


class Batch:
    """The words and noun phrases of a part's live documents."""

    def __init__(self, part: Part) -> None:
        self._folder = part.folder
        with _reading(part.folder), np.load(part.folder / _ARRAYS) as arrays:
            self._tokens, self._spellings = arrays["tokens"], arrays["spellings"]
            self._is_word, self._is_link = arrays["is_word"], arrays["is_link"]
            self._is_joint = arrays["is_joint"]
            self._as_modifier, self._as_head = arrays["as_modifier"], arrays["as_head"]
            sizes, phrases = arrays["sizes"], arrays["phrases"]
            self._ends, self._checksums = sizes.cumsum(), arrays["checksums"]
        live_documents = np.ones(len(sizes), bool)
        live_documents[part.superseded()] = False
        self._is_live = np.repeat(live_documents, sizes)
        self._starts, self._lengths, is_pair = phrases[self._is_live[phrases[:, 0]]].T
        self._is_pair = is_pair.astype(bool)

    def vocabulary(self) -> list[str]:
        with _reading(self._folder):
            return json.loads((self._folder / _VOCABULARY).read_bytes())

    def word_counts(self) -> tuple[Hashes, Counts]:
        """Give the words, each normalised like a head, and how often they occur."""
        counts = np.bincount(self._tokens[self._is_live], minlength=len(self._is_word))
        return self._as_head[self._is_word], counts[self._is_word]

    def holders(self, words: list[int]) -> list[list[int]]:
        """Give these words' numbers, each with the checksum of every document that has it."""
        is_wanted = np.zeros(len(self._is_word), bool)
        is_wanted[words] = True
        (places,) = np.nonzero(is_wanted[self._tokens] & self._is_live)
        checksums = self._checksums[self._ends.searchsorted(places, "right")]
        return np.unique(np.column_stack([self._tokens[places], checksums]), axis=0).tolist()

    def phrases(self, length: int, *, pairs: bool = False) -> Rows:
        """Give the whole noun phrases of this length, and perhaps the linked pairs of them."""
        chosen = (self._lengths == length) & (pairs | ~self._is_pair)
        return self._rows(self._starts[chosen], length)

    def runs(self, length: int, *, pairs: bool = False) -> Rows:
        """Give every run of this many words that is, or lies in, such a phrase."""
        chosen = (self._lengths >= length) & (pairs | ~self._is_pair)
        counts = self._lengths[chosen] - length + 1
        offsets = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
        # A noun phrase lies in the pairs on both its sides too, but counts once.
        is_start = np.zeros(len(self._tokens), bool)
        is_start[np.repeat(self._starts[chosen], counts) + offsets] = True
        rows = self._rows(np.flatnonzero(is_start), length)
        return rows[~self._is_joint[rows[:, [0, -1]]].any(axis=1)] if pairs else rows

    def keys(self, rows: Rows) -> Hashes:
        """Give the hashes of the phrases' normalised words."""
        keys = self._as_modifier[rows]
        keys[:, -1] = self._as_head[rows[:, -1]]
        return keys

    def joined_keys(self, rows: Rows) -> Hashes:
        """Give the hash of each phrase's `Forms.joined_key`."""
        is_head = np.ones(rows.shape, bool)
        is_head[:, :-1] = self._is_link[rows[:, 1:]]
        # The spellings of all words as modifiers come first, then those as heads.
        return hash_joined(self._spellings[rows + is_head * len(self._is_word)])

    def _rows(self, starts: NDArray[Any], length: int) -> Rows:
        return self._tokens[starts[:, None] + np.arange(length)]


def scan_batch(texts: list[str], folder: Path, language: Language, model: str | None) -> None:
    roles = get_roles(language)
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    tokens, phrases = array("i"), array("i")
    sizes: list[int] = []
    checksums: list[int] = []
    definitions: list[Definition] = []
    for text, defined in _with_definitions(texts, language):
        definitions += [Definition(len(sizes), *pair) for pair in defined]
        checksums.append(checksum_of(text))
        found = TOKEN.findall(text.clean)
        if model is None:
            sequence = "".join(map(roles.guessed.__getitem__, found))
        else:
            sequence = tag_roles(text.clean, load_tagger(model, language.lang), roles)
        for start, length, is_pair in find_phrases(sequence):
            phrases.extend((len(tokens) + start, length, is_pair))
        tokens.extend(map(numbers.__getitem__, found))
        sizes.append(len(found))
    forms = get_forms(language.lang)
    # A word that a line end broke is made whole.
    vocabulary = [token if token.isalnum() else "".join(tidy(token).split()) for token in numbers]
    joined = (
        keys[word] for keys in (forms.joined_modifiers, forms.joined_heads) for word in vocabulary
    )
    np.savez(
        folder / _ARRAYS,
        tokens=np.array(tokens, np.int32),
        sizes=np.array(sizes, np.int32),
        checksums=np.array(checksums, np.int64),
        phrases=np.array(phrases, np.int32).reshape(-1, 3),
        is_word=np.array([is_word(token) for token in numbers], bool),
        is_link=np.array([token.lower() in forms.links for token in vocabulary], bool),
        is_joint=np.array([roles.is_joint(token) for token in numbers], bool),
        as_modifier=hash_words(forms.modifiers[word] for word in vocabulary),
        as_head=hash_words(forms.heads[word] for word in vocabulary),
        spellings=hash_spellings(joined),
    )
    (folder / _VOCABULARY).write_text(json.dumps(vocabulary))
    (folder / _DEFINITIONS).write_text(json.dumps(definitions))


def describe_scan(language: Language, model: str | None) -> dict[str, Any]:
    """Give all that the scan files depend on, apart from the texts."""
    meta = {} if model is None else load_tagger(model, language.lang).meta
    return {
        "format": _FORMAT,
        "lang": language.lang,
        "function_words": language.function_words,
        "model": [model, meta.get("name"), meta.get("version"), meta.get("performance")],
    }


def _with_definitions(
    sources: list[str], language: Language
) -> Iterator[tuple[Text, list[tuple[str, str]]]]:
    for start in range(0, len(sources), _SCORED_TOGETHER):
        texts = [Text(source, language) for source in sources[start : start + _SCORED_TOGETHER]]
        for text, found in zip(texts, _finder(language)(texts), strict=True):
            yield text, [(tidy(each.short_form), tidy(each.long_form)) for each in found]


@cache
def _finder(language: Language) -> DefinitionFinder:
    # Only what the corpus defines counts. The built-in dictionary settles known pairs quickly.
    layers = open_layers("builtin", language.lang)
    return DefinitionFinder(load_weights(None), language, layers.entry_of)
