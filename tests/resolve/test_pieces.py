import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import AcromineError, Resolver

ARTICLE = """Kidneys and the heart
CKD strains the heart. We followed adults with chronic kidney disease (CKD) for a year.
Methods
Each had magnetic resonance imaging (MRI) and a test of left ventricular mass (LVM).
Results
LVM rose with the stage of CKD. On MRI, LVM was highest in late CKD. Two MRIs failed.
Abbreviations
BMI, body mass index
GFR, glomerular filtration rate
Notes
Neither BMI nor GFR changed."""


@pytest.fixture(scope="module")
def resolver():
    return Resolver(None)


def readings(mentions, shift=0):
    return {(each.start_char + shift, each.long_form, each.is_definition) for each in mentions}


def assert_as_whole(resolver, spans):
    pieces = [ARTICLE[start:end] for start, end in spans]
    whole = resolver(ARTICLE)
    assert len(whole) == 14
    for (start, end), piece, mentions in zip(spans, pieces, resolver.together(pieces), strict=True):
        within = [each for each in whole if start <= each.start_char and each.end_char <= end]
        assert readings(mentions, start) == readings(within)
        for each in mentions:
            assert piece[each.start_char : each.end_char] == each.short_form
            if each.long_start_char is not None:
                assert piece[each.long_start_char : each.long_end_char] == each.long_form


@pytest.mark.parametrize(
    "piece", [r"[^\n]+", r"[^\n]+\n?", r"\w[^.\n]+\.?"], ids=["lines", "ends kept", "sentences"]
)
def test_paragraphs_and_sentences_get_what_the_whole_gets(resolver, piece):
    assert_as_whole(resolver, [match.span() for match in re.finditer(piece, ARTICLE)])


@given(st.integers(30, 150), st.sampled_from([0, 10, 25]))
def test_chunks_may_overlap_and_cut_words(resolver, size, overlap):
    starts = range(0, len(ARTICLE) - overlap, size - overlap)
    assert_as_whole(resolver, [(start, start + size) for start in starts])


@pytest.mark.parametrize(
    ("pieces", "long_form"),
    [
        (["We used magnetic resonance", "imaging (MRI)."], "magnetic resonance imaging"),
        (["We used magnetic resonance imaging", "(MRI)."], "magnetic resonance imaging"),
        (["We used magnetic resonance imaging (", "MRI", ")."], "magnetic resonance imaging"),
        (["They had St.", "Louis encephalitis (SLE)."], "St. Louis encephalitis"),
        (["It works. Ask the World Health", "Organization (WHO)."], "World Health Organization"),
    ],
)
def test_a_definition_survives_a_bad_cut(resolver, pieces, long_form):
    (mention,) = [each for mentions in resolver.together(pieces) for each in mentions]
    assert (mention.long_form, mention.is_definition) == (long_form, True)
    assert mention.long_start_char is mention.long_end_char is None


def test_a_heading_is_no_part_of_a_long_form(resolver):
    assert resolver.together(["Trials of memory", "Research involving infants (MRI) ran."]) == [
        [],
        [],
    ]


def test_a_long_form_in_another_piece_has_no_offsets_but_can_be_found(resolver):
    pieces = ["Intro", "We took the heart rate (HR).", "", "Then HR and BMI fell."]
    (results,) = resolver.analyse([pieces], unresolved=True)
    (mention,) = results[3].mentions
    assert (mention.start_char, mention.long_form, mention.long_start_char) == (
        5,
        "heart rate",
        None,
    )
    assert results[3].elsewhere == {5: (1, 12, 22)}
    assert [each.unresolved for each in results] == [[], [], [], [(12, 15)]]


def test_no_definition_leaks_into_the_next_document(resolver):
    documents = [["We took the heart rate (HR).", "HR fell."], ["HR rose."]]
    first, second = resolver.analyse(documents)
    assert [len(piece.mentions) for piece in first + second] == [1, 1, 0]


def test_inference_does_not_contradict_another_piece():
    pieces = ["We used a moisture retention index (MRI).", "Brain MRI showed white matter lesions."]
    _, (mention,) = Resolver(infer_undefined=True).together(pieces)
    assert mention.long_form == "moisture retention index"


def test_any_number_of_pieces_from_any_iterable(resolver):
    assert resolver.together([]) == []
    assert resolver.together(iter(["", ""])) == [[], []]
    assert resolver.together([ARTICLE]) == [resolver(ARTICLE)]


@pytest.mark.parametrize(("pieces", "message"), [("text", "one string"), (["a", 1], "strings")])
def test_what_is_not_a_list_of_texts_is_refused(resolver, pieces, message):
    with pytest.raises(AcromineError, match=message):
        resolver.together(pieces)
