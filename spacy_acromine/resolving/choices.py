"""The long forms that an undefined short form may have, and the numbers that describe each."""

from math import log1p

from ..dictionary.store import Store
from ..matching.lexicon import Lexicon
from ..memo import Memo
from ..text.short_forms import singular
from .passage import Passage, ProfileWords
from .ranking import SENSE_FEATURES, Choice, Senses

# Below this chance of a sense that the dictionary lacks, no phrase is sought.
_SETTLED = 0.04
_MOST_PHRASES = 4
# Senses and phrases go through one network, each with zeros for the other kind's features.
_NOT_A_PHRASE = (0,) * 8
_NOT_A_SENSE = (0,) * SENSE_FEATURES


class Chooser:
    """Lists a short form's choices: a dictionary's senses, and a phrase that spells it."""

    def __init__(self, store: Store, lexicon: Lexicon) -> None:
        self._store = store
        self._habits = Memo(lexicon.habits, 50_000)
        self._senses: Memo[str, Senses] = Memo(lambda form: Senses(store, form), 20_000)
        self._profile_words = ProfileWords(store.words)

    def may_resolve(self, form: str) -> bool:
        return bool(self._senses[form].total or _initials(form))

    def passage(self, text: str, number: int) -> Passage:
        return Passage(text, number, self._profile_words, self._store.normaliser.function_words)

    def choices(self, form: str, passage: Passage) -> list[Choice]:
        senses = self._senses[form]
        size = len(singular(form))
        common = (senses.novelty, min(log1p(senses.total), 6) / 3, min(size, 6) / 3, size == 2)
        rest = _NOT_A_PHRASE + common
        choices = [Choice(*each[:3], each.features + rest) for each in senses.choices(passage)]
        is_open = senses.novelty > _SETTLED and not any([each.span for each in choices])
        if is_open and (letters := _initials(form)):
            choices += self._phrases(letters, passage, common)
        return choices

    def _phrases(self, letters: str, passage: Passage, common: tuple[float, ...]) -> list[Choice]:
        choices = []
        for phrase in dict.fromkeys(passage.phrases_with_initials(letters)):
            words, span = phrase.split(), passage.find(phrase)
            habits = [self._habits[word] for word in words]
            if span and habits[0].opens + habits[-1].closes > -1:
                features = (
                    1,
                    passage.is_in_title(span),
                    min(passage.count(phrase) - 1, 2),
                    len(words) - len(letters),
                    habits[0].opens,
                    habits[-1].closes,
                    min([each.belongs for each in habits]),
                    max([each.commonness for each in habits]),
                )
                choices.append(Choice(None, 0, span, _NOT_A_SENSE + features + common))
        return choices[:_MOST_PHRASES]


def _initials(form: str) -> str:
    """Give the letters of a short form that could be nothing but initials."""
    # With a hyphen, two letters are more often a range: `(E-G)`.
    letters = singular(form) if len(form) == 3 else singular(form).replace("-", "")
    return letters.lower() if letters.isalpha() and letters.isupper() and len(letters) < 7 else ""
