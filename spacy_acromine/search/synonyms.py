"""A synonym file in Solr's format. It has no context, so it rewrites only what is safe anywhere."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..dictionary.entries import check_domain
from ..dictionary.layers import Entry, KnownSense, Layers
from ..io.atomic import open_output
from ..io.document import writable_text
from ..lang.language import Language, get_language
from ..lang.words import tidy
from ..resolve.typed_forms import (
    CARELESS,
    DOMINANT,
    USUAL_WORDING,
    WELL_KNOWN,
    TypedForms,
    is_everywhere,
)
from ..resolve.undefined import has_vowel
from ..text.form import form_of

_HEADER = """\
# Synonyms written by spacy-acromine
# `a, b` holds both ways. `b => b, a` holds one way, since `a` alone may mean something else.
"""
_DEFINITIONS = 3
_SPECIAL = re.compile(r"[\\,]|=(?=>)|(?<==)>|^#")


def write_synonyms(
    target: Path | None, layers: Layers, domain: str | None = None, min_count: int | None = None
) -> int:
    """Write the file, or to standard output, and give the number of its rules."""
    if domain == "auto":
        domain = None
    if domain is not None:
        check_domain(domain)
    rules = _Rules(layers, layers.language or get_language(), domain, min_count)
    lines = dict.fromkeys(line for entry in layers.entries() for line in rules.of(entry))
    with open_output(target) as file:
        file.write(_HEADER)
        file.writelines(f"{writable_text(line)}\n" for line in lines)
    return len(lines)


class _Rules:
    def __init__(
        self, layers: Layers, language: Language, domain: str | None, min_count: int | None
    ) -> None:
        self._forms = TypedForms(layers, language, domain)
        self._language = language
        self._has_domain = domain is not None
        self._min_count = min_count

    def of(self, entry: Entry) -> Iterator[str]:
        if not any(map(self._is_wanted, entry.senses)):
            return
        for sense in filter(self._is_wanted, self._forms.shares(entry.key)):
            short_forms, long_forms = self._terms(sense)
            if not (short_forms and long_forms):
                continue
            usual = short_forms[0]
            is_safe = self._is_dominant(sense, entry.key) and self._is_safe(usual, sense)
            safe = [each for each in short_forms if is_safe and self._is_safe(each, sense)]
            is_sought = self._forms.short_form_score(sense, long_forms[0]) > 0
            is_sought &= not is_everywhere(usual, self._language)
            if safe and is_sought:
                yield _listed([*safe, *long_forms])
            elif safe:
                yield f"{_listed(safe)} => {_listed([*safe, *long_forms])}"
            elif is_sought:
                yield f"{_listed(long_forms)} => {_listed([*long_forms, usual])}"

    def _is_dominant(self, sense: KnownSense, key: str) -> bool:
        shares = self._forms.shares(key)
        if shares[sense] < DOMINANT:
            return False
        if self._has_domain or self._forms.is_users(sense):
            return True
        # With no field to go by, it must be what most people mean: `CNN` is a broadcaster.
        if len(key) <= 2:
            return (sense.share("general") or 0) >= DOMINANT
        return all([(each.share("general") or 0) < 0.5 for each in shares if each != sense])

    def _is_wanted(self, sense: KnownSense) -> bool:
        if self._min_count is None:
            return self._forms.is_attested(sense, _DEFINITIONS)
        return sense.count >= self._min_count

    def _terms(self, sense: KnownSense) -> tuple[list[str], list[str]]:
        """Give the short forms and the long forms, in the plural too if authors use that."""
        short_forms = [form_of(sense.short_form).singular]
        long_forms = self._forms.wordings(sense)
        plurals = [each for each in sense.variants if form_of(each.short_form).is_plural]
        if plurals and sum([each.count for each in plurals]) >= USUAL_WORDING * sense.count:
            short_forms.append(short_forms[0] + "s")
            long_forms = [*long_forms, *map(self._language.plural, long_forms)]
        short_terms = _as_terms(short_forms)
        return short_terms, [each for each in _as_terms(long_forms) if each not in short_terms]

    def _is_safe(self, term: str, sense: KnownSense) -> bool:
        """Say whether an index, which has neither capitals nor signs, has nothing else so."""
        typed, key = self._forms.read(term), form_of(sense.short_form).key
        has_sign = not (term[0].isalnum() and term.rstrip(".")[-1].isalnum())
        if has_sign or typed.entry.key != key or len(key) < 2:
            return False
        if len(pieces := self._language.words(term)) > 1:
            return not all([self._forms.read(each.text).is_word for each in pieces])
        if typed.is_word or self._forms.is_users(sense):
            return not typed.is_word
        # A lexicon has the well-known short forms too, but texts never have those in lower case.
        is_doubtful = typed.lower_case > CARELESS or not self._forms.is_attested(sense, WELL_KNOWN)
        is_rare_word = is_doubtful and has_vowel(term) and term in self._language.vocabulary
        is_unit = form_of(term).is_unit and not self._has_domain
        return not (is_rare_word or is_unit or form_of(term).is_numeral)


def _as_terms(forms: Sequence[str]) -> list[str]:
    """Lucene refuses the whole file for one term in which it finds no token."""
    terms = (tidy(writable_text(form)).lower() for form in forms)
    return list(dict.fromkeys(term for term in terms if any(map(str.isalpha, term))))


def _listed(terms: Sequence[str]) -> str:
    return ", ".join([_SPECIAL.sub(r"\\\g<0>", term) for term in terms])
