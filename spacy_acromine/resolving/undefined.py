"""Which of a text's tokens may be short forms, though nothing defines them."""

import re
from collections.abc import Collection
from itertools import chain, filterfalse

from ..language.tables import UNITS
from ..language.words import with_greek_letters
from ..matching.lexicon import Lexicon
from ..memo import Memo
from ..text.short_forms import ROMAN_NUMERAL, looks_abbreviated, may_be_short_form, singular

_PIECE = re.compile(r"[^\W_]+")
# What a short form is often joined to, and seldom holds: `LPS-induced`, `anti-TNF`.
_PLAIN_WORD = re.compile(r"[a-z]{3,}(?:ed|ing|ent|ive|ic)|anti|non|post|like|free")
_JOINS = frozenset("-‐‑–/&")
_MOST_PIECES = 3
# A word that stands in one document in a thousand is that word first, in any case.
_ORDINARY = 0.4
_OPERATORS = frozenset({"OR", "AND", "NOT"})
_AS_A_NOUN = re.compile(r"\s*+[=:,\])]|\s*+[\[(]?\s*+[\d.]*\d\.\d|s\b| (?:of|for|was|is|were) ")
_AFTER_DETERMINER = re.compile(r"(?:\b(?i:the|an|adjusted|pooled|crude|summary|overall) |[(\[])\Z")
_BEFORE_LABEL = re.compile(r"(?:Fig\.|Figures?|Tables?|Video|Dataset) \Z")
_CODONS = re.compile(r"\b[ACGT]{3}[ -][ACGT]{3}\b")
_NEXT_WORD = re.compile(r"[ ,/&]+([^\W\d_]+)")
_PREVIOUS_WORD = re.compile(r"([^\W\d_]+)[ ,/&]+\Z")


class Spotter:
    def __init__(self, lexicon: Lexicon, function_words: Collection[str]) -> None:
        self._lexicon = lexicon
        self._function_words = function_words
        self._forms_in: Memo[str, tuple[str, ...]] = Memo(self._split)
        self._is_short: Memo[str, bool] = Memo(self._may_be_short)

    def forms(self, text: str) -> set[str]:
        """Give the possible short forms, whole and as parts of compounds."""
        tokens = {
            token.strip(".,;:()")
            for token in filterfalse(str.islower, text.split())
            if token != token.lower()
        }
        return set(chain.from_iterable(map(self._forms_in.__getitem__, tokens)))

    def is_ordinary_here(self, text: str, start: int, form: str) -> bool:
        """Say whether this is a label, a codon, a word of a heading, or the `OR` of a query."""
        if form[-1].isdigit():
            return _BEFORE_LABEL.search(text, max(0, start - 9), start) is not None
        if len(form) == 3 and not form.strip("ACGT"):
            return _CODONS.search(text, max(0, start - 4), start + 7) is not None
        if not (form.isupper() and form.isalpha() and self._is_word(form)):
            return False
        end = start + len(form)
        before = text[max(0, start - 30) : start]
        if form in _OPERATORS:
            return not (_AS_A_NOUN.match(text, end) or _AFTER_DETERMINER.search(before))
        if (
            len(form) > 2
            and text[end : end + 1] in (":", "\n")
            and before.rstrip(" ")[-1:] in ".\n"
        ):
            return True
        neighbours = _PREVIOUS_WORD.search(before), _NEXT_WORD.match(text, end)
        return any(
            each and each[1].isupper() and len(each[1]) > 2 and self._is_word(each[1])
            for each in neighbours
        )

    def _is_word(self, form: str) -> bool:
        word = form.lower()
        return word in self._function_words or self._lexicon.commonness(word) > _ORDINARY

    def _split(self, token: str) -> tuple[str, ...]:
        if token.isalpha():
            return (
                (token,)
                if not (len(token) > 6 and token.istitle()) and self._is_short[token]
                else ()
            )
        if len(token) > 80:
            return ()
        pieces = [match.span() for match in _PIECE.finditer(token)]
        forms = []
        for index, (start, _) in enumerate(pieces):
            for piece_start, end in pieces[index : index + _MOST_PIECES]:
                if _PLAIN_WORD.fullmatch(token, piece_start, end):
                    break
                if self._is_short[token[start:end]]:
                    forms.append(token[start:end])
                if token[end : end + 1] not in _JOINS:
                    break
        return tuple(forms)

    def _may_be_short(self, form: str) -> bool:
        if len(form) < 2 or form == form.lower() or form in UNITS or not may_be_short_form(form):
            return False
        if ROMAN_NUMERAL.fullmatch(singular(form)):
            return False
        if form.istitle() and form.isalpha():
            return len(with_greek_letters(form)) < 5 and not self._is_word(form)
        # `RESULTS`, but not `AIDS` or `FISH`.
        is_shouted = len(form) > 5 and form.isalpha() and self._is_word(form)
        return looks_abbreviated(form) and not is_shouted
