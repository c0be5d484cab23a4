"""Aligning a short form's letters with the words before it, for every first word at once."""

from collections.abc import Iterator, Sequence
from typing import Optional

from .forms import Short, Word

# These gains only choose among alignments; the learned scorer judges the one that is chosen.
_INITIAL = 1.0
_JOINT = 0.8
_ADJACENT = 0.6
_INNER = 0.4
_HEADLESS = -0.45
_CASE = 0.15
_UNMATCHED = -0.7
_COMPOUND = 7
_IMPOSSIBLE = -1000.0

# The letters that one word gives: the word, the first letter's index, the spelling, the places
# of the letters in it, and the link for the next word that gives any.
Link = tuple[int, int, str, tuple[int, ...], Optional["Link"]]


# The best way to spell the short form with the words from one on: that word, the gain, the first
# link, and whether that word gives a letter.
Alignment = tuple[int, float, Link | None, bool]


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
            yield index, gains[0], links[0], False
            continue
        new_links = links[:]
        best_gain, best_link = _IMPOSSIBLE, None
        for spelling in word.spellings:
            find, initial = spelling.find, spelling[0]
            for first, letter in enumerate(letters):
                if letter == initial:
                    place = 0
                    gain = _INITIAL + _CASE * starts[first] - 0.3 * word.function
                elif is_compound and letter in spelling:
                    place = find(letter)
                    gain = (_JOINT if place in joints else _INNER) + _HEADLESS
                else:
                    continue
                places: tuple[int, ...] = (place,)
                end = first + 1
                while True:
                    total = gain + gains[end]
                    if total > new_gains[first]:
                        new_gains[first] = total
                        new_links[first] = (index, first, spelling, places, links[end])
                    if total + _UNMATCHED * first > best_gain:
                        best_gain = total + _UNMATCHED * first
                        best_link = (index, first, spelling, places, links[end])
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
        if best_link is not None and best_gain > gains[0] - _tolerance(best_link):
            yield index, best_gain, best_link, True
        else:
            yield index, gains[0], links[0], False


def _tolerance(link: Link) -> float:
    """How much worse than skipping the first word it may be to take a letter from it."""
    return 1.5 if link[1] == 0 and link[3][0] == 0 else 0.01
