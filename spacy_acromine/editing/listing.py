"""The list of abbreviations of some texts: a row for each sense of each short form."""

from collections.abc import Iterable
from typing import NamedTuple

from ..dictionary.wordings import Wording, find_leaders
from ..lang.inflection import singularise
from ..lang.language import get_language
from ..lang.words import squash
from ..resolve.mention import Mention, Source
from ..text.sentences import opens_sentence
from ..text.short_forms import singular
from ..text.view import clean_view


class Abbreviation(NamedTuple):
    short_form: str
    long_form: str
    mentions: int
    source: Source


def as_listed(short_form: str) -> str:
    """Give the form under which a short form's plural and hyphen variants meet. Case counts."""
    return singular(short_form).replace("-", "")


def list_senses(resolved: Iterable[tuple[str, list[Mention]]], lang: str) -> list[Abbreviation]:
    """List the senses in alphabetical order, in the words of their first definitions."""
    rows: dict[str, dict[str, Abbreviation]] = {}
    for text, mentions in resolved:
        for mention in sorted(mentions, key=lambda each: not each.is_definition):
            short_form = singular(clean_view(mention.short_form).text)
            senses = rows.setdefault(as_listed(short_form), {})
            row = senses.get(mention.canonical)
            if row is None or (row.source == "context" and mention.is_definition):
                long_form = _wording(text, mention, lang)
                row = Abbreviation(
                    short_form, long_form, row.mentions if row else 0, mention.source
                )
            senses[mention.canonical] = row._replace(mentions=row.mentions + 1)
    listed = [row for senses in rows.values() for row in _join(senses.values(), lang)]
    return sorted(listed, key=lambda row: (squash(row.short_form), row.long_form.casefold()))


def _wording(text: str, mention: Mention, lang: str) -> str:
    """Give the author's long form as a list has it: singular, with no capital for a sentence."""
    if mention.long_start_char is None or mention.source in ("context", "glossary"):
        return mention.canonical
    wording = " ".join(clean_view(mention.long_form).text.split())
    if lang == "en" and singular(mention.short_form) != mention.short_form:
        wording = singularise(wording)
    lowered = wording[0].lower() + wording[1:]
    # The dictionary knows `Parkinson` from `Polymerase`. Without it, the text may.
    if mention.source == "dictionary":
        is_name = mention.canonical[0].isupper()
    else:
        is_name = lang == "de" or text.count(wording.split()[0]) > 1 + text.count(
            lowered.split()[0]
        )
    if lowered.islower() and not is_name and opens_sentence(text, mention.long_start_char):
        return lowered
    return wording


def _join(senses: Iterable[Abbreviation], lang: str) -> Iterable[Abbreviation]:
    """Make one row of the wordings that mean the same."""
    ranked = sorted(senses, key=lambda row: (row.source == "context", -row.mentions))
    rows: dict[int, Abbreviation] = {}
    wordings = [Wording(row.short_form, row.long_form, get_language(lang)) for row in ranked]
    leaders = find_leaders(wordings, [row.mentions for row in ranked])
    for row, leader in zip(ranked, leaders, strict=True):
        first = rows.get(leader)
        rows[leader] = first._replace(mentions=first.mentions + row.mentions) if first else row
    return rows.values()
