"""What is known of each choice of long form, and the named features that the network reads."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..dictionary.entry import KnownSense

Column = NDArray[Any]
Span = tuple[int, int]


class FormFacts(NamedTuple):
    """What the dictionary and the language say of a short form."""

    length: int
    digits: int
    capitals: int
    is_title: bool
    # Of the same letters in a broad corpus: their rarity, or 0, and their share in lower case.
    rarity: float
    lower_case: float
    has_vectors: bool
    corpus_documents: int
    senses: int
    definitions: int
    # The chance that the next definition has a new sense, from the senses that were seen once.
    novelty: float
    # The documents that leave it undefined, and how many of them mean a known sense.
    undefined: int
    explained: float


class UseFacts(NamedTuple):
    """How one text uses a short form."""

    uses: int
    # Whether all its first uses are part of a longer name, and whether all precede a number.
    is_joined: bool
    is_numbered: bool
    passage_words: int
    document_words: int
    # The cosine between the passage and the short form's own vector.
    typicality: float
    # How well the text's field knows the short form, from 0 to about 1.
    familiarity: float


class SenseFacts(NamedTuple):
    """What the dictionary says of a sense."""

    # With the short form in this case, and in any.
    definitions: int = 0
    all_definitions: int = 0
    meant: float = 0
    spelled: float = 0
    score: float = 0
    is_unmatched: bool = False
    # How many reference lists have it.
    lists: int = 0


class FitFacts(NamedTuple):
    """How a text bears a sense out."""

    # The cosines of the profile, and of the long form's own words, with the two stretches.
    passage: float = 0
    document: float = 0
    own_passage: float = 0
    own_document: float = 0
    # The cosine between the profile and the short form's own vector.
    typicality: float = 0
    # The weight of the profile's words in the passage, over the profile's sum and over its length.
    overlap: float = 0
    cosine: float = 0
    # The share of the long form's words that the passage has, and that the document has.
    coverage: float = 0
    document_coverage: float = 0
    words: int = 0
    has_profile: bool = False
    # Its probability in the text's field, and the part of that which lists give.
    prior: float = 0
    listed_prior: float = 0
    # Its number of context words, and how many of them the sentence and the passage have.
    cues: int = 0
    near_cues: int = 0
    passage_cues: int = 0


class SpellingFacts(NamedTuple):
    """How a text spells a long form out."""

    times: int = 0
    distance: int = 0
    is_before: bool = False
    is_in_title: bool = False
    has_capitals: bool = False


class PhraseFacts(NamedTuple):
    """A phrase that has the short form's initials and is no sense of it."""

    rivals: int = 0
    extra_words: int = 0
    opens: float = 0
    closes: float = 0
    belongs: float = 0
    commonness: float = 0


class Choice(NamedTuple):
    """A long form that a short form may have."""

    long_form: str
    # Where the text spells it out.
    span: Span | None
    canonical: str
    known: KnownSense | None
    sense: SenseFacts
    fit: FitFacts
    spelling: SpellingFacts
    phrase: PhraseFacts


class Question(NamedTuple):
    """An undefined short form in one text, with at least one choice."""

    form: FormFacts
    use: UseFacts
    choices: list[Choice]


def feature_matrix(questions: Sequence[Question]) -> Column:
    """Give a row for each choice of each question, and a column for each of `feature_names`."""
    return np.array(list(_describe(questions).values()), float).T


@cache
def feature_names() -> tuple[str, ...]:
    form = FormFacts._make([1] * len(FormFacts._fields))
    choice = Choice("", None, "", None, SenseFacts(), FitFacts(), SpellingFacts(), PhraseFacts())
    return tuple(_describe([Question(form, UseFacts._make([1] * len(UseFacts._fields)), [choice])]))


def _describe(questions: Sequence[Question]) -> dict[str, Column]:
    """Give each feature's value for all choices of all questions.

    Users' weights hold these names, so a feature must keep its meaning.
    """
    sizes = np.array([len(each.choices) for each in questions])
    choices = [choice for each in questions for choice in each.choices]
    form = _columns([each.form for each in questions], sizes)
    use = _columns([each.use for each in questions], sizes)
    sense = _columns([each.sense for each in choices])
    fit = _columns([each.fit for each in choices])
    spelling = _columns([each.spelling for each in choices])
    phrase = _columns([each.phrase for each in choices])
    is_phrase = phrase.rivals > 0
    of_senses = (
        _sense_features(form, sense, fit)
        | _field_features(sense, fit, sizes)
        | _fit_features(use, fit, spelling, sizes)
    )
    return (
        _form_features(form, use)
        | _spelling_features(spelling)
        | {name: column * ~is_phrase for name, column in of_senses.items()}
        | {name: column * is_phrase for name, column in _phrase_features(phrase, spelling).items()}
    )


def _form_features(form: Any, use: Any) -> dict[str, Column]:
    return {
        "form_length": np.minimum(form.length, 6) / 3,
        "two_letters": form.length == 2,
        "has_digit": form.digits > 0,
        "capital_share": form.capitals / np.maximum(form.length - form.digits, 1),
        "is_title": form.is_title,
        "form_commonness": np.maximum(11 - form.rarity, 0) * (form.rarity > 0) / 4,
        "form_is_word": form.lower_case,
        "has_vectors": form.has_vectors,
        "corpus_size": np.minimum(np.log1p(form.corpus_documents), 12) / 6,
        "novelty": form.novelty,
        "form_count": np.minimum(np.log1p(form.definitions), 6) / 3,
        "undefined_count": np.minimum(np.log1p(form.undefined), 8) / 4,
        "undefined_share": form.undefined / (form.undefined + form.definitions + 1),
        "unexplained_share": (form.undefined - form.explained) / (form.undefined + 2),
        "use_count": np.minimum(np.log(use.uses), 3) / 2,
        "is_joined": use.is_joined,
        "is_numbered": use.is_numbered,
        "document_size": np.clip(np.log(use.document_words), 2, 7.5) / 2 - 2,
        "typical_use": 2 * use.typicality,
        "familiarity": use.familiarity,
        "log_familiarity": np.log(use.familiarity) / 3,
    }


def _sense_features(form: Any, sense: Any, fit: Any) -> dict[str, Column]:
    # A sense that only lists have counts as half a definition.
    count = np.maximum(sense.definitions, 0.5)
    share = count / np.maximum(form.definitions, 1)
    prior = (sense.meant + 2 * share * (1 - form.novelty / 2)) / (form.undefined + 2)
    return {
        "sense_count": np.minimum(np.log(count), 6) / 3,
        "seen_once": count == 1,
        "sense_share": share,
        "log_sense_share": np.log(share) / 3,
        "form_share": count / np.maximum(sense.all_definitions, 1),
        "sense_total": np.minimum(np.log(np.maximum(form.senses, 1)), 4) / 2,
        "prior": prior,
        "log_prior": np.log(prior + 1e-4) / 3,
        "meant_count": np.minimum(np.log1p(sense.meant), 8) / 4,
        "spelled_count": np.minimum(np.log1p(sense.spelled), 9) / 4,
        "definition_score": sense.score,
        "is_one_word": fit.words == 1,
        "is_unmatched": sense.is_unmatched,
        "is_imported": 1 - fit.has_profile,
    }


def _field_features(sense: Any, fit: Any, sizes: NDArray[np.intp]) -> dict[str, Column]:
    return {
        "field_prior": 2 * fit.prior,
        "field_odds": np.log((fit.prior + 1e-3) / (1.01 - fit.prior)) / 2,
        "listed_prior": 2 * fit.listed_prior,
        "list_count": np.minimum(sense.lists, 3) / 2,
        "has_cues": fit.cues > 0,
        "near_cues": np.minimum(fit.near_cues, 2),
        "near_cue_margin": np.clip(_lead(fit.near_cues, sizes), -2, 2),
        "passage_cue_share": 2 * fit.passage_cues / np.maximum(fit.cues, 4),
    }


def _fit_features(use: Any, fit: Any, spelling: Any, sizes: NDArray[np.intp]) -> dict[str, Column]:
    is_spelled_out = (spelling.times > 0) & (spelling.distance < 3000)
    return {
        "passage_cosine": 3 * fit.passage,
        "document_cosine": 3 * fit.document,
        "own_passage_cosine": 3 * fit.own_passage,
        "own_document_cosine": 3 * fit.own_document,
        "typical_sense": 2 * fit.typicality,
        "overlap": np.minimum(fit.overlap, 0.6) * 4,
        "cosine": np.minimum(fit.cosine, 4) / 2,
        "cosine_per_word": np.minimum(fit.cosine / np.sqrt(use.passage_words + 20), 0.4) * 6,
        "cosine_margin": np.clip(_lead(fit.cosine, sizes), -2, 2),
        "passage_size": np.minimum(np.log1p(use.passage_words), 5.5) - 4.5,
        "word_coverage": fit.coverage,
        "has_all_words": fit.coverage == 1,
        "document_coverage": fit.document_coverage,
        "is_spelled_out": is_spelled_out,
        "is_spelled_out_phrase": is_spelled_out & (fit.words > 1),
    }


def _spelling_features(spelling: Any) -> dict[str, Column]:
    is_found = spelling.times > 0
    return {
        "is_in_document": is_found,
        "spelling_count": np.minimum(np.log1p(spelling.times), 3) / 2,
        "spelling_nearness": is_found * np.maximum(10 - np.log(spelling.distance + 10), 0) / 4,
        "spelling_is_before": spelling.is_before,
        "spelling_has_capitals": spelling.has_capitals,
    }


def _phrase_features(phrase: Any, spelling: Any) -> dict[str, Column]:
    return {
        "is_phrase": np.ones_like(phrase.rivals),
        "phrase_rivals": np.log(np.maximum(phrase.rivals, 1)) / 2,
        "phrase_in_title": spelling.is_in_title,
        "phrase_repeats": np.minimum(spelling.times - 1, 2),
        "phrase_extra_words": phrase.extra_words,
        "phrase_opens": phrase.opens,
        "phrase_closes": phrase.closes,
        "phrase_belongs": phrase.belongs,
        "phrase_commonness": phrase.commonness,
    }


def _lead(values: Column, sizes: NDArray[np.intp]) -> Column:
    """Give how far each value, never negative, exceeds the best other one of its question."""
    starts = sizes.cumsum() - sizes
    best = np.maximum.reduceat(values, starts).repeat(sizes)
    second = np.maximum.reduceat(values * (values < best), starts).repeat(sizes)
    is_alone = np.add.reduceat(values == best, starts, dtype=int).repeat(sizes) == 1
    return values - np.where((values == best) & is_alone, second, best)


def _columns(records: Sequence[NamedTuple], repeats: NDArray[np.intp] | int = 1) -> Any:
    """Turn records of numbers into one record of columns."""
    table = np.fromiter(chain.from_iterable(records), float).reshape(len(records), -1)
    return records[0]._make(table.repeat(repeats, axis=0).T)
