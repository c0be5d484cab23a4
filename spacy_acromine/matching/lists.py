"""Sites in abbreviation lists: `ALT, alanine aminotransferase; OR, odds ratio`."""

import re
from collections.abc import Iterator

from ..text.short_forms import looks_abbreviated, may_be_short_form
from .site import Layout, Site

_HEADING = re.compile(
    r"""(?:[Aa]bbreviations?|ABBREVIATIONS?|[Aa]cronyms|ACRONYMS)
    (?:\ (?:and|used|are|in|this|the|text|paper|list|[Aa]cronyms|[Aa]bbreviations
    |AND|ACRONYMS)){0,12}
    (?:[ \t]*[:.]\s*|[ \t\r]*\n\s*)""",
    re.VERBOSE,
)
# Runs of spaces are possessive: giving them back one by one would take quadratic time.
_ENTRY = re.compile(
    r"""(?:and\ )?(?P<short>[^\s;:=]{1,18}?(?:\ [^\s,;:=]{1,6})??)
    (?:[,:]\ ++|\ ?=\ ?|\ [-–—]\ |\t++|\ {2,}+)
    (?P<long>[^;\n]{3,160}?)
    (?:\.?[ \t\r]*+(?P<more>[;\n])\s*|\.(?=\ [A-Z])|\.?\s*+\Z
    |(?P<comma>,\ )(?=[^\s,]{1,18}(?::|\ ?=)\ ?[^\W\d]))""",
    re.VERBOSE,
)
# Starts with a literal, so that searching every text for it costs little.
_SECOND_ENTRY = re.compile(r"; [A-Za-z][\w/-]{0,10}[A-Z\d]s?(?:,|:| =) [^\W\d_][^\W\d_A-Z-]")
_LAST_ASIDE = re.compile(r" \([^()]*\)\Z")
_EQUATION = re.compile(
    r"= ?([^\W\d_][^\W\d_A-Z][\w '’/-]{2,120}?)(?=[,;.)\n]|\Z| (?:and )?[\w/-]{1,12} ?=)"
)
_WORD_BEFORE_SEPARATOR = re.compile(r"(?<![^\s(])[^\s(;,:]{2,18}(?:,|:| =) [^\W\d_]")


def find_listed_sites(text: str) -> Iterator[Site]:
    """Yield the entries under an "Abbreviations" heading, and of lists without one."""
    taken: set[int] = set()
    if _may_have_heading(text):
        for heading in _HEADING.finditer(text):
            for site in _entries(text, heading.end(), Layout.GLOSSED):
                if site.start in taken:
                    break
                taken.add(site.start)
                yield site
    # An entry that a list passed over must not start the rest of that list again.
    read_to = 0
    for second in _SECOND_ENTRY.finditer(text):
        if second.start() >= read_to and second.start() + 2 not in taken:
            sites = list(_entries(text, _first_entry(text, second.start()), Layout.LISTED))
            if len(sites) > 1:
                yield from (site for site in sites if site.start not in taken)
                taken.update(site.start for site in sites)
                read_to = sites[-1].start
    if "=" in text:
        yield from (site for site in _equations(text) if site.start not in taken)


def _may_have_heading(text: str) -> bool:
    # One rare letter is much quicker to rule out than a word.
    is_shouted = ("V" in text and "BBREV" in text) or ("Y" in text and "CRONYMS" in text)
    return is_shouted or "bbrev" in text or "cronyms" in text


def _equations(text: str) -> Iterator[Site]:
    """Yield the `CI = confidence interval` of notes under tables, however they are separated."""
    for equation in _EQUATION.finditer(text):
        before = text[max(0, equation.start() - 20) : equation.start()].removesuffix(" ")
        short_form = before.split()[-1] if before[-1:].strip() else ""
        opens = len(short_form) < len(before) or equation.start() < 20
        if opens and looks_abbreviated(short_form) and may_be_short_form(short_form):
            start = text.rindex(short_form, 0, equation.start())
            yield Site(short_form, start, equation[1].rstrip(), equation.start(1), Layout.LISTED, 1)


def _first_entry(text: str, semicolon: int) -> int:
    """Find the entry that ends at a semicolon, or else the one that follows it."""
    floor = max(0, semicolon - 120)
    floor = max(
        floor, text.rfind(";", floor, semicolon) + 1, text.rfind("\n", floor, semicolon) + 1
    )
    for match in reversed(list(_WORD_BEFORE_SEPARATOR.finditer(text, floor, semicolon))):
        if looks_abbreviated(match[0][:-2].rstrip(",: =")):
            return match.start()
    return semicolon + 2


def _entries(text: str, position: int, layout: Layout) -> Iterator[Site]:
    misses = 0
    while misses < 2 and (entry := _ENTRY.match(text, position)):
        short_form, long_form = entry["short"], _LAST_ASIDE.sub("", entry["long"]).rstrip()
        # Under a heading, a semicolon vouches for an entry; a new line may start other text.
        vouched = layout is Layout.GLOSSED and ";" in (
            entry["more"],
            text[position - 2 : position - 1],
        )
        if (
            (vouched or looks_abbreviated(short_form))
            and may_be_short_form(short_form)
            and len(long_form) > len(short_form)
            and long_form.count("(") == long_form.count(")")
        ):
            misses = 0
            yield Site(short_form, entry.start("short"), long_form, entry.start("long"), layout, 1)
        else:
            misses += 1
        if not (entry["more"] or entry["comma"]):
            return
        position = entry.end()
