import pytest

from spacy_acromine.matching.site import Layout
from spacy_acromine.matching.sites import find_sites


def sites(text):
    return [(site.short_form, site.context, site.layout.name) for site in find_sites(text)]


def test_layouts_keep_the_numbers_that_work_directories_store():
    names = ["BEFORE", "WITH_TAIL", "BURIED", "INSIDE", "REVERSED", "AFTER", "LISTED", "GLOSSED"]
    assert [Layout(number).name for number in range(len(names))] == names


@pytest.mark.parametrize(
    ("text", "site"),
    [
        ("It fell. The heart rate (HR) rose.", ("HR", "The heart rate", "BEFORE")),
        ("heart rate [HR]", ("HR", "heart rate", "BEFORE")),
        ("heart rate（HR)", ("HR", "heart rate", "BEFORE")),
        ("rose (as did heart rate (HR))", ("HR", "as did heart rate", "BEFORE")),
        ("Rail Board (hereinafter the “RB”)", ("RB", "Rail Board", "BEFORE")),
        ("heart rate (HR; n = 12)", ("HR", "heart rate", "WITH_TAIL")),
        ("odds ratio (OR 0.71)", ("OR", "odds ratio", "BURIED")),
        ("peroxidase (EC 1.11.1.7; POD)", ("POD", "peroxidase", "BURIED")),
        ("pulse (heart rate, HR)", ("HR", "heart rate", "INSIDE")),
        ("The HR (heart rate) rose.", ("HR", "heart rate", "REVERSED")),
        (
            "DRR 1 (down regulated in renal cancer)",
            ("DRR 1", "down regulated in renal cancer", "REVERSED"),
        ),
        ("p75/AIRM1 (adhesion molecule)", ("AIRM1", "adhesion molecule", "REVERSED")),
        ("EMLA cream (eutectic mixture)", ("EMLA", "eutectic mixture", "REVERSED")),
        ("pulse (HR, heart rate)", ("HR", "heart rate", "AFTER")),
        ("Means. HR, heart rate; CO, cardiac output.", ("HR", "heart rate", "LISTED")),
        ("Here CI = confidence interval.", ("CI", "confidence interval", "LISTED")),
        ("Abbreviations: T4, thyroxine.", ("T4", "thyroxine", "GLOSSED")),
        ("Abbreviations: T4, thyroxine; wt, wild type.", ("wt", "wild type", "GLOSSED")),
        ("ABBREVIATIONS\nT4\tthyroxine (free)", ("T4", "thyroxine", "GLOSSED")),
    ],
)
def test_each_layout(text, site):
    assert site in sites(text)
    for each in find_sites(text):
        assert text[each.start : each.end] == each.short_form
        assert text.startswith(each.context, each.context_start)


@pytest.mark.parametrize(
    "text",
    [
        "It rose (p < 0.05).",
        "It rose (12.5%, 95% CI 3-4).",
        "It rose (Fig. 2A).",
        "It rose (mg/kg).",
        "It rose in the wall (arrows).",
        "We saw (a) apples and then (b) berries.",
        "We saw (i) ice and then (ii) ink.",
        "We saw (B) berries, (C) cherries, (D) dates and (E) eggs.",
        "We asked whether heart rate (HR rose.",
    ],
)
def test_figures_pointers_and_list_markers_are_no_sites(text):
    assert sites(text) == []


def test_two_groups_named_by_neighbouring_letters_are_no_list():
    assert [site[0] for site in sites("Both control (C) and diabetic (D) rats")] == ["C", "D"]


@pytest.mark.parametrize("address", ["Acme, Carlsbad, CA", "Indianapolis, IN"])
def test_a_town_is_not_the_long_form_of_its_state(address):
    assert "INSIDE" not in [site[2] for site in sites(f"We bought a kit ({address}).")]


def test_a_bracket_that_says_more_of_a_name_does_not_spell_it_out():
    assert "REVERSED" not in [site[2] for site in sites("We cut SirT1 (SirT1 floxed mice) out.")]


@pytest.mark.parametrize(("text", "sides"), [("a b (AB)", 0), ("exp(AB) x", 1), ("25(OH)D", 2)])
def test_a_site_knows_how_its_bracket_touches_words(text, sides):
    assert [site.touching for site in find_sites(text)] == [sides]


def test_a_site_counts_the_repeats_nearby():
    (site,) = find_sites("Heart rate (HR) rose. HR fell, and HR rose." + " Far." * 500 + " HR")
    assert site.repeats == 2


def test_a_bracket_of_several_short_forms_gives_each_its_conjunct():
    found = sites("Total cholesterol and fasting glucose (TC and FG, respectively) fell.")
    assert found == [
        ("TC", "Total cholesterol", "WITH_TAIL"),
        ("FG", "fasting glucose", "WITH_TAIL"),
    ]


@pytest.mark.parametrize(
    ("text", "completed"),
    [
        (
            "scanning (SEM) and transmission (TEM) electron microscopy",
            "scanning electron microscopy",
        ),
        ("systolic (SBP) and diastolic blood pressure (DBP)", "systolic blood pressure"),
        ("high- and low-density lipoprotein (HDL and LDL)", "high-density lipoprotein"),
    ],
)
def test_a_conjunct_borrows_the_head_that_it_shares(text, completed):
    assert completed in [site.context for site in find_sites(text) if site.borrowed]


def test_a_conjunct_that_spells_its_short_form_borrows_nothing():
    text = "noradrenaline (NA) and dopamine (DA) antagonists"
    assert [site.borrowed for site in find_sites(text)] == [0, 0]
