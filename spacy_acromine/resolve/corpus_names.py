"""What a dictionary adds to mentions: synonyms, and compounds with a meaning of their own."""

import re
from collections.abc import Container, Iterator

from ..dictionary.entry import KnownSense
from ..dictionary.layers import Layers
from ..lang.words import squash
from ..memo import Memo
from .mention import Mention

# Below this, a synonym is mostly the last word of a longer name, as `hemoglobin` is for HbA1c.
_LEAST_SYNONYM_SCORE = 0.6
_LONGEST_SHORT_FORM = 12
_BRACKETED = re.compile(
    r" \((?:(?P<name>[A-Za-z][a-z -]{4,40})"
    rf"|(?P<form>(?=[\da-z-]*[A-Z])[\w+-]{{1,{_LONGEST_SHORT_FORM}}}))[);,]"
)
_PART_BEFORE = re.compile(r"\b[A-Z][A-Z\d]{0,5}-\Z")
_PART_AFTER = re.compile(r"-[A-Z\d]{1,6}\b")
_LEAST_COMPOUND_COUNT = 3
# A compound may hold a short form in a sense that a few of its definitions word otherwise.
_LEAST_AGREEMENT = 0.05
_STEM = re.compile(r"([^\W\d_]{4,5})[^\W\d_]*")
_CACHED = 30_000


class CorpusNames:
    def __init__(self, layers: Layers, min_score: float) -> None:
        self._layers = layers
        self._min_score = max(min_score, _LEAST_SYNONYM_SCORE)
        self._synonyms: Memo[str, tuple[KnownSense, ...]] = Memo(self._read_synonyms, _CACHED)
        self._compounds: Memo[str, tuple[tuple[str, int], ...]] = Memo(self._read_compound, _CACHED)

    def synonyms(self, text: str, defined: Container[str]) -> Iterator[Mention]:
        """Find `serotonin (5-HT)` and `5-HT (serotonin)`, which name a thing but define nothing."""
        for bracket in _BRACKETED.finditer(text):
            if (form := bracket["form"]) and form not in defined and self._synonyms[form]:
                yield from self._pair(text, form, bracket.start("form"), bracket.start())
            elif bracket["name"]:
                end = bracket.start()
                form = text[max(0, end - _LONGEST_SHORT_FORM) : end].rpartition(" ")[2]
                if form[1:] != form[1:].lower() and form not in defined:
                    yield from self._pair(text, form, end - len(form), bracket.end("name"))

    def is_other_compound(self, text: str, start: int, end: int, long_form: str) -> bool:
        """Tell the `PD` of `PD-1` from Parkinson's disease, and not `IL-6` from interleukin."""
        compounds = []
        if text[start - 1 : start] == "-" and (
            before := _PART_BEFORE.search(text, max(0, start - 8), start)
        ):
            compounds.append(text[before.start() : end])
        if after := _PART_AFTER.match(text, end):
            compounds.append(text[start : after.end()])
        for senses in filter(None, map(self._compounds.__getitem__, compounds)):
            stems = _STEM.findall(long_form.lower())
            agreeing = sum(count for letters, count in senses if any(map(letters.count, stems)))
            if stems and agreeing < _LEAST_AGREEMENT * sum(count for _, count in senses):
                return True
        return False

    def _pair(self, text: str, form: str, start: int, long_end: int) -> Iterator[Mention]:
        for sense in self._synonyms[form]:
            for variant in sense.variants:
                long_start = long_end - len(variant.long_form)
                long_form = text[max(0, long_start) : long_end]
                if squash(long_form) == squash(variant.long_form) and not (
                    text[long_start - 1 : long_start].isalnum()
                ):
                    yield Mention(
                        form,
                        start,
                        start + len(form),
                        long_form,
                        long_start,
                        long_end,
                        sense.long_form,
                        is_definition=False,
                        source="dictionary",
                        score=min(sense.score, 1.0),
                        concept=sense.concept,
                    )
                    return

    def _read_synonyms(self, form: str) -> tuple[KnownSense, ...]:
        synonyms = self._layers.entry_of(form).synonyms
        return tuple(each for each in synonyms if each.score >= self._min_score)

    def _read_compound(self, compound: str) -> tuple[tuple[str, int], ...]:
        """Give the letters and count of each wording that was seen with this very compound."""
        wordings = tuple(
            (squash(variant.long_form), variant.count)
            for sense in self._layers.entry_of(compound).senses
            for variant in sense.variants
            if variant.short_form.removesuffix("s") == compound
        )
        return wordings if sum(count for _, count in wordings) >= _LEAST_COMPOUND_COUNT else ()
