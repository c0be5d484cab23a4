"""Finding the sites of a text."""

import re
from collections.abc import Iterator
from operator import attrgetter

from .bracket_sites import add_bracket_sites
from .brackets import find_brackets
from .coordination import complete_ellipses
from .lists import find_listed_sites
from .sentences import sentence_start
from .short_forms import is_paper_short_form
from .site import Layout, Site

# Every look around a site is bounded, so that time grows linearly with the text.
_LONGEST_BRACKET = 300
_LONGEST_SENTENCE = 1000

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


def find_paper_sites(text: str) -> Iterator[Site]:
    """Yield the paper's sites: a short form in parentheses, and the sentence up to them."""
    for opening, closing in find_brackets(text, 20):
        short_form = text[opening + 1 : closing].strip()
        if text[opening] == "(" and is_paper_short_form(short_form):
            start = sentence_start(text, opening, _LONGEST_SENTENCE)
            position = text.index(short_form, opening + 1)
            yield Site(short_form, position, text[start:opening].rstrip(), start, Layout.BEFORE)
