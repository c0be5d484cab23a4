"""The layout of a dictionary file, and reading its records by key. See docs/dictionary.md."""

import json
import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..lang.language import Language, get_language
from ..text.short_forms import short_key
from .database import Database
from .entries import (
    MAX_WEIGHT,
    Entry,
    Evidence,
    Kind,
    NodeCounts,
    Profile,
    Provenance,
    Sense,
    Variant,
)
from .usage import NO_USAGE, Usage, Uses, written_form

TABLES = """
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE senses (
    id INTEGER PRIMARY KEY,
    short_key TEXT NOT NULL,
    short_form TEXT NOT NULL,
    long_form TEXT NOT NULL,
    count INTEGER NOT NULL,
    score REAL NOT NULL,
    kind TEXT NOT NULL,
    variants TEXT
);
CREATE INDEX senses_by_short_key ON senses (short_key);
CREATE TABLE long_keys (
    checksum INTEGER NOT NULL, sense INTEGER NOT NULL, PRIMARY KEY (checksum, sense)
) WITHOUT ROWID;
CREATE TABLE profiles (sense INTEGER PRIMARY KEY, items BLOB NOT NULL);
CREATE TABLE words (id INTEGER PRIMARY KEY, word TEXT NOT NULL);
CREATE TABLE evidence (short_key TEXT PRIMARY KEY, sites INTEGER NOT NULL, nodes TEXT NOT NULL);
CREATE TABLE usage (short_key TEXT PRIMARY KEY, counts TEXT NOT NULL) WITHOUT ROWID;
"""

# A profile item is a little-endian 32-bit number: the word's id above a byte of weight.
PROFILE_ITEM = "<u4"
WEIGHT_BITS = 8


def long_key_checksum(long_key: str) -> int:
    """Stand in for a long form's key in the index, at a fraction of its size."""
    return zlib.crc32(long_key.replace(" ", "").encode()) >> 1


_SELECT_SENSES = "SELECT short_form, long_form, count, score, kind, variants FROM senses"
_META_TYPES = {
    "method": str, "lang": str, "function_words": list, "documents": int, "settings": dict,
    "normaliser_version": int, "short_forms": int, "senses": int, "synonyms": int,
}  # fmt: skip

_KEYS_PER_QUERY = 1000


# A sense's usual wording, count, score and kind; then one of its wordings, and that one's count.
WordingRow = tuple[tuple[str, int, float, Kind], str, int]


class SenseRow(NamedTuple):
    long_form: str
    frequency: int
    score: float
    kind: str
    variants: Sequence[tuple[str, str, int]]
    profile: bytes


class Store:
    """The inside of a `Dictionary`."""

    def __init__(self, source: Path | bytes) -> None:
        self.database = Database(source)
        with self.database.reading():
            rows = self.database.query("SELECT name, value FROM meta")
            meta = {name: json.loads(value) for name, value in rows}
            for name, kind in _META_TYPES.items():
                if not isinstance(meta.get(name), kind):
                    raise self.database.damaged(f"it has no valid {name!r}")
            self.provenance = Provenance(
                meta["method"],
                meta["lang"],
                tuple(meta["function_words"]),
                meta["documents"],
                meta["settings"],
            )
            [(self.format_version,)] = self.database.query("PRAGMA user_version")
            self.normaliser_version: int = meta["normaliser_version"]
            self.sizes: dict[str, int] = {
                name: meta[name] for name in ("short_forms", "senses", "synonyms")
            }

    def __reduce__(self) -> tuple[Any, ...]:
        # Nothing that was read travels along, as the file may be another one by then.
        return Store, (self.database.portable_source(),)

    @cached_property
    def language(self) -> Language:
        return get_language(self.provenance.lang, self.provenance.function_words)

    @cached_property
    def words(self) -> list[str]:
        """The words of all profiles, by id."""
        with self.database.reading():
            return [word for (word,) in self.database.query("SELECT word FROM words ORDER BY id")]

    def synonyms(self, key: str) -> list[Sense]:
        return list(self._read_senses("WHERE short_key = ? AND kind = 'synonym' ORDER BY id", key))

    def senses(self, key: str) -> list[Sense]:
        """Give the senses under a short key, commonest first and synonyms last."""
        return list(self._read_senses("WHERE short_key = ? ORDER BY id", key))

    def wordings(self, key: str) -> list[WordingRow]:
        """Give just what resolving needs of `senses(key)`, several times quicker."""
        statement = """SELECT long_form, count, score, kind, coalesce(variants, 'null') FROM senses
            WHERE short_key = ? ORDER BY id"""
        with self.database.reading():
            rows = self.database.query(statement, key)
            variants = json.loads(f"[{','.join([row[-1] for row in rows])}]")
            return [
                (row[:-1], long_form, count)
                for row, own in zip(rows, variants, strict=True)
                for _, long_form, count in own or [("", row[0], row[1])]
            ]

    def all_senses(self) -> Iterator[Sense]:
        return chain.from_iterable(map(self.senses, self.keys()))

    def senses_of_long_form(self, long_form: str) -> list[Sense]:
        def joined_key(wording: str) -> str:
            return self.language.long_key(wording).replace(" ", "")

        key = joined_key(long_form)
        clause = "WHERE id IN (SELECT sense FROM long_keys WHERE checksum = ?)"
        return [
            sense
            for sense in self._read_senses(clause, long_key_checksum(key))
            if any(joined_key(variant.long_form) == key for variant in sense.variants)
        ]

    def evidence(self, key: str) -> Evidence | None:
        with self.database.reading():
            statement = "SELECT sites, nodes FROM evidence WHERE short_key = ?"
            for sites, nodes in self.database.query(statement, key):
                counts = {path: NodeCounts(*row) for path, row in json.loads(nodes).items()}
                return Evidence(sites, counts)
        return None

    def usage(self, key: str) -> Usage:
        if self.format_version > 1:
            with self.database.reading():
                statement = "SELECT counts FROM usage WHERE short_key = ?"
                for (counts,) in self.database.query(statement, key):
                    return Usage(*map(dict, json.loads(counts)))
        return NO_USAGE

    def uses(self, short_form: str) -> Uses:
        """Count the documents that have a short form in this case."""
        key, form = short_key(short_form), written_form(short_form)
        variants = (variant for sense in self.senses(key) for variant in sense.variants)
        defined = sum(each.count for each in variants if written_form(each.short_form) == form)
        return Uses(defined, self.usage(key).undefined.get(form, 0))

    def lower_case_forms(self) -> list[str]:
        """List the short forms that some sense usually has without capitals."""
        statement = "SELECT DISTINCT short_form FROM senses WHERE short_form = lower(short_form)"
        with self.database.reading():
            return [form for (form,) in self.database.query(statement)]

    def sense_rows(self, key: str) -> list[SenseRow]:
        """Give `senses(key)` as stored, each with its packed profile."""
        statement = """SELECT short_form, long_form, count, score, kind, variants, items
            FROM senses LEFT JOIN profiles ON sense = id WHERE short_key = ? ORDER BY id"""
        with self.database.reading():
            return [
                SenseRow(
                    long,
                    count,
                    score,
                    kind,
                    json.loads(variants) if variants else ((short, long, count),),
                    items or b"",
                )
                for short, long, count, score, kind, variants, items in self.database.query(
                    statement, key
                )
            ]

    def profiles(self, key: str) -> list[Profile]:
        """Give the profile of each of `senses(key)`, heaviest word first."""
        with self.database.reading():
            return [
                {self.words[item >> WEIGHT_BITS]: item & MAX_WEIGHT for item in packed.tolist()}
                for packed in (
                    np.frombuffer(row.profile, PROFILE_ITEM) for row in self.sense_rows(key)
                )
            ]

    def keys(self) -> Iterator[str]:
        """Yield, in order, every short key that has senses, evidence or usage."""
        tables = ["senses", "evidence", *["usage"] * (self.format_version > 1)]
        selects = (f"SELECT short_key FROM {table} WHERE short_key > ?" for table in tables)
        statement = f"{' UNION '.join(selects)} ORDER BY 1 LIMIT {_KEYS_PER_QUERY}"
        last = ""
        with self.database.reading():
            while keys := [key for (key,) in self.database.query(statement, *[last] * len(tables))]:
                if keys[-1] <= last:
                    raise self.database.damaged("its keys are out of order")
                yield from keys
                last = keys[-1]

    def entry(self, key: str) -> Entry:
        senses, profiles = tuple(self.senses(key)), tuple(self.profiles(key))
        return Entry(key, senses, profiles, self.evidence(key), self.usage(key))

    def entries(self) -> Iterator[Entry]:
        return map(self.entry, self.keys())

    def check(self) -> None:
        """Read the whole file, and raise if it is damaged."""
        with self.database.reading():
            [(verdict,)] = self.database.query("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise self.database.damaged(verdict)
        # SQLite checks its pages and indexes, but not what the cells hold.
        senses = 0
        with self.database.reading():
            for key in self.keys():
                self.evidence(key)
                self.usage(key)
                senses += len(self.senses(key))
                items = np.frombuffer(
                    b"".join(row.profile for row in self.sense_rows(key)), PROFILE_ITEM
                )
                if len(items) and items.max() >> WEIGHT_BITS >= len(self.words):
                    raise self.database.damaged("a profile has an unknown word")
        if senses != self.sizes["senses"] + self.sizes["synonyms"]:
            raise self.database.damaged("its number of senses has changed")

    def _read_senses(self, clause: str, *parameters: Any) -> Iterator[Sense]:
        with self.database.reading():
            rows = self.database.query(f"{_SELECT_SENSES} {clause}", *parameters)
            for short_form, long_form, count, score, kind, variants in rows:
                wordings = json.loads(variants) if variants else [(short_form, long_form, count)]
                yield Sense(
                    short_form, long_form, count, score, tuple(map(Variant._make, wordings)), kind
                )
