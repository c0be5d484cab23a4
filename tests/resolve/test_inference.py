import pytest

from spacy_acromine import Resolver, mine

TUMOURS = [
    "Tamoxifen slows breast tumours that carry the estrogen receptor (ER) and progesterone binding.",
    "In breast carcinoma, estrogen receptor (ER) status predicts the response to tamoxifen.",
    "Hormone therapy of breast tumours depends on the estrogen receptor (ER) and on aromatase.",
    "Estrogen receptor (ER) positive carcinoma responds to hormone therapy after mastectomy.",
]
CELLS = [
    "Unfolded proteins stress the endoplasmic reticulum (ER) and call up chaperones.",
    "Vesicles leave the endoplasmic reticulum (ER) membrane for the Golgi with folded proteins.",
    "Calcium leaks from the endoplasmic reticulum (ER) lumen when chaperones fail under stress.",
    "Endoplasmic reticulum (ER) stress halts the folding of membrane proteins bound for the Golgi.",
]
ABOUT_TUMOURS = "ER positive breast carcinoma was treated with tamoxifen as hormone therapy."
ABOUT_CELLS = "Under ER stress, chaperones hold unfolded membrane proteins back from the Golgi."


@pytest.fixture(scope="module")
def dictionary():
    return mine(TUMOURS + CELLS, jobs=1)


@pytest.fixture(scope="module")
def builtin():
    return Resolver(infer_undefined=True)


def readings(resolver, text):
    return [(each.short_form, each.canonical, each.source) for each in resolver(text)]


def test_context_chooses_the_sense(dictionary):
    resolver = Resolver(dictionary, infer_undefined=True)
    assert readings(resolver, ABOUT_TUMOURS) == [("ER", "estrogen receptor", "context")]
    assert readings(resolver, ABOUT_CELLS) == [("ER", "endoplasmic reticulum", "context")]


def test_an_inferred_mention_has_no_long_form_in_the_text(dictionary):
    (mention,) = Resolver(dictionary, infer_undefined=True)(ABOUT_TUMOURS)
    assert (mention.long_start_char, mention.long_end_char, mention.is_definition) == (
        None,
        None,
        False,
    )


def test_inference_is_off_by_default(dictionary):
    assert Resolver(dictionary)(ABOUT_TUMOURS) == []


def test_a_text_that_fits_no_sense_gets_no_answer(dictionary):
    text = "The ER diagram shows each table and key of a database schema."
    assert Resolver(dictionary, infer_undefined=True)(text) == []


def test_a_small_dictionarys_only_sense_needs_support_from_the_text():
    others = ["The heart rate (HR) of runners was logged.", "Their body mass index (BMI) was low."]
    resolver = Resolver(mine(TUMOURS * 5 + others * 5, jobs=1), infer_undefined=True)
    assert resolver("The ER cars are shipped by rail.") == []
    assert readings(resolver, ABOUT_TUMOURS) == [("ER", "estrogen receptor", "context")]


def test_min_inference_score_drops_weaker_answers(dictionary):
    assert Resolver(dictionary, infer_undefined=True, min_inference_score=1)("ER stress.") == []
    assert Resolver(dictionary, infer_undefined=True, min_inference_score=0)("ER stress.") != []


def test_a_definition_in_the_text_always_wins(dictionary):
    text = f"{ABOUT_TUMOURS} She came to the emergency room (ER)."
    resolver = Resolver(dictionary, infer_undefined=True, glossary={"ER": "extended release"})
    assert {each.long_form for each in resolver(text)} == {"emergency room"}


def test_inference_takes_no_defined_mention_away(builtin):
    text = "We used polymerase chain reaction (PCR). Then RT-PCR was done."
    assert builtin(text) == Resolver()(text)
    assert len(builtin(text)) == 2


def test_inference_without_a_dictionary_warns(caplog):
    Resolver(None, infer_undefined=True)
    assert "without a dictionary" in caplog.text


def test_a_long_form_spelled_out_without_brackets_is_strong_evidence(builtin):
    text = "Crowding in the emergency room\nWe timed how long patients waited in the ER at night."
    (mention,) = builtin(text)
    assert text[mention.long_start_char : mention.long_end_char] == "emergency room"


def test_the_builtin_dictionary_resolves_common_short_forms(builtin):
    text = (
        "Patients in the ICU who needed mechanical ventilation had sepsis more often, and their "
        "mortality in hospital was higher. Brain MRI showed lesions of the white matter."
    )
    assert readings(builtin, text) == [
        ("ICU", "intensive care unit", "context"),
        ("MRI", "magnetic resonance imaging", "context"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "RESULTS: Patients improved. AIM: To see why.",
        "We searched for stroke OR infarction AND aspirin in trials with odds of death.",
        "Patients with stage IV or grade II tumours got 5 mL or 10 mM of the drug.",
        "MATERIAL AND METHODS\nPatients were seen.",
        "The primer was GTT GAC CAG AGT GGC, as Figure S3 shows.",
        "It was all so simple. As we saw, no patient was ill.",
    ],
)
def test_ordinary_words_numerals_units_and_headings_are_no_short_forms(text):
    assert Resolver(infer_undefined=True, min_inference_score=0)(text) == []


def test_or_before_a_figure_is_an_odds_ratio(builtin):
    text = "In logistic regression, smoking was associated with a higher risk (OR 2.1, 95% CI 1.3-3.4)."
    assert ("OR", "odds ratio", "context") in readings(builtin, text)


def test_the_glossary_resolves_with_inference_off_and_outranks_it(dictionary):
    for infer in (False, True):
        resolver = Resolver(dictionary, infer_undefined=infer, glossary={"ER": "extended release"})
        assert readings(resolver, ABOUT_TUMOURS) == [("ER", "extended release", "glossary")]


def test_a_long_gap_after_an_operator_is_passed_over():
    assert Resolver(infer_undefined=True)("cats OR" + " " * 200_000 + "dogs") == []


def test_a_sentence_that_speaks_against_the_documents_sense_never_gets_it():
    text = "Dr. Patel moved her office to 12 Maple Dr. last year."
    title, *street = [each.long_form.lower() for each in Resolver(infer_undefined=True)(text)]
    assert (title, "doctor" in street) == ("doctor", False)
