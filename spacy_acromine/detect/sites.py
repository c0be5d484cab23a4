"""Finding the sites of a text, and those that each pair of brackets offers."""

import re
from operator import attrgetter
from string import ascii_lowercase

from ..lang.cues import (
    BRACKET_CUES,
    CALLING_CUES,
    LIST_CONJUNCTIONS,
    NAMING_CUES,
    TRAILING_CUES,
    any_of,
    in_any_case,
)
from ..lang.tables import NUMBERS, STATES
from ..memo import Memo
from ..paper.short_forms import find_occurrences
from ..text.brackets import OPENERS, blank_brackets, find_brackets
from ..text.short_forms import LONGEST_SHORT_FORM, looks_abbreviated, may_be_short_form
from .coordination import complete_ellipsis, split_coordination
from .lists import find_listed_sites
from .site import EDGES, QUOTES, Layout, Site, context_before, count_repeats
from .unbracketed import find_unbracketed_sites

# Every look around a site is bounded, so that time grows linearly with the text.
_LONGEST_BRACKET = 300

_LEVEL = re.compile(r"\d\d ?% ?[A-Z][A-Za-z]?[A-Z]s?")  # 95% CI
# Most brackets hold figures: nothing else, or a figure first and no short form last.
_FIGURES = re.compile(
    rf"[\W\d]*+\Z|(?!{_LEVEL.pattern}\Z)"
    r"(?:[<>≤≥~±]|[-+]?\d[\d,]*(?:\.\d|\ ?[%±]|\d\ |\ \W)|[PpNnr]\ ?[<=>≤]\ ?(?![a-z]{3})|\+/-)"
    r"(?![^;,]*[;,]\ [A-Z][\w-]+\Z)"
)


def find_sites(text: str) -> list[Site]:
    """List every place where a clean view may define a short form, in the order of those."""
    sites = find_listed_sites(text)
    for opening, closing in find_brackets(text, _LONGEST_BRACKET):
        if not _FIGURES.match(text, opening + 1, closing):
            sites += _bracket_sites(text, opening, closing)
    sites += find_unbracketed_sites(text, {site.start for site in sites})
    sites.sort(key=attrgetter("start"))
    return sites


def find_paper_sites(text: str) -> list[Site]:
    """List the sites of the paper's methods."""
    return [Site(*occurrence, Layout.BEFORE) for occurrence in find_occurrences(text)]


# Alternatives in quotes are pieces too: `(“MSA” or “Agreement”)`.
_SEPARATOR = re.compile(
    r"[;，；]\s*|[,:]\s+|\s=\s+(?=[^\W\d])|=(?=[a-z]{3})"
    rf"|(?<=[\"”“»]) (?={any_of(LIST_CONJUNCTIONS + CALLING_CUES)} )(?:and )?"
)
_CUE = re.compile(rf"(?:{any_of([*BRACKET_CUES, *in_any_case(NAMING_CUES)])}[,:]?\s+)+")
_TRAILING_CUE = re.compile(rf",? {any_of(TRAILING_CUES)}\Z")


def _split_pieces(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Split a bracket's content at its commas and semicolons, less cues and quotes."""
    content = text[start:end]
    if content.isalnum():
        return [(start, end)]
    if content.endswith(TRAILING_CUES):
        content = _TRAILING_CUE.sub("", content)
    cue = _CUE.match(content, len(content) - len(content.lstrip(EDGES)))
    edges = [cue.end() if cue else 0]
    if _SEPARATOR.search(content):
        for separator in _SEPARATOR.finditer(blank_brackets(content), edges[0]):
            edges += separator.span()
    edges.append(len(content))
    pieces: list[tuple[int, int]] = []
    for first, last in zip(edges[::2], edges[1::2], strict=True):
        if pieces and (cue := _CUE.match(content, first, last)):
            first = cue.end()
        pieces.append(_trim(text, start + first, start + last))
    return pieces


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    stripped = text[start:end].lstrip(EDGES)
    start = end - len(stripped)
    return start, start + len(stripped.rstrip(EDGES + ","))


_LABEL_REACH = 1500
_NUMERALS = [numeral for _, numeral, _ in NUMBERS]
_ORDERS = (_NUMERALS, list(ascii_lowercase))
_OPENING = (")", ",", " and ", "–")
_CLOSING = (" and ", "–", ", ")


def _is_list_marker(text: str, marker: str, position: int) -> bool:
    """Say whether `(b)` or `(iv)` has the labels that come before or after it nearby."""
    if len(marker) > 4:
        return False
    label = marker.lower()
    for order in _ORDERS:
        if label in order:
            near = text[max(0, position - _LABEL_REACH) : position + _LABEL_REACH]
            index = order.index(label)
            others = [each for each in order[max(0, index - 2) : index + 3] if each != label]
            cased = [each.upper() for each in others] if marker.isupper() else others
            found = sum([_has_label(near, each) for each in cased])
            # Two groups may well be called `(C)` and `(D)`; a list that starts at all has a first.
            if found >= (1 if index < 2 or order is _NUMERALS else 2):
                return True
    return False


def _has_label(text: str, label: str) -> bool:
    """Find a label that opens or closes a bracket: `(b)`, `(b, c)`, `(a and b)`."""
    first, last = f"({label}", f"{label})"
    if first in text and any(first + after in text for after in _OPENING):
        return True
    return last in text and any(before + last in text for before in _CLOSING)


_ACRONYM = re.compile(r"(?![IVX]+\Z)[A-Z][A-Z\d-]+s?")
_COPYRIGHT = ("opyright (c", "opyright (C", "OPYRIGHT (C")
_PROSE = re.compile(r"[a-z]{3}|[^\W\d_\x00-\x7f]")
_NUMERIC = re.compile(r"[<>=%±]|\.\d(?<=\d\.\d)| et al\b|[\ufff9-\ufffc]|Fig(?:ure)?s?\b|Table\b")
_TOKEN_BEFORE = re.compile(r"[^\s(\[,;“\"]*\Z")
_LAST_PART = re.compile(r"[/-]([A-Za-z]{3}\w*)\Z")

_may_be_short: Memo[str, bool] = Memo(may_be_short_form, 50_000)
_is_abbreviation: Memo[str, bool] = Memo(
    lambda form: looks_abbreviated(form) and _may_be_short[form], 50_000
)

_Stretch = tuple[int, int]
# A short form, its start, the stretch that may end in its long form, and their layout.
_Reading = tuple[str, int, _Stretch, Layout]


def _bracket_sites(text: str, opening: int, closing: int) -> list[Site]:
    """Give a site for each way in which these brackets may hold a definition."""
    content = text[opening + 1 : closing]
    if (_ACRONYM.fullmatch(content) and _may_be_short[content]) or _LEVEL.fullmatch(content):
        # The commonest case, which nothing in `_readings` would change.
        readings = [(content, opening + 1, context_before(text, opening, content), Layout.BEFORE)]
    elif " " in content and (shared := split_coordination(text, opening, closing)):
        return shared
    else:
        readings = _readings(text, opening, closing)
    sites = []
    for short_form, start, (first, last), layout in readings:
        if last - first > 1:
            repeats = count_repeats(text, short_form, start)
            touching = _touching(text, opening, closing)
            site = Site(short_form, start, text[first:last], first, layout, repeats, touching)
            if layout.is_usual and _is_abbreviation[short_form]:
                sites += complete_ellipsis(text, site, closing)
            sites.append(site)
    return sites


def _readings(text: str, opening: int, closing: int) -> list[_Reading]:
    pieces = _split_pieces(text, opening + 1, closing)
    readings = _opening_readings(text, opening, pieces)
    if len(pieces) > 1:
        readings += _listed_readings(text, opening, pieces)
    if pieces[0][1] - pieces[0][0] > 4 and _is_prose(text, *pieces[0]):
        readings += _reversed_readings(text, opening, closing, pieces)
    return readings


def _opening_readings(text: str, opening: int, pieces: list[_Stretch]) -> list[_Reading]:
    """Read the first piece, or its first word, as the short form of what stands before."""
    start, end = pieces[0]
    piece = text[start:end]
    if len(piece) <= LONGEST_SHORT_FORM and _may_be_short[piece]:
        if _is_list_marker(text, piece, start) or text.endswith(_COPYRIGHT, 0, end):
            return []
        layout = Layout.BEFORE if len(pieces) == 1 else Layout.WITH_TAIL
        return [(piece, start, context_before(text, opening, piece), layout)]
    lead = piece.partition(" ")[0]
    if lead.isupper() and len(lead) > 1 and _may_be_short[lead]:
        return [(lead, start, context_before(text, opening, lead), Layout.BURIED)]
    return []


def _listed_readings(text: str, opening: int, pieces: list[_Stretch]) -> list[_Reading]:
    """Read any of several pieces as the short form of its neighbours."""
    readings = []
    for index, (start, end) in enumerate(pieces):
        piece = text[start:end]
        if end - start > LONGEST_SHORT_FORM or not _is_abbreviation[piece]:
            continue
        if index > 0 and text[pieces[0][0] - 1] in QUOTES and text[start - 1] in QUOTES:
            readings.append((piece, start, context_before(text, opening, piece), Layout.WITH_TAIL))
        elif index > 0 and _is_prose(text, *pieces[index - 1]):
            if not _is_address(text[slice(*pieces[index - 1])], piece, len(pieces)):
                readings.append((piece, start, pieces[index - 1], Layout.INSIDE))
        elif index == 1 == len(pieces) - 1:
            readings.append((piece, start, context_before(text, opening, piece), Layout.BURIED))
        if index + 1 < len(pieces) and _is_prose(text, *pieces[index + 1]):
            readings.append((piece, start, pieces[index + 1], Layout.AFTER))
    return readings


def _reversed_readings(
    text: str, opening: int, closing: int, pieces: list[_Stretch]
) -> list[_Reading]:
    """Read the bracket as the long form of what stands before it."""
    readings = []
    first, last = pieces[0]
    whole = first, pieces[-1][1]
    for short_form, start in _short_forms_before(text, opening):
        is_word = short_form.islower() and short_form[0] != text[first].lower()
        # `SirT1 (SirT1co/co mice)` only says more of the same name.
        is_echo = _is_abbreviation[short_form] and text.startswith(short_form, opening + 1, closing)
        if last - first > len(short_form) and not (is_word or is_echo):
            readings.append((short_form, start, pieces[0], Layout.REVERSED))
            if len(pieces) > 1 and ";" not in text[opening:closing] and _is_prose(text, *whole):
                readings.append((short_form, start, whole, Layout.REVERSED))
    return readings


def _is_prose(text: str, start: int, end: int) -> bool:
    return not _NUMERIC.search(text, start, end) and bool(_PROSE.search(text, start, end))


def _is_address(town: str, region: str, pieces: int) -> bool:
    """Recognise the end of a maker's address: `(Acme, Carlsbad, CA)`, `(Indianapolis, IN)`."""
    if not town.istitle() or len(region) > 3:
        return False
    return pieces > 2 or (region in STATES and region != "".join(filter(str.isupper, town)))


def _touching(text: str, opening: int, closing: int) -> int:
    if not text[opening - 1 : opening].isalnum() or not text[opening].isascii():
        return 0
    return 1 + text[closing + 1 : closing + 2].isalnum()


def _short_forms_before(text: str, opening: int) -> list[tuple[str, int]]:
    """List the short forms that a bracket may spell out, with their starts."""
    floor = max(0, opening - 40)
    before = text[floor:opening].rstrip(QUOTES + " \t")
    rest, _, token = before.rpartition(" ")
    if not token.isalnum() and (match := _TOKEN_BEFORE.search(token)):
        token, rest = match[0].lstrip(QUOTES + OPENERS), rest if match[0] == token else ""
    previous = rest.rpartition(" ")[2]
    start = floor + len(before) - len(token)
    forms = []
    if not (token.isalpha() and token[1:].islower() and len(token) > 4 + token[0].isupper()):
        forms.append((token, start))
    if previous[-1:].isalnum() and previous[:1].isalnum() and looks_abbreviated(previous):
        if token.isdigit():  # DRR 1
            forms.append((f"{previous} {token}", start - len(previous) - 1))
        elif token.isalpha() and token.islower():  # EMLA cream
            forms.append((previous, start - len(previous) - 1))
    elif (last := _LAST_PART.search(token)) and looks_abbreviated(last[1]):  # p75/AIRM1
        forms.append((last[1], start + last.start(1)))
    return [(form, start) for form, start in forms if len(form) > 1 and _may_be_short[form]]
