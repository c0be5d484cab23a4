import pytest

from spacy_acromine.lang.language import get_language
from spacy_acromine.text.brackets import blank_brackets, find_brackets, is_balanced
from spacy_acromine.text.text import Text


def read(source):
    return Text(source, get_language())


def test_brackets_pair_up_in_the_order_in_which_they_close():
    assert find_brackets(") (a [b] (c)) ( {d}", 100) == [(5, 7), (9, 11), (2, 12), (16, 18)]
    assert find_brackets("(abc) (a)", 2) == [(6, 8)]


def test_blanking_keeps_offsets():
    assert blank_brackets("a (b, [c]), d") == "a (______), d"


def test_balance():
    assert [is_balanced(text) for text in ("(a)[b]", ")a(", "(a")] == [True, False, False]


@pytest.mark.parametrize(
    "marked",
    [
        "It fell sharply. |The rate",
        "Did it? |The rate",
        "We gave vitamin D. |The rate",
        "|We grew S. aureus cells",
        "|Drug vs. Placebo rate",
        "|The U.S. Army rate",
        "Methods\n|The rate",
        "好。|The rate",
    ],
)
def test_a_sentence_starts_at_the_bar(marked):
    text = marked.replace("|", "")
    assert read(text).sentence_start(len(text)) == marked.index("|")


def test_a_sentence_that_is_cut_short_starts_between_words():
    assert read("alphabet soup").sentence_start(13, 8) == 8


@pytest.mark.parametrize(
    ("marked", "opens"),
    [("|As", True), ("It fell. “|As", True), ("RESULTS: |As", True), ("Low |As", False)],
)
def test_opening_a_sentence(marked, opens):
    assert read(marked.replace("|", "")).opens_sentence(marked.index("|")) is opens


def test_the_sentence_at_a_place():
    text = read("It fell sharply. We grew S. aureus in the U.S. plant. It rose.")
    assert text.clean[slice(*text.sentence(20))] == "We grew S. aureus in the U.S. plant"


def test_passages_tile_a_long_text_and_a_short_one_is_whole():
    text = read("word " * 2000)
    assert len(text.passages) > 1
    assert "".join(passage.text for passage in text.passages) == text.clean
    assert text.passage(5500).start <= 5500 < text.passage(5500).end
    assert [passage.text for passage in read("short").passages] == ["short"]


def test_a_phrase_is_found_as_whole_words_in_either_number():
    assert read("Overheart rate; Heart-Rates").passage(0).find("heart rate") == (16, 27)


def test_the_forms_that_a_reader_would_see():
    text = read(
        "PubMed has IL-6, anti-TNF and CT/MRI in NaCl for O&M, stage III, at 5 mL, or TNF-alpha."
    )
    assert [form.text for _, form in text.forms] == ["IL-6", "TNF", "CT", "MRI", "O&M", "TNF-alpha"]
    assert all(text.clean.startswith(form.text, start) for start, form in text.forms)
