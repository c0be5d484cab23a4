"""Writing entries into a dictionary file."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import file_error
from ..io.atomic import check_output, output_format
from ..io.file_names import COMPRESSION_SUFFIXES
from ..lang.language import KEY_VERSION, get_language
from .database import APPLICATION_ID, FORMAT_VERSION, writing_file
from .entries import Entry, Provenance, Sense
from .store import (
    PROFILE_ITEM,
    TABLES,
    WEIGHT_BITS,
    long_key_checksum,
)

_EXPORT_FORMATS = ("tsv", "csv", "jsonl", "json", "parquet", "html")


def check_target(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse, before the work starts, a path that is an input, unwritable or misnamed."""
    check_output(path, inputs)
    if output_format(path) in _EXPORT_FORMATS or path.suffix.lower() in COMPRESSION_SUFFIXES:
        raise file_error(
            path,
            f"a dictionary is not a {path.suffix} file. Name it like pairs.acromine; "
            "`spacy-acromine export` makes tables and pages from it.",
        )


def write_file(path: Path, entries: Iterable[Entry], provenance: Provenance) -> None:
    """Stream entries, each with a key of its own, into a file that appears only when whole."""
    with writing_file(path) as connection:
        _fill(connection, entries, provenance)


def write_bytes(entries: Iterable[Entry], provenance: Provenance) -> bytes:
    """Give the content of the file that `write_file` would write."""
    with closing(sqlite3.connect(":memory:")) as connection:
        _fill(connection, entries, provenance)
        return connection.serialize()


def _fill(connection: sqlite3.Connection, entries: Iterable[Entry], provenance: Provenance) -> None:
    connection.executescript(
        f"""PRAGMA cache_size = -65536;
        PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};
        {TABLES}"""
    )
    long_key = get_language(provenance.lang, provenance.function_words).long_key
    word_ids: dict[str, int] = {}
    sense_id = short_forms = synonyms = 0
    for entry in entries:
        short_forms += bool(entry.senses)
        for sense, profile in zip(entry.senses, entry.profiles, strict=True):
            sense_id += 1
            synonyms += sense.kind == "synonym"
            connection.execute(
                "INSERT INTO senses VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (sense_id, entry.key, *_columns(sense)),
            )
            checksums = {long_key_checksum(long_key(each.long_form)) for each in sense.variants}
            connection.executemany(
                "INSERT INTO long_keys VALUES (?, ?)",
                [(each, sense_id) for each in sorted(checksums)],
            )
            if profile:
                items = [
                    word_ids.setdefault(word, len(word_ids)) << WEIGHT_BITS | weight
                    for word, weight in profile.items()
                ]
                packed = np.array(items, dtype=PROFILE_ITEM).tobytes()
                connection.execute("INSERT INTO profiles VALUES (?, ?)", (sense_id, packed))
        if entry.evidence is not None:
            connection.execute(
                "INSERT INTO evidence VALUES (?, ?, ?)",
                (entry.key, entry.evidence.sites, _compact(entry.evidence.nodes)),
            )
        if any(entry.usage):
            connection.execute(
                "INSERT INTO usage VALUES (?, ?)", (entry.key, _compact(entry.usage))
            )
    connection.executemany("INSERT INTO words VALUES (?, ?)", enumerate(word_ids))
    meta = asdict(provenance) | {
        "normaliser_version": KEY_VERSION,
        "short_forms": short_forms,
        "senses": sense_id - synonyms,
        "synonyms": synonyms,
    }
    connection.executemany(
        "INSERT INTO meta VALUES (?, ?)", [(name, _compact(value)) for name, value in meta.items()]
    )
    connection.commit()


def _columns(sense: Sense) -> tuple[str, str, int, float, str, str | None]:
    # Most senses have one wording, which the other columns hold already.
    alone = sense.variants == ((sense.short_form, sense.long_form, sense.count),)
    variants = None if alone else _compact(sense.variants)
    return sense.short_form, sense.long_form, sense.count, sense.score, sense.kind, variants


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
