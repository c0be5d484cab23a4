"""Finding where given short forms stand in a text."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from ..text.sentences import opens_sentence
from ..text.short_forms import looks_abbreviated, singular

# Beyond this many characters to search, one pass over the words beats a search for each form.
_SEARCH_BUDGET = 5_000_000
# Chinese and Japanese put no space around a word, so their letters do not extend one.
_RUN = re.compile(r"[^\W_\u2e80-\U0010ffff]+|[\u2e80-\U0010ffff]")
# A lone letter is also a variable, an initial, a label or part of a name.
_NOT_AFTER_LETTER = re.compile(r"\s*[<=>≤≥]|\.\s?[a-z]|\.\w|['’]|-\w|\ (?:cell|lymph|wave|value)")
_NOT_BEFORE_LETTER = re.compile(
    r"(?:[\w.'’-]|°\ ?"
    r"|\b(?i:vitamin|type|group|hepatitis|figure|fig\.|table|phase|class|degrees)\ )\Z"
)

# A start, a negated length and a form, so that the longest form at a place sorts first.
_Hit = tuple[int, int, str]


@lru_cache(maxsize=20_000)
def written_forms(short_form: str) -> tuple[str, ...]:
    """List the ways in which a text may repeat a short form, other than as it is."""
    stem = singular(short_form)
    forms = [stem]
    if "-" in stem and looks_abbreviated(stem):
        forms += [stem.replace("-", hyphen) for hyphen in ("", "‐", "‑", "–")]
    if looks_abbreviated(stem) or len(stem) > 3:
        forms += [form + "s" for form in forms]
    return tuple(form for form in forms if form != short_form)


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


def reads_as_word(text: str, start: int, form: str) -> bool:
    """Tell the function words `as`, `I` and an opening `As` from short forms spelt like them."""
    return form.islower() or form == "I" or (form.istitle() and opens_sentence(text, start))


def _stands_free(text: str, start: int, end: int) -> bool:
    before, after = text[start - 1 : start], text[end : end + 1]
    if (before.isalnum() and before < "\u2e80") or (after.isalnum() and after < "\u2e80"):
        return False
    if after == "." and text[end - 1].isdigit() and text[end + 1 : end + 2].isdigit():
        return False
    return end - start > 1 or not (
        _NOT_AFTER_LETTER.match(text, end)
        or _NOT_BEFORE_LETTER.search(text[max(0, start - 11) : start])
    )


def _search_each(text: str, forms: Collection[str]) -> list[_Hit]:
    hits = []
    for form in forms:
        start = text.find(form)
        while start >= 0:
            hits.append((start, -len(form), form))
            start = text.find(form, start + 1)
    return hits
