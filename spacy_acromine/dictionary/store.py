"""The layout of a dictionary file, and reading its records by key. See docs/dictionary.md."""

import json
import zlib
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import AcromineError
from ..lang.language import Language, get_language
from ..text.form import form_of
from .concepts import concept_of, one_spelling
from .database import FORMAT_VERSION, Database
from .entries import (
    KINDS,
    MAX_WEIGHT,
    Evidence,
    Kind,
    NodeCounts,
    Profile,
    Provenance,
    Record,
    Sense,
    Source,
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
    variants TEXT,
    concept TEXT,
    sources TEXT
);
CREATE INDEX senses_by_short_key ON senses (short_key);
CREATE TABLE long_keys (
    checksum INTEGER NOT NULL, sense INTEGER NOT NULL, PRIMARY KEY (checksum, sense)
) WITHOUT ROWID;
CREATE TABLE profiles (sense INTEGER PRIMARY KEY, items BLOB NOT NULL);
CREATE TABLE words (id INTEGER PRIMARY KEY, word TEXT NOT NULL);
CREATE TABLE evidence (short_key TEXT PRIMARY KEY, sites INTEGER NOT NULL, nodes TEXT NOT NULL);
CREATE TABLE wordings (short_key TEXT PRIMARY KEY, lines TEXT NOT NULL);
CREATE TABLE usage (short_key TEXT PRIMARY KEY, counts TEXT NOT NULL) WITHOUT ROWID;
"""

# A profile item is a little-endian 32-bit number: the word's id above a byte of weight.
PROFILE_ITEM = "<u4"
WEIGHT_BITS = 8
# A long row of `meta`, which saves inference a pass over all the senses.
LOWER_CASE = "lower_case_forms"


def index_key(long_form: str, language: Language, version: int = FORMAT_VERSION) -> str:
    """Give a long form's joined stems. From version 3, British and American spellings meet."""
    spell = one_spelling if language.inflects and version > 2 else str
    return spell(language.long_key(spell(long_form.lower())).replace(" ", ""))


def long_key_checksum(long_key: str) -> int:
    """Stand in for a long form's key in the index, at a fraction of its size."""
    return zlib.crc32(long_key.encode(errors="replace")) >> 1


_FIRST_COLUMNS = "id, short_form, long_form, count, score, kind, variants"
_META_TYPES = {
    "method": str, "lang": str, "function_words": list, "documents": int, "settings": dict,
    "normaliser_version": int, "short_forms": int, "senses": int, "synonyms": int,
}  # fmt: skip

_KEYS_PER_QUERY = 1000
# Half of the time of `json.loads` goes to checks that short cells do not need.
_decode = json.JSONDecoder().raw_decode


class StoredSense(NamedTuple):
    """A row of `senses`, with its JSON cells unread."""

    id: int
    short_form: str
    long_form: str
    count: int  # type: ignore[assignment]
    score: float
    kind: Kind
    variants: str | None
    concept: str | None
    sources: str | None


class Store:
    """The inside of a `Dictionary`."""

    def __init__(self, source: Path | bytes) -> None:
        self.database = Database(source)
        with self.database.reading():
            rows = self.database.query("SELECT name, value FROM meta WHERE name != ?", LOWER_CASE)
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
            added = "concept, sources" if self.format_version > 2 else "NULL, NULL"
            self._select = f"SELECT {_FIRST_COLUMNS}, {added} FROM senses"
            tables = self.database.query("SELECT name FROM sqlite_master WHERE type = 'table'")
            self._has_wordings = ("wordings",) in tables
            self.normaliser_version: int = meta["normaliser_version"]
            _require(set(map(type, meta["function_words"])) <= {str}, "a function word")
            self.sizes: dict[str, int] = {
                name: meta[name] for name in ("short_forms", "senses", "synonyms")
            }

    def __reduce__(self) -> tuple[Any, ...]:
        # Nothing that was read travels along, as the file may be another one by then.
        return Store, (self.database.portable_source(),)

    @cached_property
    def language(self) -> Language:
        try:
            return get_language(self.provenance.lang, self.provenance.function_words)
        except AcromineError:
            raise self.database.damaged(f"its language is {self.provenance.lang!r}") from None

    @cached_property
    def words(self) -> list[str]:
        """The words of all profiles, by id."""
        with self.database.reading():
            words = [word for (word,) in self.database.query("SELECT word FROM words ORDER BY id")]
            _require(set(map(type, words)) <= {str}, "a word")
            return words

    def rows(self, key: str) -> list[StoredSense]:
        """Give the rows under a short key, commonest first and synonyms last."""
        return self._rows("WHERE short_key = ? ORDER BY id", key)

    def row_at(self, key: str, place: int) -> list[StoredSense]:
        """Give `rows(key)[place : place + 1]`."""
        return self._rows("WHERE short_key = ? ORDER BY id LIMIT 1 OFFSET ?", key, place)

    def wording_index(self, key: str) -> str | None:
        """Give the index of a key's wordings, if the file stores one."""
        if not self._has_wordings:
            return None
        with self.database.reading():
            for (lines,) in self.database.query(
                "SELECT lines FROM wordings WHERE short_key = ?", key
            ):
                _require(type(lines) is str and lines.startswith("\n"), "an index of wordings")
                return lines
        return None

    def variants(self, row: StoredSense) -> tuple[Variant, ...]:
        if row.variants is None:
            return (Variant(row.short_form, row.long_form, row.count),)
        with self.database.reading():
            variants = tuple(map(Variant._make, _decode(row.variants)[0]))
            sound = [type(short) is type(long) is str and n >= 0 for short, long, n in variants]
            _require(bool(sound) and all(sound), "a variant")
            return variants

    def sources(self, row: StoredSense) -> tuple[Source, ...]:
        if row.sources is None:
            return (self.provenance.source(row.short_form, row.count, row.score),)
        with self.database.reading():
            cells = _decode(row.sources)[0]
            sources = tuple([Source(form or row.short_form, *rest) for form, *rest in cells])
            _require(sources, "a source")
            for short_form, origin, domain, share, count, context, _ in sources:
                is_text = type(short_form) is type(origin) is type(domain) is type(context) is str
                _require(is_text and count >= 0 and (share is None or 0 <= share <= 1), "a source")
            return sources

    def concept(self, row: StoredSense) -> str:
        return row.concept or concept_of(row.long_form, self.language)

    def sense(self, row: StoredSense) -> Sense:
        figures = row.count, row.score, self.variants(row), row.kind
        return Sense(row.short_form, row.long_form, *figures, self.concept(row), self.sources(row))

    def profile(self, row: StoredSense) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """Give the ids and the weights of a sense's words, heaviest first."""
        with self.database.reading():
            found = self.database.query("SELECT items FROM profiles WHERE sense = ?", row.id)
            items = np.frombuffer(found[0][0] if found else b"", PROFILE_ITEM)
            ids = items >> WEIGHT_BITS
            _require(not len(ids) or ids.max() < len(self.words), "a profile's word")
            return ids, items & MAX_WEIGHT

    def senses(self, key: str) -> list[Sense]:
        return list(map(self.sense, self.rows(key)))

    def asked_key(self, short_form: str) -> str:
        """Give the key of a short form that someone typed, perhaps in lower case."""
        key = form_of(short_form).key
        if short_form.islower() and short_form.endswith("s") and not self.rows(key):
            # Lower case hides whether an `s` is a plural, so trust it only where one was seen.
            singular = form_of(short_form[:-1]).key
            seen = (each.short_form for row in self.rows(singular) for each in self.variants(row))
            if form_of(short_form.upper()).key in (form_of(form.upper()).key for form in seen):
                return singular
        return key

    def all_senses(self) -> Iterator[Sense]:
        return chain.from_iterable(map(self.senses, self.keys()))

    def senses_of_long_form(self, long_form: str) -> list[Sense]:
        def joined_key(wording: str) -> str:
            return index_key(wording, self.language, self.format_version)

        key = joined_key(long_form)
        clause = "WHERE id IN (SELECT sense FROM long_keys WHERE checksum = ?)"
        return [
            sense
            for sense in map(self.sense, self._rows(clause, long_key_checksum(key)))
            if any(joined_key(variant.long_form) == key for variant in sense.variants)
        ]

    def evidence(self, key: str) -> Evidence | None:
        with self.database.reading():
            statement = "SELECT sites, nodes FROM evidence WHERE short_key = ?"
            for sites, nodes in self.database.query(statement, key):
                counts = {path: NodeCounts(*row) for path, row in json.loads(nodes).items()}
                _require(all(min(each) >= 0 for each in [(sites,), *counts.values()]), "evidence")
                return Evidence(sites, counts)
        return None

    def usage(self, key: str) -> Usage:
        if self.format_version > 1:
            with self.database.reading():
                statement = "SELECT counts FROM usage WHERE short_key = ?"
                for (counts,) in self.database.query(statement, key):
                    usage = Usage(*json.loads(counts))
                    for each in (usage.undefined, usage.spelled, *usage.meant.values()):
                        _require(min(each.values(), default=0) >= 0, "a count of uses")
                    return usage
        return NO_USAGE

    def uses(self, short_form: str) -> Uses:
        """Count the documents that have a short form in this case."""
        key, form = form_of(short_form).key, written_form(short_form)
        variants = (variant for sense in self.senses(key) for variant in sense.variants)
        defined = sum(each.count for each in variants if written_form(each.short_form) == form)
        return Uses(defined, self.usage(key).undefined.get(form, 0))

    def lower_case_forms(self) -> list[str]:
        """List the short forms that some sense usually has without capitals."""
        with self.database.reading():
            if self.format_version > 2:
                [(cell,)] = self.database.query("SELECT value FROM meta WHERE name = ?", LOWER_CASE)
                forms = json.loads(cell)
            else:
                rows = self.database.query("SELECT DISTINCT short_form FROM senses")
                forms = [form for (form,) in rows]
            return list(filter(str.islower, forms))

    def profiles(self, key: str) -> list[Profile]:
        """Give the profile of each of `senses(key)`, heaviest word first."""
        return [
            dict(zip(map(self.words.__getitem__, ids.tolist()), weights.tolist(), strict=True))
            for ids, weights in map(self.profile, self.rows(key))
        ]

    def keys(self) -> Iterator[str]:
        """Yield, in order, every short key that has senses, evidence or usage."""
        tables = ["senses", "evidence", *["usage"] * (self.format_version > 1)]
        selects = (f"SELECT short_key FROM {table} WHERE short_key > ?" for table in tables)
        statement = f"{' UNION '.join(selects)} ORDER BY 1 LIMIT {_KEYS_PER_QUERY}"
        last = ""
        with self.database.reading():
            while keys := [key for (key,) in self.database.query(statement, *[last] * len(tables))]:
                if any(key <= before for before, key in pairwise([last, *keys])):
                    raise self.database.damaged("its keys are out of order")
                yield from keys
                last = keys[-1]

    def entry(self, key: str) -> Record:
        senses, profiles = tuple(self.senses(key)), tuple(self.profiles(key))
        return Record(key, senses, profiles, self.evidence(key), self.usage(key))

    def entries(self) -> Iterator[Record]:
        return map(self.entry, self.keys())

    def check(self) -> None:
        """Read the whole file, and raise if it is damaged."""
        with self.database.reading():
            [(verdict,)] = self.database.query("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise self.database.damaged(verdict)
        # SQLite checks its pages and indexes, but not what the cells hold.
        senses = 0
        for key in self.keys():
            self.evidence(key)
            self.usage(key)
            self.wording_index(key)
            for row in self.rows(key):
                self.variants(row)
                self.sources(row)
                self.profile(row)
                senses += 1
        self.senses_of_long_form("")
        self.lower_case_forms()
        if senses != self.sizes["senses"] + self.sizes["synonyms"]:
            raise self.database.damaged("its number of senses has changed")

    def _rows(self, clause: str, *parameters: Any) -> list[StoredSense]:
        with self.database.reading():
            rows = self.database.query(f"{self._select} {clause}", *parameters)
            for _, short_form, long_form, count, score, kind, _, concept, sources in rows:
                is_text = type(short_form) is type(long_form) is type(concept or "") is str
                is_text = is_text and (sources is None or type(sources) is str)
                is_sound = is_text and short_form and long_form and kind in KINDS
                _require(is_sound and type(count) is int and count >= 0 <= abs(score), "a sense")
            return list(map(StoredSense._make, rows))


def _require(is_sound: object, what: str) -> None:
    """SQLite lets any cell hold anything. `Database.reading` reports this as damage."""
    if not is_sound:
        raise ValueError(f"{what} cannot be read")
