"""The words that take a short form's place, fitted to the sentence around it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..detect.weights import load_weights
from ..lang.inflection import is_countable_plural, pluralise, singularise
from ..resolve.mention import Mention
from ..resolve.roles import is_word
from ..text.passages import flatten
from ..text.sentences import opens_sentence
from ..text.short_forms import singular

_DEEPEST_NESTING = 3
_FIRST_WORD = re.compile(r"[^\W\d_]+(?![\w'’])")
# `mRNA`, `p53` and `β-catenin` keep their case anywhere.
_CAPITALISABLE = re.compile(r"[^\W\d_A-Z]{2,}\b|a ")

_SINGULAR_BEFORE = re.compile(r"\b(?i:an?|one|each|every|this|single|per|another) \Z")
_SINGULAR_AFTER = re.compile(r"-[a-z]| (?:is|was|has)\b")
_PLURAL_BEFORE = re.compile(r"\b(?i:these|those|many|several|both|all|two|three|[2-9]|\d\d+) \Z")
_PLURAL_AFTER = re.compile(r" (?:are|were|have)\b")

_GENOTYPE = re.compile(r"(?<=\w)[-+−–]/[-+−–]\Z")
_STATES_GENOTYPE = re.compile(r"(?i)[-+−–]/|null|defici|knock|zygo|wild|lack|mutant|delet|disrupt")

_LINKS = frozenset({"(", "[", "（", "=", "or", ", or", "(or"})
_LONGEST_LINK = 12
_QUOTES_AND_SPACE = " \"'“”‘"
_GAP = re.compile(r"[ -]")

_NEXT_SENTENCE = re.compile(r"[\"”’)]*(?:\s*\Z|\s*\n| [\"“(]?([A-Z]\w*)( [A-Z][a-z])?)")
# After `U.S.`, these go on with a name.
_NAME_WORDS = frozenset({"Army", "Navy", "Congress", "Senate", "Government", "President", "Patent"})


class Phrase(NamedTuple):
    """What to write for a mention."""

    words: str
    # Gives any spelling of the long form the case and number that `words` have.
    shape: Callable[[str], str]
    # The first and last words of the long form, where the text already has them there.
    words_before: str
    words_after: str
    # The short form's last full stop is also the sentence's.
    ends_sentence: bool


class Phraser:
    """Phrases the mentions of one clean text, which are given in order."""

    def __init__(self, text: str, mentions: Sequence[Mention], is_english: bool) -> None:
        self._text = text
        self._mentions = mentions
        self._is_english = is_english
        self._starts = [mention.start_char for mention in mentions]
        self._is_defined_as_plural = {
            mention.long_form: _is_plural(mention) for mention in mentions if mention.is_definition
        }
        # Where the last phrase went, and its words.
        self._last = -1, ""

    def phrase(self, mention: Mention) -> Phrase | None:
        """Give the next mention's phrase, or none if its long form stands beside it."""
        if self._is_beside_long_form(mention):
            return None
        text, start, end = self._text, mention.start_char, mention.end_char
        is_opening = opens_sentence(text, start)

        def shape(long_form: str) -> str:
            words = self._inflected(mention, long_form) + _unstated_genotype(mention)
            return (
                words[0].upper() + words[1:]
                if is_opening and _CAPITALISABLE.match(words)
                else words
            )

        words = shape(self._with_inner_forms(mention, _DEEPEST_NESTING))
        reach = len(words) + 2
        last_end, last_words = self._last
        is_after_last = last_end == start - 1
        before = (
            last_words + text[last_end] if is_after_last else text[max(0, start - reach) : start]
        )
        words, words_before, words_after = _without_doubles(before, words, text[end : end + reach])
        if not words:
            return None
        for ending in (".", "'s", "’s"):
            if text.startswith(ending, end):
                words = words.removesuffix(ending)
        self._last = end, words
        ends_sentence = mention.short_form.endswith(".") and self._ends_sentence(mention)
        return Phrase(words, shape, words_before, words_after, ends_sentence)

    def _inflected(self, mention: Mention, long_form: str) -> str:
        if self._owes_its_capital_to_its_place(mention):
            long_form = long_form[0].lower() + long_form[1:]
        if not self._is_english:
            return long_form
        if _is_plural(mention):
            return pluralise(long_form)
        return singularise(long_form) if self._needs_singular(mention) else long_form

    def _needs_singular(self, mention: Mention) -> bool:
        """Say whether a plural long form would be wrong for this short form, which has no `s`."""
        is_defined_as_plural = self._is_defined_as_plural.get(mention.long_form)
        if is_defined_as_plural:
            return True
        if mention.short_form.endswith("S") and mention.long_form.endswith(("ces", "ies")):
            return False
        if not is_countable_plural(mention.long_form):
            return False
        text, start, end = self._text, mention.start_char, mention.end_char
        floor = max(0, start - 9)
        if _SINGULAR_BEFORE.search(text, floor, start) or _SINGULAR_AFTER.match(text, end):
            return True
        # Without the definition or the user's word for it, only the sentence can ask for a plural.
        return (
            is_defined_as_plural is None
            and mention.source != "glossary"
            and not (_PLURAL_BEFORE.search(text, floor, start) or _PLURAL_AFTER.match(text, end))
        )

    def _with_inner_forms(self, mention: Mention, depth: int) -> str:
        """Write out the short forms inside a long form, as in `HDL cholesterol`."""
        start, end, words = mention.long_start_char, mention.long_end_char, mention.long_form
        if start is None or end is None or not depth or not words.startswith(self._text[start:end]):
            return words
        inner = self._mentions[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        for each in reversed(inner):
            if not each.is_definition and each.end_char <= end and each.long_start_char != start:
                before, after = words[: each.start_char - start], words[each.end_char - start :]
                new = self._inflected(each, self._with_inner_forms(each, depth - 1))
                if new := _without_doubles(before, new, after)[0]:
                    words = before + new + after
        return words

    def _owes_its_capital_to_its_place(self, mention: Mention) -> bool:
        long_form, start = mention.long_form, mention.long_start_char
        first = _FIRST_WORD.match(long_form)
        if first is None or not first[0].istitle() or len(first[0]) < 2:
            return False
        if any(
            word.istitle() and word.isalpha() and len(word) > 2 for word in long_form.split()[1:]
        ):
            return False
        if mention.canonical != long_form and mention.canonical[:3] == long_form[:3].lower():
            return True
        lexicon, word = load_weights().lexicon, first[0].lower()
        if word in lexicon.names:
            return False
        if start is not None:
            return opens_sentence(self._text, start)
        # The definition is in another piece, where a known word most likely opened a sentence.
        return mention.source in ("letters", "dictionary") and lexicon.commonness(word) > 0

    def _is_beside_long_form(self, mention: Mention) -> bool:
        """Catch a definition that was not marked as one, which writing out would double."""
        reach = len(mention.long_form) + _LONGEST_LINK
        before = flatten(self._text[max(0, mention.start_char - reach) : mention.start_char])
        after = flatten(self._text[mention.end_char : mention.end_char + reach])
        wording = flatten(mention.long_form).removesuffix("s")
        _, found, link = before.rpartition(wording or " ")
        if found and _are_linked(link.removeprefix("s"), after):
            return True
        link, found, rest = after.partition(wording or " ")
        return bool(found) and _are_linked(link, rest.removeprefix("s"))

    def _ends_sentence(self, mention: Mention) -> bool:
        following = _NEXT_SENTENCE.match(self._text, mention.end_char)
        if following is None or following[1] is None:
            return following is not None
        word, goes_on_in_capitals = following.groups()
        if word.lower() in ("the", "a", "an", "in", "we", "it", "this"):
            return True
        if mention.short_form.islower():
            return not word.isupper()
        return is_word(word) and not (goes_on_in_capitals or word in _NAME_WORDS)


def _without_doubles(before: str, words: str, after: str) -> tuple[str, str, str]:
    """Cut off the words that stand next to them anyway, as `virus` does in `the HIV virus`.

    Gives what is left, and the stretches of `before` and `after` that hold the rest.
    """
    own, previous, following = _GAP.split(words), _GAP.split(before), _GAP.split(after)
    words_before = words_after = ""
    if not previous[-1]:
        for count in range(min(len(own), len(previous) - 1), 0, -1):
            neighbours = " ".join(previous[-count - 1 : -1]).lstrip('(["“').rpartition("\n")[2]
            if neighbours.lower() == " ".join(own[:count]).lower():
                words_before, words = before[-len(neighbours) - 1 :], words[len(neighbours) + 1 :]
                own = own[count:]
                break
    if not following[0]:
        for count in range(min(len(own), len(following) - 1), 0, -1):
            ending = " ".join(own[-count:])
            neighbours = re.sub(r"(?s)[^\w ].*", "", " ".join(following[1 : count + 1]))
            if len(ending) > 1 and singularise(neighbours.lower()) == singularise(ending.lower()):
                words_after, words = after[: len(neighbours) + 1], words[: -len(ending) - 1]
                break
    return words, words_before, words_after


def _are_linked(link: str, rest: str) -> bool:
    """Say whether the text between two names, and that after them, make one gloss the other."""
    link = link.strip(_QUOTES_AND_SPACE)
    if link in _LINKS:
        return True
    # A comma or colon may also start a clause, which then goes on after the second name.
    return link in (",", ":") and rest.lstrip(_QUOTES_AND_SPACE)[:1] in ",;.)]"


def _unstated_genotype(mention: Mention) -> str:
    """Give the `-/-` of `leptin (Lep-/-)`, without which a knockout would read as the gene."""
    genotype = _GENOTYPE.search(mention.short_form)
    return genotype[0] if genotype and not _STATES_GENOTYPE.search(mention.long_form) else ""


def _is_plural(mention: Mention) -> bool:
    return singular(mention.short_form) != mention.short_form
