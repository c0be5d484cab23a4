"""A text with its short forms written out."""

import html
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from ..errors import AcromineError
from ..lang.language import Language, get_language
from ..lang.words import tidy
from ..resolve.mention import Mention
from ..text.brackets import is_balanced
from ..text.text import Text
from ..text.view import clean_view
from .phrasing import Phrase, Phraser

STYLES = ("replace", "both")

_ARTICLE = re.compile(r"\b(?:[Aa]n?)(?= \Z)")
_MARKUP = re.compile(r"[<&\\$*_`{}]")
_TAG = re.compile(r"<(/?)(\w+)[^<>]*>")
_LINK_OR_CITATION = re.compile(r"<a\b|\]\(|\\(?:cite|href|footnote|label)|\n")
_IS_HTML = re.compile(r"</[a-z]+\d?>")
_IS_LATEX = re.compile(r"\\(?:[a-z]{3,}\{|[%&])")
_LATEX_SPECIAL = re.compile(r"[&%#_$]")
# What is written there is a key or a formula, in which words would not do.
_OPENS_KEY = re.compile(r"(?:\\(?:[Aa]c[a-z]{0,7}|[Gg]ls[a-z]*)\*?\{|\$)\Z")
_UNSPACED = "[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]"
_SPACE_IN_UNSPACED = re.compile(f"(?<={_UNSPACED}) | (?={_UNSPACED})")
_ENDS_UNSPACED = re.compile(rf"{_UNSPACED}\Z")
_LINK_LABEL = re.compile(r"^\[[^\[\]\n]{1,40}\](?=:)", re.MULTILINE)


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
    ordered = sorted(mentions, key=attrgetter("start_char"))
    for mention in ordered:
        if text[mention.start_char : mention.end_char] != mention.short_form:
            raise AcromineError(
                f"{mention.short_form!r} at {mention.start_char} is not of this text."
            )
    if all(mention.is_definition for mention in ordered):
        return Expansion(text, ())
    pieces: list[str] = []
    replacements = []
    position = shift = 0
    writer = _Writer(Text(text, get_language(lang)), style == "both")
    for start, end, new in writer.edits(ordered):
        if start >= position:
            pieces += text[position:start], new
            replacements.append(Replacement(start, end, start + shift, start + shift + len(new)))
            position, shift = end, shift + len(new) - (end - start)
    return Expansion("".join([*pieces, text[position:]]), tuple(replacements))


class _Writer:
    """Finds the words in the clean view, and puts them into the text with its markup intact."""

    def __init__(self, text: Text, keeps_short_form: bool) -> None:
        self._seen = text
        self._text = text.source
        self._view = text.view
        self._language = text.language
        self._keeps_short_form = keeps_short_form

    def edits(self, mentions: list[Mention]) -> Iterator[tuple[int, int, str]]:
        """Yield the stretches to replace, in order, each with its new text."""
        seen = list(map(self._as_seen, mentions))
        phraser = Phraser(self._seen, seen)
        for mention, in_view in zip(mentions, seen, strict=True):
            if self._may_replace(mention) and (phrase := phraser.phrase(in_view)):
                yield from self._article(in_view.start_char, phrase)
                yield self._replacement(mention, phrase)

    def _as_seen(self, mention: Mention) -> Mention:
        """Give a mention as it is in the view, with its long form on one line."""
        view, long_form = self._view, mention.long_form
        start, end = view.clean_span(mention.start_char, mention.end_char)
        long_start, long_end = mention.long_start_char, mention.long_end_char
        if long_start is None or long_end is None:
            if mention.source != "glossary":
                long_form = clean_view(long_form, self._language).text
        else:
            written = self._text[long_start:long_end]
            long_start, long_end = view.clean_span(long_start, long_end)
            if long_form.startswith(written):
                long_form = view.text[long_start:long_end] + long_form[len(written) :]
        return replace(
            mention,
            short_form=view.text[start:end],
            start_char=start,
            end_char=end,
            long_form=tidy(long_form),
            long_start_char=long_start,
            long_end_char=long_end,
        )

    def _may_replace(self, mention: Mention) -> bool:
        text, start, end = self._text, mention.start_char, mention.end_char
        return (
            not mention.is_definition
            and _has_whole_markup(mention.short_form)
            and not _OPENS_KEY.search(text, max(0, start - 14), start)
            and not (text[start - 1 : start] == "[" and text[start - 1 : end + 1] in self._labels)
        )

    def _article(self, start: int, phrase: Phrase) -> Iterator[tuple[int, int, str]]:
        seen = self._view.text
        article = _ARTICLE.search(seen, max(0, start - 3), start)
        needed = self._language.indefinite_article(phrase.words) if article else None
        if not (article and needed) or phrase.words_before:
            return
        fitting = article[0][0] + needed[1:]
        # A capital A inside a sentence is a label, as in `group A`.
        if fitting != article[0] and (
            article[0] != "A" or self._seen.opens_sentence(article.start())
        ):
            yield *self._view.span(*article.span()), fitting

    def _replacement(self, mention: Mention, phrase: Phrase) -> tuple[int, int, str]:
        start, end = mention.start_char, mention.end_char
        new = phrase.shape(mention.long_form)
        if new == phrase.words:
            new = self._escaped(new)
        elif not _shows(new, phrase.words, self._language):
            # The view puts a space where the script changes.
            new = self._escaped(_SPACE_IN_UNSPACED.sub("", phrase.words))
        # Words that the text has beside the short form are taken in, unless markup parts them.
        if self._text.endswith(phrase.words_before, 0, start):
            start, new = start - len(phrase.words_before), phrase.words_before + new
        if self._text.startswith(phrase.words_after, end):
            end, new = end + len(phrase.words_after), new + phrase.words_after
        if self._keeps_short_form:
            is_spaced = self._language.is_spaced and not _ENDS_UNSPACED.search(new)
            new += f" ({mention.short_form})" if is_spaced else f"（{mention.short_form}）"
        return start, end, new + "." * (phrase.ends_sentence and not new.endswith("."))

    def _escaped(self, words: str) -> str:
        if not re.search(r"[<&%#_$]", words):
            return words
        if self._markup_language == "latex":
            return _LATEX_SPECIAL.sub(r"\\\g<0>", words)
        return html.escape(words, quote=False) if self._markup_language == "html" else words

    @cached_property
    def _markup_language(self) -> str | None:
        if _IS_HTML.search(self._text):
            return "html"
        return "latex" if _IS_LATEX.search(self._text) else None

    @cached_property
    def _labels(self) -> set[str]:
        """The labels of Markdown's reference links."""
        return set(_LINK_LABEL.findall(self._text))


def _shows(written: str, words: str, language: Language) -> bool:
    """Say whether a long form, as its author marked it up, may be copied to give these words."""
    return (
        not _LINK_OR_CITATION.search(written)
        and _has_whole_markup(written)
        and clean_view(written, language).text == words
    )


def _has_whole_markup(written: str) -> bool:
    """Say whether all markup that opens in a stretch closes there, and the reverse."""
    if not _MARKUP.search(written):
        return True
    tags = "".join(")" if closes else "(" for closes, _ in _TAG.findall(written))
    return (
        is_balanced(tags)
        and is_balanced(written)
        and not any(written.count(mark) % 2 for mark in ("$", "*", "**", "`"))
    )
