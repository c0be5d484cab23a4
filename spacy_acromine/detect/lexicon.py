"""Word statistics, learned from the definitions that occur naturally in a corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf, log, log1p
from typing import Any, NamedTuple

from ..memo import Memo

# Unseen words fall back on the words that end as they do.
ENDING = 3
# A joint inside a word is known by the letters after it, and by the letters before it.
JOINT_AFTER = 4
JOINT_BEFORE = 3

Table = Mapping[str, Sequence[int]]
TABLES = ("opens", "silent", "closes", "belongs", "joints")
_UNSEEN = (0, 0)


class WordOdds(NamedTuple):
    """Log odds, around 0, of a word's behaviour near a short form."""

    # Starts the long form, rather than standing just before it.
    opens: float
    # Gives no letter, though it is inside the long form.
    silent: float
    # Ends a long form, rather than ending a context that holds none.
    closes: float
    # Stands in a long form, rather than in the words before one.
    belongs: float
    commonness: float


@dataclass(frozen=True)
class Lexicon:
    """Counts by folded word. Each table holds two counts a key: for and against."""

    opens: Table = field(default_factory=dict)
    silent: Table = field(default_factory=dict)
    closes: Table = field(default_factory=dict)
    belongs: Table = field(default_factory=dict)
    # Whether the letter at a place inside a word went into the short form.
    joints: Table = field(default_factory=dict)
    # In how many of a million documents a word stands in lower case.
    frequencies: Mapping[str, int] = field(default_factory=dict)
    # Words that have a capital wherever they stand, in lower case.
    names: Sequence[str] = ()

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Lexicon":
        # As lists, the counts would be scattered in memory and slow every garbage collection.
        shared: Memo[tuple[int, ...], tuple[int, ...]] = Memo(tuple)
        tables: dict[str, Any] = {
            name: {key: shared[tuple(counts)] for key, counts in content[name].items()}
            for name in TABLES
        }
        return cls(**content | tables)

    def to_json(self) -> dict[str, Any]:
        tables = {name: dict(sorted(getattr(self, name).items())) for name in TABLES}
        return tables | {"frequencies": dict(sorted(self.frequencies.items())), "names": self.names}

    def odds(self, word: str) -> WordOdds:
        ending = f"-{word[-ENDING:]}"
        odds = [_odds(table, ending, word, share, base) for table, share, base in self._word_tables]
        return WordOdds(odds[0], odds[1], odds[2], odds[3], self.commonness(word))

    def commonness(self, word: str) -> float:
        """Scale a word's frequency from 0 (unseen) to about 1 (in every document)."""
        return log1p(self.frequencies.get(word, 0) / 10) / 11.5

    def is_name(self, word: str) -> bool:
        return word in self._names

    def best_joint(self, word: str, place: int) -> float:
        """Give the log odds that a part of the word, as `tryptamine` is, starts at this letter.

        The alignment takes a letter's first place in a word; a later one may be the real joint.
        """
        base, base_odds = self._joint_base
        best = -inf
        while place >= 0:
            after, before = joint_keys(word, place)
            odds = _joint_odds(self.joints, after, base) + _joint_odds(self.joints, before, base)
            best = max(best, odds)
            place = word.find(word[place], place + 1)
        return (best - 2 * base_odds) / 4

    @cached_property
    def _word_tables(self) -> list[tuple[Table, float, float]]:
        tables = self.opens, self.silent, self.closes, self.belongs
        return [(table, *_base_rate(table)) for table in tables]

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(self.names)

    @cached_property
    def _joint_base(self) -> tuple[float, float]:
        return _base_rate(self.joints)


def word_keys(word: str) -> tuple[str, str, str]:
    """Give the keys that a word is counted under, from the general to the particular."""
    return "", f"-{word[-ENDING:]}", word


def joint_keys(word: str, place: int) -> tuple[str, str]:
    return f"|{word[place : place + JOINT_AFTER]}", f"{word[max(0, place - JOINT_BEFORE) : place]}|"


def _odds(table: Table, ending: str, word: str, base: float, base_odds: float) -> float:
    """Smooth a word's counts with those of its ending, and those with the table's base rate."""
    yes, no = table.get(ending, _UNSEEN)
    prior = (yes + 10 * base) / (yes + no + 10)
    yes, no = table.get(word, _UNSEEN)
    return (_logit((yes + 3 * prior) / (yes + no + 3)) - base_odds) / 2


def _joint_odds(table: Table, key: str, base: float) -> float:
    yes, no = table.get(key, _UNSEEN)
    return _logit((yes + 6 * base) / (yes + no + 6))


def _base_rate(table: Table) -> tuple[float, float]:
    yes, no = table.get("", _UNSEEN)
    share = (yes + 1) / (yes + no + 2)
    return share, _logit(share)


def _logit(share: float) -> float:
    return log((share + 0.002) / (1.002 - share))
