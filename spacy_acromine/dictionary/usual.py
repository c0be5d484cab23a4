"""Choosing the wording that a sense is shown by."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..lang.language import Language
from ..lang.words import squash
from ..text.form import form_of
from .entries import Variant

# Capitals are a writer's emphasis, not a name's, if this share of the writers do without.
_PLAIN_CASE_SHARE = 0.2


def usual_variant(variants: Sequence[Variant], language: Language) -> Variant:
    """Choose the wording that a reader expects: the commonest, singular and in ordinary case."""
    if len(variants) == 1:
        return variants[0]
    letters = commonest((squash(each.long_form).removesuffix("s"), each.count) for each in variants)
    alike = [each for each in variants if squash(each.long_form).removesuffix("s") == letters]
    chosen = commonest((each.long_form.lower(), each.count) for each in alike)
    # `United States` is no plural, since its short form is none.
    if any(_is_plural(each) for each in variants if each.long_form.lower() == chosen):
        letters = squash(language.singular(chosen))
        singulars = [each for each in variants if squash(each.long_form) == letters]
        # One sighting may be a slip.
        if sum(each.count for each in singulars) > 1:
            chosen = commonest((each.long_form.lower(), each.count) for each in singulars)
    same = [each for each in variants if each.long_form.lower() == chosen]
    cased = _totals((each.long_form, each.count) for each in same)
    fewest = _PLAIN_CASE_SHARE * cased.total()
    long_form = min(
        (each for each in cased if cased[each] >= min(fewest, max(cased.values()))),
        key=lambda each: (sum(map(str.isupper, each)), -cased[each], each),
    )
    # The short form that goes with this wording, so that both are singular or both plural.
    short_form = commonest((each.short_form, each.count) for each in same)
    return Variant(short_form, long_form, cased[long_form])


def commonest(counts: Iterable[tuple[str, int]]) -> str:
    """Add up the counts of each form, and give the one with the most."""
    totals = _totals(counts)
    # In a tie, more words mean less abbreviated, and fewer letters mean singular.
    return min(
        totals, key=lambda each: (-totals[each], "(" in each, -each.count(" "), len(each), each)
    )


def _totals(counts: Iterable[tuple[str, int]]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for form, count in counts:
        totals[form] += count
    return totals


def _is_plural(variant: Variant) -> bool:
    return form_of(variant.short_form).singular != variant.short_form
