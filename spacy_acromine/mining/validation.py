"""The paper's rules for which candidates become long forms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ..text.paths import path_stems
from ..text.short_forms import singular
from ..text.words import squash

Verdict = Literal[
    "valid", "letter match", "lacks letters", "expansion", "insertion", "nested", "below threshold"
]
KEPT: tuple[Verdict, ...] = ("valid", "letter match")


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
    letters = Counter(squash(singular(short_form)))
    kept: list[tuple[tuple[str, ...], frozenset[str], str]] = []
    for candidate in sorted(
        candidates, key=lambda each: (-each.score, -each.frequency, each.length, each.path)
    ):
        stems = path_stems(candidate.path)
        stem_set = frozenset(stems)
        for other, other_set, wording in kept:
            if (other_set <= stem_set or stem_set <= other_set) and (
                fault := _redundancy(stems, other)
            ):
                yield Judgement(candidate, fault, wording)
                break
        else:
            passes = candidate.score >= threshold
            if not (passes or candidate.nominated):
                yield Judgement(candidate, "below threshold")
            elif lacking := letters - Counter(squash(candidate.long_form)):
                yield Judgement(candidate, "lacks letters", ", ".join(lacking.elements()).upper())
            else:
                kept.append((stems, stem_set, candidate.long_form))
                yield Judgement(candidate, "valid" if passes else "letter match")


def _redundancy(stems: tuple[str, ...], kept: tuple[str, ...]) -> Verdict | None:
    if _is_subsequence(stems, kept):
        return "nested"
    if not _is_subsequence(kept, stems):
        return None
    if stems[-len(kept) :] == kept:
        return "expansion"
    unbroken = any(stems[start : start + len(kept)] == kept for start in range(len(stems)))
    return "nested" if unbroken else "insertion"


def _is_subsequence(part: tuple[str, ...], whole: tuple[str, ...]) -> bool:
    rest = iter(whole)
    return all(stem in rest for stem in part)
