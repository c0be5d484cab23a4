from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_acromine.lang.inflection import english_table
from spacy_acromine.lang.language import get_language
from spacy_acromine.lang.porter import porter_stem
from spacy_acromine.lang.table import FOLDER, read_table
from spacy_acromine.lang.words import spells, split_at_words, squash
from spacy_acromine.memo import Memo

ENGLISH = get_language("en")


def test_a_possessive_stays_on_its_word():
    assert split_at_words("Crohn's T-cell") == ["", "Crohn's", " ", "T", "-", "cell", ""]


def test_squashing_drops_case_accents_and_punctuation():
    assert squash("Ménière-Straße 2") == "menierestrasse2"


@pytest.mark.parametrize(
    ("word", "spelling"),
    [("two", "2"), ("II", "2"), ("alpha", "α"), ("β", "beta"), ("sodium", "na"), ("extra", "xtra")],
)
def test_other_spellings_of_a_word(word, spelling):
    assert spelling in ENGLISH.word(word).spellings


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
    assert (ENGLISH.plural(one), ENGLISH.plural(many), ENGLISH.singular(many)) == (many, many, one)


def test_the_article_follows_the_sound():
    phrases = ["MRI", "hour", "eye", "unit", "CT"]
    assert [ENGLISH.indefinite_article(phrase) for phrase in phrases] == [
        "an",
        "an",
        "an",
        "a",
        "a",
    ]


def test_a_function_word_in_capitals_is_a_name():
    assert ENGLISH.word("or").is_function
    assert not ENGLISH.word("OR").is_function


def test_no_english_table_acts_on_another_language():
    spanish = get_language("es")
    assert spanish.word("two").spellings == ("two",)
    assert not spanish.word("dog").is_common
    assert (spanish.plural("mouse"), spanish.singular("virus")) == ("mouse", "virus")
    assert spanish.indefinite_article("hora") is None


@pytest.mark.parametrize(
    ("genitive", "base"),
    [
        ("Bundesministeriums für Gesundheit", "Bundesministerium für Gesundheit"),
        ("Statistischen Bundesamtes", "Statistische Bundesamt"),
        ("Kreditwesengesetzes", "Kreditwesengesetz"),
        ("Bundesverzeichnisses", "Bundesverzeichnis"),
        ("Herzrhythmus", "Herzrhythmus"),
        ("Patienten", "Patienten"),
    ],
)
def test_a_german_genitive_is_undone_where_its_noun_shows_it(genitive, base):
    assert get_language("de").without_genitive(genitive) == base


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.toml")), ids=lambda path: path.stem)
def test_a_table_has_only_entries_that_are_read(path):
    table, english = read_table(path.stem), read_table("en")
    assert set(table.cues) <= set(english.cues)
    assert set(table.roles) <= set(english.roles)
    assert all(phrase for phrases in table.cues.values() for phrase in phrases)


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
