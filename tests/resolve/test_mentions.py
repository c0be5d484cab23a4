"""Which other occurrences of a defined short form are mentions, and of which definition."""

import dataclasses
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_acromine import Resolver, mine
from spacy_acromine.resolve.repeats import DefinedForms
from spacy_acromine.text.text import Text


@pytest.fixture(scope="module")
def resolver():
    return Resolver(None)


def assert_marked(resolver, marked):
    """The mentions other than definitions are exactly what stands between « and »."""
    text = shown = re.sub("[«»]", "", marked)
    mentions = resolver(text)
    assert any(each.is_definition for each in mentions)
    for each in reversed(mentions):
        if not each.is_definition:
            shown = f"{shown[: each.start_char]}«{each.short_form}»{shown[each.end_char :]}"
    assert shown == marked


@pytest.mark.parametrize(
    "marked",
    [
        "«HR» rose. We took the heart rate (HR), and «HR» fell.",
        "An adverse event (AE) is rare. Two «AEs» were mild.",
        "Adverse events (AEs) are rare. One «AE» was mild.",
        "Interleukin-6 (IL-6) rose, as did «IL6», «IL‑6» and «IL–6».",
        "We gave lipopolysaccharide (LPS). «LPS»-induced fever, anti-«LPS» and «LPS»/saline.",
        "Heart rate (HR) and heart rate variability (HR-V) rose. Then «HR-V» fell.",
    ],
)
def test_variants_and_compounds_are_mentions(resolver, marked):
    assert_marked(resolver, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Heart rate (HR) rose, unlike HRT, THR, HR2 and hr.",
        "Interleukin-6 (IL-6) rose, unlike IL-60 and IL-6.5.",
        "Arsenic (As) is toxic. As we show, «As» builds up.",
        "We took the AMP-activated protein kinase (AMPK) and the ATM kinase (ATM).",
    ],
)
def test_parts_of_words_and_function_words_are_none(resolver, marked):
    assert_marked(resolver, marked)


@pytest.mark.parametrize(
    "other", ["T cells", "vitamin T", "T = 4", "T. cruzi", "T-box", "anti-T", "37 °T", "T's"]
)
def test_a_lone_letter_in_a_name_or_a_formula_is_none(resolver, other):
    assert_marked(resolver, f"Testosterone (T) rose. We saw {other} too, but «T» fell.")


def test_a_mention_takes_the_last_definition_before_it_or_else_the_first(resolver):
    text = "ZQ rose. The zinc quota (ZQ) fell. ZQ rose. The zebra queue (ZQ) fell. ZQ rose."
    assert [each.long_form for each in resolver(text)] == ["zinc quota"] * 3 + ["zebra queue"] * 2


def test_a_mention_repeats_its_definition_at_its_own_place(resolver):
    definition, mention = resolver("Heart rate (HR) rose. HRs fell.")
    assert mention == dataclasses.replace(
        definition, short_form="HRs", start_char=22, end_char=25, is_definition=False
    )


def test_a_mention_cannot_be_changed(resolver):
    with pytest.raises(dataclasses.FrozenInstanceError):
        resolver("Heart rate (HR) rose.")[0].score = 1


def test_what_has_no_mention_is_unresolved(resolver):
    text = "Heart rate (HR) and BMI rose in stage II, but HR fell, as Roe JK and Doe AB said."
    assert [text[start:end] for start, end in resolver.unresolved(text)] == ["BMI"]


@pytest.mark.parametrize(
    "marked",
    [
        "Pick an operating system (OS). Mixed «OSes» and «OSs» are hard to patch.",
        "We compared content management systems (CMSes). One «CMS» was dropped.",
        "The United States (U.S.) signed. The «U.S.» and «US» firms agreed, but not the U.S.S.R.",
    ],
)
def test_plurals_in_es_and_dotted_forms_are_mentions(resolver, marked):
    assert_marked(resolver, marked)


ER = "The estrogen receptor (ER) was stained."
OR = "The odds ratio (OR) was 2."
MS = "We studied multiple sclerosis (MS)."


@pytest.mark.parametrize(
    "marked",
    [
        f"{ER} JB, ER and AK wrote the paper.",
        f"{ER}\nAuthors' contributions\nER carried out the «ER» staining. JB and ER helped.",
        f"{ER}\nAuthor Contributions\nAnalyzed the data: JB ER AK. Methodology: ER.",
        f"{ER}\nAcknowledgements\nER is supported by a grant (to ER). We thank ER Jones.",
        f"{ER} Two reviewers (ER and JB) read them all (ER, unpublished data).",
        f"{ER} See Smith ER, Jones AB. Title. Also Brown ER et al. and Roe ER (1999).",
        f"{ER} It is as Smith ER and Doe AB say, and Jones AB, Roe ER. Title.",
        f"{ER} «ER» and PR increased. «ER» contributed to growth. In Japan, «ER» is tested.",
        f"{ER} Set ER_PATH, MY_ER, ask @ER or see ER:0001234 and grant ER-123456.",
        "Interleukin (IL) kits came from Acme (Chicago, IL) and Zeta, Lisle IL, USA. «IL»-6 rose.",
        "We worked in Illinois (IL), mostly in Chicago, «IL».",
        "Muscular dystrophy (MD) was scored by Jane Roe, MD, and «MD» was rare.",
        "Gastric emptying (GE) was timed on a GE Healthcare scanner. «GE» was slow.",
        "General Electric (GE) owns «GE» Healthcare.",
        f'{OR} We searched (cancer OR tumour) AND "lung" OR pulmon* in two databases.',
        f"{OR} Patients had surgery OR radiotherapy.",
        f"{OR} The pooled «OR» was 1.8 («OR» 2.1, «OR» = 3), and median «OR» values rose.",
        "Olfactory receptor (OR) genes vary. Mouse «OR» genes outnumber human «OR» genes.",
        "Ankylosing spondylitis (AS) is rare. RESULTS AS EXPECTED. Then «AS» and RA rose.",
        "Magnetic resonance imaging (MRI) works.\n«MRI» FINDINGS\nNone.",
        "The absent in melanoma (AIM) gene.\nAIM: To clone «AIM».",
        f"{MS} We used MS Excel, LC-MS and MS/MS on «MS» patients.",
        "We used mass spectrometry (MS), namely LC-«MS»/«MS».",
        "A cochlear implant (CI) helps (95% CI 1-2), so «CI» users gain.",
        "A short day (SD) gave 5 ± 2 (mean ± SD) leaves under «SD».",
        "After reverse transcription (RT), tubes stood for 5 min at RT before «RT»-PCR.",
        "A three-dimensional (3D) model is in Figures 2A and 3D, in «3D».",
        "Intravenous (IV) drugs for stage IV and III-IV disease were given «IV».",
        "We added trichloroacetic acid (TCA) to GGT TCA CCG and washed the «TCA» out.",
        "Testosterone (T) rose (S and T), as panel T shows (T). Then «T» fell.",
        "The period (per) gene cycles once per day.",
    ],
)
def test_the_same_letters_in_another_role_are_no_mention(resolver, marked):
    assert_marked(resolver, marked)


@pytest.fixture(scope="module")
def mined():
    texts = [
        f"{lead} {pair} {tail}."
        for lead, tail in zip(
            ["We saw", "They blocked", "Cells lack", "Mice make", "Rats need", "Drugs raise"],
            ["today", "in vitro", "at birth", "at night", "to live", "quickly"],
            strict=True,
        )
        for pair in [
            "programmed death 1 (PD-1)",
            "interleukin 6 (IL-6)",
            "5-hydroxytryptamine (5-HT)",
            "serotonin (5-HT)",
        ]
    ]
    return mine(texts, jobs=1)


@pytest.mark.parametrize(
    "marked",
    [
        "In Parkinson disease (PD), PD-1 rose, as did «PD»-7 and «PD»-related pain.",
        "Programmed death (PD) receptors include «PD»-1.",
        "Interleukin (IL) levels rose, above all «IL»-6.",
    ],
)
def test_a_known_compound_holds_a_mention_only_in_its_own_sense(mined, marked):
    assert_marked(Resolver(mined), marked)


@pytest.mark.parametrize("pair", ["Serotonin (5-HT)", "5-HT (Serotonin)", "Serotonin (5-HT; 2 mg)"])
def test_a_synonym_gives_mentions_but_no_definition(pair):
    text = f"{pair} lifts mood, and 5-HT fell."
    assert [
        (each.long_form, each.canonical, each.long_start_char, each.is_definition, each.source)
        for each in Resolver()(text)
    ] == [("Serotonin", "serotonin", text.index("Serotonin"), False, "dictionary")] * 2


def test_a_synonym_must_stand_in_the_text_and_yields_to_a_definition():
    assert Resolver()("Then 5-HT fell, as did acetylserotonin (5-HT).") == []
    text = "Serotonin (5-HT) is 5-hydroxytryptamine (5-HT). 5-HT fell."
    assert {each.long_form for each in Resolver()(text)} == {"5-hydroxytryptamine"}


@pytest.mark.parametrize(
    ("text", "long_form"),
    [
        (
            "Hazard ratio (HR) is used. Heart rate (HR) was 80. Deaths rose (HR 1.5, 95% CI 1-2).",
            "Hazard ratio",
        ),
        (
            "The estrogen receptor (ER) binds tamoxifen in breast tumours. Proteins fold in the "
            "endoplasmic reticulum (ER). Tamoxifen shrank breast tumours with ER.",
            "estrogen receptor",
        ),
        (
            "Proteins fold in the endoplasmic reticulum (ER). The estrogen receptor (ER) binds "
            "tamoxifen in breast tumours. Tamoxifen shrank breast tumours with ER.",
            "estrogen receptor",
        ),
    ],
)
def test_context_decides_between_two_senses(resolver, text, long_form):
    *definitions, mention = resolver(text)
    assert (len(definitions), mention.long_form) == (2, long_form)


@pytest.mark.parametrize(
    ("full", "label"),
    [
        ("bovine serum albumin (BSA)", "BSA alone (BSA)"),
        ("reverse tetracycline transactivator (rtTA)", "reverse tTA (rtTA)"),
        ("wild-type (WT)", "white triangles (WT)"),
        ("wild-type (WT)", "wild-type tissue (WT)"),
    ],
)
def test_a_label_does_not_displace_the_full_definition(resolver, full, label):
    long_form, _, short_form = full.rstrip(")").partition(" (")
    mentions = resolver(f"We used {full}. Lanes show {label}. Then {short_form} was added.")
    assert mentions[-1].long_form == long_form
    assert not any(short_form in each.long_form for each in mentions)


def test_a_long_form_that_holds_its_short_form_is_not_passed_on(resolver):
    mentions = resolver("Lanes show BSA alone (BSA). Then BSA was added.")
    assert all(each.is_definition for each in mentions)


def test_a_recursive_acronym_is_passed_on(resolver):
    *_, later = resolver("We ran ZINE Is Not Emacs (ZINE) at home. Then ZINE crashed.")
    assert (later.long_form, later.is_definition) == ("ZINE Is Not Emacs", False)


def test_mentions_are_found_through_markup_and_keep_the_texts_own_offsets(resolver):
    text = (
        "<p>We gave <i>prostaglandin E<sub>2</sub></i> [3] (<b>PGE<sub>2</sub></b>). Then PGE2 "
        "fell, see https://example.org/PGE2 and <code>PGE2</code>.</p>"
    )
    mentions = resolver(text)
    assert [each.short_form for each in mentions] == ["PGE<sub>2</sub>", "PGE2"]
    for each in mentions:
        assert text[each.start_char : each.end_char] == each.short_form
        assert text[each.long_start_char : each.long_end_char] == each.long_form
        assert (each.long_form, each.canonical) == (
            "prostaglandin E<sub>2</sub>",
            "prostaglandin E2",
        )


def test_an_elliptical_long_form_keeps_its_shared_words_through_markup(resolver):
    text = "We used *scanning* (SEM) and *transmission* (TEM) electron microscopy."
    assert resolver(text)[0].long_form == "scanning electron microscopy"


def test_threads_may_share_a_resolver():
    texts = [
        f"Heart rate (HR) rose in {number} ICU patients with RA and arthritis. <b>HR</b> fell. "
        f"Serotonin (5-HT), interleukin (IL) and IL-{number} were low on MRI of the brain."
        for number in range(60)
    ]
    settings = {"infer_undefined": True, "glossary": {"RA": ["room air", "rheumatoid arthritis"]}}
    expected = list(Resolver(**settings).pipe(texts))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(Resolver(**settings), texts)) == expected
    finally:
        sys.setswitchinterval(interval)


def test_the_words_of_a_defining_sentence_speak_for_its_sense(resolver):
    text = (
        "The zinc quota (ZQ) holds in Velmora and Drusk. The zebra queue (ZQ) is new. "
        "So Velmora and Drusk have a ZQ."
    )
    assert resolver(text)[-1].long_form == "zinc quota"


def test_a_short_form_inside_its_own_long_form_is_no_mention(resolver):
    assert_marked(resolver, "We use the PHP Hypertext Preprocessor (PHP), and «PHP» is old.")


@pytest.mark.parametrize(("score", "long_form"), [(0.4, "zinc quota"), (0.9, "zebra queue")])
def test_a_doubtful_definition_does_not_displace_a_sure_one(resolver, score, long_form):
    text = "The zinc quota (ZQ) fell. The zebra queue (ZQ) fell. ZQ."
    sure, other, last = resolver(text)
    definitions = [dataclasses.replace(sure, score=1), dataclasses.replace(other, score=score)]
    read = Text(text, resolver.language)
    defined = DefinedForms(read, definitions, lambda *_: True, resolver.chooser)
    assert defined.repeat(last.start_char, "ZQ", defined.groups["ZQ"]).long_form == long_form


def test_a_body_keeps_its_meaning_before_a_number_but_not_in_a_handle(resolver):
    text = "The American Type Culture Collection (ATCC) sent ATCC 25922. Follow @ATCC for news."
    assert [each.start_char for each in resolver(text)] == [38, 49]
