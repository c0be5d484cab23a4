"""The names that tables of pairs give their columns."""

from collections.abc import Iterable
from functools import lru_cache


def _names(listing: str) -> tuple[str, ...]:
    return tuple(listing.split())


# Each list is in order of preference.
SHORT_COLUMNS = _names(
    """short_form shortform short abbreviation abbreviations acronym acronyms abbr abbr. abbrev
    abbrev. abbrv initialism short_name sf"""
)
LONG_COLUMNS = _names(
    """long_form longform long expansion expansions expanded_form full_form full_name full_term
    long_name stands_for meaning definition definitions sense lf"""
)
COUNT_COLUMNS = ("count", "frequency", "freq")
# These hold whichever form no other column does: `term, definition`, but `acronym, term`.
_EITHER = ("term", "name", "symbol", "description")
# As likely to be short forms in a table as to be names of its columns.
AMBIGUOUS_COLUMNS = ("sf", "lf")
KNOWN_COLUMNS = (*SHORT_COLUMNS, *LONG_COLUMNS, *_EITHER)


@lru_cache(maxsize=256)
def pair_columns(columns: tuple[str, ...]) -> tuple[str | None, str | None]:
    """Choose the columns of the short and the long form."""

    def first(names: Iterable[str], taken: str | None = None) -> str | None:
        return next((name for name in names if name in columns and name != taken), None)

    short = first(SHORT_COLUMNS) or first(("symbol", "term", "name"))
    return short, first(LONG_COLUMNS) or first(("term", "name", "description"), short)


def missing_columns(found: Iterable[str]) -> str:
    """The cause to give when a table's short and long forms cannot be told."""
    return (
        "cannot tell which columns hold the pairs. Name them short_form and long_form, or keep "
        f"those two columns alone. Found: {', '.join(found)[:200]}"
    )
