"""The other mentions of the short forms that a text defines."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence

from ..text.short_forms import singular
from .mention import Mention
from .occurrences import find_occurrences, written_forms


def with_repeats(
    text: str, definitions: Sequence[Mention], function_words: Collection[str]
) -> list[Mention]:
    """Add each other mention, read by the last definition before it, or else by the first."""
    by_stem: defaultdict[str, list[Mention]] = defaultdict(list)
    for definition in definitions:
        by_stem[singular(definition.short_form)].append(definition)
    by_form = {
        form: group for group in by_stem.values() for form in written_forms(group[0].short_form)
    }
    by_form |= {each.short_form: by_stem[singular(each.short_form)] for each in definitions}
    starts = [definition.start_char for definition in definitions]
    mentions = list(definitions)
    for start, form in find_occurrences(text, by_form):
        end = start + len(form)
        nearest = bisect_right(starts, end - 1) - 1
        if nearest >= 0 and definitions[nearest].end_char > start:
            continue
        if form.lower() in function_words and _reads_as_word(text, start, form):
            continue
        group = by_form[form]
        source = group[0]
        if len(group) > 1:
            source = group[max(0, bisect_right(group, start, key=_defined_from) - 1)]
        if (source.long_start_char or 0) <= start < (source.long_end_char or 0):
            continue
        mentions.append(
            Mention(
                form,
                start,
                end,
                source.long_form,
                source.long_start_char,
                source.long_end_char,
                source.canonical,
                False,
                source.source,
                source.score,
            )
        )
    mentions.sort(key=lambda mention: mention.start_char)
    return mentions


def _defined_from(definition: Mention) -> int:
    return min(definition.start_char, definition.long_start_char or definition.start_char)


def _reads_as_word(text: str, start: int, form: str) -> bool:
    """Tell `as` and a sentence's opening `As` or `A` from the short forms spelt like them."""
    if form.islower() or form == "I":
        return True
    before = text[max(0, start - 3) : start].rstrip(" ")
    return form.istitle() and (not before or before[-1] in ".:?!\n")
