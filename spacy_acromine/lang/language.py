"""A language's tables put to use, and what they say of one word."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..errors import AcromineError
from ..memo import Lazy, Memo
from . import inflection
from .porter import porter_stem
from .role_cues import RoleCues
from .table import FOLDER, read_table
from .tables import INTERNATIONAL_DOTTED_WORDS, NUMERALS
from .words import WORD, fold_word, with_greek_letters, with_greek_names

if TYPE_CHECKING:
    from .vectors import WordVectors

# Raise this when any key changes: dictionaries then rebuild theirs from the surface forms.
KEY_VERSION = 1

# Ends a step of a path in the candidate tree: some function words, then one content word. It sorts
# before all else in a path, so sorted paths list each subtree in one run.
STEP = "\t"

# spaCy's stop lists hold content words too; the short entries are mostly grammatical.
_LONGEST_BORROWED_FUNCTION_WORD = 4


class Word:
    """What is known of one word. Get it from `Language.word`, which makes each once."""

    def __init__(self, text: str, language: "Language") -> None:
        self._language = language
        self.text = text
        self.lower = text.lower()
        # Its letters and digits in lower case, without accents or a possessive ending.
        self.letters = fold_word(text) or text
        # It only joins other words. In capitals it is a name: `vitamin A`, `US`.
        self.is_function = self.lower in language.function_words and not text.isupper()

    @Lazy
    def stem(self) -> str:
        language = self._language
        if self.text.isalpha() and language.table.stemmer != "porter":
            # Snowball's rules need the accents that folding removes.
            return fold_word(language.stemmer(self.lower) or self.text)
        if len(self.letters) < 3 or not self.letters.isalpha():
            return self.letters
        return language.stemmer(self.letters) or self.letters

    @Lazy
    def path_piece(self) -> str:
        return self.stem + (" " if self.is_function else STEP)

    @Lazy
    def spellings(self) -> tuple[str, ...]:
        """Its letters, then the other strings that may stand for it: `α`, `na`, `2` and `ii`."""
        letters, language = self.letters, self._language
        others = [with_greek_letters(letters), with_greek_names(letters)]
        others += language.signs.get(letters, ())
        for prefix, sign in language.prefix_signs.items():
            if letters.startswith(prefix):
                others.append(sign + letters[len(prefix) :])
        return tuple(dict.fromkeys([letters, *others]))

    @Lazy
    def is_common(self) -> bool:
        """Whether these letters are first of all an everyday word, whatever their case."""
        language = self._language
        return self.lower in language.function_words or self.lower in language.common_words


class Language:
    """All that depends on a text's language. Get one from `get_language`."""

    def __init__(self, lang: str, function_words: frozenset[str]) -> None:
        self.lang = lang
        self.table = read_table(lang)
        self.function_words = function_words
        self.joining_words = self.listed("joining") or function_words
        self.dotted_words = self.listed("dotted") | INTERNATIONAL_DOTTED_WORDS
        self.tags = self.listed("tags")
        self.capitalises_nouns = self.table.capitalises_nouns
        self.inflects = self.table.inflection == "english"
        self.is_spaced = self.table.is_spaced
        self.prefix_signs = self.pairs("prefix_signs")
        self.signs = self._signs()
        self.word: Callable[[str], Word] = Memo[str, Word](self._new_word).__getitem__

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared_language, (self.lang, self.function_words)

    def listed(self, name: str) -> frozenset[str]:
        """Give one of the table's lists of words, which is empty if the table lacks it."""
        return frozenset(self.table.words.get(name, ()))

    def pairs(self, name: str) -> dict[str, str]:
        """Give one of the table's lists of `key:value`."""
        return dict(pair.split(":") for pair in self.table.words.get(name, ()))

    @Lazy
    def role_cues(self) -> RoleCues:
        return RoleCues(self.table)

    def words(self, phrase: str) -> list[Word]:
        return list(map(self.word, WORD.findall(phrase)))

    def long_key(self, long_form: str) -> str:
        """Give the stems under which a long form's inflections and spacings meet."""
        return " ".join([word.stem for word in self.words(long_form)])

    def plural(self, phrase: str) -> str:
        return inflection.pluralise(phrase) if self.inflects else phrase

    def singular(self, phrase: str) -> str:
        return inflection.singularise(phrase) if self.inflects else phrase

    def is_countable_plural(self, phrase: str) -> bool:
        return self.inflects and inflection.is_countable_plural(phrase)

    def indefinite_article(self, phrase: str) -> str | None:
        return inflection.indefinite_article(phrase) if self.inflects else None

    def is_genitive_after(self, word: str) -> bool:
        return word.lower() in self.listed("genitive_articles")

    def without_genitive(self, phrase: str) -> str:
        """Undo the endings that a phrase has after a genitive article, if its noun shows one."""
        words = phrase.split(" ")
        adjectives, nouns = self.pairs("genitive_adjectives"), self.pairs("genitive_nouns")
        for index, word in enumerate(words):
            endings = nouns if word.endswith(tuple(nouns)) else adjectives
            ending = max(filter(word.endswith, endings), key=len, default=None)
            if ending is None:
                break
            words[index] = word.removesuffix(ending) + endings[ending]
            if endings is nouns:
                return " ".join(words)
        return phrase

    @Lazy
    def vocabulary(self) -> frozenset[str]:
        """Nouns, verbs and adjectives in all their forms, in lower case. Slow to load."""
        return inflection.english_words() if self.inflects else frozenset()

    @Lazy
    def common_words(self) -> frozenset[str]:
        """The words that one document in a thousand has in lower case."""
        path = FOLDER / f"{self.lang}-common.txt"
        return frozenset(path.read_text(encoding="utf-8").split() if path.is_file() else ())

    @property
    def vectors(self) -> "WordVectors":
        from .vectors import word_vectors

        return word_vectors(self.lang)

    @Lazy
    def stemmer(self) -> Callable[[str], str]:
        if self.table.stemmer == "porter":
            return porter_stem
        if self.table.stemmer:
            from nltk.stem.snowball import SnowballStemmer

            return SnowballStemmer(self.table.stemmer).stem
        return str

    def load(self) -> None:
        """Load the stemmer now, which is slow, rather than in the middle of the work."""
        self.stemmer("")

    def _new_word(self, text: str) -> Word:
        return Word(text, self)

    def _signs(self) -> dict[str, tuple[str, ...]]:
        signs: dict[str, tuple[str, ...]] = {}
        for digits, numeral in NUMERALS.items():
            signs |= {digits: (numeral,), numeral: (digits,)}
        for word, sign in self.pairs("signs").items():
            signs[word] = (sign, NUMERALS[sign]) if sign in NUMERALS else (sign,)
        return signs | {word: (sign,) for word, sign in self.pairs("puns").items()}


def get_language(lang: str = "en", function_words: Iterable[str] | None = None) -> Language:
    """Get a language, with its own function words unless others are given."""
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
    if listed := read_table(lang).words.get("function"):
        return frozenset(listed)
    try:
        language = import_module("spacy.util").get_lang_class(lang)
    except ImportError:
        raise unknown from None
    stop_words = language.Defaults.stop_words
    return frozenset(word for word in stop_words if len(word) <= _LONGEST_BORROWED_FUNCTION_WORD)


def tree_path(words: Sequence[str], language: Language) -> str:
    """Give the path of the longest candidate that these words hold."""
    path = "".join([word.path_piece for word in map(language.word, reversed(words))])
    return path.rpartition(STEP)[0]


def candidate_paths(words: Sequence[str], language: Language) -> Iterator[tuple[int, str]]:
    """Yield the length in words and the path of each candidate, shortest first."""
    path = ""
    for length, word in enumerate(reversed(words), 1):
        path += language.word(word).path_piece
        if path[-1] == STEP:
            yield length, path[:-1]


def path_stems(path: str) -> tuple[str, ...]:
    """Give a path's stems in reading order."""
    return tuple(reversed(path.split()))
