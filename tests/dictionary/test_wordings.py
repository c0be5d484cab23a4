import pytest

from spacy_acromine.dictionary.wordings import group_wordings
from spacy_acromine.language.normaliser import get_normaliser


def are_one_sense(*wordings):
    return set(group_wordings(wordings, get_normaliser())) == {0}


@pytest.mark.parametrize(
    "wordings",
    [
        ("tumor necrosis factor", "Tumour Necrosis Factors", "tumor-necrosis factor"),
        ("estrogen receptor", "oestrogen receptor"),
        ("hemoglobin", "haemoglobin"),
        ("randomized controlled trial", "randomised controlled trials", "randomized control trial"),
        (
            "computed tomography",
            "computerized tomography",
            "computerised tomography",
            "computer tomography",
        ),
        ("coronavirus disease", "corona virus disease"),
        ("type 2 diabetes mellitus", "diabetes mellitus type 2", "type II diabetes mellitus"),
        ("cerebral metabolic rate of glucose", "cerebral glucose metabolic rate"),
        ("Parkinson's disease", "Parkinson disease", "Parkinson’s disease"),
        ("quantitative trait locus", "quantitative trait loci"),
        ("transforming growth factor beta", "transforming growth factor-β"),
        (
            "high-density lipoprotein cholesterol",
            "HDL cholesterol",
            "high density lipoprotein (HDL) cholesterol",
        ),
        ("intrathecal baclofen", "intrathecal bacolfen"),
    ],
)
def test_variants_meet(wordings):
    assert are_one_sense(*wordings)


@pytest.mark.parametrize(
    "wordings",
    [
        ("type 1 diabetes", "type 2 diabetes"),
        ("type I collagen", "type II collagen"),
        ("pulmonary hypertension", "pulmonary hypotension"),
        ("hyperglycemia", "hypoglycemia"),
        ("intraocular pressure", "interocular pressure"),
        ("ureteral obstruction", "urethral obstruction"),
        ("sodium nitrate", "sodium nitrite"),
        ("fibrin", "fibrinogen"),
        ("protein kinase", "protein kinase R"),
        ("hepatitis A", "hepatitis B"),
        ("vitamin A deficiency", "vitamin deficiency"),
        ("2-hydroxy-4-methoxybenzene", "4-hydroxy-2-methoxybenzene"),
        ("small cell cancer", "non-small cell cancer"),
        ("heart rate", "hazard ratio"),
    ],
)
def test_what_differs_in_meaning_stays_apart(wordings):
    assert not are_one_sense(*wordings)
