"""The paper's rules for which candidates become long forms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ..text.paths import path_stems
from ..text.short_forms import GREEK, singular
from ..text.words import squash
from .redundancy import KeptForms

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
    letters = _letters(singular(short_form))
    kept = KeptForms()
    for candidate in sorted(
        candidates, key=lambda each: (-each.score, -each.frequency, each.length, each.path)
    ):
        stems = path_stems(candidate.path)
        passes = candidate.score >= threshold
        if conflict := kept.conflict(stems):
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
