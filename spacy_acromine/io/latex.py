"""LaTeX's symbols and accents as characters, by pylatexenc."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from .typography import LOWER, RAISE, tidy

# Exports leave these bare, and mean them as they are. LaTeX would drop the line after a %.
_BARE = re.compile(r"(?<!\\)(?:[%&#]|\$(?=\d[\d,.]*(?:[\s)]|$))|~(?=\d)(?<!\w~))")
_MACRO = re.compile(r"\\(?:href|textcolor)\{[^{}]*\}|\\([A-Za-z]{2,})(\s*\{)?|\\.")
_RAISED = re.compile(r"(?:\\textsuperscript|(?<!\\)\^)\{([^{}]*)\}|(?<=\$)\^(\w)")
_FORMULA = re.compile(r"(?<!\\)\$[^$]+\$|\\\(.+?\\\)")


@lru_cache(maxsize=4096)
def latex_symbol(name: str) -> str | None:
    """The character that a command without arguments prints, if it is known."""
    # The Greek of upgreek and textgreek goes by the names of the formulas' letters.
    for known in (name, re.sub("^(?:text|up)|^Up(.)", lambda x: (x[1] or "").upper(), name)):
        spec = _converter().latex_context.get_macro_spec(known)
        if spec and isinstance(spec.simplify_repl, str) and len(spec.simplify_repl) == 1:
            return spec.simplify_repl
    return _other_symbols().get(f"\\{name}")


@lru_cache(maxsize=4096)
def latex_accent(accent: str, letter: str) -> str:
    """A letter with an accent command, such as `"` or `c`, on it."""
    return unicodedata.normalize("NFC", _converter().latex_to_text(f"\\{accent}{{{letter}}}"))


def latex_text(markup: str) -> str:
    """What a field of BibTeX prints."""

    def known(macro: re.Match[str]) -> str:
        """pylatexenc drops the symbols that it lacks, and some fonts with the words in them."""
        if macro[1] is None:
            return macro[0] if len(macro[0]) == 2 else ""
        symbol = latex_symbol(macro[1])
        if macro[2] and not symbol and not re.search("cite|frac|sqrt|label", macro[1]):
            return "{"
        # The space after a letter's name only ends it, which pylatexenc knows of its own.
        is_lacking = symbol and not _converter().latex_context.get_macro_spec(macro[1])
        return (
            f"{{{symbol}}}{macro[2] or ''}" if is_lacking and symbol not in ("{", "}") else macro[0]
        )

    markup = " ".join(markup.split())
    if not re.search(r"[\\{$~]|--", markup):
        return markup
    markup = _BARE.sub(lambda bare: "∼" if bare[0] == "~" else f"\\{bare[0]}", markup)
    markup = _RAISED.sub(lambda found: RAISE + (found[1] or found[2] or "") + LOWER, markup)
    markup = _FORMULA.sub(lambda formula: re.sub(r"(?<!\\)[_^]", "", formula[0]), markup)
    try:
        text = _converter().latex_to_text(_MACRO.sub(known, markup))
    except (IndexError, TypeError, AttributeError):  # A command that lacks its arguments.
        text = re.sub("[{}]", "", markup)
    return tidy(" ".join(unicodedata.normalize("NFC", text).split()))


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text(math_mode="text")


@cache
def _other_symbols() -> dict[str, str]:
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    names = get_builtin_uni2latex_dict() | {
        60: r"\textless",
        62: r"\textgreater",
        124: r"\textbar",
        95: r"\textunderscore",
    }
    return {name: chr(code) for code, name in sorted(names.items(), reverse=True)}
