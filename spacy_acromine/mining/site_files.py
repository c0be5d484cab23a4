"""Sites on disk: a Parquet file for each batch, and a sorted table for each range of buckets."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import pyarrow as pa
import pyarrow.parquet as pq

from ..detect.site import Layout, Site
from ..errors import file_error
from ..jobs.parts import Part

BUCKETS = 64
_NAME = "sites.parquet"


class SiteRow(NamedTuple):
    key: str
    short_form: str
    start: int
    context: str
    layout: int
    repeats: int
    touching: int
    borrowed: int
    path: str
    # The document's index in its batch, and a checksum of its text, which no batching changes.
    document: int
    checksum: int
    # The passage's index in its batch.
    passage: int


_TYPES = {str: pa.string(), int: pa.int64()}
_SCHEMA = pa.schema([(name, _TYPES[kind]) for name, kind in SiteRow.__annotations__.items()])


def bucket_of(key: str) -> int:
    return crc32(key.encode()) % BUCKETS


def write_sites(folder: Path, rows: Iterable[SiteRow]) -> None:
    buckets: list[list[SiteRow]] = [[] for _ in range(BUCKETS)]
    for row in rows:
        buckets[bucket_of(row.key)].append(row)
    options = {"compression": "zstd", "use_dictionary": False, "write_statistics": False}
    with pq.ParquetWriter(folder / _NAME, _SCHEMA, write_page_checksum=True, **options) as writer:
        for bucket in buckets:
            columns: Sequence[Any] = list(zip(*bucket, strict=True)) or [()] * len(_SCHEMA)
            writer.write_table(pa.Table.from_arrays(columns, schema=_SCHEMA), max(len(bucket), 1))


def _read_sites(part: Part, buckets: Iterable[int]) -> Iterator[SiteRow]:
    """Yield the rows of the part's live documents."""
    replaced = set(part.superseded().tolist())
    with (
        reading_part(part),
        pq.ParquetFile(part.folder / _NAME, page_checksum_verification=True) as file,
    ):
        for bucket in buckets:
            table = file.read_row_group(bucket, use_threads=False)
            for row in map(SiteRow._make, zip(*table.to_pydict().values(), strict=True)):
                if row.document not in replaced:
                    yield row


@contextmanager
def reading_part(part: Part) -> Iterator[None]:
    """Report a scan file whose content is spoilt, which its size does not show."""
    try:
        yield
    except (OSError, ValueError, EOFError, IndexError) as error:
        # Arrow raises OSError for bad content too, but with no number.
        if getattr(error, "errno", None):
            raise
        raise file_error(
            part.folder.parent,
            f"a scan file is damaged ({' '.join(str(error).split())}). "
            "Delete this folder and run again.",
        ) from error


_TABLES = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -131072;
CREATE TABLE sites (
    key, checksum, document, start, short_form, context, layout, repeats, touching, borrowed,
    path, passage
);
"""
_INDEXES = """
CREATE INDEX by_path ON sites (key, path);
CREATE INDEX by_place ON sites (key, checksum, document, start);
"""
_LAYOUTS = tuple(Layout)


class StoredSite(NamedTuple):
    # The place of the words around it: its part's number << 32 | its passage's in the part.
    passage: int
    document: int
    site: Site
    path: str


class SiteTable:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def site_counts(self) -> dict[str, int]:
        """Give each short key's number of sites."""
        return dict(self._execute("SELECT key, count(*) FROM sites GROUP BY key"))

    def sorted_paths(self, key: str) -> Iterator[str]:
        rows = self._execute("SELECT path FROM sites WHERE key = ? ORDER BY path", (key,))
        return (path for (path,) in rows)

    def sites(self, key: str) -> Iterator[StoredSite]:
        """Yield a key's sites document by document, in an order that no batching changes."""
        rows = self._execute(
            """SELECT passage, document, path,
                short_form, start, context, layout, repeats, touching, borrowed
            FROM sites WHERE key = ? ORDER BY checksum, document, start, rowid""",
            (key,),
        )
        for place, document, path, short_form, start, context, layout, *counts in rows:
            site = Site(short_form, start, context, 0, _LAYOUTS[layout], *counts)
            yield StoredSite(place, document, site, path)


@contextmanager
def open_site_table(parts: Sequence[Part], buckets: range, path: Path) -> Iterator[SiteTable]:
    """Load the live sites into a scratch file at `path`, which is removed afterwards."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(_TABLES)
            earlier = 0
            for number, part in enumerate(parts):
                connection.executemany(
                    "INSERT INTO sites VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    [(row.key, row.checksum, earlier + row.document, row.start, row.short_form,
                      row.context, row.layout, row.repeats, row.touching, row.borrowed, row.path,
                      number << 32 | row.passage)
                     for row in _read_sites(part, buckets)],
                )  # fmt: skip
                earlier += part.documents
            connection.executescript(_INDEXES)
            yield SiteTable(connection)
    finally:
        path.unlink(missing_ok=True)
