"""Documents from rows: CSV, TSV, JSON Lines, JSON (BioC's too) and Parquet."""

import math
from collections.abc import Iterator
from typing import Any

from ..file_names import column_name
from .delimited import find_header, read_delimited
from .document import ReadOptions, Record, Records, join_parts
from .fields import choose_fields, known_columns, text_columns
from .json_rows import read_json
from .row import Row
from .source import Source


def read_json_documents(source: Source, options: ReadOptions) -> Records:
    """Yield a document for each JSON object."""
    return _documents(source, read_json(source, text_columns(options)), options)


def read_delimited_documents(source: Source, options: ReadOptions) -> Records:
    """Yield a document for each row of CSV or TSV."""
    header = find_header(source.head, known_columns(options))
    if header:
        _check_columns(source, header.columns, options, header.line)
    elif first := find_header(source.head, ()):
        _check_columns(source, first.columns, options, first.line)
    rows = read_delimited(source, known_columns(options))
    for line, record in _documents(source, rows, options):
        yield line, Record(record.id, record.text.strip())


def read_parquet_documents(source: Source, options: ReadOptions) -> Records:
    """Yield a document for each row of Parquet."""
    from .parquet import read_parquet

    def choose(columns: list[str]) -> list[str]:
        _check_columns(source, columns, options, None)
        ids, texts = choose_fields(tuple(columns), options.id_field, tuple(options.text_fields))
        return [*ids, *texts]

    return _documents(source, read_parquet(source, choose), options)


def _check_columns(
    source: Source, columns: list[str], options: ReadOptions, line: int | None
) -> None:
    for name in filter(None, (options.id_field, *options.text_fields)):
        if column_name(name) not in columns:
            raise source.error(f"there is no column {name!r} among: {_listed(columns)}.", line)
    if not choose_fields(tuple(columns), options.id_field, tuple(options.text_fields)).texts:
        raise source.error(_no_text(columns, options), line)


def _documents(source: Source, rows: Iterator[Row], options: ReadOptions) -> Records:
    text_fields = tuple(options.text_fields)
    # A JSON record may lack a field, but one that no record has is a slip of the user's.
    unseen = set(map(column_name, text_fields))
    any_read = False
    for line, cells in rows:
        ids, texts = choose_fields(tuple(cells), options.id_field, text_fields)
        if not texts:
            source.reject(_no_text(list(cells), options), line)
            continue
        if options.id_field and not ids:
            source.reject(f"there is no {options.id_field!r} among: {_listed(list(cells))}.", line)
            continue
        unseen.difference_update(texts)
        any_read = True
        try:
            parts = [_as_text(cells[name]) for name in texts]
        except TypeError as error:
            source.reject(f"{' or '.join(texts)} holds {error} where text was expected.", line)
            continue
        name = next(filter(None, (_as_id(column, cells[column]) for column in ids)), "")
        yield line, Record(name, _joined(parts, repeats=bool(text_fields)))
    if unseen and any_read:
        raise source.error(f"no record has the field {_listed(sorted(unseen))}.")


def _joined(parts: list[str], repeats: bool) -> str:
    if len(parts) == 1:
        return parts[0]  # Unchanged, so that offsets fit the user's own copy.
    # A full text often starts with the title and abstract that also stand beside it.
    if not repeats and parts[-1].startswith(join_parts(parts[:-1]) + "\n"):
        return parts[-1]
    return join_parts(parts)


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, list):
        return join_parts(map(_as_text, value))
    if isinstance(value, dict) and ("text" in value or "sentences" in value or "offset" in value):
        # A BioC passage has its text either whole or as sentences.
        sentences = (_as_text(sentence).strip() for sentence in value.get("sentences") or ())
        return _as_text(value.get("text")).strip() or " ".join(filter(None, sentences))
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            raise TypeError("bytes that are not UTF-8") from None
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    raise TypeError(str(value)[:60])


def _as_id(column: str, value: Any) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    name = str(value).strip()
    # pandas turns a column of whole numbers with a gap into floats, and saves them so.
    is_number = isinstance(value, float) or column in ("pmid", "pubmed_id", "medline_pmid")
    return name.removesuffix(".0") if is_number else name


def _no_text(columns: list[str], options: ReadOptions) -> str:
    wanted = " or ".join(options.text_fields) or "title, abstract or text"
    return f"there is no {wanted} among: {_listed(columns)}. Name the text with --text-field."


def _listed(columns: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in columns[:30] if name) or "(no fields)"
