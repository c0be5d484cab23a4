"""All that no text changes about a short form that is to be inferred."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..dictionary.entry import Entry, KnownSense
from ..dictionary.layers import Layers
from ..dictionary.usage import NO_USAGE, written_form
from ..lang.language import Language
from ..lang.vectors import Floats, directions
from ..text.form import Form, form_of
from ..text.passage import Passage
from .choice_features import FormFacts
from .context import Vocabulary
from .domains import FIELDS, IS_SHORTHAND
from .options import Option, Options
from .priors import Priors, Spelling, find_priors
from .undefined import has_vowel, is_ordinary_word, is_unpronounceable

# A corpus of this size has many fields, so that its senses are no one's own.
BROAD_CORPUS = 50_000
# Below this chance of a sense that the layers lack, no phrase is sought.
_SETTLED = 0.03
# `Cox` and `THP-1` are names, which the corpus leaves undefined so many times as often as not.
_NAME = re.compile(r"[A-Z][a-z]{2,}|[A-Z]+-\d+")
_MERELY_A_NAME = 50
# A short form is read in another case, where that is allowed, if it is so many times as common.
_USUAL_CASE = 5
_ATTESTED = 3
_GENERAL, _CLINICAL = FIELDS.index("general"), FIELDS.index("clinical")


class Tier(NamedTuple):
    """The senses of one layer, or a user's own among them."""

    options: Options | None
    priors: Priors | None
    # A trusted tier's senses are compared with each other alone. Other senses may all be wrong.
    is_trusted: bool
    facts: FormFacts
    # Each sense's cosine with the short form's own direction.
    typicality: list[float]
    # The initials of the phrases that it may stand for, if any are to be sought.
    initials: bytes


class KnownForm(NamedTuple):
    entry: Entry
    # The top one first.
    tiers: list[Tier]
    # The sum of its own words' vectors, and that sum's direction.
    vector: Floats
    direction: Floats
    # What it says of a text's field, as log odds.
    domain_odds: Floats | None
    # For shorthand: the fields in which alone it is read.
    fields: Floats | None
    is_listed_exactly: bool
    # `Dr.`, as against `Hx.` at the end of a sentence.
    keeps_full_stop: bool

    @property
    def has_senses(self) -> bool:
        return self.tiers[0].options is not None

    @property
    def is_obscure(self) -> bool:
        top = self.tiers[0]
        is_listed = top.is_trusted or (top.priors is not None and top.priors.listed_in.any())
        return top.facts.definitions < _ATTESTED and not is_listed


class _Found(NamedTuple):
    """What a tier is made from."""

    priors: Priors | None
    layer: int
    is_trusted: bool


class FormReader:
    """Reads from the layers what they know of a short form."""

    def __init__(self, layers: Layers, vocabulary: Vocabulary, language: Language) -> None:
        self._layers = layers
        self._vocabulary = vocabulary
        self._language = language
        self._documents = [each.info()["documents"] for each in layers.dictionaries]

    def read(self, text: str, *, in_any_case: bool, is_named: bool = False) -> KnownForm | None:
        """Give None for a name, and for what has neither senses nor initials.

        A form that a caller `is_named` is a short form, whatever it looks like.
        """
        form, entry = form_of(text), self._layers.entry_of(text)
        written = written_form(text)
        if entry.senses and (is_named or _may_change_case(form, written, in_any_case)):
            written = _usual_case(written, entry.senses)
        spelling = Spelling(text, written, in_any_case)
        # Without vectors, mining could not tell what the undefined uses mean.
        usage = entry.usage if entry.senses and self._vocabulary.vectors.rows else NO_USAGE
        found = [
            _Found(priors, layer, is_trusted)
            for senses, layer, is_trusted in self._tiers(entry)
            if (priors := find_priors(senses, spelling, usage, is_named or is_trusted))
        ]
        initials = _initials(form)
        if not (found or initials):
            return None
        priors_found = [each.priors for each in found if each.priors]
        undefined = usage.undefined.get(written, 0)
        is_own = any([each.is_trusted for each in found])
        is_exact = any([each.is_listed_exactly for each in priors_found])
        is_word = not form.is_abbreviated and is_ordinary_word(text, self._language)
        fields = None if is_own or is_named else _fields(spelling, priors_found, undefined, is_word)
        if fields is not None and not fields.any():
            return None
        vector = self._vocabulary.vector(Passage(text).vocabulary)
        direction = directions(vector)
        tiers = [
            self._tier(each, written, undefined, direction, initials)
            for each in found or [_Found(None, -1, False)]
        ]
        shows_field = found and not is_word and (fields is None or is_exact)
        odds = np.log(priors_found[-1].table[-1]) if shows_field else None
        is_listed, keeps_stop = is_exact or is_own, _keeps_full_stop(text, entry)
        return KnownForm(entry, tiers, vector, direction, odds, fields, is_listed, keeps_stop)

    def _tiers(self, entry: Entry) -> Iterator[tuple[list[KnownSense], int, bool]]:
        """Yield the senses of each layer, a user's own first, and whether they are trusted."""
        groups: dict[tuple[int, bool], list[KnownSense]] = {}
        for top in entry.senses:
            sense: KnownSense | None = top
            while sense:
                groups.setdefault((sense.layer, not sense.is_own), []).append(sense)
                sense = sense.below
        for (layer, is_found), senses in sorted(groups.items(), key=lambda item: item[0]):
            is_upper = layer + 1 < len(self._documents) and self._documents[layer] < BROAD_CORPUS
            yield senses, layer, is_upper or not is_found

    def _tier(
        self, found: _Found, written: str, undefined: int, direction: Floats, initials: bytes
    ) -> Tier:
        vocabulary, (priors, layer, is_trusted) = self._vocabulary, found
        vectors, counts = vocabulary.vectors, priors.counts if priors else []
        word = vectors.rows.get(form_of(written).key.encode(), 0)
        facts = FormFacts(
            length=len(written),
            digits=sum(map(str.isdigit, written)),
            capitals=sum(map(str.isupper, written)),
            is_title=written.istitle() and written.isalpha(),
            rarity=vectors.rarity.item(word),
            lower_case=vectors.lower_case.item(word),
            has_vectors=bool(vectors.rows),
            corpus_documents=self._documents[layer],
            senses=len(counts),
            definitions=sum(counts),
            novelty=(counts.count(1) + 1) / (sum(counts) + 1),
            undefined=undefined,
            explained=priors.explained if priors else 0,
        )
        initials = initials if facts.novelty > _SETTLED else b""
        if priors is None:
            return Tier(None, None, False, facts, [], initials)
        pairs = zip(priors.senses, priors.facts, strict=True)
        options = Options([Option(s.long_form, s, vocabulary, own) for s, own in pairs], vocabulary)
        typicality = options.directions.dot(direction).tolist()
        return Tier(options, priors, is_trusted, facts, typicality, initials)


def _fields(
    spelling: Spelling, found: Sequence[Priors], undefined: int, is_word: bool
) -> Floats | None:
    """Only a field's own list can make a short form of a name, a word or a symbol."""
    text, form = spelling.text, form_of(spelling.text)
    definitions = sum([sum(each.counts) for each in found])
    is_exact = any([each.is_listed_exactly for each in found])
    is_name = _NAME.fullmatch(text) and undefined > _MERELY_A_NAME * definitions
    is_other = is_name or is_word or form.is_symbol
    if (definitions or is_exact or not found) and not is_other:
        return None
    listed_in: Floats = sum([each.listed_in for each in found], np.zeros(len(FIELDS), np.float32))
    # A note's shorthand in another case, as `DDX` is for `DDx`, is not lent to other fields.
    is_shorthand = listed_in[_CLINICAL] == listed_in.sum() > 0
    stands_out = (form.is_abbreviated or is_unpronounceable(text)) and not is_shorthand
    if (stands_out or spelling.in_any_case) and not is_other:
        return None
    if is_name or form.is_symbol:
        return listed_in * IS_SHORTHAND * (is_exact or text.islower())
    # Everyone's short forms lose their capitals only in shorthand: `asap`.
    general = listed_in[_GENERAL] * (1 if is_exact else IS_SHORTHAND)
    listed_in[_GENERAL] = 0
    return np.minimum(listed_in + general, 1)


def _keeps_full_stop(text: str, entry: Entry) -> bool:
    sources = (source for sense in entry.senses for source in sense.sources)
    listed = (each.short_form for each in sources if each.is_own or each.share)
    return text.endswith(".") and text in listed


def _may_change_case(form: Form, written: str, in_any_case: bool) -> bool:
    if in_any_case:
        # `Cox` is a name, whatever `COX` is.
        return form.is_abbreviated or not (form.text.istitle() and has_vowel(form.text))
    # Nothing else is spelt like `Covid-19` or `RNA-SEQ`.
    return len(written) > 3 + written.isalpha() and form.is_abbreviated


def _usual_case(written: str, senses: Sequence[KnownSense]) -> str:
    counts: Counter[str] = Counter()
    for sense in senses:
        for short, _, count in sense.variants:
            counts[written_form(short)] += count
    counts[written] *= _USUAL_CASE
    return max([written, *counts], key=counts.__getitem__)


def _initials(form: Form) -> bytes:
    """Give the letters of a short form that could be nothing but initials."""
    # With a hyphen, two letters are more often a range: `(E-G)`.
    letters = form.singular if len(form.text) == 3 else written_form(form.text)
    is_spelt = letters.isalnum() and letters.isascii() and sum(map(str.isupper, letters)) > 1
    return letters.lower().encode() if is_spelt and len(letters) < 8 else b""
