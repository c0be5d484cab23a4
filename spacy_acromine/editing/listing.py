"""The list of abbreviations of some manuscripts: a row for each sense of each short form."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..dictionary.grouping import group_by_sense
from ..dictionary.usage import written_form
from ..lang.language import Language
from ..resolve.mention import Mention, Source
from ..resolve.resolver import Resolver
from ..text.form import form_of
from ..text.text import Text
from .manuscript import Manuscript
from .phrasing import base_form
from .uses import find_uses


class Abbreviation(NamedTuple):
    short_form: str
    long_form: str
    mentions: int
    source: Source


def list_senses(manuscripts: Iterable[Manuscript], resolver: Resolver) -> list[Abbreviation]:
    """List the senses in alphabetical order, in the words of their first definitions."""
    rows: dict[str, dict[str, Abbreviation]] = {}
    for manuscript in manuscripts:
        text = Text(manuscript.text, resolver.language)
        wording = _Wording(text)
        uses = find_uses(manuscript, text, resolver.mentions_in(text))
        for form, _, _, mention, call in sorted(uses, key=lambda use: not use.is_definition):
            if mention is None:
                continue
            senses = rows.setdefault(written_form(form.text), {})
            row = senses.get(mention.canonical)
            if row is None or (row.source == "context" and mention.is_definition):
                count = row.mentions if row else 0
                short_form = form.text if call else form.singular
                row = Abbreviation(short_form, wording(mention), count, mention.source)
            senses[mention.canonical] = row._replace(mentions=row.mentions + 1)
    listed = [row for each in rows.values() for row in _join(each.values(), resolver.language)]
    return sorted(
        listed, key=lambda row: (form_of(row.short_form).letters, row.long_form.casefold())
    )


class _Wording:
    """Gives the author's long form as a list has it: singular, with no capital for a sentence."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._counts: Counter[str] = Counter()

    def __call__(self, mention: Mention) -> str:
        text, start = self._text, mention.long_start_char
        if start is None or mention.source in ("context", "glossary"):
            return mention.canonical
        wording = base_form(" ".join(mention.long_form.split()), text, start)
        if form_of(mention.short_form).is_plural:
            wording = text.language.singular(wording)
        lowered = wording[0].lower() + wording[1:]
        if lowered == wording or not (lowered.islower() and text.opens_sentence(start)):
            return wording
        # The dictionary knows `Parkinson` from `Polymerase`. Without it, the text may.
        if mention.source == "dictionary":
            return wording if mention.canonical[0].isupper() else lowered
        self._counts = self._counts or Counter(w.text for w in text.language.words(text.clean))
        first = "".join(word.text for word in text.language.words(wording)[:1])
        is_name = self._counts[first] > 1 + self._counts[first.lower()]
        return wording if is_name or text.language.capitalises_nouns else lowered


def _join(senses: Iterable[Abbreviation], language: Language) -> Iterable[Abbreviation]:
    """Make one row of the wordings that mean the same."""
    ranked = sorted(senses, key=lambda row: (row.source == "context", -row.mentions))
    long_forms, counts = [row.long_form for row in ranked], [row.mentions for row in ranked]
    leaders = group_by_sense(ranked[0].short_form, long_forms, language, counts)
    rows: dict[int, Abbreviation] = {}
    for row, leader in zip(ranked, leaders, strict=True):
        first = rows.get(leader)
        rows[leader] = first._replace(mentions=first.mentions + row.mentions) if first else row
    return rows.values()
