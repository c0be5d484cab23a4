"""The user's own pairs."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import exp
from os import PathLike
from pathlib import Path
from typing import Any

from ..dictionary.pair_table import Pair, read_pairs
from ..errors import AcromineError, logger
from ..lang.inflection import inflecting_words, singularise
from ..lang.tables import UNITS
from ..lang.words import squash
from ..text.brackets import OPENERS
from ..text.passages import find_phrase, flatten, passage_number, passage_span
from ..text.sentences import opens_sentence
from ..text.short_forms import singular
from ..text.view import clean_view
from .mention import Mention
from .occurrences import FormIndex, find_occurrences, written_forms
from .repeats import Fit, Judge
from .roles import is_word

# Each short form's long form, or a list of several for context to choose from.
Pairs = dict[str, str | list[str]]
GlossarySource = Mapping[str, str | Sequence[str]] | str | PathLike[str] | None

# Up to this many forms, a search for each is quicker than listing the text's words first.
_FEW = 60
_DOTTABLE = re.compile(r"[a-z]{2,4}|[A-Z]{3,4}")
# Never variants of a glossary's `EG` or `IE`.
_EVERYDAY = frozenset({"e.g", "i.e", "a.m", "p.m", "n.b", "p.s", "a.k.a"})
_AMOUNT = re.compile(r"\d[ -]?\Z|/\Z")
_VOWEL = re.compile(r"(?i)[aeiouy]")
# Log odds for a long form that the passage spells out.
_SPELLED_OUT = 4.0


def load_glossary(source: GlossarySource) -> Pairs:
    """Give a glossary as a plain mapping."""
    if source is None:
        return {}
    if isinstance(source, str | PathLike):
        pairs = _read_table(Path(source))
    elif isinstance(source, Mapping):
        pairs = _read_mapping(source)
    else:
        raise AcromineError(f"A glossary is a mapping or a table's path, not {source!r}.")
    if not pairs:
        logger.warning("The glossary %s holds no pairs.", source)
    return pairs


def _read_mapping(source: Mapping[str, Any]) -> Pairs:
    pairs: Pairs = {}
    for short_form, given in source.items():
        long_forms: Sequence[Any] = given if isinstance(given, list | tuple) and given else [given]
        if not all(isinstance(form, str) and form.strip() for form in (short_form, *long_forms)):
            raise AcromineError(
                "A glossary maps a short form to a long form or a list of them, "
                f"unlike {(short_form, given)!r}."
            )
        pairs[short_form.strip()] = _distinct(long_forms)
    return pairs


def _read_table(path: Path) -> Pairs:
    """Of a short form's rows, take the one with the highest count, or with no counts all."""
    rows: dict[str, list[Pair]] = {}
    for pair in read_pairs(path):
        rows.setdefault(pair.short_form, []).append(pair)
    pairs: Pairs = {}
    for short_form, group in rows.items():
        best = max(group, key=lambda pair: pair.count or 0)
        pairs[short_form] = best.long_form if best.count else _distinct(p.long_form for p in group)
    return pairs


def _distinct(long_forms: Iterable[str]) -> str | list[str]:
    by_letters: dict[str, str] = {}
    for long_form in long_forms:
        by_letters.setdefault(squash(long_form), long_form.strip())
    first, *others = by_letters.values()
    return [first, *others] if others else first


class Glossary:
    """A glossary's pairs, with the variants of their short forms that it does not list itself."""

    def __init__(self, pairs: Pairs, judge: Judge, fit: Fit, *, ignore_case: bool) -> None:
        self._fit = fit
        self._judge = judge
        listed = {
            _as_seen(short): (long,) if isinstance(long, str) else tuple(long)
            for short, long in pairs.items()
        }
        variants = {form: long for short, long in listed.items() for form in _variants(short)}
        for short, long in listed.items():
            if singular(short) != short:
                variants[singular(short)] = tuple(map(singularise, long))
        self._long_forms = variants | listed
        self._in_any_case = _by_lower_case(listed) if ignore_case else {}
        self._index = FormIndex(self._in_any_case.keys() | self._long_forms)

    def __contains__(self, form: str) -> bool:
        return form in self._long_forms

    def forms(self, text: str) -> Collection[str]:
        """List the short forms that are worth searching this text for, as it writes them."""
        if len(self._long_forms) < _FEW and not self._in_any_case:
            return self._long_forms
        forms = {form for form in self._index.likely_in(text) if form in self._long_forms}
        if self._in_any_case:
            # `İ` alone grows in lower case, which would shift the offsets.
            lowered = text.replace("İ", "I").lower()
            likely = [form for form in self._index.likely_in(lowered) if form in self._in_any_case]
            for start, form in find_occurrences(lowered, likely):
                if not _is_ordinary(text, start, written := text[start : start + len(form)]):
                    forms.add(written)
        return forms

    def mentions(self, text: str, occurrences: Sequence[tuple[int, str]]) -> Iterator[Mention]:
        """Read each occurrence, in the text's own wording if that stands near the first one."""
        chosen: dict[tuple[tuple[str, ...], int], tuple[str, float]] = {}
        spans: dict[str, tuple[int, int] | None] = {}
        for start, form in occurrences:
            end = start + len(form)
            listed = self._long_forms.get(form) or self._in_any_case.get(form.lower(), ())
            senses = tuple([each for each in listed if self._judge(text, start, end, each)])
            if not senses:
                continue
            number = passage_number(text, start)
            if (senses, number) not in chosen:
                chosen[senses, number] = self._choose(form, senses, text, number)
            canonical, score = chosen[senses, number]
            if canonical not in spans:
                first, last = passage_span(text, number)
                found = find_phrase(flatten(text[first:last]), flatten(canonical))
                spans[canonical] = found and (first + found[0], first + found[1])
            yield _mention(text, start, form, canonical, spans[canonical], score)

    def _choose(
        self, form: str, senses: Sequence[str], text: str, number: int
    ) -> tuple[str, float]:
        """Give the sense that suits a passage best, the first of equals, and its probability."""
        if len(senses) == 1:
            return senses[0], 1.0
        passage = text[slice(*passage_span(text, number))]
        flat = flatten(passage)
        scores = [
            fit + _SPELLED_OUT * bool(find_phrase(flat, flatten(sense)))
            for sense, fit in zip(senses, self._fit(form, senses, passage), strict=True)
        ]
        best = max(scores)
        return senses[scores.index(best)], round(1 / sum(exp(each - best) for each in scores), 3)


def _as_seen(short_form: str) -> str:
    """Write a short form as the clean view of a text does, unless that would hide it."""
    seen = (
        short_form if short_form.isalpha() and short_form.isascii() else clean_view(short_form).text
    )
    return seen if any(map(str.isalnum, seen)) else short_form


def _variants(short_form: str) -> list[str]:
    forms = list(written_forms(short_form))
    if (
        _DOTTABLE.fullmatch(short_form)
        and (dotted := ".".join(short_form)).lower() not in _EVERYDAY
    ):
        forms += [dotted, f"{dotted}."]
    return forms


def _by_lower_case(listed: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """Join the senses of the short forms that differ only in case or in full stops."""
    senses: dict[str, tuple[str, ...]] = {}
    for short_form, long_forms in listed.items():
        forms = [short_form, short_form.replace(".", ""), *_variants(short_form)]
        for form in dict.fromkeys(map(str.lower, forms)):
            # In another case a short plural is mostly something else, as `LPS` is beside `LP`.
            is_short_plural = (
                len(short_form) < 4 and form.endswith("s") and form != forms[0].lower()
            )
            if len(form) > 1 and not is_short_plural:
                senses[form] = tuple(dict.fromkeys(senses.get(form, ()) + long_forms))
    return senses


def _is_ordinary(text: str, start: int, form: str) -> bool:
    """Say whether a form in another case than the glossary's is a word, a name or a unit."""
    if form.isupper():
        return False
    if (form in UNITS or len(form) == 2) and _AMOUNT.search(text, max(0, start - 2), start):
        return True
    if not (form.isalpha() and form[1:].islower() and _VOWEL.search(form)):
        return False
    # `Asia` and `Oct` are names, unlike `Hx` and `Htn`.
    if len(form) > 2 and form.istitle() and not opens_sentence(text, start):
        return True
    return is_word(form) or (len(form) > 2 and form.lower() in inflecting_words())


def _mention(
    text: str, start: int, form: str, canonical: str, span: tuple[int, int] | None, score: float
) -> Mention:
    return Mention(
        form,
        start,
        start + len(form),
        text[span[0] : span[1]] if span else canonical,
        span[0] if span else None,
        span[1] if span else None,
        canonical=canonical,
        is_definition=span is not None and 0 < start - span[1] < 3 and text[start - 1] in OPENERS,
        source="glossary",
        score=score,
    )
