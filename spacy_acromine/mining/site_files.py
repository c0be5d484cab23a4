"""Sites on disk: a Parquet file for each batch, and a sorted table for each range of buckets."""

import errno
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple
from zlib import crc32

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import file_error
from ..jobs.parts import Part
from ..matching.site import Layout, Site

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
    path: str
    # The document's index in its batch, and a checksum of its text, which no batching changes.
    document: int
    checksum: int
    passage: int
    words: bytes


_TYPES = {str: pa.string(), int: pa.int64(), bytes: pa.binary()}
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


def read_sites(
    part: Part, buckets: Iterable[int], *, superseded: bool = False
) -> Iterator[SiteRow]:
    """Yield the rows of the part's live documents, or else those of its superseded ones."""
    replaced = set(part.superseded().tolist())
    with (
        reading_part(part),
        pq.ParquetFile(part.folder / _NAME, page_checksum_verification=True) as file,
    ):
        for bucket in buckets:
            table = file.read_row_group(bucket, use_threads=False)
            for row in map(SiteRow._make, zip(*table.to_pydict().values(), strict=True)):
                if (row.document in replaced) == superseded:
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
    key, checksum, document, start, short_form, context, layout, repeats, touching, path, words
);
"""
_INDEXES = """
CREATE INDEX by_path ON sites (key, path);
CREATE INDEX by_place ON sites (key, checksum, document, start);
"""
_LAYOUTS = tuple(Layout)


class StoredSite(NamedTuple):
    # Where the words around it lie, for `SiteTable.passages`.
    passage: int
    document: int
    site: Site
    path: str


class SiteTable:
    def __init__(self, connection: sqlite3.Connection, words: IO[bytes]) -> None:
        self._execute = connection.execute
        self._words = words

    def keys(self) -> list[tuple[str, int]]:
        """List the short keys with their numbers of sites, in an order that no run changes."""
        rows = self._execute("SELECT key, count(*) FROM sites GROUP BY key")
        return sorted(rows, key=lambda row: (bucket_of(row[0]), row[0]))

    def sorted_paths(self, key: str) -> Iterator[str]:
        rows = self._execute("SELECT path FROM sites WHERE key = ? ORDER BY path", (key,))
        return (path for (path,) in rows)

    def sites(self, key: str) -> Iterator[StoredSite]:
        """Yield a key's sites document by document, in an order that no batching changes."""
        rows = self._execute(
            """SELECT words, document, short_form, start, context, layout, repeats, touching, path
            FROM sites WHERE key = ? ORDER BY checksum, document, start, rowid""",
            (key,),
        )
        for words, document, short_form, start, context, layout, repeats, touching, path in rows:
            site = Site(short_form, start, context, 0, _LAYOUTS[layout], repeats, touching)
            yield StoredSite(words, document, site, path)

    def passages(self, places: Iterable[int]) -> Iterator[bytes]:
        """Yield the words around each of these sites."""
        for place in places:
            self._words.seek(place)
            yield self._words.readline()


@contextmanager
def open_site_table(parts: Sequence[Part], buckets: range, path: Path) -> Iterator[SiteTable]:
    """Load the live sites into a scratch file at `path`, which is removed afterwards."""
    try:
        # The words are most of the bytes and need no sorting, so they go into a plain file.
        with (
            closing(sqlite3.connect(path)) as connection,
            TemporaryFile(dir=path.parent, buffering=2048) as words,
        ):
            connection.executescript(_TABLES)
            earlier = 0
            for part in parts:
                rows = list(read_sites(part, buckets))
                places = accumulate([len(row.words) + 1 for row in rows], initial=words.tell())
                connection.executemany(
                    "INSERT INTO sites VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    [(row.key, row.checksum, earlier + row.document, row.start, row.short_form,
                      row.context, row.layout, row.repeats, row.touching, row.path, place)
                     for row, place in zip(rows, places, strict=False)],
                )  # fmt: skip
                words.write(b"".join([row.words + b"\n" for row in rows]))
                earlier += part.documents
            connection.executescript(_INDEXES)
            yield SiteTable(connection, words)
    except sqlite3.OperationalError as error:
        # So that a full disk is reported as one.
        is_full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
        raise OSError(errno.ENOSPC if is_full else errno.EIO, str(error)) from error
    finally:
        path.unlink(missing_ok=True)
