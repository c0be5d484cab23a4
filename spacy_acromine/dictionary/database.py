"""Connections to dictionary files. A reader survives threads, forks, pickles and a new file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from threading import Lock
from typing import Any
from urllib.parse import quote
from weakref import proxy, ref

from ..errors import AcromineError, file_error
from ..io.atomic import atomic_path

FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"ACRO")

_MAGIC = b"SQLite format 3\0"
_HEADER_SIZE = 100
_SIGNS_OF_DAMAGE = (
    sqlite3.Error, ValueError, TypeError, LookupError, AttributeError, RecursionError,
    OverflowError,
)  # fmt: skip

# Not a WeakSet, which fails if one thread adds to it while another lists it.
_open_databases: set["ref[Database]"] = set()


@dataclass
class _Reader:
    connection: sqlite3.Connection
    # From Python 3.12, threads that use one connection at once get each other's rows.
    lock: Lock = field(default_factory=Lock)


class Database:
    """A dictionary's SQLite content, in a file or in memory."""

    def __init__(self, source: Path | bytes) -> None:
        self.source = source.absolute() if isinstance(source, Path) else source
        self.name = str(source) if isinstance(source, Path) else "dictionary data"
        # By process id: a child opens its own connection where it can.
        self._readers: dict[int, _Reader] = {}
        self._opened_file: os.stat_result | None = None
        self._reading = _Reading(proxy(self))
        self._reader()
        _open_databases.add(ref(self, _open_databases.discard))

    def __reduce__(self) -> tuple[Any, ...]:
        return Database, (self.portable_source(),)

    def __del__(self) -> None:
        if reader := self._readers.get(os.getpid()):
            reader.connection.close()

    def query(self, statement: str, *parameters: Any) -> list[Any]:
        """Give all the rows at once, so that no cursor outlives the lock."""
        reader = self._reader()
        with reader.lock:
            return reader.connection.execute(statement, parameters).fetchall()

    def portable_source(self) -> Path | bytes:
        """Give the path while it still names the file that was opened, and else the content."""
        return self.to_bytes() if self._is_replaced() else self.source

    def to_bytes(self) -> bytes:
        if isinstance(self.source, bytes):
            return self.source
        reader = self._reader()
        with self.reading(), reader.lock:
            return reader.connection.serialize()

    def copy_to(self, target: sqlite3.Connection) -> None:
        """Copy through the open connection, as the file may have been replaced or removed."""
        reader = self._reader()
        with reader.lock:
            reader.connection.backup(target)

    def let_go_of(self, path: Path) -> None:
        """If that is the open file, close it and go on reading from a private copy."""
        if not self._is_opened_file(path):
            return
        # With no name, SQLite makes a temporary file and removes it on closing.
        copy = sqlite3.connect("", check_same_thread=False)
        reader = self._reader()
        # A damaged file may not copy, and must not stop a sound one from replacing it.
        with reader.lock, suppress(sqlite3.DatabaseError):
            reader.connection.backup(copy)
            reader.connection.close()
            reader.connection = copy

    def reading(self) -> "_Reading":
        """Report whatever goes wrong while rows are read and decoded as damage to the file."""
        return self._reading

    def damaged(self, cause: str) -> AcromineError:
        # SQLite quotes the bytes that it could not read.
        cause = " ".join("".join(each if each.isprintable() else " " for each in cause).split())
        return file_error(
            self.name, f"the dictionary is damaged ({cause[:200]}); copy it again or mine it anew"
        )

    def _reader(self) -> _Reader:
        process = os.getpid()
        return self._readers.get(process) or self._readers.setdefault(
            process, _Reader(self._connect())
        )

    def _connect(self) -> sqlite3.Connection:
        if self._is_replaced():
            # The inherited connection is the only way left to this content. It holds no locks.
            return list(self._readers.values())[-1].connection
        self._check_header()
        with self.reading():
            if isinstance(self.source, bytes):
                connection = sqlite3.connect(":memory:", check_same_thread=False)
                connection.deserialize(self.source)
            else:
                address = read_only_uri(self.source)
                connection = sqlite3.connect(address, uri=True, check_same_thread=False)
                connection.execute("PRAGMA cache_size = -16384")
        return connection

    def _is_replaced(self) -> bool:
        if isinstance(self.source, bytes) or self._opened_file is None:
            return False
        return not self._is_opened_file(self.source)

    def _is_opened_file(self, path: Path) -> bool:
        try:
            return bool(self._opened_file and os.path.samestat(self._opened_file, path.stat()))
        except OSError:
            return False

    def _check_header(self) -> None:
        header, size = self._header_and_size()

        def number(start: int, length: int) -> int:
            return int.from_bytes(header[start : start + length])

        if not header.startswith(_MAGIC) or (size >= 72 and number(68, 4) != APPLICATION_ID):
            raise file_error(
                self.name,
                "not a spacy-acromine dictionary; make one with `spacy-acromine mine`, "
                "or from a table with `spacy-acromine import`",
            )
        if size < max(_HEADER_SIZE, number(16, 2) * number(28, 4)):
            raise self.damaged("it is cut short")
        if (version := number(60, 4)) > FORMAT_VERSION:
            raise file_error(
                self.name,
                f"the dictionary has format version {version}, newer than this spacy-acromine "
                f"reads ({FORMAT_VERSION}); upgrade spacy-acromine",
            )

    def _header_and_size(self) -> tuple[bytes, int]:
        if isinstance(self.source, bytes):
            return self.source[:_HEADER_SIZE], len(self.source)
        try:
            with self.source.open("rb") as file:
                self._opened_file = os.fstat(file.fileno())
                return file.read(_HEADER_SIZE), self._opened_file.st_size
        except OSError as error:
            raise file_error(self.name, f"cannot open the dictionary: {error.strerror}") from None


class _Reading:
    """A class, as `contextlib`'s generators would cost as much as the query that they guard."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, _SIGNS_OF_DAMAGE) and not isinstance(error, AcromineError):
            raise self._database.damaged(str(error)) from None


def read_only_uri(path: PurePath) -> str:
    """Give SQLite's address of an absolute path. `as_uri` makes a share's server a host."""
    name = quote(os.fsencode(path.as_posix()), safe="/:").removeprefix("/")
    # Files are replaced, never changed, so reads need take no locks.
    return f"file:///{name}?mode=ro&immutable=1"


@contextmanager
def writing_file(path: Path) -> Iterator[sqlite3.Connection]:
    """Connect to an empty database, which takes the place of `path` once it is whole."""
    with atomic_path(path) as temporary:
        try:
            with closing(sqlite3.connect(temporary)) as connection:
                # No journal is needed: an unfinished file is never renamed into place.
                connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
                yield connection
            # Windows does not replace a file that is open.
            for reference in _open_databases.copy():
                if database := reference():
                    database.let_go_of(path)
        except sqlite3.DatabaseError as error:
            raise file_error(path, f"cannot write the dictionary: {error}") from None
