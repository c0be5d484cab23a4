"""What each word says of the field of a text that has it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .vectors import Floats

_BUILTIN_PATH = Path(__file__).parents[1] / "data" / "domain-words-en.npz"
# The file holds whole numbers, so many to one unit of log odds.
_STEPS = 8


class DomainWords(NamedTuple):
    """Words in lower case and UTF-8, with log odds for each."""

    words: list[bytes]
    # A column for each field: how much likelier the word is there than elsewhere.
    odds: Floats
    # How much more often it opens a name (`Saint`) than closes one (`Street`).
    opens_name: Floats
    # The nouns, verbs and adjectives that are short enough to be taken for short forms.
    plain_words: frozenset[bytes]
    # Pronouns and the like, which any text may have though papers seldom do.
    stop_words: frozenset[bytes]

    @classmethod
    def load(cls, path: Path) -> "DomainWords":
        with np.load(path) as file:
            odds, opens_name = (file[name] / np.float32(_STEPS) for name in ("odds", "opens_name"))
            words, plain, stop = (
                file[name].tobytes().split() for name in ("words", "plain_words", "stop_words")
            )
            return cls(words, odds, opens_name, frozenset(plain), frozenset(stop))

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            words=_joined(self.words),
            plain_words=_joined(sorted(self.plain_words)),
            stop_words=_joined(sorted(self.stop_words)),
            odds=np.round(self.odds * _STEPS).astype(np.int8),
            opens_name=np.round(self.opens_name * _STEPS).astype(np.int8),
        )


def _joined(words: list[bytes]) -> NDArray[np.uint8]:
    return np.frombuffer(b" ".join(words), np.uint8)


@cache
def domain_words(lang: str) -> DomainWords | None:
    """Load a language's table. Only English has one."""
    return DomainWords.load(_BUILTIN_PATH) if lang == "en" else None
