"""Reading a corpus: the module to import."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from ..errors import AcromineError, ErrorHandler, file_error, logger, stop
from ..file_names import short_name
from .callbacks import Callbacks
from .decoding import UNDECODABLE, UNDECODABLE_CAUSE
from .detection import detect_format
from .document import MAX_LENGTH, Document, Reader, ReadOptions, Record, Records, too_long
from .encodings import codec_name
from .inputs import STDIN, PathName, find_inputs
from .row import writable_text
from .source import Source, open_source

# Readers are imported at first use, because lxml, pyarrow and spaCy are slow to load.
_READERS = {
    "pubmed": ("pubmed", "read_pubmed"),
    "medline": ("medline", "read_medline"),
    "jats": ("jats", "read_jats"),
    "bioc-xml": ("bioc_xml", "read_bioc_xml"),
    "bioc-json": ("tabular", "read_json_documents"),
    "pubtator": ("pubtator", "read_pubtator"),
    "ris": ("ris", "read_ris"),
    "docbin": ("docbin", "read_docbin"),
    "jsonl": ("tabular", "read_json_documents"),
    "json": ("tabular", "read_json_documents"),
    "csv": ("tabular", "read_delimited_documents"),
    "tsv": ("tabular", "read_delimited_documents"),
    "parquet": ("tabular", "read_parquet_documents"),
    "text": ("plain", "read_text"),
    "lines": ("plain", "read_lines"),
}
FORMATS = tuple(_READERS)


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
    id_field, text_fields: The columns of a table or fields of JSON to use.
    skip_errors: Log broken records and files as warnings, and go on.
    max_length: The most characters that a document may have.
    """
    fields = (text_fields,) if isinstance(text_fields, str) else tuple(text_fields)
    options = ReadOptions(format, encoding, id_field, fields, skip_errors, max_length)
    _check(options)
    return Corpus(find_inputs(paths), options)


def read_records(
    path: Path,
    options: ReadOptions,
    *,
    on_skip: ErrorHandler | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> Iterator[Record]:
    """Stream one file's documents and deletions.

    on_skip: With `options.skip_errors`, is told of what is skipped. By default that is logged.
    on_progress: Is told how many further bytes of the file, as stored, have been read.
    """
    _check(options)
    path = Path(path)
    callbacks = Callbacks(path, on_skip, on_progress)
    with callbacks:
        try:
            yield from _checked_records(path, options, callbacks)
        except AcromineError as error:
            if not options.skip_errors:
                raise
            callbacks.skip(AcromineError(f"{error} (Nothing more is read from this file.)"))


def _checked_records(path: Path, options: ReadOptions, callbacks: Callbacks) -> Iterator[Record]:
    stem = short_name(path)
    number = 0
    with open_source(
        path,
        encoding=options.encoding,
        on_error=callbacks.skip if options.skip_errors else stop,
        on_progress=callbacks.progress,
        # Room for markup, for other fields, and for JSON's six characters to a letter.
        record_limit=8 * options.max_length + (1 << 24),
    ) as source:
        format = options.format or detect_format(source, options)
        for number, (line, record) in enumerate(_run_reader(format, source, options), 1):
            if len(record.text) > options.max_length:
                source.reject(too_long(options, record.id), line)
            elif options.skip_errors and UNDECODABLE in record.text + record.id:
                source.reject(UNDECODABLE_CAUSE, line)
            else:
                name = record.id or (stem if format == "text" else f"{stem}:{number}")
                text = writable_text(record.text)
                yield Record(writable_text(name), text, record.pmid, record.deleted)
    if not number and not callbacks.skipped:
        logger.warning("%s", file_error(path, "the file holds no documents."))


def _run_reader(format: str, source: Source, options: ReadOptions) -> Records:
    module, function = _READERS[format]
    reader: Reader = getattr(import_module(f"{__package__}.{module}"), function)
    try:
        yield from reader(source, options)
    except RecursionError:
        raise source.error("a record is nested too deeply.") from None


def _check(options: ReadOptions) -> None:
    if options.format is not None and options.format not in FORMATS:
        raise AcromineError(f"Unknown format {options.format!r}. Use one of: {', '.join(FORMATS)}.")
    if options.encoding:
        codec_name(options.encoding)
    if options.max_length < 1:
        raise AcromineError(f"The maximum length must be 1 or more, not {options.max_length}.")
