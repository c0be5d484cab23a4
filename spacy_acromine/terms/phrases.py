"""Finding noun phrases, by word lists or with a spaCy model's tagger."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module, resources
from typing import TYPE_CHECKING

from ..errors import AcromineError
from ..lang.language import Language
from ..lang.lookups import lookup_table
from ..lang.words import WORD, fold_word
from ..memo import Memo
from .words import ENGLISH_LINKS, TOKEN, english_words, is_word

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline
    from spacy.tokens import Token

# One letter a token, so that a regular expression can find the phrases.
STOP = "."
NOUN = "n"
ADJECTIVE = "a"
PARTICIPLE = "p"
# Stands only after a word that it tells apart: `type 2 diabetes`, `vitamin A`.
LABEL = "l"
# These end a noun phrase, but may join it to the next: `area under the curve`.
LINK = "k"
ARTICLE = "d"
_CONJUNCTION = "c"

_QUANTITY = re.compile(r"[\d.,\-‐‑–]+")
_DIGIT_OR_LETTER = re.compile(r"[1-9AI]")


class Roles:
    """The roles of one language's words. Get them from `get_roles`."""

    def __init__(self, language: Language) -> None:
        self._is_english = language.lang == "en"
        self._links = ENGLISH_LINKS if self._is_english else language.function_words
        self._stop_words = language.function_words | _stop_words(language.lang)
        # These take every word that is not filtered for a noun, for a tagger to correct.
        self.filtered: Memo[str, str] = Memo(self._filter)
        self.guessed: Memo[str, str] = Memo(self._guess)

    def is_joint(self, word: str) -> bool:
        """Tell whether a word of a linked pair stands between its two noun phrases."""
        return self.filtered[word] not in (NOUN, LABEL)

    def may_coordinate(self, joint: str) -> bool:
        return (self._is_english and joint == "and") or self.filtered[joint] == STOP

    def may_be_verb(self, word: str) -> bool:
        return self.guessed[word] == PARTICIPLE or (self._is_english and word.endswith("ing"))

    def _filter(self, token: str) -> str:
        if _DIGIT_OR_LETTER.fullmatch(token):
            return LABEL
        if not is_word(token) or token in _word_list("terms-units.txt"):
            return STOP
        is_letter = len(token) == 1 and token.isupper()
        if token.lower() in self._stop_words and not is_letter:
            is_article = self._is_english and token == "the"
            return LINK if token in self._links else ARTICLE if is_article else STOP
        return STOP if _QUANTITY.fullmatch(token) else NOUN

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
def get_roles(language: Language) -> Roles:
    return Roles(language)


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


# A participle may open a phrase. After a noun it is most often the sentence's verb.
_RUN = re.compile(f"{PARTICIPLE}{{0,2}}[{ADJECTIVE}{NOUN}][{ADJECTIVE}{NOUN}{LABEL}]*")
_JOINT = re.compile(f"[{LINK}{_CONJUNCTION}][{LINK}{ARTICLE}]?")


def find_phrases(roles: str) -> Iterator[tuple[int, int, bool]]:
    """Give each whole noun phrase, and each pair that a link joins, as (start, length, is_pair)."""
    last_start = last_end = 0
    for run in _RUN.finditer(roles):
        start, phrase = run.start(), run[0].rstrip(ADJECTIVE)
        if NOUN in phrase:
            end = start + len(phrase)
            if last_end and _JOINT.fullmatch(roles, last_end, start):
                yield last_start, end - last_start, True
            yield start, len(phrase), False
            last_start, last_end = start, end


_UNUSED_PIPES = ["parser", "senter", "ner", "lemmatizer", "entity_linker", "acromine"]
# A model's memory grows with the text, so a long one is tagged in pieces, cut at spaces.
_PIECE = re.compile(r".{1,5000}(?:\s|\Z)|.{1,5000}", re.DOTALL)
_BATCH_SIZE = 32
_ROLES = {
    "NOUN": NOUN, "PROPN": NOUN, "X": NOUN, "ADJ": ADJECTIVE, "NUM": LABEL, "CCONJ": _CONJUNCTION,
}  # fmt: skip
# `acute and chronic pain`. The paper leaves such phrases out.
_COORDINATION = re.compile(f"{ADJECTIVE}{_CONJUNCTION}{ADJECTIVE}[{ADJECTIVE}{NOUN}{LABEL}]*")


@lru_cache(maxsize=1)
def load_tagger(model: str, lang: str) -> "Pipeline":
    """Load a model by name or path, and make sure that it tags this language."""
    import spacy

    try:
        nlp = spacy.load(model, exclude=_UNUSED_PIPES)
    except (OSError, ValueError) as error:
        raise AcromineError(
            f"Cannot load the model {model!r}. Install it, as with `python -m spacy download "
            f"en_core_web_sm`, or give its folder. {error}"
        ) from None
    if nlp.lang != lang:
        raise AcromineError(
            f"The model {model!r} is for language {nlp.lang!r}, but the text is {lang!r}. "
            "Set the language (--lang) to match."
        )
    if not nlp("A test.").has_annotation("POS"):
        raise AcromineError(
            f"The model {model!r} gives no parts of speech. Use one with a tagger, or none."
        )
    return nlp


def tag_roles(text: str, nlp: "Pipeline", roles: Roles) -> str:
    """Give a role for each of the text's tokens."""
    by_character = "".join(_character_roles(text, nlp))
    tagged = []
    for token in TOKEN.finditer(text):
        word = token[0]
        # The model splits compounds and possessives; the last piece decides.
        role = by_character[token.end() - (3 if word.endswith(("'s", "’s")) else 1)]
        if role != _CONJUNCTION and roles.filtered[word] != NOUN:
            role = roles.filtered[word]
        elif not word.isalpha():
            role = ADJECTIVE if role in (ADJECTIVE, PARTICIPLE) else roles.guessed[word]
        tagged.append(role)
    found = _COORDINATION.sub(lambda phrase: STOP * len(phrase[0]), "".join(tagged))
    if nlp.lang != "en":
        # Adjectives may follow their noun: `resonancia magnética`.
        found = re.sub(f"(?<={NOUN}){ADJECTIVE}+", lambda run: NOUN * len(run[0]), found)
    return found


def _character_roles(text: str, nlp: "Pipeline") -> Iterator[str]:
    for doc in nlp.pipe(_PIECE.findall(text), batch_size=_BATCH_SIZE):
        for token in doc:
            yield _role(token) * len(token.text_with_ws)


def _role(token: "Token") -> str:
    if token.pos_ == "VERB" and "VerbForm=Part" in token.morph:
        return PARTICIPLE
    return _ROLES.get(token.pos_, STOP)
