"""Sites in abbreviation lists, on one line or on many, and the pairs that markup declares."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..lang.cues import ABBREVIATION_HEADINGS, GLOSSARY_HEADINGS, any_of
from ..lang.language import Language
from ..lang.words import WORD
from ..text.edits import OPAQUE, PAIR_CLOSE, PAIR_DIVIDE, PAIR_OPEN
from ..text.form import form_of
from ..text.lines import BULLET
from ..text.text import Text
from .site import Layout, Site

_HEADING_END = r"(?: (?:[^\W\d_]+|&)){0,7}?(?: ?[:.—–]\s*|\s*\n)"
_LINE_HEADING = re.compile(
    rf"[\W\d]*(?:\w+ ){{0,4}}?(?:(?P<vouches>{any_of(ABBREVIATION_HEADINGS)})"
    rf"|{any_of(GLOSSARY_HEADINGS)}){_HEADING_END}",
    re.IGNORECASE,
)
_RUN_IN_HEADINGS = {
    stem: re.compile(
        rf"{stem}(?i:(?:ia|m)[a-z]{{0,8}}+"
        r"(?: (?:and|used|are|in|this|the|text|paper|list|acronyms|abbreviations)){0,12})"
        rf"(?: ?[:.]\s*|\n)(?:{BULLET})?"
    )
    for stem in ("brev", "crony", "BREV", "CRONY")
}

_SHORT = (
    r"(?P<wrapped>[(\[\"“](?=[^\s()\[\]]+[)\]\"”][\s,:]))?"
    r"(?P<short>[^\s;:=]{1,18}?(?:(?: &)? [^\s,;:=]{1,6})??)(?(wrapped).)"
)
_SEPARATOR = r"(?:[,:]?\t(?:[-–—:=]\s)?|[,:] | ?= ?| (?:[-–—:]|--) |—| ?\.{3,}+ ?)"
# Where commas part both the forms and the entries, only the initial shows that an entry starts.
_PLAIN_ENTRY = r"(?P<initial>[A-Z])[A-Z\d][\w-]{0,10},\ (?i:(?P=initial))[a-z]{2}"
_ENTRY = re.compile(
    rf"""(?:and\ )?(?-x:{_SHORT}{_SEPARATOR})
    (?P<long>[^;\n\t]{{3,160}}?)
    (?:\.?(?P<more>;)\ ?|\.(?=\ [A-Z]|\ \([A-Za-z]\b)|[.,]?(?=[\t\n]|\Z)
    |(?P<comma>,\ )(?=[^\s,]{{1,18}}(?::|\ ?=)\ ?[^\W\d]|{_PLAIN_ENTRY}))""",
    re.VERBOSE,
)
_LINE = re.compile(rf"\s*(?:{BULLET})?(?P<line>.*)")
_SPACED_ENTRY = re.compile(
    r"(?P<short>\S{2,18})[ \n]+(?P<long>[^\n\t]{3,120}?)(?P<stop>[.,;]?)$", re.MULTILINE
)
_LONG_FORM_FIRST = re.compile(
    rf"(?P<long>[^;:\n\t]{{3,120}}?){_SEPARATOR}(?P<short>[^\s,;]{{2,18}}?)\.?(?:; ?|(?=[\t\n]|\Z))"
)
_TITLE = re.compile(r"[A-Z][a-z'’]+(?: (?:[^\W\d_]|['’&])+){0,4}:?")
_EXPLANATION = re.compile(r", | [-–—] |: | \(")
# A table's header and a sentence of introduction may stand between a heading and its entries.
_MOST_MISSES = 3
_LONGEST_ENTRY = 300
_SHORT_REACH = 26
_DIGIT = re.compile(r"\d")

# Starts with a literal, so that searching every text for it costs little.
_SECOND_ENTRY = re.compile(r"; [A-Za-z][\w/-]{0,10}[A-Z\d]s?(?:,|:| =) [^\W\d_][^\W\d_A-Z-]")
_LAST_ASIDE = re.compile(r" \([^()]*\)\Z")
_EQUATION = re.compile(
    r"= ?([^\W\d_][^\W\d_A-Z][\w '’/-]{2,120}?)(?=[,;.)\n]|\Z| (?:and )?[\w/-]{1,12} ?=)"
)
_WORD_BEFORE_SEPARATOR = re.compile(r"(?<![^\s(])[^\s(;,:]{2,18}(?:,|:| =) [^\W\d_]")
_HIDDEN = re.compile(f"[{PAIR_OPEN}-{OPAQUE}]")
_INSIDE_PAIR = f"([^{PAIR_OPEN}-{OPAQUE}\n]{{1,300}}+)"
_DECLARED = re.compile(f"{PAIR_OPEN}{_INSIDE_PAIR}{PAIR_DIVIDE}{_INSIDE_PAIR}{PAIR_CLOSE}")


class _Line(NamedTuple):
    """A line under no heading that has the shape of an entry, and its site if it is spelt out."""

    number: int
    site: Site | None
    # Only a space parts the two forms, as it does the first words of any heading.
    is_spaced: bool = False


def find_listed_sites(text: Text) -> list[Site]:
    """List the sites of lists. A short form takes its site from the surest kind of list."""
    clean, language = text.clean, text.language
    found = _declared(clean) if PAIR_OPEN in clean else []
    found += _run_in_headings(clean, language)
    # A title and an abstract hold no list of lines.
    if len(clean) <= 400 or clean.count("\n") > 1:
        found += _lines(clean, language)
    found += _without_heading(clean)
    if "=" in clean:
        found += _equations(clean)
    sites: dict[int, Site] = {}
    for site in sorted(found, key=lambda site: site.layout.is_doubtful):
        if not _HIDDEN.search(site.short_form + site.context):
            sites.setdefault(site.start, site)
    return list(sites.values())


def _declared(text: str) -> list[Site]:
    sites = []
    for pair in _DECLARED.finditer(text):
        short, long = sorted((1, 2), key=lambda group: len(pair[group]))
        sites.append(
            Site(pair[short], pair.start(short), pair[long], pair.start(long), Layout.DECLARED, 1)
        )
    return sites


def _run_in_headings(text: str, language: Language) -> Iterator[Site]:
    """Yield the entries after an `Abbreviations:` that stands anywhere in a line."""
    ends = [
        heading.end()
        for stem, pattern in _RUN_IN_HEADINGS.items()
        if stem in text
        for heading in pattern.finditer(text)
    ]
    read = range(0)
    for end in sorted(ends):
        if end not in read and (sites := _listed_line(text, end, Layout.GLOSSED, language)):
            yield from sites
            read = range(sites[0].start, sites[-1].start)


def _lines(text: str, language: Language) -> Iterator[Site]:
    """Yield the entries that open lines: any under a heading, and elsewhere the plain ones."""
    layout, has_entries, misses = None, False, 0
    unheaded: list[_Line] = []
    position = number = 0
    while position < len(text) and (line := _LINE.match(text, position)):
        start, position, number = line.start("line"), line.end() + 1, number + 1
        is_paragraph = line.end() - start > _LONGEST_ENTRY and "\t" not in line[0]
        may_head = not is_paragraph or ":" in text[start : start + 50]
        if heading := may_head and _LINE_HEADING.match(text, start, start + 100):
            layout = Layout.GLOSSED if heading["vouches"] else Layout.LISTED
            has_entries, misses = False, 0
            position = heading.end()
        elif layout and (sites := _listed_line(text, start, layout, language)):
            yield from sites
            has_entries, misses = True, 0
            position = max(position, text.find("\n", sites[-1].context_start))
        else:
            if not is_paragraph:
                unheaded += _unheaded_line(text, start, line.end(), number, language)
            misses += 1
            if misses >= _MOST_MISSES or (has_entries and _TITLE.fullmatch(line["line"])):
                layout = None
    yield from _shown_as_lists(unheaded)


def _shown_as_lists(lines: list[_Line]) -> Iterator[Site]:
    """A heading or a label may spell its first word by chance, but most lines of a run do not."""
    runs: list[list[_Line]] = []
    for line in lines:
        gap = 1 if line.is_spaced else _MOST_MISSES
        if not runs or line.number - runs[-1][-1].number > gap:
            runs.append([])
        runs[-1].append(line)
    for run in runs:
        sites = [line.site for line in run if line.site]
        is_list = len(sites) > max(1, len(run) / 2)
        yield from (site if is_list else site._replace(layout=Layout.LONE) for site in sites)


def _listed_line(text: str, start: int, layout: Layout, language: Language) -> list[Site]:
    """Read a line under a heading."""
    sites = list(_entries(text, start, layout)) or list(_long_forms_first(text, start, layout))
    if not sites and (entry := _SPACED_ENTRY.match(text, start)):
        site, form = _site(entry, layout), form_of(entry["short"])
        is_sentence = entry["stop"] == "." or entry["long"].count(" ") > 2 * len(site.short_form)
        is_plausible = form.is_abbreviated and not is_sentence and _starts_alike(site)
        if form.is_possible and (is_plausible or _is_spelt_out(site, language)):
            sites = [site]
    return [_less_explanation(site, language) for site in sites]


def _unheaded_line(text: str, start: int, end: int, number: int, language: Language) -> list[_Line]:
    """Read a line, or any two cells of a row, as an entry if its words spell the short form."""
    # Of many cells, a word will hold its neighbour's two letters by chance: `Chromosome | cM`.
    is_wide = text.count("\t", start, end) > 1
    is_label = False
    while 0 <= start < end:
        for pattern in _likely_patterns(text, start, end):
            entry = pattern.match(text, start, end)
            if entry and form_of(entry["short"]).is_acronym:
                site = _less_explanation(_site(entry, Layout.LISTED), language)
                is_spaced = pattern is _SPACED_ENTRY
                is_sentence = is_spaced and entry["stop"] == "."
                is_slight = is_wide and len(site.short_form) < 3 and site.context.isalpha()
                if _is_spelt_out(site, language) and not (is_sentence or is_slight):
                    return [_Line(number, site, is_spaced)]
                is_label = is_label or pattern is _ENTRY
        start = text.find("\t", start, end) + 1 or -1
    return [_Line(number, None)] if is_label else []


def _likely_patterns(text: str, start: int, end: int) -> Iterator[re.Pattern[str]]:
    """Spare the patterns most lines of prose, which neither open nor close with a short form."""
    head = text[start + 1 : start + _SHORT_REACH]
    if head != head.lower() or _DIGIT.search(head):
        yield from (_ENTRY, _SPACED_ENTRY)
    is_parted = text.find(";", start, end) > 0 or text.find("\t", start, end) > 0
    if is_parted or not text[start:end].rpartition(" ")[2].islower():
        yield _LONG_FORM_FIRST


def _site(entry: re.Match[str], layout: Layout) -> Site:
    long_form = _LAST_ASIDE.sub("", entry["long"]).rstrip()
    return Site(entry["short"], entry.start("short"), long_form, entry.start("long"), layout, 1)


def _is_spelt_out(site: Site, language: Language) -> bool:
    return form_of(site.short_form).is_spelt_by(WORD.findall(site.context), language)


def _starts_alike(site: Site) -> bool:
    return site.context[:1].lower() == site.short_form[0].lower()


def _less_explanation(site: Site, language: Language) -> Site:
    """Cut an entry such as `write-ahead log, a record of changes` where its long form ends."""
    if not _is_spelt_out(site, language):
        for mark in _EXPLANATION.finditer(site.context, len(site.short_form) + 1):
            if _is_spelt_out(
                shorter := site._replace(context=site.context[: mark.start()]), language
            ):
                return shorter
    return site


def _long_forms_first(text: str, position: int, layout: Layout) -> Iterator[Site]:
    while entry := _LONG_FORM_FIRST.match(text, position):
        if not form_of(entry["short"]).is_acronym:
            return
        yield _site(entry, layout)
        position = entry.end()


def _without_heading(text: str) -> Iterator[Site]:
    """Yield the entries of a note such as `HR, heart rate; CO, cardiac output`."""
    # An entry that a list passed over must not start the rest of that list again.
    read_to = 0
    for second in _SECOND_ENTRY.finditer(text):
        if second.start() >= read_to:
            sites = list(_entries(text, _first_entry(text, second.start()), Layout.LISTED))
            if len(sites) > 1:
                # Labels with their values have the same shape: `CC: chest pain; HPI: two days`.
                is_list = sum(map(_starts_alike, sites)) > 1
                yield from (
                    each if is_list else each._replace(layout=Layout.LONE) for each in sites
                )
                read_to = sites[-1].start


def _first_entry(text: str, semicolon: int) -> int:
    """Find the entry that ends at a semicolon, or else the one that follows it."""
    floor = max(0, semicolon - 120)
    floor = max(
        floor, text.rfind(";", floor, semicolon) + 1, text.rfind("\n", floor, semicolon) + 1
    )
    for match in reversed(list(_WORD_BEFORE_SEPARATOR.finditer(text, floor, semicolon))):
        if form_of(match[0][:-2].rstrip(",: =")).is_abbreviated:
            return match.start()
    return semicolon + 2


def _entries(text: str, position: int, layout: Layout) -> Iterator[Site]:
    """Yield the entries that follow each other on one line."""
    misses = 0
    while misses < 2 and (entry := _ENTRY.match(text, position)):
        site = _site(entry, layout)
        # Under a heading, a semicolon vouches for an entry; a new line may start other text.
        is_vouched = layout.is_vouched and (
            entry["more"] or text[position - 2 : position - 1] == ";" or _starts_alike(site)
        )
        if (
            (is_vouched or form_of(site.short_form).is_abbreviated)
            and form_of(site.short_form).is_possible
            and len(site.context) > len(site.short_form)
            and site.context.count("(") == site.context.count(")")
        ):
            misses = 0
            yield site
        else:
            misses += 1
        if not (entry["more"] or entry["comma"]):
            return
        position = entry.end()


def _equations(text: str) -> Iterator[Site]:
    """Yield the `CI = confidence interval` of notes under tables, however they are separated."""
    for equation in _EQUATION.finditer(text):
        before = text[max(0, equation.start() - 20) : equation.start()].removesuffix(" ")
        short_form = before.split()[-1] if before[-1:].strip() else ""
        opens = len(short_form) < len(before) or equation.start() < 20
        if opens and form_of(short_form).is_acronym:
            start = text.rindex(short_form, 0, equation.start())
            yield Site(short_form, start, equation[1].rstrip(), equation.start(1), Layout.LISTED, 1)
