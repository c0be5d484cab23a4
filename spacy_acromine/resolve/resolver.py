"""Text in, mentions out."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from numbers import Real
from operator import add, attrgetter
from typing import Any

from ..detect.definitions import Definition, DefinitionFinder
from ..detect.weights import WeightsSource, load_weights
from ..dictionary.concepts import concept_of
from ..dictionary.dictionary import BUILTIN, store_of
from ..dictionary.entries import Sense, check_domain
from ..dictionary.layers import LayersSource, open_layers
from ..errors import AcromineError, logger
from ..lang.function_words import FunctionWords, load_language
from ..text.text import Text
from ..text.view import clean_view
from .corpus_names import CorpusNames
from .glossary import Glossary, GlossarySource, load_glossary
from .inference import Inferrer
from .mention import Mention, in_original
from .occurrences import find_occurrences
from .pieces import Piece, Whole
from .repeats import DefinedForms
from .roles import has_other_role, reads_as_word
from .undefined import evident_short_forms, places_of

_START = attrgetter("start_char")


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
        store = store_of(layers.dictionaries[0]) if layers else None
        if layers.language and function_words is None:
            self.language = layers.language
        else:
            self.language = load_language(layers.lang or lang or "en", function_words)
        self.language.load()
        loaded = load_weights(weights)
        self._inferrer = Inferrer(
            store, loaded, self.language, min_score=min_inference_score, ignore_case=ignore_case
        )
        pairs = load_glossary(glossary)
        self._glossary = Glossary(
            pairs, self._can_stand_for, self._inferrer.fit, ignore_case=ignore_case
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
        self._names = CorpusNames(store, least_score) if store is not None else None
        self._find_definitions = DefinitionFinder(
            loaded, self.language, layers.entry_of if layers else None, min_score
        )
        self._letter_fallback = letter_fallback
        self._infers = infer_undefined and store is not None
        if infer_undefined and store is None:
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
        return self._inferrer.senses(clean_view(short_form).text, clean_view(text).text)

    def analyse(
        self, documents: Sequence[Sequence[str]], *, unresolved: bool = False
    ) -> list[list[Piece]]:
        """Internal: give all results for each piece of each document, from one pass."""
        for pieces in documents:
            _check_texts(pieces)
        wholes = list(map(Whole, documents))
        found = self._resolve([whole.text for whole in wholes])
        return [
            whole.share_out(mentions, find_unresolved(whole.text, mentions) if unresolved else [])
            for whole, mentions in zip(wholes, found, strict=True)
        ]

    def _resolve(self, texts: list[str]) -> list[list[Mention]]:
        _check_texts(texts)
        read = [Text(text, self.language) for text in texts]
        return [
            mentions
            if text.clean is text.source
            else [in_original(each, text.view, text.source) for each in mentions]
            for text, mentions in zip(read, self._find_mentions(read), strict=True)
        ]

    def mentions_in(self, text: Text) -> list[Mention]:
        """Internal: give a text's mentions, with the offsets of its clean view."""
        return self._find_mentions([text])[0]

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

    def _find_mentions(self, read: list[Text]) -> list[list[Mention]]:
        texts = [text.clean for text in read]
        definitions = map(self._defining_mentions, self._find_definitions(read))
        pairs = list(map(self._with_other_mentions, texts, definitions))
        found, settled = [each for each, _ in pairs], [each for _, each in pairs]
        if self._infers:
            found = list(map(add, found, self._inferrer.infer(texts, settled, found)))
        return [sorted(mentions, key=_START) for mentions in found]

    def _with_other_mentions(
        self, text: str, definitions: list[Mention]
    ) -> tuple[list[Mention], Collection[str]]:
        """Give the mentions that need no inference, and the short forms that they settle.

        A definition outranks the glossary, which outranks a synonym.
        """
        listed = self._glossary.forms(text)
        if self._names is not None:
            named = {each.short_form for each in definitions}.union(listed)
            definitions = [*definitions, *self._names.synonyms(text, named)]
        if not (definitions or listed):
            return [], ()
        defined = DefinedForms(text, definitions, self._can_stand_for, self._inferrer.fit)
        forms = {*defined.groups, *listed}
        mentions = list(defined.definitions)
        glossed = []
        for start, form in find_occurrences(text, forms):
            if defined.overlaps(start, start + len(form)) or (
                form.lower() in self.language.function_words and reads_as_word(text, start, form)
            ):
                continue
            group = defined.groups.get(form)
            if group is None and form not in self._glossary:
                # The glossary found it in another case, in which the text may have defined it.
                group = defined.groups.get(form.upper())
            if group is None:
                glossed.append((start, form))
            elif repeat := defined.repeat(start, form, group):
                mentions.append(repeat)
        if glossed:
            mentions += self._glossary.mentions(text, glossed)
        return mentions, forms

    def _can_stand_for(self, text: str, start: int, end: int, long_form: str) -> bool:
        if has_other_role(text, start, end, long_form):
            return False
        if self._names is None or "-" not in (text[start - 1], text[end : end + 1]):
            return True
        return not self._names.is_other_compound(text, start, end, long_form)


def find_unresolved(text: str, mentions: Iterable[Mention]) -> list[tuple[int, int]]:
    """Give `Resolver.unresolved` for a text whose mentions were found earlier."""
    view, taken = clean_view(text), places_of(mentions)
    spans = (view.span(*span) for span in evident_short_forms(view.text))
    return [span for span in spans if taken.isdisjoint(range(*span))]


def unresolved_in(text: Text, mentions: Iterable[Mention]) -> list[tuple[int, int]]:
    """Give the same in the offsets of the clean view, which the mentions have too."""
    taken = places_of(mentions)
    return [span for span in evident_short_forms(text.clean) if taken.isdisjoint(range(*span))]


def _check_texts(texts: Iterable[object]) -> None:
    for text in texts:
        if not isinstance(text, str):
            raise AcromineError(f"A resolver takes strings, not {type(text).__name__}.")


def check_score(name: str, value: object) -> None:
    """Refuse a threshold that no score could be compared with."""
    if value is not None and not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise AcromineError(f"`{name}` must be a number from 0 to 1, not {value!r}.")
