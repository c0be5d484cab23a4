"""Step 3: the rules for which candidates become long forms."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, Literal, NamedTuple, TypeVar

from ..lang.language import path_stems
from ..lang.tables import GREEK
from ..lang.words import squash
from ..text.form import form_of

Stems = tuple[str, ...]
Redundancy = Literal["expansion", "insertion", "nested"]


Item = TypeVar("Item")


class KeptForms(Generic[Item]):
    """Kept long forms, indexed by stem, as a common short form has many thousands."""

    def __init__(self) -> None:
        self._forms: list[tuple[Stems, Item]] = []
        self._stem_sets: list[frozenset[str]] = []
        self._by_stem: defaultdict[str, list[int]] = defaultdict(list)
        # A form that is part of a candidate has all its stems there, so one of them will find it.
        self._by_rarest_stem: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, stems: Stems, item: Item) -> None:
        number = len(self._forms)
        self._forms.append((stems, item))
        self._stem_sets.append(frozenset(stems))
        self._by_rarest_stem[self._rarest(stems)].append(number)
        for stem in set(stems):
            self._by_stem[stem].append(number)

    def related(self, stems: Stems) -> Iterator[tuple[Redundancy, Item]]:
        """Yield the fault and the item of each kept form that makes these redundant, in order."""
        held = frozenset(stems)
        wholes = self._by_stem.get(self._rarest(stems), ())
        numbers = {number for number in wholes if held <= self._stem_sets[number]}
        for stem in held:
            parts = self._by_rarest_stem.get(stem, ())
            numbers.update(number for number in parts if self._stem_sets[number] <= held)
        for number in sorted(numbers):
            kept, item = self._forms[number]
            if fault := redundancy(stems, kept):
                yield fault, item

    def _rarest(self, stems: Stems) -> str:
        return min(stems, key=lambda stem: len(self._by_stem.get(stem, ())))


def redundancy(stems: Stems, kept: Stems) -> Redundancy | None:
    if _is_subsequence(stems, kept):
        return "nested"
    if not _is_subsequence(kept, stems):
        return None
    if stems[-len(kept) :] == kept:
        return "expansion"
    unbroken = any(stems[start : start + len(kept)] == kept for start in range(len(stems)))
    return "nested" if unbroken else "insertion"


def _is_subsequence(part: Stems, whole: Stems) -> bool:
    rest = iter(whole)
    return all(stem in rest for stem in part)


Verdict = Literal[
    "valid", "letter match", "lacks letters", "expansion", "insertion", "nested", "below threshold"
]
KEPT: tuple[Verdict, ...] = ("valid", "letter match")
_GREEK_NAMES = {ord(letter): name for name, letter in GREEK.items()}


class Candidate(NamedTuple):
    """A node of the tree, in its commonest wording."""

    path: str
    long_form: str
    length: int
    frequency: int
    score: float
    nominated: bool


class Judgement(NamedTuple):
    candidate: Candidate
    verdict: Verdict
    # The kept long form beside which this one is redundant, or the letters that it lacks.
    detail: str = ""

    @property
    def reason(self) -> str:
        return {
            "valid": "its score reaches the threshold and it holds every letter",
            "letter match": "its score is below the threshold, but Schwartz-Hearst nominated it",
            "lacks letters": f"it lacks {self.detail}",
            "expansion": f"it adds words before “{self.detail}”, which was kept",
            "insertion": f"it puts words inside “{self.detail}”, which was kept",
            "nested": f"it holds or is part of “{self.detail}”, which was kept",
            "below threshold": "its score is below the threshold and no letter match nominated it",
        }[self.verdict]


def validate(
    short_form: str, candidates: Iterable[Candidate], threshold: float
) -> Iterator[Judgement]:
    """Judge the candidates by falling score. Of several faults, redundancy is the one named."""
    letters = _letters(form_of(short_form).singular)
    kept: KeptForms[str] = KeptForms()
    for candidate in sorted(
        candidates, key=lambda each: (-each.score, -each.frequency, each.length, each.path)
    ):
        stems = path_stems(candidate.path)
        passes = candidate.score >= threshold
        if conflict := next(kept.related(stems), None):
            yield Judgement(candidate, *conflict)
        elif not (passes or candidate.nominated):
            yield Judgement(candidate, "below threshold")
        elif lacking := letters - _letters(candidate.long_form):
            yield Judgement(candidate, "lacks letters", ", ".join(lacking.elements()).upper())
        else:
            kept.add(stems, candidate.long_form)
            yield Judgement(candidate, "valid" if passes else "letter match")


def _letters(text: str) -> Counter[str]:
    # `TNF-α` and `TNF-alpha` share a tree, so either spelling must fit the other.
    return Counter(squash(text).translate(_GREEK_NAMES))
