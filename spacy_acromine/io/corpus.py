"""Reading a corpus: recognising the format of each file, and streaming its documents."""

import itertools
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ..errors import AcromineError, ErrorHandler, file_error, logger, stop
from . import articles, pdf, prose, tagged, web_pages, word
from .archives import archive_members, is_tar, is_zip, zip_kind
from .decoding import UNDECODABLE, UNDECODABLE_CAUSE, codec_name
from .docbin import read_docbin
from .document import MAX_LENGTH, Document, ReadOptions, Record, Records, too_long, writable_text
from .file_names import COMPRESSION_SUFFIXES, column_name, extension, short_name
from .grids import find_header
from .inputs import PathName, find_inputs, is_copy
from .source import STDIN, Source, open_source
from .tables import is_json, is_parquet
from .tabular import TABULAR_FORMATS, known_columns, read_tabular, text_columns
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
_MANUSCRIPTS = ("md", "markdown", "qmd", "rmd", "tex", "ltx", "sty", "typ")
_NEVER_EMPTY = re.compile("n?xml|json|parquet|spacy|docx|xlsx|pdf|zip|tar|tgz")
# All that an export without records holds: tags, JSON's keys, comments, or a header.
_FRAME = {
    "pubmed jats bioc-xml": r"<(source|date|key)>[^<]*|<[^<>]*>",
    "json jsonl bioc-json": r'"[^"]*"\s*:\s*("[^"]{0,40}"|\w+)?',
    "csv tsv": r"\A\s*(sep=.\n)?.*",
    "wos": r"(?m)^(FN|VR|EF).*",
}


def is_archive(source: Source) -> bool:
    """Whether the source is a tar or zip archive of other files."""
    return is_tar(source) or (is_zip(source) and zip_kind(source) == "zip")


def detect_format(source: Source, options: ReadOptions) -> str:
    """The name of the source's format. What is nothing else is plain text."""
    suffix = extension(source.path)
    if format := _binary_format(source):
        return format
    is_empty_download = source.size == 0 and source.path.suffix.lower() in COMPRESSION_SUFFIXES
    if is_empty_download or (not source.signature and _NEVER_EMPTY.fullmatch(suffix)):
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


_Reader = Callable[[Source, ReadOptions], Records]

_ONE_DOCUMENT: dict[str, _Reader] = {
    "docx": word.read_word,
    "html": web_pages.read_html,
    "pdf": pdf.read_pdf,
    "text": prose.read_text,
}
_READERS: dict[str, _Reader] = {
    "pubmed": articles.read_pubmed,
    "medline": partial(tagged.read_export, tagged.MEDLINE),
    "jats": articles.read_jats,
    "bioc-xml": articles.read_bioc_xml,
    "pubtator": tagged.read_pubtator,
    "ris": partial(tagged.read_export, tagged.RIS),
    "wos": partial(tagged.read_export, tagged.WEB_OF_SCIENCE),
    "endnote": partial(tagged.read_export, tagged.ENDNOTE),
    "refworks": partial(tagged.read_export, tagged.REFWORKS),
    "bibtex": tagged.read_bibtex,
    "docbin": read_docbin,
    **_ONE_DOCUMENT,
    "lines": prose.read_lines,
}
FORMATS = (*TABULAR_FORMATS, *_READERS)


@dataclass
class Corpus:
    """Files that stream their documents, in order, each time they are iterated."""

    paths: list[Path]
    options: ReadOptions = field(default_factory=ReadOptions)
    _stdin_spent: bool = field(default=False, init=False, repr=False, compare=False)

    def __iter__(self) -> Iterator[Document]:
        for path in self.paths:
            if path == STDIN:
                if self._stdin_spent:
                    raise file_error(path, "it can be read only once. Save it to a file first.")
                self._stdin_spent = True
            for record in read_records(path, self.options):
                if not record.deleted:
                    yield Document(record.id, record.text)


def read_corpus(
    paths: PathName | Iterable[PathName],
    *,
    format: str | None = None,
    encoding: str | None = None,
    id_field: str | None = None,
    text_fields: Iterable[str] = (),
    skip_errors: bool = False,
    max_length: int = MAX_LENGTH,
) -> Corpus:
    """Find the files, folders and globs in `paths` ("-" is stdin), to be read on iteration.

    format: One of FORMATS. By default each file's format is recognised.
    encoding: For text that is not UTF-8, UTF-16 or Windows-1252.
    id_field, text_fields: The columns of a table or fields of JSON to use. Dots lead inwards.
    skip_errors: Log broken records and files as warnings, and go on.
    max_length: The most characters that a document may have.
    """
    fields = (text_fields,) if isinstance(text_fields, str) else tuple(text_fields)
    options = ReadOptions(format, encoding, id_field, fields, skip_errors, max_length)
    _check(options)
    return Corpus(find_inputs(paths, format, partial(_sample, options)), options)


def read_records(
    path: Path,
    options: ReadOptions,
    *,
    group_field: str | None = None,
    on_skip: ErrorHandler | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> Iterator[Record]:
    """Stream the documents and deletions of one file or archive.

    group_field: The column or dotted path whose value becomes each record's `group`.
    on_skip: With `options.skip_errors`, is told of what is skipped. By default that is logged.
    on_progress: Is told how many further bytes of the file, as stored, have been read.
    """
    _check(options)
    path, done = Path(path), 0
    skip = (on_skip or partial(logger.warning, "Skipped %s")) if options.skip_errors else stop
    # Room for markup, for other fields, and for JSON's six characters to a letter.
    limit = 8 * options.max_length + (1 << 24)
    size = path.stat().st_size if on_progress and path != STDIN and path.is_file() else 0

    def positioned() -> Iterator[tuple[Record, int]]:
        with _skipping(skip), open_source(path, options.encoding, skip, limit) as source:
            read = _archive_records if is_archive(source) else _records
            for record in read(source, options, group_field):
                yield record, size and source.stored.tell()

    for record, position in positioned():
        if on_progress and position > done:
            on_progress(position - done)
            done = position
        yield record
    if on_progress and size > done:
        on_progress(size - done)


def _archive_records(archive: Source, options: ReadOptions, group: str | None) -> Iterator[Record]:
    last_stem, last_text = Path(), ""
    for name, file in archive_members(archive, options.format):
        with _skipping(archive.on_error):
            member = replace(archive, path=archive.path / name, stored=file, size=None)
            with member.cleanup:
                if is_archive(member):
                    raise member.error("an archive inside an archive is not read. Unpack it.")
                stem = name.with_suffix("")
                for record in _records(member, options, group):
                    is_twin = stem == last_stem and record.id == stem.name
                    if not (is_twin and is_copy([record.text], [last_text], name)):
                        yield record
                    last_stem, last_text = stem, record.text


def _records(source: Source, options: ReadOptions, group_field: str | None) -> Iterator[Record]:
    format = options.format or detect_format(source, options)
    if format in TABULAR_FORMATS:
        records = read_tabular(format, source, options, group_field)
    elif column_name(group_field or "id") == "id":
        records = _READERS[format](source, options)
    else:
        cause = f"its format, {format}, has no field {group_field!r} to group by."
        raise source.error(f"{cause} Only tables and JSON have fields besides 'id'.")
    stem, number = short_name(source.path), 0
    try:
        for number, (line, record) in enumerate(records, 1):
            if group_field and format not in TABULAR_FORMATS:
                record = record._replace(group=record.id or None)
            if len(record.text) > options.max_length:
                source.reject(too_long(options, record.id), line)
            elif options.skip_errors and UNDECODABLE in record.text + record.id:
                source.reject(UNDECODABLE_CAUSE, line)
            else:
                name = record.id or (stem if format in _ONE_DOCUMENT else f"{stem}:{number}")
                yield record._replace(id=writable_text(name), text=writable_text(record.text))
    except RecursionError:
        raise source.error("a record is nested too deeply.") from None
    if not (number or source.has_rejected):
        if _has_text(source, format):
            raise source.error(f"read as {format}, it gives no text. Is it of another --format?")
        logger.warning("%s", source.error("the file holds no documents."))


@contextmanager
def _skipping(skip: ErrorHandler) -> Iterator[None]:
    try:
        yield
    except AcromineError as error:
        if skip is stop:
            raise
        skip(AcromineError(f"{error} (Nothing more is read from this file.)"))


def _has_text(source: Source, format: str) -> bool:
    if _binary_format(source):
        return format == "docx"
    frame = next((frame for names, frame in _FRAME.items() if format in names.split()), r"\A")
    return bool(re.search(r"\w", re.sub(frame, "", source.head)))


def _sample(options: ReadOptions, path: Path) -> list[str]:
    """The first texts of a file; none if it cannot be read."""
    with suppress(AcromineError):
        records = read_records(path, replace(options, skip_errors=False))
        return [record.text[:200_000] for record in itertools.islice(records, 200)]
    return []


def _check(options: ReadOptions) -> None:
    if options.format is not None and options.format not in FORMATS:
        raise AcromineError(f"Unknown format {options.format!r}. Use one of: {', '.join(FORMATS)}.")
    if options.encoding:
        codec_name(options.encoding)
    if options.max_length < 1:
        raise AcromineError(f"The maximum length must be 1 or more, not {options.max_length}.")
