from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_acromine.lang.inflection import english_table, indefinite_article, pluralise, singularise
from spacy_acromine.lang.language import get_language
from spacy_acromine.lang.porter import porter_stem
from spacy_acromine.lang.words import spellings, spells, split_at_words, squash
from spacy_acromine.memo import Memo


def test_a_possessive_stays_on_its_word():
    assert split_at_words("Crohn's T-cell") == ["", "Crohn's", " ", "T", "-", "cell", ""]


def test_squashing_drops_case_accents_and_punctuation():
    assert squash("Ménière-Straße 2") == "menierestrasse2"


@pytest.mark.parametrize(
    ("word", "spelling"),
    [("two", "2"), ("II", "2"), ("alpha", "α"), ("β", "beta"), ("sodium", "na"), ("extra", "xtra")],
)
def test_other_spellings_of_a_word(word, spelling):
    assert spelling in spellings(word)


def test_every_word_must_give_its_initial_to_spell():
    assert spells("ecg", ["electrocardiogram"])
    assert not spells("hr", ["heart", "beat", "rate"])


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("adverse event", "adverse events"),
        ("region of interest", "regions of interest"),
        ("trait locus", "trait loci"),
        ("meta-analysis", "meta-analyses"),
        ("Antibody", "Antibodies"),
    ],
)
def test_number(one, many):
    assert (pluralise(one), pluralise(many), singularise(many)) == (many, many, one)


def test_the_article_follows_the_sound():
    phrases = ["MRI", "hour", "eye", "unit", "CT"]
    assert [indefinite_article(phrase) for phrase in phrases] == ["an", "an", "an", "a", "a"]


def test_a_function_word_in_capitals_is_a_name():
    english = get_language("en")
    assert english.is_function_word("or")
    assert not english.is_function_word("OR")


def test_threads_share_a_memo_that_keeps_overflowing():
    memo = Memo(str, limit=5)
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda _: [memo[number % 50] for number in range(5000)], range(4))
    assert list(results) == [[str(number % 50) for number in range(5000)]] * 4
    assert len(memo) < 10


def test_english_stems_are_nltks_which_stored_dictionaries_hold():
    from nltk.stem.porter import PorterStemmer

    words = [word for word in english_table("lemma_lookup") if word.isalpha() and word.islower()]
    words = [*words[::10], "trekking", "syzygy", "yyyed", "controll", "generalizations"]
    stem = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM).stem
    assert list(map(porter_stem, words)) == list(map(stem, words))
