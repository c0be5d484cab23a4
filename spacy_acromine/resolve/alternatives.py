"""What else a search query's short and long forms are called."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from ..dictionary.concepts import concept_of
from ..dictionary.entries import Sense
from ..dictionary.layers import KnownSense, Layers
from ..errors import AcromineError
from ..lang.language import Language
from ..lang.word_families import CONTRASTS
from ..lang.words import HYPHENS, WORD, squash, tidy
from ..memo import Memo
from ..text.form import form_of
from .chooser import Chooser, shares
from .glossary import Pairs
from .typed_forms import CARELESS, DOMINANT, USUAL_WORDING, WELL_KNOWN, Typed, TypedForms

_MOST_SENSES = 3
_LEAST_SCORE = 0.1
# A sense or a short form is offered beside the best one if it has this part of its score or uses.
_BESIDE_BEST = 0.25
# Without capitals, a string is a short form only in senses that were defined so many times.
_DEFINITIONS = 2
# A word is read as a short form only if texts mostly have it in capitals, and its neighbour is one
# of a well-known sense's most typical words: `pet scan`, `ace inhibitors`.
_MOSTLY_CAPITALS = 0.35
_TYPICAL_WORDS = 8

# A pasted page is read by stretches, so that time stays linear.
_REACH = 300
_LONGEST_PHRASE = 10
_MOST_PIECES = 3
_OPERATORS = frozenset({"AND", "OR", "NOT", "NEAR"})
# What may stand between the pieces of a short form, and between the words of a long form.
_JOINTS = frozenset([*HYPHENS, "/", "&", "."])
_IN_PHRASE = re.compile(rf"[{HYPHENS}\s/&,'’.]*")
_POSSESSIVE = ("'s", "’s")


@dataclass(frozen=True, slots=True)
class Alternative:
    """Another name for a stretch of a query, and the chance that it means the same."""

    start_char: int
    end_char: int
    text: str
    score: float


class Offer(NamedTuple):
    """One sense or short form for a stretch, in the wordings that documents may have."""

    start: int
    end: int
    wordings: tuple[str, ...]
    score: float


class _Name(NamedTuple):
    """A short form of a phrase."""

    wordings: tuple[str, ...]
    score: float
    uses: float


class QueryReader:
    """Finds both kinds of alternative. It seeks no definitions, as a query has none."""

    def __init__(
        self, layers: Layers, language: Language, chooser: Chooser, glossary: Pairs, domain: str
    ) -> None:
        self._layers = layers
        self._language = language
        self._chooser = chooser
        self._forms = TypedForms(layers, language, None if domain == "auto" else domain)
        self._names: Memo[str, list[_Name]] = Memo(self._find_names, 20_000)
        self._wordings = Memo(self._forms.wordings, 20_000)
        self._own_long_forms: dict[str, list[str]] = {}
        self._own_short_forms: dict[str, list[tuple[str, str]]] = {}
        for short_form, given in glossary.items():
            for each in given if isinstance(given, list) else [given]:
                long_form = each if isinstance(each, str) else each["long_form"]
                self._own_long_forms.setdefault(form_of(short_form).key, []).append(long_form)
                concept = concept_of(long_form, language)
                self._own_short_forms.setdefault(concept, []).append((short_form, long_form))

    def alternatives(self, query: str) -> list[Alternative]:
        return [
            Alternative(start, end, wording, score)
            for start, end, wordings, score in self.offers(query)
            for wording in wordings
        ]

    def offers(self, query: str) -> list[Offer]:
        """Give the offers in order, best first. One stretch may hold another, but none cross."""
        if not isinstance(query, str):
            raise AcromineError(f"A query is a string, not {type(query).__name__}.")
        words = list(WORD.finditer(query))
        offers = list(self._for_short_forms(query, words))
        offers += self._for_long_forms(query, words, offers)
        return sorted(offers, key=lambda offer: (offer.start, -offer.end, -offer.score))

    def _for_short_forms(self, query: str, words: Sequence[re.Match[str]]) -> Iterator[Offer]:
        is_shouted = query.isupper() and self._has_running_text(words)
        first = 0
        while first < len(words):
            for last in _last_pieces(query, words, first):
                start, end = words[first].start(), words[last].end()
                end -= 2 * query.endswith(_POSSESSIVE, start, end)
                text = query[start:end].lower() if is_shouted else query[start:end]
                before = [each[0] for each in reversed(words[max(0, first - 2) : first])]
                after = [each[0] for each in words[last + 1 : last + 3]]
                near = query[max(0, start - _REACH) : end + _REACH]
                if senses := self._senses(text, near, before, after):
                    yield from (Offer(start, end, *sense) for sense in senses)
                    first = last
                    break
            first += 1

    def _has_running_text(self, words: Sequence[re.Match[str]]) -> bool:
        """Tell `HEARING AIDS` from `HIV AIDS`."""
        plain = [each[0] for each in words if self._forms.read(each[0]).is_word]
        return len(words) > 1 and (len(plain) > 2 or any([len(each) > 4 for each in plain]))

    def _senses(
        self, text: str, query: str, before: Sequence[str], after: Sequence[str]
    ) -> list[tuple[tuple[str, ...], float]]:
        """Give each likely sense's wordings and score. The neighbours come nearest first."""
        form = form_of(text)
        is_amount = form.is_unit and before and before[0].isdigit()
        if len(text) < 2 or text.isdigit() or text in _OPERATORS or is_amount:
            return []
        typed = self._forms.read(text)
        neighbours = None
        if typed.is_word and not form.is_abbreviated:
            if typed.lower_case > _MOSTLY_CAPITALS or self._language.word(text).is_function:
                return []
            neighbours = self._neighbours(before, after)
        if own := self._own_senses(typed, query):
            ranked = [
                ([long_form], score)
                for long_form, score in own
                if neighbours is None or neighbours & self._stems([long_form])
            ]
        elif typed.entry.senses and not form.is_numeral:
            ranked = [
                (self._wordings[sense], score)
                for sense, score in self._rank(typed, query)
                if (form.is_abbreviated or self._forms.is_attested(sense, _DEFINITIONS))
                and (neighbours is None or neighbours & self._typical_stems(sense, typed))
            ]
        else:
            return []
        return [
            (self._with_plurals(wordings) if typed.is_plural else tuple(wordings), round(score, 3))
            for wordings, score in ranked[:_MOST_SENSES]
            if score >= _BESIDE_BEST * ranked[0][1]
        ]

    def _rank(self, typed: Typed, query: str) -> list[tuple[KnownSense, float]]:
        # Keys ignore signs, but `r&d` is no `Rd`, and `to-do` no `TODO`.
        text, pieces = typed.singular, self._language.words(typed.singular)
        is_phrase = all([self._forms.read(piece.text).is_word for piece in pieces])
        signs = set(text) & set("&/-" if is_phrase else "&/")
        fitting = {
            sense
            for sense in (typed.entry.senses if signs else ())
            if any([signs <= set(variant.short_form) for variant in sense.variants])
        }
        if signs and not fitting:
            return []
        ranked = self._chooser.rank(text.upper() if "&" in signs else text, query)
        ranked = [(sense, score) for sense, score in ranked if sense in fitting or not signs]
        # A few words bear little out, so the chooser may doubt a sense that has no rival.
        if ranked and (best := ranked[0][0]).has_share:
            share = self._forms.shares(typed.entry.key).get(best, 0)
            if share >= max(DOMINANT, ranked[0][1]):
                return [(best, share)]
        return [(sense, score) for sense, score in ranked if score >= _LEAST_SCORE]

    def _own_senses(self, typed: Typed, query: str) -> list[tuple[str, float]]:
        """Rank the glossary's long forms."""
        key, listed = form_of(typed.singular).key, self._own_long_forms
        keys = (key + "s", key) if typed.is_plural else (key, key.removesuffix("s"))
        long_forms = listed.get(keys[0]) or listed.get(keys[1], [])
        if len(long_forms) < 2:
            return [(long_form, 1.0) for long_form in long_forms]
        chances = shares(self._chooser.fit(typed.singular, long_forms, query))
        return sorted(zip(long_forms, chances, strict=True), key=lambda pair: -pair[1])

    def _neighbours(self, before: Sequence[str], after: Sequence[str]) -> set[str]:
        """Give the stem of the nearest content word on each side."""
        sides = (map(self._language.word, map(str.lower, side)) for side in (before, after))
        return {next((word.stem for word in side if not word.is_function), "") for side in sides}

    def _typical_stems(self, sense: KnownSense, typed: Typed) -> set[str]:
        if not self._forms.is_attested(sense, WELL_KNOWN):
            return set()
        ids = sense.profile[0][: _TYPICAL_WORDS if typed.lower_case > CARELESS else None]
        return self._stems(
            [sense.long_form, *sense.cues, *map(self._layers.words.__getitem__, ids)]
        )

    def _stems(self, phrases: Sequence[str]) -> set[str]:
        return {word.stem for word in self._language.words(" ".join(phrases))}

    def _with_plurals(self, wordings: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*wordings, *map(self._language.plural, wordings)]))

    def _for_long_forms(
        self, query: str, words: Sequence[re.Match[str]], taken: Sequence[Offer]
    ) -> list[Offer]:
        found = [
            (names, start, end)
            for start, end in self._phrases(query, words)
            if (names := self._names[tidy(query[start:end]).lower()])
        ]
        # By each character: the stretches that hold it.
        held: list[list[tuple[int, int]]] = [[] for _ in query]
        for start, end in {(offer.start, offer.end) for offer in taken}:
            for each in held[start:end]:
                each.append((start, end))
        offers = []
        # `heart rate` is read within `heart rate variability`, which is rarer, but `small cell lung
        # cancer` not within `non small cell lung cancer`.
        for names, start, end in sorted(
            found, key=lambda each: (-each[0][0].uses, each[1] - each[2])
        ):
            inner = [*held[start], *held[end - 1]]
            if all([start <= a and b <= end and b - a < end - start for a, b in inner]):
                offers += [Offer(start, end, name.wordings, name.score) for name in names]
                for each in held[start:end]:
                    each.append((start, end))
        return offers

    def _phrases(self, query: str, words: Sequence[re.Match[str]]) -> Iterator[tuple[int, int]]:
        for first, opening in enumerate(words):
            start = opening.start()
            if first and query[start - 1] in HYPHENS and words[first - 1][0].lower() in CONTRASTS:
                continue
            has_content, end = False, start
            for word in words[first : first + _LONGEST_PHRASE]:
                if not _IN_PHRASE.fullmatch(query, end, word.start()):
                    break
                end = word.end()
                has_content = has_content or word[0].lower() not in self._language.function_words
                if has_content:
                    yield start, end

    def _find_names(self, phrase: str) -> list[_Name]:
        """Give the short forms that are worth seeking in a phrase's place, commonest first."""
        glossary = self._own_short_forms
        if own := glossary and glossary.get(concept_of(phrase, self._language)):
            return [_Name(self._numbers(*pair, phrase), 1.0, inf) for pair in own]
        names: dict[str, _Name] = {}
        for found in self._layers.lookup_long(phrase) if len(phrase) > 3 else ():
            key = form_of(found.short_form).key
            sense = self._layers.entry(key).sense_of(found.long_form)
            if sense is None or key in self._own_long_forms or key == squash(phrase):
                continue
            score = self._forms.short_form_score(sense, phrase)
            if score and (part := self._part_worded(found, phrase)):
                wordings = self._numbers(sense.short_form, sense.long_form, phrase)
                uses = part * self._forms.uses(sense)
                names.setdefault(key, _Name(wordings, round(score, 3), uses))
        ranked = sorted(names.values(), key=lambda name: -name.uses)[:_MOST_SENSES]
        return [name for name in ranked if name.uses >= _BESIDE_BEST * ranked[0].uses]

    def _part_worded(self, sense: Sense, phrase: str) -> float:
        """Say how far a phrase is a sense's own wording, and not one cut short or run on."""
        language, concept = self._language, concept_of(phrase, self._language)
        if concept == concept_of(sense.long_form, language):
            return 1
        # Concepts, since stems also join `organ` and `organization`.
        same = [each for each in sense.variants if concept_of(each.long_form, language) == concept]
        part = sum([each.count or 1 for each in same]) / max(sense.count, len(sense.variants))
        own, usual = self._stems([phrase]), self._stems([sense.long_form])
        return 1 if part >= USUAL_WORDING else 0 if own < usual or own > usual else part

    def _numbers(self, short_form: str, long_form: str, phrase: str) -> tuple[str, ...]:
        """Give a short form in the singular, and also in the plural if the phrase is."""
        form, is_plural = form_of(short_form), self._language.is_countable_plural
        takes_plural = form.is_plural or not is_plural(long_form.lower())
        if takes_plural and form.is_abbreviated and is_plural(phrase):
            return form.singular, form.singular + "s"
        return (form.singular,)


def _last_pieces(query: str, words: Sequence[re.Match[str]], first: int) -> list[int]:
    """Give each word at which a short form may end, furthest first: `rt-pcr`, `tnf alpha`."""
    lasts = [first]
    for last in range(first + 1, min(first + _MOST_PIECES + 1, len(words))):
        gap, piece = query[words[last - 1].end() : words[last].start()], words[last][0]
        is_label = (piece.isdigit() and len(piece) < 3) or (
            len(key := form_of(piece).key) == 1 and not key.isascii()
        )
        if not (gap in _JOINTS or (gap == " " and is_label)):
            break
        # `MCF` is not the short form in `MCF-7`.
        if gap in HYPHENS and piece.isdigit():
            lasts.pop()
        lasts.append(last)
    return lasts[::-1]
