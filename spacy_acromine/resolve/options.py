"""The long forms to choose from, prepared so that a context is quickly compared with them."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..dictionary.entry import KnownSense
from ..lang.vectors import Floats, directions
from ..lang.words import squash
from ..text.passage import Passage
from ..text.text import Text
from .choice_features import SenseFacts
from .context import Context, Reading, Vocabulary

_WORDINGS = 5
# A wording with less than this share of a sense's definitions may be one author's slip.
_USUAL_WORDING = 0.03
_CAPITALS = re.compile("[A-Z]{2}")
_NO_PROFILE = np.full(1, -1, np.intp), np.zeros(1, np.float32)
# How much a table's context words count in a sense's direction, beside a mined profile, and
# beside the long form's own words.
_BESIDE_PROFILE = 0.6
_BESIDE_WORDS = 1.5
_NAME_BEFORE = re.compile(r"\b(?:[A-Z][a-z]+|\d+(?:st|nd|rd|th)) \Z")
_NAME_AFTER = re.compile(r"\.? [A-Z]")
_PLAINLY = 0.5
_BESIDE_NAME = 4


class Option:
    """A long form, with what the layers know of it, if anything."""

    def __init__(
        self,
        long_form: str,
        sense: KnownSense | None,
        vocabulary: Vocabulary,
        facts: SenseFacts = SenseFacts(),  # noqa: B008
    ) -> None:
        self.long_form = long_form
        self.sense = sense
        self.facts = facts
        self._vocabulary = vocabulary
        cues = Passage(" ".join(sense.cues)).words if sense else ()
        self.cues = frozenset([cue for cue in cues if len(cue) > 1])

    @cached_property
    def words(self) -> set[bytes]:
        return Passage(self.long_form).vocabulary - self._vocabulary.function_words

    @cached_property
    def direction(self) -> Floats:
        """That of the long form's own words."""
        return directions(self._vocabulary.vector(self.words))

    @cached_property
    def wordings(self) -> list[str]:
        """What a text must have to spell it out. `coronavirus` will not do for COVID-19."""
        whole = squash(self.long_form).removesuffix("s")
        letters = {each: squash(each).removesuffix("s") for each in self._all_wordings[:_WORDINGS]}
        return [each for each, own in letters.items() if own == whole or own not in whole]

    @cached_property
    def in_full(self) -> str:
        """The commonest wording that holds no short form, which would need explaining in turn."""
        usual = self.long_form
        if not _CAPITALS.search(usual):
            return usual
        variants = self.sense.variants if self.sense else ()
        fewest = _USUAL_WORDING * sum([each.count for each in variants])
        longer = (long for _, long, count in variants if count >= fewest and len(long) > len(usual))
        return next((each for each in longer if not _CAPITALS.search(each)), usual)

    @cached_property
    def opens_name(self) -> float:
        """The log odds that it opens a name and does not close one, if it is a single word."""
        vocabulary = self._vocabulary
        return vocabulary.opens_name.item(vocabulary.ids.get(self.long_form.lower().encode(), -1))

    def coverage(self, words: set[bytes]) -> float:
        """Give the share of the long form's content words that are among these."""
        return len(words & self._in_either_number) / len(self.words) if self.words else 0

    def is_in(self, context: Context) -> bool:
        """Say whether a context spells it out."""
        return self.coverage(context.words) >= 1 and bool(context.passage.find(self.long_form))

    def cues_in(self, words: set[bytes]) -> int:
        return len(words & self._cues_in_either_number)

    @cached_property
    def _all_wordings(self) -> list[str]:
        variants = self.sense.variants if self.sense else ()
        return list(dict.fromkeys([self.long_form, *[each.long_form for each in variants]]))

    @cached_property
    def _in_either_number(self) -> set[bytes]:
        return _either_number(self.words)

    @cached_property
    def _cues_in_either_number(self) -> set[bytes]:
        return _either_number(self.cues - self._vocabulary.function_words)


class Fits(NamedTuple):
    """How a context bears out each of some options."""

    # The cosine of its profile with the context.
    cosines: list[float]
    # The weight of the profile's words in the context, as it is and over the profile's length.
    hits: list[float]
    overlaps: list[float]


class Options(list[Option]):
    """Options with their profiles in one array, and the profiles' directions in one matrix."""

    def __init__(self, options: Sequence[Option], vocabulary: Vocabulary) -> None:
        super().__init__(options)
        profiles, vectors = [], []
        for option in options:
            ids, weights = option.sense.profile if option.sense else _NO_PROFILE
            if has_profile := len(ids) > 0 and option.sense is not None:
                profiles.append((ids, weights))
                vector = vocabulary.vectors.add(vocabulary.rows.take(ids), weights)
            else:
                profiles.append(_NO_PROFILE)
                vector = option.direction
            if option.cues:
                by_cues = directions(vocabulary.vector(option.cues))
                vector = directions(vector) + by_cues * (
                    _BESIDE_PROFILE if has_profile else _BESIDE_WORDS
                )
            vectors.append(vector)
        self.directions = directions(np.array(vectors))
        self.has_profile = [each is not _NO_PROFILE for each in profiles]
        self.has_cues = any([option.cues for option in options])
        self._ids, self._weights = map(np.concatenate, zip(*profiles, strict=True))
        self._starts = np.array([0, *[len(ids) for ids, _ in profiles[:-1]]]).cumsum()
        self.sums: list[float] = (np.add.reduceat(self._weights, self._starts) + 1e-9).tolist()
        self._lengths = np.sqrt(np.add.reduceat(self._weights**2, self._starts)) + 1e-9

    def fits(self, context: Context, direction: Floats) -> Fits:
        hits = np.add.reduceat(self._weights * context.present.take(self._ids), self._starts)
        cosines = self.directions.dot(direction)
        return Fits(cosines.tolist(), hits.tolist(), (hits / self._lengths).tolist())

    def cues_at(self, reading: Reading, start: int, form: str) -> list[int]:
        """Count each option's context words in a place's sentence.

        A title before a name, or the like of `Street` after one, counts as several.
        """
        words = reading.near_words(start)
        cues = [option.cues_in(words) if option.cues else 0 for option in self]
        if form.istitle() and (side := _side_of_name(reading.text, start, start + len(form))):
            odds = {side * each.opens_name: i for i, each in enumerate(self) if each.opens_name}
            if len(odds) > 1 and max(odds) - min(odds) > _PLAINLY:
                cues[odds[max(odds)]] += _BESIDE_NAME
        return cues


def _side_of_name(text: Text, start: int, end: int) -> int:
    """Give 1 where a word opens a name, -1 where it closes one, and else 0."""
    before = _NAME_BEFORE.search(text.clean, max(0, start - 30), start)
    if before and not text.opens_sentence(before.start()):
        return -1
    return 1 if _NAME_AFTER.match(text.clean, end) else 0


def _either_number(words: Iterable[bytes]) -> set[bytes]:
    return {
        each for word in words for each in (word, word[:-1] if word[-1:] == b"s" else word + b"s")
    }
