"""Word statistics, learned from the definitions that occur naturally in a corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import log, log1p
from typing import NamedTuple

# Unseen words fall back on the words that end as they do.
ENDING = 3
# A joint inside a word is known by the letters after it, and by the letters before it.
JOINT_AFTER = 4
JOINT_BEFORE = 3


class WordHabits(NamedTuple):
    """Log odds, around 0, of a word's behaviour near a short form."""

    # Starts the long form, rather than standing just before it.
    opens: float
    # Gives no letter, though it is inside the long form.
    silent: float
    # Ends a long form, rather than ending a context that holds none.
    closes: float
    commonness: float


@dataclass(frozen=True)
class Lexicon:
    """Counts by folded word. Each table holds two counts a key: for and against."""

    opens: Mapping[str, Sequence[int]] = field(default_factory=dict)
    silent: Mapping[str, Sequence[int]] = field(default_factory=dict)
    closes: Mapping[str, Sequence[int]] = field(default_factory=dict)
    # Whether the letter at a place inside a word went into the short form.
    joints: Mapping[str, Sequence[int]] = field(default_factory=dict)
    # In how many of a million documents a word stands in lower case.
    frequencies: Mapping[str, int] = field(default_factory=dict)

    def habits(self, word: str) -> WordHabits:
        return WordHabits(
            _word_odds(self.opens, word),
            _word_odds(self.silent, word),
            _word_odds(self.closes, word),
            self.commonness(word),
        )

    def commonness(self, word: str) -> float:
        """Scale a word's frequency from 0 (unseen) to about 1 (in every document)."""
        return log1p(self.frequencies.get(word, 0) / 10) / 11.5

    def joint(self, word: str, place: int) -> float:
        """Give the log odds that a part of the word, as `tryptamine` is, starts at this place."""
        base = _share(self.joints, "", 0.5, 2)
        shares = [_share(self.joints, key, base, 6) for key in joint_keys(word, place)]
        return sum(_logit(share) - _logit(base) for share in shares) / 4


def word_keys(word: str) -> tuple[str, str, str]:
    """Give the keys that a word is counted under, from the general to the particular."""
    return "", f"-{word[-ENDING:]}", word


def joint_keys(word: str, place: int) -> tuple[str, str]:
    return f"|{word[place : place + JOINT_AFTER]}", f"{word[max(0, place - JOINT_BEFORE) : place]}|"


def _word_odds(table: Mapping[str, Sequence[int]], word: str) -> float:
    everything, ending, whole = word_keys(word)
    base = _share(table, everything, 0.5, 2)
    return (_logit(_share(table, whole, _share(table, ending, base, 10), 3)) - _logit(base)) / 2


def _share(table: Mapping[str, Sequence[int]], key: str, prior: float, weight: float) -> float:
    yes, no = table.get(key, (0, 0))
    return (yes + prior * weight) / (yes + no + weight)


def _logit(share: float) -> float:
    return log((share + 0.002) / (1.002 - share))
