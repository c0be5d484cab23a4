"""Finding the terms of a list in a text."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import logger
from .forms import Key, get_forms
from .tokens import TOKEN


class Occurrence(NamedTuple):
    start_char: int
    end_char: int
    term: str
    score: float


class TermFinder:
    """Matches terms by their keys, so whatever their case, spelling and head's number."""

    def __init__(self, scores: Iterable[tuple[str, float]], lang: str) -> None:
        self._lang = lang
        self._terms: dict[Key, tuple[str, float]] = {}
        unmatchable = []
        for term, score in scores:
            key = get_forms(lang).key(term)
            if len(key) > 1:
                self._terms.setdefault(key, (term, score))
            else:
                unmatchable.append(term)
        if unmatchable:
            message = "Lone words and terms with punctuation are not marked: %d, such as %r."
            logger.warning(message, len(unmatchable), unmatchable[0])
        if not self._terms:
            logger.warning("The term list has nothing to mark. Is it empty, or `min_score` high?")
        self._beginnings = {key[:end] for key in self._terms for end in range(1, len(key))}

    def __call__(self, text: str, *, overlaps: bool) -> list[Occurrence]:
        """Give the occurrences in order. Without `overlaps`, the first and longest wins."""
        found: list[Occurrence] = []
        for each in sorted(self._find(text), key=lambda each: (each.start_char, -each.end_char)):
            if overlaps or not found or each.start_char >= found[-1].end_char:
                found.append(each)
        return found

    def _find(self, text: str) -> Iterator[Occurrence]:
        forms = get_forms(self._lang)
        begun: list[tuple[int, Key]] = []
        for token in TOKEN.finditer(text):
            begun.append((token.start(), ()))
            head, modifier = forms.heads[token[0]], forms.modifiers[token[0]]
            for start, words in begun:
                if entry := self._terms.get((*words, head)):
                    yield Occurrence(start, token.end(), *entry)
            begun = [
                (start, longer)
                for start, words in begun
                if (longer := (*words, modifier)) in self._beginnings
            ]
