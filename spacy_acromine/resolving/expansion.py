"""A text with its short forms written out."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from ..errors import AcromineError
from ..language.inflection import indefinite_article, is_countable_plural, pluralise, singularise
from ..language.words import tidy
from ..matching.weights import load_weights
from ..text.passages import flatten
from ..text.sentences import opens_sentence
from ..text.short_forms import singular
from .mention import Mention

STYLES = ("replace", "both")

_ARTICLE = re.compile(r"\b(?:[Aa]n?)(?= \Z)")
_ONE_OF = re.compile(r"\b(?:an?|one|each|every|this) \Z", re.IGNORECASE)
_FIRST_WORD = re.compile(r"[^\W\d_]+(?![\w'’])")
# `mRNA`, `p53` and `β-catenin` keep their case anywhere.
_CAPITALISABLE = re.compile(r"[^\W\d_A-Z]{2,}\b|a ")
_DEEPEST_NESTING = 3
_LINKS = frozenset({"(", "[", "（", "=", "or", ", or", "(or"})
_LONGEST_LINK = 12
_QUOTES_AND_SPACE = " \"'“”‘"


class Replacement(NamedTuple):
    """A stretch of the old text, and the stretch of the new text that took its place."""

    start_char: int
    end_char: int
    new_start_char: int
    new_end_char: int


class _Side(NamedTuple):
    """How to read a replacement's offsets in one of the two texts."""

    start: Callable[[Replacement], int]
    end: Callable[[Replacement], int]


_OLD = _Side(attrgetter("start_char"), attrgetter("end_char"))
_NEW = _Side(attrgetter("new_start_char"), attrgetter("new_end_char"))


@dataclass(frozen=True)
class Expansion:
    """The new text, and the map between its offsets and the old ones."""

    text: str
    replacements: tuple[Replacement, ...]

    def __str__(self) -> str:
        return self.text

    def to_new(self, start_char: int, end_char: int) -> tuple[int, int]:
        """Map a span of the old text. An edge inside a replacement moves out to take it all."""
        return self._move(start_char, end_char, _OLD, _NEW)

    def to_old(self, start_char: int, end_char: int) -> tuple[int, int]:
        """Map a span of the new text. An edge inside a replacement moves out to take it all."""
        return self._move(start_char, end_char, _NEW, _OLD)

    def _move(self, start: int, end: int, source: _Side, target: _Side) -> tuple[int, int]:
        def moved(offset: int, edge: Callable[[Replacement], int]) -> int:
            index = bisect_left(self.replacements, offset, key=source.start) - 1
            if index < 0:
                return offset
            last = self.replacements[index]
            beyond = offset - source.end(last)
            return target.end(last) + beyond if beyond >= 0 else edge(last)

        return moved(start, target.start), moved(end, target.end)


def expand(
    text: str, mentions: Iterable[Mention], lang: str = "en", style: str = "replace"
) -> Expansion:
    """Write out each mention, except where it stands beside its own long form."""
    if style not in STYLES:
        raise AcromineError(f"`style` must be 'replace' or 'both', not {style!r}.")
    writer = _Writer(text, mentions, lang == "en", style == "both")
    pieces: list[str] = []
    replacements = []
    position = shift = 0
    for mention in writer.mentions:
        if mention.start_char < position:
            continue
        for start, end, new in writer.edits(mention, position):
            pieces += text[position:start], new
            replacements.append(Replacement(start, end, start + shift, start + shift + len(new)))
            position, shift = end, shift + len(new) - (end - start)
    return Expansion("".join([*pieces, text[position:]]), tuple(replacements))


class _Writer:
    def __init__(
        self, text: str, mentions: Iterable[Mention], is_english: bool, keeps_short_form: bool
    ) -> None:
        self._keeps_short_form = keeps_short_form
        self._text = text
        self._is_english = is_english
        self.mentions = sorted(mentions, key=lambda mention: mention.start_char)
        self._starts = [mention.start_char for mention in self.mentions]
        for mention in self.mentions:
            if text[mention.start_char : mention.end_char] != mention.short_form:
                raise AcromineError(
                    f"{mention.short_form!r} at {mention.start_char} is not of this text."
                )
        self._defined_as_plural = {
            mention.long_start_char
            for mention in self.mentions
            if mention.is_definition and _is_plural(mention)
        }

    def edits(self, mention: Mention, floor: int) -> list[tuple[int, int, str]]:
        """Give the stretches to replace for one mention, none of them before `floor`."""
        if mention.is_definition or self._is_beside_long_form(mention):
            return []
        start = mention.start_char
        wording = self._wording(mention, _DEEPEST_NESTING)
        if _CAPITALISABLE.match(wording) and opens_sentence(self._text, start):
            wording = wording[0].upper() + wording[1:]
        if self._keeps_short_form:
            wording += f" ({mention.short_form})"
        edits = [(start, mention.end_char, wording)]
        article = _ARTICLE.search(self._text, max(floor, start - 3), start)
        # A capital A inside a sentence is a label, as in `group A`.
        if (
            article
            and self._is_english
            and (article[0] != "A" or opens_sentence(self._text, article.start()))
        ):
            fitting = article[0][0] + indefinite_article(wording)[1:]
            if fitting != article[0]:
                edits.insert(0, (*article.span(), fitting))
        return edits

    def _wording(self, mention: Mention, depth: int) -> str:
        wording = tidy(self._with_inner_forms(mention, depth))
        if self._owes_its_capital_to_its_place(mention):
            wording = wording[0].lower() + wording[1:]
        if not self._is_english:
            return wording
        if _is_plural(mention):
            return pluralise(wording)
        follows_one = _ONE_OF.search(self._text, max(0, mention.start_char - 7), mention.start_char)
        if mention.long_start_char in self._defined_as_plural or (
            follows_one and not mention.short_form.endswith("S") and is_countable_plural(wording)
        ):
            return singularise(wording)
        return wording

    def _with_inner_forms(self, mention: Mention, depth: int) -> str:
        """Write out the short forms inside a long form, as in `HDL cholesterol`."""
        start, end = mention.long_start_char, mention.long_end_char
        wording = mention.long_form
        if (
            start is None
            or end is None
            or not depth
            or not wording.startswith(self._text[start:end])
        ):
            return wording
        inner = self.mentions[
            bisect_left(self._starts, start) : bisect_right(self._starts, end - 1)
        ]
        for each in reversed(inner):
            if not each.is_definition and each.end_char <= end and each.long_start_char != start:
                new = self._wording(each, depth - 1)
                wording = (
                    wording[: each.start_char - start] + new + wording[each.end_char - start :]
                )
        return wording

    def _owes_its_capital_to_its_place(self, mention: Mention) -> bool:
        long_form, start = mention.long_form, mention.long_start_char
        first = _FIRST_WORD.match(long_form)
        if start is None or first is None or not first[0].istitle() or len(first[0]) < 2:
            return False
        if any(
            word.istitle() and word.isalpha() and len(word) > 2 for word in long_form.split()[1:]
        ):
            return False
        if mention.canonical != long_form and mention.canonical[:3] == long_form[:3].lower():
            return True
        return (
            opens_sentence(self._text, start)
            and first[0].lower() not in load_weights().lexicon.names
        )

    def _is_beside_long_form(self, mention: Mention) -> bool:
        """Catch a definition that was not marked as one, which writing out would double."""
        reach = len(mention.long_form) + _LONGEST_LINK
        before = self._text[max(0, mention.start_char - reach) : mention.start_char]
        after = self._text[mention.end_char : mention.end_char + reach]
        before, after = flatten(tidy(before)), flatten(tidy(after))
        wording = flatten(tidy(mention.long_form)).removesuffix("s")
        _, found, link = before.rpartition(wording or " ")
        if found and _are_linked(link.removeprefix("s"), after):
            return True
        link, found, rest = after.partition(wording or " ")
        return bool(found) and _are_linked(link, rest.removeprefix("s"))


def _are_linked(link: str, rest: str) -> bool:
    """Say whether the text between two names, and that after them, make one gloss the other."""
    link = link.strip(_QUOTES_AND_SPACE)
    if link in _LINKS:
        return True
    # A comma or colon may also start a clause, which then goes on after the second name.
    return link in (",", ":") and rest.lstrip(_QUOTES_AND_SPACE)[:1] in ",;.)]"


def _is_plural(mention: Mention) -> bool:
    return singular(mention.short_form) != mention.short_form
