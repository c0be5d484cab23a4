import pytest

from spacy_acromine.text.form import form_of


@pytest.mark.parametrize("form", ["HR", "mAb", "IL-6", "i.v.", "Cx43", "5-HT", "T", "hs CRP"])
def test_what_may_be_a_short_form(form):
    assert form_of(form).is_possible


@pytest.mark.parametrize(
    "form", ["n = 12", "5 mg", "III", "mg/dL", "Smith 2009", "Table 2", "A and B", "Invitrogen"]
)
def test_what_may_not(form):
    assert not form_of(form).is_possible


def test_shape_sets_a_short_form_apart_from_a_word():
    forms = ["MRI", "mAb", "Cx43", "Ras", "p53", "wt"]
    assert [form for form in forms if form_of(form).is_abbreviated] == forms[:3]


def test_only_a_plural_loses_its_s():
    forms = ["SNPs", "Tregs", "MD's", "AIDS", "Ras", "Cs"]
    assert [form_of(form).singular for form in forms] == ["SNP", "Treg", "MD", "AIDS", "Ras", "Cs"]


def test_variants_of_a_short_form_share_a_key():
    assert len({form_of(form).key for form in ("TNF-alpha", "TNFα", "tnf-α", "TNF-αs")}) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("TNF-alpha", "TNF-α"),
        ("TNFα", "TNF-alpha"),
        ("NF-kappaB", "NF-κB"),
        ("IL6", "IL-6"),
        ("WHO", "W.H.O."),
        ("z. B.", "z.B."),
        ("SNP", "SNPs"),
    ],
)
def test_spellings_go_both_ways_and_keep_the_key(one, other):
    assert other in form_of(one).spellings
    assert one in form_of(other).spellings
    assert form_of(one).key == form_of(other).key


def test_two_letters_take_full_stops_only_for_a_name():
    assert "U.S." in form_of("US").spellings_for("United States")
    assert "U.S." not in form_of("US").spellings_for("ultrasound")
