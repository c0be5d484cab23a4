"""Documents from rows: which columns or fields hold the id and the text."""

import itertools
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from .articles import Passage, join_passages
from .document import ReadOptions, Record, Records, Row, choose_title, join_parts, plain_line_ends
from .file_names import column_name
from .grids import Grid, is_web_of_science, named_rows, read_grids
from .json_rows import read_json
from .source import Source

# In each list the first name that a record has wins.
_IDS = (
    "id", "doc_id", "docid", "document_id", "pmid", "pubmed_id", "medline_pmid", "pmcid",
    "paper_id", "paperid", "article_id", "record_id", "cord_uid", "uid", "_id", "ut",
    "ut_(unique_wos_id)", "eid", "pui", "key", "doi",
)  # fmt: skip
_TITLES = (
    "title", "article_title", "articletitle", "document_title", "primary_title", "paper_title",
    "item_title", "ti", "title_primary", "title,_primary",
)  # fmt: skip
_ORIGINAL_TITLES = ("original_title", "original_foreign_title", "vernacular_title")
_ABSTRACTS = (
    "abstract", "abstract_note", "abstractnote", "abstract_text", "abstracttext",
    "paper_abstract", "paperabstract", "ab",
)  # fmt: skip
_BODIES = (
    "text", "full_text", "fulltext", "body", "body_text", "content", "contents",
    "passages", "paragraphs", "sentence",
)  # fmt: skip
# These may as well be remarks on a record, so they count only where nothing better stands.
_LAST_RESORTS = ("summary", "description")
_ABSTRACT_LIKE = re.compile(r"abstracts|abstract_?[(\[].*|(english_abstract|abstract_en(g|glish)?)")
_ABOUT_SOURCE = re.compile("title|author|affil|citation|journal|source|refer|keyword|mesh")

_GRIDS = ("csv", "tsv", "xlsx")
TABULAR_FORMATS = ("bioc-json", "jsonl", "json", "parquet", *_GRIDS)
_ABSENT = object()


class _Fields(NamedTuple):
    """The columns to try for the id, and those to join for the text."""

    ids: tuple[str, ...]
    texts: tuple[str, ...]


def read_tabular(
    format: str, source: Source, options: ReadOptions, group_field: str | None = None
) -> Records:
    """Yield a document for each row of a table, or each object of JSON."""
    texts_named = [column_name(name) for name in options.text_fields]
    group = column_name(group_field or "")
    named = list(filter(None, [column_name(options.id_field or ""), group, *texts_named]))
    paths = [name for name in named if "." in name]
    # A JSON record may lack a field, but one that no record has is a slip of the user's.
    unseen = set(filter(None, [group, *texts_named]))
    any_read = has_prose = False
    for line, cells in _rows(format, source, options, named):
        for path in paths:
            if (value := _follow(cells, path)) is not _ABSENT:
                cells[path] = value
        ids, texts = _choose_fields(tuple(cells), options.id_field, tuple(texts_named))
        if not texts:
            source.reject(_no_text(list(cells), options), line)
            continue
        if options.id_field and not ids:
            source.reject(f"there is no {options.id_field!r} among: {_listed(list(cells))}.", line)
            continue
        unseen.difference_update(cells)
        any_read = True
        has_prose = has_prose or _has_prose(texts)
        try:
            text = _text(cells, texts, are_named=bool(texts_named))
        except TypeError as error:
            source.reject(f"{' or '.join(texts)} holds {error} where text was expected.", line)
            continue
        name = next(filter(None, (_as_id(column, cells[column]) for column in ids)), "")
        if not (texts_named or has_prose) and (other := _unread_prose(cells, texts)):
            raise source.error(
                f"{other!r} holds prose, but only {' and '.join(texts)} would be read. Name each "
                "field to read with --text-field.",
                line,
            )
        record = Record(name, text, group=(group and _as_id(group, cells.get(group))) or None)
        if format in _GRIDS and (plain := plain_line_ends(text).strip()) != text:
            record = record._replace(text=plain, verbatim=text if len(texts) == 1 else None)
        yield line, record
    if unseen and any_read:
        raise source.error(f"no record has the field {_listed(sorted(unseen))}.")


def text_columns(options: ReadOptions) -> list[str]:
    """Every name under which text may stand, the most usual first."""
    if options.text_fields:
        return [column_name(name) for name in options.text_fields]
    usual = ["text", "title", "abstract"]
    return list(dict.fromkeys([*usual, *_BODIES, *_TITLES, *_ABSTRACTS, *_LAST_RESORTS]))


def known_columns(options: ReadOptions) -> list[str]:
    """Every name under which text or an id may stand."""
    ids = [column_name(options.id_field)] if options.id_field else _IDS
    return [*text_columns(options), *ids]


def _rows(format: str, source: Source, options: ReadOptions, named: list[str]) -> Iterator[Row]:
    def needed(columns: list[str], line: int | None = None) -> list[str]:
        """Check a table's columns before any row is read, and give those to read."""
        roots = [name if name in columns or format in _GRIDS else _root(name) for name in named]
        for name, root in zip(named, roots, strict=True):
            if root not in columns:
                raise source.error(f"there is no column {name!r} among: {_listed(columns)}.", line)
        ids, texts = _choose_fields(tuple(columns), options.id_field, ())
        if not (texts or options.text_fields):
            raise source.error(_no_text(columns, options), line)
        others = _ORIGINAL_TITLES if _has_prose(texts) else columns
        return [*roots, *ids, *(() if options.text_fields else (*texts, *others))]

    if format == "parquet":
        from .parquet import read_parquet

        yield from read_parquet(source, needed)
    elif format in _GRIDS:
        for grid in read_grids(source, known_columns(options)):
            if grid.header:
                needed(grid.header.columns, grid.header.line)
            elif first := next(grid.rows, None):
                needed([column_name(cell) for cell in first[1]], first[0])
            # A sorted table has its header among its rows, and titles hold no sentences.
            above = [row for row in grid.above if _is_record(row[1], grid)]
            rows = itertools.chain(above, grid.rows)
            yield from named_rows(source, grid._replace(rows=rows), known_columns(options))
    else:
        columns = text_columns(options)
        yield from read_json(source, [*columns, *map(_root, columns)])


def _is_record(cells: list[str], grid: Grid) -> bool:
    is_full = grid.header and len(cells) == len(grid.header.cells) > 1 and cells[0].strip()
    has_sentence = any(cell.count(" ") > 3 and cell.endswith(".") for cell in cells[1:])
    return bool(is_full) and has_sentence and not cells[0].endswith(":")


def _root(path: str) -> str:
    return path.partition(".")[0]


def _follow(value: Any, path: str) -> Any:
    """The value at a dotted path. A list gives the member at a number, or those of all members."""
    if not path or value is None:
        return value
    step, _, rest = path.partition(".")
    if isinstance(value, list) and value and isinstance(value[0], tuple):
        value = dict(value)  # Parquet's maps come as pairs.
    if isinstance(value, dict):
        fields = {column_name(str(key)): inner for key, inner in value.items()}
        if path in fields:
            return fields[path]
        return _follow(fields[step], rest) if step in fields else _ABSENT
    if not isinstance(value, list):
        return _ABSENT
    if step.isdecimal():
        return _follow(value[int(step)], rest) if int(step) < len(value) else None
    found = [inner for member in value if (inner := _follow(member, path)) is not _ABSENT]
    return found if found or not value else _ABSENT


@lru_cache(maxsize=256)
def _choose_fields(
    columns: tuple[str, ...], id_field: str | None, text_fields: tuple[str, ...]
) -> _Fields:
    """Choose among a record's columns. The user's choice stands as far as the record has it."""

    def present(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in map(column_name, names) if name in columns)

    if id_field:
        ids = present((id_field,))
    else:
        # Web of Science keeps its keywords under ID.
        ids = present(("ut", "pm", "di") if is_web_of_science(columns) else _IDS)
    if text_fields:
        return _Fields(ids, present(text_fields))
    abstracts = present(_ABSTRACTS) or tuple(filter(_ABSTRACT_LIKE.fullmatch, columns))
    prose = abstracts[:1] + present(_BODIES)[:1]
    return _Fields(ids, present(_TITLES)[:1] + (prose or present(_LAST_RESORTS)[:1]))


def _has_prose(columns: tuple[str, ...]) -> bool:
    return any(name not in _TITLES and name not in _LAST_RESORTS for name in columns)


def _unread_prose(cells: dict[str, Any], read: tuple[str, ...]) -> str | None:
    """The field that would be lost if a record were read for its title alone."""
    summary = sum(len(str(cells[name])) for name in read if name not in _TITLES)
    for name, cell in cells.items():
        text = str(cell)[:2000]
        words = re.findall(r"[^\W\d_]+", text)
        is_plain = 2 * sum(not word[0].isupper() for word in words) > max(8, len(words))
        is_running = text.count(" ") > 40 or (text.count(" ") > 4 and re.search(r"[.!?]\W*$", text))
        is_prose = (is_plain and is_running) or re.search(r"\w{10}。", text)
        if is_prose and name not in read and len(text) > summary and not _ABOUT_SOURCE.search(name):
            return name
    return None


def _text(cells: dict[str, Any], columns: tuple[str, ...], are_named: bool) -> str:
    parts = [_as_text(cells[name]) for name in columns]
    if not are_named and columns[0] in _TITLES and parts[0]:
        originals = [cells.get(name) for name in _ORIGINAL_TITLES]
        parts[0] = choose_title([parts[0], *(o.strip() for o in originals if isinstance(o, str))])
    if len(parts) == 1:
        return parts[0]  # Unchanged, so that offsets fit the user's own copy.
    # A full text often starts with the title and abstract that also stand beside it.
    if not are_named and parts[-1].startswith(join_parts(parts[:-1]) + "\n"):
        return parts[-1]
    return join_parts(parts)


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, list):
        return join_passages(Passage(_as_text(each).strip(), _infons(each)) for each in value)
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


def _infons(value: Any) -> dict[str, Any]:
    infons = value.get("infons") if isinstance(value, dict) else None
    return infons if isinstance(infons, dict) else {}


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
