"""The rules around the network, the short cuts past it, and the dictionary as evidence."""

import json
from pathlib import Path

import pytest

from spacy_acromine import Resolver, mine, read_corpus
from spacy_acromine.detect.definitions import choose, group_rivals, make_queries
from spacy_acromine.detect.evidence import Query
from spacy_acromine.detect.features import Describer
from spacy_acromine.detect.scorer import Match, Scorer
from spacy_acromine.detect.short_cuts import is_hopeless, short_cut
from spacy_acromine.detect.site import Layout, Site
from spacy_acromine.detect.sites import find_sites
from spacy_acromine.detect.weights import load_weights
from spacy_acromine.dictionary.entry import KnownWording
from spacy_acromine.dictionary.importing import import_pairs
from spacy_acromine.dictionary.layers import open_layers
from spacy_acromine.lang.language import get_language
from spacy_acromine.text.text import Text

ENGLISH = get_language()
FOLDER = Path(__file__).parent
OLD_WEIGHTS = FOLDER / "saved" / "version-1.json.gz"


@pytest.fixture(scope="module")
def scorer():
    return Scorer(load_weights(), get_language())


def site_of(short_form, context, layout=Layout.BEFORE, **more):
    return Site(short_form, len(context) + 2, context, 0, layout, **more)


def knowing(site, counts):
    wordings = {
        len(site.context) - len(wording): KnownWording(count, "match", True, False)
        for wording, count in counts.items()
    }
    return Query(site, wordings)


def candidates(query):
    options = Describer(get_language(), load_weights().lexicon).options(query)
    return [query.site.context[option.start :] for option in options]


def pairs(resolver, text):
    return [(each.short_form, each.long_form) for each in resolver(text) if each.is_definition]


@pytest.mark.parametrize(
    ("short_form", "context", "present", "absent"),
    [
        ("HR", "the high mean heart rate", "high mean heart rate", "mean heart rate"),
        ("IVF", "they chose in vitro fertilization", "in vitro fertilization", ""),
        ("AIB", "sent to and Immunology Board", "Immunology Board", "and Immunology Board"),
        ("TdR", "uptake of [3H]thymidine riboside", "thymidine riboside", "3H]thymidine riboside"),
        ("AC", "an (active) compound", "", "active) compound"),
        ("OMS", "selon l'Organisation mondiale santé", "Organisation mondiale santé", ""),
        pytest.param("mg", "milligram", "milligram", "", id="a unit stands for one word"),
        pytest.param("mg", "mean gain", "", "mean gain", id="but not for two"),
        pytest.param("IV", "intravenous", "intravenous", "", id="a numeral by its own letters"),
        pytest.param("IV", "in small villages", "", "in small villages", id="but by no others"),
    ],
)  # fmt: skip
def test_which_endings_are_candidates(short_form, context, present, absent):
    found = candidates(Query(site_of(short_form, context)))
    assert not present or present in found
    assert absent not in found


def test_a_known_wording_is_a_candidate_whatever_its_letters_and_length():
    wording = "one very long name that no letter of it fits"
    site = site_of("ZQ", f"we used {wording}")
    assert candidates(Query(site)) == []
    assert wording in candidates(knowing(site, {wording: 3}))


def test_under_a_heading_the_whole_entry_is_the_only_candidate():
    site = site_of("HR", "resting heart rate", Layout.GLOSSED)
    assert candidates(Query(site)) == ["resting heart rate"]


@pytest.mark.parametrize(
    ("site", "is_rejected"),
    [
        (site_of("3H", "we bound three hormones"), True),
        (site_of("s", "each signal", touching=1), True),
        (site_of("S", "each signal", touching=1), False),
        (site_of("GT", "the primer GATTACAGGCTT"), True),
        (site_of("GAPDH", "in one control"), True),
        (site_of("Pb", "we found lead"), False),
        (site_of("XM", "the extracellular matrix"), False),
        (site_of("IL-6", "in many cytokines and enzymes", Layout.WITH_TAIL), True),
        (site_of("HR", "higher mortality", Layout.BURIED), True),
        (site_of("AOX", "alcohol oxidase", Layout.BURIED), False),
        (site_of("T4", "levothyroxine", Layout.GLOSSED), False),
    ],
    ids=lambda value: getattr(value, "context", ""),
)
def test_plain_rejections(site, is_rejected):
    assert is_hopeless(Query(site), ENGLISH) is is_rejected


@pytest.mark.parametrize(
    ("short_form", "context", "known", "expected"),
    [
        ("BMI", "a high body mass index", {}, "body mass index"),
        ("QoL", "poor quality of life", {}, "quality of life"),
        ("SOD", "we gave superoxide dismutase", {}, "superoxide dismutase"),
        ("HR", "a high heart rate", {}, None),
        ("ER", "an estrogen-like receptor", {}, None),
        ("VI", "visual impairment", {}, None),
        ("ECG", "an electrocardiogram", {"electrocardiogram": 2}, "electrocardiogram"),
        ("ECGM", "an electrocardiogram", {"electrocardiogram": 1}, None),
        ("SS", "with systemic sclerosis", {"sclerosis": 9}, None),
        ("T4", "serum thyroxine", {"thyroxine": 9}, None),
        ("PKA", "the cyclic protein kinase A", {"cyclic protein kinase A": 1}, None),
    ],
)
def test_what_the_short_cuts_settle(short_form, context, known, expected):
    start = short_cut(knowing(site_of(short_form, context), known), ENGLISH)
    assert (None if start is None else context[start:]) == expected


def test_a_site_with_a_rival_takes_no_short_cut():
    assert short_cut(Query(site_of("BMI", "body mass index"), rival=0), ENGLISH) is None


def agreement(scorer, texts):
    """Give how many sites the short cuts settle, and the share that the network confirms."""
    known = open_layers("builtin").entry_of
    queries = [
        query
        for text in texts
        for query in make_queries(find_sites(Text(text, ENGLISH)), known)
        if short_cut(query, ENGLISH) is not None
    ]
    confirmed = [
        judged is not None and judged.start == cut.start and judged.score > scorer.weights.threshold
        for cut, judged in zip(scorer.match(queries), scorer.judge(queries), strict=True)
    ]
    return len(confirmed), sum(confirmed) / len(confirmed)


def test_the_short_cuts_agree_with_the_network(scorer):
    texts = [each.text for each in read_corpus(FOLDER.parents[1] / "assets" / "corpus.jsonl")]
    for path in FOLDER.parent.glob("resolve/[dt]*.jsonl"):
        texts += [json.loads(line)["text"] for line in path.read_bytes().splitlines()]
    settled, share = agreement(scorer, texts)
    assert settled > 50 and share == 1


@pytest.mark.slow
def test_the_short_cuts_agree_with_the_network_on_real_abstracts(scorer, shared_data):
    documents = zip(range(1500), read_corpus(shared_data / "medline"), strict=False)
    settled, share = agreement(scorer, [document.text for _, document in documents])
    assert settled > 1000 and share > 0.995


def test_the_best_reading_of_a_bracket_wins_and_other_brackets_are_untouched():
    text = "Both nuclear factor-kappaB (NF-kappaB) and heart rate (HR) rose."
    sites = find_sites(Text(text, ENGLISH))
    (group,) = group_rivals(sites)
    assert [sites[index].layout for index in group][-2:] == [Layout.REVERSED, Layout.BEFORE]

    def winners(reversed_score):
        scores = [0.9 if site.layout.is_usual else reversed_score for site in sites]
        kept = choose(list(map(Query, sites)), [Match(0, score) for score in scores], 0.5)
        return [each.short_form for each in kept]

    assert winners(0.8) == winners(0.9) == ["NF-kappaB", "HR"]
    assert winners(0.95) == ["kappaB", "HR"]


def imported(folder, rows):
    table, target = folder / "pairs.tsv", folder / "pairs.acromine"
    table.write_text("".join(f"{a}\t{b}\n" for a, b in [("short_form", "long_form"), *rows]))
    import_pairs(table, target, get_language())
    return target


@pytest.mark.parametrize(
    ("wrong", "text", "right"),
    [
        (("factor-kappaB", "NF-kappaB"), "nuclear factor-kappaB (NF-kappaB)", "NF-kappaB"),
        (("A-I", "apoA-I"), "apolipoprotein A-I (apoA-I)", "apoA-I"),
        (("MRI", "imaging"), "magnetic resonance imaging (MRI)", "MRI"),
        (("ER", "rate"), "elimination rate (ER)", "ER"),
        (("BMI", "We measured body mass index"), "body mass index (BMI)", "BMI"),
    ],
)
def test_a_wrong_entry_does_not_overrule_a_clear_text(tmp_path, wrong, text, right):
    resolver = Resolver(imported(tmp_path, [wrong]))
    assert pairs(resolver, f"We measured {text}.") == [(right, text.partition(" (")[0])]


@pytest.mark.parametrize("weights", [None, OLD_WEIGHTS], ids=["built-in", "version 1"])
@pytest.mark.parametrize(
    ("short_form", "long_form"),
    [
        ("ZQX", "paracetamol"),
        ("K9", "police dog"),
        ("CERN", "European Organization for Nuclear Research"),
        ("Rx", "prescription"),
        ("EKG", "electrocardiogram"),
        ("b.i.d.", "twice a day"),
        ("OH", "hydroxyl"),
        ("PO", "by mouth"),
    ],
)
def test_a_users_pair_is_found_where_letters_fail(tmp_path, weights, short_form, long_form):
    resolver = Resolver(imported(tmp_path, [(short_form, long_form)]), weights=weights)
    assert pairs(resolver, f"It says {long_form} ({short_form}) here.") == [(short_form, long_form)]


@pytest.mark.parametrize(
    ("wording", "is_enough"),
    [
        (KnownWording(1, "match", is_trusted=True, is_stated=True), True),
        (KnownWording(2, "match", is_trusted=True, is_stated=False), True),
        (KnownWording(1, "match", is_trusted=True, is_stated=False, is_listed=True), True),
        (KnownWording(1, "match", is_trusted=True, is_stated=False), False),
        (KnownWording(1, "match", is_trusted=False, is_stated=False, is_listed=True), False),
    ],
    ids=["a user's", "mined twice", "a core list's", "mined once", "an inventory's"],
)
def test_a_lone_line_defines_only_what_the_dictionary_is_sure_of(scorer, wording, is_enough):
    site = site_of("CC", "chest congestion", Layout.LONE)
    whole, part, unknown = scorer.match(
        [Query(site, {0: wording}), Query(site, {6: wording}), Query(site)]
    )
    assert (whole is not None, part, unknown) == (is_enough, None, None)


def test_a_corpus_vouches_for_a_pair_that_letters_alone_would_lose():
    leads = ["We saw", "They had", "Rats lack", "All show", "It needs", "Some use", "Few make"]
    dictionary = mine([f"{lead} zorblat acid (ZX9)." for lead in leads], jobs=1)
    text = "We gave zorblat acid (ZX9)."
    assert pairs(Resolver(dictionary), text) == [("ZX9", "zorblat acid")]
    assert pairs(Resolver(None), text) == []


@pytest.mark.parametrize("weights", [None, OLD_WEIGHTS], ids=["built-in", "version 1"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Abbreviations: ZQX, paracetamol.", [("ZQX", "paracetamol")]),
        ("We use deep soil moisture, or DSM, here.", [("DSM", "deep soil moisture")]),
        ("Here GWT stands for ground water table.", [("GWT", "ground water table")]),
        ("They say that IBM stands for innovation.", []),
    ],
)
def test_any_weights_judge_the_sites_without_brackets(weights, text, expected):
    assert pairs(Resolver(None, weights=weights), text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Data were checked by one investigator (IV) and a third assessor (AS).",
        "Slides were graded by a pathologist (P.T.) within a day.",
        "RNA was cleaned on a quick ion gel column (Qiagen) first.",
        "Blots were scanned in a reader (Molecular Analytics Inc, MA).",
        "We bred mice that lack Fgf8 (Fgf8-/-) or carry a floxed Shh (Shhfl/fl).",
        "We used the primer GATTACAGGCTTAACCGT (GT1) for all runs.",
        "We imaged the brain stem (brain MRI) twice.",
    ],
)
def test_what_full_articles_put_in_brackets_is_no_definition(text):
    assert pairs(Resolver(), text) == []
