"""A document as every step reads it. Each thing is found once, when it is first asked for."""

import re
from bisect import bisect_right
from collections.abc import Collection
from itertools import chain, filterfalse
from operator import attrgetter

from ..lang.language import Language
from ..lang.tables import GREEK
from ..memo import Lazy, Memo
from . import sentences
from .brackets import find_brackets
from .form import Form, form_of
from .occurrences import find_occurrences
from .parts import Parts
from .passage import Passage, cut_passages
from .view import clean_view

# Every look around a place is bounded, so that time grows linearly with the text.
_LONGEST_BRACKET = 300
_SENTENCE_REACH = 200
_LONGEST_TOKEN = 80
_NO_MARKS = bytes.maketrans(b'()[],;:?!"', b" " * 10)
# Pieces with a capital, joined by hyphens, and then perhaps a number or a Greek letter.
_CAPITALISED = r"(?![A-Z][a-z]{2,}\b)[^\W_]*[A-ZÀ-ÖØ-ÞА-Я][^\W_]*"
_GREEK = f"(?:[α-ω]|{'|'.join(GREEK)})"
_FORM = re.compile(
    rf"(?<!\w)(?:\d-)?{_CAPITALISED}(?:[-&]{_CAPITALISED})*"
    rf"(?:-(?:\d+(?:{_GREEK}|[a-z])?|{_GREEK}\d?)\b)?"
)
_START = attrgetter("start")


class Text:
    """A text's clean view. All offsets are those of `clean`; `span` maps them to `source`."""

    def __init__(self, source: str, language: Language) -> None:
        self.source = source
        self.language = language
        self.view = clean_view(source, language)
        self.clean = self.view.text
        self.span = self.view.span

    @Lazy
    def brackets(self) -> list[tuple[int, int]]:
        """Where each pair of brackets opens and closes, in the order in which they close."""
        return find_brackets(self.clean, _LONGEST_BRACKET)

    @Lazy
    def tokens(self) -> set[str]:
        """The distinct stretches between spaces, brackets and commas: `LPS-induced`, `b.i.d.`."""
        return set(self.clean.encode(errors="replace").translate(_NO_MARKS).decode().split())

    @Lazy
    def forms(self) -> list[tuple[int, Form]]:
        """The start of each thing whose shape says that it is a short form.

        That is `IL-6`, `RT-PCR`, `O&M`, the `TNF` of `anti-TNF`, and both halves of `CT/MRI`.
        """
        evident = map(_EVIDENT.__getitem__, filterfalse(str.islower, self.tokens))
        found = self.occurrences(set(chain.from_iterable(evident)))
        return [(start, form_of(form)) for start, form in found]

    def occurrences(self, forms: Collection[str]) -> list[tuple[int, str]]:
        """Give the start of each of these forms that stands free. The longest at a place wins."""
        return find_occurrences(self.clean, forms)

    @Lazy
    def passages(self) -> list[Passage]:
        return cut_passages(self.clean)

    def passage(self, position: int) -> Passage:
        return self.passages[bisect_right(self.passages, position, key=_START) - 1]

    def sentence(self, position: int, reach: int = _SENTENCE_REACH) -> tuple[int, int]:
        """Give the start and end of the sentence at a position, within `reach` of it."""
        end = sentences.sentence_end(self.clean, position, reach, self.language)
        return self.sentence_start(position + 1, reach), end

    def sentence_start(self, end: int, reach: int = _SENTENCE_REACH) -> int:
        """Find the start of the sentence that runs up to `end`."""
        return sentences.sentence_start(self.clean, end, reach, self.language)

    def opens_sentence(self, position: int) -> bool:
        """Say whether a word at this position would be written with a capital."""
        return sentences.opens_sentence(self.clean, position, self.language)

    @Lazy
    def parts(self) -> Parts:
        return Parts(self.source, self.view)


def _evident_forms(token: str) -> tuple[str, ...]:
    forms = _FORM.findall(token) if len(token) <= _LONGEST_TOKEN else ()
    return tuple(form for form in forms if form_of(form).is_evident)


_EVIDENT = Memo(_evident_forms)
