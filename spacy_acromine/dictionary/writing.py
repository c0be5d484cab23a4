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
from ..lang.language import KEY_VERSION, Language, get_language
from .concepts import concept_of
from .database import APPLICATION_ID, FORMAT_VERSION, writing_file
from .entries import Provenance, Record, Sense, Source
from .store import (
    LOWER_CASE,
    PROFILE_ITEM,
    TABLES,
    WEIGHT_BITS,
    index_key,
    long_key_checksum,
)
from .wording_index import make_index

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


def write_file(path: Path, entries: Iterable[Record], provenance: Provenance) -> None:
    """Stream entries, each with a key of its own, into a file that appears only when whole."""
    with writing_file(path) as connection:
        _fill(connection, entries, provenance)


def write_bytes(entries: Iterable[Record], provenance: Provenance) -> bytes:
    """Give the content of the file that `write_file` would write."""
    with closing(sqlite3.connect(":memory:")) as connection:
        _fill(connection, entries, provenance)
        return connection.serialize()


def _fill(
    connection: sqlite3.Connection, entries: Iterable[Record], provenance: Provenance
) -> None:
    connection.executescript(
        f"""PRAGMA cache_size = -65536;
        PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};
        {TABLES}"""
    )
    language = get_language(provenance.lang, provenance.function_words)
    lower_case: dict[str, None] = {}
    word_ids: dict[str, int] = {}
    sense_id = short_forms = synonyms = 0
    for entry in entries:
        short_forms += bool(entry.senses)
        for sense, profile in zip(entry.senses, entry.profiles, strict=True):
            sense_id += 1
            synonyms += sense.kind == "synonym"
            lower_case |= dict.fromkeys(filter(str.islower, _usual_forms(sense)))
            connection.execute(
                "INSERT INTO senses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (sense_id, entry.key, *_columns(sense, provenance, language)),
            )
            checksums = {
                long_key_checksum(index_key(each.long_form, language)) for each in sense.variants
            }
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
        if entry.senses:
            index = make_index(
                (sense.variants, place, sense, provenance.is_scored)
                for place, sense in enumerate(entry.senses)
            )
            connection.execute("INSERT INTO wordings VALUES (?, ?)", (entry.key, index))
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
        LOWER_CASE: list(lower_case),
    }
    connection.executemany(
        "INSERT INTO meta VALUES (?, ?)", [(name, _compact(value)) for name, value in meta.items()]
    )
    connection.commit()


def _usual_forms(sense: Sense) -> list[str]:
    """Give the ways of writing its short form that more than an obscure list vouches for."""
    stated = [each.short_form for each in sense.sources if each.is_own or each.share]
    return [sense.short_form, *stated] if sense.count else stated


def _columns(sense: Sense, provenance: Provenance, language: Language) -> tuple[Any, ...]:
    """Leave out what a reader can tell from the other columns, as it can for most senses."""
    usual = sense.short_form, sense.long_form, sense.count
    variants = None if sense.variants == (usual,) else _compact(sense.variants)
    is_set = sense.concept and sense.concept != concept_of(sense.long_form, language)
    is_plain = sense.sources in (
        (),
        (provenance.source(sense.short_form, sense.count, sense.score),),
    )
    sources = None if is_plain else _compact([_cells(each, sense) for each in sense.sources])
    return *usual, sense.score, sense.kind, variants, sense.concept if is_set else None, sources


def _cells(source: Source, sense: Sense) -> list[Any]:
    cells = ["" if source.short_form == sense.short_form else source.short_form, *source[1:]]
    for default in reversed(Source._field_defaults.values()):
        if cells[-1] != default:
            break
        cells.pop()
    return cells


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
