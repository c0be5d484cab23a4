"""On its way out: use `Text.occurrences` and `Form.spellings`."""

from ..text.form import form_of
from ..text.occurrences import FormIndex, find_occurrences

__all__ = ["FormIndex", "find_occurrences"]


def written_forms(short_form: str) -> tuple[str, ...]:
    return form_of(short_form).spellings[1:]
