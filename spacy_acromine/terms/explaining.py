"""How one phrase comes by its P-Mod."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, log, prod
from typing import NamedTuple

from ..errors import AcromineError
from ..jobs.progress import Progress
from ..jobs.scanning import Scan
from .counting import selections
from .forms import get_forms
from .settings import MAX_LENGTH
from .survey import survey_phrase
from .tokens import split_words

_BLANK = "_"


class Selection(NamedTuple):
    blanks: int
    pattern: str
    frequency: int
    modifiability: float


@dataclass(frozen=True)
class Explanation:
    phrase: str
    frequency: int
    total_frequency: int
    definitions: int
    short_forms: tuple[str, ...]
    selections: list[Selection]

    @property
    def modifiabilities(self) -> dict[int, float]:
        """Give mod_k for each number of blanks."""
        return {
            k: prod(each.modifiability for each in self.selections if each.blanks == k)
            for k in range(1, self.selections[-1].blanks + 1)
        }

    @property
    def p_mod(self) -> float:
        return prod(self.modifiabilities.values())

    @property
    def log_p_mod(self) -> float:
        return fsum(log(each.modifiability) for each in self.selections)


def words_to_explain(phrase: str) -> list[str]:
    words = split_words(phrase)
    if not 2 <= len(words) <= MAX_LENGTH:
        raise AcromineError(
            f"Cannot explain {phrase!r}: a term has 2 to {MAX_LENGTH} words and no punctuation."
        )
    return words


def explain_phrase(scan: Scan, words: Sequence[str], lang: str, progress: Progress) -> Explanation:
    counts, long_forms = survey_phrase(scan, words, get_forms(lang), progress)
    phrase, key = counts.wordings[0], counts.keys[0]
    frequency, total = int(counts.frequencies()[0]), int(counts.total_frequencies()[0])
    if not frequency:
        nested = f" Occurrences inside longer ones: {total:,}." if total else ""
        raise AcromineError(f"{phrase!r} is never a whole noun phrase in this corpus.{nested}")
    fitting = counts.selection_frequencies()[0].tolist()
    found = [
        Selection(len(blanks), _pattern(words, blanks), count, frequency / count)
        for blanks, count in zip(selections(len(words)), fitting, strict=True)
    ]
    return Explanation(
        phrase, frequency, total, long_forms.definitions(key), long_forms.short_forms(key), found
    )


def _pattern(words: Sequence[str], blanks: tuple[int, ...]) -> str:
    return " ".join(_BLANK if slot in blanks else word for slot, word in enumerate(words))
