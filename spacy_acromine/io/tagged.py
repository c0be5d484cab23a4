"""Records of tagged lines: MEDLINE, RIS, Web of Science, EndNote, RefWorks, PubTator, BibTeX."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import import_extra
from .document import ReadOptions, Record, Records, choose_title, join_parts, too_long
from .latex import latex_text
from .source import Source


class Export(NamedTuple):
    """How a reference manager tags its records. Of several tags, the first that is filled wins."""

    name: str
    field: re.Pattern[str]
    first: str
    last: str | None
    titles: tuple[str, ...]
    abstracts: tuple[str, ...]
    ids: tuple[str, ...]


MEDLINE = Export(
    "MEDLINE text",
    re.compile(r"(?=.{4}[-–])([A-Z][A-Z0-9]{1,3})\s*[-–](\s.*|$)"),
    "PMID", None, ("TI", "TT", "BTI"), ("AB", "OAB", "OABL"), ("PMID",),
)  # fmt: skip
RIS = Export(
    "RIS",
    # Text pasted from a web page or a word processor has other spaces and dashes.
    re.compile(r"([A-Z][A-Z0-9])(?:\s\s[-–]|\s-\s|\s-$)(.*)"),
    "TY", "ER", ("TI", "T1", "CT", "BT", "TT"), ("AB", "N2"), ("ID", "AN", "DO"),
)  # fmt: skip
WEB_OF_SCIENCE = Export(
    "Web of Science text",
    re.compile(r"([A-Z][A-Z0-9])(\s.*|$)"),
    "PT", "ER", ("TI",), ("AB",), ("UT", "PM", "DI"),
)  # fmt: skip
ENDNOTE = Export(
    "an EndNote export",
    re.compile(r"(%[^\s,.;:-])(\s.*|$)"),
    "%0", None, ("%T", "%Q", "%B"), ("%X",), ("%M", "%R", "%F"),
)  # fmt: skip
REFWORKS = Export(
    "a RefWorks export",
    # Its wrapped lines are not indented, so "HR rose" must not pass for a field.
    re.compile(
        r"([ATU]\d+|A[BDNV]|C[LNR]|D[BOS]|ED|FD|I[DPS]|J[FO]|K1|L[AKL]|NO|O[LPT]|P[BP]|PM(?:C?ID)?"
        r"|R[DT]|S[FLNPRT]|UL|VO|W[PTV]|YR)(\s.*|$)"
    ),
    "RT", None, ("T1", "OT"), ("AB",), ("ID", "AN", "DO"),
)  # fmt: skip

_PUBTATOR_PASSAGE = re.compile(r"\s*([^\s|]+)\|(\w+)\|(.*)")
_PUBTATOR_ANNOTATION = re.compile(r"[^\t]+\t.*\t|\S+ +\d+ +\d+ |#")
_BIBTEX_ENTRY = re.compile(r"\s*@\w+\s*[{(]")
_BIBTEX_KEPT = ("title", "subtitle", "abstract")
_ANY_TAG = re.compile(
    r"(?m)^(?:[A-Z][A-Z0-9]{1,3}(?=[ \t:-])|[%.][A-Z0-9]\b|[A-Z][A-Za-z ]{1,24}(?=:)|[A-Z ]{4,24}$)"
)
_TELLING_TAGS = frozenset(
    {"ti", "t1", "%t", ".t", "title", "ab", "n2", "%x", ".w", "abstract", "pmid", "doi"}
)


def looks_tagged(head: str) -> bool:
    """Whether a text seems to be many records, in a layout that is not known."""
    counts = Counter(tag.strip().lower() for tag in _ANY_TAG.findall(head))
    repeated = {tag: count for tag, count in counts.items() if count > 1}
    if len(_TELLING_TAGS.intersection(repeated)) > 1:
        return True
    return len(repeated) > 2 and 2 * sum(repeated.values()) > len(re.findall(r"(?m)^\S", head))


def read_export(export: Export, source: Source, options: ReadOptions) -> Records:
    """Yield the title and abstract of each record of a database's or reference manager's export."""
    kept = {export.first, *export.titles, *export.abstracts, *export.ids}
    fields: list[tuple[str, list[str]]] = []
    start = size = 0
    tag = spacing = last_tag = ""

    def finished() -> Records:
        if size > source.record_limit:
            source.reject(too_long(options), start)
        else:
            yield start, _export_record(export, [(tag, "".join(x).strip()) for tag, x in fields])

    for number, line in source.lines():
        field = export.field.match(line if start or export is not RIS else line.lstrip())
        if field and start and tag in kept and tag not in (export.first, *export.ids):
            field = None if _runs_on(field, fields[-1][1][-1], export, spacing) else field
        if field and field[1] == export.first:
            if export.last and any(name == export.first for name, _ in fields):
                source.reject(f"the record has no end ({export.last}).", start)
            elif start and not export.last:
                yield from finished()
            fields, start, spacing, last_tag = [], 0, line.lstrip()[2:4], tag
        tag = field[1] if field else tag
        # Exports put headings, record numbers and stray fields between the records.
        if not start and field and tag in kept:
            start, size = number, 0
        if start and tag == export.last:
            yield from finished()
            fields, start = [], 0
        elif start and tag in kept and line.strip() and size <= source.record_limit:
            size += len(line)
            fields += [(tag, [])] if field else []
            # An indented line is a new paragraph at Web of Science, but a wrapped one elsewhere.
            is_paragraph = len(line) > 120 and line.startswith("   ") and export is not MEDLINE
            fields[-1][1].append(" \n"[is_paragraph] + (field[2] if field else line).strip())
    if start and export.last:
        source.reject(f"the record has no end ({export.last}). Is the file truncated?", start)
    # MEDLINE has no end mark, but PubMed closes an article's record with its citation.
    elif export is MEDLINE and source.ends_within_line and last_tag == "SO" != tag:
        source.reject("the file ends in the middle of this record. Is it truncated?", start)
    elif start:
        yield from finished()


def _runs_on(field: re.Match[str], before: str, export: Export, spacing: str) -> bool:
    """Whether a line that starts like a field is the next one of a wrapped title or abstract."""
    tag, words = field[1], field[2].split()
    if (
        export is MEDLINE
        or not words
        or tag in (export.first, *export.abstracts, "KW", "K1", "%K", "DE")
    ):
        return False
    if export is RIS and field[0][2:4] != spacing and tag not in (*export.titles, *export.ids):
        return True
    goes_on = len(words) > 2 and words[0].isalpha() and words[0].islower()
    return goes_on and len(before) > 50 and before[-1] not in ".?!]"


def _export_record(export: Export, fields: list[tuple[str, str]]) -> Record:
    def filled(tags: tuple[str, ...]) -> Iterator[str]:
        joined = (join_parts(text for name, text in fields if name == tag) for tag in tags)
        return filter(None, joined)

    abstracts = [next(filled(export.abstracts), "")]
    if export is MEDLINE:
        # OABL gives the language of the further abstract before it.
        abstracts = [
            text
            for (tag, text), (next_tag, language) in itertools.pairwise([*fields, ("", "")])
            if tag == "AB" or (tag == "OAB" and (next_tag != "OABL" or language == "eng"))
        ]
    # Where there is no translation, the title in the original language comes next.
    text = join_parts([choose_title(filled(export.titles)), *abstracts])
    return Record(next(filled(export.ids), "").partition("\n")[0], text)


def read_pubtator(source: Source, options: ReadOptions) -> Records:
    """Yield each document's passages: `id|t|title`, `id|a|abstract`. Annotations are not read."""
    name = ""
    parts: list[str] = []
    start = size = 0
    broken = False
    for number, line in source.lines():
        if passage := _PUBTATOR_PASSAGE.match(line):
            if passage[1] != name or passage[2] == "t":
                if parts and not broken:
                    yield start, Record(name, join_parts(parts))
                name, parts, start, size, broken = passage[1], [], number, 0, False
            size += len(line)
            if size <= source.record_limit:
                parts.append(passage[3])
            elif not broken:
                source.reject(too_long(options, name), start)
                broken = True
        elif line.strip() and not broken and not _PUBTATOR_ANNOTATION.match(line):
            source.reject(f"neither a PubTator passage nor an annotation: {line[:40]!r}.", number)
            broken = True
    if parts and not broken:
        yield start, Record(name, join_parts(parts))


def read_bibtex(source: Source, options: ReadOptions) -> Records:
    """Yield each entry's title and abstract, with LaTeX's accents and symbols as characters."""
    bibtex = import_extra("bibtexparser", source.path)
    strings: dict[str, str] = {}

    for line, markup in _bibtex_entries(source):
        for number, block in enumerate(bibtex.parse_string(markup, parse_stack=[]).blocks):
            # A field that stands twice, as keywords often do, spoils nothing.
            block = getattr(block, "ignore_error_block", None) or block
            # What the library does not take for an entry at all, it takes for a comment.
            is_ignored = number == 0 and isinstance(block, bibtex.model.ImplicitComment)
            if is_ignored or isinstance(block, bibtex.model.ParsingFailedBlock):
                source.reject("the BibTeX entry is broken. Is the file truncated?", line)
            elif isinstance(block, bibtex.model.String):
                strings[block.key.lower()] = _bibtex_value(block.value, strings)
            elif isinstance(block, bibtex.model.Entry):
                fields = {field.key.lower(): field.value for field in block.fields}
                values = (_bibtex_value(fields.get(name, ""), strings) for name in _BIBTEX_KEPT)
                yield line, Record(block.key, join_parts(map(latex_text, values)))


def _bibtex_value(value: str, strings: dict[str, str]) -> str:
    """Join the pieces between the "#" signs: text in braces or quotes, and names of strings."""
    pieces, depth, is_quoted = [""], 0, False
    for token in re.findall(r'(?s)\\.|[^\\{}"#]+|.', value):
        depth += (token == "{") - (token == "}")
        is_quoted ^= token == '"' and not depth
        if token == "#" and not (depth or is_quoted):
            pieces.append("")
        else:
            pieces[-1] += token
    return "".join(
        piece[1:-1] if piece.startswith(("{", '"')) else strings.get(piece.lower(), piece)
        for piece in map(str.strip, pieces)
    )


def _bibtex_entries(source: Source) -> Iterator[tuple[int, str]]:
    """bibtexparser takes a whole file at once, so it is given an entry at a time."""
    start = size = 0
    lines: list[str] = []
    for number, line in source.lines():
        if _BIBTEX_ENTRY.match(line):
            if lines:
                yield start, "\n".join(lines)
            start, size, lines = number, 0, []
        if start and not re.match(r"\s*%+\s*(@|\w+\s*=)", line):  # What is commented out.
            lines.append(line)
            size += len(line) + 1
        if size > source.record_limit:
            raise source.oversize_error(start)
    if lines:
        yield start, "\n".join(lines)
