import pytest
from typer.testing import CliRunner

from spacy_acromine import Dictionary
from spacy_acromine.cli.app import app
from spacy_acromine.dictionary.dictionary import store_of
from spacy_acromine.dictionary.entries import (
    PROFILE_SIZE,
    Evidence,
    Provenance,
    Record,
    Sense,
    Variant,
)
from spacy_acromine.dictionary.writing import write_file

DEFAULT = Provenance("default", "en", ("of",), 10)


def entry(long_form, count, score, profile=(), evidence=None, short_form="CT"):
    sense = Sense(short_form, long_form, count, score, (Variant(short_form, long_form, count),))
    return Record(short_form.lower(), (sense,), (dict(profile),), evidence)


def made_by(method):
    return Provenance(method, "en", ("of",))


@pytest.fixture
def merge(tmp_path):
    def run(*inputs, provenances=(DEFAULT, DEFAULT)):
        paths = [tmp_path / f"{index}.acromine" for index in range(len(inputs))]
        for path, entries, provenance in zip(paths, inputs, provenances, strict=False):
            write_file(path, entries, provenance)
        target = tmp_path / "merged.acromine"
        result = CliRunner().invoke(app, ["merge", *map(str, paths), "-o", str(target)])
        return Dictionary.open(target) if result.exit_code == 0 else None, result.output

    return run


def test_counts_are_added_and_weight_scores_and_profiles(merge):
    merged, _ = merge(
        [entry("computerised tomography", 1, 0.5, {"scan": 200, "head": 40})],
        [entry("computed tomography", 3, 0.9, {"chest": 120, "scan": 40})],
    )
    variants = (
        Variant("CT", "computed tomography", 3),
        Variant("CT", "computerised tomography", 1),
    )
    assert list(merged) == [Sense("CT", "computed tomography", 4, 0.8, variants)]
    (profile,) = store_of(merged).profiles("ct")
    assert list(profile.items()) == [("chest", 90), ("scan", 80), ("head", 10)]
    assert (merged.info()["method"], merged.info()["documents"]) == ("default", 20)
    assert [each["file"] for each in merged.info()["settings"]["merged"]] == [
        "0.acromine",
        "1.acromine",
    ]


def test_other_senses_and_short_forms_stay_apart(merge):
    merged, _ = merge(
        [entry("emergency room", 2, 0.9, short_form="ER"), entry("calcitonin", 2, 0.9)],
        [entry("computed tomography", 3, 0.9), entry("adriamycin", 1, 0.7, short_form="ADM")],
    )
    long_forms = ["adriamycin", "computed tomography", "calcitonin", "emergency room"]
    assert [sense.long_form for sense in merged] == long_forms


def test_a_profile_keeps_its_heaviest_words(merge):
    light, heavy = ({f"w{weight}-{n}": weight for n in range(100)} for weight in (10, 100))
    merged, _ = merge([entry("calcitonin", 1, 1, light)], [entry("calcitonin", 1, 1, heavy)])
    (profile,) = store_of(merged).profiles("ct")
    assert list(profile.values()) == [50] * 100 + [5] * (PROFILE_SIZE - 100)


def test_evidence_is_added(merge):
    first = Evidence(5, {"tomographi": (4, 1.5, 3), "tomographi\tcomput": (3, 2.0, 1)})
    second = Evidence(2, {"tomographi": (2, 0.0, 2), "tomographi\tcomput": (2, 1.0, 1)})
    merged, _ = merge([entry("calcitonin", 1, 1, (), first)], [Record("ct", (), (), second)])
    nodes = {"tomographi": (6, 1.5, 5), "tomographi\tcomput": (5, 3.0, 1)}
    assert store_of(merged).evidence("ct") == (7, nodes)


def test_evidence_counted_with_other_function_words_is_left_out(merge):
    entries = [entry("calcitonin", 2, 1, (), Evidence(2, {"calcitonin": (2, 1.0, 1)}))]
    provenances = DEFAULT, Provenance("default", "en", ("the",))
    merged, output = merge(entries, entries, provenances=provenances)
    assert store_of(merged).evidence("ct").sites == 2
    assert "1.acromine: its raw evidence was counted with other function words" in output


@pytest.mark.parametrize(
    ("first", "second", "method", "shared_score", "own_score"),
    [
        (("pm+sh", 10.0), ("pm+sh", 20.0), "pm+sh", 15.0, 20.0),
        (("default", 0.8), ("import", 1.0), "default", 0.9, 1.0),
        (("default", 0.8), ("pm+sh", 1.0), "default", 0.8, 0.0),
        (("pm+sh", 10.0), ("import", 1.0), "pm+sh", 10.0, 1.0),
        (("pm+sh", 10.0), ("cv+sh", 20.0), "merge", 0.0, 0.0),
    ],
)
def test_scores_on_different_scales_are_never_averaged(
    merge, first, second, method, shared_score, own_score
):
    merged, output = merge(
        [entry("calcitonin", 2, first[1])],
        [entry("calcitonin", 2, second[1]), entry("heart rate", 1, second[1], short_form="HR")],
        provenances=(made_by(first[0]), made_by(second[0])),
    )
    assert merged.info()["method"] == method
    assert [sense.score for sense in merged] == [shared_score, own_score]
    assert ("another scale" in output) == (own_score == 0)


def test_an_imported_pair_with_no_count_stays_trusted(merge):
    merged, _ = merge(
        [entry("calcitonin", 1, 0.6, {"bone": 50})],
        [entry("calcitonin", 0, 1.0)],
        provenances=(DEFAULT, made_by("import")),
    )
    assert [sense.score for sense in merged] == [1.0]
    assert store_of(merged).profiles("ct") == [{"bone": 50}]


def test_mixed_languages_are_refused(merge):
    merged, output = merge([], [], provenances=(DEFAULT, Provenance("default", "es", ("de",))))
    assert merged is None
    assert "1.acromine: its language is 'es'" in output


def test_one_dictionary_is_not_enough(merge):
    assert merge([]) == (None, "Error: Give two or more dictionaries to merge.\n")
