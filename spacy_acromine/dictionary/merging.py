"""Joining dictionaries, one short key at a time."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from ..errors import AcromineError, file_error, logger
from .dictionary import Dictionary, dictionary_path, store_of
from .entries import USERS_SCORE, Provenance, Record, is_listed
from .evidence import add_evidence
from .joining import (
    Share,
    add_listed,
    group_shares,
    join_shares,
    join_stated_alike,
    make_record,
    without_computed_concept,
)
from .store import Store
from .usage import add_usage
from .writing import check_target, write_file


def merge_dictionaries(sources: Sequence[str], target: Path) -> None:
    """Write the dictionary that holds the senses, profiles, evidence and usage of all these."""
    if len(sources) < 2:
        raise AcromineError("Give two or more dictionaries to merge.")
    check_target(target, map(dictionary_path, sources))
    stores = [store_of(Dictionary.open(source)) for source in sources]
    provenance = _provenance(sources, stores)
    for source, store in zip(sources, stores, strict=True):
        method = store.provenance.method
        if method != "import" and not _shares_scale(store, provenance):
            notice = (
                f"its scores ({method}) are on another scale than the result's "
                f"({provenance.method}) and are left out: pairs that it alone has get score 0."
            )
            logger.warning("%s", file_error(source, notice))
        if method == "default" and not _shares_paths(store, provenance):
            notice = "its raw evidence was counted with other function words, and is left out."
            logger.warning("%s", file_error(source, notice))
    write_file(target, _entries(stores, provenance), provenance)


def _provenance(sources: Sequence[str], stores: Sequence[Store]) -> Provenance:
    parts = [store.provenance for store in stores]
    for source, part in zip(sources, parts, strict=True):
        if part.lang != parts[0].lang:
            cause = f"its language is {part.lang!r}, but that of {sources[0]} is {parts[0].lang!r}"
            raise file_error(source, f"{cause}. Only dictionaries of one language can be merged.")
    mined = {part.method for part in parts} - {"import"} or {"import"}
    # The resolver doubts pairs that were mined once only in a dictionary that says "default".
    method = "default" if "default" in mined else mined.pop() if len(mined) == 1 else "merge"
    model = next((part for part in parts if part.method == method), parts[0])
    merged = [
        {
            "file": Path(source).name,
            "method": part.method,
            "documents": part.documents,
            "settings": part.settings,
        }
        for source, part in zip(sources, parts, strict=True)
    ]
    documents = sum(part.documents for part in parts)
    settings: dict[str, Any] = {"merged": merged}
    # The words of the result are as private as those of its least private corpus.
    if least := min((p.settings.get("min_documents", 0) for p in parts if p.documents), default=0):
        settings["min_documents"] = least
    return Provenance(method, model.lang, model.function_words, documents, settings)


def _entries(stores: Sequence[Store], result: Provenance) -> Iterator[Record]:
    streams = [_paired_entries(store) for store in stores]
    in_order = heapq.merge(*streams, key=lambda each: each[0].key)
    for key, group in groupby(in_order, key=lambda each: each[0].key):
        parts = list(group)
        shares = [share for entry, store in parts for share in _shares(entry, store, result)]
        alike = [entry.evidence for entry, store in parts if _shares_paths(store, result)]
        evidence = add_evidence(list(filter(None, alike)))
        listed = [share for share in shares if share.is_listed]
        shares = [share for share in shares if not share.is_listed]
        if sum(map(_has_unlisted, (entry for entry, _ in parts))) > 1:
            shares = list(map(_join, group_shares(shares, stores[0].language, evidence)))
        if sum(bool(entry.senses) for entry, _ in parts) > 1:
            shares = add_listed(shares, listed, stores[0].language)
        else:
            shares += listed
        usage = add_usage([entry.usage for entry, _ in parts])
        yield replace(
            make_record(key, join_stated_alike(shares, stores[0].language), evidence), usage=usage
        )


def _has_unlisted(record: Record) -> bool:
    return not all(is_listed(sense.count, sense.score) for sense in record.senses)


def _paired_entries(store: Store) -> Iterator[tuple[Record, Store]]:
    return ((entry, store) for entry in store.entries())


def _shares(entry: Record, store: Store, result: Provenance) -> Iterator[Share]:
    scored = _shares_scale(store, result)
    keeps_score = scored or store.provenance.method == "import"
    for sense, profile in zip(entry.senses, entry.profiles, strict=True):
        share = Share(without_computed_concept(sense, store.language), profile, scored)
        if not (keeps_score or share.is_listed):
            share = share._replace(sense=replace(share.sense, score=0.0))
        yield share


def _join(shares: Sequence[Share]) -> Share:
    joined = join_shares(shares)
    # Where the count is too low to earn trust, a mean must not cost the user's pair its own.
    if joined.sense.count < 2 and any(share.sense.score == USERS_SCORE for share in shares):
        return joined._replace(sense=replace(joined.sense, score=USERS_SCORE))
    return joined


def _shares_scale(store: Store, result: Provenance) -> bool:
    own = store.provenance
    return own.method == result.method or (own.is_scored and result.is_scored)


def _shares_paths(store: Store, result: Provenance) -> bool:
    return store.provenance.function_words == result.function_words
