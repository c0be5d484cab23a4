"""The words of a text, and the keys under which a term's spellings and inflections meet.

Keys have 64-bit hashes, so that NumPy can count millions of them.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache, partial
from hashlib import blake2b
from itertools import starmap, zip_longest

import numpy as np
from numpy.typing import NDArray

from ..lang.lookups import lookup_table
from ..lang.words import WORD, fold_word, with_greek_letters, with_greek_names
from ..memo import Memo

_PIECE = WORD.pattern.replace("(", "(?:", 1)
# A lower-case letter after a line break shows a wrapped line, across which a phrase goes on.
_LINE_BREAK = r"\n(?![ \t]*[a-z])"

TOKEN = re.compile(rf"{_PIECE}(?:(?:[-‐‑–]|(?<=\d)[.,](?=\d)){_PIECE})*|\S|{_LINE_BREAK}")


def is_word(token: str) -> bool:
    return token[0].isalnum()


def split_words(phrase: str) -> list[str]:
    """Give a phrase's words, or none if it holds a mark, as `Neoplasms, Breast` does."""
    tokens = TOKEN.findall(" ".join(phrase.split()))
    return tokens if all(map(is_word, tokens)) else []


@cache
def english_words(word_class: str) -> frozenset[str]:
    """Give WordNet's lemmas of a class: noun, verb, adj or adv."""
    return frozenset(lookup_table("en", "lemma_index")[word_class])


Key = tuple[str, ...]
Hashes = NDArray[np.uint64]

# A phrase of n words has 2**n - 1 selections.
MAX_LENGTH = 6
_BASE = 0x9E3779B97F4A7C15
_MASK = 2**64 - 1

# The lemma table ignores word classes, and `training` must not become `train`.
_PLURAL_ENDINGS = ("s", "a", "men")
_SINGULAR_ENDINGS = ("ss", "us", "is")
_LONGEST_ACRONYM = 4
# The function words that may stand inside an English term.
ENGLISH_LINKS = frozenset(
    ("of", "in", "for", "to", "on", "with", "by", "at", "under", "against", "per", "and")
)


class Forms:
    """The keys of one language's words and phrases. Get one from `get_forms`."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.links = ENGLISH_LINKS if lang == "en" else frozenset()
        self.heads: Memo[str, str] = Memo(lambda word: self._word_key(word, inflects=True))
        # Elsewhere the head may come first, and its modifiers agree with it.
        self.modifiers: Memo[str, str] = (
            Memo(lambda word: self._word_key(word, inflects=False)) if lang == "en" else self.heads
        )
        self.joined_heads: Memo[str, str] = Memo(partial(self._join_word, is_head=True))
        self.joined_modifiers: Memo[str, str] = Memo(partial(self._join_word, is_head=False))

    def key(self, phrase: str) -> Key:
        """Give a key for each word, or none for a phrase that no candidate could match."""
        return self.key_of_words(split_words(phrase))

    def key_of_words(self, words: Sequence[str]) -> Key:
        if not words:
            return ()
        return (*[self.modifiers[word] for word in words[:-1]], self.heads[words[-1]])

    def joined_key(self, words: Sequence[str]) -> str:
        """Give the one key of `T-cell receptor` and `T cell receptors`, which has no gaps.

        The word before a link is a head too: `conflicts of interest`.
        """
        return "".join(starmap(self.joined_part, zip_longest(words, words[1:])))

    def joined_part(self, word: str, following: str | None) -> str:
        """Give one word's part of a joined key. No word follows the last."""
        is_head = following is None or following.lower() in self.links
        return self.joined_heads[word] if is_head else self.joined_modifiers[word]

    def _join_word(self, word: str, *, is_head: bool) -> str:
        if len(pieces := WORD.findall(word)) > 1:
            return "".join(map(self.joined_part, pieces, [*pieces[1:], None if is_head else ""]))
        # Names, unlike letters, are the same wherever a key is cut into words.
        return with_greek_names((self.heads if is_head else self.modifiers)[word])

    def _word_key(self, word: str, *, inflects: bool) -> str:
        pieces = [word] if word.isalnum() else WORD.findall(word)
        if self.lang != "en":
            lemmas = lookup_table(self.lang, "lemma_lookup")
            return "".join(fold_word(_lemma(piece, lemmas)) for piece in pieces) or word
        folded = [fold_word(piece) for piece in pieces]
        if inflects and pieces and not _is_acronym(pieces[-1]):
            folded[-1] = _singular(folded[-1])
        american = lookup_table("en", "lexeme_norm")
        key = "".join(american.get(each, each) if len(each) > 4 else each for each in folded)
        return with_greek_letters(key) or word


@cache
def get_forms(lang: str) -> Forms:
    return Forms(lang)


def _lemma(word: str, lemmas: dict[str, str | list[str]]) -> str:
    lemma = lemmas.get(word.lower()) or lemmas.get(word.capitalize()) or word
    return lemma if isinstance(lemma, str) else lemma[0]


def _is_acronym(word: str) -> bool:
    return word.isupper() and len(word) <= _LONGEST_ACRONYM


def _singular(word: str) -> str:
    if irregular := lookup_table("en", "lemma_exc")["noun"].get(word):
        return irregular[0]
    if word.endswith(_PLURAL_ENDINGS) and (lemma := lookup_table("en", "lemma_lookup").get(word)):
        return lemma
    if len(word) < 4 or word.endswith(_SINGULAR_ENDINGS) or word in english_words("noun"):
        return word
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s")


def hash_words(words: Iterable[str]) -> Hashes:
    digests = (blake2b(word.encode(errors="replace"), digest_size=8).digest() for word in words)
    return np.frombuffer(b"".join(digests), "<u8")


_SLOT_FACTORS = hash_words(map(str, range(MAX_LENGTH))) | np.uint64(1)


def hash_rows(rows: Hashes) -> Hashes:
    """Hash phrases, given as rows of their words' hashes."""
    return rows @ _SLOT_FACTORS[: rows.shape[1]]


def hash_spellings(keys: Iterable[str]) -> Hashes:
    """Give each key a row: a hash of its characters as digits, and the next digit's place value."""
    rows = []
    for key in keys:
        digits, place = 0, 1
        for character in key:
            digits = (digits + ord(character) * place) & _MASK
            place = place * _BASE & _MASK
        rows.append((digits, place))
    return np.array(rows, np.uint64).reshape(-1, 2)


def hash_joined(spellings: Hashes) -> Hashes:
    """Hash phrases, given as rows of their words' `hash_spellings`, as if they had no spaces."""
    joined = spellings[:, -1, 0]
    for slot in reversed(range(spellings.shape[1] - 1)):
        joined = spellings[:, slot, 0] + spellings[:, slot, 1] * joined
    return joined
