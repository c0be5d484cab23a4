"""Mentions for the short forms that a text never defines."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from ..dictionary.concepts import concept_of
from ..dictionary.layers import Layers
from ..lang.language import Language
from ..memo import Memo
from ..text.form import form_of
from ..text.text import Text
from .choice_features import Choice
from .chooser import Chooser, Places, Weighed
from .context import Reading
from .domains import IS_SHORTHAND
from .known_forms import KnownForm
from .mention import Mention, places_of
from .questions import Use
from .roles import has_other_role
from .undefined import Spotter, word_frequency

# Chosen by cross-validation, for a precision of 0.94 on short forms that authors left undefined.
# A text of several passages gives more answers that are sure, and so can bear a lower one.
_THRESHOLD = 0.72
_THRESHOLD_IF_LONG = 0.6
# What a mention's own sentence must give a sense, to depart from the rest of the document.
_DEPARTS = 0.8
# A sense that is rarer than this in the text's field never departs.
_PLAUSIBLE = 0.02
# A text that is so likely to be shorthand by its words is searched for it in every case.
_MAY_BE_SHORTHAND = 0.25
_PASSAGES_PER_SAMPLE = 8
# Shorthand is read where the text is so likely to be of a field that uses it.
_IN_ITS_FIELD = 0.7
# The share of passages that have a word, from which it is never a short form; from which it is one
# only as a list has it and beside a cue; and from which it needs a cue in prose or in another case.
_ALWAYS_A_WORD = 5e-3
_OFTEN_A_WORD = 2e-4
_SOMETIMES_A_WORD = 1e-5
_LONGEST_FUNCTION_WORD = 12
# A short form inside a long form, and the definitions and their share that settle its sense.
_NESTED = re.compile(r"(?<![\w-])[A-Z]{3,}(?![\w:-])")
_OFTEN_DEFINED = 50
_ONE_SENSE = 0.8


class Asked(NamedTuple):
    """An undefined short form of a text, and what to weigh."""

    places: Places
    use: Use
    # The places whose sentences point to senses of their own.
    sentences: list[Use]


class Inferrer:
    def __init__(
        self,
        chooser: Chooser,
        layers: Layers,
        language: Language,
        min_score: float | None = None,
        *,
        ignore_case: bool = False,
    ) -> None:
        self._chooser = chooser
        self._language = language
        self._min_score = min_score
        self._ignore_case = ignore_case
        self._spotter = Spotter(layers, language)
        self._layers = layers
        self._written_out: Memo[str, str] = Memo(lambda each: _NESTED.sub(self._write_out, each))
        self._frequencies: Memo[str, float] = Memo(lambda form: word_frequency(form, language))

    def __call__(
        self,
        texts: Sequence[Text],
        settled: Sequence[Container[str]],
        found: Sequence[Sequence[Mention]],
    ) -> list[list[Mention]]:
        """Resolve the short forms that are not `settled`, away from the mentions `found`."""
        asked = [list(self._ask(*each)) for each in zip(texts, settled, found, strict=True)]
        uses = [use for own in asked for each in own for use in (each.use, *each.sentences)]
        weighed = iter(self._chooser.weigh(uses))
        return [[m for each in own for m in self._mentions(each, weighed)] for own in asked]

    def places(
        self, reading: Reading, settled: Container[str] = (), found: Sequence[Mention] = ()
    ) -> list[Places]:
        """Find a text's undefined short forms, and let them have their say on its field."""
        text, known = reading.text, self._known_forms(reading, settled)
        if not known:
            return []
        taken = places_of(found)
        places: defaultdict[str, Places] = defaultdict(list)
        occurrences = text.occurrences(known)
        reading.note_forms([known[form].domain_odds for form in {f: 0 for _, f in occurrences}])
        for start, form in occurrences:
            end, stem = start + len(form), form_of(form).singular
            # The roles of the later uses are tested only once there is an answer.
            if (
                taken.isdisjoint(range(start, end))
                and (stem in places or not has_other_role(text, start, end))
                and not self._is_word(reading, start, form, known[form])
            ):
                places[stem].append((start, form))
        return list(places.values())

    def _ask(
        self, text: Text, settled: Container[str], found: Sequence[Mention]
    ) -> Iterator[Asked]:
        reading = self._chooser.read(text)
        for places in self.places(reading, settled, found):
            use = self._chooser.use(reading, places)
            yield Asked(places, use, _telling_sentences(use) if len(places) > 1 else [])

    def _known_forms(self, reading: Reading, settled: Container[str]) -> dict[str, KnownForm]:
        forms = self._spotted(reading, settled, in_any_case=self._ignore_case)
        if not self._ignore_case and (forms or reading.has_domain):
            for passage in reading.text.passages[::_PASSAGES_PER_SAMPLE]:
                if reading.domains(passage.start).dot(IS_SHORTHAND) > _MAY_BE_SHORTHAND:
                    return self._spotted(reading, settled, in_any_case=True)
        return forms

    def _spotted(
        self, reading: Reading, settled: Container[str], *, in_any_case: bool
    ) -> dict[str, KnownForm]:
        forms = {}
        for form in self._spotter.forms(reading.text, in_any_case=in_any_case):
            if form in settled or (form[1:].islower() and self._frequencies[form] > _ALWAYS_A_WORD):
                continue
            known = self._chooser.known[form]
            # A compound that the layers lack must not hide its parts, as `CT-MRI` would.
            if known and (form.isalnum() or _is_whole(form, known)):
                forms[form] = known
        # Nor must one that they barely know.
        return {
            form: known
            for form, known in forms.items()
            if form.isalnum() or not (forms.keys() & _loose_parts(form) and known.is_obscure)
        }

    def _is_word(self, reading: Reading, start: int, form: str, known: KnownForm) -> bool:
        """Say whether letters that could be a word or a name are not shown to be a short form."""
        text, frequency = reading.text, self._frequencies[form]
        if known.fields is not None and reading.domains(start).dot(known.fields) < _IN_ITS_FIELD:
            return True
        if not frequency:
            return False
        is_abbreviated = form_of(form).is_abbreviated
        # Only among capitals does nothing set a short form apart from a word.
        if is_abbreviated and not text.clean[slice(*text.sentence(start))].isupper():
            return False
        is_listed = known.is_listed_exactly and not is_abbreviated
        if frequency > _OFTEN_A_WORD and not is_listed:
            return True
        # Shorthand leaves out the likes of `the` and `to`.
        before = text.clean[max(0, start - _LONGEST_FUNCTION_WORD) : start].rsplit(" ", 2)[-2:]
        is_prose = before[-1] == "" and before[0].lower() in text.language.function_words
        if frequency <= (_OFTEN_A_WORD if is_listed and not is_prose else _SOMETIMES_A_WORD):
            return False
        tiers = [tier.options for tier in known.tiers if tier.options]
        return not any(max(options.cues_at(reading, start, form)) for options in tiers)

    def _mentions(self, asked: Asked, weighed: Iterator[Weighed]) -> Iterator[Mention]:
        """Give every place the document's sense, unless its sentence points to another."""
        text, least = asked.use.reading.text, self._min_score
        if least is None:
            least = _THRESHOLD if len(text.passages) == 1 else _THRESHOLD_IF_LONG
        overall = next(weighed)[:1]
        usual = overall[0] if overall and round(overall[0][1], 3) >= least else None
        own: dict[int, tuple[Choice, float] | None] = {}
        for use in asked.sentences:
            choices = next(weighed)
            is_sure = choices and choices[0][1] >= max(_DEPARTS, least)
            if is_sure and choices[0][0].fit.near_cues:
                own[use.starts[0]] = choices[0]
            elif usual and not is_sure and _speaks_against(choices, usual[0]):
                own[use.starts[0]] = None
        if not (usual or own):
            return
        for start, form in asked.places:
            answer = own.get(start, usual)
            if answer and usual and answer[0].canonical == usual[0].canonical:
                answer = usual
            end = start + len(form)
            if answer and not has_other_role(text, start, end, answer[0].canonical):
                yield self._mention(form, start, *answer)

    def _write_out(self, nested: re.Match[str]) -> str:
        """Explain the `DNA` of `genomic DNA`, where it has one plain sense."""
        senses = self._layers.entry_of(nested[0]).senses
        total = sum([each.count for each in senses])
        is_plain = total >= _OFTEN_DEFINED and senses[0].count >= _ONE_SENSE * total
        return senses[0].long_form if is_plain else nested[0]

    def _mention(self, form: str, start: int, choice: Choice, chance: float) -> Mention:
        long_form, span, canonical, sense = choice[:4]
        has_plural = sense and not span and form_of(sense.short_form).is_plural
        if has_plural and not form_of(form).is_plural:
            long_form = self._language.singular(long_form)
        long_form = long_form if span else self._written_out[long_form]
        concept = sense.concept if sense else concept_of(canonical, self._language)
        long_start, long_end = span or (None, None)
        places = form, start, start + len(form), long_form, long_start, long_end
        return Mention(*places, canonical, False, "context", round(chance, 3), concept)


def _speaks_against(choices: Weighed, usual: Choice) -> bool:
    """Say whether a sentence has several cues of another sense, and none of the document's."""
    cues = {choice.canonical: choice.fit.near_cues for choice, _ in choices}
    return not cues.get(usual.canonical) and max(cues.values(), default=0) > 1


def _loose_parts(form: str) -> list[str]:
    """Give the parts of `CFU/g` and `GC-rich`. `CD-ROM` is one name, however seldom defined."""
    parts = form.replace("/", "-").split("-")
    is_loose = "/" in form or any(len(part) > 2 and part.islower() for part in parts)
    return parts if is_loose and len(parts) > 1 else []


def _is_whole(form: str, known: KnownForm) -> bool:
    """Say whether the layers have a form with its marks. A last full stop may end a sentence."""
    ends_sentence = form[-1] == "." and form[:-1].isalpha()
    return known.keeps_full_stop if ends_sentence else known.has_senses


def _telling_sentences(use: Use) -> list[Use]:
    """Find the places whose sentences have the cues of a sense, if the first may not do for all."""
    tier = use.known.tiers[0]
    if not (tier.options and tier.priors and tier.options.has_cues):
        return []
    priors = tier.priors.table.dot(use.domains).tolist()[: len(tier.options)]
    plausible = [index for index, prior in enumerate(priors) if prior >= _PLAUSIBLE]
    if len(plausible) < 2:
        return []
    favoured = {}
    for start in use.starts:
        cues = tier.options.cues_at(use.reading, start, use.form)
        if cues[best := max(plausible, key=lambda index: (cues[index], priors[index]))] > 0:
            favoured[start] = best
    if use.starts[0] in favoured and set(favoured.values()) == {priors.index(max(priors))}:
        return []
    sentences = [(start, use.reading.sentence(start)) for start in favoured]
    return [use._replace(starts=[start], passage=own, document=own) for start, own in sentences]
