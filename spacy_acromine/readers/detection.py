"""Recognising a file's format by its content, and by its name where that says too little."""

import re
import zlib

from ..errors import logger
from ..file_names import COMPRESSION_SUFFIXES, extension
from .archives import is_tar, is_zip, zip_kind
from .document import ReadOptions
from .grids import find_header
from .source import Source
from .tables import is_json, is_parquet
from .tabular import known_columns, text_columns
from .tagged import looks_tagged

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
    "wos": re.compile(r"\s*FN .*\s+VR \d|(.*\n){0,20}?PT [A-Z] *\n\s*[A-Z][A-Z0-9] "),
    "endnote": re.compile(r"(.*\n){0,20}?%0 \w.*\n\s*%\S "),
    "refworks": re.compile(r"(.*\n){0,20}?RT [A-Z][a-z].*\n\s*(SR|ID|A1|T1) "),
    "bibtex": re.compile(
        r"(?i)(\s*+%.*\n)*+(.*\n){0,5}?\s*+@((string|comment|preamble)\s*\{|\w+\s*\{.*,\s*[\w-]+\s*=)"
    ),
}
_EXTENSIONS = {
    "csv": "csv", "tsv": "tsv", "tab": "tsv", "ris": "ris", "nbib": "medline",
    "medline": "medline", "pubtator": "pubtator", "parquet": "parquet", "spacy": "docbin",
    "ciw": "wos", "enw": "endnote", "bib": "bibtex", "bibtex": "bibtex", "docx": "docx",
    "xlsx": "xlsx", "pdf": "pdf", "html": "html", "htm": "html", "xhtml": "html",
}  # fmt: skip
# A manuscript may start with a comment, a tag or a table, and its positions must stay its own.
_MANUSCRIPTS = ("md", "markdown", "tex")
_NEVER_EMPTY = (
    "xml",
    "nxml",
    "json",
    "parquet",
    "spacy",
    "docx",
    "xlsx",
    "pdf",
    "zip",
    "tar",
    "tgz",
)


def is_archive(source: Source) -> bool:
    """Whether the source is a tar or zip archive of other files."""
    return is_tar(source) or (is_zip(source) and zip_kind(source) == "zip")


def detect_format(source: Source, options: ReadOptions) -> str:
    """The name of the source's format. What is nothing else is plain text."""
    suffix = extension(source.path)
    if format := _binary_format(source):
        return format
    is_empty_download = source.size == 0 and source.path.suffix.lower() in COMPRESSION_SUFFIXES
    if is_empty_download or (not source.signature and suffix in _NEVER_EMPTY):
        raise source.error("the file is empty. Did its download fail?")
    if suffix in _MANUSCRIPTS:
        return "text"
    if _EXTENSIONS.get(suffix) == "html":
        return "html"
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
    if _is_table(head, options):
        return "csv"
    if looks_tagged(head):
        notice = (
            "this looks like tagged records, but is read as one document, so definitions leak "
            "between them. Export it as RIS or CSV. If it is one document, use --format text."
        )
        logger.warning("%s", source.error(notice))
    return "text"


def _binary_format(source: Source) -> str | None:
    if is_zip(source):
        return zip_kind(source)
    if source.signature.startswith(b"%PDF-"):
        return "pdf"
    return "parquet" if is_parquet(source) else "docbin" if _is_docbin(source.signature) else None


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
        if not suffix:
            return "html"
        cause = "this is a web page. Did a download fail? To read it, use --format html."
        raise source.error(cause)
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
