"""How well a candidate's words spell the short form, and the features that say so."""

from typing import NamedTuple

from .alignment import Alignment
from .candidates import Context
from .forms import Short
from .lexicon import Lexicon
from .network import Features


class Fit(NamedTuple):
    features: Features
    # The letters of the short form that no word supplies.
    lacking: int
    # The words that give no letter.
    silent: list[int]
    # The words that give a letter under another spelling, as `two` gives `2`.
    aliased: int
    # The letters that are supplied out of order.
    moved: int


def describe_fit(short: Short, context: Context, alignment: Alignment, lexicon: Lexicon) -> Fit:
    letters, starts, words = short.letters, short.starts, context.words
    size, first = len(letters), alignment.first
    initials = joints = adjacent = inner = headless = aliased = verbatim = conflicts = functions = 0
    inner_odds = worst_inner = 0.0
    unmatched = list(range(size))
    silent = list(range(first, len(words)))
    last_giver = first - 1
    for link in alignment.links or ():
        last_giver, spelling, places = link.word, link.spelling, link.places
        word = words[last_giver]
        silent.remove(last_giver)
        aliased += spelling is not word.spellings[0]
        functions += word.function
        verbatim += len(places) == len(spelling) > 1
        headless += places[0] > 0
        previous = -2
        for letter, place in enumerate(places, link.letter):
            unmatched.remove(letter)
            if place == 0:
                initials += 1
                conflicts += starts[letter] < 0
            elif place in word.joints:
                joints += 1
            elif place == previous + 1:
                adjacent += 1
                conflicts += starts[letter] > 0
            else:
                inner += 1
                odds = _best_joint(lexicon, spelling, place)
                inner_odds += odds
                worst_inner = min(worst_inner, odds)
            previous = place
    first_unmatched = bool(unmatched) and unmatched[0] == 0
    moved = _match_out_of_order(letters, unmatched, context, silent) if unmatched else 0
    lacking = len(unmatched)
    lost_digits = sum([letters[letter].isdigit() for letter in unmatched]) if unmatched else 0
    opening = alignment.links if alignment.anchored else None
    count = len(words) - first
    silence = _describe_silence(context, silent, last_giver) if silent else _NO_SILENCE
    has_silent_content = silence["silent_content"] or silence["silent_glued"]
    silent_functions = sum([words[i].function and not context.bracketed[i] for i in silent])
    features = {
        "gain_per_letter": alignment.gain / size,
        "initial_share": initials / size,
        "joint_share": joints / size,
        "adjacent_share": adjacent / size,
        "inner_share": inner / size,
        "inner_letters": min(inner, 4) / 2,
        "inner_joint_odds": inner_odds / 2,
        "worst_joint_odds": worst_inner,
        "headless_words": headless,
        "aliased_words": aliased,
        "has_verbatim_word": verbatim > 0,
        "case_conflicts": conflicts,
        "function_givers": functions,
        "lacking_letters": min(lacking - lost_digits, 4) / 2,
        "lacks_letter": lacking > lost_digits,
        "lacks_digit": lost_digits > 0,
        "lacking_share": lacking / size,
        "lacks_first": lacking > 0 and unmatched[0] == 0,
        "lacks_last": lacking > 0 and unmatched[-1] == size - 1,
        "moved_share": moved / size,
        "first_is_moved": first_unmatched and moved > 0,
        "opens_with_initial": opening is not None and opening.opens,
        "opens_inside_word": opening is not None and opening.places[0] > 0,
        "first_is_silent": first in silent,
        "is_exact": not silent and not lacking,
        "is_clean": lacking == lost_digits and not (has_silent_content or headless or inner),
        "words_per_letter": min((count - silent_functions) / size, 4) / 2,
        "is_one_word": count == 1,
        **silence,
    }
    return Fit(features, lacking, silent, aliased, moved)


def _describe_silence(context: Context, silent: list[int], last_giver: int) -> Features:
    """Describe the words that give no letter."""
    content = glued = slight = function = bracketed = trailing = capitals = 0
    silent_odds = strangest = 0.0
    for index in silent:
        word = context.words[index]
        if context.bracketed[index]:
            bracketed += 1
            continue
        strangest = min(strangest, word.odds.belongs)
        if word.function:
            function += 1
        elif word.slight:
            slight += 1
        else:
            if context.gaps[index] == "-" or context.gaps[index + 1] == "-":
                glued += 1
            else:
                content += 1
            silent_odds += word.odds.silent
            capitals += word.capitalised
        trailing += index > last_giver
    return {
        "silent_content": min(content, 6) / 2,
        "has_silent_content": content > 0,
        "silent_glued": min(glued, 4) / 2,
        "silent_slight": min(slight, 4) / 2,
        "silent_function": min(function, 4) / 2,
        "has_silent_bracket": bracketed > 0,
        "trailing_words": min(trailing, 4) / 2,
        "has_trailing": trailing > 0,
        "silent_capitals": min(capitals, 2),
        "silent_odds": silent_odds / 2,
        "strangest_silent": strangest,
    }


_NO_SILENCE = _describe_silence(Context([], [], [], [], [], True), [], 0)


def _best_joint(lexicon: Lexicon, spelling: str, place: int) -> float:
    """The alignment takes a letter's first place in a word; a later one may be the real joint."""
    odds = lexicon.joint(spelling, place)
    while (place := spelling.find(spelling[place], place + 1)) > 0:
        odds = max(odds, lexicon.joint(spelling, place))
    return odds


def _match_out_of_order(
    letters: str, unmatched: list[int], context: Context, silent: list[int]
) -> int:
    """Give unmatched letters to silent words that start with them, and drop both from the lists."""
    before = len(unmatched)
    for index in silent[:]:
        word = context.words[index]
        for spelling in () if word.function else word.spellings:
            matching = [each for each in unmatched if letters[each] == spelling[0]]
            if not matching:
                continue
            letter = matching[0]
            place = 0
            while letter in unmatched and (place := spelling.find(letters[letter], place)) >= 0:
                unmatched.remove(letter)
                letter += 1
                place += 1
            silent.remove(index)
            break
    return before - len(unmatched)
