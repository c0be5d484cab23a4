"""Whether a candidate is redundant beside the long forms that are kept already."""

from collections import defaultdict
from typing import Literal

Stems = tuple[str, ...]
Redundancy = Literal["expansion", "insertion", "nested"]


class KeptForms:
    """Kept long forms, indexed by stem, as a common short form has many thousands."""

    def __init__(self) -> None:
        self._forms: list[tuple[Stems, frozenset[str], str]] = []
        self._by_stem: defaultdict[str, list[int]] = defaultdict(list)
        # A form that is part of a candidate has all its stems there, so one of them will find it.
        self._by_rarest_stem: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, stems: Stems, wording: str) -> None:
        number = len(self._forms)
        self._forms.append((stems, frozenset(stems), wording))
        self._by_rarest_stem[self._rarest(stems)].append(number)
        for stem in set(stems):
            self._by_stem[stem].append(number)

    def conflict(self, stems: Stems) -> tuple[Redundancy, str] | None:
        """Give the fault and the wording of the first kept form that makes these redundant."""
        held = frozenset(stems)
        wholes = self._by_stem.get(self._rarest(stems), ())
        related = [number for number in wholes if held <= self._forms[number][1]]
        for stem in held:
            parts = self._by_rarest_stem.get(stem, ())
            related += [number for number in parts if self._forms[number][1] <= held]
        for number in sorted(related):
            kept, _, wording = self._forms[number]
            if fault := redundancy(stems, kept):
                return fault, wording
        return None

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
