"""Reading pairs of short and long forms from the tables that users keep."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, dropwhile, groupby
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import AcromineError, file_error, logger
from ..io.corpus import read_corpus
from ..io.document import Row, writable_text
from ..io.file_names import column_name, extension
from ..io.grids import Cells, Grid, grid_of, named_rows, read_grids
from ..io.source import Source, open_source
from ..io.tables import read_rows, table_kind, unguard
from ..text.edits import OPAQUE, PAIR_CLOSE, PAIR_DIVIDE, PAIR_OPEN, Rewrite
from ..text.markup import strip_latex, strip_markdown

# Column names, each list in order of preference.
_SHORT = (
    "short_form", "shortform", "short", "abbreviation", "abbreviations", "acronym", "acronyms",
    "abbr", "abbr.", "abbrev", "abbrev.", "abbrv", "initialism", "shorthand", "short_name",
    "abbreviation/shorthand", "abbreviation/acronym", "acronym/abbreviation", "sf",
)  # fmt: skip
_LONG = (
    "long_form", "longform", "long", "expansion", "expansions", "expanded_form", "full_form",
    "full_name", "full_term", "long_name", "stands_for", "meaning", "definition", "definitions",
    "sense", "lf",
)  # fmt: skip
_COUNT = ("count", "frequency", "freq")
# These hold whichever form no other column does: `term, definition`, but `acronym, term`.
_EITHER = ("term", "name", "symbol", "description")
_KNOWN = (*_SHORT, *_LONG, *_EITHER)
# As likely to be short forms in a table as to be names of its columns.
_AMBIGUOUS = ("sf", "lf")

_DOCUMENTS = ("docx", "html", "htm", "pdf")
_MARKED_UP = ("md", "markdown", "tex")
_AS_TABS = str.maketrans({PAIR_OPEN: "", PAIR_DIVIDE: "\t", PAIR_CLOSE: "", OPAQUE: ""})
# A line of a list: `QA: quality assurance`, with any usual separator, or `quality assurance (QA)`.
_ENTRY = re.compile(
    r"(?:[-*+•] +|\d+[.)] +)?"
    r"(?:(.+?)(?: *: +| *(?:=>?|->|→|：|—) *| +(?:--?|–) +| ?\.{3,} ?)(.+?)|(.+?)  +(.+?)"
    r"|(.+) \((.+)\)|(\w*[A-Z]\w*)[:–](.+?))[,;]?"
)
_RULE = re.compile(r"[-=:|+\s]+|```\w*")
_JSON_KEY = re.compile(r'"([^"\\\n]*)"\s*:')
_NOT_SPACE = re.compile(r"\S")
# `1.000` is left out: it is one or a thousand, depending on the country.
_GROUPED_NUMBER = re.compile(r"(?!\d+\.000$)[1-9]\d{0,2}(?:[,.'’\s]\d{3}){1,4}")
_NUMBER = re.compile(r"\d{1,15}(?:[.,]0{1,2}|[.,]0{4,})?|\d(?:[.,]\d+)?[Ee]\+?(?:0?\d|1[0-4])")


class Pair(NamedTuple):
    """A row of a table of pairs. `cells` holds all its cells, by normalised column name."""

    short_form: str
    long_form: str
    # None where the table gives none.
    count: int | None  # type: ignore[assignment]
    line: int
    cells: dict[str, Any]


class _Members(list[tuple[str, Any]]):
    """A JSON object's names and values, in order."""


def read_pairs(path: Path, encoding: str | None = None) -> Iterator[Pair]:
    """Stream the pairs of a table, in any format that is read."""
    for pair in read_pair_rows(path, encoding):
        check_complete(pair, path)
        yield pair


def read_pair_rows(path: Path, encoding: str | None = None) -> Iterator[Pair]:
    """Like `read_pairs`, but let a row through that lacks one of its forms."""
    with open_source(path, encoding=encoding) as source:
        kind = "document" if extension(path) in _DOCUMENTS else table_kind(source)
        for names, run in groupby(_rows(source, kind), lambda row: tuple(row.cells)):
            rows = list(run)
            columns = _pair_columns(names, rows[:50])
            if columns == (None, None):
                raise _unknown_columns(names, source, rows[0].line)
            for line, cells in rows:
                short_form, long_form = (
                    _text(cells.get(name or ""), kind == "csv", source, line) for name in columns
                )
                count = next((cells[name] for name in _COUNT if name in cells), None)
                # In a glossary of terms, not every term has a short form.
                if short_form or (long_form and columns[1] != "term"):
                    yield Pair(short_form, long_form, _count(count, source, line), line, cells)


def check_complete(pair: Pair, path: Path) -> None:
    """Raise an error if the pair lacks its short or its long form."""
    if not pair.long_form:
        raise file_error(path, f"{pair.short_form[:80]!r} has no long form.", pair.line)
    if not any(map(str.isalnum, pair.short_form)):
        cause = f"{pair.long_form[:80]!r} has no short form with a letter or digit in it."
        raise file_error(path, cause, pair.line)


def _pair_columns(names: Collection[str], rows: Sequence[Row] = ()) -> tuple[str | None, ...]:
    """Choose the columns of the short and the long form."""
    short = next((name for name in (*_SHORT, "symbol", "term", "name") if name in names), None)
    longs = [name for name in (*_LONG, "term", "name", "description") if name in names]

    def fit(name: str) -> int:
        """A `definition` may be the long form, or a sentence about the one under `term`."""
        forms = ((str(cells.get(short or "")), str(cells[name])) for _, cells in rows)
        return sum(a[:1].lower() == b[:1].lower() and b.count(" ") <= 2 * len(a) for a, b in forms)

    if "long_form" in names:
        return short, "long_form"
    return short, max((name for name in longs if name != short), key=fit, default=None)


def _unknown_columns(found: Iterable[str], source: Source, line: int) -> AcromineError:
    return source.error(
        "cannot tell which columns hold the pairs. Name them short_form and long_form, or keep "
        f"those two columns alone. Found: {', '.join(found)[:200]}",
        line,
    )


def _rows(source: Source, kind: str) -> Iterator[Row]:
    if kind == "json" and not _has_records(source.head):
        yield from _json_rows(source)
    elif kind in ("json", "parquet"):
        yield from read_rows(source, _KNOWN)
    elif kind == "document" or (kind == "csv" and _is_list(source)):
        yield from _grid_rows(grid_of(_list_cells(source), _KNOWN), source)
    else:
        for grid in read_grids(source, _KNOWN):
            yield from _grid_rows(grid, source)


def _grid_rows(grid: Grid, source: Source) -> Iterator[Row]:
    rows = (row for row in grid.rows if not _RULE.fullmatch("".join(row[1])))
    short, long = _pair_columns(grid.header.columns if grid.header else ())
    if not (grid.header and short and long):
        # What passed for a header may be a pair, as `SF, San Francisco` is.
        header = [(grid.header.line, grid.header.cells)] if grid.header else []
        yield from _two_column_rows(chain(grid.above, header, rows), source)
        return
    places = grid.header.columns.index(short), grid.header.columns.index(long)
    above = [row for row in grid.above if _is_pair(*(row[1][at : at + 1] for at in places))]
    for row in named_rows(source, grid._replace(rows=chain(above, rows)), _KNOWN):
        forms = row.cells.get(short, ""), row.cells.get(long, "")
        # Lists that were joined may each bring a header of their own.
        if not (_is_header(*forms) and column_name(forms[1]) in _LONG):
            yield row


def _is_pair(short_cell: list[str], long_cell: list[str]) -> bool:
    """Tell `QA, quality assurance` from a title row such as `Author, Sam` or `URL, https://…`."""
    short_form, long_form = "".join(short_cell).strip(), "".join(long_cell).strip()
    is_label = short_form.endswith(":") or (len(short_form) > 3 and short_form[1:].islower())
    fits = short_form[:1].lower() in long_form.lower() and re.search(r"[^\W\d]{3}", long_form)
    return bool(short_form and fits) and not is_label and " " not in short_form


def _is_list(source: Source) -> bool:
    """Whether most lines part their forms as prose does, before any delimiter."""
    lines = [line for line in source.head.split("\n")[:200] if line.strip()]
    entries = (found for line in lines if (found := _ENTRY.fullmatch(line.strip())))
    plain = sum(not re.search(r"[\t,;|]", next(filter(None, each.groups()))) for each in entries)
    delimited = sum(bool(re.match(r"[^:=]*[\t,;|]", line)) for line in lines)
    return extension(source.path) in _MARKED_UP or (plain > 0 and plain >= delimited)


def _list_cells(source: Source) -> Cells:
    """Split the lines of a list or a document. Where it has a table, all else is left out."""
    suffix = extension(source.path)
    if suffix in _DOCUMENTS:
        text = "\n".join(text for _, text in read_corpus(source.path, encoding=source.encoding))
    else:
        text = "".join(source.chunks())
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip().startswith(("#", "%")) or _RULE.fullmatch(line):
            continue
        if suffix == "tex":
            line = re.sub(r"(?<!\\)&", "\t", line)
            line = Rewrite(line, strip_latex(line)).text
        elif suffix in _MARKED_UP or "**" in line:
            line = re.sub(r"\\(\W)", r"\1", Rewrite(line, strip_markdown(line)).text)
        rows.append((number, line.translate(_AS_TABS).strip()))
    if sum("\t" in line for _, line in rows) > 1 or suffix == "tex":
        return ((number, line.split("\t")) for number, line in rows if "\t" in line)
    # A single letter heads a part of the list.
    return ((number, _entry_cells(line)) for number, line in rows if line[1:] and line[-1] != ":")


def _entry_cells(line: str) -> list[str]:
    entry = None if "\t" in line else _ENTRY.fullmatch(line)
    cells = filter(None, entry.groups()) if entry else line.split("\t")
    return [re.sub(r"""^(["'`])(.*)\1$""", r"\2", cell.strip()) for cell in cells]


def _two_column_rows(grid: Cells, source: Source) -> Iterator[Row]:
    """Read a table that does not name both forms. The column with less text has the short ones."""
    filled = ((line, [cell for cell in cells if cell.strip()]) for line, cells in grid)
    data = ((line, cells) for line, cells in filled if cells and not cells[0].startswith("# "))
    # What stands alone above the table is its title, unless it looks like a short form.
    data_rows = list(data)
    rows = list(dropwhile(lambda row: len(row[1]) == 1 and not row[1][0].isupper(), data_rows))
    rows = rows or data_rows
    for line, cells in rows:
        if len(cells) > 2 and line == rows[0][0]:
            raise _unknown_columns(cells, source, line)
        if len(cells) != 2:
            raise source.error(
                f"the row has {len(cells)} filled cell{'s' * (len(cells) != 1)}, not a short and a "
                "long form. A cell that holds the delimiter must stand in double quotes.",
                line,
            )
    # The first row may be a header, whose cells say nothing of the columns' content.
    columns = list(zip(*(cells for _, cells in rows[1:] or rows), strict=True))
    if any(all(cell.strip().isdigit() for cell in column) for column in columns):
        raise source.error("one of the two columns holds neither short nor long forms.", rows[0][0])
    swapped = bool(rows) and len("".join(columns[0])) > len("".join(columns[1]))
    for line, cells in rows:
        short_form, long_form = reversed(cells) if swapped else cells
        if _is_header(short_form, long_form):
            continue
        if line == rows[0][0] and re.fullmatch(r"[A-Z][^\W\dA-Z]{4,}", short_form.strip()):
            advice = "If this row is a header, name its columns short_form and long_form."
            notice = f"{short_form!r} is read as a short form. {advice}"
            logger.warning("%s", source.error(notice, line))
        yield Row(line, {"short_form": short_form, "long_form": long_form})


def _is_header(short_cell: str, long_cell: str) -> bool:
    short, long = column_name(short_cell), column_name(long_cell)
    if short_cell.isupper() and not long_cell.isupper():
        return False  # `ABBR, abbreviation` is a pair.
    return short not in _AMBIGUOUS and (short in _SHORT or (long in _LONG and len(short) > 3))


def _has_records(head: str) -> bool:
    """Say whether JSON that starts so has objects with a field for each form."""
    keys = [column_name(key) for key in _JSON_KEY.findall(head)]
    return all(_pair_columns({key for key in keys if key not in _AMBIGUOUS or keys.count(key) > 1}))


def _json_rows(source: Source) -> Iterator[Row]:
    """Read `{"short": "long"}`, `{"short": ["long"]}` or `[["short", "long"]]`, also as lines."""
    text = "".join(source.chunks())
    # As a list of pairs, an object keeps a short form that it repeats.
    decoder = json.JSONDecoder(object_pairs_hook=_Members)
    end, line, keys = 0, 1, None
    while start := _NOT_SPACE.search(text, end):
        try:
            value, following = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise source.error(f"not valid JSON: {error}.") from None
        if isinstance(value, _Members):
            # Records whose fields have unknown names would pass for mappings.
            if keys == (keys := [key for key, _ in value]) and len(keys) > 1:
                raise _unknown_columns(keys, source, line)
        elif not isinstance(value, list) or not all(isinstance(each, list) for each in value):
            value = [value]
        for pair in value:
            yield from _rows_of_pair(pair, source, line + text.count("\n", end, start.start()))
        line, end = line + text.count("\n", end, following), following


def _rows_of_pair(pair: Any, source: Source, line: int) -> Iterator[Row]:
    if isinstance(pair, _Members):
        yield Row(line, {column_name(name): cell for name, cell in pair})
        return
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise source.error(f"a short and a long form were expected, not {str(pair)[:40]}.", line)
    short_form, meanings = pair
    for meaning in meanings if type(meanings) is list else [meanings]:
        fields = meaning if isinstance(meaning, _Members) else [("long_form", meaning)]
        cells = {column_name(name): cell for name, cell in fields}
        yield Row(line, cells | {"short_form": short_form})


def _text(cell: Any, guarded: bool, source: Source, line: int) -> str:
    if isinstance(cell, list | dict | bytes):
        raise source.error(f"a short or long form must be text, not {str(cell)[:40]}.", line)
    if _is_missing(cell):
        return ""
    text = writable_text(str(cell))
    return " ".join((unguard(text) if guarded else text).split())


def _count(cell: Any, source: Source, line: int) -> int | None:
    text = "" if _is_missing(cell) else str(cell).strip()
    if text.lower() in ("", "na", "n/a", "nan"):
        return None
    if _GROUPED_NUMBER.fullmatch(text) and isinstance(cell, str):
        return int(re.sub(r"\D", "", text))
    if _NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return int(number)
    cause = (
        f"the count {text[:40]!r} is not plainly a whole number. Write digits alone, or nothing."
    )
    raise source.error(cause, line)


def _is_missing(cell: Any) -> bool:
    # Data frames write a missing value as NaN, which alone differs from itself.
    return cell is None or cell != cell
