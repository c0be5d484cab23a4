"""Long forms that their edges show where letters cannot: names, labels and other scripts."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from ..lang.cues import ARTICLES, ASIDE_CUES, COMPANY_FORMS, any_of
from ..lang.table import all_tables, pattern_of
from ..lang.tables import FILE_EXTENSIONS
from ..lang.words import UNSPACED, WORD
from ..text.form import Form, form_of
from ..text.text import Text
from .site import Layout, Site

_REACH = 300
_LONGEST_NATIVE = 40

_QUOTED = re.compile(r"[\"“„«「『《] ?([^\"“”„«»「」『』《》\n]{2,80}?) ?[\"”“»」』》] ?\Z")
_NATIVE_RUN = re.compile(rf"[{UNSPACED}][{UNSPACED}\d ]*+\Z")
# Katakana spells a word with about three characters for one of Chinese.
_KATAKANA = re.compile("[\u30a0-\u30ff]")
_SCRIPTS = [
    (table, re.compile(f"[{table.script}]"), re.compile(pattern_of(table.edges)))
    for table in all_tables()
    if table.script
]
# A time or a sum, whose bracket gives a zone or a currency: `午前十時（JST）`.
_AMOUNT = re.compile(r"[\d一二三四五六七八九十百千万萬亿億] ?[点點時时分半円元시분원]\Z")
_LATIN_LEAD = re.compile(r"\b[A-Z][A-Z\d]{0,3}(?= .?\Z)")
_ASIDE = re.compile(rf",? (?={any_of(ASIDE_CUES)}\b|\()")
_COMPANY_FORM = re.compile(rf",? {any_of(COMPANY_FORMS)}\Z")
_NUMERONYM = re.compile(r"([A-Za-z])([1-9]\d?)([a-z])")
_INVERTED = re.compile(
    r"(?:(?<![^\n\t])|(?<=[;:] ))[A-Z][\w'’ -]{2,40}(?:, [\w'’ -]{3,40})??, ([\w'’ -]{3,40})\Z"
)
_ENDS_LABEL = re.compile(r"\)(?:;|\.?(?![^\n\t]))")
_LAST_PHRASE = re.compile(r"[\w '’&-]*\Z")


class Cue(Enum):
    """What the words and marks around a short form say of it."""

    NONE = auto()
    # It is quoted, or follows `hereinafter` or the like.
    NAMED = auto()
    # It is another language's.
    TRANSLATED = auto()


def find_edged_sites(text: Text, form: Form, start: int, end: int, cue: Cue) -> list[Site]:
    """Give the site, if any, of the short form at `start` whose long form stands before `end`."""
    floor = text.sentence_start(end, _REACH)
    before = text.clean[floor:end].rstrip(" ,，、")
    layout = Layout.SETTLED
    quoted = _QUOTED.search(before, max(0, len(before) - 85))
    if run := _NATIVE_RUN.search(quoted[1] if quoted else before[-_LONGEST_NATIVE:]):
        span = quoted.span(1) if quoted else (len(before) - len(run[0]), len(before))
        if not quoted:
            edge = _native_edge(text, form, run[0], cue, before)
            first = span[0] + edge if edge else _with_latin_lead(form, before, span[0])
            is_led = first < span[0] and _size(run[0]) <= _most_characters(form)
            layout = Layout.UNCUT if edge is None and not is_led else layout
            span = first, span[1]
        if not _may_stand_for_native(form, before[slice(*span)], cue):
            return []
    elif cue is Cue.NONE or not form.is_abbreviated:
        return []
    elif quoted and cue is Cue.TRANSLATED:
        span = quoted.span(1)
    elif (name := next(_names(text, form, before, cue), None)) is not None:
        span = name
    else:
        return []
    return [Site(form.text, start, before[slice(*span)], floor + span[0], layout, 1)]


def settle_by_shape(text: Text, site: Site) -> Site | None:
    """Read `accessibility (a11y)` and the label `Arthritis, rheumatoid (RA)`."""
    form, context = form_of(site.short_form), site.context
    if counted := _NUMERONYM.fullmatch(form.text):
        word = context.rpartition(" ")[2]
        if re.fullmatch(rf"(?i){counted[1]}\w{{{counted[2]}}}{counted[3]}", word):
            start = site.context_start + len(context) - len(word)
            return Site(form.text, site.start, word, start, Layout.SETTLED, 1)
    elif ", " in context[-45:] and _ENDS_LABEL.match(text.clean, site.end) and form.is_abbreviated:
        label = _INVERTED.search(text.clean, site.context_start, site.context_start + len(context))
        if label is None or (" " in label[1] and form.is_spelt_by(label[1].split(), text.language)):
            return None
        if form.is_spelt_by(WORD.findall(" ".join(label[0].split(", ")[::-1])), text.language):
            return Site(form.text, site.start, label[0], label.start(), Layout.SETTLED, 1)
    return None


def settle_native_gloss(text: Text, site: Site) -> Site | None:
    """Read `WHO（世界保健機関）`, where the bracket holds one name of a fitting length."""
    if site.layout is not Layout.REVERSED or not _NATIVE_RUN.fullmatch(site.context):
        return None
    form, gloss = form_of(site.short_form), site.context
    is_name = gloss.replace(" ", "").isalpha() and not _inner_edges(
        text, gloss, text.clean[:_REACH]
    )
    fits = _fewest_characters(form) <= _size(gloss) <= _most_characters(form)
    is_settled = is_name and fits and _may_stand_for_native(form, gloss, Cue.NONE)
    return site._replace(layout=Layout.SETTLED) if is_settled and form.singular.isupper() else None


def is_tag(text: Text, site: Site) -> bool:
    """Recognise a party after a minister or a province after a town, which abbreviate neither."""
    if site.short_form not in text.language.tags:
        return False
    words = WORD.findall(site.context)
    is_spelt = form_of(site.short_form).is_spelt_by_ending(
        words, text.language, fewest=len(site.short_form)
    )
    return bool(words) and words[-1][0].isupper() and not is_spelt


def _may_stand_for_native(form: Form, long_form: str, cue: Cue) -> bool:
    if form.is_abbreviated:
        # `資料（PDF）` tells a file's format.
        return not form.is_symbol and (cue is not Cue.NONE or form.key not in FILE_EXTENSIONS)
    characters = iter(long_form)
    is_shortened = 1 < len(form.text) < len(long_form) and all(
        each in characters for each in form.text
    )
    return cue is not Cue.NONE and is_shortened


def _native_edge(text: Text, form: Form, run: str, cue: Cue, sentence: str) -> int | None:
    """Find the nearest edge that leaves about as many characters as the letters call for."""
    if cue is Cue.NONE and _AMOUNT.search(run[-4:]):
        return None
    for edge in [*reversed(_inner_edges(text, run, sentence)), 0]:
        size = _size(run[edge:])
        if cue is Cue.NONE and size > _most_characters(form):
            return None
        # Less is a person's name, or the end of one that holds a particle.
        if size >= (_fewest_characters(form) if edge or cue is Cue.NONE else 2):
            return len(run) - len(run[edge:].lstrip())
    return None


def _with_latin_lead(form: Form, before: str, start: int) -> int:
    """Take in the `X` of `X射线衍射（XRD）`, which the short form has too."""
    lead = _LATIN_LEAD.search(before, max(0, start - 6), start + 1)
    return lead.start() if lead and lead[0].lower() in form.letters else start


def _inner_edges(text: Text, run: str, sample: str) -> list[int]:
    """List a run's edges by the text's language, or else by the one whose script a sample has."""
    own = [edges for table, _, edges in _SCRIPTS if table is text.language.table]
    shown = [edges for _, script, edges in _SCRIPTS if script.search(sample + run)]
    return [edge.end() for edges in (own or shown)[:1] for edge in edges.finditer(run)]


def _size(run: str) -> float:
    return len(run.replace(" ", "")) - 0.6 * len(_KATAKANA.findall(run))


def _fewest_characters(form: Form) -> float:
    return len(form.letters) + min(1.5, len(form.letters) / 2)


def _most_characters(form: Form) -> int:
    return 3 * len(form.letters) + 1


def _names(text: Text, form: Form, before: str, cue: Cue) -> Iterator[tuple[int, int]]:
    """Yield the names that a short form may stand for, nearest first, passing over asides."""
    is_foreign = cue is Cue.TRANSLATED or form.text.isascii() != _has_latin_ending(before)
    # An aside does not reach across the bracket of another defined term.
    floor = max(before.rfind('")'), before.rfind("”)"), 0)
    asides = [] if is_foreign else [aside.start() for aside in _ASIDE.finditer(before, floor)]
    for end in [len(before), *reversed(asides)]:
        company = _COMPANY_FORM.search(before, max(0, end - 10), end)
        last = company.start() if company else end
        phrase = _LAST_PHRASE.search(before, max(0, last - 120), last)
        words = list(WORD.finditer(before, *phrase.span())) if phrase else []
        written = [word[0] for word in words]
        first = _name_start(text, written)
        if is_foreign:
            first = _phrase_start(written, first, len(form.letters))
        else:
            spelling = range(first, len(words)) if company or end < len(before) else ()
            suffix = WORD.findall(company[0]) if company else []
            fits = (index for index in spelling if _fits(text, form, written[index:], suffix))
            first = next(fits, len(words))
        if first < len(words):
            yield words[first].start(), end


def _has_latin_ending(phrase: str) -> bool:
    return max(phrase[-3:], default="") < "\u0370"


def _fits(text: Text, form: Form, name: list[str], company_form: list[str]) -> bool:
    return any(form.is_spelt_by(words, text.language) for words in (name, name + company_form))


def _name_start(text: Text, words: list[str]) -> int:
    """Find the first of the last words that have capitals, or only join those that do."""
    first = len(words)
    for index in reversed(range(len(words))):
        word = words[index]
        if word[0].isupper() and word.lower() not in ARTICLES:
            first = index
        elif first == len(words) or word not in text.language.joining_words | {"d", "l"}:
            break
    return first


def _phrase_start(words: list[str], name_start: int, letters: int) -> int:
    """Take a name of several words, or else the words after the article that leaves enough."""
    if len(words) - name_start > 1:
        return name_start
    for index in reversed(range(max(0, len(words) - 2 * letters - 2), len(words) - 1)):
        if words[index].lower() in ARTICLES and len(words) - index >= letters:
            return index + 1
    return len(words)
