import csv

import pytest
from typer.testing import CliRunner

from spacy_acromine import Dictionary, Resolver, Sense, mine
from spacy_acromine.cli.app import app
from spacy_acromine.dictionary.dictionary import store_of
from spacy_acromine.dictionary.entries import Provenance, Record, Variant
from spacy_acromine.dictionary.writing import write_file
from spacy_acromine.text.form import form_of

# Model-written.
TEXTS = [
    *(f"{word} computed tomography (CT) showed a mass." for word in ("Chest", "Then", "Head")),
    "Repeat computerized tomography (CT) showed a nodule.",
    *(f"{word} calcitonin (CT) lowers calcium." for word in ("Salmon", "Nasal")),
    "Wheat needs conventional tillage (CT) in wet soil.",
    *(f"They {word} thyroxine (T4) daily." for word in "gave took got sold made used".split()),  # noqa: SIM905
]
MANGLED = {
    ("SEPT2", "septin 2"): ("2-Sep", "septin 2"),
    ("MARCH1", "membrane RING-CH 1"): ("2026-03-01 00:00:00", "membrane RING-CH 1"),
    ("OCT4", "octamer 4"): ("46299", "octamer 4"),
    ("1E5", "clone 1E5"): ("1.00E+05", "clone 1E5"),
    ("True", "tissue reuse"): ("TRUE", "tissue reuse"),
    ("NA", "noradrenaline"): ("", "noradrenaline"),
    ("EPI", "-epinephrine"): ("EPI", "#NAME?"),
    ("HL", '=HYPERLINK("x")'): ("HL", '=HYPERLINK("x")'),
    ("Aβ", "amyloid β"): ("AÎ²", "amyloid Î²"),
}


def run(*arguments, exit_code=0):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == exit_code, result.output
    return result.output


def entries(path):
    return {entry.key: entry for entry in store_of(Dictionary.open(path)).entries()}


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    path = tmp_path_factory.mktemp("base") / "base.acromine"
    mine(TEXTS, output=path, jobs=1)
    return path


@pytest.fixture
def fragile(tmp_path):
    """A dictionary of forms that spreadsheets change."""
    senses = [Sense(*pair, 3, 0.9, (Variant(*pair, 3),)) for pair in MANGLED]
    made = [Record(form_of(sense.short_form).key, (sense,), ({"gene": 9},)) for sense in senses]
    write_file(tmp_path / "fragile.acromine", made, Provenance("default", "en", ("of",)))
    return tmp_path / "fragile.acromine"


def exported_rows(base, folder):
    run("export", "-d", base, "-o", folder / "pairs.csv")
    with (folder / "pairs.csv").open(encoding="utf-8", newline="") as file:
        return {row["long_form"]: row for row in csv.DictReader(file)}


def save(rows, folder, dropped=()):
    """Save as a spreadsheet might, and in another order."""
    columns = [name for name in next(iter(rows.values())) if name not in dropped]
    with (folder / "pairs.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, columns[::-1], delimiter=";", extrasaction="ignore")
        writer.writeheader()
        writer.writerows(reversed(rows.values()))
    return folder / "pairs.csv"


def reimport(rows, base, folder, dropped=()):
    run("import", save(rows, folder, dropped), "--base", base, "-o", folder / "new.acromine")
    return folder / "new.acromine"


def found(path, key, long_form):
    entry = entries(path)[key]
    pairs = zip(entry.senses, entry.profiles, strict=True)
    return next((sense, profile) for sense, profile in pairs if sense.long_form == long_form)


@pytest.mark.parametrize("name", ["t.tsv", "t.csv.gz", "t.jsonl", "t.json", "t.parquet", "t.xlsx"])
def test_a_round_trip_changes_nothing(base, fragile, tmp_path, name):
    for original in (base, fragile):
        run("export", "-d", original, "-o", tmp_path / name)
        output = run("import", tmp_path / name, "--base", original, "-o", tmp_path / "new")
        assert entries(tmp_path / "new") == entries(original)
        assert "0 added, 0 reworded, 0 deleted" in output


def test_a_round_trip_with_no_base_keeps_counts_variants_and_kinds(base, tmp_path):
    run("import", save(exported_rows(base, tmp_path), tmp_path), "-o", tmp_path / "new")

    def facts(path):
        return {(s.long_form, s.count, s.variants, s.kind) for s in Dictionary.open(path)}

    assert facts(tmp_path / "new") == facts(base)


DROPPED = [(), ("id",), ("variants",), ("id", "variants", "kind")]
ALL_BUT_THE_FORMS = ("id", "variants", "kind", "count", "score")


@pytest.mark.parametrize("dropped", [*DROPPED, ALL_BUT_THE_FORMS])
def test_dropped_columns_lose_nothing(base, tmp_path, dropped):
    edited = reimport(exported_rows(base, tmp_path), base, tmp_path, dropped)
    assert entries(edited) == entries(base)


@pytest.mark.parametrize("dropped", [(), ("variants",)])
def test_cells_that_a_spreadsheet_changed_are_restored(fragile, tmp_path, dropped):
    rows = exported_rows(fragile, tmp_path)
    for row in rows.values():
        pair = row["short_form"], row["long_form"].removeprefix("'")
        row["short_form"], row["long_form"] = MANGLED[pair]
        row["variants"] = row["variants"].replace("β", "Î²")
    assert entries(reimport(rows, fragile, tmp_path, dropped)) == entries(fragile)


def test_no_cell_runs_as_a_formula(fragile, tmp_path):
    rows = exported_rows(fragile, tmp_path).values()
    assert {cell[0] for row in rows for cell in row.values() if cell}.isdisjoint("=+-@")


@pytest.mark.parametrize("dropped", DROPPED)
def test_a_reworded_pair_keeps_all_else(base, tmp_path, dropped):
    rows = exported_rows(base, tmp_path)
    rows["computed tomography"]["long_form"] = "CAT scanning"
    edited = reimport(rows, base, tmp_path, dropped)
    before, profile = found(base, "ct", "computed tomography")
    variants = (*before.variants, Variant("CT", "CAT scanning", 0))
    assert profile
    assert found(edited, "ct", "CAT scanning") == (
        Sense("CT", "CAT scanning", before.count, 1.0, variants),
        profile,
    )
    assert entries(edited)["ct"].evidence == entries(base)["ct"].evidence


def test_a_shortened_long_form_replaces_the_longer_one(base, tmp_path):
    rows = exported_rows(base, tmp_path)
    rows["conventional tillage"]["long_form"] = "tillage"
    sense, _ = found(reimport(rows, base, tmp_path), "ct", "tillage")
    assert sense.variants == (("CT", "tillage", 1),)


def test_a_changed_short_form_takes_its_profile_along(base, tmp_path):
    rows = exported_rows(base, tmp_path)
    rows["calcitonin"]["short_form"] = "CALC"
    sense, profile = found(reimport(rows, base, tmp_path), "calc", "calcitonin")
    assert sense.variants == (("CALC", "calcitonin", 2),)
    assert profile == found(base, "ct", "calcitonin")[1]


def test_rows_with_one_long_form_are_joined(base, tmp_path):
    rows = exported_rows(base, tmp_path)
    rows["computed tomography"]["long_form"] = "calcitonin"
    sense, profile = found(reimport(rows, base, tmp_path), "ct", "calcitonin")
    assert (sense.count, sense.score) == (6, 1.0)
    assert {"mass", "calcium"} <= set(profile)


def test_a_copied_row_is_a_new_and_trusted_pair(base, tmp_path):
    rows = exported_rows(base, tmp_path)
    rows["new"] = rows["conventional tillage"] | {"long_form": "body scan"}
    edited = reimport(rows, base, tmp_path)
    new = Sense("CT", "body scan", 1, 1.0, (Variant("CT", "body scan", 1),), "match")
    assert found(edited, "ct", "body scan") == (new, {})
    assert found(edited, "ct", "conventional tillage") == found(base, "ct", "conventional tillage")
    dictionary = Dictionary.open(edited)
    assert [each.long_form for each in Resolver(dictionary)("A body scan (CT).")] == ["body scan"]
    assert dictionary.info()["method"] == "default"
    assert dictionary.info()["settings"]["edits"] == [
        {"table": "pairs.csv", "added": 1, "reworded": 0, "deleted": 0}
    ]


def test_a_deleted_pair_takes_its_evidence_and_no_other(base, tmp_path):
    rows = exported_rows(base, tmp_path)
    del rows["thyroxine"], rows["calcitonin"]
    edited = reimport(rows, base, tmp_path)
    text = "Levels of thyroxine (T4) fell."
    assert Resolver(Dictionary.open(base), letter_fallback=False)(text)
    assert not Resolver(Dictionary.open(edited), letter_fallback=False)(text)
    before, after = (entries(path)["ct"].evidence.nodes for path in (base, edited))
    assert "calcitonin" in before
    assert after == {path: counts for path, counts in before.items() if "calcitonin" not in path}
    assert entries(edited)["t4"].evidence.nodes == {}


def test_a_list_of_variants_that_was_cut_off_is_taken_from_the_base(base, tmp_path):
    rows = exported_rows(base, tmp_path)
    rows["computed tomography"]["variants"] = ("[" + '["CT","x",1],' * 3000)[:32_767]
    assert entries(reimport(rows, base, tmp_path)) == entries(base)


@pytest.mark.parametrize("column", ["kind", "variants"])
def test_an_unreadable_cell_is_refused_with_its_line(base, tmp_path, column):
    rows = exported_rows(base, tmp_path)
    rows["thyroxine"][column] = "typo"
    output = run("import", save(rows, tmp_path), "-o", tmp_path / "new", exit_code=1)
    assert f"pairs.csv, line 2: the {column} must be" in output
    assert not (tmp_path / "new").exists()


def test_the_wrong_base_is_pointed_out(base, fragile, tmp_path):
    table = save(exported_rows(base, tmp_path), tmp_path)
    output = run("import", table, "--base", fragile, "-o", tmp_path / "new")
    assert "Is --base the dictionary that the table was exported from?" in output


def test_an_output_that_is_an_input_is_refused(base, fragile, tmp_path):
    table = save(exported_rows(base, tmp_path), tmp_path)
    for arguments in [
        ("export", "-d", fragile, "-o", fragile),
        ("import", table, "-o", table),
        ("import", table, "--base", fragile, "-o", fragile),
        ("merge", base, fragile, "-o", fragile),
    ]:
        assert "the output is also an input" in run(*arguments, exit_code=1)
