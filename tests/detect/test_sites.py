import pytest

from spacy_acromine.detect.site import Layout
from spacy_acromine.detect.sites import find_sites
from spacy_acromine.lang.language import get_language
from spacy_acromine.text.text import Text


def sites_in(text):
    return find_sites(Text(text, get_language()))


def sites(text):
    return [(site.short_form, site.context, site.layout.name) for site in sites_in(text)]


def test_layouts_keep_the_numbers_that_work_directories_store():
    names = ["BEFORE", "WITH_TAIL", "BURIED", "INSIDE", "REVERSED", "AFTER", "LISTED", "GLOSSED"]
    names += ["SET_OFF", "SET_OFF_REVERSED", "NAMED", "SPELT_OUT", "DECLARED"]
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
        ("COVID 19 (coronavirus disease)", ("COVID 19", "coronavirus disease", "REVERSED")),
        ("p75/AIRM1 (adhesion molecule)", ("AIRM1", "adhesion molecule", "REVERSED")),
        ("A title\nEMLA cream (eutectic mixture)", ("EMLA", "eutectic mixture", "REVERSED")),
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
    for each in sites_in(text):
        assert text[each.start : each.end] == each.short_form
        assert text.startswith(each.context, each.context_start)


@pytest.mark.parametrize(
    "text",
    [
        "It rose (p < 0.05).",
        "It rose (12.5%, 95% CI 3-4).",
        "It rose (Fig. 2A).",
        "It rose (mg/kg).",
        "Copyright (c) 2020",
        "We use APIs.\n\n(A public interface)",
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
    assert [site.touching for site in sites_in(text)] == [sides]


def test_a_site_counts_the_repeats_nearby():
    (site,) = sites_in("Heart rate (HR) rose. HR fell, and HR rose." + " Far." * 500 + " HR")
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
    assert completed in [site.context for site in sites_in(text) if site.borrowed]


def test_a_conjunct_that_spells_its_short_form_borrows_nothing():
    text = "noradrenaline (NA) and dopamine (DA) antagonists"
    assert [site.borrowed for site in sites_in(text)] == [0, 0]


def test_a_layout_has_the_properties_that_it_names_and_no_others():
    assert (Layout.GLOSSED.is_vouched, Layout.GLOSSED.is_short_first) == (True, True)
    assert (Layout.GLOSSED.is_usual, Layout.GLOSSED.is_cued) == (False, False)


@pytest.mark.parametrize(
    "bracket",
    [
        *["often abbreviated to RB", "RB for short", "“RB” or “Board”", "the “Board” or the “RB”"],
        *["nachfolgend „RB“ genannt", "im folgenden RB", "ci-après dénommée la « RB »"],
        *["en adelante, RB", "di seguito RB", "hierna te noemen: RB", "herefter RB"],
    ],
)
def test_cues_inside_a_bracket_are_passed_over(bracket):
    assert ("RB", "Rail Board") in [site[:2] for site in sites(f"Rail Board ({bracket})")]


def test_a_level_is_part_of_a_short_form_unless_figures_follow():
    assert sites("95% confidence interval (95% CI)")[0][0] == "95% CI"
    assert sites("It rose (95% CI 1-2).") == []


@pytest.mark.parametrize(
    ("text", "context", "layout"),
    [
        ("Pest management, or PM, helps.", "Pest management", "SET_OFF"),
        ("Pest management or PM.", "Pest management", "SET_OFF"),
        ("Pest management, PM, helps.", "Pest management", "SET_OFF"),
        ("Pest management—PM—helps.", "Pest management", "SET_OFF"),
        ("Pest management, also known as the PM plan, helps.", "Pest management", "SET_OFF"),
        ("PM -- the pest management -- helps.", "pest management", "SET_OFF_REVERSED"),
        ("PM, or pest management, helps.", "pest management", "SET_OFF_REVERSED"),
        ("“PM” means the pest management agreed here.", "pest management", "SET_OFF_REVERSED"),
        ("where PM is the pest management of a farm", "pest management", "SET_OFF_REVERSED"),
        ("PM signifie petit matin.", "petit matin", "SET_OFF_REVERSED"),
        ("Afternoon, abbreviated as PM in tables", "Afternoon", "NAMED"),
        ("Afternoon is abbreviated to PM.", "Afternoon", "NAMED"),
        ("Afternoon, hereinafter referred to as “PM”", "Afternoon", "NAMED"),
        ("Pest management, PM for short", "Pest management", "NAMED"),
        ("Nachmittag, kurz PM, naht.", "Nachmittag", "NAMED"),
        ("PM stands for afternoon, they say.", "afternoon", "SPELT_OUT"),
        ("PM, which is short for “after noon” here", "after noon", "SPELT_OUT"),
        ("PM stands for plan, measure. Then", "plan, measure", "SPELT_OUT"),
        ("PM steht für Pressemitteilung.", "Pressemitteilung", "SPELT_OUT"),
        ('a <abbr title="afternoon">PM</abbr> nap', "afternoon", "DECLARED"),
        ("*[PM]: afternoon", "afternoon", "DECLARED"),
        (r"\newacronym[x=y]{pm}{PM}{afternoon}", "afternoon", "DECLARED"),
        (r"\acro{pm}[PM]{afternoon}", "afternoon", "DECLARED"),
        (r"\DeclareAcronym{pm}{long = afternoon, short = PM}", "afternoon", "DECLARED"),
        ("Acronyms\n1. PM: afternoon", "afternoon", "GLOSSED"),
        ("List of abbreviations\n\n• (PM) – afternoon", "afternoon", "GLOSSED"),
        ("Abkürzungen\n\n| Kurz | Lang |\n|---|---|\n| PM | Nachmittag |", "Nachmittag", "GLOSSED"),
        ("Abbreviations\nPM pest management", "pest management", "GLOSSED"),
        ("Abbreviations\nPM\npest management", "pest management", "GLOSSED"),
        ("Abbreviations: afternoon, PM.", "afternoon", "GLOSSED"),
        ("Abbreviations: PM, afternoon. (B) The rest.", "afternoon", "GLOSSED"),
        ("Glossary\nPM: pest management, a way to farm", "pest management", "LISTED"),
        ("Terms\n- `PM`: pest management\n- `QC`: quality check", "pest management", "LISTED"),
        ("| 1 | pest management | PM |\n| 2 | quality check | QC |", "pest management", "LISTED"),
    ],
)
def test_each_layout_without_brackets(text, context, layout):
    assert sites(text)[:1] == [("PM", context, layout)]


def test_any_word_may_be_said_to_stand_for_something():
    assert sites("Radar is an acronym for radio finding.") == [
        ("Radar", "radio finding", "SPELT_OUT")
    ]


def test_a_long_form_after_a_cue_may_end_with_its_letters_or_with_its_clause():
    found = sites("PM stands for pest management over here.")
    assert [context for _, context, _ in found] == ["pest management", "pest management over here"]


@pytest.mark.parametrize(
    "text",
    [
        "They had tomography, or MRI, first.",
        "We met in Palo Alto, PA, and Mary Davis, MD, came.",
        "We tested pests, PM, and others.",
        "IT is important today.",
        "They had anemia, AMI, and gout.",
        "We saw EGF or EGFR, and X-1, X-15, too.",
        "Findings\n- CT: normal\n- MRI: not done",
        "Acronyms\nMRI measures many things in the body.",
        "PM: a prose line about other things",
    ],
)
def test_marks_and_lines_whose_words_spell_nothing_are_no_sites(text):
    assert sites(text) == []


def test_a_name_beside_its_own_variant_is_no_site():
    assert sites_in("Cells had wild-type ephrin-B1 or ephrin-B1ΔPDZ.") == []


def test_two_letters_in_a_wide_row_are_not_spelt_by_one_word():
    assert sites_in("Loci\nChromosome\tcM\tMice\n1\t92\t11\n") == []
    assert [site.short_form for site in sites_in("Key\nHR\theart rate\t72\n")] == ["HR"]


def test_a_list_ends_at_the_next_heading():
    text = "Abbreviations\nPM: afternoon\n\nFindings\nCT: normal"
    assert [site[0] for site in sites(text)] == ["PM"]


def test_only_the_first_tag_declares_a_pair_and_only_if_the_text_does_not():
    tag = '<abbr title="heart rate">HR</abbr>'
    assert len(sites(f"{tag} {'and so on ' * 30} {tag}")) == 1
    assert sites(f"heart rate ({tag})") == [("HR", "heart rate", "BEFORE")]


def test_a_long_form_does_not_reach_across_code_or_a_cell():
    assert sites("heart `x` rate (HR)")[0][1].strip() == "rate"
    assert sites("heart\trate (HR)")[0][1] == "rate"


@pytest.mark.parametrize(
    ("text", "completed"),
    [
        ("left (LV) and right ventricle were", ["left ventricle"]),
        ("positive (PPV) or negative predictive values", ["positive predictive values"]),
        ("overall (OS) (p = 0.02) and relapse-free survival", ["overall survival"]),
        (
            "white (WAT), beige (BeAT) and brown adipose tissue",
            ["white adipose tissue", "white (WAT), beige adipose tissue"],
        ),
        ("progression-free (PFS) survival rose", ["progression-free survival"]),
        ("disease-specific (DSS) and overall survival (OS)", ["disease-specific survival"]),
        ("short- and long-term odour memory (STM and LTM)", ["short-term odour memory"]),
        ("multidrug resistant (MDR) or pan drug resistant (PDR)", []),
        ("affect corticotropin (ACTH) or thyrotropin-releasing hormone (TRH)", []),
        ("dithiothreitol (DTT) and blended three times", []),
        ("metrics (ME), implicitly weighting evaluation", []),
    ],
)
def test_a_head_is_offered_wherever_letters_are_left_over_for_it(text, completed):
    assert [site.context for site in sites_in(text) if site.borrowed] == completed
