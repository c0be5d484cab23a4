"""A read-only connection to a dictionary that checks the file and survives forks and pickles."""

import os
import sqlite3
from pathlib import Path
from typing import Any

from ..errors import AcromineError, file_error
from .schema import APPLICATION_ID, FORMAT_VERSION

_MAGIC = b"SQLite format 3\0"
_HEADER_SIZE = 100
_SIGNS_OF_DAMAGE = (sqlite3.Error, ValueError, TypeError, LookupError, AttributeError)


class Database:
    """A dictionary's SQLite content, in a file or in memory."""

    def __init__(self, source: Path | bytes) -> None:
        self.source = source.absolute() if isinstance(source, Path) else source
        self.name = str(source) if isinstance(source, Path) else "dictionary data"
        # By process id: a child opens its own connection where it can.
        self._connections: dict[int, sqlite3.Connection] = {}
        self._opened_file: os.stat_result | None = None
        self._connect()

    def __reduce__(self) -> tuple[Any, ...]:
        return Database, (self.portable_source(),)

    def __del__(self) -> None:
        if connection := self._connections.get(os.getpid()):
            connection.close()

    def query(self, statement: str, *parameters: Any) -> sqlite3.Cursor:
        return self._connect().execute(statement, parameters)

    def portable_source(self) -> Path | bytes:
        """Give the path while it still names the file that was opened, and else the content."""
        return self.to_bytes() if self._is_replaced() else self.source

    def to_bytes(self) -> bytes:
        with self.reading():
            return self.source if isinstance(self.source, bytes) else self._connect().serialize()

    def copy_to(self, path: Path) -> None:
        """Copy through the open connection, as the file may have been replaced or removed."""
        target = sqlite3.connect(path)
        try:
            target.execute("PRAGMA journal_mode = OFF")
            self._connect().backup(target)
        finally:
            target.close()

    def reading(self) -> "_Reading":
        """Report whatever goes wrong while rows are read and decoded as damage to the file."""
        return _Reading(self)

    def damaged(self, cause: str) -> AcromineError:
        # SQLite quotes the bytes that it could not read.
        cause = " ".join("".join(each if each.isprintable() else " " for each in cause).split())
        return file_error(
            self.name, f"the dictionary is damaged ({cause[:200]}); copy it again or mine it anew"
        )

    def _connect(self) -> sqlite3.Connection:
        process = os.getpid()
        if process not in self._connections:
            if self._is_replaced():
                # The inherited connection is the only way left to this content. It holds no locks.
                self._connections[process] = next(reversed(self._connections.values()))
                return self._connections[process]
            self._check_header()
            with self.reading():
                if isinstance(self.source, bytes):
                    connection = sqlite3.connect(":memory:", check_same_thread=False)
                    connection.deserialize(self.source)
                else:
                    # Files are replaced, never changed, so reads need take no locks.
                    address = f"{self.source.as_uri()}?mode=ro&immutable=1"
                    connection = sqlite3.connect(address, uri=True, check_same_thread=False)
                    connection.execute("PRAGMA cache_size = -16384")
            self._connections[process] = connection
        return self._connections[process]

    def _is_replaced(self) -> bool:
        if isinstance(self.source, bytes) or self._opened_file is None:
            return False
        try:
            return not os.path.samestat(self._opened_file, self.source.stat())
        except OSError:
            return True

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
