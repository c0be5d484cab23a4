"""Gold definitions, from BioC XML."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from ..corpus.bioc_xml import passage_text
from ..corpus.inputs import find_inputs
from ..files.errors import file_error
from ..files.xml_records import Element, read_xml

Pair = tuple[str, str]


class GoldDocument(NamedTuple):
    id: str
    text: str
    pairs: frozenset[Pair]


def normal_pair(short_form: str, long_form: str) -> Pair:
    """Give a pair as it is compared: white space collapsed, and the long form in lower case."""
    return " ".join(short_form.split()), " ".join(long_form.lower().split())


def read_gold(paths: str | PathLike[str] | Iterable[str | PathLike[str]]) -> list[GoldDocument]:
    """Read files or folders of BioC XML whose relations pair a ShortForm with a LongForm."""
    return [document for path in find_inputs(paths) for document in _read_file(path)]


def _read_file(path: Path) -> list[GoldDocument]:
    documents = []
    for line, element in read_xml(path, ["document"]):
        text = "\n".join(map(passage_text, element.iterfind("{*}passage")))
        pairs = frozenset(_pairs(element, path, line))
        documents.append(GoldDocument((element.findtext("{*}id") or "").strip(), text, pairs))
    if not documents:
        raise file_error(path, "no <document> found; gold definitions must be BioC XML")
    return documents


def _pairs(document: Element, path: Path, line: int) -> Iterator[Pair]:
    for relation in document.iter("{*}relation"):
        roles = {node.get("role"): node.get("refid") for node in relation.iter("{*}node")}
        if "ShortForm" not in roles or "LongForm" not in roles:
            continue
        # Some corpora number their annotations afresh in each passage.
        texts = {
            annotation.get("id"): annotation.findtext("{*}text")
            for scope in (document, relation.getparent())
            for annotation in scope.iter("{*}annotation")
        }
        short_form, long_form = texts.get(roles["ShortForm"]), texts.get(roles["LongForm"])
        if not short_form or not long_form:
            cause = f"relation {relation.get('id')!r} refers to an annotation that has no text here"
            raise file_error(path, cause, line)
        yield normal_pair(short_form, long_form)
