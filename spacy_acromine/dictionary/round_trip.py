"""A dictionary's senses as the rows of a table, and those rows back from a spreadsheet."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import file_error, logger
from ..io.document import writable_text
from ..io.tables import table_format, write_table
from ..lang.words import squash
from ..text.form import form_of
from .concepts import letter_digest
from .entries import KINDS, USERS_SCORE, Kind, Sense, Source, Variant
from .joining import add_variants
from .layers import LayersSource, open_layers
from .pair_table import Pair, check_complete
from .source_columns import SourceCells

_COLUMNS = (
    "short_form", "long_form", "count", "score", "kind", "variants", "id", "domains", "origin",
    "concept",
)  # fmt: skip
_SENSE_ID = re.compile(r"id-[a-p]{12}")
# Spreadsheets cut a cell at 32,767 characters or a little before.
_LONGEST_CELL = 32_000
# What a spreadsheet writes for a form that it took for a value: `2-Sep`, `1.00E+05`, `#NAME?`.
_VALUE = re.compile(
    r"[\W\d]+(?:[ap]m)?|\d+[-./ ][^\W\d]{3,4}[\W\d]*|[^\W\d]{3,4}[-./ ]\d+|[\d.,]+e[+-]\d+|#\S+"
    r"|err:\d+|true|false|wahr|falsch|vrai|faux|verdadero|falso",
    re.IGNORECASE,
)
_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
# The forms that it takes so, and those that data frames take for missing.
_FRAGILE = re.compile(
    rf"[\W\d]*(?:{_MONTH}\W?\d+|(?<=.)(?:{_MONTH}|[ap]m?|e\W?\d+))?|[-=+@#].*|true|false"
    r"|n/?a|nan|null|none",
    re.IGNORECASE,
)


class EditedRow(NamedTuple):
    """A pair with the other columns of an export. None stands for one that says nothing."""

    pair: Pair
    id: str | None
    score: float | None
    kind: Kind | None
    variants: tuple[Variant, ...] | None
    said: SourceCells


def export_table(dictionary: LayersSource, target: Path | None) -> None:
    """Write a row a sense, in the table format that the extension names."""
    nested = table_format(target) in ("jsonl", "json", "parquet")

    def row(sense: Sense) -> tuple[Any, ...]:
        variants = [each._asdict() if nested else each for each in sense.variants]
        forms = sense.short_form, sense.long_form
        use = ", ".join(sense.domains), sense.origin, sense.concept
        return *forms, sense.count, sense.score, sense.kind, variants, sense_id(sense), *use

    entries = open_layers(dictionary).entries()
    senses = (each.sense for entry in entries for each in entry.senses + entry.synonyms)
    write_table(target, _COLUMNS, map(row, senses))


def sense_id(sense: Sense) -> str:
    """Name a sense in a way that outlasts the edits to its row."""
    return "id-" + letter_digest(f"{sense.short_form}\t{sense.long_form}")


def read_row(pair: Pair, said: SourceCells, table: Path, *, exported: bool) -> EditedRow:
    """Read a pair's other cells. In a table that is no export, they may mean anything."""
    named = _SENSE_ID.fullmatch(str(pair.cells.get("id")).strip())
    written_kind = str(pair.cells.get("kind") or "").strip().lower()
    kind = next((each for each in KINDS if each == written_kind), None)
    if written_kind and not kind and (exported or named):
        cause = f"the kind must be one of {', '.join(KINDS)}, not {written_kind[:40]!r}."
        raise file_error(table, cause, pair.line)
    try:
        variants = _read_variants(pair.cells.get("variants"))
    except (ValueError, TypeError, RecursionError):
        if exported or named:
            cause = 'the variants must be a list such as [["CT","computed tomography",12]].'
            raise file_error(table, cause, pair.line) from None
        variants = None
    try:
        score = float(str(pair.cells.get("score")).replace(",", "."))
    except ValueError:
        score = None
    name = named[0] if named else None
    return EditedRow(pair._replace(cells={}), name, score, kind, variants, said)


def find_bases(rows: Sequence[EditedRow], senses: Iterable[Sense]) -> list[Sense | None]:
    """Give the sense that each row stems from. No two rows get the same one."""

    def signs(pair: Pair | Sense, row: EditedRow | Sense, name: str | None) -> Sequence[object]:
        figures = pair.count, row.score
        return (
            (pair.short_form, pair.long_form),
            name,
            row.variants and row.variants[0],
            (pair.long_form.lower(), figures),
            (figures, form_of(pair.short_form).key),
        )

    index: defaultdict[object, list[Sense]] = defaultdict(list)
    for sense in senses:
        for sign in signs(sense, sense, sense_id(sense)):
            index[sign].append(sense)
    bases: list[Sense | None] = [None] * len(rows)
    claimed: set[int] = set()
    # A surer sign in any row goes before a weaker one in another.
    for of_each_row in zip(*(signs(row.pair, row, row.id) for row in rows), strict=True):
        for number, (row, sign) in enumerate(zip(rows, of_each_row, strict=True)):
            for sense in index.get(sign, ()) if bases[number] is None else ():
                if id(sense) not in claimed and _keeps_a_form(row.pair, sense):
                    bases[number] = sense
                    claimed.add(id(sense))
                    break
    return bases


def sense_of_row(row: EditedRow, base: Sense | None, table: Path, domain: str = "") -> Sense:
    """Give what the row says, and take from its sense in the base what it leaves unsaid."""
    originals = base.variants if base else ()
    variants = originals
    if row.variants is not None:
        variants = tuple(_restored_variant(each, originals) for each in row.variants)
    short_form, long_form = _restored_forms(row.pair, [base] if base else variants, table)
    count = row.pair.count
    if count is None:
        count = base.count if base else sum(each.count for each in variants) or 1
    if base and (short_form, long_form) == (base.short_form, base.long_form):
        score = base.score
    else:
        score, variants = USERS_SCORE, _reworded(variants, short_form, long_form)
    if all(each.long_form != long_form for each in variants):
        variants += (Variant(short_form, long_form, 0),)
    if len(variants) == 1:
        variants = (variants[0]._replace(count=count),)
    kind = row.kind or (base.kind if base else _kind(short_form, long_form))
    own = Source(short_form, table.name, domain, is_own=True)
    if base is None:
        concept, sources = row.said.concept or "", row.said.sources(own)
    else:
        concept = base.concept if row.said.concept is None else row.said.concept
        sources = row.said.edit(base)
        if score != base.score:
            sources += (own,)
    return Sense(short_form, long_form, count, score, variants, kind, concept, sources)


def _read_variants(cell: Any) -> tuple[Variant, ...] | None:
    if isinstance(cell, str):
        if len(cell) >= _LONGEST_CELL and not cell.endswith("]]"):
            return None
        cell = json.loads(cell) if cell.strip() else []
    return None if cell is None else tuple(map(_read_variant, cell))


def _read_variant(value: Any) -> Variant:
    match Variant(**value) if isinstance(value, dict) else value:
        case [str(short), str(long), int(count)] if short.strip() and long.strip() and count >= 0:
            return Variant(writable_text(short), writable_text(long), count)
    raise ValueError(value)


def _keeps_a_form(pair: Pair, sense: Sense) -> bool:
    """A row with both forms typed over is another pair, whatever its other cells say."""
    return (
        form_of(pair.short_form).key == form_of(sense.short_form).key
        or _could_become(sense.short_form, pair.short_form)
        or _could_become(sense.long_form, pair.long_form)
    )


def _could_become(original: str, cell: str) -> bool:
    """Say whether opening and saving a table may be all that lies between these two."""
    if _FRAGILE.fullmatch(original) and (not cell or _VALUE.fullmatch(cell)):
        return True
    # UTF-8 that was opened as a legacy encoding, or saved as one.
    forms = [original, original.encode("ascii", "replace").decode()]
    for legacy in () if original.isascii() else ("cp1252", "mac-roman"):
        forms.append(original.encode().decode(legacy, "replace"))
        forms.append(original.encode(legacy, "replace").decode(legacy))
    return any(cell.split() == form.split() for form in forms)


def _restored(cell: str, originals: Sequence[str]) -> str:
    if cell in originals:
        return cell
    return next((each for each in originals if _could_become(each, cell)), cell)


def _restored_forms(
    pair: Pair, originals: Sequence[Sense | Variant], table: Path
) -> tuple[str, str]:
    """Undo what a spreadsheet did to the forms, where their originals are known."""
    short_forms = [each.short_form for each in originals]
    short_form = _restored(pair.short_form, short_forms)
    long_form = _restored(pair.long_form, [each.long_form for each in originals])
    is_value = _FRAGILE.fullmatch(short_form) and _VALUE.fullmatch(short_form)
    if is_value and short_form not in short_forms and not short_form.isalpha():
        notice = f"the short form {short_form!r} looks like a spreadsheet's date or number."
        logger.warning("%s", file_error(table, f"{notice} It is taken as it stands.", pair.line))
    check_complete(pair._replace(short_form=short_form, long_form=long_form), table)
    return short_form, long_form


def _restored_variant(variant: Variant, originals: Sequence[Variant]) -> Variant:
    if variant in originals:
        return variant
    same = (each for each in originals if all(map(_could_become, each[:2], variant[:2])))
    return next(same, variant)._replace(count=variant.count)


def _reworded(variants: Sequence[Variant], short_form: str, long_form: str) -> tuple[Variant, ...]:
    """Keep the old wordings, but for those that the new one cuts words from the front of.

    They would be evidence for the very wording that the user corrected.
    """
    key = form_of(short_form).key
    is_new = all(each.long_form.lower() != long_form.lower() for each in variants)
    ending = f" {long_form.lower()}"
    return add_variants(
        Variant(
            each.short_form if form_of(each.short_form).key == key else short_form,
            long_form if is_new and each.long_form.lower().endswith(ending) else each.long_form,
            each.count,
        )
        for each in variants
    )


def _kind(short_form: str, long_form: str) -> Kind:
    letters = Counter(squash(form_of(short_form).singular))
    lacking = letters - Counter(squash(long_form))
    return "unmatched" if 2 * lacking.total() >= letters.total() else "match"
