"""What points away from a text: citations, which are dropped, and addresses, which are hidden."""

import re

from ..lang.cues import CITATION_CUES, any_of
from ..lang.tables import DOMAINS, FILE_EXTENSIONS, FOLDERS, NAME_PARTICLES, UNITS
from .edits import OPAQUE, Edit

# Each search opens with one literal character, which lets it skip quickly through clean text.
_IN_ADDRESS = r"""[^\s<>"`{}|()\[\]\ufffc-\uffff\u3000-\u9fff]"""
_REST = rf"(?:{_IN_ADDRESS}|\({_IN_ADDRESS}{{1,40}}\))*+"
_AFTER_FOLDER = "|".join(rf"(?<=\b{name}/)" for name in sorted(FOLDERS))
_SLASHED = re.compile(
    rf"""/(?:(?<=\w:/)/  # https://
    |(?<![^\s(\["'`=~.]/)(?<!\w\./)[\w.-]*[A-Za-z][\w.-]*+/\w  # /var/log
    |(?<=~/)\w|(?<=[\s(.]\./)\w|(?<=\b10\.\d{{4}}/)\w  # ~/notes, ./run, a DOI
    |(?<=[a-z]{{3}}/)[\w.-]++/(?![^\s.,;)])  # notes/old/
    |(?:{_AFTER_FOLDER})[\w.-]++/\w  # data/raw/scans
    ){_REST}""",
    re.VERBOSE,
)
_DOTTED = re.compile(
    rf"\.(?=\w)(?:(?<=www\.)|\w++\(\)|(?<=[\w*]\.)(?:{any_of(FILE_EXTENSIONS | DOMAINS)}"
    rf"|(?<![a-z]\.){any_of(map(str.upper, FILE_EXTENSIONS))})(?![\w-])(?:(?=[/.?#]\w)|(?P<last>)))"
    rf"(?(last)|{_REST})"
)
_MAIL = re.compile(r"@(?<=[\w}]@)[\w-]++(?:\.[A-Za-z][\w-]*+)++")
_WINDOWS_PATH = re.compile(
    rf"\\(?:(?<=\b[A-Z]:\\)|(?<!\S\\)\\\w+\\|(?<=\w%\\))(?=\w)(?:[\w ]{{1,30}}\\)*+{_REST}"
)
_ADDRESS_START = re.compile(
    r"(?<![\w.~/\\%+@-])(?:[A-Za-z\d]+:)?[A-Za-z\d_.~/\\%+@-]*+\Z", re.ASCII
)
_LONGEST_NAME = 120
_PRODUCT = re.compile(r"[A-Z][a-z]+\.js")


def hide_addresses(text: str) -> list[Edit]:
    """Hide URLs, e-mail addresses, paths, file names, and calls such as `scan.MRI()`."""
    found = list(_DOTTED.finditer(text))
    for mark, pattern in (("/", _SLASHED), ("@", _MAIL), ("\\", _WINDOWS_PATH)):
        if mark in text:
            found += pattern.finditer(text)
    edits: list[Edit] = []
    for match in sorted(found, key=re.Match.start):
        floor = max(0, match.start() - _LONGEST_NAME)
        name = _ADDRESS_START.search(text[floor : match.start()])
        start = floor + name.start() if name else match.start()
        end = match.start() + len(match[0].rstrip(".,;:!?'’”*_"))
        if edits and start < edits[-1].end:
            edits[-1] = Edit(edits[-1].start, max(end, edits[-1].end), OPAQUE)
        elif not _PRODUCT.fullmatch(text, start, end):
            edits.append(Edit(start, end, OPAQUE))
    return edits


_IDENTIFIER = re.compile(r"[_$](?:(?<=[^\W_]_)_*+[^\W_]|(?<=\$)\{?[A-Z]{2})\w*+")
_IDENTIFIER_START = re.compile(r"(?<![\w.])[\w.]*\Z", re.ASCII)


def hide_identifiers(text: str) -> list[Edit]:
    """Hide the code that prose quotes without markup: `MRI_PATH` and `$MRI`."""
    edits = []
    for sign in _IDENTIFIER.finditer(text):
        name = _IDENTIFIER_START.search(text[max(0, sign.start() - 40) : sign.start()])
        edits.append(Edit(sign.start() - (len(name[0]) if name else 0), sign.end(), OPAQUE))
    return edits


RAISED = str.maketrans("0123456789,-–", "⁰¹²³⁴⁵⁶⁷⁸⁹˒⁻⁻", " []")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹˒⁻⁺", "0123456789,-+")
SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹⁻⁺](?:[⁰¹²³⁴-⁹˒⁻⁺]|[,-](?=[⁰¹²³⁴-⁹]))*+")
_SHORT_FORM_AHEAD = re.compile(r" ?\([\w-]*[A-Z]\S{0,12}\)")
_BASE = re.compile(r"(?<![\w-])[\w-]*\Z")

_NUMBER = re.compile(r"\d+")
_NUMBERS = r"\d{1,3}(?:(?:[,;] ?| ?[-–] ?)\d{1,3}){0,30}+"
_MARK = (
    rf"\[(?: ?{_NUMBERS}(?:, pp?\. ?[\d-]+)? ?|\^[\w-]{{1,30}}|[@\ufffc][^\[\]]{{0,200}}"
    r"|[A-Z][a-z]{2}\d\d[a-z]?|citation needed)\]"
)
# Not the locants of `[1,4]benzodiazepine` or `[1,2]-dione`.
_BRACKETED_NUMBERS = re.compile(rf"{_MARK}(?:[,–-]? ?{_MARK})*+(?P<locant>-?\w)?")
_SURNAME = (
    rf"(?:{any_of(NAME_PARTICLES)} ){{0,2}}(?:[A-Z]['’])?"
    r"[A-ZÀ-ÞĀ-Ž][^\W\dA-Z_]++(?:-?[A-Z][^\W\dA-Z_]++)?(?:,? (?:[A-Z]\. ?){1,3}(?=,))?"
)
_YEAR = r"(?:(?:19|20)\d\d[a-z]?\b|in press|submitted)"
_AUTHOR_AND_YEAR = re.compile(
    rf"(?:{any_of(CITATION_CUES)},? )*{_SURNAME}(?:(?:,? (?:and|&|y|und|et)|,)? {_SURNAME}){{0,5}}"
    rf"(?:,? et\.? al\.?)?,? {_YEAR}(?:, ?(?:{_YEAR}|[a-z]\b(?!\.)))*+(?:(?:, pp?\.|:) ?[\d-]+)?"
    r"(?=[;,)\]])"
)
_BRACKET_WITH_YEAR = r"[^()\[\]]*? (?:19|20)\d\d[^()\[\]]*+[)\]]"
_WITH_YEAR = {opener: re.compile(re.escape(opener) + _BRACKET_WITH_YEAR) for opener in "(["}
_SEPARATOR = re.compile(r"[;,] ")
# A short form's bracket after a digit, or after another bracket that ends in one.
_BRACKET_AFTER_NUMBER = re.compile(
    r"\((?:(?<=[\d\ufffc]\) \()|(?<=\d \()|(?<=\d\()|(?<=\d\)\())"
    r"(?=([^\s;,]{0,12}[A-Z][^\s]{0,12}))"
)
# The `12,13` of `MRI12,13` and the `1,2` of `imaging1,2`, but not the `1,2` of `ERK1,2`.
_LIST_ON_WORD = re.compile(
    rf",(?=\d)(?:(?<=[A-Za-z]{{2}}\d\d,)(?P<two>)|(?<=[a-z]{{5}}\d,)){_NUMBERS}(?![\w-])"
)
_NUMBER_BEFORE = re.compile(
    rf"(?:(?<=[a-z]{{3}})[.,]?(?P<bare>{_NUMBERS})"
    rf"|(?<=[\w)]) \((?:refs?\.? )?(?:{_NUMBERS}|{_YEAR}|\ufffc)\))(?= ?\Z)"
)


def drop_citations(text: str) -> list[Edit]:
    """Drop `[12]`, `(Okafor, 2009)`, and the `12,13` of `imaging12,13 (MRI)`."""
    edits: list[Edit] = []
    for opener, pattern in _WITH_YEAR.items():
        for bracket in pattern.finditer(text) if opener in text else ():
            edits += _authors_and_years(text, bracket)
    for mark in _BRACKETED_NUMBERS.finditer(text) if "[" in text else ():
        if not mark["locant"]:
            edits.append(_with_gap(text, *mark.span()))
    for comma in _LIST_ON_WORD.finditer(text):
        edits.append(Edit(comma.start() - (1 if comma["two"] is None else 2), comma.end()))
    for bracket in _BRACKET_AFTER_NUMBER.finditer(text):
        edits += _number_before(text, bracket)
    return edits


def _with_gap(text: str, start: int, end: int) -> Edit:
    """Drop a citation with the space before it, and the comma of `(CRF, [4])`."""
    if text[start - 1 : start] == " " and not text.startswith("(", end):
        start -= 2 if text[start - 2 : start - 1] in ",;" and text.startswith(")", end) else 1
    return Edit(max(start, 0), end)


def _authors_and_years(text: str, bracket: re.Match[str]) -> list[Edit]:
    """Drop the pieces of a bracket that are citations, or all of it if there are no others."""
    position, last = bracket.start() + 1, bracket.end() - 1
    has_other_piece = False
    edits = []
    while position < last:
        citation = _AUTHOR_AND_YEAR.match(text, position, last + 1)
        separator = _SEPARATOR.search(text, citation.end() if citation else position, last)
        end, following = separator.span() if separator else (last, last)
        if not citation or citation.end() != end:
            has_other_piece = True
        else:
            edits.append(Edit(position - 2, end) if has_other_piece else Edit(position, following))
        position = following
    return edits if has_other_piece else [_with_gap(text, *bracket.span())]


def _number_before(text: str, bracket: re.Match[str]) -> list[Edit]:
    mark = _NUMBER_BEFORE.search(text, max(0, bracket.start() - 40), bracket.start())
    if mark is None or (mark["bare"] and _is_name(text, mark)):
        return []
    # The number of `neuregulin1 (NRG1)` is part of the name.
    numbers = _NUMBER.findall(mark[0])
    return [] if numbers and numbers[0] in _NUMBER.findall(bracket[1]) else [Edit(*mark.span())]


def _is_name(text: str, mark: re.Match[str]) -> bool:
    """Recognise a gene's name, such as `Stat1`, by its shortness and its one number."""
    word = _BASE.search(text[max(0, mark.start() - 20) : mark.start()])
    return len(mark[0]) == 1 and word is not None and len(word[0]) < 6 and not word[0].islower()


def settle_superscripts(text: str) -> list[Edit]:
    """Drop the raised numbers that are citations, and lower the others: `m²`, `Ca²⁺`, `¹⁸F`."""
    edits = []
    for raised in SUPERSCRIPT.finditer(text):
        start, end = raised.span()
        plain = raised[0].translate(_LOWERED)
        before = _BASE.search(text[max(0, start - 20) : start])
        base = before[0] if before else ""
        is_power = (len(base) == 1 or base == "10" or base in UNITS) and "," not in plain
        if bracket := _SHORT_FORM_AHEAD.match(text, end):
            is_power = plain in _NUMBER.findall(bracket[0].translate(_LOWERED))
        is_isotope = text[end : end + 1].isalpha() and not base.islower()
        if is_power or is_isotope or not (plain[0].isdigit() and plain[-1].isdigit()):
            edits.append(Edit(start, end, plain))
        else:
            edits.append(_with_gap(text, start, end))
    return edits
