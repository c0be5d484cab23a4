"""The sense that a row of a table describes."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..errors import file_error, logger
from ..language.words import squash
from ..text.short_forms import short_key, singular
from .edited_rows import EditedRow
from .entries import Kind, Sense, Variant
from .joining import add_variants
from .mangling import could_become, looks_converted
from .pair_table import Pair, check_complete

# The resolver trusts a pair with this score, however rare it is.
USERS_SCORE = 1.0


def sense_of_row(row: EditedRow, origin: Sense | None, table: Path) -> Sense:
    """Give what the row says, and take from its origin what it leaves unsaid."""
    originals = origin.variants if origin else ()
    if row.variants is None:
        variants = originals
    else:
        variants = tuple(_restored_variant(each, originals) for each in row.variants)
    pair = _restored_pair(row.pair, [origin] if origin else variants, table)
    short_form, long_form = pair.short_form, pair.long_form
    count = pair.count
    if count is None:
        count = origin.count if origin else sum(each.count for each in variants) or 1
    if origin and (short_form, long_form) == (origin.short_form, origin.long_form):
        score = origin.score
    else:
        score = USERS_SCORE
        variants = _reworded(variants, short_form, long_form)
    if not any(each.long_form == long_form for each in variants):
        variants += (Variant(short_form, long_form, 0),)
    if len(variants) == 1:
        variants = (variants[0]._replace(count=count),)
    kind = row.kind or (origin.kind if origin else _kind(short_form, long_form))
    return Sense(short_form, long_form, count, score, variants, kind)


def _restored_pair(pair: Pair, originals: Sequence[Sense | Variant], table: Path) -> Pair:
    """Undo what a spreadsheet did to the forms, where their originals are known."""
    short_form = _restored(pair.short_form, [each.short_form for each in originals])
    long_form = _restored(pair.long_form, [each.long_form for each in originals])
    if short_form is None and looks_converted(pair.short_form):
        notice = f"the short form {pair.short_form!r} looks like a spreadsheet's date or number."
        logger.warning("%s", file_error(table, f"{notice} It is taken as it stands.", pair.line))
    pair = pair._replace(
        short_form=short_form or pair.short_form, long_form=long_form or pair.long_form
    )
    check_complete(pair, table)
    return pair


def _restored(cell: str, originals: Sequence[str]) -> str | None:
    if cell in originals:
        return cell
    return next((each for each in originals if could_become(each, cell)), None)


def _restored_variant(variant: Variant, originals: Sequence[Variant]) -> Variant:
    if variant in originals:
        return variant
    for original in originals:
        if all(map(could_become, original[:2], variant[:2])):
            return original._replace(count=variant.count)
    return variant


def _reworded(variants: Sequence[Variant], short_form: str, long_form: str) -> tuple[Variant, ...]:
    """Keep the old wordings, but for those that the new one cuts words from the front of.

    The resolver takes the longest wording that it finds, so these would undo the correction.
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
