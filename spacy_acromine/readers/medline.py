"""MEDLINE's tagged text, which PubMed saves as .nbib or .txt."""

import re

from .document import ReadOptions, Record, Records, join_parts, too_long
from .source import Source

_FIELD = re.compile(r"(?=.{4}[-–])([A-Z][A-Z0-9]{1,3})\s*[-–](?:\s(.*)|$)")
_KEPT = frozenset({"PMID", "TI", "BTI", "TT", "AB", "OAB", "OABL"})

Fields = list[tuple[str, list[str]]]


def read_medline(source: Source, options: ReadOptions) -> Records:
    """Yield each record's title and abstract."""
    fields: Fields = []
    start = size = 0
    tag = ""
    broken = has_citation = had_citation = False
    for number, line in source.lines():
        field = _FIELD.match(line)
        if field and field[1] == "PMID":
            if fields and not broken:
                yield start, _record(fields)
            fields, start, size, broken = [], number, 0, False
            had_citation, has_citation = has_citation, False
        if broken or not line.strip():
            continue
        if field:
            tag = field[1]
            has_citation = has_citation or tag == "SO"
            if tag in _KEPT:
                fields.append((tag, []))
        if not start:
            # A preamble, as in a mailed alert, is no loss. A record without its start is.
            if tag in _KEPT:
                source.reject("this MEDLINE record does not start with PMID.", number)
                broken = True
        elif not field and not line[0].isspace():
            source.reject(f"not a MEDLINE field: {line[:40]!r}.", number)
            broken = True
        elif tag in _KEPT:
            fields[-1][1].append(((field[2] or "") if field else line).strip())
            size += len(line)
            if size > source.record_limit:
                source.reject(too_long(options), start)
                broken = True
    # The format has no end mark, but PubMed closes an article's record with its citation.
    if source.ends_within_line and had_citation and not has_citation and not broken:
        source.reject("the file ends in the middle of this record. Is it truncated?", start)
    elif fields and not broken:
        yield start, _record(fields)
    elif not start and not broken and source.head.strip():
        raise source.error("this is not MEDLINE text: no line starts with 'PMID-'.")


def _record(fields: Fields) -> Record:
    values = [(tag, " ".join(lines)) for tag, lines in fields]
    by_tag = dict(values)
    parts = [by_tag.get("TI") or by_tag.get("TT") or by_tag.get("BTI") or ""]
    for (tag, value), (next_tag, language) in zip(values, [*values[1:], ("", "")], strict=True):
        # OABL gives the language of the further abstract before it.
        if tag == "AB" or (tag == "OAB" and (next_tag != "OABL" or language == "eng")):
            parts.append(value)
    return Record(by_tag["PMID"], join_parts(parts))
