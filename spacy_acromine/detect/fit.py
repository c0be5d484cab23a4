"""How well a candidate's words spell the short form, and the features that say so."""

from .candidates import Candidate, Context
from .lexicon import Lexicon
from .rows import AT, Row


class Fit:
    """Writes a candidate's features of alignment, and keeps what the other features need."""

    __slots__ = ("aliased", "lacking", "moved", "row", "silent", "unmatched")

    def __init__(self, context: Context, candidate: Candidate, lexicon: Lexicon, row: Row) -> None:
        size, count, first = len(context.taker.letters), len(context.words), candidate.first
        self.row = row
        # A bit for each letter of the short form that no word supplies, and for each word that
        # gives no letter.
        self.unmatched, self.silent = (1 << size) - 1, (1 << count) - (1 << first)
        # The words that give a letter under another spelling, as `two` gives `2`.
        self.aliased = 0
        # How many letters are supplied out of order, and how many are not supplied.
        self.moved = self.lacking = 0
        last_giver = self._describe_links(context, candidate, lexicon)
        lacks_letter = self._describe_unmatched(context) if self.unmatched else False
        silent_functions = self._describe_silence(context, first, last_giver) if self.silent else 0
        row[AT["gain_per_letter"]] = candidate.gain / (100 * size)
        row[AT["is_exact"]] = not (self.silent or self.unmatched)
        row[AT["is_clean"]] = not (
            lacks_letter
            or row[AT["silent_content"]]
            or row[AT["silent_glued"]]
            or row[AT["headless_words"]]
            or row[AT["inner_share"]]
        )
        row[AT["words_per_letter"]] = min((count - first - silent_functions) / size, 4.0) / 2
        row[AT["is_one_word"]] = count - first == 1

    def _describe_links(self, context: Context, candidate: Candidate, lexicon: Lexicon) -> int:
        """Describe the letters that come in order, and give the last word that supplies one."""
        row, letters, starts = self.row, context.taker.letters, context.taker.starts
        initials = joints = adjacent = inner = headless = conflicts = 0
        link, last_giver, size = candidate.link, candidate.first - 1, len(letters)
        if link is not None and candidate.is_anchored:
            row[AT["opens_with_initial"]] = link.first == 0 and link.place == 0
            row[AT["opens_inside_word"]] = link.place > 0
        while link is not None:
            last_giver, spelling, place = link.word, link.spelling, link.place
            word = context.words[last_giver]
            self.silent ^= 1 << last_giver
            self.unmatched ^= (1 << link.end) - (1 << link.first)
            if spelling != word.letters:
                self.aliased += 1
            if word.is_function:
                row[AT["function_givers"]] += 1
            if link.end - link.first == len(spelling) > 1:
                row[AT["has_verbatim_word"]] = True
            if place > 0:
                headless += 1
            previous = -2
            for letter in range(link.first, link.end):
                if previous >= 0:
                    place = spelling.find(letters[letter], previous + 1)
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
                    odds = lexicon.best_joint(spelling, place)
                    row[AT["inner_joint_odds"]] += odds / 2
                    row[AT["worst_joint_odds"]] = min(row[AT["worst_joint_odds"]], odds)
                previous = place
            link = link.following
        row[AT["initial_share"]] = initials / size
        row[AT["joint_share"]] = joints / size
        row[AT["adjacent_share"]] = adjacent / size
        row[AT["inner_share"]] = inner / size
        row[AT["inner_letters"]] = min(inner, 4) / 2
        row[AT["headless_words"]] = headless
        row[AT["aliased_words"]] = self.aliased
        row[AT["case_conflicts"]] = conflicts
        return last_giver

    def _describe_unmatched(self, context: Context) -> bool:
        """Describe the letters that no word gives in order, and say if one is not a digit."""
        row, letters = self.row, context.taker.letters
        size, first_is_unmatched = len(letters), self.unmatched & 1
        if self.silent:
            self._match_out_of_order(context)
        digits = 0
        for index, letter in enumerate(letters):
            if self.unmatched >> index & 1:
                self.lacking += 1
                digits += letter.isdigit()
        row[AT["lacking_letters"]] = min(self.lacking - digits, 4) / 2
        row[AT["lacks_letter"]] = self.lacking > digits
        row[AT["lacks_digit"]] = digits > 0
        row[AT["lacking_share"]] = self.lacking / size
        row[AT["lacks_first"]] = self.unmatched & 1
        row[AT["lacks_last"]] = self.unmatched >> size - 1
        row[AT["moved_share"]] = self.moved / size
        row[AT["first_is_moved"]] = first_is_unmatched and self.moved > 0
        return self.lacking > digits

    def _match_out_of_order(self, context: Context) -> None:
        """Give unmatched letters to the silent words that start with them."""
        letters = context.taker.letters
        for index, word in enumerate(context.words):
            if not self.silent >> index & 1 or word.is_function:
                continue
            for spelling in word.spellings:
                letter = letters.find(spelling[0])
                while letter >= 0 and not self.unmatched >> letter & 1:
                    letter = letters.find(spelling[0], letter + 1)
                if letter < 0:
                    continue
                place = 0
                while place >= 0:
                    self.unmatched ^= 1 << letter
                    self.moved += 1
                    letter += 1
                    if not self.unmatched >> letter & 1:
                        break
                    place = spelling.find(letters[letter], place + 1)
                self.silent ^= 1 << index
                break

    def _describe_silence(self, context: Context, first: int, last_giver: int) -> int:
        """Describe the words that give no letter, and count the function words among them."""
        row, gaps = self.row, context.gaps
        content = glued = slight = function = trailing = capitals = 0
        silent_odds = strangest = 0.0
        for index in range(first, len(context.words)):
            if not self.silent >> index & 1:
                continue
            if context.bracketed >> index & 1:
                row[AT["has_silent_bracket"]] = True
                continue
            word = context.words[index]
            odds = word.odds()
            if odds.belongs < strangest:
                strangest = odds.belongs
            if word.is_function:
                function += 1
            elif word.is_slight:
                slight += 1
            else:
                if gaps[index] == "-" or gaps[index + 1] == "-":
                    glued += 1
                else:
                    content += 1
                silent_odds += odds.silent
                capitals += word.is_capitalised
            trailing += index > last_giver
        row[AT["first_is_silent"]] = self.silent >> first & 1
        row[AT["silent_content"]] = min(content, 6) / 2
        row[AT["has_silent_content"]] = content > 0
        row[AT["silent_glued"]] = min(glued, 4) / 2
        row[AT["silent_slight"]] = min(slight, 4) / 2
        row[AT["silent_function"]] = min(function, 4) / 2
        row[AT["trailing_words"]] = min(trailing, 4) / 2
        row[AT["has_trailing"]] = trailing > 0
        row[AT["silent_capitals"]] = min(capitals, 2)
        row[AT["silent_odds"]] = silent_odds / 2
        row[AT["strangest_silent"]] = strangest
        return function
