"""A dictionary's senses as the rows of a table, and those rows back from a spreadsheet."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import file_error, logger
from ..io.document import writable_text
from ..io.tables import table_format, write_table
from ..lang.language import Language
from ..lang.words import squash
from ..text.short_forms import short_key, singular
from .dictionary import Dictionary, store_of
from .entries import KINDS, Kind, Sense, Variant
from .joining import USERS_SCORE, add_variants
from .pair_table import Pair, check_complete
from .wordings import is_wording_of

_COLUMNS = ("short_form", "long_form", "count", "score", "kind", "variants", "id")
# Letters alone, which a spreadsheet neither converts nor counts up when a cell is dragged.
_SENSE_ID = re.compile(r"id-[a-p]{12}")
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "ghijklmnop")
# Spreadsheets cut a cell at 32,767 characters or a little before.
_LONGEST_CELL = 32_000
_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
# What a spreadsheet takes for a value and not for text: `SEPT2`, `5 AM`, `1E5`, `True`, `-x`.
_VALUE = re.compile(
    rf"(?=.*\d)[\W\d]*(?:{_MONTH}[\W\d]*|[ap]m?|e[+-]?\d+|t[\d:.]+z?)?|[-=+@].*|#\S+|err:\d+"
    r"|true|false|wahr|falsch|vrai|faux|verdadero|falso|vero|waar|onwaar",
    re.IGNORECASE,
)
_DATE_OR_NUMBER = re.compile(rf"\d+[-./ ]{_MONTH}|{_MONTH}[-./ ]\d\d|[\d.,]+e[+-]\d+|[\W\d]+", re.I)
# Data frames read these as missing, and write nothing in their place.
_MISSING = ("na", "n/a", "nan", "null", "none")


class EditedRow(NamedTuple):
    """A pair with the other columns of an export. None stands for one that says nothing."""

    pair: Pair
    id: str | None
    score: float | None
    kind: Kind | None
    variants: tuple[Variant, ...] | None


def export_table(dictionary: Dictionary, target: Path | None) -> None:
    """Write a row a sense, in the table format that the extension names."""
    nested = table_format(target) in ("jsonl", "json", "parquet")

    def row(sense: Sense) -> tuple[Any, ...]:
        variants = [each._asdict() if nested else each for each in sense.variants]
        forms = sense.short_form, sense.long_form
        return *forms, sense.count, sense.score, sense.kind, variants, sense_id(sense)

    write_table(target, _COLUMNS, map(row, store_of(dictionary).all_senses()))


def sense_id(sense: Sense) -> str:
    """Name a sense in a way that outlasts the edits to its row."""
    digest = hashlib.blake2b(f"{sense.short_form}\t{sense.long_form}".encode(), digest_size=6)
    return "id-" + digest.hexdigest().translate(_DIGITS_AS_LETTERS)


def read_row(pair: Pair, table: Path, *, exported: bool) -> EditedRow:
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
    return EditedRow(pair._replace(cells={}), named[0] if named else None, score, kind, variants)


def find_origins(
    rows: Sequence[EditedRow], senses: Iterable[Sense], language: Language
) -> list[Sense | None]:
    """Give the sense that each row stems from. No two rows get the same one."""
    index: defaultdict[object, list[Sense]] = defaultdict(list)
    for sense in senses:
        names = sense_id(sense), sense.variants[:1], ("key", short_key(sense.short_form))
        for name in (*names, sense.long_form, *_misencodings(sense.long_form)):
            index[name].append(sense)

    def same_pair(row: EditedRow) -> Iterable[Sense]:
        short_form, long_form = row.pair[:2]
        return (each for each in index[long_form] if each.short_form == short_form)

    def same_id_or_variants(row: EditedRow) -> Iterable[Sense]:
        return index[row.id] + index[row.variants and row.variants[:1]]

    def same_meaning_or_figures(row: EditedRow) -> Iterable[Sense]:
        for sense in index[row.pair.long_form] + index["key", short_key(row.pair.short_form)]:
            if (row.pair.count, row.score) == (sense.count, sense.score) or (
                _keeps_short_form(row.pair, sense) and _means(row.pair.long_form, sense, language)
            ):
                yield sense

    origins: list[Sense | None] = [None] * len(rows)
    claimed: set[int] = set()
    signs: list[Callable[[EditedRow], Iterable[Sense]]]
    signs = [same_pair, same_id_or_variants, same_meaning_or_figures]
    # A surer sign in any row goes before a weaker one in another.
    for sign in signs:
        for number, row in enumerate(rows):
            for sense in sign(row) if origins[number] is None else ():
                if id(sense) not in claimed and _keeps_a_form(row.pair, sense):
                    origins[number] = sense
                    claimed.add(id(sense))
                    break
    return origins


def sense_of_row(row: EditedRow, origin: Sense | None, table: Path) -> Sense:
    """Give what the row says, and take from its origin what it leaves unsaid."""
    originals = origin.variants if origin else ()
    variants = originals
    if row.variants is not None:
        variants = tuple(_restored_variant(each, originals) for each in row.variants)
    short_form, long_form = _restored_forms(row.pair, [origin] if origin else variants, table)
    count = row.pair.count
    if count is None:
        count = origin.count if origin else sum(each.count for each in variants) or 1
    if origin and (short_form, long_form) == (origin.short_form, origin.long_form):
        score = origin.score
    else:
        score, variants = USERS_SCORE, _reworded(variants, short_form, long_form)
    if all(each.long_form != long_form for each in variants):
        variants += (Variant(short_form, long_form, 0),)
    if len(variants) == 1:
        variants = (variants[0]._replace(count=count),)
    kind = row.kind or (origin.kind if origin else _kind(short_form, long_form))
    return Sense(short_form, long_form, count, score, variants, kind)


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


def _means(long_form: str, sense: Sense, language: Language) -> bool:
    return _could_become(sense.long_form, long_form) or is_wording_of(sense, long_form, language)


def _keeps_a_form(pair: Pair, sense: Sense) -> bool:
    """A row with both forms typed over is another pair, whatever its other cells say."""
    return _keeps_short_form(pair, sense) or _could_become(sense.long_form, pair.long_form)


def _keeps_short_form(pair: Pair, sense: Sense) -> bool:
    cell = pair.short_form
    return short_key(cell) == short_key(sense.short_form) or _could_become(sense.short_form, cell)


def _could_become(original: str, cell: str) -> bool:
    """Say whether opening and saving a table may be all that lies between these two."""
    if cell == " ".join(original.split()):
        return True
    if not cell:
        return original.lower() in _MISSING
    if _VALUE.fullmatch(original) and _VALUE.fullmatch(cell):
        # A spreadsheet writes `2-Sep` or `#NAME?`. `SEPT9` for `SEPT2` is the user's doing.
        is_typed = cell[0] in "-=+@" or (
            cell[0].isalpha() and cell.isalnum() and not cell.isalpha()
        )
        return not is_typed
    return cell in _misencodings(original)


def _misencodings(text: str) -> set[str]:
    """Give a text as it is when UTF-8 is opened, or saved, as a legacy encoding."""
    if text.isascii():
        return set()
    forms = [text.encode("ascii", "replace").decode()]
    for legacy in ("cp1252", "latin-1", "mac-roman"):
        forms.append(text.encode().decode(legacy, "replace"))
        forms.append(text.encode(legacy, "replace").decode(legacy))
    return {" ".join(form.split()) for form in forms} - {text}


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
    if short_form not in short_forms and _DATE_OR_NUMBER.fullmatch(short_form):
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
    key = short_key(short_form)
    is_new = all(each.long_form.lower() != long_form.lower() for each in variants)
    ending = f" {long_form.lower()}"
    return add_variants(
        Variant(
            each.short_form if short_key(each.short_form) == key else short_form,
            long_form if is_new and each.long_form.lower().endswith(ending) else each.long_form,
            each.count,
        )
        for each in variants
    )


def _kind(short_form: str, long_form: str) -> Kind:
    letters = Counter(squash(singular(short_form)))
    lacking = letters - Counter(squash(long_form))
    return "unmatched" if 2 * lacking.total() >= letters.total() else "match"
