"""The part that each word can play in a noun phrase, judged without its context."""

import re
from functools import cache
from importlib import import_module, resources

from ..language.normaliser import Normaliser
from ..language.words import WORD, fold_word
from ..memo import Memo
from .lookups import english_words, lookup_table
from .tokens import is_word

# One letter a token, so that a regular expression can find the phrases.
STOP = "."
NOUN = "n"
ADJECTIVE = "a"
PARTICIPLE = "p"
# Stands only after a word that it tells apart: `type 2 diabetes`, `vitamin A`.
LABEL = "l"

_QUANTITY = re.compile(r"[\d.,\-‐‑–]+")
_DIGIT_OR_LETTER = re.compile(r"[1-9AI]")


class Roles:
    """The roles of one language's words. Get them from `get_roles`."""

    def __init__(self, normaliser: Normaliser) -> None:
        self._is_english = normaliser.lang == "en"
        self._stop_words = normaliser.function_words | _stop_words(normaliser.lang)
        # These take every word that is not filtered for a noun, for a tagger to correct.
        self.filtered: Memo[str, str] = Memo(self._filter)
        self.guessed: Memo[str, str] = Memo(self._guess)

    def _filter(self, token: str) -> str:
        if _DIGIT_OR_LETTER.fullmatch(token):
            return LABEL
        if not is_word(token) or token in _word_list("terms-units.txt"):
            return STOP
        is_letter = len(token) == 1 and token.isupper()
        if _QUANTITY.fullmatch(token) or (token.lower() in self._stop_words and not is_letter):
            return STOP
        return NOUN

    def _guess(self, token: str) -> str:
        role = self._filter(token)
        if role != NOUN or not self._is_english or (token.isupper() and len(token) < 5):
            return role
        *others, last = WORD.findall(token)
        role = _english_role(fold_word(last))
        if not others:
            return role
        # `twenty-five` is a number, `cancer-related` an adjective and `follow-up` a noun.
        if all(piece.lower() in self._stop_words for piece in (*others, last)):
            return STOP
        return ADJECTIVE if role in (ADJECTIVE, PARTICIPLE) else NOUN


@cache
def get_roles(normaliser: Normaliser) -> Roles:
    return Roles(normaliser)


def _english_role(word: str) -> str:
    lemma = lookup_table("en", "lemma_lookup").get(word, word)
    nouns = english_words("noun")
    if word in nouns or word.endswith("ing") or (word.endswith("s") and lemma in nouns):
        return NOUN
    if word.endswith("ed"):
        return PARTICIPLE
    if word.endswith("ly") and word in english_words("adv") and word != "early":
        return STOP
    if word in english_words("adj") or (
        word.endswith(("er", "est")) and lemma in english_words("adj")
    ):
        return ADJECTIVE
    if word in english_words("adv") or (lemma in english_words("verb") and len(word) > 3):
        return NOUN if word in lookup_table("en", "lemma_exc")["noun"] else STOP
    return NOUN


def _stop_words(lang: str) -> frozenset[str]:
    if lang == "en":
        # spaCy's English list would cut `back pain` and `side effect`.
        return _word_list("terms-stop-words-en.txt")
    return frozenset(import_module("spacy.util").get_lang_class(lang).Defaults.stop_words)


@cache
def _word_list(name: str) -> frozenset[str]:
    lines = (resources.files("spacy_acromine") / "data" / name).read_text("utf-8").splitlines()
    return frozenset(word for line in lines for word in line.partition("#")[0].split())
