"""Finding the sites of a text, and those that each pair of brackets offers."""

import re
from operator import attrgetter
from string import ascii_lowercase

from ..lang import cues
from ..lang.cues import any_of, in_any_case
from ..lang.tables import NUMERALS, STATES
from ..lang.words import UNSPACED
from ..paper.short_forms import find_occurrences
from ..text.brackets import OPENERS, blank_brackets
from ..text.form import LONGEST_SHORT_FORM, form_of
from ..text.text import Text
from .coordination import complete_ellipsis, split_coordination
from .edges import Cue, find_edged_sites, is_tag, settle_by_shape, settle_native_gloss
from .lists import find_listed_sites
from .site import EDGES, QUOTES, Layout, Site, context_before, count_repeats
from .unbracketed import find_unbracketed_sites

_LEVEL = re.compile(r"\d\d ?% ?[A-Z][A-Za-z]?[A-Z]s?")  # 95% CI
# Most brackets hold figures: nothing else, or a figure first and no short form last.
_FIGURES = re.compile(
    rf"[\W\d]*+\Z|(?!{_LEVEL.pattern}\Z)"
    r"(?:[<>≤≥~±]|[-+]?\d[\d,]*(?:\.\d|\ ?[%±]|\d\ |\ \W)|\w\ ?[<=>≤]\ ?(?![a-z]{3})|\+/-)"
    r"(?![^;,]*[;,]\ [A-Z][\w-]+\Z)"
)


def find_sites(text: Text) -> list[Site]:
    """List every place where a text may define a short form, in the order of those."""
    sites = find_listed_sites(text)
    for opening, closing in text.brackets:
        if not _FIGURES.match(text.clean, opening + 1, closing):
            sites += _bracket_sites(text, opening, closing)
    sites += find_unbracketed_sites(text, {site.start for site in sites})
    sites.sort(key=attrgetter("start"))
    return sites


def find_paper_sites(text: Text) -> list[Site]:
    """List the sites of the paper's methods."""
    return [Site(*occurrence, Layout.BEFORE) for occurrence in find_occurrences(text)]


# Alternatives in quotes are pieces too: `(“MSA” or “Agreement”)`.
_SEPARATOR = re.compile(
    # Opens with one set of characters, which lets the search skip quickly.
    r"[;，；、：,:=\s](?:(?<=[;，；、：])\s*|(?<=[,:])\s+|(?<==)(?=[a-z]{3})"
    r"|(?<=\s)[=–—-]\s+(?=[^\W\d]|[\"“„«])"
    rf"|(?<=[\"”“»] )(?={any_of(cues.LIST_CONJUNCTIONS + cues.CALLING_CUES)} )(?:and )?)"
)
_AFTER_CUE = rf"(?:[,:]?\s+(?:[–—-]\s+)?|(?<=:)\s*|(?<=[{UNSPACED}])[,:，：、]?\s*)"
_NAMING = any_of(in_any_case(cues.NAMING_CUES + cues.TRANSLATION_CUES))
_CALLING = any_of(cues.CALLING_CUES + cues.SPELLING_CUES + cues.BRACKET_FILLERS)
_FILLER = any_of(cues.CUE_FILLERS + cues.ARTICLES)
# Any run of cues may open a bracket or a piece: `(hereinafter referred to as the “Bank”)`.
_CUE = re.compile(
    rf"(?:{_CALLING}{_AFTER_CUE})*+"
    rf"(?P<naming>{_NAMING}{_AFTER_CUE}(?:(?:{_NAMING}|{_CALLING}|{_FILLER}){_AFTER_CUE})*+)?"
    rf"(?:(?:{_FILLER}{_AFTER_CUE})++(?=[{QUOTES}]))?"
)
_TRAILING_CUE = re.compile(rf"(?:,? |(?=[{UNSPACED}])){any_of(cues.TRAILING_CUES)}。?\Z")
_TRAILING_ENDS = (*cues.TRAILING_CUES, "。")
_ELIDED = ("l'", "l’")
_TRANSLATION = re.compile(any_of(cues.TRANSLATION_CUES))

_Stretch = tuple[int, int]


def _split_pieces(text: str, start: int, end: int) -> tuple[list[_Stretch], Cue]:
    """Split a bracket's content at its commas and semicolons, less cues and quotes."""
    content = text[start:end]
    if content.replace("-", "").isalnum() and content.isascii():
        return [(start, end)], Cue.NONE
    is_named = content.endswith(_TRAILING_ENDS)
    if is_named:
        content, is_named = (cut := _TRAILING_CUE.sub("", content)), cut != content
    cue = _CUE.match(content, len(content) - len(content.lstrip(EDGES)))
    assert cue is not None
    edges = [cue.end()]
    if not content.replace(" ", "").isalnum():
        for separator in _SEPARATOR.finditer(blank_brackets(content), edges[0]):
            edges += separator.span()
    edges.append(len(content))
    pieces: list[_Stretch] = []
    for first, last in zip(edges[::2], edges[1::2], strict=True):
        if pieces:
            cue = _CUE.match(content, first, last) or cue
            first = cue.end()
        is_named = is_named or cue["naming"] is not None
        if first < last or not pieces:
            pieces.append(_trim(text, start + first, start + last))
    if is_named:
        return pieces, Cue.TRANSLATED if _TRANSLATION.search(text, start, end) else Cue.NAMED
    return pieces, Cue.NAMED if any([_is_quoted(text, piece) for piece in pieces]) else Cue.NONE


def _is_quoted(text: str, piece: _Stretch) -> bool:
    return text[piece[0] - 1] in QUOTES or text.endswith("« ", 0, piece[0])


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    stripped = text[start:end].lstrip(EDGES)
    if stripped.startswith(_ELIDED) and stripped[2:3].isupper():
        stripped = stripped[2:]
    start = end - len(stripped)
    return start, start + len(stripped.rstrip(EDGES + ","))


_LABEL_REACH = 1500
_NUMERALS = list(NUMERALS.values())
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

# A short form, its start, the stretch that may end in its long form, and their layout.
_Reading = tuple[str, int, _Stretch, Layout]


def _bracket_sites(text: Text, opening: int, closing: int) -> list[Site]:
    """Give a site for each way in which these brackets may hold a definition."""
    clean = text.clean
    content, cue = clean[opening + 1 : closing], Cue.NONE
    if (_ACRONYM.fullmatch(content) and form_of(content).is_possible) or _LEVEL.fullmatch(content):
        # The commonest case, which nothing in `_readings` would change.
        readings = [(content, opening + 1, context_before(text, opening, content), Layout.BEFORE)]
    elif " " in content and (shared := split_coordination(text, opening, closing)):
        return shared
    else:
        pieces, cue = _split_pieces(clean, opening + 1, closing)
        readings = _readings(text, opening, closing, pieces)
    sites = []
    for short_form, start, (first, last), layout in readings:
        if last - first > 1:
            repeats = count_repeats(clean, short_form, start)
            touching = _touching(clean, opening, closing)
            site = Site(short_form, start, clean[first:last], first, layout, repeats, touching)
            sites += (
                _usual_sites(text, site, opening, closing, cue)
                if layout.is_usual
                else [settle_native_gloss(text, site) or site]
            )
    return sites


def _usual_sites(text: Text, site: Site, opening: int, closing: int, cue: Cue) -> list[Site]:
    """Give a site of the usual layout after its other readings, or the one that replaces it."""
    if is_tag(text, site):
        return []
    if settled := settle_by_shape(text, site):
        return [settled]
    form, others = form_of(site.short_form), []
    if cue is not Cue.NONE or not site.context[-1].isascii():
        others += find_edged_sites(text, form, site.start, opening, cue)
    if form.is_abbreviated:
        others += complete_ellipsis(text, site, closing)
    return [*others, site]


def _readings(text: Text, opening: int, closing: int, pieces: list[_Stretch]) -> list[_Reading]:
    readings = _opening_readings(text, opening, pieces)
    if len(pieces) > 1:
        readings += _listed_readings(text, opening, pieces)
    if pieces[0][1] - pieces[0][0] > 4 and _is_prose(text.clean, *pieces[0]):
        readings += _reversed_readings(text.clean, opening, closing, pieces)
    return readings


def _opening_readings(text: Text, opening: int, pieces: list[_Stretch]) -> list[_Reading]:
    """Read the first piece, or its first word, as the short form of what stands before."""
    start, end = pieces[0]
    piece = text.clean[start:end]
    if len(piece) <= LONGEST_SHORT_FORM and form_of(piece).is_possible:
        if _is_list_marker(text.clean, piece, start) or text.clean.endswith(_COPYRIGHT, 0, end):
            return []
        layout = Layout.BEFORE if len(pieces) == 1 else Layout.WITH_TAIL
        return [(piece, start, context_before(text, opening, piece), layout)]
    lead = piece.partition(" ")[0]
    if lead.isupper() and len(lead) > 1 and form_of(lead).is_possible:
        return [(lead, start, context_before(text, opening, lead), Layout.BURIED)]
    return []


def _listed_readings(text: Text, opening: int, pieces: list[_Stretch]) -> list[_Reading]:
    """Read any of several pieces as the short form of its neighbours."""
    clean, readings = text.clean, []
    for index, (start, end) in enumerate(pieces):
        piece = clean[start:end]
        if end - start > LONGEST_SHORT_FORM or not form_of(piece).is_acronym:
            continue
        is_after_prose = index > 0 and _is_prose(clean, *pieces[index - 1])
        if index > 0 and _is_quoted(clean, (start, end)):
            readings.append((piece, start, context_before(text, opening, piece), Layout.WITH_TAIL))
        elif index == 1 == len(pieces) - 1 and not is_after_prose:
            readings.append((piece, start, context_before(text, opening, piece), Layout.BURIED))
        if is_after_prose and not _is_address(clean[slice(*pieces[index - 1])], piece, len(pieces)):
            readings.append((piece, start, pieces[index - 1], Layout.INSIDE))
        if index + 1 < len(pieces) and _is_prose(clean, *pieces[index + 1]):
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
        # `SirT1 (SirT1co/co mice)` and `Shh (Shhfl/fl)` only say more of the same name.
        is_echo = text.startswith(short_form, opening + 1, closing) and (
            form_of(short_form).is_acronym or "/" in text[first:last]
        )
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
    previous = rest.rpartition(" ")[2].rpartition("\n")[2]
    start = floor + len(before) - len(token)
    forms = []
    if not (token.isalpha() and token[1:].islower() and len(token) > 4 + token[0].isupper()):
        forms.append((token, start))
    if previous[-1:].isalnum() and previous[:1].isalnum() and form_of(previous).is_abbreviated:
        if token.isdigit():  # COVID 19
            forms.append((f"{previous} {token}", start - len(previous) - 1))
        elif token.isalpha() and token.islower():  # EMLA cream
            forms.append((previous, start - len(previous) - 1))
    elif (last := _LAST_PART.search(token)) and form_of(last[1]).is_abbreviated:  # p75/AIRM1
        forms.append((last[1], start + last.start(1)))
    return [(form, start) for form, start in forms if len(form) > 1 and form_of(form).is_possible]
