"""Which of a text's tokens may be short forms, though nothing defines them."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, filterfalse
from math import exp

from ..dictionary.layers import Layers
from ..lang.domain_words import domain_words
from ..lang.language import Language
from ..memo import Memo
from ..text.form import form_of
from ..text.text import Text

_PIECE = re.compile(r"[^\W_]+")
# What a short form is often joined to, and seldom holds: `LPS-induced`, `anti-TNF`.
_PLAIN_WORD = re.compile(r"[a-z]{3,}(?:ed|ing|ent|ive|ic)|anti|non|post|like|free")
_JOINS = frozenset("-‐‑–/&+")
# In lower case, what these join to a word is a part of it: `co-op`, `we've`, `file.py`.
_BINDS = frozenset("-‐‑'’._@#")
_MOST_PIECES = 3
_LONGEST_TOKEN = 80
_LONGEST_PLAIN = 8
_LONGEST_CAPITALISED = 4
# `b.i.d.`, `Ph.D.`, `s/p` and `w/`.
_DOTTED_OR_SLASHED = re.compile(
    r"\W*((?:[^\W\d_]{1,2}\.){1,5}[^\W\d_]\.?|[a-zA-Z]{1,2}(?:/[a-zA-Z]{1,2})+|[a-z]/)\W*"
)
# `MCF` is not the short form in `MCF-7`.
_NUMBER_AFTER = re.compile(r"[-‐‑]\d")
_UNPRONOUNCEABLE = re.compile(r"\b[b-df-hj-np-tv-xz]{3,5}\b")
_VOWEL = re.compile("[aeiouy]|[^\x00-\x7f]")
# The share of its passages that have a word in lower case, from which it is an ordinary one.
_ORDINARY = 0.2
# The rarity of a word that one passage in 150 has.
_FREQUENT = 5


class Spotter:
    """Finds what inference may try. The layers and the context decide the rest."""

    def __init__(self, layers: Layers, language: Language) -> None:
        self._layers = layers
        self._language = language
        self._everyday = language.listed("everyday")
        self._forms_in: Memo[str, tuple[str, ...]] = Memo(self._unless_everyday)
        self._likely_in: Memo[str, tuple[str, ...]] = Memo(self._likely)
        self._is_short: Memo[str, bool] = Memo(self._may_be_short)

    def forms(self, text: Text, *, in_any_case: bool) -> set[str]:
        """Give the possible short forms, whole and as parts of compounds."""
        if in_any_case:
            return set(chain.from_iterable(map(self._forms_in.__getitem__, text.tokens)))
        tokens = [*filterfalse(str.islower, text.tokens), *(self._in_lower_case & text.tokens)]
        return set(chain.from_iterable(map(self._likely_in.__getitem__, tokens)))

    def _likely(self, token: str) -> tuple[str, ...]:
        """Leave out the plain words that are no layer's short forms."""
        is_number = token == token.upper() == token.lower()
        if is_number or (token.isalpha() and not self._stands_out(token)):
            return ()
        return tuple(filter(self._stands_out, self._forms_in[token]))

    def _stands_out(self, form: str) -> bool:
        if form.islower():
            return form in self._in_lower_case or not form.isalpha()
        is_word = form.istitle() and len(form.rstrip(".")) > _LONGEST_CAPITALISED
        return not (is_word and form[:-1].isalpha()) or form.lower() in self._in_lower_case

    @cached_property
    def _in_lower_case(self) -> set[str]:
        """The short forms that are often without capitals, also as they end a sentence."""
        table = domain_words(self._language.lang)
        stems = [form.removesuffix(".") for form in self._layers.lower_case_forms()]
        stems += _UNPRONOUNCEABLE.findall(b" ".join(table.words).decode()) if table else []
        return {stem + ending for stem in stems for ending in ("", ".")}

    def _unless_everyday(self, token: str) -> tuple[str, ...]:
        return tuple(
            [form for form in self._split(token) if form.rstrip(".") not in self._everyday]
        )

    def _split(self, token: str) -> Iterator[str]:
        if token.isalpha():
            yield from [token] * self._is_short[token]
            return
        if len(token) > _LONGEST_TOKEN:
            return
        if whole := _DOTTED_OR_SLASHED.fullmatch(token):
            yield whole[1]
            if "." in whole[1]:
                return
        elif token[-1] == "." and token[:-1].isalpha() and token[1:].islower():
            yield from [token] * self._is_short[token[:-1]]
        pieces = [match.span() for match in _PIECE.finditer(token)]
        for index, (start, _) in enumerate(pieces):
            for piece_start, end in pieces[index : index + _MOST_PIECES]:
                if _PLAIN_WORD.fullmatch(token, piece_start, end):
                    break
                if self._is_short[token[start:end]] and _is_whole(token, start, end):
                    yield token[start:end]
                if token[end : end + 1] not in _JOINS:
                    break

    def _may_be_short(self, text: str) -> bool:
        if len(text) < 2 or text.isdigit():
            return False
        form, word = form_of(text), self._language.word(text)
        # A list may have a numeral, as it has `IV`.
        is_symbol = form.is_unit or not form.is_possible
        # `RESULTS`, but not `AIDS` or `FISH`.
        if is_symbol or (len(text) > 5 and word.is_common):
            return False
        if text.islower() or (text.istitle() and text.isalpha()):
            is_plain = text.isalnum() and text[0].isalpha() and len(text) <= _LONGEST_PLAIN
            return is_plain and word.lower not in self._language.function_words
        return form.is_abbreviated


def _is_whole(token: str, start: int, end: int) -> bool:
    if _NUMBER_AFTER.match(token, end):
        return False
    if not (token[start:end].isalpha() and token[start + 1 : end].islower()):
        return True
    goes_on = token[end : end + 1] in _BINDS and token[end + 1 : end + 2].isalnum()
    return (token[start].isupper() and not has_vowel(token[start:end])) or not (
        goes_on or (start > 0 and token[start - 1] in _BINDS)
    )


def has_vowel(word: str) -> bool:
    return _VOWEL.search(word.lower()) is not None


def is_unpronounceable(text: str) -> bool:
    """Say whether letters in lower case can be no word: `http`, `dhcp`."""
    return _UNPRONOUNCEABLE.fullmatch(text) is not None


def is_ordinary_word(text: str, language: Language) -> bool:
    """Say whether these letters, where they are not all capitals, may be a word: `pin`, `Pet`."""
    lowered, vectors = text.lower(), language.vectors
    if text in language.dotted_words:
        return True
    if not (lowered.isalpha() and has_vowel(lowered)):
        return False
    if not vectors.rows or len(text) == 2 or is_plain_word(lowered, language):
        return True
    return vectors.lower_case.item(vectors.rows.get(lowered.encode(), 0)) >= _ORDINARY


def word_frequency(text: str, language: Language) -> float:
    """Give the share of a broad corpus's passages that have these letters as a plain word."""
    lowered, vectors = text.lower().removesuffix("."), language.vectors
    table = domain_words(language.lang)
    if lowered in language.function_words or (table and lowered.encode() in table.stop_words):
        return 1
    row = vectors.rows.get(lowered.encode(), 0)
    # Two letters are as often a symbol, a prefix or Latin.
    is_common = language.word(lowered).is_common and (
        len(lowered) > 2 or vectors.rarity.item(row) < _FREQUENT
    )
    if not (row and (is_common or is_plain_word(lowered, language))):
        return 0
    return exp(-vectors.rarity.item(row)) * vectors.lower_case.item(row) * has_vowel(lowered)


def is_plain_word(lowered: str, language: Language) -> bool:
    table = domain_words(language.lang)
    return table is not None and lowered.encode() in table.plain_words
