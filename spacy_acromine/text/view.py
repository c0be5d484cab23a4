"""The clean view of a text: what a reader sees, with a map back to what was written."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, partial
from html import unescape
from string import ascii_letters, digits
from typing import NamedTuple

from ..lang.language import Language
from ..lang.words import UNSPACED
from .edits import Edit, Rewrite
from .lines import join_wrapped_lines
from .markup import (
    hide_code_blocks,
    hide_indented_code,
    hide_inline_code,
    strip_html,
    strip_latex,
    strip_markdown,
)
from .references import (
    SUPERSCRIPT,
    drop_citations,
    hide_addresses,
    hide_identifiers,
    settle_superscripts,
)


class View(NamedTuple):
    """A text without its markup, citations and typographic noise.

    In `text`, a newline ends a heading, a paragraph or a list line, and a tab ends a table cell.
    It is the very string that was given, if that was clean.
    """

    text: str
    rewrites: tuple[Rewrite, ...] = ()

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Give the stretch of the original that a stretch of the view shows."""
        for rewrite in reversed(self.rewrites):
            start, end = rewrite.source_span(start, end)
        return start, end

    def clean_span(self, start: int, end: int) -> tuple[int, int]:
        """Give the stretch of the view that shows a stretch of the original."""
        for rewrite in self.rewrites:
            start, end = rewrite.new_span(start, end)
        return start, end


def clean_view(text: str, language: Language) -> View:
    """Make the view in which sites and mentions are found."""
    rewrites: tuple[Rewrite, ...] = ()
    signs = _signs(text)
    for is_needed, step in _steps(language):
        if (is_needed is None or is_needed(signs)) and (edits := step(text)):
            rewrites += (Rewrite(text, edits),)
            text = rewrites[-1].text
            signs = _signs(text)
    return View(text, rewrites)


_ORDINARY = (ascii_letters + digits + " .,;:-+=%/'\"").encode()


def _signs(text: str) -> str:
    """Give a text less its ordinary characters. Little is left, so searching that is quick."""
    return text.encode(errors="replace").translate(None, _ORDINARY).decode()


# A UTF-8 lead byte and a continuation byte, as Latin-1 or Windows-1252 shows them. `Å²` is
# more likely a unit.
_MOJIBAKE = re.compile("[Â-ÅÎ-Ñâãï][\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™](?<!Å[²³])")
_NON_ASCII_RUN = re.compile(r"[^\x00-\x7f]{2,}")


def _mend_mojibake(text: str) -> list[Edit]:
    edits = []
    for run in _NON_ASCII_RUN.finditer(text):
        if _MOJIBAKE.search(run[0]):
            from ftfy import fix_encoding

            # ftfy also judges by the characters around a run.
            start, end = run.span()
            before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
            if (mended := fix_encoding(before + run[0] + after)[1:-1]) != run[0]:
                edits.append(Edit(start, end, mended))
    return edits


_INVISIBLE = (
    "\x02\xad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff\ufffe"
)
_SPACES = (
    "\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
)
_PLAIN = (
    dict.fromkeys(_INVISIBLE + "®™℠†‡", "")
    | dict.fromkeys(_SPACES, " ")
    | dict.fromkeys("‐‑‒−⁃﹣－", "-")
    | dict.fromkeys("\r\v\f\x85\u2028", "\n")
    | {"\u2029": "\n\n"}
)
# Ligatures, subscript digits, and full-width and mathematical letters.
_COMPATIBLE = "ﬀ-ﬆ₀-₉０-９Ａ-Ｚａ-ｚ\U0001d400-\U0001d7ff"
_ODD = re.compile(f"[{''.join(_PLAIN)}{_COMPATIBLE}–]")
_CHANGE_OF_SCRIPT = re.compile(f"[{UNSPACED}](?=[A-Za-z])|[A-Za-z](?=[{UNSPACED}])")
# An en dash is a hyphen in `dose–response`, but not between spaces or in the panels `A–C`.
_JOINING_DASH = re.compile(r"(?<=\S)(?!(?<=\b[A-Za-z]).[A-Za-z]\b).(?=[^ ])", re.DOTALL)
_LINE_END = re.compile(r"[ \t]*\r?\n[ \t]*")


def _plain_characters(text: str) -> list[Edit]:
    edits = []
    for odd in _ODD.finditer(text):
        character, (start, end) = odd[0], odd.span()
        if character == "–":
            if _JOINING_DASH.match(text, start):
                edits.append(Edit(start, end, "-"))
        elif character == "\r" and text.startswith("\n", end):
            edits.append(Edit(start, end))
        elif character == "\xad" and (line_end := _LINE_END.match(text, end)):
            edits.append(Edit(start, line_end.end()))
        elif character in _PLAIN:
            edits.append(Edit(start, end, _PLAIN[character]))
        else:
            edits.append(Edit(start, end, unicodedata.normalize("NFKC", character)))
    return edits


def _part_scripts(text: str) -> list[Edit]:
    """Put a space between Latin letters and a script that is written without spaces."""
    return [Edit(last.end(), last.end(), " ") for last in _CHANGE_OF_SCRIPT.finditer(text)]


_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,30});")


def _decode_entities(text: str) -> list[Edit]:
    edits = []
    for entity in _ENTITY.finditer(text):
        # `unescape` also decodes the start of an unknown name, and then leaves its semicolon.
        if not (decoded := unescape(f"&{entity[1]};"))[1:].endswith(";"):
            plain = Rewrite(decoded, _plain_characters(decoded)).text
            is_hyphen = plain == "–" and text[entity.start() - 1 : entity.start()].strip()
            edits.append(Edit(*entity.span(), "-" if is_hyphen else plain))
    return edits


_WHITE_SPACE = re.compile(r"\s{2,}")
_SPACED_LINE_END = re.compile(r"\n(?: |(?<= \n))")
_FIRST_COLUMN = re.compile(r"^(?:\S{1,3} )?\S{0,17}[^\s.,:;]\Z", re.MULTILINE)


def _single_spaces(text: str) -> list[Edit]:
    if not ("  " in text or "\t" in text or _SPACED_LINE_END.search(text)):
        return []
    edits = []
    for gap in _WHITE_SPACE.finditer(text):
        start, end = gap.span()
        if "\n" in gap[0]:
            plain = "\n" * min(2, gap[0].count("\n"))
        elif "\t" in gap[0] or _is_after_first_column(text, start, end):
            plain = "\t"
        else:
            plain = " "
        if plain != gap[0]:
            edits.append(Edit(start, end, plain))
    return edits


def _is_after_first_column(text: str, start: int, end: int) -> bool:
    """Recognise the gap of `ALT   alanine aminotransferase`."""
    first = _FIRST_COLUMN.search(text, max(0, start - 22), start)
    if first is None or text.startswith("(", end):
        return False
    return end - start > 2 or not (first[0].isalpha() and first[0][1:].islower())


def _any_of(signs: str) -> Callable[[str], object]:
    return re.compile(f"[{signs}]").search


_Step = tuple[Callable[[str], object] | None, Callable[[str], list[Edit]]]


@cache
def _steps(language: Language) -> tuple[_Step, ...]:
    """List each step, after the search among a text's signs that shows whether it can have work.

    Lines are joined while they still have the lengths at which they were wrapped, and addresses are
    hidden before their slashes and underscores can be taken for markup.
    """
    return (
        (_MOJIBAKE.search, _mend_mojibake),
        (_ODD.search, _plain_characters),
        (_any_of(r"`~>\\"), hide_code_blocks),
        (re.compile("\n\n").search, hide_indented_code),
        (_any_of("\n"), partial(join_wrapped_lines, language=language)),
        (_any_of("`"), hide_inline_code),
        (None, hide_addresses),
        (_any_of(">"), strip_html),
        (_any_of(r"\\$~{"), strip_latex),
        (re.compile(r"[#|*_~^]|\][(\[]|\]\ufffc").search, strip_markdown),
        (_any_of("&"), _decode_entities),
        (_any_of("_$"), hide_identifiers),
        (_any_of(UNSPACED), _part_scripts),
        (None, _single_spaces),
        (SUPERSCRIPT.search, settle_superscripts),
        (None, drop_citations),
    )
