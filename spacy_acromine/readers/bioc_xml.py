"""BioC XML. Its JSON twin is read as any other JSON with passages."""

from .document import ReadOptions, Record, Records, join_parts
from .source import Source
from .xml_records import Element, xml_records


def read_bioc_xml(source: Source, options: ReadOptions) -> Records:
    """Yield each document's passages, a line each."""
    for line, document in xml_records(source, ["document"]):
        passages = document.findall("{*}passage")
        name = document.findtext("{*}id")
        if not passages and (name is None or len(document.findall("{*}infon")) + 1 < len(document)):
            source.reject("this <document> is not BioC: it has no <passage>.", line)
        else:
            yield line, Record((name or "").strip(), join_parts(map(passage_text, passages)))


def passage_text(passage: Element) -> str:
    sentences = map(_own_text, passage.iterfind("{*}sentence"))
    return _own_text(passage) or " ".join(filter(None, sentences))


def _own_text(element: Element) -> str:
    text = element.find("{*}text")
    return "" if text is None else "".join(text.itertext()).strip()
