"""Synonym files, as their text and as Lucene reads them."""

import pytest

AWKWARD = [
    ("1,25-D", "1,25-dihydroxy vitamin D"),
    ("QAB", "quick a => b"),
    ("QBS", "quick back\\slash"),
    ("#QT", "quick tag"),
    ("QQ", "???"),
]


def rules(printed):
    return [line for line in printed.splitlines() if not line.startswith("#")]


def test_only_a_dominant_short_form_that_is_no_word_is_rewritten(run, layer):
    ours = layer(
        ("CKD", "chronic kidney disease", 9),
        ("ER", "emergency room", 5),
        ("ER", "estrogen receptor", 5),
        ("MAP", "mean arterial pressure", 9),
        ("ALL", "acute lymphoblastic leukemia", 9),
        ("CD4+", "cluster of differentiation 4 positive", 2),
    )
    assert rules(run("export", "--solr", "-d", ours, "--min-count", 3)) == [
        "ckd, chronic kidney disease",
        "emergency room => emergency room, er",
        "estrogen receptor => estrogen receptor, er",
        "mean arterial pressure => mean arterial pressure, map",
    ]


def test_the_marks_of_the_format_are_escaped(run, layer):
    assert rules(run("export", "--solr", "-d", layer(*AWKWARD))) == [
        r"1\,25-d, 1\,25-dihydroxy vitamin d",
        r"qab, quick a \=\> b",
        r"qbs, quick back\\slash",
        r"quick tag => quick tag, \#qt",
    ]


def test_a_domain_makes_a_short_form_safe(run, tmp_path):
    rows = "HR,heart rate,clinical,1\nHR,human resources,business,1"
    (tmp_path / "t.csv").write_text(f"short_form,long_form,domain,share\n{rows}")
    run("import", tmp_path / "t.csv", "--reference", "-o", tmp_path / "d")
    export = "export", "--solr", "-d", tmp_path / "d"
    assert not any(rule.startswith("hr") for rule in rules(run(*export)))
    assert rules(run(*export, "--domain", "business")) == ["hr, human resources"]


def test_a_file_is_replaced_and_wrong_options_are_refused(run, layer, tmp_path):
    export = "export", "-d", layer(("CKD", "chronic kidney disease")), "-o", tmp_path / "s.txt"
    for _ in range(2):
        run(*export, "--solr")
    assert "Add --solr" in run(*export, "--min-count", 2, status=1)
    assert "must be one of" in run(*export, "--solr", "--domain", "law", status=1)
    assert rules((tmp_path / "s.txt").read_text()) == ["ckd, chronic kidney disease"]


@pytest.mark.slow
def test_lucene_loads_the_whole_built_in_dictionary_under_a_layer(run, layer, lucene, tmp_path):
    ours = layer(*AWKWARD, ("HR", "human resources"))
    run("export", "--solr", "-d", ours, "-d", "builtin", "-o", tmp_path / "s.txt")
    kept = ["all", "aids", "map", "er", "ms", "paris", "cnn"]
    widened = {
        "copd": "+chronic +obstructive +pulmonary +disease",
        "multiple sclerosis": "ms",
        "hr": "+human +resources",
        "qab": "+quick +a +b",
    }
    parsed = lucene([*kept, *widened], tmp_path / "s.txt")
    assert parsed[: len(kept)] == kept
    for (query, added), own in zip(widened.items(), parsed[len(kept) :], strict=True):
        assert added in own
        assert all(word in own for word in query.split())
