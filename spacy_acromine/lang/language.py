"""A language's function words and stems, and the keys of long forms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from importlib import import_module, resources
from typing import Any

from ..errors import AcromineError
from ..memo import Memo
from .porter import porter_stem
from .words import WORD, fold_word

# Raise this when any key changes: dictionaries then rebuild theirs from the surface forms.
KEY_VERSION = 1

# Ends a step of a path in the candidate tree: some function words, then one content word. It sorts
# before all else in a path, so sorted paths list each subtree in one run.
STEP = "\t"

_SNOWBALL = {
    "ar": "arabic", "da": "danish", "de": "german", "es": "spanish", "fi": "finnish",
    "fr": "french", "hu": "hungarian", "it": "italian", "nb": "norwegian", "nl": "dutch",
    "pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish",
}  # fmt: skip
# spaCy's stop lists hold content words too; the short entries are mostly grammatical.
_LONGEST_BORROWED_FUNCTION_WORD = 4


class Language:
    """Normal forms for one language. Get one from `get_language`."""

    def __init__(self, lang: str, function_words: frozenset[str]) -> None:
        self.lang = lang
        self.function_words = function_words
        self.stems: Memo[str, str] = Memo(self._stem)
        self.function_word_flags: Memo[str, bool] = Memo(self.is_function_word)
        self.path_pieces: Memo[str, str] = Memo(self._path_piece)

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared_language, (self.lang, self.function_words)

    def load(self) -> None:
        """Load the stemmer now, which is slow, rather than in the middle of the work."""
        self._stemmer("")

    def is_function_word(self, word: str) -> bool:
        """Say whether a word only joins others. In capitals it is a name: `vitamin A`, `US`."""
        return word.lower() in self.function_words and not word.isupper()

    def long_key(self, long_form: str) -> str:
        """Give the stems under which a long form's inflections and spacings meet."""
        return " ".join([self.stems[word] for word in WORD.findall(long_form)])

    def _path_piece(self, word: str) -> str:
        return self.stems[word] + (" " if self.is_function_word(word) else STEP)

    def _stem(self, word: str) -> str:
        if word.isalpha() and self.lang != "en":
            # Snowball's rules need the accents that folding removes.
            return fold_word(self._stemmer(word.lower()) or word)
        folded = fold_word(word)
        if len(folded) < 3 or not folded.isalpha():
            return folded or word
        return self._stemmer(folded) or folded

    @cached_property
    def _stemmer(self) -> Callable[[str], str]:
        if self.lang == "en":
            return porter_stem
        if self.lang in _SNOWBALL:
            from nltk.stem.snowball import SnowballStemmer

            return SnowballStemmer(_SNOWBALL[self.lang]).stem
        return str


def get_language(lang: str = "en", function_words: Iterable[str] | None = None) -> Language:
    """Get a language's language, with its own function words unless others are given."""
    words = _default_function_words(lang)
    if function_words is not None:
        words = frozenset(word.lower() for word in function_words)
    return _shared_language(lang, words)


@cache
def _shared_language(lang: str, function_words: frozenset[str]) -> Language:
    return Language(lang, function_words)


@cache
def _default_function_words(lang: str) -> frozenset[str]:
    unknown = AcromineError(f"Unknown language {lang!r}. Use a spaCy code, such as en, es or de.")
    if not (lang.isalpha() and lang.islower()):
        raise unknown
    listing = resources.files("spacy_acromine") / "data" / f"function-words-{lang}.txt"
    if listing.is_file():
        return frozenset(listing.read_text(encoding="utf-8").split())
    try:
        language = import_module("spacy.util").get_lang_class(lang)
    except ImportError:
        raise unknown from None
    stop_words = language.Defaults.stop_words
    return frozenset(word for word in stop_words if len(word) <= _LONGEST_BORROWED_FUNCTION_WORD)


def tree_path(words: Sequence[str], language: Language) -> str:
    """Give the path of the longest candidate that these words hold."""
    return "".join(map(language.path_pieces.__getitem__, reversed(words))).rpartition(STEP)[0]


def candidate_paths(words: Sequence[str], language: Language) -> Iterator[tuple[int, str]]:
    """Yield the length in words and the path of each candidate, shortest first."""
    pieces = language.path_pieces
    path = ""
    for length, word in enumerate(reversed(words), 1):
        path += pieces[word]
        if path[-1] == STEP:
            yield length, path[:-1]


def path_stems(path: str) -> tuple[str, ...]:
    """Give a path's stems in reading order."""
    return tuple(reversed(path.split()))
