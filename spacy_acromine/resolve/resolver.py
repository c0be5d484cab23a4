"""Text in, mentions out."""

import gc
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import islice
from numbers import Real
from operator import attrgetter
from typing import Any

from ..detect.definitions import Definition, DefinitionFinder
from ..detect.weights import WeightsSource, load_weights
from ..dictionary.concepts import concept_of
from ..dictionary.dictionary import BUILTIN
from ..dictionary.entries import Sense, Variant, check_domain
from ..dictionary.layers import LayersSource, open_layers
from ..errors import AcromineError, logger
from ..lang.function_words import FunctionWords, load_language
from ..lang.language import get_language
from ..text.text import Text
from .alternatives import Alternative, QueryReader
from .chooser import Chooser
from .corpus_names import CorpusNames
from .glossary import Glossary, GlossarySource, load_glossary
from .inference import Inferrer
from .mention import Mention, in_original, places_of
from .pieces import Piece, Whole
from .repeats import DefinedForms
from .roles import has_other_role, reads_as_word

_START = attrgetter("start_char")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The caches hold many objects, and walking them within a batch takes a tenth of its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Resolver:
    """Finds a text's short forms and their long forms. The settings are the component's.

    `lang` defaults to the dictionary's language, and `function_words` to its function words.
    """

    def __init__(
        self,
        dictionary: LayersSource = BUILTIN,
        *,
        letter_fallback: bool = True,
        min_score: float | None = None,
        infer_undefined: bool = False,
        min_inference_score: float | None = None,
        glossary: GlossarySource = None,
        lang: str | None = None,
        function_words: FunctionWords | None = None,
        weights: WeightsSource = None,
        ignore_case: bool = False,
        domain: str = "auto",
    ) -> None:
        check_score("min_score", min_score)
        check_score("min_inference_score", min_inference_score)
        if domain != "auto":
            check_domain(domain)
        self.layers = layers = open_layers(dictionary, lang)
        if layers.language and function_words is None:
            self.language = layers.language
        else:
            self.language = load_language(layers.lang or lang or "en", function_words)
        self.language.load()
        loaded = load_weights(weights)
        self.chooser = Chooser(
            layers, loaded, self.language, domain=domain, ignore_case=ignore_case
        )
        pairs = load_glossary(glossary)
        self.glossary = Glossary(
            pairs, layers, self.language, self._can_stand_for, self.chooser, ignore_case=ignore_case
        )
        self._settings: dict[str, Any] = {
            "dictionary": layers,
            "letter_fallback": letter_fallback,
            "min_score": min_score,
            "infer_undefined": infer_undefined,
            "min_inference_score": min_inference_score,
            "glossary": pairs or None,
            "ignore_case": ignore_case,
            "domain": domain,
            "lang": self.language.lang,
            "function_words": self.language.function_words,
            "weights": None if weights is None else loaded,
        }
        least_score = loaded.threshold if min_score is None else min_score
        self._names = CorpusNames(layers, least_score) if layers else None
        self._find_definitions = DefinitionFinder(
            loaded, self.language, layers.entry_of if layers else None, min_score
        )
        self._letter_fallback = letter_fallback
        self.inferrer = Inferrer(
            self.chooser, layers, self.language, min_inference_score, ignore_case=ignore_case
        )
        self._infers = infer_undefined and bool(layers)
        if infer_undefined and not layers:
            logger.warning("`infer_undefined` has no effect without a dictionary.")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Resolver, **self._settings), ()

    def __call__(self, text: str) -> list[Mention]:
        """Give every resolved short form of the text, in order."""
        return self._resolve([text])[0]

    def pipe(self, texts: Iterable[str], batch_size: int = 64) -> Iterator[list[Mention]]:
        """Resolve a stream of texts, which is quicker than one call for each."""
        if isinstance(texts, str):
            raise AcromineError("`pipe` takes several texts. For one, call the resolver on it.")
        stream = iter(texts)
        while batch := list(islice(stream, max(1, batch_size))):
            yield from self._resolve(batch)

    def together(self, texts: Iterable[str]) -> list[list[Mention]]:
        """Resolve the pieces of one document as if it were whole, and give each its mentions.

        Offsets are each piece's own. A long form that stands in another piece has none.
        """
        if isinstance(texts, str):
            raise AcromineError("`together` takes the pieces of a document, not one string.")
        return [piece.mentions for piece in self.analyse([list(texts)])[0]]

    def unresolved(self, text: str) -> list[tuple[int, int]]:
        """Give the start and end of all that looks like a short form and has no mention."""
        return self.analyse([[text]], unresolved=True)[0][0].unresolved

    def senses(self, short_form: str, text: str = "") -> list[tuple[Sense, float]]:
        """Give the senses that fit a short form in a text, best first, each with its probability.

        What the probabilities leave of 1 is the chance that it means something else.
        """
        _check_texts([short_form, text])
        short_form = Text(short_form, self.language).clean.strip()
        senses = []
        for choice, chance in self.chooser.senses(short_form, text) if short_form else ():
            wording = Variant(short_form, choice.canonical, 0)
            concept = concept_of(choice.canonical, self.language)
            sense = (
                choice.known.sense
                if choice.known
                else Sense(*wording, 0.0, (wording,), concept=concept)
            )
            senses.append((sense, round(chance, 3)))
        return [each for each in senses if each[1]]

    def alternatives(self, query: str) -> list[Alternative]:
        """Give long forms for a query's short forms, and short forms for its long forms."""
        return self.queries.alternatives(query)

    @cached_property
    def queries(self) -> QueryReader:
        """Internal: what reads search queries."""
        pairs, domain = self.glossary.pairs, self._settings["domain"]
        return QueryReader(self.layers, self.language, self.chooser, pairs, domain)

    def analyse(
        self, documents: Sequence[Sequence[str]], *, unresolved: bool = False
    ) -> list[list[Piece]]:
        """Internal: give all results for each piece of each document, from one pass."""
        for pieces in documents:
            _check_texts(pieces)
        wholes = [Whole(pieces, self.language) for pieces in documents]
        texts = [Text(whole.text, self.language) for whole in wholes]
        results = []
        for whole, text, mentions in zip(wholes, texts, self._find_mentions(texts), strict=True):
            spans = (
                [text.span(*span) for span in unresolved_in(text, mentions)] if unresolved else []
            )
            results.append(whole.share_out(_in_source(text, mentions), spans))
        return results

    def mentions_in(self, text: Text) -> list[Mention]:
        """Internal: give a text's mentions, with the offsets of its clean view."""
        return self._find_mentions([text])[0]

    def _resolve(self, sources: list[str]) -> list[list[Mention]]:
        _check_texts(sources)
        texts = [Text(source, self.language) for source in sources]
        return list(map(_in_source, texts, self._find_mentions(texts)))

    @_collector_paused()
    def _find_mentions(self, texts: list[Text]) -> list[list[Mention]]:
        definitions = map(self._defining_mentions, self._find_definitions(texts))
        pairs = list(map(self._with_other_mentions, texts, definitions))
        found, settled = [each for each, _ in pairs], [each for _, each in pairs]
        if self._infers:
            for mentions, inferred in zip(found, self.inferrer(texts, settled, found), strict=True):
                mentions += inferred
        return [sorted(mentions, key=_START) for mentions in found]

    def _defining_mentions(self, definitions: Iterable[Definition]) -> list[Mention]:
        mentions = []
        for short_form, start, end, long_form, long_start, long_end, score in definitions:
            places = short_form, start, end, long_form, long_start, long_end
            if sense := self.layers.entry_of(short_form).sense_of(long_form):
                mentions.append(
                    Mention(*places, sense.long_form, True, "dictionary", score, sense.concept)
                )
            elif self._letter_fallback:
                concept = concept_of(long_form, self.language)
                mentions.append(Mention(*places, long_form, True, "letters", score, concept))
        return mentions

    def _with_other_mentions(
        self, text: Text, definitions: list[Mention]
    ) -> tuple[list[Mention], Collection[str]]:
        """Give the mentions that need no inference, and the short forms that they settle.

        A definition outranks the glossary, which outranks a synonym.
        """
        listed = self.glossary.forms(text)
        if self._names is not None:
            named = {each.short_form for each in definitions}.union(listed)
            definitions = [*definitions, *self._names.synonyms(text.clean, named)]
        if not (definitions or listed):
            return [], ()
        defined = DefinedForms(text, definitions, self._can_stand_for, self.chooser)
        forms = {*defined.groups, *listed}
        mentions = list(defined.definitions)
        glossed = []
        for start, form in text.occurrences(forms):
            if defined.overlaps(start, start + len(form)) or (
                form.lower() in self.language.function_words and reads_as_word(text, start, form)
            ):
                continue
            group = defined.groups.get(form)
            if group is None and form not in self.glossary:
                # The glossary found it in another case, in which the text may have defined it.
                group = defined.groups.get(form.upper())
            if group is None:
                glossed.append((start, form))
            elif repeat := defined.repeat(start, form, group):
                mentions.append(repeat)
        if glossed:
            mentions += self.glossary.mentions(text, glossed)
        return mentions, forms

    def _can_stand_for(self, text: Text, start: int, end: int, long_form: str) -> bool:
        if has_other_role(text, start, end, long_form):
            return False
        clean = text.clean
        if self._names is None or "-" not in (clean[start - 1], clean[end : end + 1]):
            return True
        return not self._names.is_other_compound(clean, start, end, long_form)


def unresolved_in(text: Text, mentions: Iterable[Mention]) -> list[tuple[int, int]]:
    """Give what looks like a short form and has no mention, all in the clean view's offsets."""
    taken = places_of(mentions)
    spans = ((start, start + len(form.text)) for start, form in text.forms)
    return [
        span for span in spans if taken.isdisjoint(range(*span)) and not has_other_role(text, *span)
    ]


def find_unresolved(
    source: str, mentions: Iterable[Mention], lang: str = "en"
) -> list[tuple[int, int]]:
    """Give `Resolver.unresolved` for a text whose mentions were found earlier."""
    text, taken = Text(source, get_language(lang)), places_of(mentions)
    spans = (text.span(*span) for span in unresolved_in(text, ()))
    return [span for span in spans if taken.isdisjoint(range(*span))]


def _in_source(text: Text, mentions: list[Mention]) -> list[Mention]:
    if text.clean is text.source:
        return mentions
    return [in_original(each, text.view, text.source) for each in mentions]


def _check_texts(texts: Iterable[object]) -> None:
    for text in texts:
        if not isinstance(text, str):
            raise AcromineError(f"A resolver takes strings, not {type(text).__name__}.")


def check_score(name: str, value: object) -> None:
    """Refuse a threshold that no score could be compared with."""
    if value is not None and not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise AcromineError(f"`{name}` must be a number from 0 to 1, not {value!r}.")
