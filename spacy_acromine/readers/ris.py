"""RIS, as reference managers and literature databases export it."""

import re

from .document import ReadOptions, Record, Records, join_parts, too_long
from .source import Source

# Text pasted from a web page or a word processor has other spaces and dashes.
_FIELD = re.compile(r"([A-Z][A-Z0-9])(?:\s\s[-–]|\s-\s|\s-$)(.*)")
_TITLES = ("TI", "T1", "CT", "BT", "TT")
_ABSTRACTS = ("AB", "N2")
_IDS = ("ID", "AN", "DO")
_KEPT = frozenset(_TITLES + _ABSTRACTS + _IDS)


def read_ris(source: Source, options: ReadOptions) -> Records:
    """Yield each record's title and abstract."""
    fields: dict[str, list[str]] = {}
    start = size = 0
    tag = ""
    any_tag = False
    for number, line in source.lines():
        field = _FIELD.match(line if start else line.lstrip())
        if field:
            tag, any_tag = field[1], True
            if tag == "TY" and "TY" in fields:
                source.reject("the record has no end ('ER  -').", start)
                start = 0
            if not start:
                fields, start, size = {}, number, 0
        if not start:
            continue  # Exports put headings and record numbers between the records.
        if tag == "ER":
            if size > source.record_limit:
                source.reject(too_long(options), start)
            elif fields:
                yield start, _record(fields)
            fields, start = {}, 0
        elif (tag in _KEPT or tag == "TY") and line.strip() and size <= source.record_limit:
            size += len(line)
            # An indented line is a new paragraph at Web of Science, but a wrapped one elsewhere.
            paragraph = field or (len(line) > 120 and line.startswith("   "))
            text = (field[2] if field else line).strip()
            fields.setdefault(tag, []).append(("\n" if paragraph else " ") + text)
    if start:
        source.reject("the record has no end ('ER  -'). Is the file truncated?", start)
    elif not any_tag and source.head.strip():
        raise source.error("this is not RIS: no line starts with 'TY  -'.")


def _record(fields: dict[str, list[str]]) -> Record:
    def first(tags: tuple[str, ...]) -> str:
        return next(filter(None, ("".join(fields.get(tag, ())).strip() for tag in tags)), "")

    return Record(first(_IDS).partition("\n")[0], join_parts([first(_TITLES), first(_ABSTRACTS)]))
