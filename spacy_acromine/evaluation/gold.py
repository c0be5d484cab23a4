"""Gold definitions, from BioC XML."""

from collections import ChainMap
from collections.abc import Iterable, Iterator
from itertools import product
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from ..errors import file_error, logger
from ..io.articles import passage_text
from ..io.inputs import find_inputs
from ..io.xml_records import Element, read_xml
from ..lang.words import squash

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
    if not any(document.pairs for document in documents):
        logger.warning("%s: no relation pairs a ShortForm with a LongForm.", path)
    return documents


def _pairs(document: Element, path: Path, line: int) -> Iterator[Pair]:
    everywhere = _annotation_texts(document)
    for scope in dict.fromkeys(each.getparent() for each in document.iter("{*}relation")):
        # Some corpora number their annotations afresh in each passage.
        texts = ChainMap(_annotation_texts(scope), everywhere)
        for relation in scope.iterfind("{*}relation"):
            short_ids, long_ids = (
                _references(relation, "shortform"),
                _references(relation, "longform"),
            )
            name = f"relation {relation.get('id')!r}"
            place = line + relation.sourceline - document.sourceline
            if bool(short_ids) != bool(long_ids):
                raise file_error(path, f"{name} needs both a ShortForm and a LongForm", place)
            for short_id, long_id in product(short_ids, long_ids):
                pair = normal_pair(texts.get(short_id, ""), texts.get(long_id, ""))
                if not all(pair):
                    cause = f"{name} refers to an annotation that has no text here"
                    raise file_error(path, cause, place)
                yield pair


def _references(relation: Element, role: str) -> list[str]:
    nodes = relation.iterfind("{*}node")
    return [node.get("refid", "").strip() for node in nodes if squash(node.get("role", "")) == role]


def _annotation_texts(scope: Element) -> dict[str, str]:
    return {
        annotation.get("id", "").strip(): "".join(text.itertext())
        for annotation in scope.iter("{*}annotation")
        for text in annotation.iterfind("{*}text")
    }
