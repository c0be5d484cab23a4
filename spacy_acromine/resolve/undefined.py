"""Which of a text's tokens may be short forms, though nothing defines them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain, filterfalse

from ..dictionary.store import Store
from ..lang.inflection import inflecting_words
from ..lang.language import Language
from ..lang.tables import DOTTED_WORDS, ELEMENTS, UNITS
from ..lang.vectors import word_vectors
from ..memo import Memo
from ..text.short_forms import ROMAN_NUMERAL, looks_abbreviated, may_be_short_form, singular
from .mention import Mention
from .occurrences import find_occurrences
from .roles import has_other_role, is_word

_PIECE = re.compile(r"[^\W_]+")
# What a short form is often joined to, and seldom holds: `LPS-induced`, `anti-TNF`.
_PLAIN_WORD = re.compile(r"[a-z]{3,}(?:ed|ing|ent|ive|ic)|anti|non|post|like|free")
_JOINS = frozenset("-‐‑–/&")
_MOST_PIECES = 3
_LONGEST_TOKEN = 80
_LONGEST_IN_LOWER_CASE = 8
_LONGEST_CAPITALISED = 4
_NO_MARKS = bytes.maketrans(b'()[],;:?!"', b" " * 10)
# `b.i.d.`, `Ph.D.` and `s/p`.
_DOTTED_OR_SLASHED = re.compile(
    r"\W*((?:[^\W\d_]{1,2}\.){1,5}[^\W\d_]\.?|[^\W\d_]{1,2}/[^\W\d_]{1,2})\W*"
)
# `MCF` is not the short form in `MCF-7`.
_NUMBER_AFTER = re.compile(r"[-‐‑]\d")
_VOWEL = re.compile("[aeiouy]|[^\x00-\x7f]")
# The share of its passages that have a word in lower case, from which it is an ordinary one.
_ORDINARY = 0.2

# What has the shape of a short form, and is a name, a number or a formula.
_CAMEL_CASE = re.compile(r"[A-Z][a-z]{2,}(?:[A-Z\d]|$)|[a-z]{4}")
_CODE = re.compile(r"\d{3}|^[ACGTU]{6,}$|^\d*[^\W\d_]\d*$|^[A-Z]\d+[A-Za-z]$|^\d+[A-Z]?[a-z]*$")
_ATOM = re.compile(r"([A-Z][a-z]?)\d{0,2}")


class Spotter:
    """Finds what inference may try. The dictionary and the context decide the rest."""

    def __init__(self, store: Store | None, language: Language, *, ignore_case: bool) -> None:
        self._store = store
        self._language = language
        self._ignore_case = ignore_case
        self._forms_in: Memo[str, tuple[str, ...]] = Memo(self._split)
        self._is_short: Memo[str, bool] = Memo(self._may_be_short)

    def forms(self, text: str) -> set[str]:
        """Give the possible short forms, whole and as parts of compounds."""
        tokens = text.encode(errors="replace").translate(_NO_MARKS).decode().split()
        if not self._ignore_case:
            listed = self._in_lower_case.intersection(tokens)
            tokens = [*filterfalse(str.islower, tokens), *listed]
        return set(chain.from_iterable(map(self._forms_in.__getitem__, tokens)))

    @cached_property
    def _in_lower_case(self) -> frozenset[str]:
        """The dictionary's short forms that have no capital, also as they end a sentence."""
        forms = self._store.lower_case_forms() if self._store else ()
        stems = (form.removesuffix(".") for form in forms)
        return frozenset(stem + ending for stem in stems for ending in ("", "."))

    def _is_ordinary_word(self, word: str) -> bool:
        """Say whether these letters, where they are not all capitals, are a word: `pin`, `Pet`."""
        lowered = word.lower()
        if lowered in self._language.function_words or word in DOTTED_WORDS:
            return True
        if not (lowered.isalpha() and has_vowel(lowered)):
            return False
        vectors = word_vectors(self._language.lang)
        if not vectors.rows or len(word) == 2:
            return True
        if vectors.lower_case.item(vectors.rows.get(lowered.encode(), 0)) >= _ORDINARY:
            return True
        # In the corpus, `PET` far outnumbers `pet`.
        return self._ignore_case and lowered in inflecting_words()

    def _split(self, token: str) -> tuple[str, ...]:
        if token.isalpha():
            return (token,) if self._is_short[token] else ()
        if len(token) > _LONGEST_TOKEN:
            return ()
        forms = []
        if whole := _DOTTED_OR_SLASHED.fullmatch(token):
            if "." in whole[1]:
                return (whole[1],)
            forms.append(whole[1])
        pieces = [match.span() for match in _PIECE.finditer(token)]
        for index, (start, _) in enumerate(pieces):
            for piece_start, end in pieces[index : index + _MOST_PIECES]:
                if _PLAIN_WORD.fullmatch(token, piece_start, end):
                    break
                if self._is_short[token[start:end]] and not _NUMBER_AFTER.match(token, end):
                    forms.append(token[start:end])
                if token[end : end + 1] not in _JOINS:
                    break
        return tuple(forms)

    def _may_be_short(self, form: str) -> bool:
        if form.islower() or (form.istitle() and form.isalpha()):
            longest = _LONGEST_IN_LOWER_CASE if form.islower() else _LONGEST_CAPITALISED
            is_plain = form.isalnum() and form[0].isalpha() and len(form) <= longest
            return is_plain and not self._is_ordinary_word(form) and _is_no_symbol(form)
        return _stands_out(form)


def has_vowel(word: str) -> bool:
    return _VOWEL.search(word.lower()) is not None


def places_of(mentions: Iterable[Mention]) -> set[int]:
    return {place for each in mentions for place in range(each.start_char, each.end_char)}


def evident_short_forms(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of all that a reader would take for a short form.

    Only its shape and the words around it count, so no dictionary is needed.
    """
    forms = set(chain.from_iterable(map(_evident_forms().__getitem__, text.split())))
    for start, form in find_occurrences(text, forms):
        if not has_other_role(text, start, start + len(form)):
            yield start, start + len(form)


@cache
def _evident_forms() -> Memo[str, tuple[str, ...]]:
    return Memo(_find_evident)


def _find_evident(token: str) -> tuple[str, ...]:
    """Give a token's short forms: `IL-6`, `RT-PCR`, `TNF` of `anti-TNF`, both of `CT/MRI`."""
    if token.islower() or len(token) > _LONGEST_TOKEN:
        return ()
    return tuple(
        form
        for form in _EVIDENT.findall(token)
        if _stands_out(form) and not (_CODE.search(form) or _is_name(form) or is_formula(form))
    )


# Pieces with a capital, joined by hyphens, and then perhaps a number or a Greek letter.
_CAPITALISED = r"(?![A-Z][a-z]{2,}\b)[^\W_]*[A-ZÀ-ÖØ-ÞА-Я][^\W_]*"
_EVIDENT = re.compile(
    rf"(?<!\w)(?:\d-)?{_CAPITALISED}(?:[-&]{_CAPITALISED})*(?:-(?:\d+[a-zα-ω]?|[α-ω]\d?)\b)?"
)


def _is_name(form: str) -> bool:
    """`PubMed` and `McDonald`."""
    return _CAMEL_CASE.search(form) is not None and 2 * sum(map(str.isupper, form)) < len(form)


def is_formula(form: str) -> bool:
    """`NaCl` and `H2O2`. Capitals alone, as in `HIV`, spell too many short forms."""
    atoms = _ATOM.findall(form)
    is_marked = any(len(atom) > 1 for atom in atoms) or any(map(str.isdigit, form))
    return is_marked and not _ATOM.sub("", form) and ELEMENTS.issuperset(atoms)


def _stands_out(form: str) -> bool:
    # `RESULTS`, but not `AIDS` or `FISH`.
    is_shouted = len(form) > 5 and form.isalpha() and is_word(form)
    return looks_abbreviated(form) and not is_shouted and _is_no_symbol(form)


def _is_no_symbol(form: str) -> bool:
    """Rule out lone letters, units, numerals and statistics."""
    return (
        len(form) > 1
        and form not in UNITS
        and may_be_short_form(form)
        and not ROMAN_NUMERAL.fullmatch(singular(form))
    )
