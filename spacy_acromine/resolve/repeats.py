"""The other mentions of the short forms that a text defines, and which definition each takes."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from operator import attrgetter

from ..dictionary.grouping import same_sense
from ..dictionary.usage import written_form
from ..lang.language import Language
from ..text.form import form_of
from ..text.text import Text
from .chooser import Chooser
from .context import Reading
from .mention import Mention, repeated
from .roles import reads_as_word

# Whether the letters between two offsets of a text can stand for a long form there.
Judge = Callable[[Text, int, int, str], bool]

# Further from its definition, a lone letter is more likely something else.
_LETTER_REACH = 2000
# A short form with more wordings than this is a label that the text keeps reusing.
_MOST_WORDINGS = 8
# A definition that scores so far below another of its short form is likely a misreading.
_DOUBTFUL = 0.25
# Log odds for the sense that was defined last, and for each word shared with a defining sentence.
_LATEST = 1.25
_SHARED_WORD = 1.0
_START = attrgetter("start_char")


class DefinedForms:
    """A text's definitions, by each way in which the text may write their short forms."""

    def __init__(
        self, text: Text, definitions: Iterable[Mention], judge: Judge, chooser: Chooser
    ) -> None:
        self._text = text
        self._judge = judge
        self._chooser = chooser
        self._stems_at: dict[int, set[str]] = {}
        by_form: dict[str, list[Mention]] = {}
        for definition in definitions:
            by_form.setdefault(written_form(definition.short_form), []).append(definition)
        self.definitions: list[Mention] = []
        self.groups: dict[str, list[Mention]] = {}
        variants: dict[str, list[Mention]] = {}
        language = text.language
        for group in by_form.values():
            real = full = group
            if len(group) > 1:
                real = _prefer(group, lambda each: not _is_legend_label(each, language))
                full = _full_definitions(real, language)
            self.definitions += real
            if all([_explains_nothing(each, language) for each in full]):
                continue
            for definition in group:
                self.groups[definition.short_form] = full
                for form in form_of(definition.short_form).spellings_for(definition.long_form):
                    variants.setdefault(form, full)
        self.groups = variants | self.groups
        self.definitions.sort(key=_START)
        self._starts = list(map(_START, self.definitions))

    def overlaps(self, start: int, end: int) -> bool:
        """Say whether a stretch of the text touches the short form of a definition."""
        nearest = bisect_right(self._starts, end - 1) - 1
        return nearest >= 0 and self.definitions[nearest].end_char > start

    def repeat(self, start: int, form: str, group: list[Mention]) -> Mention | None:
        """Read an occurrence by one of a group's definitions, if any suits it."""
        end = start + len(form)
        source = group[0] if len(group) == 1 else self._choose(start, end, group)
        if (
            (source.long_start_char or 0) <= start < (source.long_end_char or 0)
            or (len(form) == 1 and abs(start - source.start_char) > _LETTER_REACH)
            or not self._judge(self._text, start, end, source.long_form)
            or (form[1:].islower() and _is_plain_word(self._text, start, form, source.long_form))
        ):
            return None
        return repeated(source, form, start)

    def _choose(self, start: int, end: int, group: list[Mention]) -> Mention:
        """Take the last definition before, or else the first, unless context favours another."""
        passed = max(1, bisect_right(group, start, key=_defined_from))
        nearby = [
            *group[max(0, passed - _MOST_WORDINGS) : passed][::-1],
            *group[passed : passed + _MOST_WORDINGS],
        ]
        by_sense: dict[str | None, Mention] = {}
        for definition in nearby:
            by_sense.setdefault(definition.concept, definition)
        if len(by_sense) == 1:
            return nearby[0]
        senses = _prefer(
            list(by_sense.values()),
            lambda each: self._judge(self._text, start, end, each.long_form),
        )
        long_forms, words = [each.canonical for each in senses], self._sentence_stems(start)
        fits = self._chooser.in_sentence(senses[0].short_form, long_forms, self._reading, start)
        scores = [
            fit
            + _LATEST * (each is nearby[0])
            + _SHARED_WORD * len(words & self._sentence_stems(each.start_char))
            for each, fit in zip(senses, fits, strict=True)
        ]
        return senses[scores.index(max(scores))]

    @cached_property
    def _reading(self) -> Reading:
        return self._chooser.read(self._text)

    def _sentence_stems(self, position: int) -> set[str]:
        if position not in self._stems_at:
            sentence = self._text.clean[slice(*self._text.sentence(position))]
            self._stems_at[position] = _stems(sentence, self._text.language)
        return self._stems_at[position]


def _full_definitions(group: list[Mention], language: Language) -> list[Mention]:
    """Leave out doubtful definitions, and those that only shorten or pad another."""
    best = max(each.score for each in group)
    group = [each for each in group if each.score >= best - _DOUBTFUL]
    firsts = {each.concept: each for each in reversed(group)}
    if not 1 < len(firsts) <= _MOST_WORDINGS:
        return group
    displaced = {
        concept
        for concept, each in firsts.items()
        if any(_outranks(other, each, language) for other in firsts.values())
    }
    return [each for each in group if each.concept not in displaced]


def _outranks(one: Mention, other: Mention, language: Language) -> bool:
    """Say whether two definitions word one sense, and the first does it better."""
    if _merit(one, language) <= _merit(other, language):
        return False
    words, other_words = _stems(one.long_form, language), _stems(other.long_form, language)
    is_padded = words <= other_words or other_words <= words
    return is_padded or same_sense(one.short_form, one.long_form, other.long_form, language)


def _merit(definition: Mention, language: Language) -> tuple[int, float, int]:
    words = language.words(definition.long_form)
    nested = sum([form_of(word.text).is_abbreviated for word in words])
    return -nested, round(definition.score, 1), -definition.start_char


def _stems(phrase: str, language: Language) -> set[str]:
    """Give the stems of the content words that are spelled out."""
    words = [word for word in language.words(phrase) if word.text[1:] == word.lower[1:]]
    return {word.stem for word in words if word.lower not in language.function_words}


def _is_plain_word(text: Text, start: int, form: str, long_form: str) -> bool:
    """Catch `per` and `leaf`, though not a clipping such as `min`."""
    return (
        len(form) > 2
        and text.language.word(form).is_common
        and reads_as_word(text, start, form)
        and not re.match(rf"(?i){re.escape(form)}\w", long_form)
    )


def _is_legend_label(definition: Mention, language: Language) -> bool:
    """Catch `BSA alone (BSA)` and `white triangle, WT`, which name a lane or a symbol."""
    is_key = language.role_cues.legend_key.search(definition.long_form) is not None
    return is_key or _explains_nothing(definition, language)


def _explains_nothing(definition: Mention, language: Language) -> bool:
    """Catch `BSA alone (BSA)`, but not a recursive acronym such as `WINE Is Not an Emulator`."""
    form = form_of(definition.short_form)
    if len(form.singular) < 2 or form.singular not in definition.long_form:
        return False
    words = [word.text for word in language.words(definition.long_form.replace("-", " "))]
    return form.singular in [form_of(word).singular for word in words] and not (
        len(words) > 2 and form.is_spelt_by([form.singular[0], *words[1:]], language)
    )


def _prefer(group: list[Mention], is_good: Callable[[Mention], bool]) -> list[Mention]:
    """Give the good ones, or all if none is."""
    return list(filter(is_good, group)) or group


def _defined_from(definition: Mention) -> int:
    return min(definition.start_char, definition.long_start_char or definition.start_char)
