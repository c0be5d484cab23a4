"""The id of a long form's meaning. Users store these ids, so they must not change."""

import re
from functools import lru_cache
from hashlib import blake2b

from ..lang.language import Language, get_language
from ..lang.word_families import EXACT_SYNONYMS, ONE_NUMBER, ONE_SPELLING, PLAIN_FORMS
from ..lang.words import WORD, fold_word, with_greek_letters

# Letters alone, which a spreadsheet neither converts nor counts up when a cell is dragged.
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "ghijklmnop")
_NESTED_SHORT_FORM = re.compile(r" [(\[][^\s()\[\]]*[A-Z]{2}[^\s()\[\]]*[)\]]")
_SIGN = re.compile(r"[+#]|\(-\)")
_LABELLED = ("type", "class", "stage", "grade")


def concept_of(long_form: str, language: Language) -> str:
    """Give an id that spelling, hyphens, number and the order of `X of Y` leave as it is."""
    return _concept(long_form, language.lang)


def letter_digest(text: str) -> str:
    """Give twelve letters that stand for a text."""
    digest = blake2b(text.encode(errors="replace"), digest_size=6)
    return digest.hexdigest().translate(_DIGITS_AS_LETTERS)


@lru_cache(maxsize=50_000)
def _concept(long_form: str, lang: str) -> str:
    return "c-" + letter_digest(meaning_key(long_form, lang))


def meaning_key(long_form: str, lang: str) -> str:
    """Give the letters that a long form shares with its other spellings."""
    text = _NESTED_SHORT_FORM.sub("", long_form)
    letters = _english(text) if lang == "en" else get_language(lang).long_key(text).replace(" ", "")
    return letters + "".join(_SIGN.findall(text)) or long_form


def _english(text: str) -> str:
    head, comma, modifier = text.partition(", ")
    # As an index has it: `carcinoma, hepatocellular`. A list has more commas, or an `and`.
    if comma and "," not in modifier and " and " not in text:
        text = f"{modifier} {head}"
    words = [word for word in map(_plain_word, WORD.findall(text)) if word not in ("the", "and")]
    # Other orders may be other things, as `text to speech` and `speech to text` are.
    if "of" in words[1:-1]:
        place = words.index("of", 1)
        words = words[place + 1 :] + words[:place]
    labels = []
    for place, word in enumerate(words[:-1]):
        if word in _LABELLED and (len(words[place + 1]) == 1 or words[place + 1].isdigit()):
            labels, words = words[place : place + 2], words[:place] + words[place + 2 :]
            break
    for pattern, ending in ONE_NUMBER if words else ():
        words[-1] = pattern.sub(ending, words[-1])
    # Joined, so that `gastro-oesophageal` meets `gastroesophageal`.
    return one_spelling("".join(words + labels))


def one_spelling(text: str) -> str:
    """Give letters in which the British and the American spelling of lower-case text meet."""
    for pattern, spelling in ONE_SPELLING:
        text = pattern.sub(spelling, text)
    return text


@lru_cache(maxsize=50_000)
def _plain_word(written: str) -> str:
    word = with_greek_letters(fold_word(written))
    if word not in PLAIN_FORMS and len(word) > 3 and word[-1] == "s" and word[-2] not in "siu":
        word = word[:-1]
    word = PLAIN_FORMS.get(word, word)
    return EXACT_SYNONYMS.get(word, word)
