"""Recognising a file's format by its content, and by its name where that says too little."""

import re
import zlib

from ..file_names import COMPRESSION_SUFFIXES, extension
from .delimited import find_header
from .document import ReadOptions
from .fields import known_columns, text_columns
from .source import Source
from .tables import is_json, is_parquet

_XML_START = re.compile(r"\s*<(\?xml|!DOCTYPE|!--)", re.IGNORECASE)
_PROLOG = re.compile(r"(?s)<!--.*?-->|<\?.*?\?>")
_XML_FORMATS = {
    "pubmed": "Pubmed(Book)?Article(Set)?|MedlineCitation(Set)?|BookDocument(Set)?|DeleteCitation",
    "jats": "article|pmc-articleset",
    "bioc-xml": "collection|document",
}
_ELEMENT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z_][\w.-]*)[\s/>]")
# Each may follow a few lines of preamble, such as Ovid's record numbers.
_TAGGED_FORMATS = {
    "medline": re.compile(r"(.*\n){0,20}? *PMID- *\d+\s*\n\s*[A-Z][A-Z ]{2,3}-"),
    "ris": re.compile(r"(.*\n){0,20}? *TY {1,2}- *\w+\s*\n\s*[A-Z][A-Z0-9] {1,2}-"),
    "pubtator": re.compile(r"(\s*#.*\n)*\s*[^\s|]+\|t\|"),
}
_EXTENSIONS = {
    "csv": "csv", "tsv": "tsv", "tab": "tsv", "ris": "ris", "nbib": "medline",
    "medline": "medline", "pubtator": "pubtator", "parquet": "parquet", "spacy": "docbin",
}  # fmt: skip
_NEVER_EMPTY = ("xml", "nxml", "json", "parquet", "spacy")


def detect_format(source: Source, options: ReadOptions) -> str:
    """The name of the source's format. What is nothing else is plain text."""
    suffix = extension(source.path)
    if is_parquet(source):
        return "parquet"
    if _is_docbin(source.signature):
        return "docbin"
    if not source.signature and (suffix in _NEVER_EMPTY or _is_empty_archive(source)):
        raise source.error("the file is empty. Did its download fail?")
    head = source.head
    if head.lstrip().startswith("<") and (format := _xml_format(source, suffix)):
        return format
    for format, start in _TAGGED_FORMATS.items():
        if start.match(head) and suffix not in ("csv", "tsv"):
            return format
    if is_json(source):
        return "json"
    if suffix in ("xml", "nxml"):
        cause = f"this is not XML: it starts with {head.lstrip()[:30]!r}."
        raise source.error(f"{cause} To read it anyway, name its format with --format.", 1)
    if suffix in _EXTENSIONS:
        return _EXTENSIONS[suffix]
    return "csv" if _is_table(head, options) else "text"


def _is_empty_archive(source: Source) -> bool:
    return source.path.suffix.lower() in COMPRESSION_SUFFIXES and not source.path.stat().st_size


def _is_docbin(signature: bytes) -> bool:
    try:
        start = zlib.decompressobj().decompress(signature, 16)
    except zlib.error:
        return False
    return start[1:].startswith((b"\xa7version", b"\xa5attrs"))


def _xml_format(source: Source, suffix: str) -> str | None:
    """None for text that merely starts with "<"."""
    elements = _ELEMENT.findall(_PROLOG.sub("", source.head))
    root = elements[0] if elements else ""
    if root.lower() == "html":
        raise source.error(
            "this is a web page. Did a download fail? To read it, use --format text."
        )
    declared = suffix in ("xml", "nxml") or bool(_XML_START.match(source.head))
    # Services such as OAI-PMH put an envelope around the records.
    for element in elements if declared or root == "OAI-PMH" else elements[:1]:
        for format, names in _XML_FORMATS.items():
            if re.fullmatch(names, element):
                return format
    if declared:
        found = f"its root is <{root}>" if root else "it has no element"
        raise source.error(f"this XML is not PubMed, JATS or BioC: {found}.", 1)
    return None


def _is_table(head: str, options: ReadOptions) -> bool:
    """Prose may have "Abstract" on a line, or "title, abstract" in one, so ask for more."""
    header = find_header(head, known_columns(options))
    if header is None or not set(text_columns(options)).intersection(header.columns):
        return False
    if options.text_fields:
        return True
    lines = head.split("\n", header.line + 20)[header.line - 1 : header.line + 20]
    rows = [line for line in lines[1:] if line.strip()]
    if len(header.columns) < 2 or any(len(name) > 60 for name in header.columns):
        return False
    if len(set(header.columns).intersection(known_columns(options))) < 2 and (
        header.line > 1 or len(header.columns) < 3
    ):
        return False
    if header.delimiter != "\t" and f"{header.delimiter} " in lines[0]:
        return set(header.columns) <= set(known_columns(options))
    # A quote may open a cell that runs over several lines.
    return not rows or header.delimiter in rows[0] or rows[0].startswith('"')
