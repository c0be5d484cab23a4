"""Which wordings of a short form's long forms mean the same."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from ..language.inflection import english_table
from ..language.normaliser import Normaliser
from ..language.words import WORD, fold_word, shared_length, spells, with_greek_letters
from ..text.brackets import blank_brackets
from ..text.short_forms import looks_abbreviated, singular

_NUMBERS = {
    word: str(number)
    for words in ("one two three four five six seven eight nine", "i ii iii iv v vi vii viii ix")
    for number, word in enumerate(words.split(), 1)
}
# British spellings that no table lists in full, as they run through all of medical English.
_BRITISH = re.compile(
    r"[ao](?=e[^s])|(?<=\w\wo)u(?=r)|(?<=sul)ph|(?<=[iy])s(?=ation|e[drs]?$|ing$)"
)
_AMERICAN = {"ph": "f", "s": "z"}
_NESTED_DEFINITION = re.compile(r" [(\[]_+[)\]]")
_DIGITS = re.compile(r"\d+|[^\W\d]+")
# Near variants are sought among so many of the commonest senses, which bounds the time.
_NEAR_SEARCH = 100


class Wording:
    """A long form, reduced to what its meaning depends on."""

    def __init__(self, long_form: str, normaliser: Normaliser) -> None:
        blanked = blank_brackets(long_form)
        for match in reversed(list(_NESTED_DEFINITION.finditer(blanked))):
            if looks_abbreviated(long_form[match.start() + 2 : match.end() - 1]):
                long_form = long_form[: match.start()] + long_form[match.end() :]
        written = WORD.findall(long_form)
        self.written = [
            word
            for word in written
            if not normaliser.function_word_flags[word] or word is written[0] or len(word) == 1
        ]
        self.words = [_spelling(word, normaliser.lang) for word in self.written]
        self.stems = [normaliser.stems[word] for word in self.words]
        # Joined, so that `corona virus` meets `coronavirus`.
        self.keys = ["".join(self.stems), "".join(self.words)]
        if self.words and len(self.words[-1]) > 3:
            self.keys.append(normaliser.stems[self.keys[-1]])
        pieces = _DIGITS.findall(" ".join(self.stems))
        # Where numbers label parts, as in a chemical name, their order is part of the meaning.
        if sum(piece.isdigit() for piece in pieces) < 2:
            self.keys.append(" ".join(sorted(pieces)))
        if "+" in long_form or "(-)" in long_form:
            signs = "".join(re.findall(r"\+|\(-\)", long_form))
            self.keys = [key + signs for key in self.keys]

    def is_near(self, other: "Wording") -> bool:
        """Say whether the two differ only in a word's form, a typo or a nested short form."""
        if len(self.stems) == len(other.stems):
            differing = [
                pair for pair in zip(self.stems, other.stems, strict=True) if pair[0] != pair[1]
            ]
            if len(differing) == 1 and _are_one_word(*differing[0], alone=len(self.stems) == 1):
                return True
        return self._abbreviates(other) or other._abbreviates(self)

    def _abbreviates(self, other: "Wording") -> bool:
        """Say whether this is the other with a part shortened, as `HDL cholesterol` is."""
        for index, word in enumerate(self.written):
            if word.isalpha() and looks_abbreviated(word):
                after = len(self.stems) - index - 1
                part = other.words[index : len(other.words) - after]
                if (
                    len(self.stems) > 1
                    and len(other.stems) >= len(self.stems)
                    and other.stems[:index] == self.stems[:index]
                    and other.stems[len(other.stems) - after :] == self.stems[index + 1 :]
                    and spells(singular(word).lower(), part)
                ):
                    return True
        return False


def group_wordings(long_forms: Sequence[str], normaliser: Normaliser) -> Iterator[int]:
    """For long forms given commonest first, yield the index of the first one of the same sense."""
    if len(long_forms) < 2:
        yield from range(len(long_forms))
        return
    by_key: dict[str, int] = {}
    leaders: dict[int, Wording] = {}
    for index, long_form in enumerate(long_forms):
        wording = Wording(long_form, normaliser)
        leader = next((by_key[key] for key in wording.keys if key in by_key), None)
        if leader is None:
            leader = next(
                (each for each, other in leaders.items() if wording.is_near(other)), index
            )
        if leader == index and len(leaders) < _NEAR_SEARCH:
            leaders[index] = wording
        for key in wording.keys:
            by_key.setdefault(key, leader)
        yield leader


def _spelling(word: str, lang: str) -> str:
    folded = with_greek_letters(fold_word(word) or word)
    if lang != "en":
        return folded
    folded = _NUMBERS.get(folded) or _english_forms().get(folded, folded)
    return _BRITISH.sub(lambda match: _AMERICAN.get(match[0], ""), folded)


@cache
def _english_forms() -> dict[str, str]:
    """Map British spellings to American ones, and irregular plurals to their singulars."""
    plural_endings = ("a", "ae", "i", "ices", "ses", "men", "ren", "ice", "eet", "eeth", "ves")
    plurals = {
        word: lemma
        for word, lemma in english_table("lemma_lookup").items()
        if word.endswith(plural_endings)
    }
    forms = plurals | english_table("lexeme_norm")
    return {word: form for word, form in forms.items() if form.isalpha() and len(word) > 3}


def _are_one_word(left: str, right: str, *, alone: bool) -> bool:
    if not (left.isalpha() and right.isalpha()):
        return False
    shorter, longer = sorted((left, right), key=len)
    shared = shared_length(left, right)
    # `comput` and `computer`. Alone, a word's ending is its meaning: `fibrin`, `fibrinogen`.
    if shared == len(shorter) >= 5 and not alone:
        return longer[shared:] in ("er", "eris", "eriz", "is", "iz", "al", "ic", "i", "at", "ar")
    if shared < 3 or len(shorter) < 6 or shared >= len(shorter) - 1:
        return False
    # A letter lost or two swapped. One replaced may well be another word: `ureteral`, `urethral`.
    swapped = shorter[:shared] + shorter[shared + 1] + shorter[shared] + shorter[shared + 2 :]
    return longer == swapped or longer[shared + 1 :] == shorter[shared:]
