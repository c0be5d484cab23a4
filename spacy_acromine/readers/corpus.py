"""Reading a corpus: the module to import."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import AcromineError, CallerError, ErrorHandler, file_error, logger, stop
from ..file_names import column_name, short_name
from . import articles, bioc, pdf, prose, tagged
from .archives import archive_members
from .decoding import UNDECODABLE, UNDECODABLE_CAUSE, codec_name
from .detection import detect_format, is_archive
from .docbin import read_docbin
from .document import MAX_LENGTH, Document, ReadOptions, Record, Records, too_long, writable_text
from .inputs import PathName, find_inputs
from .source import STDIN, Source, open_source
from .tabular import TABULAR_FORMATS, read_tabular

_Reader = Callable[[Source, ReadOptions], Records]

_ONE_DOCUMENT: dict[str, _Reader] = {
    "docx": prose.read_word,
    "html": prose.read_html,
    "pdf": pdf.read_pdf,
    "text": prose.read_text,
}
_READERS: dict[str, _Reader] = {
    "pubmed": articles.read_pubmed,
    "medline": tagged.read_medline,
    "jats": articles.read_jats,
    "bioc-xml": bioc.read_bioc_xml,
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
    return Corpus(find_inputs(paths, format), options)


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
    reading = _Reading(options, group_field, on_skip, on_progress)
    try:
        yield from reading.file(Path(path))
    except CallerError as error:
        raise error.args[0] from None


@dataclass
class _Reading:
    """One pass over a file, with the caller's options and callbacks."""

    options: ReadOptions
    group_field: str | None
    on_skip: ErrorHandler | None
    on_progress: Callable[[int], None] | None
    is_empty: bool = True
    bytes_read: int = 0

    def file(self, path: Path) -> Iterator[Record]:
        with (
            self._skipping(),
            open_source(
                path,
                encoding=self.options.encoding,
                on_error=self._skip if self.options.skip_errors else stop,
                on_progress=self._progress,
                # Room for markup, for other fields, and for JSON's six characters to a letter.
                record_limit=8 * self.options.max_length + (1 << 24),
            ) as source,
        ):
            yield from self._archive(source) if is_archive(source) else self._records(source)
        # Progress adds up to the file's size even if reading ends early.
        if path != STDIN and path.is_file() and path.stat().st_size > self.bytes_read:
            self._progress(path.stat().st_size - self.bytes_read)
        if self.is_empty:
            logger.warning("%s", file_error(path, "the file holds no documents."))

    def _archive(self, archive: Source) -> Iterator[Record]:
        for open_member in archive_members(archive, self.options.format):
            with self._skipping(), (member := open_member()).cleanup:
                if is_archive(member):
                    raise member.error("an archive inside an archive is not read. Unpack it.")
                yield from self._records(member)

    def _records(self, source: Source) -> Iterator[Record]:
        format = self.options.format or detect_format(source, self.options)
        stem = short_name(source.path)
        for number, (line, record) in enumerate(self._run_reader(format, source), 1):
            self.is_empty = False
            if len(record.text) > self.options.max_length:
                source.reject(too_long(self.options, record.id), line)
            elif self.options.skip_errors and UNDECODABLE in record.text + record.id:
                source.reject(UNDECODABLE_CAUSE, line)
            else:
                name = record.id or (stem if format in _ONE_DOCUMENT else f"{stem}:{number}")
                yield record._replace(id=writable_text(name), text=writable_text(record.text))

    def _run_reader(self, format: str, source: Source) -> Records:
        try:
            if format in TABULAR_FORMATS:
                yield from read_tabular(format, source, self.options, self.group_field)
            elif not self.group_field:
                yield from _READERS[format](source, self.options)
            elif column_name(self.group_field) == "id":
                for line, record in _READERS[format](source, self.options):
                    yield line, record._replace(group=record.id or None)
            else:
                cause = f"its format, {format}, has no field {self.group_field!r} to group by."
                raise source.error(f"{cause} Only tables and JSON have fields besides 'id'.")
        except RecursionError:
            raise source.error("a record is nested too deeply.") from None

    @contextmanager
    def _skipping(self) -> Iterator[None]:
        try:
            yield
        except AcromineError as error:
            if not self.options.skip_errors:
                raise
            self._skip(AcromineError(f"{error} (Nothing more is read from this file.)"))

    def _skip(self, error: AcromineError) -> None:
        self.is_empty = False
        _call(self.on_skip or partial(logger.warning, "Skipped %s"), error)

    def _progress(self, size: int) -> None:
        self.bytes_read += size
        if self.on_progress:
            _call(self.on_progress, size)


def _call(callback: Callable[[Any], None], argument: Any) -> None:
    try:
        callback(argument)
    except Exception as error:
        raise CallerError(error) from error


def _check(options: ReadOptions) -> None:
    if options.format is not None and options.format not in FORMATS:
        raise AcromineError(f"Unknown format {options.format!r}. Use one of: {', '.join(FORMATS)}.")
    if options.encoding:
        codec_name(options.encoding)
    if options.max_length < 1:
        raise AcromineError(f"The maximum length must be 1 or more, not {options.max_length}.")
