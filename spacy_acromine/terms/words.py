"""The words of a text, and the keys under which a term's spellings and inflections meet."""

import re
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Any

from ..language.inflection import english_table
from ..language.words import WORD, fold_word, with_greek_letters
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
def lookup_table(lang: str, name: str) -> dict[str, Any]:
    """Give a language's table, or an empty one where there is none."""
    import srsly

    # The package calls Indonesian `id_`, to leave Python's own `id` alone.
    tables = getattr(import_module("spacy_lookups_data"), "id_" if lang == "id" else lang, None)
    if not isinstance(tables, dict) or name not in tables:
        return {}
    if lang == "en":
        return english_table(name)  # The resolver has these in memory already.
    return srsly.read_gzip_json(f"{tables[name]}.gz")


@cache
def english_words(word_class: str) -> frozenset[str]:
    """Give WordNet's lemmas of a class: noun, verb, adj or adv."""
    return frozenset(lookup_table("en", "lemma_index")[word_class])


Key = tuple[str, ...]

# The lemma table ignores word classes, and `training` must not become `train`.
_PLURAL_ENDINGS = ("s", "a", "men")
_SINGULAR_ENDINGS = ("ss", "us", "is")
_LONGEST_ACRONYM = 4


class Forms:
    """The keys of one language's words and phrases. Get one from `get_forms`."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.heads: Memo[str, str] = Memo(lambda word: self._word_key(word, inflects=True))
        # Elsewhere the head may come first, and its modifiers agree with it.
        self.modifiers: Memo[str, str] = (
            Memo(lambda word: self._word_key(word, inflects=False)) if lang == "en" else self.heads
        )

    def key(self, phrase: str) -> Key:
        """Give a key for each word, or none for a phrase that no candidate could match."""
        return self.key_of_words(split_words(phrase))

    def key_of_words(self, words: Sequence[str]) -> Key:
        if not words:
            return ()
        return (*[self.modifiers[word] for word in words[:-1]], self.heads[words[-1]])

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
