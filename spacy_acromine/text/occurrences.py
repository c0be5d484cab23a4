"""Finding where given short forms stand in a text."""

import re
from collections.abc import Collection, Iterable, Iterator

# Beyond this many characters to search, one pass over the words beats a search for each form.
_SEARCH_BUDGET = 5_000_000
# Chinese and Japanese put no space around a word, so their letters do not extend one.
_RUN = re.compile(r"[^\W_\u2e80-\U0010ffff]+|[\u2e80-\U0010ffff]")
# A full stop before a digit is a decimal point, and one between single letters joins them.
_GOES_ON = re.compile(r"(?<=\d)\.\d|(?<=\.\w)\.\w")
_WENT_BEFORE = re.compile(r"(?<=\b\w\.)\w\.")

# A start, a negated length and a form, so that the longest form at a place sorts first.
_Hit = tuple[int, int, str]


class FormIndex:
    """Short forms by their first run of letters, to search for many at once."""

    def __init__(self, forms: Iterable[str]) -> None:
        # Forms that share a run, as `IL-1` to `IL-40` do, cost one look-up for each length.
        self._by_run: dict[str, dict[tuple[int, int], set[str]]] = {}
        for form in forms:
            if first := _RUN.search(form):
                shapes = self._by_run.setdefault(first[0], {})
                shapes.setdefault((first.start(), len(form)), set()).add(form)

    def likely_in(self, text: str) -> list[str]:
        runs = self._by_run.keys() & set(_RUN.findall(text))
        return [form for run in runs for forms in self._by_run[run].values() for form in forms]

    def search(self, text: str) -> Iterator[_Hit]:
        for run in _RUN.finditer(text):
            if shapes := self._by_run.get(run[0]):
                for (lead, length), forms in shapes.items():
                    start = run.start() - lead
                    if start >= 0 and (form := text[start : start + length]) in forms:
                        yield start, -length, form


def find_occurrences(text: str, forms: Collection[str]) -> list[tuple[int, str]]:
    """Give the start of each form that stands free of other letters. The longest form wins."""
    is_small = len(text) * len(forms) <= _SEARCH_BUDGET
    hits = _search_each(text, forms) if is_small else FormIndex(forms).search(text)
    found = []
    covered = 0
    for start, _, form in sorted(hits):
        if start >= covered and _stands_free(text, start, end := start + len(form)):
            found.append((start, form))
            covered = end
    return found


def _stands_free(text: str, start: int, end: int) -> bool:
    before, after = text[start - 1 : start], text[end : end + 1]
    if (before.isalnum() and before < "\u2e80") or (after.isalnum() and after < "\u2e80"):
        return False
    return not (
        (after == "." and _GOES_ON.match(text, end))
        or (before == "." and _WENT_BEFORE.match(text, start))
    )


def _search_each(text: str, forms: Collection[str]) -> list[_Hit]:
    hits = []
    for form in forms:
        start = text.find(form)
        while start >= 0:
            hits.append((start, -len(form), form))
            start = text.find(form, start + 1)
    return hits
