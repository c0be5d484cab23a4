import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import AcromineError, Resolver, mine


@pytest.fixture(scope="module")
def letters():
    return Resolver(None)


def pairs(resolver, text):
    return [(each.short_form, each.long_form) for each in resolver(text) if each.is_definition]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "We used scanning (SEM) and transmission (TEM) electron microscopy.",
            [("SEM", "scanning electron microscopy"), ("TEM", "transmission electron microscopy")],
        ),
        (
            "Systolic (SBP) and diastolic blood pressure (DBP) fell.",
            [("SBP", "Systolic blood pressure"), ("DBP", "diastolic blood pressure")],
        ),
        (
            "We took systolic and diastolic blood pressure (SBP and DBP, respectively).",
            [("SBP", "systolic blood pressure"), ("DBP", "diastolic blood pressure")],
        ),
        (
            "We scored atrial and ventricular septal defects (ASD, VSD).",
            [("ASD", "atrial septal defects"), ("VSD", "ventricular septal defects")],
        ),
        (
            "It depends on age and hazard ratio (HR, CI).",
            [("HR", "hazard ratio")],
        ),
        (
            "Both high- and low-density lipoprotein (HDL and LDL) rose.",
            [("HDL", "high-density lipoprotein"), ("LDL", "low-density lipoprotein")],
        ),
        (
            "We use convolutional and recurrent neural networks (CNNs and RNNs).",
            [("CNNs", "convolutional neural networks"), ("RNNs", "recurrent neural networks")],
        ),
        ("The European Central Bank ('the ECB') agreed.", [("ECB", "European Central Bank")]),
        ("We added sodium chloride (NaCl).", [("NaCl", "sodium chloride")]),
        (
            "We gave noradrenaline (NA) and dopamine (DA) antagonists.",
            [("NA", "noradrenaline"), ("DA", "dopamine")],
        ),
        (
            "The River Basin Authority (hereinafter referred to as “RBA”) agreed.",
            [("RBA", "River Basin Authority")],
        ),
        (
            "We cloned ZORP (for zinc-oxidising root protein) from barley.",
            [("ZORP", "zinc-oxidising root protein")],
        ),
        (
            "One enzyme (GDH, glutamate dehydrogenase) was absent.",
            [("GDH", "glutamate dehydrogenase")],
        ),
        (
            "CI = confidence interval, OR = odds ratio.",
            [("CI", "confidence interval"), ("OR", "odds ratio")],
        ),
        (
            "Abbreviations\nALT\talanine aminotransferase\nBMI\tbody mass index\n\nWe begin here.",
            [("ALT", "alanine aminotransferase"), ("BMI", "body mass index")],
        ),
        (
            "Abbreviations: CI: confidence interval; T4: thyroxine.",
            [("CI", "confidence interval"), ("T4", "thyroxine")],
        ),
        (
            "Values are means. HR, heart rate; MAP, mean arterial pressure; CO, cardiac output.",
            [("HR", "heart rate"), ("MAP", "mean arterial pressure"), ("CO", "cardiac output")],
        ),
        ("Rats were given testosterone (T) daily, and T rose.", [("T", "testosterone")]),
        ("They chose in vitro fertilization (IVF).", [("IVF", "in vitro fertilization")]),
        ("Blood lead (Pb) was high, and Pb fell later.", [("Pb", "lead")]),
        ("We enrolled adults with type two diabetes (T2D).", [("T2D", "type two diabetes")]),
        (
            "Cells lacked the RNA-activated protein kinase (PKR).",
            [("PKR", "RNA-activated protein kinase")],
        ),
        (
            "All had magnetic\nresonance imaging\n(MRI) at entry.",
            [("MRI", "magnetic\nresonance imaging")],
        ),
        (
            "Patients had a body\xa0mass\xa0index\xa0(BMI) above 30.",
            [("BMI", "body\xa0mass\xa0index")],
        ),
        (
            "All had magnetic resonance imaging (<i>MRI</i>).",
            [("MRI", "magnetic resonance imaging")],
        ),
    ],
)
def test_layouts(letters, text, expected):
    assert pairs(letters, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Serum 25(OH)D was low in winter.",
        "Iron in its ferrous (II) state is inhibiting iron (III) uptake.",
        "The hydroxyl (OH) group was blocked.",
        "Each signal(s) was logged.",
        "The homolog bound [3H] senktide.",
        "Stains came from a supplier in Boston, Massachusetts (BM Labs, Inc., USA).",
        "Patients were stratified by stage (Fig. 2A) and by sex (Table S1).",
        "(A) Wild type. (B) Mutant brains (C) show changes (D) in the cortex.",
        "We compare the embryos.\n(E–L) Expression in the kidney. (K and L) Knockout liver.",
        "Kits came from Roche (Indianapolis, IN) as before.",
        "We cut the SirT1 gene (SirT1co/co mice) out.",
        "Note the atrial wall (arrows) in each heart.",
        "We used a kit (Acme, Carlsbad, CA, USA) for cloning.",
        "It is lost from the outer segments (see [39,29]).",
        "We stained lungs at E13.5, E15.5 and E17.5.",
        "Trials of memory\nResearch involving infants (MRI) is rare.",
        "",
    ],
)
def test_what_is_no_definition(letters, text):
    assert letters(text) == []


@pytest.mark.parametrize("mark", ";,")
def test_a_comma_between_entries_serves_as_a_semicolon(letters, mark):
    text = f"Abbreviations: OPL, outer plexiform layer{mark} INL, inner nuclear layer; R, rod."
    expected = [("OPL", "outer plexiform layer"), ("INL", "inner nuclear layer"), ("R", "rod")]
    assert pairs(letters, text) == expected


@pytest.mark.parametrize("heading", ["Authors' contributions", "Author’s Note", "Data & Code"])
def test_a_list_ends_at_the_next_heading(letters, heading):
    text = f"Abbreviations\nHR, heart rate; T4, thyroxine\n\n{heading}\n\nJW, TC and MD ran it."
    assert pairs(letters, text) == [("HR", "heart rate"), ("T4", "thyroxine")]


def test_an_elliptical_long_form_points_at_its_first_piece(letters):
    text = "We used scanning (SEM) and transmission (TEM) electron microscopy."
    assert [text[each.long_start_char : each.long_end_char] for each in letters(text)] == [
        "scanning",
        "transmission",
    ]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        (
            "fr",
            "Selon l'Organisation mondiale de la santé (OMS), tout va.",
            "Organisation mondiale de la santé",
        ),
        (
            "es",
            "Habló la Organización Internacional del Trabajo (OIT).",
            "Organización Internacional del Trabajo",
        ),
        (
            "de",
            "Das meldet die Deutsche Gesellschaft für Ernährung (DGE).",
            "Deutsche Gesellschaft für Ernährung",
        ),
        ("pl", "Dane podał Główny Urząd Statystyczny (GUS).", "Główny Urząd Statystyczny"),
    ],
)
def test_other_languages_run_without_the_builtin_dictionary(lang, text, expected):
    (mention,) = Resolver(lang=lang)(text)
    assert (mention.long_form, mention.source) == (expected, "letters")


def mined_as_zqx(long_form):
    leads = ["We gave", "Rats received", "Overdose of", "Doses of", "They took", "After oral"]
    return mine([f"{lead} {long_form} (ZQX) daily." for lead in leads], jobs=1)


def test_a_mined_dictionary_changes_the_answer_where_letters_alone_are_wrong(letters):
    dictionary = mined_as_zqx("paracetamol")
    text = "Zinc quickly exceeded paracetamol (ZQX) in sales."
    assert pairs(letters, text) != [("ZQX", "paracetamol")]
    (mention,) = Resolver(dictionary)(text)
    assert (mention.long_form, mention.source) == ("paracetamol", "dictionary")


@pytest.mark.parametrize(("mined", "written"), ["- ", " -"])
def test_a_dictionary_vouches_for_a_pair_whatever_its_hyphens(mined, written):
    dictionary = mined_as_zqx(f"purple{mined}walrus")
    text = f"They sold purple{written}walrus (ZQX) there."
    assert pairs(Resolver(dictionary), text) == [("ZQX", f"purple{written}walrus")]


@pytest.mark.parametrize(
    "text",
    ["It has receptors for formyl peptides (FR).", "We saw a purple nasal corona (PCR) there."],
)
def test_a_short_forms_other_senses_do_not_tell_against_a_new_one(text):
    assert Resolver(min_score=0)(text) == Resolver(None, min_score=0)(text) != []


def test_canonical_is_the_usual_wording():
    (mention,) = Resolver()("Computerised tomography (CT) was normal.")
    assert (mention.long_form, mention.canonical) == (
        "Computerised tomography",
        "computed tomography",
    )


def test_without_letter_fallback_only_dictionary_pairs_are_found():
    text = "Magnetic resonance imaging (MRI) of the purple walrus quotient (PWQ)."
    assert [each.source for each in Resolver()(text)] == ["dictionary", "letters"]
    assert pairs(Resolver(letter_fallback=False), text) == [("MRI", "Magnetic resonance imaging")]


def test_min_score_drops_weaker_definitions(letters):
    text = "Serum thyroxine (T4) and body mass index (BMI) were low, and T4 fell."
    assert len(pairs(letters, text)) == 2
    assert pairs(Resolver(None, min_score=0.97), text) == [("BMI", "body mass index")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Interleukin-6 (IL-6) rose, as did IL6 and IL-60.", ["IL-6", "IL6"]),
        ("Testosterone (T) rose. T cells and vitamin T did not, but T did.", ["T", "T"]),
        ("Arsenic (As) is toxic. As we show, As builds up.", ["As", "As"]),
        ("Tumor necrosis factor (TNF)-alpha and TNF/LPS rose.", ["TNF", "TNF"]),
        ("我们用magnetic resonance imaging（MRI）检查，MRI正常。", ["MRI", "MRI"]),
    ],
)
def test_later_mentions(letters, text, expected):
    assert [each.short_form for each in letters(text)] == expected


def test_a_lone_letter_is_a_mention_only_near_its_definition(letters):
    text = "Testosterone (T) rose, and T fell. " + "Other things happened. " * 100 + "So T ends."
    assert [each.start_char for each in letters(text)] == [14, 27]


def test_a_long_document_gives_the_mentions_of_its_parts(letters):
    names = [f"{a}lpha {b}eta {c}amma" for a in "bcdfgh" for b in "bcdfgh" for c in "bcdfgh"]
    shorts = ["".join(word[0] for word in name.split()).upper() for name in names]
    filler = "Nothing else stands in this sentence at all. " * 3
    parts = [f"The {n} ({s}) rose. {filler}{s}s fell. " for n, s in zip(names, shorts, strict=True)]
    whole = [(each.short_form, each.long_form) for each in letters("".join(parts))]
    assert whole == [(each.short_form, each.long_form) for part in parts for each in letters(part)]
    assert len(whole) == 2 * len(parts)


def test_deep_nesting_does_not_hide_a_definition(letters):
    text = "(" * 2000 + "heart rate (HR)" + ")" * 2000
    assert pairs(letters, text) == [("HR", "heart rate")]


PIECES = st.sampled_from(
    [
        *"()[]（）,;:=-/\"'. \n\t\xad\u0301İßβ中",
        *[" ", " (", ") ", ", ", " and ", "HR", "heart rate", "MRI", "IL-6", "A", "s", "1", "OR"],
        *["Abbreviations: ", ", respectively", "magnetic resonance imaging", "\ud800", "SNPs"],
    ]
)


@pytest.fixture(scope="module")
def everything():
    return Resolver(infer_undefined=True, glossary={"IL-6": "interleukin 6"})


@given(st.lists(st.lists(PIECES, max_size=40).map("".join), max_size=4))
def test_any_text_gives_ordered_mentions_at_their_offsets(everything, texts):
    results = list(everything.pipe(texts))
    assert results == [everything(text) for text in texts]
    for text, mentions in zip(texts, results, strict=True):
        end = 0
        for each in mentions:
            assert each.start_char >= end
            end = each.end_char
            assert text[each.start_char : end] == each.short_form
            assert each.long_form and 0 <= each.score <= 1
            if each.long_start_char is not None:
                assert each.long_form.startswith(text[each.long_start_char : each.long_end_char])


def test_a_resolver_survives_pickling(everything):
    text = "Heart rate (HR) and IL-6 rose."
    assert pickle.loads(pickle.dumps(everything))(text) == everything(text) != []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Resolver(min_score=2), "from 0 to 1"),
        (lambda: Resolver(None, lang="klingon"), "Unknown language"),
        (lambda: Resolver(None)(b"bytes"), "takes strings"),
        (lambda: list(Resolver(None).pipe("one text")), "several texts"),
        (lambda: Resolver(None, weights=__file__), "not a whole weights file"),
    ],
)
def test_mistakes_get_a_clear_error(call, message):
    with pytest.raises(AcromineError, match=message):
        call()


@pytest.mark.parametrize(
    "noise",
    ["Abbreviations " * 50_000, "Abbreviations: AB," + " " * 200_000 + "x" * 200],
    ids=["headings", "spaces"],
)
def test_a_long_run_that_is_almost_a_list_is_passed_over(letters, noise):
    assert pairs(letters, f"Heart rate (HR) rose. {noise}") == [("HR", "Heart rate")]


def test_thousands_of_short_forms_that_start_alike_are_told_apart():
    glossary = {f"AB-{number}": f"item {number}" for number in range(5000)}
    mentions = Resolver(None, glossary=glossary)(" ".join(glossary))
    assert {each.short_form: each.long_form for each in mentions} == glossary


def test_a_list_is_read_once_however_many_entries_it_passes_over(letters):
    text = "Key" + "; II, second stage; HR, heart rate" * 3000
    assert pairs(letters, text) == [("HR", "heart rate")] * 3000


def test_a_label_is_not_the_long_form_of_the_value_before_it(letters):
    text = "Machine Learning: ML, Meta-Learning: MTL, Transfer Learning: TL"
    assert "Meta-Learning" not in [each.long_form for each in letters(text)]
