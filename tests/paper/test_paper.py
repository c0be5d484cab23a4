import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import AcromineError, mine
from spacy_acromine.jobs.progress import Progress
from spacy_acromine.lang.language import path_stems
from spacy_acromine.mining.run import explain, make_settings
from spacy_acromine.paper.schwartz_hearst import match_schwartz_hearst
from spacy_acromine.paper.validation import KeptForms, redundancy
from tests.mining.corpora import FILLERS, varied

# Model-written, after the paper's Table 2.
ADM = [
    *varied("adriamycin", "ADM", 40),
    *varied("effect of adriamycin", "ADM", 6),
    *varied("adrenomedullin", "ADM", 20),
    *varied("adrenomedullin concentration", "ADM", 6),
    *varied("abductor digiti minimi", "ADM", 12),
    *varied("doxorubicin", "ADM", 8),
    "We used automated digital microscopy (ADM).",
    "It was a hard problem (ADM).",
]


def judge(short_form, texts, method="pm+sh", threshold=4):
    settings = make_settings(method, threshold, "en", None)
    judgements = explain(short_form, texts, settings, 1, Progress())
    return {each.candidate.long_form: each for each in judgements}


def long_forms(short_form, texts, method, **settings):
    dictionary = mine(texts, method=method, jobs=1, **settings)
    return [sense.long_form for sense in dictionary.lookup(short_form)]


@pytest.fixture(scope="module")
def table():
    return judge("ADM", ADM)


def test_the_papers_sentence_has_six_candidates():
    text = "So far so good. We studied the expression of thyroid transcription factor-1 (TTF-1)."
    stems = {" ".join(path_stems(each.candidate.path)) for each in judge("TTF-1", [text]).values()}
    assert stems == {
        "1",
        "factor 1",
        "transcript factor 1",
        "thyroid transcript factor 1",
        "express of thyroid transcript factor 1",
        "studi the express of thyroid transcript factor 1",
    }


@pytest.mark.parametrize(
    ("long_form", "verdict", "detail"),
    [
        ("adriamycin", "valid", ""),
        ("adrenomedullin", "valid", ""),
        ("abductor digiti minimi", "valid", ""),
        ("automated digital microscopy", "letter match", ""),
        ("doxorubicin", "lacks letters", "A, M"),
        ("effect of adriamycin", "expansion", "adriamycin"),
        ("adrenomedullin concentration", "nested", "adrenomedullin"),
        ("minimi", "nested", "abductor digiti minimi"),
        ("digiti minimi", "nested", "abductor digiti minimi"),
        ("hard problem", "below threshold", ""),
    ],
)
def test_each_verdict_of_the_papers_table(table, long_form, verdict, detail):
    assert table[long_form][1:] == (verdict, detail)
    assert detail in table[long_form].reason


def test_mining_keeps_what_the_table_accepts(table):
    kept = {form for form, each in table.items() if each.verdict in ("valid", "letter match")}
    senses = mine(ADM, method="pm+sh", jobs=1).lookup("ADM")
    assert {sense.long_form for sense in senses} == kept
    assert senses[0].count == 46
    assert senses[0].score == pytest.approx(46 - (40 + 6**2) / 46, abs=0.001)


def test_words_inside_a_kept_long_form_are_an_insertion():
    inserted = "thyroid specific transcription factor 1"
    texts = varied("thyroid transcription factor 1", "TTF-1", 40) + varied(inserted, "TTF-1", 6)
    assert judge("TTF-1", texts)[inserted].verdict == "insertion"


@pytest.mark.parametrize(
    ("long_form", "short_form", "verdict"),
    [
        ("beta 2 adrenergic receptor", "ADRB2", "valid"),
        ("serum protein", "SPP", "lacks letters"),
        ("heart rate", "HRs", "valid"),
        ("therapy", "TY", "valid"),
        ("tumor necrosis factor alpha", "TNF-α", "valid"),
        ("tumor necrosis factor-α", "TNF-alpha", "valid"),
        ("tumor necrosis factor", "TNF-α", "lacks letters"),
    ],
)
def test_letters_count_in_any_order_on_the_surface_form(long_form, short_form, verdict):
    texts = varied(long_form, short_form, 8)
    assert judge(short_form, texts, "pm")[long_form].verdict == verdict


def test_users_see_the_commonest_wording():
    texts = varied("heart rates", "HR", 2) + varied("Heart rate", "HR", 2)
    (sense,) = mine(texts + varied("heart rate", "HR", 3), method="pm", jobs=1).lookup("HR")
    assert (sense.long_form, sense.count, len(sense.variants)) == ("heart rate", 7, 3)


SYSTEMS = [
    *varied("acquired immunodeficiency syndrome", "AIS", 30),
    *varied("systemic autoimmunity", "AIS", 6),
    "Girls had adolescent idiopathic scoliosis (AIS).",
    "It was an acquired severe immunodeficiency syndrome (AIS).",
]
COMMON, SCRAMBLED = "acquired immunodeficiency syndrome", "systemic autoimmunity"
RARE, NOISY = "adolescent idiopathic scoliosis", "acquired severe immunodeficiency syndrome"


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("pm+sh", {COMMON, SCRAMBLED, RARE}),
        # Statistics alone miss what is rare.
        ("pm", {COMMON, SCRAMBLED}),
        # Letters alone miss another order, and keep every wording.
        ("sh", {COMMON, RARE, NOISY}),
    ],
)
def test_the_systems_differ_in_what_they_find(method, expected):
    assert set(long_forms("AIS", SYSTEMS, method)) == expected


def test_frequency_stops_at_the_shortest_ending_that_has_the_letters():
    texts = varied("estrogen receptor", "ER", 10)
    assert long_forms("ER", texts, "fq+sh") == ["receptor"]
    assert long_forms("ER", texts, "pm+sh") == ["estrogen receptor"]


def test_the_c_value_favours_length():
    texts = ["Our very long and often repeated sentence on hazard ratio (HR)."] * 2
    assert "hazard ratio" in long_forms("HR", texts, "pm+sh")
    assert "hazard ratio" not in long_forms("HR", texts, "cv+sh")


def test_the_papers_admitted_weakness_is_kept():
    texts = [f"{word} rate (ER)" for word in FILLERS[:20]] + varied("elimination rate", "ER", 6)
    assert long_forms("ER", texts, "pm+sh") == ["rate"]


def test_the_threshold_is_reached_and_not_passed():
    texts = varied("heart rate", "HR", 5)
    assert long_forms("HR", texts, "pm") == ["heart rate"]
    assert long_forms("HR", texts, "pm", threshold=4.1) == []


def test_function_words_can_be_replaced():
    texts = ["the heart rate (HR)"] * 5
    assert long_forms("HR", texts, "pm") == ["heart rate"]
    assert long_forms("HR", texts, "pm", function_words=["of"]) == ["the heart rate"]


@pytest.mark.parametrize("method", ["default", "sh"])
def test_only_methods_with_verdicts_are_explained(method):
    with pytest.raises(AcromineError, match="no verdicts"):
        judge("ADM", ADM, method)


@pytest.mark.parametrize(
    ("short_form", "context", "expected"),
    [
        ("HMM", "we use a Hidden Markov Model ", "Hidden Markov Model"),
        ("ER", "the estrogen receptor", "estrogen receptor"),
        ("TTF-1", "of thyroid transcription factor-1", "transcription factor-1"),
        ("IL-6", "anti-interleukin 6", "interleukin 6"),
        ("HR", "heart one two rate", "heart one two rate"),
        ("HR", "heart one two six rate", None),
        ("HR", "the rate", None),
        ("HR", "", None),
    ],
)
def test_schwartz_hearst(short_form, context, expected):
    assert match_schwartz_hearst(short_form, context) == expected


@given(st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=4).map(tuple)))
def test_the_index_finds_what_comparing_with_every_kept_form_would(forms):
    index, kept = KeptForms(), []
    for stems in forms:
        faults = [(redundancy(stems, other), "".join(other)) for other in kept]
        expected = next((fault for fault in faults if fault[0]), None)
        assert next(index.related(stems), None) == expected
        if expected is None:
            kept.append(stems)
            index.add(stems, "".join(stems))
