"""Building a dictionary from a table: a new one, or an edit of the one that was exported."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..errors import file_error, logger
from ..lang.language import Language
from ..text.form import form_of
from .dictionary import Dictionary, dictionary_path, store_of
from .entries import LISTED_SCORE, USERS_SCORE, Provenance, Record, Sense, check_domain
from .evidence import without_long_forms
from .joining import (
    Share,
    add_listed,
    group_shares,
    join_shares,
    join_stated_alike,
    make_record,
    without_computed_concept,
)
from .pair_table import read_pair_rows
from .round_trip import EditedRow, find_bases, read_row, sense_id, sense_of_row
from .source_columns import read_source_cells
from .store import Store
from .writing import check_target, write_file


class Edits(NamedTuple):
    """How many pairs a table added to its base, reworded and deleted."""

    added: int
    reworded: int
    deleted: int


class _Edit(NamedTuple):
    sense: Sense
    base: Sense | None

    @property
    def is_users(self) -> bool:
        old, new = self.base, self.sense
        return old is None or (old.short_form, old.long_form) != (new.short_form, new.long_form)


def import_pairs(
    table: Path,
    target: Path,
    language: Language,
    encoding: str | None = None,
    *,
    domain: str | None = None,
    reference: bool = False,
) -> None:
    """Write a dictionary of a table's pairs, with the wordings that mean the same joined.

    The pairs of a `reference` list are not the user's own: a text must bear them out.
    """
    check_target(target, [table])
    by_key: defaultdict[str, list[Share]] = defaultdict(list)
    for row in _read_rows(table, encoding, domain, exported=False):
        sense = without_computed_concept(sense_of_row(row, None, table, domain or ""), language)
        by_key[form_of(sense.short_form).key].append(
            Share(_listed(sense) if reference else sense, {})
        )

    def record(key: str) -> Record:
        if reference:
            shares = add_listed((), by_key[key], language)
        else:
            shares = list(map(join_shares, group_shares(by_key[key], language)))
        return make_record(key, join_stated_alike(shares, language), None)

    function_words = tuple(sorted(language.function_words))
    settings = {"table": table.name} | ({"domain": domain} if domain else {})
    provenance = Provenance("import", language.lang, function_words, 0, settings)
    write_file(target, map(record, sorted(by_key)), provenance)


def import_edits(
    table: Path, target: Path, base: str, encoding: str | None = None, *, domain: str | None = None
) -> Edits:
    """Write a dictionary of a table's pairs, with all that `base` knows of those that it has."""
    check_target(target, [table, dictionary_path(base)])
    store = store_of(Dictionary.open(base))
    rows = _read_rows(table, encoding, domain, exported=True)
    senses = list(store.all_senses())
    edits = list(_edits(rows, senses, store.language, table, domain or ""))
    added = sum(edit.base is None for edit in edits)
    reworded = sum(edit.is_users for edit in edits) - added
    summary = Edits(added, reworded, len(senses) - (len(edits) - added))
    settings = dict(store.provenance.settings)
    settings["edits"] = [*settings.get("edits", ()), {"table": table.name, **summary._asdict()}]
    write_file(target, _entries(edits, store), replace(store.provenance, settings=settings))
    return summary


def _read_rows(
    table: Path, encoding: str | None, domain: str | None, *, exported: bool
) -> list[EditedRow]:
    if domain is not None:
        check_domain(domain)
    pairs = list(read_pair_rows(table, encoding))
    if not pairs:
        raise file_error(table, "the table holds no pairs.")
    said = read_source_cells(pairs, table)
    return [read_row(*each, table, exported=exported) for each in zip(pairs, said, strict=True)]


def _listed(sense: Sense) -> Sense:
    return replace(
        sense,
        count=0,
        score=LISTED_SCORE,
        variants=tuple(variant._replace(count=0) for variant in sense.variants),
        sources=tuple(source._replace(is_own=False) for source in sense.sources),
    )


def _edits(
    rows: Sequence[EditedRow], senses: Sequence[Sense], language: Language, table: Path, domain: str
) -> Iterator[_Edit]:
    ids = set(map(sense_id, senses))
    owners = {sense.variants[0]: sense for sense in senses}
    strangers = []
    for row, old in zip(rows, find_bases(rows, senses), strict=True):
        if old is None and row.id and row.id not in ids:
            strangers.append(row.pair.line)
        # A row that was copied, typed over or moved alone has the variants of another sense.
        if row.variants and owners.get(row.variants[0], old) is not old:
            row = row._replace(variants=None)
        sense = sense_of_row(row, old, table, domain)
        # The id that was exported with a row must not outlast its wording.
        if old and sense.concept == old.concept:
            sense = replace(sense, concept=without_computed_concept(old, language).concept)
        yield _Edit(sense, old)
    if strangers:
        notice = (
            f"the base lacks this row's id ({len(strangers):,} such in all), so it is a new pair, "
            "with no context profile. Is --base the dictionary that the table was exported from?"
        )
        logger.warning("%s", file_error(table, notice, strangers[0]))


def _entries(edits: Iterable[_Edit], base: Store) -> Iterator[Record]:
    by_key: defaultdict[str, list[_Edit]] = defaultdict(list)
    for edit in edits:
        by_key[form_of(edit.sense.short_form).key].append(edit)
    for key in sorted({*by_key, *base.keys()}):
        before = base.entry(key)
        # Only equal long forms are joined, so that the user may keep apart what mining would not.
        by_long_form: defaultdict[str, list[_Edit]] = defaultdict(list)
        for edit in by_key.get(key, ()):
            by_long_form[edit.sense.long_form.lower()].append(edit)
        shares = [_share(same, before, base) for same in by_long_form.values()]
        kept = _long_forms(share.sense for share in shares)
        evidence = before.evidence
        if evidence and (deleted := _long_forms(before.senses) - kept):
            evidence = without_long_forms(evidence, deleted, kept, base.language)
        yield replace(make_record(key, shares, evidence), usage=before.usage)


def _share(edits: Sequence[_Edit], before: Record, base: Store) -> Share:
    shares = []
    for sense, old in edits:
        if old is None:
            shares.append(Share(sense, {}))
        else:
            home = before if old in before.senses else base.entry(form_of(old.short_form).key)
            shares.append(Share(sense, home.profiles[home.senses.index(old)]))
    share = join_shares(shares)
    if any(edit.is_users for edit in edits):
        return share._replace(sense=replace(share.sense, score=USERS_SCORE))
    return share


def _long_forms(senses: Iterable[Sense]) -> set[str]:
    return {variant.long_form for sense in senses for variant in sense.variants}
