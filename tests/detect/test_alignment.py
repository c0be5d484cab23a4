import pytest

from spacy_acromine.detect.alignment import align
from spacy_acromine.detect.forms import Word, prepare_short
from spacy_acromine.detect.lexicon import Lexicon
from spacy_acromine.lang.language import get_language

SKIP = 0.5


def alignments(short_form, phrase):
    words = [Word(word, get_language(), Lexicon()) for word in phrase.split()]
    return list(align(prepare_short(short_form, Lexicon()), words, [SKIP] * len(words)))


def marked(short_form, phrase):
    """Write the words that give letters, with those letters in capitals."""
    return " ".join(
        "".join(c.upper() if place in link.places else c for place, c in enumerate(link.spelling))
        for link in alignments(short_form, phrase)[-1].links
    )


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
    ("short_form", "phrase", "gain"),
    [
        pytest.param("HR", "heart rate", 2.15, id="two initials, the first a sure start"),
        pytest.param("H-R", "heart rate", 2.3, id="two sure starts"),
        pytest.param("HE", "heart", 1.75, id="adjacent"),
        pytest.param("HR", "heart", 1.55, id="inner"),
        pytest.param("H-R", "heart", 1.4, id="an inner letter that should start a word"),
        pytest.param("BR", "bloodRate", 1.95, id="joint"),
        pytest.param("HR", "heart overrate", 1.1, id="headless"),
        pytest.param("HO", "heart of", 1.85, id="function word"),
        pytest.param("HZ", "heart", 0.45, id="unmatched"),
        pytest.param("HR", "heart blood rate", 2.15 - SKIP, id="skipped word"),
    ],
)
def test_each_kind_of_letter_has_its_gain(short_form, phrase, gain):
    assert alignments(short_form, phrase)[-1].gain == pytest.approx(gain)


def test_each_ending_is_aligned_shortest_first():
    found = alignments("HR", "the mean heart rate")
    assert [(each.first, each.anchored) for each in found] == [
        (3, True),
        (2, True),
        (1, False),
        (0, False),
    ]
    assert max(found, key=lambda each: each.gain).first == 2


def test_a_first_word_with_the_first_initial_takes_it_though_a_later_word_could():
    whole = alignments("HR", "high mean heart rate")[-1]
    assert [link.word for link in whole.links] == [0, 3]
    assert whole.anchored and whole.links.opens
