"""Finding the sites of a text."""

import re
from operator import attrgetter

from ..paper.short_forms import find_occurrences
from ..text.brackets import find_brackets
from .bracket_sites import add_bracket_sites
from .coordination import complete_ellipses
from .lists import find_listed_sites
from .site import Layout, Site

# Every look around a site is bounded, so that time grows linearly with the text.
_LONGEST_BRACKET = 300

# Most brackets hold figures: nothing else, or a figure first and no short form last.
_FIGURES = re.compile(
    r"[\W\d]*+\Z|(?:[<>≤≥~±](?![a-z]+>)|[-+]?\d[\d,]*(?:\.\d|\ ?[%±]|\d\ |\ \W)"
    r"|[Ppnr]\ ?[<=>≤]|\+/-)"
    r"(?![^;,]*[;,]\ [A-Z][\w-]+\Z)"
)


def find_sites(text: str) -> list[Site]:
    """List every place where the text may define a short form, in the order of the short forms."""
    sites = list(find_listed_sites(text))
    for opening, closing in find_brackets(text, _LONGEST_BRACKET):
        if not _FIGURES.match(text, opening + 1, closing):
            add_bracket_sites(text, opening, closing, sites)
    if len(sites) < 2:
        return sites
    sites.sort(key=attrgetter("start"))
    return complete_ellipses(text, sites)


def find_paper_sites(text: str) -> list[Site]:
    """List the sites of the paper's methods."""
    return [Site(*occurrence, Layout.BEFORE) for occurrence in find_occurrences(text)]
