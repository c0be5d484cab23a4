"""What an editor would mark in a manuscript's use of short forms."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ..dictionary.dictionary import DictionarySource, open_for_language, store_of
from ..dictionary.wordings import Wording, find_leaders
from ..lang.language import get_language
from ..resolve.mention import Mention
from ..resolve.resolver import Resolver
from ..text.parts import Paragraph, Part, Parts
from ..text.short_forms import singular
from ..text.view import clean_view
from .listing import as_listed
from .names import (
    is_codon,
    is_in_name,
    is_in_prose,
    is_symbol,
    is_used_as_symbol,
    looks_like_initials,
)

Kind = Literal["undefined", "used-before-definition", "unused", "repeated", "conflicting"]

# A finding about a doubtful definition is more often our mistake than the author's.
_SURE = 0.7
_WHOLE_PAPER = 10_000
# What parts the two forms in `HR, heart rate`, an entry of a list or of a legend's key.
_ENTRY_GAP = re.compile(r"[\s,:=|&*_–—-]+")
_ALIAS = re.compile(r"(?:(?:known|referred to) as|hereafter,?) \Z")
# A bracket, an equation or a key's entry that says what it is: `TBS (20 mM Tris…`, `; PC, cortex`.
_GLOSS = re.compile(r" [(\[](?:\d[-,.]\S*[ a-z]|\d+ mM|[a-z]{3,} [a-z]{3,})| = [\[(]")
_KEY_ENTRY = re.compile(r"(?<=; )[\w-]+(?:, [a-z]{3}|(?: [a-z]+){1,4}[;.])")


class Finding(NamedTuple):
    kind: Kind
    short_form: str
    offset: int
    message: str
    # The other place that the message ends by pointing to.
    other: int | None = None


class _Use(NamedTuple):
    """A short form at one place. One that could not be resolved has no mention."""

    short_form: str
    start: int
    end: int
    paragraph: Paragraph
    mention: Mention | None
    # Whether it stands as a word of a sentence, and not in a name, a heading or an amount.
    is_plain: bool

    @property
    def is_definition(self) -> bool:
        return self.mention is not None and self.mention.is_definition

    @property
    def is_explained(self) -> bool:
        """Say whether the text or a glossary, and not a guess, tells what it stands for."""
        return self.mention is not None and self.mention.source != "context"

    def is_read_with(self, other: "_Use") -> bool:
        """Say whether a reader of this place has read the other. An abstract is read alone."""
        parts = self.paragraph.part, other.paragraph.part
        return self.paragraph == other.paragraph or parts == (Part.BODY, Part.BODY)


class Checker:
    """Checks texts. With `everything`, also the forms that authors seldom define."""

    def __init__(
        self, dictionary: DictionarySource, lang: str, ignored: Iterable[str], everything: bool
    ) -> None:
        opened = open_for_language(dictionary, lang)
        self._resolver = Resolver(opened, infer_undefined=opened is not None, lang=lang)
        self._language = get_language(lang)
        self._usage = None if everything or opened is None else store_of(opened)
        self._ignored = set(map(as_listed, ignored))

    def __call__(self, text: str) -> list[Finding]:
        """Give the findings in text order. A short form is `undefined` once, at its first use."""
        found: list[Finding] = []
        by_form = self._uses(text)
        # A human gene is written `CRX`, and a mouse's `Crx`. One definition serves both.
        defined = {
            form.lower()
            for form, uses in by_form.items()
            if len(form) > 2 and any(use.is_definition for use in uses)
        }
        for form, uses in by_form.items():
            if any(use.is_definition for use in uses):
                found += self._of_defined(uses, text)
            elif not any(use.is_explained for use in uses) and form.lower() not in defined:
                found += self._of_undefined(uses, text)
        return sorted(found, key=lambda finding: finding.offset)

    def _uses(self, text: str) -> dict[str, list[_Use]]:
        ((results,),) = self._resolver.analyse([[text]], unresolved=True)
        places: list[tuple[int, int, Mention | None]]
        places = [(each.start_char, each.end_char, each) for each in results.mentions]
        places += [(start, end, None) for start, end in results.unresolved]
        manuscript = Parts(text, clean_view(text))
        by_form: dict[str, list[_Use]] = {}
        for start, end, mention in sorted(places, key=lambda place: place[0]):
            paragraph, short_form = manuscript.paragraph(start), clean_view(text[start:end]).text
            if paragraph.part is not Part.BACK and as_listed(short_form) not in self._ignored:
                is_plain = not (paragraph.is_heading or is_in_name(text, start, end))
                use = _Use(short_form, start, end, paragraph, mention, is_plain)
                by_form.setdefault(as_listed(short_form), []).append(use)
        return by_form

    def _of_undefined(self, uses: list[_Use], text: str) -> Iterator[Finding]:
        plain = [use for use in uses if use.is_plain]
        short_form = singular(uses[0].short_form)
        if 3 * len(plain) <= len(uses) or is_symbol(short_form) or is_codon(short_form, text):
            return
        if any(_is_introduced(use, text) for use in uses):
            return
        guess = next((use.mention.canonical for use in uses if use.mention), None)
        is_known = self._usage and self._usage.uses(short_form).is_common_knowledge
        if (guess or _is_evident(short_form, uses, text)) and not is_known:
            message = f"{short_form} is never defined"
            message += f" (used {len(uses)} times)" * (len(uses) > 1)
            message += f'; it may stand for "{guess}"' if guess else ""
            yield Finding("undefined", plain[0].short_form, plain[0].start, message)

    def _of_defined(self, uses: list[_Use], text: str) -> Iterator[Finding]:
        definitions = [use for use in uses if use.is_definition]
        sure = [use for use in definitions if use.mention and use.mention.score >= _SURE]
        others = [use for use in uses if use.is_explained and not use.is_definition]
        if not sure:
            return
        first = sure[0]
        # A list of abbreviations serves the whole text, wherever it stands.
        is_listed = any(use.paragraph.part is Part.ABBREVIATIONS for use in definitions)
        early = next((use for use in others if use.is_plain), None)
        is_early = early and early.start < definitions[0].start and not _is_clear(early, text)
        # `lv` labels a part of a figure, which we do not see.
        is_label = len(first.short_form) < 3 and first.short_form.islower()
        if early and is_early and not (is_listed or is_label):
            message = f"{early.short_form} is used before its definition"
            yield Finding(
                "used-before-definition",
                early.short_form,
                early.start,
                message,
                definitions[0].start,
            )
        if not (others or is_label) and _is_unused(first, len(definitions), text):
            message = f"{first.short_form} is defined, but never used"
            yield Finding("unused", first.short_form, first.start, message)
        for index, use in enumerate(sure[1:], 1):
            yield from self._of_redefinition(use, sure[:index], text)

    def _of_redefinition(self, use: _Use, earlier: list[_Use], text: str) -> Iterator[Finding]:
        alike = [each for each in earlier if self._are_alike(each, use)]
        is_aside = use.paragraph.part is Part.LEGEND or _is_key_entry(use, text)
        if not alike and not (is_aside and len(use.short_form) < 3):
            message = (
                f'{use.short_form} is defined as "{_long_form(use)}", '
                f'but as "{_long_form(earlier[0])}"'
            )
            yield Finding("conflicting", use.short_form, use.start, message, earlier[0].start)
        elif not is_aside and (first := next(filter(use.is_read_with, alike), None)):
            message = f"{use.short_form} is already defined"
            yield Finding("repeated", use.short_form, use.start, message, first.start)

    def _are_alike(self, one: _Use, other: _Use) -> bool:
        assert one.mention and other.mention
        forms = [_long_form(one), _long_form(other)]
        stems, other_stems = (set(self._language.long_key(form).split()) for form in forms)
        wordings = [Wording(one.short_form, form, self._language) for form in forms]
        return (
            one.mention.canonical == other.mention.canonical
            or stems <= other_stems
            or other_stems <= stems
            or len(stems & other_stems) > 1
            or not any(find_leaders(wordings, [1, 1]))
        )


def _is_evident(short_form: str, uses: list[_Use], text: str) -> bool:
    """Say whether a form with no likely long form is still used as a short form is."""
    as_symbol = sum(is_used_as_symbol(text, use.start, use.end) for use in uses)
    if not looks_like_initials(short_form) or 2 * as_symbol >= len(uses):
        return False
    # A whole paper is full of codes, in its tables and methods.
    return len(text) < _WHOLE_PAPER or (
        len(short_form) + len(uses) > 3
        and any(is_in_prose(text, use.start, use.end) for use in uses)
    )


def _is_clear(use: _Use, text: str) -> bool:
    """Say whether a use needs no earlier definition, as a gene's symbol does not."""
    long_form = _long_form(use).lower()
    # A table's `Btc, betacellulin`.
    is_spelt_out = long_form in text[use.end : use.end + len(long_form) + 2].lower()
    return is_spelt_out or is_symbol(singular(use.short_form)) or _is_introduced(use, text)


def _is_introduced(use: _Use, text: str) -> bool:
    """Recognise a definition that we could not read: `saline (TBS)`, `GSH, glutathione`."""
    start, end = use.start, use.end
    if text[start - 1 : start] + text[end : end + 1] == "()":
        return True
    is_glossed = _GLOSS.match(text, end) or _KEY_ENTRY.match(text, start)
    if is_glossed or _ALIAS.search(text, max(0, start - 15), start):
        return True
    if use.mention is None or (long_start := use.mention.long_start_char) is None:
        return False
    return 0 < long_start - end < 3 or text[use.mention.long_end_char : start] == " ("


def _long_form(use: _Use) -> str:
    assert use.mention
    return " ".join(clean_view(use.mention.long_form).text.split())


def _is_unused(first: _Use, definitions: int, text: str) -> bool:
    # A legend's key serves its figure, which we do not see.
    if (
        first.paragraph.part is Part.LEGEND
        or len(first.short_form) < 2
        or "[" in first.short_form  # `AQP[number]` stands for a family.
        or _is_key_entry(first, text)
    ):
        return False
    # It may yet stand in a compound or in another case, where it gets no mention.
    stem = re.escape(singular(first.short_form))
    pattern = rf"(?<![A-Za-z])(?i:{stem})(?![a-rt-z])" if len(stem) > 2 else rf"\b{stem}\b"
    return len(re.findall(pattern, text)) <= definitions


def _is_key_entry(use: _Use, text: str) -> bool:
    """Recognise `HR, heart rate` outside the list of abbreviations, as under a figure."""
    assert use.mention
    gap = text[use.mention.end_char : use.mention.long_start_char]
    return use.paragraph.part is not Part.ABBREVIATIONS and bool(_ENTRY_GAP.fullmatch(gap))
