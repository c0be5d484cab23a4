"""The words that take a short form's place, fitted to the sentence around it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..detect.weights import load_weights
from ..lang.language import Language
from ..resolve.mention import Mention
from ..text.form import form_of
from ..text.passage import Passage
from ..text.text import Text

_DEEPEST_NESTING = 3
_FIRST_WORD = re.compile(r"[^\W\d_]+(?![\w'’])")
# `mRNA`, `p53` and `β-catenin` keep their case anywhere.
_CAPITALISABLE = re.compile(r"[^\W\d_A-Z]{2,}\b|a ")

# A title keeps its capital before a name: `Dr. Lewis`.
_TITLE = re.compile(r"[A-Z][a-z]+\. [A-Z]\Z")

_SINGULAR_BEFORE = re.compile(r"\b(?i:an?|one|each|every|this|single|per|another) \Z")
_SINGULAR_AFTER = re.compile(r"-[a-z]| (?:is|was|has)\b")
_PLURAL_BEFORE = re.compile(r"\b(?i:these|those|many|several|both|all|two|three|[2-9]|\d\d+) \Z")
_PLURAL_AFTER = re.compile(r" (?:are|were|have)\b")

_OTHER_SCRIPT = re.compile("[\u0400-\u1cff\u2e80-\ud7ff]")

_GENOTYPE = re.compile(r"(?<=\w)[-+−–]/[-+−–]\Z")
_STATES_GENOTYPE = re.compile(r"(?i)[-+−–]/|null|defici|knock|zygo|wild|lack|mutant|delet|disrupt")

_LINKS = frozenset({"(", "[", "（", "=", "or", ", or", "(or"})
_LONGEST_LINK = 12
_QUOTES_AND_SPACE = " \n-\"'“”‘"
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

    def __init__(self, text: Text, mentions: Sequence[Mention]) -> None:
        self._seen = text
        self._text = text.clean
        self._language = text.language
        self._mentions = mentions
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
        is_opening = self._seen.opens_sentence(start) or bool(_TITLE.match(text, start, end + 2))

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
        after = text[end : end + reach]
        words, words_before, words_after = _without_doubles(before, words, after, self._language)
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
        language = self._language
        if mention.long_start_char is not None and not _is_genitive(self._seen, mention.start_char):
            long_form = base_form(long_form, self._seen, mention.long_start_char)
        # Mentions do not say their language, so another script may come as English.
        if not language.inflects or _OTHER_SCRIPT.search(long_form):
            return long_form
        if _is_plural(mention):
            return language.plural(long_form)
        return language.singular(long_form) if self._needs_singular(mention) else long_form

    def _needs_singular(self, mention: Mention) -> bool:
        """Say whether a plural long form would be wrong for this short form, which has no `s`."""
        is_defined_as_plural = self._is_defined_as_plural.get(mention.long_form)
        if is_defined_as_plural:
            return True
        if mention.short_form.endswith("S") and mention.long_form.endswith(("ces", "ies")):
            return False
        if not self._language.is_countable_plural(mention.long_form):
            return False
        text, start, end = self._text, mention.start_char, mention.end_char
        floor = max(0, start - 9)
        if _SINGULAR_BEFORE.search(text, floor, start) or _SINGULAR_AFTER.match(text, end):
            return True
        # A glossary or a dictionary has the right number. Words from elsewhere in the text may not.
        is_listed = mention.source == "glossary" or (
            mention.source == "context" and mention.long_start_char is None
        )
        return (
            is_defined_as_plural is None
            and not is_listed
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
                if new := _without_doubles(before, new, after, self._language)[0]:
                    words = before + new + after
        return words

    def _owes_its_capital_to_its_place(self, mention: Mention) -> bool:
        long_form, start = mention.long_form, mention.long_start_char
        first = _FIRST_WORD.match(long_form)
        if first is None or not first[0].istitle() or len(first[0]) < 2:
            return False
        if self._language.capitalises_nouns:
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
            return self._seen.opens_sentence(start)
        # The definition is in another piece, where a known word most likely opened a sentence.
        return mention.source in ("letters", "dictionary") and lexicon.commonness(word) > 0

    def _is_beside_long_form(self, mention: Mention) -> bool:
        """Catch a definition that was not marked as one, which writing out would double."""
        reach = len(mention.long_form) + _LONGEST_LINK
        before = self._text[max(0, mention.start_char - reach) : mention.start_char]
        after = self._text[mention.end_char : mention.end_char + reach]
        found = Passage(before).find(mention.long_form)
        if found and _are_linked(before[found[1] :], after):
            return True
        found = Passage(after).find(mention.long_form)
        return found is not None and _are_linked(after[: found[0]], after[found[1] :])

    def _ends_sentence(self, mention: Mention) -> bool:
        following = _NEXT_SENTENCE.match(self._text, mention.end_char)
        if following is None or following[1] is None:
            return following is not None
        word, goes_on_in_capitals = following.groups()
        if self._language.word(word.lower()).is_function:
            return True
        if self._language.capitalises_nouns:
            return False
        if mention.short_form.islower():
            return not word.isupper()
        is_common = self._language.word(word).is_common
        return is_common and not (goes_on_in_capitals or word in _NAME_WORDS)


def base_form(long_form: str, text: Text, start: int) -> str:
    """Undo the case in which a long form was defined, as in `des Bundesamtes`."""
    return text.language.without_genitive(long_form) if _is_genitive(text, start) else long_form


def _is_genitive(text: Text, start: int) -> bool:
    before = text.clean[max(0, start - 12) : start].rstrip(' "„“»«')
    return text.language.is_genitive_after(before.rpartition(" ")[2])


def _without_doubles(
    before: str, words: str, after: str, language: Language
) -> tuple[str, str, str]:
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
            singulars = {language.singular(each.lower()) for each in (neighbours, ending)}
            if len(ending) > 1 and len(singulars) == 1:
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
    return form_of(mention.short_form).is_plural
