"""The other mentions of the short forms that a text defines."""

from bisect import bisect_right
from collections.abc import Sequence

from ..text.short_forms import singular
from .mention import Mention, repeated
from .occurrences import written_forms

# Further from its definition, a lone letter is more likely something else.
_LETTER_REACH = 2000


class DefinedForms:
    """A text's definitions, by each way in which the text may write their short forms."""

    def __init__(self, definitions: Sequence[Mention]) -> None:
        self._definitions = definitions
        self._starts = [definition.start_char for definition in definitions]
        by_stem: dict[str, list[Mention]] = {}
        self.groups: dict[str, list[Mention]] = {}
        for definition in definitions:
            group = by_stem.setdefault(singular(definition.short_form), [])
            group.append(definition)
            self.groups[definition.short_form] = group
        for definition in definitions:
            for form in written_forms(definition.short_form):
                self.groups.setdefault(form, self.groups[definition.short_form])

    def overlaps(self, start: int, end: int) -> bool:
        """Say whether a stretch of the text touches the short form of a definition."""
        nearest = bisect_right(self._starts, end - 1) - 1
        return nearest >= 0 and self._definitions[nearest].end_char > start

    def repeat(self, start: int, form: str) -> Mention | None:
        """Read an occurrence by the last definition before it, or else by the first."""
        group = self.groups[form]
        source = group[0]
        if len(group) > 1:
            source = group[max(0, bisect_right(group, start, key=_defined_from) - 1)]
        if (source.long_start_char or 0) <= start < (source.long_end_char or 0):
            return None
        if len(form) == 1 and abs(start - source.start_char) > _LETTER_REACH:
            return None
        return repeated(source, form, start)


def _defined_from(definition: Mention) -> int:
    return min(definition.start_char, definition.long_start_char or definition.start_char)
