"""A user's own list of function words."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from ..errors import file_error
from ..io.source import open_text
from .language import Language, get_language
from .words import WORD

FunctionWords = str | PathLike[str] | Iterable[str]


def load_language(lang: str, function_words: FunctionWords | None) -> Language:
    """Get a language's language. `function_words` is a file of words or the words themselves."""
    if isinstance(function_words, str | PathLike):
        function_words = _read_function_words(Path(function_words))
    return get_language(lang, function_words)


def _read_function_words(path: Path) -> frozenset[str]:
    with open_text(path) as lines:
        words = frozenset(
            word.lower() for line in lines for word in WORD.findall(line.partition("#")[0])
        )
    if not words:
        raise file_error(path, "no function words found; write one word a line")
    return words
