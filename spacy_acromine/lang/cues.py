"""The phrases that announce a definition or join several, from every language's table."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from .table import all_tables


def any_of(phrases: Iterable[str]) -> str:
    """Give a pattern for any of these phrases, which tries the longest first.

    They are grouped by their first character, so that a search passes over most at a glance.
    """
    ordered = sorted(set(phrases), key=lambda phrase: (phrase[0], -len(phrase), phrase))
    groups = [
        f"{re.escape(first)}(?:{'|'.join(re.escape(phrase[1:]) for phrase in group)})"
        for first, group in groupby(ordered, key=itemgetter(0))
    ]
    return f"(?:{'|'.join(groups) or '(?!)'})"


def in_any_case(phrases: Iterable[str]) -> list[str]:
    """List phrases as written, in lower case and with a capital. Ignoring case matches slowly."""
    return [form for each in phrases for form in (each, each.lower(), each[0].upper() + each[1:])]


_TABLES = all_tables()


def _cues(name: str) -> tuple[str, ...]:
    phrases = [phrase for table in _TABLES for phrase in table.cues.get(name, ())]
    return tuple(dict.fromkeys(phrases + [phrase.replace("'", "’") for phrase in phrases]))


NAMING_CUES = _cues("naming")
CALLING_CUES = _cues("calling")
CUE_FILLERS = _cues("fillers")
ARTICLES = _cues("articles")
TRANSLATION_CUES = _cues("translated")
TRAILING_CUES = _cues("trailing") + TRANSLATION_CUES
SPELLING_CUES = _cues("spelling")
SPELLING_FILLERS = _cues("spelling_fillers")
MEANING_CUES = _cues("meaning")
BRACKET_FILLERS = _cues("bracket")
ASIDE_CUES = _cues("asides")
COMPANY_FORMS = _cues("company_forms")
LIST_CONJUNCTIONS = _cues("list_conjunctions")
CONJUNCTIONS = LIST_CONJUNCTIONS + _cues("other_conjunctions")
CITATION_CUES = _cues("citation")
POINTERS = _cues("pointers")
ABBREVIATION_HEADINGS = _cues("abbreviation_headings")
GLOSSARY_HEADINGS = _cues("glossary_headings")
SECTION_HEADINGS = _cues("section_headings")
