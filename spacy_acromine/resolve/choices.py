"""The long forms that an undefined short form may have: senses, and phrases of the text."""

import re
from collections.abc import Iterator, Sequence
from math import log1p
from typing import NamedTuple

from ..detect.lexicon import Lexicon
from ..dictionary.store import SenseRow, Store
from ..dictionary.usage import NO_USAGE, written_form
from ..lang.language import Language
from ..lang.vectors import Floats, directions, word_vectors
from ..memo import Memo
from ..text.passages import flatten, split_words
from ..text.short_forms import looks_abbreviated, short_key, singular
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
from .senses import ReadySense, Senses, WrittenSenses, usual_case
from .undefined import has_vowel

_FINALISTS = 5
# Senses are ranked by rough log odds. One so far behind the first is not worth describing.
_BEAM = 4.5
_PER_COSINE = 9
_PER_OVERLAP = 2
# A long form is sought in a stretch that has this share of its words.
_WORTH_SEEKING = 0.6
# Below this chance of a sense that the dictionary lacks, no phrase is sought.
_SETTLED = 0.03
_MOST_PHRASES = 4
# In a corpus smaller than this, that a short form has only one sense says little.
_SMALL_CORPUS = 2000

# `Cox` and `THP-1` are names, which the corpus leaves undefined so many times as often as not.
_NAME = re.compile(r"[A-Z][a-z]{2,}|[A-Z]+-\d+")
_MERELY_A_NAME = 50

_FIRST_USES = 3
_NUMBER = re.compile(r" \d{3}")
_JOINED_NAME = re.compile("-[A-Z]")

_NO_SENSE, _NO_FIT = SenseFacts(), FitFacts()
_NO_SPELLING, _NO_PHRASE = SpellingFacts(), PhraseFacts()


class _Form(NamedTuple):
    """All that no text changes about a written short form."""

    facts: FormFacts
    # The sum of its own words' vectors, and that sum's direction.
    vector: Floats
    direction: Floats
    senses: Senses | None
    # For each sense: its rough log odds, and its cosine with the short form's own direction.
    priors: list[float]
    typicality: list[float]
    # The long forms of the senses that a phrase may turn out to be, by their flattened wording.
    canonical: dict[str, str]
    # The initials of the phrases that it may stand for, if any are to be sought.
    initials: bytes


class _Scene(NamedTuple):
    """Where a text first uses a short form, and the directions of the stretches around that."""

    text: str
    start: int
    passage: Passage
    document: Passage
    local: Floats
    overall: Floats


class Chooser:
    """Lists an undefined short form's choices, with what speaks for each."""

    def __init__(
        self,
        store: Store | None,
        lexicon: Lexicon,
        language: Language,
        *,
        ignore_case: bool = False,
    ) -> None:
        self._store = store
        self._ignore_case = ignore_case
        self._documents = store.provenance.documents if store else 0
        self._vectors = word_vectors(language.lang)
        self._known = KnownWords(
            store.words if store else (), self._vectors, language.function_words
        )
        self._odds = Memo(lexicon.odds, 50_000)
        self._forms: Memo[str, _Form | None] = Memo(self._form, 20_000)
        self._given: Memo[tuple[str, ...], Senses] = Memo(self._given_senses, 2_000)

    def read(self, text: str) -> Reading:
        return Reading(text, self._known)

    def has_senses(self, form: str) -> bool:
        known = self._forms[form]
        return known is not None and known.senses is not None

    def may_resolve(self, form: str) -> bool:
        # A compound that the dictionary lacks must not hide its parts: `CT-MRI`.
        return self._forms[form] is not None if form.isalnum() else self.has_senses(form)

    def ask(self, form: str, reading: Reading, starts: Sequence[int]) -> Question | None:
        """Give the choices for a short form that stands at these places, if it has any."""
        if (known := self._forms[form]) is None:
            return None
        passage, document = reading.passage(starts[0]), reading.document(starts[0])
        local = passage.without(known.vector)
        overall = local if document is passage else document.without(known.vector)
        scene = _Scene(reading.text, starts[0], passage, document, local, overall)
        choices = list(self._finalists(known, known.senses, scene)) if known.senses else []
        if known.initials and not any([each.span and each.sense.words > 1 for each in choices]):
            choices += self._phrases(known, scene)
        if not choices:
            return None
        text, first = reading.text, starts[:_FIRST_USES]
        use = UseFacts(
            uses=len(starts),
            is_joined=all([_is_joined(text, each, each + len(form)) for each in first]),
            is_numbered=all([_NUMBER.match(text, each + len(form)) for each in first]),
            passage_words=len(passage.words),
            document_words=len(document.words) or 1,
            typicality=float(local.dot(known.direction)),
        )
        return Question(known.facts, use, choices)

    def fit(self, form: str, long_forms: Sequence[str], text: str) -> list[float]:
        """Give rough log odds that a text means each of these long forms."""
        senses = self._given[form, *long_forms]
        passage = Passage(f"{text} {form}", (0, len(text) + len(form) + 1), self._known)
        local = passage.without(self._own_vector(form))
        cosines, (_, overlaps) = senses.directions.dot(local).tolist(), senses.overlaps(passage)
        return [
            _PER_COSINE * (cosine + float(senses[index].direction.dot(local))) / 2
            + _PER_OVERLAP * (overlap / 2 + senses[index].coverage(passage))
            + log1p(senses[index].facts.definitions) / 3
            for index, (cosine, overlap) in enumerate(zip(cosines, overlaps, strict=True))
        ]

    def _finalists(self, form: _Form, senses: Senses, scene: _Scene) -> Iterator[Choice]:
        passage, document = scene.passage, scene.document
        cosines = senses.directions.dot(scene.local).tolist()
        hits, overlaps = senses.overlaps(passage)
        ranks = [
            prior + _PER_COSINE * cosine + _PER_OVERLAP * overlap
            for prior, cosine, overlap in zip(form.priors, cosines, overlaps, strict=True)
        ]
        best = sorted(range(len(ranks)), key=ranks.__getitem__, reverse=True)[:_FINALISTS]
        for index in best:
            if ranks[index] < ranks[best[0]] - _BEAM:
                break
            sense = senses[index]
            cosine = overall_cosine = cosines[index]
            own = overall_own = float(sense.direction.dot(scene.local))
            coverage = overall_coverage = sense.coverage(passage)
            if document is not passage:
                overall_cosine = float(senses.directions[index].dot(scene.overall))
                overall_own = float(sense.direction.dot(scene.overall))
                overall_coverage = sense.coverage(document)
            is_supported = hits[index] or coverage or sense.facts.is_imported
            if is_supported or self._documents >= _SMALL_CORPUS:
                fit = FitFacts(
                    passage=cosine,
                    document=overall_cosine,
                    own_passage=own,
                    own_document=overall_own,
                    typicality=form.typicality[index],
                    overlap=hits[index] / senses.sums[index],
                    cosine=overlaps[index],
                    coverage=coverage,
                    document_coverage=overall_coverage,
                )
                yield _sense_choice(sense, fit, scene)

    def _phrases(self, form: _Form, scene: _Scene) -> list[Choice]:
        found = scene.document.phrases_with_initials(form.initials)
        choices = []
        for phrase, _ in found.most_common(2 * _MOST_PHRASES) if found else ():
            words = phrase.split()
            if self._odds[words[0]].opens + self._odds[words[-1]].closes <= -1:
                continue
            # It is not found if punctuation parts its words.
            if span := scene.passage.find(phrase) or scene.document.find(phrase):
                odds = [self._odds[word] for word in words]
                facts = PhraseFacts(
                    rivals=len(found),
                    extra_words=len(words) - len(form.initials),
                    opens=odds[0].opens,
                    closes=odds[-1].closes,
                    belongs=min([each.belongs for each in odds]),
                    commonness=max([each.commonness for each in odds]),
                )
                wording, spelling = scene.text[span[0] : span[1]], _spelling(phrase, span, scene)
                canonical = form.canonical.get(phrase.removesuffix("s"), wording)
                choices.append(
                    Choice(wording, span, canonical, _NO_SENSE, _NO_FIT, spelling, facts)
                )
        return choices[:_MOST_PHRASES]

    def _form(self, form: str) -> _Form | None:
        key, written = short_key(form), written_form(form)
        rows = self._store.sense_rows(key) if self._store else []
        if rows and self._may_change_case(form, written):
            written = usual_case(written, rows)
        initials = _initials(form)
        if not (rows or initials):
            return None
        # Without vectors, mining could not tell what the undefined uses mean.
        usage = self._store.usage(key) if self._store and self._vectors.rows else NO_USAGE
        seen = WrittenSenses(rows, usage, written)
        undefined = usage.undefined.get(written, 0)
        # A user's own sense has no profile.
        is_mined = all([row.profile for row, _ in seen.rows])
        if is_mined and _NAME.fullmatch(form) and undefined > _MERELY_A_NAME * sum(seen.counts):
            return None
        if not (seen.rows or initials):
            return None
        word = self._vectors.rows.get(key.encode(), 0)
        facts = FormFacts(
            length=len(written),
            digits=sum(map(str.isdigit, written)),
            capitals=sum(map(str.isupper, written)),
            is_title=written.istitle() and written.isalpha(),
            rarity=self._vectors.rarity.item(word),
            lower_case=self._vectors.lower_case.item(word),
            has_vectors=bool(self._vectors.rows),
            corpus_documents=self._documents,
            senses=len(seen.counts),
            definitions=sum(seen.counts),
            novelty=(seen.counts.count(1) + 1) / (sum(seen.counts) + 1),
            undefined=undefined,
            explained=seen.explained,
        )
        vector = self._own_vector(form)
        direction = directions(vector)
        kept = seen.rows[: len(seen.priors)]
        senses = Senses(kept, usage, written, self._known) if kept else None
        return _Form(
            facts,
            vector,
            direction,
            senses,
            seen.priors,
            senses.directions.dot(direction).tolist() if senses else [],
            {flatten(row.long_form).removesuffix("s"): row.long_form for row, _ in seen.rows[1:]},
            initials if facts.novelty > _SETTLED else b"",
        )

    def _may_change_case(self, form: str, written: str) -> bool:
        if self._ignore_case:
            # `Cox` is a name, whatever `COX` is.
            return looks_abbreviated(form) or not (form.istitle() and has_vowel(form))
        # Nothing else is spelt like `Covid-19` or `RNA-SEQ`.
        return len(written) > 3 + written.isalpha() and looks_abbreviated(form)

    def _given_senses(self, forms: tuple[str, ...]) -> Senses:
        """Describe long forms by the dictionary's senses of that wording, or else as they are."""
        form, *long_forms = forms
        rows = self._store.sense_rows(short_key(form)) if self._store else []
        known = {flatten(long): row for row in reversed(rows) for _, long, _ in row.variants}
        chosen = []
        for long_form in long_forms:
            row = known.get(flatten(long_form)) or SenseRow(long_form, 0, 1, "match", (), b"")
            chosen.append((row._replace(long_form=long_form), row.frequency))
        return Senses(chosen, NO_USAGE, form, self._known)

    def _own_vector(self, form: str) -> Floats:
        return self._vectors.add(self._vectors.find(split_words(form)))


def _sense_choice(sense: ReadySense, fit: FitFacts, scene: _Scene) -> Choice:
    """Take the text's own wording, if it spells the sense out in the passage or anywhere else."""
    stretches = [scene.passage] * (fit.coverage > _WORTH_SEEKING)
    if scene.document is not scene.passage and fit.document_coverage > _WORTH_SEEKING:
        stretches.append(scene.document)
    for stretch in stretches:
        for wording in sense.wordings:
            if span := stretch.find(wording):
                own, spelling = scene.text[span[0] : span[1]], _spelling(wording, span, scene)
                return Choice(own, span, sense.canonical, sense.facts, fit, spelling, _NO_PHRASE)
    return Choice(sense.in_full, None, sense.canonical, sense.facts, fit, _NO_SPELLING, _NO_PHRASE)


def _spelling(wording: str, span: Span, scene: _Scene) -> SpellingFacts:
    words = scene.text[span[0] : span[1]].split()
    return SpellingFacts(
        times=scene.document.count(wording) or 1,
        distance=min(abs(scene.start - span[1]), abs(span[0] - scene.start)),
        is_before=span[0] < scene.start,
        is_in_title=scene.document.is_in_title(span),
        has_capitals=len(words) > 1 and words[-1].istitle() and words[0].istitle(),
    )


def _is_joined(text: str, start: int, end: int) -> bool:
    """`SH` of `SH-SY5Y`, but not `LPS` of `LPS-induced` or `TNF` of `anti-TNF`."""
    follows_name = text[start - 1 : start] == "-" and not text[start - 2 : start].islower()
    return follows_name or _JOINED_NAME.match(text, end) is not None


def _initials(form: str) -> bytes:
    """Give the letters of a short form that could be nothing but initials."""
    # With a hyphen, two letters are more often a range: `(E-G)`.
    letters = singular(form) if len(form) == 3 else written_form(form)
    is_spelt = letters.isalnum() and letters.isascii() and sum(map(str.isupper, letters)) > 1
    return letters.lower().encode() if is_spelt and len(letters) < 8 else b""
