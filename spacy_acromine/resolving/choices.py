"""The long forms that an undefined short form may have: senses, and phrases of the text."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import log
from typing import NamedTuple

import numpy as np

from ..dictionary.entries import MAX_WEIGHT
from ..dictionary.store import PROFILE_ITEM, WEIGHT_BITS, SenseRow, Store
from ..dictionary.usage import NO_USAGE, Usage, written_form
from ..language.normaliser import Normaliser
from ..language.vectors import DIMENSIONS, Floats, directions, word_vectors
from ..matching.lexicon import Lexicon
from ..memo import Memo
from ..text.passages import flatten, split_words
from ..text.short_forms import short_key, singular
from .choice_features import (
    Choice,
    FitFacts,
    FormFacts,
    PhraseFacts,
    Question,
    SenseFacts,
    SpellingFacts,
    UseFacts,
)
from .passage import KnownWords, Passage, Reading, Span
from .undefined import has_vowel

# Rarer senses than these win only where the text spells them out, and are then found as phrases.
_MOST_SENSES = 40
_FINALISTS = 5
# Senses are ranked by rough log odds. One so far behind the first is not worth describing.
_BEAM = 5
_PER_COSINE = 4
_PER_OVERLAP = 2
_WORDINGS = 5
# Below this chance of a sense that the dictionary lacks, no phrase is sought.
_SETTLED = 0.02
_MOST_PHRASES = 4
# In a corpus smaller than this, that a short form has only one sense says little.
_SMALL_CORPUS = 2000
# With `ignore_case`, a short form is read in another case that is defined so many times as often.
_USUAL_CASE = 5

_NO_SENSE, _NO_FIT = SenseFacts(), FitFacts()
_NO_SPELLING, _NO_PHRASE = SpellingFacts(), PhraseFacts()


class _Sense(NamedTuple):
    wordings: tuple[str, ...]
    # Each content word of the long form, in both numbers.
    words: tuple[tuple[bytes, bytes], ...]
    facts: SenseFacts


class _Senses:
    """A short form's senses, laid out so that a few products compare a text with them all."""

    def __init__(
        self, rows: Sequence[tuple[SenseRow, SenseFacts]], own: Floats, known: KnownWords
    ) -> None:
        items = np.frombuffer(b"".join([row.profile for row, _ in rows]), PROFILE_ITEM)
        sizes = [len(row.profile) // items.itemsize for row, _ in rows]
        self._owners = np.arange(len(rows)).repeat(sizes)
        self._ids = (items >> WEIGHT_BITS).astype(np.intp)
        self._weights = weights = (items & MAX_WEIGHT).astype(np.float32)
        self.sums = (np.bincount(self._owners, weights, len(rows)) + 1e-9).tolist()
        self._norms = np.sqrt(np.bincount(self._owners, weights**2, len(rows))) + 1e-9
        vectors, found = known.vectors, known.rows[self._ids]
        self.senses: list[_Sense] = []
        sums = np.zeros((len(rows), 2, DIMENSIONS), np.float32)
        spans = pairwise(accumulate(sizes, initial=0))
        for (row, facts), (start, end), pair in zip(rows, spans, sums, strict=True):
            words = [
                word
                for word in split_words(row.long_form)
                if word.decode() not in known.function_words
            ]
            pair[:] = vectors.add(vectors.find(words))
            if end > start:
                pair[0] = vectors.add(found[start:end], weights[start:end])
            wordings = dict.fromkeys([row.long_form, *(long for _, long, _ in row.variants)])
            numbers = [(word, word[:-1] if word[-1:] == b"s" else word + b"s") for word in words]
            self.senses.append(_Sense(tuple(wordings)[:_WORDINGS], tuple(numbers), facts))
        # For each sense, the direction of its profile and that of its own words.
        self._directions = directions(sums).reshape(-1, DIMENSIONS)
        self.senses = [
            sense._replace(facts=sense.facts._replace(words=len(sense.words), typicality=cosine))
            for sense, cosine in zip(
                self.senses, self._directions[::2].dot(own).tolist(), strict=True
            )
        ]

    def compare(self, stretches: Floats, passage: Passage) -> tuple[Floats, Floats, Floats]:
        """Give each sense's six cosines with three stretches, and two measures of overlap."""
        cosines = self._directions.dot(stretches.T).reshape(-1, 6)
        hits = self._weights * passage.present.take(self._ids)
        overlaps = np.bincount(self._owners, hits, len(self.senses))
        return cosines, overlaps, overlaps / self._norms


class _Form(NamedTuple):
    """All that no text changes about a written short form."""

    facts: FormFacts
    # The sum of its own words' vectors, which must not count as support from the text.
    vector: Floats
    direction: Floats
    senses: _Senses | None
    # Each sense's rough log odds.
    priors: Floats
    # The long forms of all its senses by their flattened wordings, rare ones too.
    canonical: dict[str, str]
    initials: str


class Chooser:
    """Lists an undefined short form's choices, with what speaks for each."""

    def __init__(
        self,
        store: Store | None,
        lexicon: Lexicon,
        normaliser: Normaliser,
        *,
        ignore_case: bool = False,
    ) -> None:
        self._store = store
        self._ignore_case = ignore_case
        self._documents = store.provenance.documents if store else 0
        self._known = KnownWords(
            store.words if store else (), word_vectors(normaliser.lang), normaliser.function_words
        )
        self._odds = Memo(lexicon.odds, 50_000)
        self._forms: Memo[str, _Form] = Memo(self._form, 20_000)
        self._given: Memo[tuple[str, ...], _Senses] = Memo(self._given_senses, 2_000)

    def read(self, text: str) -> Reading:
        return Reading(text, self._known)

    def has_senses(self, form: str) -> bool:
        return self._forms[form].senses is not None

    def may_resolve(self, form: str) -> bool:
        known = self._forms[form]
        # A compound that the dictionary lacks must not hide its parts: `CT-MRI`.
        return bool(known.senses or (known.initials and form.isalnum()))

    def ask(self, form: str, reading: Reading, starts: Sequence[int]) -> Question | None:
        """Give the choices for a short form that stands at these places, if it has any."""
        known = self._forms[form]
        passage, document = reading.passage(starts[0]), reading.document(starts[0])
        sums = np.array([reading.near(starts), passage.vector, document.vector])
        stretches = directions(sums - known.vector)
        choices = []
        if known.senses:
            for sense, fit in self._finalists(known, known.senses, stretches, passage, document):
                wording, span = _find(sense.wordings, passage, document, fit)
                spelling = _spelling(wording, span, reading, starts[0])
                choices.append(
                    Choice(sense.wordings[0], span, sense.facts, fit, spelling, _NO_PHRASE)
                )
        if known.initials and not any([each.span and each.sense.words > 1 for each in choices]):
            choices += self._phrases(known, reading, starts[0])
        typicality = float(stretches[1].dot(known.direction))
        use = UseFacts(len(starts), len(passage.words), len(document.words) or 1, typicality)
        return Question(known.facts, use, choices) if choices else None

    def fit(self, form: str, long_forms: Sequence[str], text: str) -> list[float]:
        """Give rough log odds that a text means each of these long forms."""
        senses = self._given[form, *long_forms]
        passage = Passage(f"{text} {form}", (0, len(text) + len(form) + 1), self._known)
        stretches = directions(np.array([passage.vector - self._own_vector(form)] * 3))
        cosines, _, overlaps = senses.compare(stretches, passage)
        return [
            5 * (cosine[0] + cosine[3])
            + overlap
            + 3 * _coverage(sense, passage)
            + 0.3 * log(sense.facts.definitions + 1)
            for sense, cosine, overlap in zip(
                senses.senses, cosines.tolist(), overlaps.tolist(), strict=True
            )
        ]

    def _finalists(
        self, form: _Form, senses: _Senses, stretches: Floats, passage: Passage, document: Passage
    ) -> list[tuple[_Sense, FitFacts]]:
        cosines, overlaps, scaled = senses.compare(stretches, passage)
        ranks = (form.priors + cosines.dot(_RANKING) + _PER_OVERLAP * scaled).tolist()
        best = sorted(range(len(ranks)), key=ranks.__getitem__, reverse=True)[:_FINALISTS]
        finalists = []
        for index in best:
            if ranks[index] < ranks[best[0]] - _BEAM:
                break
            sense, overlap = senses.senses[index], overlaps.item(index) / senses.sums[index]
            coverage = _coverage(sense, passage)
            if self._documents >= _SMALL_CORPUS or sense.facts.is_imported or overlap or coverage:
                whole = coverage if document is passage else _coverage(sense, document)
                fit = [*cosines[index].tolist(), overlap, scaled.item(index), coverage, whole]
                finalists.append((sense, FitFacts._make(fit)))
        return finalists

    def _phrases(self, form: _Form, reading: Reading, start: int) -> list[Choice]:
        passage, document = reading.passage(start), reading.document(start)
        found = Counter(document.phrases_with_initials(form.initials))
        choices = []
        for phrase, _ in found.most_common(2 * _MOST_PHRASES):
            words = phrase.split()
            odds = [self._odds[word] for word in words]
            if odds[0].opens + odds[-1].closes <= -1:
                continue
            if span := passage.find(phrase) or document.find(phrase):
                facts = PhraseFacts(
                    rivals=len(found),
                    extra_words=len(words) - len(form.initials),
                    opens=odds[0].opens,
                    closes=odds[-1].closes,
                    belongs=min([each.belongs for each in odds]),
                    commonness=max([each.commonness for each in odds]),
                )
                spelling = _spelling(phrase, span, reading, start)
                canonical = form.canonical.get(phrase.removesuffix("s"))
                choices.append(Choice(canonical, span, _NO_SENSE, _NO_FIT, spelling, facts))
        return choices[:_MOST_PHRASES]

    def _form(self, form: str) -> _Form:
        key = short_key(form)
        rows = self._store.sense_rows(key) if self._store else []
        usage = self._store.usage(key) if self._store else NO_USAGE
        # `Cox` is a name, whatever `COX` is.
        is_folded = self._ignore_case and not (form.istitle() and has_vowel(form))
        written = _usual_case(form, rows) if is_folded else written_form(form)
        described = [
            (row, facts)
            for row in rows
            if row.kind != "synonym" and len(row.long_form) > len(written) + 1
            if (facts := _sense_facts(row, written, usage)).definitions
        ]
        described.sort(key=lambda each: (not each[1].is_imported, -_popularity(each[1])))
        counts = [facts.definitions for _, facts in described]
        vectors = self._known.vectors
        word = vectors.rows.get(key.encode(), 0)
        facts = FormFacts(
            length=len(written),
            digits=sum(map(str.isdigit, written)),
            capitals=sum(map(str.isupper, written)),
            is_title=written.istitle() and written.isalpha(),
            rarity=vectors.rarity.item(word),
            lower_case=vectors.lower_case.item(word),
            has_vectors=bool(vectors.rows),
            corpus_documents=self._documents,
            senses=len(counts),
            definitions=sum(counts),
            novelty=(counts.count(1) + 1) / (sum(counts) + 1),
            undefined=usage.undefined.get(written, 0),
            explained=sum([each.meant for _, each in described]),
        )
        vector = self._own_vector(form)
        direction = directions(vector)
        kept, rest = described[:_MOST_SENSES], described[_FINALISTS:]
        # A user's own sense is as likely as the commonest.
        popularity = [_popularity(each) for _, each in kept]
        priors = [
            log(max(popularity) if each.is_imported else own)
            for (_, each), own in zip(kept, popularity, strict=True)
        ]
        return _Form(
            facts,
            vector,
            direction,
            _Senses(kept, direction, self._known) if kept else None,
            np.array(priors, np.float32),
            {flatten(row.long_form).removesuffix("s"): row.long_form for row, _ in rest},
            _initials(form) if facts.novelty > _SETTLED else "",
        )

    def _given_senses(self, forms: tuple[str, ...]) -> _Senses:
        """Describe long forms by the dictionary's senses of that wording, or else as they are."""
        form, *long_forms = forms
        rows = self._store.sense_rows(short_key(form)) if self._store else []
        known = {flatten(long): row for row in reversed(rows) for _, long, _ in row.variants}
        chosen = []
        for long_form in long_forms:
            row = known.get(flatten(long_form)) or SenseRow(long_form, 0, 1, "match", (), b"")
            chosen.append((row._replace(long_form=long_form), SenseFacts(row.frequency)))
        return _Senses(chosen, np.zeros(DIMENSIONS, np.float32), self._known)

    def _own_vector(self, form: str) -> Floats:
        return self._known.vectors.add(self._known.vectors.find(split_words(form)))


_RANKING = np.array([_PER_COSINE, _PER_COSINE, 0, _PER_COSINE / 2, 0, 0], np.float32)


def _sense_facts(row: SenseRow, written: str, usage: Usage) -> SenseFacts:
    wordings = {long.lower() for _, long, _ in row.variants}
    meant = usage.meant.get(written, {})
    return SenseFacts(
        definitions=sum(
            [max(count, 1) for short, _, count in row.variants if written_form(short) == written]
        ),
        all_definitions=row.frequency,
        meant=sum([meant[each] for each in wordings if each in meant]),
        spelled=sum([usage.spelled[each] for each in wordings if each in usage.spelled]),
        score=min(row.score, 1),
        is_unmatched=row.kind == "unmatched",
        is_imported=not row.profile,
    )


def _popularity(facts: SenseFacts) -> float:
    return facts.definitions + facts.meant


def _usual_case(form: str, rows: Sequence[SenseRow]) -> str:
    counts: Counter[str] = Counter()
    for row in rows:
        for short, _, count in row.variants:
            counts[written_form(short)] += count
    written = written_form(form)
    counts[written] *= _USUAL_CASE
    return max(counts, key=counts.__getitem__)


def _coverage(sense: _Sense, passage: Passage) -> float:
    """Give the share of the long form's content words that the passage has."""
    return 1 - sum(map(passage.words.isdisjoint, sense.words)) / len(sense.words or "?")


def _find(
    wordings: Sequence[str], passage: Passage, document: Passage, fit: FitFacts
) -> tuple[str, Span | None]:
    """Find where the text spells a sense out: in the passage, or else anywhere."""
    stretches = {document: fit.document_coverage, passage: fit.coverage}
    for stretch, coverage in reversed(stretches.items()):
        for wording in wordings if coverage > 0.6 else ():
            if span := stretch.find(wording):
                return wording, span
    return "", None


def _spelling(wording: str, span: Span | None, reading: Reading, start: int) -> SpellingFacts:
    if span is None:
        return _NO_SPELLING
    document, words = reading.document(start), reading.text[span[0] : span[1]].split()
    return SpellingFacts(
        times=document.count(flatten(wording).removesuffix("s")) or 1,
        distance=min(abs(start - span[1]), abs(span[0] - start)),
        is_before=span[0] < start,
        is_in_title=document.is_in_title(span),
        has_capitals=len(words) > 1 and words[-1].istitle() and words[0].istitle(),
    )


def _initials(form: str) -> str:
    """Give the letters of a short form that could be nothing but initials."""
    # With a hyphen, two letters are more often a range: `(E-G)`.
    letters = singular(form) if len(form) == 3 else written_form(form)
    is_spelt = letters.isalnum() and sum(map(str.isupper, letters)) > 1 and len(letters) < 8
    return letters.lower() if is_spelt else ""
