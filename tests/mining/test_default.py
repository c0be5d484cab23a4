"""The default method has none of the weaknesses that the paper admits."""

from itertools import cycle

import pytest

from spacy_acromine import mine
from spacy_acromine.detect.site import Layout, Site
from spacy_acromine.lang.language import get_language
from spacy_acromine.mining.senses import Tally, is_sound, make_senses
from spacy_acromine.mining.settings import Settings
from spacy_acromine.mining.site_files import StoredSite

LEADS = [
    "We measured",
    "Data on",
    "They studied",
    "Changes in",
    "We show",
    "This concerns",
    "Note the",
]


def corpus(*phrases):
    """Put each (phrase, times) after varied words, as real text would."""
    leads = cycle(LEADS)
    return [f"{next(leads)} {phrase} in rats." for phrase, times in phrases for _ in range(times)]


def senses(dictionary, short_form):
    return {sense.long_form: sense.count for sense in dictionary.lookup(short_form)}


def test_a_shared_head_does_not_prune_the_long_forms():
    heads = ["elimination", "eating", "error", "excretion", "emission", "erosion"]
    texts = corpus(*[(f"{head} rate (ER)", 3) for head in heads])
    assert senses(mine(texts, method="pm+sh", jobs=1), "ER") == {"rate": 18}
    assert senses(mine(texts, jobs=1), "ER") == {f"{head} rate": 3 for head in heads}


def test_a_common_fragment_does_not_win_over_the_whole():
    texts = corpus(
        ("RNA-activated protein kinase (PKR)", 7),
        ("RNA-dependent protein kinase (PKR)", 6),
        ("RNA-regulated protein kinase (PKR)", 3),
        ("protein kinase (PKR)", 5),
    )
    assert "protein kinase" in senses(mine(texts, method="pm+sh", jobs=1), "PKR")
    assert senses(mine(texts, jobs=1), "PKR") == {
        "RNA-activated protein kinase": 7,
        "RNA-dependent protein kinase": 6,
        "RNA-regulated protein kinase": 3,
    }


@pytest.mark.parametrize(
    "phrase",
    [
        "ionic iron (II)",
        "hydroxyl (OH)",
        "calcium Ca(OH)2",
        "plasma 0.05 (P<0.05)",
        "poly(ADP-ribose)",
        "mean (SD)",
    ],
)
def test_numerals_groups_and_statistics_are_no_short_forms(phrase):
    assert list(mine(corpus((phrase, 14)), jobs=1)) == []


@pytest.mark.parametrize(
    ("long_form", "short_form"), [("thyroxine", "T4"), ("lead", "Pb"), ("acetaminophen", "ZQX")]
)
def test_a_well_attested_pair_is_kept_though_its_letters_do_not_match(long_form, short_form):
    phrase = f"{long_form} ({short_form})"
    (sense,) = mine(corpus((phrase, 7)), jobs=1).lookup(short_form)
    assert (sense.long_form, sense.count, sense.kind) == (long_form, 7, "unmatched")
    assert mine(corpus((phrase, 2)), jobs=1).lookup(short_form) == []


@pytest.mark.parametrize(
    ("short_form", "long_form", "synonym"),
    [("ADM", "adriamycin", "doxorubicin"), ("5-HT", "5-hydroxytryptamine", "serotonin")],
)
def test_beside_a_matching_long_form_such_a_pair_is_a_synonym(short_form, long_form, synonym):
    dictionary = mine(
        corpus((f"{long_form} ({short_form})", 7), (f"{synonym} ({short_form})", 14)), jobs=1
    )
    assert senses(dictionary, short_form) == {long_form: 7}
    assert [(each.long_form, each.count) for each in dictionary.synonyms(short_form)] == [
        (synonym, 14)
    ]


def test_every_layout_is_mined():
    texts = [
        "We used FISH (fluorescence in situ hybridization).",
        "One marker (creatine kinase, CK) rose.",
    ]
    assert {sense.short_form: sense.long_form for sense in mine(texts, jobs=1)} == {
        "FISH": "fluorescence in situ hybridization",
        "CK": "creatine kinase",
    }


def test_a_sense_shows_its_commonest_wording_and_counts_its_variants():
    texts = corpus(
        ("computed tomography (CT)", 4),
        ("computerised tomography (CT)", 2),
        ("clotting time (CT)", 1),
    )
    first, second = mine(texts, jobs=1).lookup("CT")
    assert (first.long_form, first.count, second.long_form) == (
        "computed tomography",
        6,
        "clotting time",
    )
    assert [(each.long_form, each.count) for each in first.variants] == [
        ("computed tomography", 4),
        ("computerised tomography", 2),
    ]


def test_nested_forms_and_misspellings_count_for_the_stronger_sense():
    texts = corpus(
        ("magnetic resonance imaging (MRI)", 21),
        ("magnetic resonance imaging unit (MRI)", 2),
        ("magnetic resonence imaging (MRI)", 1),
        ("mild renal insufficiency (MRI)", 1),
    )
    expected = {"magnetic resonance imaging": 24, "mild renal insufficiency": 1}
    assert senses(mine(texts, jobs=1), "MRI") == expected


def test_a_matching_form_that_is_far_rarer_makes_no_synonym():
    texts = corpus(("thyroxine (T4)", 42), ("time 4 (T4)", 4))
    assert senses(mine(texts, jobs=1), "T4") == {"thyroxine": 42, "time 4": 4}


@pytest.mark.parametrize("phrase", ["Setaria italica (L.)", "Supermix (Bio-Rad)", "Ohio (USA)"])
def test_an_author_a_maker_or_a_country_is_no_short_form(phrase):
    assert list(mine(corpus((phrase, 14)), jobs=1)) == []


@pytest.mark.parametrize(
    ("short_form", "long_form"),
    [
        ("serotonin", "5-HT"),
        ("CT", "DocS"),
        ("DNA", "DNA"),
        ("LLMs", "LLM"),
        ("ATP", "ATP synthase"),
        ("DNA", "anti-dsDNA"),
        ("VLM", "vision language models language models"),
        ("ABA", "abscisic acid acid"),
        ("VLM", r"{\em Vision-Language Models}"),
        ("ML", "mass-to-light ratio of $"),
        ("IL-6", "<i>interleukin</i> 6"),
        ("NF-ÎºB", "nuclear factor kappa B"),
        ("PD", "Parkinsonâ€™s disease"),
        ("GOC", "Gene Ontology Consortium at www.example.org"),
        ("CNN", "convolutional) neural network"),
    ],
)
def test_what_is_reversed_doubled_itself_markup_or_mojibake_is_unsound(short_form, long_form):
    assert not is_sound(short_form, long_form)


@pytest.mark.parametrize(
    ("short_form", "long_form"),
    [
        ("miRNA", "microRNA"),
        ("CES", "CESTA"),
        ("MAPKK", "mitogen-activated protein kinase kinase"),
        ("MAP2K", "mitogen-activated protein kinase kinase"),
        ("PPI", "protein-protein interaction"),
        ("US$", "United States dollar"),
        ("DHPG", "(S)-3,5-dihydroxyphenylglycine"),
        ("SP", "SÃO PAULO"),
        ("WHO", "世界卫生组织"),
        ("МГУ", "Московский государственный университет"),
    ],
)
def test_unusual_pairs_are_sound(short_form, long_form):
    assert is_sound(short_form, long_form)


def test_only_a_large_corpus_asks_more_of_a_rare_pair():
    def kept(passages, threshold=4):
        found = [
            ("SURE", "surely right expansion", 0.97, [1]),
            ("DBT", "doubted reading", 0.85, [1]),
            ("DBT", "doubled by a text", 0.85, [1, 1, 1, 1]),
            ("L", "lone", 0.99, [1]),
            ("TWC", "twice found", 0.85, [1, 2]),
            ("OF", "often found", 0.5, [1, 2, 3, 4]),
            ("JCVI", "Craig Venter Institute", 0.5, [1, 2, 3, 4]),
            ("TPI", "three plain initials", 0.7, [1]),
        ]
        settings, long_forms = Settings("default", threshold, get_language()), []
        for short_form, long_form, score, documents in found:
            tally, site = Tally(), Site(short_form, 0, long_form, 0, Layout.BEFORE)
            for document in documents:
                tally.add(StoredSite(0, document, site, ""), long_form, score)
            made = make_senses([tally], None, settings, passages)
            long_forms += [sense.long_form.split()[0] for sense, _ in made]
        return long_forms

    assert kept(100_000) == ["surely", "twice", "often", "three"]
    assert len(kept(3)) == len(kept(100_000, threshold=1)) == 8


def test_a_word_that_is_specific_to_the_short_form_joins_an_unmatched_long_form():
    texts = corpus(("fried bread (ZQ1)", 14), ("toasted bread (ZQ1)", 14), ("bread", 300))
    assert senses(mine(texts, jobs=1), "ZQ1") == {"fried bread": 14, "toasted bread": 14}


def test_a_phrase_of_common_words_is_kept_where_it_is_the_usual_one_before_the_short_form():
    texts = corpus(("oxygen uptake (ZQ2)", 7), ("oxygen uptake", 300))
    assert senses(mine(texts, jobs=1), "ZQ2") == {"oxygen uptake": 7}


def test_a_common_word_that_now_and_then_has_a_label_is_no_long_form():
    assert list(mine(corpus(("bread (ZQ1)", 7), ("bread", 300)), jobs=1)) == []


def test_a_corpus_is_large_by_its_passages_whether_or_not_they_define_anything():
    texts = corpus(("lisinopril (L)", 1), ("heart rate (HR)", 1))
    assert [sense.short_form for sense in mine(texts, jobs=1)] == ["HR", "L"]
    assert [sense.short_form for sense in mine(texts + ["Nothing."] * 5000, jobs=1)] == ["HR"]
