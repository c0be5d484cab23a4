"""The user's own pairs."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ..dictionary.concepts import concept_of
from ..dictionary.layers import Layers
from ..dictionary.pair_table import Pair, read_pairs
from ..errors import AcromineError, logger
from ..lang.language import Language
from ..lang.words import squash
from ..text.brackets import OPENERS
from ..text.form import form_of
from ..text.occurrences import FormIndex, find_occurrences
from ..text.text import Text
from .chooser import Chooser, shares
from .context import Reading
from .mention import Mention
from .repeats import Judge
from .undefined import has_vowel, is_plain_word

# A long form, or a mapping of `long_form` and `concept`.
_Given = str | dict[str, str]
# Each short form's long form, or a list of several for context to choose from.
Pairs = dict[str, _Given | list[_Given]]
GlossarySource = Mapping[str, Any] | str | PathLike[str] | None

# Of several senses, none is given unless it is so likely.
_THRESHOLD = 0.7
# Log odds for the sense that the short form last had in the text.
_AS_BEFORE = 1.0
# Up to this many forms, a search for each is quicker than listing the text's words first.
_FEW = 60
_DOTTABLE = re.compile(r"[a-z]{2,4}")
_AMOUNT = re.compile(r"\d[ -]?\Z|/\Z")


class Listed(NamedTuple):
    long_form: str
    # The id that the user gave it.
    concept: str | None = None


def load_glossary(source: GlossarySource) -> Pairs:
    """Give a glossary as a plain mapping."""
    if source is None:
        return {}
    if isinstance(source, str | PathLike):
        pairs = _read_table(Path(source))
    elif isinstance(source, Mapping):
        pairs = {
            str(short).strip(): _distinct(_listed(short, given)) for short, given in source.items()
        }
    else:
        raise AcromineError(f"A glossary is a mapping or a table's path, not {source!r}.")
    if not pairs:
        logger.warning("The glossary %s holds no pairs.", source)
    return pairs


def _listed(short_form: object, given: Any) -> list[Listed]:
    senses = [
        Listed(each.get("long_form", ""), each.get("concept"))
        if isinstance(each, Mapping)
        else Listed(each)
        for each in (given if isinstance(given, list | tuple) and given else [given])
    ]
    texts = [short_form, *[each.long_form for each in senses]]
    texts += [each.concept for each in senses if each.concept is not None]
    if not all(isinstance(each, str) and each.strip() for each in texts):
        raise AcromineError(
            "A glossary maps a short form to a long form or a list of them, "
            f"unlike {(short_form, given)!r}."
        )
    return senses


def _read_table(path: Path) -> Pairs:
    """Of a short form's rows, take the one with the highest count, or with no counts all."""
    rows: dict[str, list[Pair]] = {}
    for pair in read_pairs(path):
        rows.setdefault(pair.short_form, []).append(pair)
    pairs: Pairs = {}
    for short_form, group in rows.items():
        best = max(group, key=lambda pair: pair.count or 0)
        pairs[short_form] = _distinct(
            Listed(pair.long_form, str(pair.cells.get("concept") or "").strip() or None)
            for pair in ([best] if best.count else group)
        )
    return pairs


def _distinct(senses: Iterable[Listed]) -> _Given | list[_Given]:
    by_letters: dict[str, _Given] = {}
    for long_form, concept in senses:
        given = {"long_form": long_form.strip(), "concept": concept} if concept else None
        by_letters.setdefault(squash(long_form), given or long_form.strip())
    first, *others = by_letters.values()
    return [first, *others] if others else first


class Glossary:
    """A glossary's pairs, with the variants of their short forms that it does not list itself."""

    def __init__(
        self,
        pairs: Pairs,
        layers: Layers,
        language: Language,
        judge: Judge,
        chooser: Chooser,
        *,
        ignore_case: bool,
    ) -> None:
        self.pairs = pairs
        self._layers = layers
        self._language = language
        self._judge = judge
        self._chooser = chooser
        listed = {
            _as_seen(short, language): tuple(_listed(short, given))
            for short, given in pairs.items()
        }
        variants = {
            form: own for short, own in listed.items() for form in _variants(short, own, language)
        }
        for short, own in listed.items():
            if form_of(short).is_plural:
                singulars = [each._replace(long_form=language.singular(each[0])) for each in own]
                variants[form_of(short).singular] = tuple(singulars)
        self._senses = variants | listed
        self._in_any_case = _by_lower_case(listed, language) if ignore_case else {}
        self._index = FormIndex(self._in_any_case.keys() | self._senses)

    def __contains__(self, form: str) -> bool:
        return form in self._senses

    def senses(self, form: str) -> tuple[Listed, ...]:
        return self._senses.get(form) or self._in_any_case.get(form.lower(), ())

    def forms(self, text: Text) -> Collection[str]:
        """List the short forms that are worth searching this text for, as it writes them."""
        if len(self._senses) < _FEW and not self._in_any_case:
            return self._senses
        clean = text.clean
        forms = {form for form in self._index.likely_in(clean) if form in self._senses}
        if self._in_any_case:
            # `İ` alone grows in lower case, which would shift the offsets.
            lowered = clean.replace("İ", "I").lower()
            likely = [form for form in self._index.likely_in(lowered) if form in self._in_any_case]
            for start, form in find_occurrences(lowered, likely):
                if not _is_ordinary(text, start, written := clean[start : start + len(form)]):
                    forms.add(written)
        return forms

    def mentions(self, text: Text, occurrences: Sequence[tuple[int, str]]) -> Iterator[Mention]:
        """Read each occurrence, in the text's own wording if that stands near the first one."""
        reading: Reading | None = None
        latest: dict[tuple[Listed, ...], Listed] = {}
        spans: dict[str, tuple[int, int] | None] = {}
        for start, form in occurrences:
            end, listed = start + len(form), self.senses(form)
            senses = [each for each in listed if self._judge(text, start, end, each.long_form)]
            chances = [1.0] * len(senses)
            if len(senses) > 1:
                reading = reading or self._chooser.read(text)
                odds = self._chooser.among(form, [each[0] for each in senses], reading, start)
                if latest.get(listed) in senses:
                    odds[senses.index(latest[listed])] += _AS_BEFORE
                chances = shares(odds)
            if (score := max(chances, default=0)) < _THRESHOLD:
                continue
            sense = latest[listed] = senses[chances.index(score)]
            if sense.long_form not in spans:
                spans[sense.long_form] = text.passage(start).find(sense.long_form)
            yield self._mention(text.clean, start, form, sense, spans[sense.long_form], score)

    def _mention(
        self,
        text: str,
        start: int,
        form: str,
        sense: Listed,
        span: tuple[int, int] | None,
        score: float,
    ) -> Mention:
        canonical, concept = sense
        if concept is None:
            known = self._layers.entry_of(form).sense_of(canonical)
            concept = known.concept if known else concept_of(canonical, self._language)
        return Mention(
            form,
            start,
            start + len(form),
            text[span[0] : span[1]] if span else canonical,
            span[0] if span else None,
            span[1] if span else None,
            canonical=canonical,
            is_definition=bool(span and 0 < start - span[1] < 3 and text[start - 1] in OPENERS),
            source="glossary",
            score=round(score, 3),
            concept=concept,
        )


def _as_seen(short_form: str, language: Language) -> str:
    """Write a short form as the clean view of a text does, unless that would hide it."""
    is_plain = short_form.isalpha() and short_form.isascii()
    seen = short_form if is_plain else Text(short_form, language).clean
    return seen if any(map(str.isalnum, seen)) else short_form


def _variants(short_form: str, senses: Sequence[Listed], language: Language) -> list[str]:
    forms = list(form_of(short_form).spellings_for(senses[0].long_form))
    if _DOTTABLE.fullmatch(short_form):
        forms += [dotted := ".".join(short_form), f"{dotted}."]
    # `e.g.` is never a variant of `EG`.
    everyday = () if form_of(short_form).is_dotted else language.listed("everyday")
    return [form for form in forms if "." not in form or form.lower().rstrip(".") not in everyday]


def _by_lower_case(
    listed: Mapping[str, tuple[Listed, ...]], language: Language
) -> dict[str, tuple[Listed, ...]]:
    """Join the senses of the short forms that differ only in case or in full stops."""
    senses: dict[str, tuple[Listed, ...]] = {}
    for short_form, own in listed.items():
        forms = [short_form, short_form.replace(".", ""), *_variants(short_form, own, language)]
        for form in dict.fromkeys(map(str.lower, forms)):
            # In another case a short plural is mostly something else, as `LPS` is beside `LP`.
            is_plural = form.endswith("s") and form != short_form.lower()
            if len(form) > 1 and not (is_plural and len(short_form) < 4):
                senses[form] = tuple(dict.fromkeys(senses.get(form, ()) + own))
    return senses


def _is_ordinary(text: Text, start: int, form: str) -> bool:
    """Say whether a form in another case than the glossary's is a word, a name or a unit."""
    if form.isupper():
        return False
    is_after_amount = _AMOUNT.search(text.clean, max(0, start - 2), start)
    if is_after_amount and (form_of(form).is_unit or len(form) == 2):
        return True
    if not (form.isalpha() and form[1:].islower() and has_vowel(form)):
        return False
    # `Asia` and `Oct` are names, unlike `Hx` and `Htn`.
    if len(form) > 2 and form.istitle() and not text.opens_sentence(start):
        return True
    return text.language.word(form).is_common or (
        len(form) > 2 and is_plain_word(form.lower(), text.language)
    )
