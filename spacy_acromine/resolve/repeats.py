"""The other mentions of the short forms that a text defines, and which definition each takes."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from ..detect.site import is_spelt_by
from ..lang.language import get_language
from ..lang.role_cues import LEGEND_KEY
from ..lang.words import squash
from ..text.sentences import sentence_start
from ..text.short_forms import letters_of, looks_abbreviated, singular
from .mention import Mention, repeated
from .occurrences import written_forms
from .roles import is_word, reads_as_word

# How well each of a short form's long forms suits a passage, as log odds.
Fit = Callable[[str, Sequence[str], str], Sequence[float]]
# Whether the letters between two offsets of a text can stand for a long form there.
Judge = Callable[[str, int, int, str], bool]

# Further from its definition, a lone letter is more likely something else.
_LETTER_REACH = 2000
# A short form with more wordings than this is a label that the text keeps reusing.
_MOST_WORDINGS = 8
# A definition that scores so far below another of its short form is likely a misreading.
_DOUBTFUL = 0.25
# Log odds for the sense that was defined last, and for each word shared with a defining sentence.
_LATEST = 1.25
_SHARED_WORD = 1.0
# With fewer words than this, a sentence resembles a long form partly by chance.
_TELLING_WORDS = 4
_SENTENCE_REACH = 200
_SENTENCE_END = re.compile(r"[.?!] [A-Z]|\n")
_WORD = re.compile(r"[^\W_]+")
_START = attrgetter("start_char")


class DefinedForms:
    """A text's definitions, by each way in which the text may write their short forms."""

    def __init__(self, text: str, definitions: Iterable[Mention], judge: Judge, fit: Fit) -> None:
        self._text = text
        self._judge = judge
        self._fit = fit
        by_stem: dict[str, list[Mention]] = {}
        for definition in definitions:
            by_stem.setdefault(singular(definition.short_form), []).append(definition)
        self.definitions: list[Mention] = []
        self.groups: dict[str, list[Mention]] = {}
        variants: dict[str, list[Mention]] = {}
        for group in by_stem.values():
            real = full = group
            if len(group) > 1:
                real = _prefer(group, lambda each: not _is_legend_label(each))
                full = _full_definitions(real)
            self.definitions += real
            if all(map(_explains_nothing, full)):
                continue
            for definition in group:
                self.groups[definition.short_form] = full
                for form in written_forms(definition.short_form):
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
        by_sense: dict[str, Mention] = {}
        for definition in nearby:
            by_sense.setdefault(_wording(definition), definition)
        if len(by_sense) == 1:
            return nearby[0]
        senses = _prefer(
            list(by_sense.values()),
            lambda each: self._judge(self._text, start, end, each.long_form),
        )
        sentence = self._sentence(start)
        words = _stems(sentence)
        fits = self._fit(senses[0].short_form, [each.canonical for each in senses], sentence)
        scores = [
            fit * min(1, len(words) / _TELLING_WORDS)
            + _LATEST * (each is nearby[0])
            + _SHARED_WORD * len(words & _stems(self._sentence(each.start_char)))
            for each, fit in zip(senses, fits, strict=True)
        ]
        return senses[scores.index(max(scores))]

    def _sentence(self, position: int) -> str:
        stop = _SENTENCE_END.search(self._text, position, position + _SENTENCE_REACH)
        start = sentence_start(self._text, position + 1, _SENTENCE_REACH)
        return self._text[start : stop.start() if stop else position + _SENTENCE_REACH]


def _full_definitions(group: list[Mention]) -> list[Mention]:
    """Leave out doubtful definitions, and those that only shorten or pad another."""
    best = max(each.score for each in group)
    group = [each for each in group if each.score >= best - _DOUBTFUL]
    firsts = {_wording(each): each for each in reversed(group)}
    if not 1 < len(firsts) <= _MOST_WORDINGS:
        return group
    displaced = {
        wording
        for wording, each in firsts.items()
        if any(_outranks(other, each) for other in firsts.values())
    }
    return [each for each in group if _wording(each) not in displaced]


def _outranks(one: Mention, other: Mention) -> bool:
    """Say whether two definitions word one sense, and the first does it better."""
    words, other_words = _stems(one.long_form), _stems(other.long_form)
    return (words <= other_words or other_words <= words) and _merit(one) > _merit(other)


def _merit(definition: Mention) -> tuple[int, float, int]:
    nested = sum(map(looks_abbreviated, _WORD.findall(definition.long_form)))
    return -nested, round(definition.score, 1), -definition.start_char


def _stems(phrase: str) -> set[str]:
    """Give the beginnings of the content words that are spelled out."""
    function_words = get_language().function_words
    words = [word.lower() for word in _WORD.findall(phrase) if not looks_abbreviated(word)]
    return {word[:5].removesuffix("s") for word in words if word not in function_words}


def _is_plain_word(text: str, start: int, form: str, long_form: str) -> bool:
    """Catch `per` and `leaf`, though not a clipping such as `min`."""
    return (
        len(form) > 2
        and is_word(form)
        and reads_as_word(text, start, form)
        and not re.match(rf"(?i){re.escape(form)}\w", long_form)
    )


def _wording(definition: Mention) -> str:
    return squash(definition.canonical).removesuffix("s")


def _is_legend_label(definition: Mention) -> bool:
    """Catch `BSA alone (BSA)` and `white triangle, WT`, which name a lane or a symbol."""
    return LEGEND_KEY.search(definition.long_form) is not None or _explains_nothing(definition)


def _explains_nothing(definition: Mention) -> bool:
    """Catch `BSA alone (BSA)`, but not a recursive acronym such as `WINE Is Not an Emulator`."""
    stem = singular(definition.short_form)
    if len(stem) < 2 or stem not in definition.long_form:
        return False
    words = _WORD.findall(definition.long_form)
    return stem in map(singular, words) and not (
        len(words) > 2 and is_spelt_by(letters_of(stem), [stem[0], *words[1:]])
    )


def _prefer(group: list[Mention], is_good: Callable[[Mention], bool]) -> list[Mention]:
    """Give the good ones, or all if none is."""
    return list(filter(is_good, group)) or group


def _defined_from(definition: Mention) -> int:
    return min(definition.start_char, definition.long_start_char or definition.start_char)
