"""Reading a dictionary's records by key, each when it is asked for."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..language.normaliser import Normaliser, get_normaliser
from .database import Database
from .entries import MAX_WEIGHT, Entry, Evidence, Profile, Provenance, Sense, Variant
from .schema import PROFILE_ITEM, WEIGHT_BITS, long_key_checksum

_SELECT_SENSES = "SELECT short_form, long_form, count, score, kind, variants FROM senses"
_META_TYPES = {
    "method": str, "lang": str, "function_words": list, "documents": int, "settings": dict,
    "normaliser_version": int, "short_forms": int, "senses": int, "synonyms": int,
}  # fmt: skip

# A sense's long form, count, score, kind and wordings.
Wordings = tuple[str, int, float, str, list[str]]


class SenseRow(NamedTuple):
    long_form: str
    frequency: int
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
            self.normaliser_version: int = meta["normaliser_version"]
            self.sizes: dict[str, int] = {
                name: meta[name] for name in ("short_forms", "senses", "synonyms")
            }

    def __reduce__(self) -> tuple[Any, ...]:
        # Nothing that was read travels along, as the file may be another one by then.
        return Store, (self.database.portable_source(),)

    @cached_property
    def normaliser(self) -> Normaliser:
        return get_normaliser(self.provenance.lang, self.provenance.function_words)

    @cached_property
    def words(self) -> list[str]:
        """The words of all profiles, by id."""
        with self.database.reading():
            return [word for (word,) in self.database.query("SELECT word FROM words ORDER BY id")]

    def senses(self, key: str) -> list[Sense]:
        """Give the senses under a short key, commonest first and synonyms last."""
        return list(self._read_senses("WHERE short_key = ? ORDER BY id", key))

    def wordings(self, key: str) -> list[Wordings]:
        """Give just what resolving needs of `senses(key)`, which is quicker."""
        statement = """SELECT long_form, count, score, kind, variants FROM senses
            WHERE short_key = ? ORDER BY id"""
        with self.database.reading():
            return [
                (
                    long_form,
                    count,
                    score,
                    kind,
                    [each[1] for each in json.loads(variants)] if variants else [long_form],
                )
                for long_form, count, score, kind, variants in self.database.query(statement, key)
            ]

    def all_senses(self) -> Iterator[Sense]:
        return self._read_senses("ORDER BY short_key, id")

    def senses_of_long_form(self, long_form: str) -> list[Sense]:
        def joined_key(wording: str) -> str:
            return self.normaliser.long_key(wording).replace(" ", "")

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
            row = self.database.query(statement, key).fetchone()
            return None if row is None else Evidence(row[0], json.loads(row[1]))

    def sense_rows(self, key: str) -> list[SenseRow]:
        """Give `senses(key)` as stored, each with its packed profile."""
        statement = """SELECT short_form, long_form, count, kind, variants, items
            FROM senses LEFT JOIN profiles ON sense = id WHERE short_key = ? ORDER BY id"""
        with self.database.reading():
            return [
                SenseRow(
                    long,
                    count,
                    kind,
                    json.loads(variants) if variants else ((short, long, count),),
                    items or b"",
                )
                for short, long, count, kind, variants, items in self.database.query(statement, key)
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
        """Yield, in order, every short key that has senses or evidence."""
        statement = "SELECT short_key FROM senses UNION SELECT short_key FROM evidence ORDER BY 1"
        with self.database.reading():
            yield from (key for (key,) in self.database.query(statement))

    def entry(self, key: str) -> Entry:
        return Entry(key, tuple(self.senses(key)), tuple(self.profiles(key)), self.evidence(key))

    def entries(self) -> Iterator[Entry]:
        return map(self.entry, self.keys())

    def check(self) -> None:
        """Read the whole file, and raise if it is damaged."""
        with self.database.reading():
            (verdict,) = self.database.query("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise self.database.damaged(verdict)
        # SQLite checks its pages and indexes, but not what the cells hold.
        with self.database.reading():
            for (nodes,) in self.database.query("SELECT nodes FROM evidence"):
                json.loads(nodes)
            known_words = len(self.words)
            for (items,) in self.database.query("SELECT items FROM profiles"):
                if np.frombuffer(items, dtype=PROFILE_ITEM).max() >> WEIGHT_BITS >= known_words:
                    raise self.database.damaged("a profile has an unknown word")
        if sum(1 for _ in self.all_senses()) != self.sizes["senses"] + self.sizes["synonyms"]:
            raise self.database.damaged("its number of senses has changed")

    def _read_senses(self, clause: str, *parameters: Any) -> Iterator[Sense]:
        with self.database.reading():
            rows = self.database.query(f"{_SELECT_SENSES} {clause}", *parameters)
            for short_form, long_form, count, score, kind, variants in rows:
                wordings = json.loads(variants) if variants else [(short_form, long_form, count)]
                yield Sense(
                    short_form, long_form, count, score, tuple(map(Variant._make, wordings)), kind
                )
