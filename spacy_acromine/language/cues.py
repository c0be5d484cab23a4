"""The phrases that announce a definition or join several, in every language at once."""

import re
from collections.abc import Iterable


def any_of(phrases: Iterable[str]) -> str:
    """Give a pattern for any of these phrases, which tries the longest first."""
    ordered = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return f"(?:{'|'.join(map(re.escape, ordered))})"


def _phrases(listing: str) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in listing.split(","))


# Any run of these may open a bracket: `(hereinafter referred to as the “Bank”)`.
BRACKET_CUES = _phrases(
    """
    here, herein, hereafter, hereinafter, Here, Herein, Hereafter, Hereinafter, henceforth, also,
    or, the, i.e., aka, collectively, now, abbreviated, abbr., referred to, known, called, termed,
    named, designated, denoted, as, for short, in short, short for, for, encoding,
    ci-après, dénommé, dénommée, le, la, en adelante, el, herefter, im Folgenden, kurz
    """
)
LIST_CONJUNCTIONS = _phrases("and, or, y, et, und, og")
CONJUNCTIONS = LIST_CONJUNCTIONS + _phrases("and/or, versus, vs, vs.")

CITATION_CUES = _phrases("see, also, e.g., cf., reviewed in, reviewed by, after, from, following")

# Compared without regard to case.
LIST_HEADINGS = _phrases(
    """
    abbreviation, abbreviations, acronym, acronyms, initialisms, glossary, nomenclature,
    abkürzungen, abkürzungsverzeichnis, glossar, abréviations, sigles, acronymes, glossaire,
    abreviaturas, siglas, acrónimos, glosario, glossário, abbreviazioni, acronimi, glossario,
    afkortingen, forkortelser
    """
)
SECTION_HEADINGS = _phrases(
    """
    abstract, summary, introduction, background, methods, materials and methods, results,
    discussion, conclusion, conclusions, references, acknowledgements, acknowledgments, appendix
    """
)
