"""BioC, as XML or as the passages of a JSON object."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .document import (
    ReadOptions,
    Record,
    Records,
    abbreviation_entry,
    abbreviation_line,
    join_parts,
)
from .source import Source
from .xml_records import Element, xml_records

# A word or two, and so not a whole entry such as "HR, heart rate".
_TERM = re.compile(r"(?=.{1,25}$)(\S*[^\s,:;=] )?\S+")


class Passage(NamedTuple):
    """A passage's text, and the "infons" in which PMC says what it is."""

    text: str
    infons: dict[str, Any]


def read_bioc_xml(source: Source, options: ReadOptions) -> Records:
    """Yield each document's passages, a line each."""
    for line, document in xml_records(source, ["document"]):
        passages = [Passage(passage_text(p), _infons(p)) for p in document.iterfind("{*}passage")]
        name = document.findtext("{*}id")
        if not passages and (name is None or len(document.findall("{*}infon")) + 1 < len(document)):
            source.reject("this <document> is not BioC: it has no <passage>.", line)
        else:
            yield line, Record((name or "").strip(), join_passages(passages))


def passage_text(passage: Element) -> str:
    """A passage's text, which it has either whole or as sentences."""
    sentences = map(_own_text, passage.iterfind("{*}sentence"))
    return _own_text(passage) or " ".join(filter(None, sentences))


def join_passages(passages: Iterable[Passage]) -> str:
    """A document's text, without references and with its abbreviations as one list."""
    lines: list[str] = []
    for section, run in itertools.groupby(passages, lambda each: each.infons.get("section_type")):
        if section == "ABBR":
            lines += _abbreviations([passage for passage in run if passage.text])
        elif section != "REF":
            lines += (passage.text for passage in run)
    return join_parts(lines)


def _abbreviations(passages: list[Passage]) -> Iterator[str]:
    """PMC makes one passage of each term of a list, and another of its meaning."""
    texts = [each.text for each in passages if "title" not in str(each.infons.get("type"))]
    if texts and re.match(r"(?i)(list of )?(abbreviations|acronyms)\W*$", texts[0]):
        del texts[0]
    is_long_first = len(texts) % 2 == 0 and all(
        _TERM.fullmatch(second) and len(first) > len(second)
        for first, second in zip(texts[::2], texts[1::2], strict=True)
    )
    entries, others = [], []
    unread = iter(texts)
    for text in unread:
        if (is_long_first or _TERM.fullmatch(text)) and (following := next(unread, "")):
            pair = (following, text) if is_long_first else (text, following)
            entries.append(abbreviation_entry(*pair))
        else:
            others.append(text)
    if entries:
        yield from (*others, abbreviation_line(entries))
    else:
        yield from (passage.text for passage in passages)


def _infons(passage: Element) -> dict[str, Any]:
    return {infon.get("key"): (infon.text or "").strip() for infon in passage.iterfind("{*}infon")}


def _own_text(element: Element) -> str:
    text = element.find("{*}text")
    return "" if text is None else "".join(text.itertext()).strip()
