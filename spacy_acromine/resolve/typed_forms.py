"""Short forms as people type them and search engines index them: in any case, among words."""

from functools import cached_property
from math import exp
from typing import NamedTuple

from ..dictionary.layers import Entry, KnownSense, Layers
from ..lang.inflection import inflecting_words
from ..lang.language import Language
from ..memo import Memo
from ..mining.privacy import is_public
from ..text.form import form_of
from .known_forms import BROAD_CORPUS
from .undefined import has_vowel, word_frequency

# Evidence is counted in definitions. A list's share of 1 is worth so many, and its bare row so few.
_LISTED_USES = 100
_BARE_USES = 0.3
_USERS_USES = 100_000
# What other fields count for where the domain is set.
_OTHER_FIELDS = 0.03
# By the length of a key: the uses that it is likely to have in senses that no layer knows.
_UNKNOWN_USES = {1: 100, 2: 10, 3: 3}
_PLURAL_SHARE = 0.1

# The share of a string's passages that have it in lower case: by mere carelessness, and as a word.
CARELESS = 0.03
_ORDINARY = 0.6
_ORDINARY_WITHOUT_VOWEL = 0.8
# A string is a name if fewer of the texts that hold it have it as a short form: `Paris`, `Adam`.
_NAME = 0.15
_EVERYWHERE = 0.02

# The definitions of a sense that many authors use.
WELL_KNOWN = 20
# What it takes for a long form to lead to its short form.
_DEFINITIONS = 3
_LEAST_SHARE = 0.25
_LEAST_SHARE_IF_WELL_KNOWN = 0.08
# The part of a short form's uses from which a sense is the dominant one.
DOMINANT = 0.8

_WORDINGS = 3
# The part of a sense's definitions from which a wording is a usual one.
USUAL_WORDING = 0.1


class Typed(NamedTuple):
    """What a string may be."""

    # As it was typed, less a plural ending.
    singular: str
    is_plural: bool
    entry: Entry
    # Without its capitals it is a word or a name: `aids`, `paris`.
    is_word: bool
    # The share of texts that have it in lower case, as far as that is known.
    lower_case: float


def is_everywhere(short_form: str, language: Language) -> bool:
    """Say whether an index, which has no capitals, is full of a short form: `WHO`, `NO`, `RE`."""
    return word_frequency(short_form, language) >= _EVERYWHERE


class TypedForms:
    """Judges strings by what the layers know without any context."""

    def __init__(self, layers: Layers, language: Language, domain: str | None) -> None:
        self._layers = layers
        self._language = language
        self._domain = domain
        self._is_broad = [each.info()["documents"] >= BROAD_CORPUS for each in layers.dictionaries]
        self.read = Memo(self._read, 20_000).__getitem__
        # By key: each sense's part of the uses, in the domain or else over all fields.
        self.shares = Memo(self._shares, 20_000).__getitem__

    def is_users(self, sense: KnownSense) -> bool:
        """Say whether a user's own table or corpus has a sense."""
        return sense.is_own or not (sense.is_listed or self._is_broad[sense.layer])

    def is_attested(self, sense: KnownSense, definitions: int) -> bool:
        """Say whether more than an obscure list or a few authors vouch for a sense."""
        return sense.count >= definitions or sense.has_share or self.is_users(sense)

    def uses(self, sense: KnownSense) -> float:
        """Say how well known a sense is, in definitions."""
        return _uses(sense) + _USERS_USES * self.is_users(sense)

    def short_form_score(self, sense: KnownSense, phrase: str) -> float:
        """Give the chance that a sense's short form means it, or 0 if it is not worth seeking."""
        form = form_of(sense.short_form)
        share = self.shares(form.key).get(sense, 0) if len(form.key) > 1 else 0
        if sense.is_own:
            return share
        is_well_known = sense.count >= WELL_KNOWN or self.is_users(sense)
        first, *others = self._language.words(phrase)
        if others:
            least = _LEAST_SHARE_IF_WELL_KNOWN if is_well_known else _LEAST_SHARE
            return share if share >= least and self.is_attested(sense, _DEFINITIONS) else 0
        # Authors and clinicians clip any word, but few clippings are names: `pts`, `CON`.
        is_name = is_well_known and len(form.key) > 2 and not self.read(form.singular).is_word
        return share if is_name and share >= (DOMINANT if first.is_common else _LEAST_SHARE) else 0

    def wordings(self, sense: KnownSense) -> list[str]:
        """Give a sense's usual wordings in the singular, less those that an index would join."""
        language = self._language
        counts: dict[str, int] = {}
        wordings: dict[str, str] = {}
        for short_form, wording, count in [(sense.short_form, sense.long_form, 0), *sense.variants]:
            if form_of(short_form).is_plural and language.is_countable_plural(wording.lower()):
                wording = language.singular(wording)
            words = " ".join([word.lower for word in language.words(language.singular(wording))])
            wordings.setdefault(words, wording)
            counts[words] = counts.get(words, 0) + count
        first, *others = wordings
        usual = [each for each in others if counts[each] >= max(2, USUAL_WORDING * sense.count)]
        usual.sort(key=counts.__getitem__, reverse=True)
        return [wordings[each] for each in [first, *usual][:_WORDINGS]]

    def _read(self, text: str) -> Typed:
        form = form_of(text)
        singular, entry = form.singular, self._layers.entry(form.key)
        # In one case throughout, nothing shows whether an `s` is a plural: `snps`, `ards`.
        if self._language.inflects and not form.is_plural and len(text) > 2 and text[-1] in "sS":
            other = self._layers.entry_of(text[:-1])
            if _PLURAL_SHARE * self._weight(other) > self._weight(entry):
                singular, entry = text[:-1], other
        vectors = self._language.vectors
        row = vectors.rows.get(text.lower().encode(errors="replace"), 0)
        lower_case = vectors.lower_case.item(row)
        is_word = self._is_word(text.lower(), lower_case, entry) or (
            row > 0 and self._is_name(text, entry, exp(-vectors.rarity.item(row)))
        )
        return Typed(singular, singular != text, entry, is_word, lower_case)

    def _is_word(self, word: str, lower_case: float, entry: Entry) -> bool:
        if word in self._language.function_words:
            return True
        if not word.isalpha():
            return False
        if not has_vowel(word):
            return lower_case >= _ORDINARY_WITHOUT_VOWEL
        if not self._language.vectors.rows:
            return is_public(word, self._language)
        if lower_case >= _ORDINARY or self._language.word(word).is_common:
            return True
        # The corpus has `PET` far more often than `pet`, so a lexicon has its say too. That one
        # knows `mi`, `aws` and `cpu` as well.
        is_tiny = len(word) == 2 or (len(word.removesuffix("s")) == 2 and lower_case < CARELESS)
        if is_tiny or word[:2] not in self._openings:
            return False
        if word in inflecting_words():
            return True
        # The whole vocabulary has `taco`, and the well-known short forms too.
        is_seldom_defined = all([sense.count < _DEFINITIONS for sense in entry.senses])
        return lower_case > CARELESS and is_seldom_defined and word in self._language.vocabulary

    @cached_property
    def _openings(self) -> set[str]:
        """The first two letters that a word may have."""
        return {word[:2] for word in self._language.common_words if len(word) > 3}

    def _is_name(self, text: str, entry: Entry, frequency: float) -> bool:
        if not (entry.senses and text.isalpha() and has_vowel(text)):
            return False
        undefined = entry.usage.undefined
        uses = sum([count for form, count in undefined.items() if form_of(form).is_abbreviated])
        if len(text) > 2 and undefined.get(text.title(), 0) > uses + self._weight(entry):
            return True
        is_judged = not any(map(self.is_users, entry.senses))
        return is_judged and uses + self._weight(entry) < _NAME * frequency * self._layers.documents

    def _weight(self, entry: Entry) -> float:
        return sum(map(self.uses, entry.senses))

    def _shares(self, key: str) -> dict[KnownSense, float]:
        senses = self._layers.entry(key).senses
        unknown = _UNKNOWN_USES.get(len(key), 0.5)
        if own := [sense for sense in senses if self.is_users(sense)]:
            senses, unknown = tuple([each for each in own if each.layer == own[0].layer]), 0
        uses = {sense: _uses(sense, self._domain) for sense in senses}
        if self._domain and not any([self._domain in sense.domains for sense in senses]):
            unknown *= _OTHER_FIELDS
        whole = sum(uses.values()) + unknown
        return {sense: own / whole for sense, own in uses.items()}


def _uses(sense: KnownSense, domain: str | None = None) -> float:
    """Count a sense's uses in all fields, or mainly in one."""
    uses: dict[str, float] = {}
    shares: dict[str, float] = {}
    for source in sense.sources:
        uses[source.domain] = uses.get(source.domain, 0) + (source.count or _BARE_USES)
        shares[source.domain] = max(shares.get(source.domain, 0), source.share or 0)
    return sum(
        [
            (count + _LISTED_USES * shares[field])
            * (1 if not (domain and field) or field == domain else _OTHER_FIELDS)
            for field, count in uses.items()
        ]
    )
