import pytest

from spacy_acromine.detect.alignment import Aligner
from spacy_acromine.detect.features import Describer
from spacy_acromine.detect.lexicon import Lexicon
from spacy_acromine.lang.language import get_language

DESCRIBER = Describer(get_language(), Lexicon())


def steps(short_form, phrase):
    """Yield the aligner as it stands after each word, the last word first."""
    aligner = Aligner(DESCRIBER.takers[short_form])
    for index, word in reversed(list(enumerate(phrase.split()))):
        aligner.take(DESCRIBER.givers[word], index, 50)
        yield aligner


def links(short_form, phrase):
    *_, aligner = steps(short_form, phrase)
    link = aligner.link
    while link is not None:
        yield link
        link = link.following


def marked(short_form, phrase):
    """Write the words that give letters, with those letters in capitals."""
    words = []
    for link in links(short_form, phrase):
        word, place = link.spelling, link.place - 1
        for letter in DESCRIBER.takers[short_form].letters[link.first : link.end]:
            place = word.index(letter, place + 1)
            word = word[:place] + letter.upper() + word[place + 1 :]
        words.append(word)
    return " ".join(words)


@pytest.mark.parametrize(
    ("short_form", "phrase", "expected"),
    [
        ("HR", "heart rate", "Heart Rate"),
        ("EET", "exercise endurance test", "Exercise Endurance Test"),
        ("SOD", "superoxide dismutase", "SuperOxide Dismutase"),
        ("QoL", "quality of life", "Quality Of Life"),
        ("QL", "quality of life", "Quality Life"),
        ("SNPs", "single nucleotide polymorphisms", "Single Nucleotide Polymorphisms"),
        ("T2D", "type two diabetes", "Type 2 Diabetes"),
        ("CD-19", "coronavirus disease 2019", "Coronavirus Disease 19"),
        ("NaCl", "sodium chloride", "NA ChLoride"),
        ("TNF-α", "tumor necrosis factor alpha", "Tumor Necrosis Factor Α"),
        ("XM", "extracellular matrix", "Xtracellular Matrix"),
        ("GP", "polyglycan protein", "polyGlycan Protein"),
        ("GP", "algae protein", "Protein"),
    ],
)
def test_the_letters_that_each_word_gives(short_form, phrase, expected):
    assert marked(short_form, phrase) == expected


@pytest.mark.parametrize(
    ("short_form", "better", "worse"),
    [
        pytest.param("BR", "blood rate", "bloodRate", id="an initial beats a joint"),
        pytest.param("BR", "bloodRate", "brate", id="a joint beats the next letter"),
        pytest.param("HR", "hreat", "heart", id="the next letter beats a later one"),
        pytest.param("HR", "heart", "heat", id="any letter beats none"),
        pytest.param("HR", "heat rate", "heat overrate", id="a word should give its initial"),
        pytest.param("HO", "heat output", "heat of", id="a function word is a poor giver"),
        pytest.param("HR", "heart rate", "heart blood rate", id="a skipped word costs"),
    ],
)
def test_which_alignment_gains_more(short_form, better, worse):
    gains = [[each.gain for each in steps(short_form, phrase)][-1] for phrase in (better, worse)]
    assert gains[0] > gains[1]


def test_each_ending_is_aligned_shortest_first():
    found = [(each.gain, each.is_anchored) for each in steps("HR", "the mean heart rate")]
    assert [is_anchored for _, is_anchored in found] == [True, True, False, False]
    assert max(found) == found[1]


def test_a_first_word_with_the_first_initial_takes_it_though_a_later_word_could():
    assert [link.word for link in links("HR", "high mean heart rate")] == [0, 3]
