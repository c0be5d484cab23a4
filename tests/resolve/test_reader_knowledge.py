"""What a reader knows: the model-written cases of inference.jsonl and fields.jsonl."""

import json
from functools import cache
from pathlib import Path

import pytest

from spacy_acromine import AcromineError, Dictionary, Resolver, mine
from spacy_acromine.dictionary.importing import import_pairs
from spacy_acromine.dictionary.merging import merge_dictionaries
from spacy_acromine.lang.language import get_language
from spacy_acromine.training.masking import Item
from tests.resolve.test_inference import ABOUT_CELLS, ABOUT_TUMOURS, CELLS, TUMOURS

CASES = [
    json.loads(line)
    for name in ("inference.jsonl", "fields.jsonl")
    for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
]
VERSION_1 = Path(__file__).parents[1] / "dictionary" / "saved" / "version-1.acromine"


@cache
def builtin(ignore_case=False):
    return Resolver(infer_undefined=True, ignore_case=ignore_case)


def answers(resolver, text):
    return {each.short_form: each.canonical for each in resolver(text)}


def mentions_of(case):
    if "settings" in case:
        return Resolver(infer_undefined=True, **case["settings"])(case["text"])
    return builtin(case.get("ignore_case", False))(case["text"])


def means(mention, long_form):
    item = Item("", mention.short_form, (long_form,))
    return item.accepts(mention.long_form) or item.accepts(mention.canonical)


def gives(case, short_form, long_form):
    return any(
        means(each, long_form) for each in mentions_of(case) if each.short_form == short_form
    )


def test_nine_in_ten_famous_short_forms_are_resolved():
    musts = [(case, *pair) for case in CASES for pair in case["must"].items()]
    missed = [pair for case, *pair in musts if not gives(case, *pair)]
    assert len(missed) <= len(musts) / 10, missed


@pytest.mark.parametrize("case", [each for each in CASES if "each" in each], ids=lambda c: c["id"])
def test_each_mention_has_its_own_sense(case):
    mentions = [each for each in mentions_of(case) if each.short_form == case["each"][0][0]]
    assert len(mentions) == len(case["each"])
    assert all(map(means, mentions, [long_form for _, long_form in case["each"]]))


@pytest.mark.parametrize(
    ("case", "short_form", "long_form"),
    [pytest.param(case, *pair, id=pair[0]) for case in CASES for pair in case["never"]],
)
def test_a_sense_from_another_field_and_a_name_are_left_alone(case, short_form, long_form):
    assert not gives(case, short_form, long_form)


def test_cell_lines_and_authors_initials_are_not_expanded():
    text = "MCF-7 breast cancer cells were grown. MS and PD analysed the data."
    assert answers(builtin(), text) == {}


def test_another_case_needs_ignore_case():
    text = "what is the treatment for copd in smokers"
    assert answers(builtin(), text) == {}
    assert answers(builtin(True), text) == {"copd": "chronic obstructive pulmonary disease"}


def test_ignore_case_leaves_ordinary_words_alone():
    assert answers(builtin(True), "all the aids who met us had a pet and a cold") == {}


def test_a_dotted_form_is_resolved_whole():
    text = "The U.S. government and Congress passed a federal law on trade with Canada."
    assert answers(builtin(), text) == {"U.S.": "United States"}


@pytest.mark.parametrize(
    ("text", "long_form"),
    [(ABOUT_TUMOURS, "estrogen receptor"), (ABOUT_CELLS, "endoplasmic reticulum")],
)
def test_senses_come_best_first_with_the_probability_that_inference_uses(text, long_form):
    ranked = builtin().senses("ER", text)
    chances = [chance for _, chance in ranked]
    assert ranked[0][0] in Dictionary.open().lookup("ER")
    assert ranked[0][0].long_form == long_form
    assert chances == sorted(chances, reverse=True) and sum(chances) < 1.005
    assert chances[0] == builtin()(text)[0].score


def test_senses_need_no_text_and_no_inference_setting():
    assert Resolver().senses("MRI")[0][0].long_form == "magnetic resonance imaging"
    assert Resolver().senses("ZQXJ") == Resolver(None).senses("MRI") == []
    with pytest.raises(AcromineError, match="strings"):
        Resolver().senses(None)


@pytest.fixture
def imported(tmp_path):
    rows = (
        "RA,rheumatoid arthritis\nRA,right atrium\nZKA,zorblat kinase activity\ns/p,status post\n"
    )
    (tmp_path / "ours.csv").write_text(f"short_form,long_form\n{rows}")
    import_pairs(tmp_path / "ours.csv", tmp_path / "ours.acromine", get_language())
    return tmp_path / "ours.acromine"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Methotrexate eased the swollen joints and synovitis of her RA.", {"RA": "rheumatoid arthritis"}),
        ("The catheter passed from the RA through the tricuspid valve into the ventricle.", {"RA": "right atrium"}),
        ("The inhibitor lowered ZKA, and so the phosphorylation of its substrate.", {"ZKA": "zorblat kinase activity"}),
        ("The patient is s/p appendectomy.", {"s/p": "status post"}),
    ],
)  # fmt: skip
def test_imported_senses_are_inferred_by_their_own_words(imported, text, expected):
    assert answers(Resolver(imported, infer_undefined=True), text) == expected


def test_a_merge_infers_both_the_mined_and_the_imported_senses(imported, tmp_path):
    mine(TUMOURS + CELLS, output=tmp_path / "mined.acromine", jobs=1)
    merge_dictionaries([tmp_path / "mined.acromine", imported], tmp_path / "both.acromine")
    resolver = Resolver(tmp_path / "both.acromine", infer_undefined=True)
    found = answers(resolver, f"{ABOUT_TUMOURS} The kinase inhibitor lowered ZKA.")
    assert found == {"ER": "estrogen receptor", "ZKA": "zorblat kinase activity"}


def test_a_dictionary_of_version_1_still_infers():
    dictionary = Dictionary.open(VERSION_1)
    assert dictionary.info()["format_version"] == 1
    text = "Tumours regressed after adriamycin, but ADM harmed the heart."
    assert answers(Resolver(dictionary, infer_undefined=True), text) == {"ADM": "adriamycin"}


@pytest.mark.parametrize("version", [1, 2])
def test_older_weights_still_infer(version):
    weights = VERSION_1.parents[2] / "detect" / "saved" / f"version-{version}.json.gz"
    found = answers(Resolver(infer_undefined=True, weights=weights), "Pt in the ICU with h/o gout.")
    assert found == {"Pt": "patient", "ICU": "intensive care unit", "h/o": "history of"}


def test_a_fragment_of_the_long_form_in_the_text_is_not_taken_for_it():
    (mention,) = builtin()("The new coronavirus spreads fast, and patients with COVID-19 cough.")
    assert (mention.long_form, mention.long_start_char) == ("coronavirus disease 2019", None)


@pytest.mark.parametrize(
    ("text", "short_form"),
    [
        ("The installer for the operating system came on a CD-ROM image.", "CD-ROM"),
        ("The company is certified to the ISO 27001 standard.", "ISO"),
        ("The strain Escherichia coli ATCC 25922 was grown in broth.", "ATCC"),
        ("The helicase unwinds the GC-rich segment of the DNA duplex.", "GC"),
    ],
)
def test_a_short_form_is_read_in_a_compound_or_before_its_number(text, short_form):
    assert short_form in answers(builtin(), text)
    assert "CD" not in answers(builtin(), text)
