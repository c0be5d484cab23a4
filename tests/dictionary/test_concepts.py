"""One id for a meaning. The pairs are model-written."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import Dictionary, Resolver
from spacy_acromine.dictionary.concepts import concept_of
from spacy_acromine.lang.language import get_language

SAME = """
gastroesophageal reflux disease; Gastro-oesophageal reflux disease; gastrooesophageal reflux diseases
tumor necrosis factor alpha; tumour necrosis factor-α
randomized controlled trial; randomised controlled trials
health care center; healthcare centres; health-care centers
hemoglobin; haemoglobin
acute myeloid leukemia; acute myelogenous leukaemia
type 2 diabetes mellitus; diabetes mellitus type II; diabetes mellitus, type 2
hepatocellular carcinoma; carcinoma, hepatocellular
Department of Defense; defence department
principal component analysis; principal components analyses
monoclonal antibody; monoclonal antibodies
quantitative trait locus; quantitative trait loci
Parkinson's disease; Parkinson disease; Parkinson’s Disease
research and development; research & development
low-density lipoprotein cholesterol; low density lipoprotein (LDL) cholesterol
end-stage renal disease; end stage kidney disease
"""
DIFFERENT = """
text to speech; speech to text
type 1 diabetes; type 2 diabetes
interleukin 12; interleukin 21
interleukin-1 receptor; interleukin receptor 1
control plan; control plane
control system; system control
hepatitis A; hepatitis B; hepatitis
CD4+ cell; CD4 cell
C; C++; C#
creatine; creatinine
+; -
"""


def concepts(line, lang="en"):
    return {concept_of(each, get_language(lang)) for each in line.split("; ")}


@pytest.mark.parametrize("line", SAME.strip().splitlines())
def test_spellings_of_a_meaning_share_a_concept(line):
    assert len(concepts(line)) == 1


@pytest.mark.parametrize("line", DIFFERENT.strip().splitlines())
def test_other_meanings_have_other_concepts(line):
    assert len(concepts(line)) == line.count("; ") + 1


def test_the_ids_that_users_have_stored_stay():
    assert concepts("gastro-oesophageal reflux disease") == {"c-pimkahekjkao"}


@pytest.mark.slow
def test_another_language_goes_by_its_own_stems():
    assert len(concepts("ensayo clínico; Ensayos clínicos", "es")) == 1
    assert len(concepts("tumour; tumor", "fr")) == 2


@given(st.text(max_size=30))
def test_any_text_has_a_concept(text):
    assert concept_of(text, get_language()).startswith("c-")


@pytest.mark.parametrize("version", [1, 2])
def test_old_files_have_the_concepts_of_new_ones(version, make):
    old = Dictionary.open(Path(__file__).parent / "saved" / f"version-{version}.acromine")
    new = Dictionary.open(make("new", "short,long\nTNFA,tumour necrosis factor alpha\n"))
    assert old.lookup("TNF-α")[0].concept == new.lookup("TNFA")[0].concept


def test_a_mention_has_its_senses_concept_or_that_of_its_own_words():
    text = "She has gastro-oesophageal reflux disease (GORD)."
    expected = Dictionary.open().lookup("GERD")[0].concept
    assert [Resolver(each)(text)[0].concept for each in ("builtin", None)] == [expected] * 2


def test_a_concept_column_joins_and_parts_senses(make):
    table = """short,long,concept
MI,myocardial infarction,C0027051
MI,heart attack,C0027051
PT,physical therapy,C1
PT,physical therapies,C2
PT,prothrombin time,
"""
    dictionary = Dictionary.open(make("ours", table))
    assert [(each.concept, len(each.variants)) for each in dictionary.lookup("MI")] == [
        ("C0027051", 2)
    ]
    assert {each.concept for each in dictionary.lookup("PT")} == {
        "C1",
        "C2",
        *concepts("prothrombin time"),
    }


@pytest.mark.parametrize("with_base", [False, True])
def test_a_set_concept_outlasts_an_export(make, command, with_base):
    base = make("base", "short,long,concept\nMI,myocardial infarction,C0027051\nHR,heart rate,\n")
    table = command("export", "-d", base).stdout
    again = Dictionary.open(make("again", table, *["--base", base] * with_base))
    assert {each.concept for each in again} == {"C0027051", *concepts("heart rate")}


def test_a_reworded_row_gets_the_concept_of_its_new_wording(make, command):
    base = make("base", "short,long\nHR,heart rate\n")
    table = command("export", "-d", base).stdout.replace("heart rate", "hazard ratio", 1)
    (sense,) = Dictionary.open(make("again", table, "--base", base))
    assert {sense.concept} == concepts("hazard ratio")
