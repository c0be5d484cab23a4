"""The sites of some buckets, sorted on disk so that any number of them fits in memory."""

import errno
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from ..jobs.parts import Part
from ..matching.site import Layout, Site
from .site_files import bucket_of, read_sites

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
