"""Aligning a short form's letters with the words before it, for every first word at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .forms import Short, Word

# These gains only choose among alignments; the learned scorer judges the one that is chosen.
# A letter that is a word's initial, starts a part of it, follows the last letter, or lies further.
_INITIAL = 1.0
_JOINT = 0.8
_ADJACENT = 0.6
_INNER = 0.4
# A word that gives an inner letter and not its initial.
_HEADLESS = -0.45
_FUNCTION_WORD = -0.3
# A letter whose case says that it starts a word, and does; taken off if it does not.
_CASE = 0.15
_UNMATCHED = -0.7
# How much worse than skipping the first word it may be to take the first initial from it, or
# any other letter.
_OPENING_TOLERANCE = 1.5
_TOLERANCE = 0.01
# From this length a word may be a compound, though nothing marks its parts.
_COMPOUND = 7
_IMPOSSIBLE = -1000.0


@dataclass(slots=True)
class Link:
    """The run of letters that one word gives."""

    word: int
    # The index in the short form of the run's first letter.
    letter: int
    spelling: str
    # Where each letter of the run stands in the spelling.
    places: tuple[int, ...]
    # The link of the next word that gives any letter.
    following: "Link | None"

    def __iter__(self) -> Iterator["Link"]:
        link: Link | None = self
        while link is not None:
            yield link
            link = link.following

    @property
    def opens(self) -> bool:
        """Whether the word's initial is the short form's first letter."""
        return self.letter == 0 and self.places[0] == 0


@dataclass(slots=True)
class Alignment:
    """The best way to spell the short form with the words from `first` on."""

    first: int
    gain: float
    links: Link | None
    # Whether the first word gives a letter.
    anchored: bool


def align(short: Short, words: Sequence[Word], skip_costs: Sequence[float]) -> Iterator[Alignment]:
    """Yield an alignment for each ending of `words`, shortest first."""
    letters, starts = short.letters, short.starts
    size, wanted = len(letters), set(letters)
    # gains[k] is the best gain for the letters from k on, with the words seen so far.
    gains = [_UNMATCHED * (size - k) for k in range(size + 1)]
    links: list[Link | None] = [None] * (size + 1)
    for index in range(len(words) - 1, -1, -1):
        word, cost = words[index], skip_costs[index]
        new_gains = [gain - cost for gain in gains]
        joints, folded = word.joints, word.spellings[0]
        # Only a compound is likely to give an inner letter and not its initial.
        is_compound = not word.function and (joints or len(folded) >= _COMPOUND)
        if len(word.spellings) == 1 and (
            wanted.isdisjoint(folded) if is_compound else folded[0] not in wanted
        ):
            gains = new_gains
            yield Alignment(index, gains[0], links[0], False)
            continue
        new_links = links[:]
        best_gain, best_link = _IMPOSSIBLE, None
        for spelling in word.spellings:
            find, initial = spelling.find, spelling[0]
            for first, letter in enumerate(letters):
                if letter == initial:
                    place = 0
                    gain = _INITIAL + _CASE * starts[first] + _FUNCTION_WORD * word.function
                elif is_compound and letter in spelling:
                    place = find(letter)
                    gain = (_JOINT if place in joints else _INNER) + _HEADLESS
                else:
                    continue
                places: tuple[int, ...] = (place,)
                end = first + 1
                while True:
                    total = gain + gains[end]
                    link = None
                    if total > new_gains[first]:
                        new_gains[first] = total
                        new_links[first] = link = Link(index, first, spelling, places, links[end])
                    if total + _UNMATCHED * first > best_gain:
                        best_gain = total + _UNMATCHED * first
                        best_link = link or Link(index, first, spelling, places, links[end])
                    if end == size or (following := find(letters[end], place + 1)) < 0:
                        break
                    if following in joints:
                        gain += _JOINT
                    else:
                        gain += _ADJACENT if following == place + 1 else _INNER
                        gain -= _CASE * starts[end]
                    place = following
                    places += (place,)
                    end += 1
        for k in range(size - 1, -1, -1):
            if new_gains[k + 1] + _UNMATCHED > new_gains[k]:
                new_gains[k], new_links[k] = new_gains[k + 1] + _UNMATCHED, new_links[k + 1]
        gains, links = new_gains, new_links
        tolerance = _OPENING_TOLERANCE if best_link and best_link.opens else _TOLERANCE
        if best_link is not None and best_gain > gains[0] - tolerance:
            yield Alignment(index, best_gain, best_link, True)
        else:
            yield Alignment(index, gains[0], links[0], False)
