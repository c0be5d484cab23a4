"""The pages of a dictionary and of a tree, in a real browser. All sample texts are model-written."""

import json

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from spacy_acromine import Dictionary, Sense, mine
from spacy_acromine.dictionary.entries import Provenance, Record, Variant
from spacy_acromine.dictionary.writing import write_file
from spacy_acromine.mining.run import make_settings
from spacy_acromine.pages.pages import write_tree_page
from spacy_acromine.paper.validation import Candidate, Judgement
from tests.pages.browser import HOSTILE, run

pytestmark = pytest.mark.slow


def test_the_dictionary_is_searched_by_short_and_long_form(page, tmp_path):
    texts = [
        "Chest computed tomography (CT) showed a nodule.",
        "Head computed tomography (CT) showed a nodule.",
        "Repeat computerized tomography (CT) was normal.",
        "Salmon calcitonin (CT) lowers calcium.",
        "A cytotoxic T lymphocyte (CTL) kills cells.",
    ]
    mine(texts, output=tmp_path / "d", jobs=1)
    run("export", "-d", tmp_path / "d", "-o", page.path)
    page.open()
    page.search("ct")
    assert page.texts("h2") == ["CT", "CTL"]
    assert "nodule" in page.texts(".words")[0]
    page.search("Computerized-tomo")
    assert page.texts(".long-form") == ["computed tomography"]
    page.press(Keys.TAB, Keys.ENTER)
    assert "1 × computerized tomography (CT)" in page.find("details")[0].text
    page.search("zzz")
    assert page.texts("#status, h2") == ["0 short forms found"]


def imported(tmp_path, pairs):
    rows = [dict(zip(("short_form", "long_form", "count"), pair, strict=True)) for pair in pairs]
    (tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    run("import", tmp_path / "pairs.jsonl", "-o", tmp_path / "d")
    return tmp_path / "d"


def test_what_lookup_finds_comes_first(page, tmp_path):
    path = imported(
        tmp_path,
        [
            ("anti-TNF-α", "anti-tumor necrosis factor α", 1),
            ("anti-TNF-α2", "second anti-tumor necrosis factor α", 50),
            ("HR", "heart rate", 2),
            ("HR", "hazard ratio", 9),
            ("HRV", "heart rate variability", 90),
            ("AID", "artificial insemination by donor", 1),
            ("AIDS", "acquired immunodeficiency syndrome", 70),
            ("CEA", "carcino-embryonic antigen", 3),
            ("CBT", "cognitive behavioural therapies", 3),
            ("AD", "Alzheimer's disease", 3),
            ("ACP", "advance care planning", 3),
            ("CON", "constructor", 3),
        ],
    )
    run("export", "-d", path, "-o", page.path)
    page.open()
    dictionary = Dictionary.open(path)
    queries = [
        "anti-tnf alpha", "Anti TNFα", "HRs", "AIDs", "aids", "heart rates", "Heart-Rating",
        "carcinoembryonic antigens", "cognitive behaviour therapy", "Alzheimer diseases",
        "anti-tumor necrosis factor α", "constructor", "advance care plannings",
    ]  # fmt: skip
    for query in queries:
        (expected, *_) = dictionary.lookup(query) or dictionary.lookup_long(query)
        page.search(query)
        assert page.texts("h2, .long-form")[:2] == [expected.short_form, expected.long_form], query
    page.search("heart rates")
    assert page.texts(".long-form") == ["heart rate", "heart rate variability"]
    page.search("heartburn")
    assert page.texts("h2") == []


def test_layers_are_filtered_by_domain_and_a_reload_keeps_that(page, tmp_path):
    tables = {
        "ward": "ER,emergency room,clinical\nCT,computed tomography,clinical",
        "lab": "ER,endoplasmic reticulum,biomedical\nPCR,polymerase chain reaction,biomedical",
    }
    for name, rows in tables.items():
        (tmp_path / f"{name}.csv").write_text(f"short_form,long_form,domain\n{rows}")
        run("import", tmp_path / f"{name}.csv", "-o", tmp_path / name)
    run("export", "-d", tmp_path / "ward", "-d", tmp_path / "lab", "-o", page.path)
    assert "Loading the dictionary" in page.path.read_text().partition("<script")[0]
    page.open()
    page.search("er")
    assert page.texts(".long-form") == ["emergency room", "endoplasmic reticulum"]
    assert page.texts(".sources")[0].startswith("clinical · from ward")
    Select(page.find("#domain")[0]).select_by_visible_text("biomedical")
    assert page.texts("mark, .long-form") == ["ER", "endoplasmic reticulum"]
    page.reload()
    assert page.texts("mark, .long-form") == ["ER", "endoplasmic reticulum"]


def test_a_dictionary_that_may_hold_names_shows_only_public_context_words(page, tmp_path):
    sense = Sense("HR", "heart rate", 3, 0.9, (Variant("HR", "heart rate", 3),))
    record = Record("hr", (sense,), ({"zabriskie": 9, "pulse": 5},))
    write_file(tmp_path / "d", [record], Provenance("default", "en", ("of",), 3))
    run("export", "-d", tmp_path / "d", "-o", page.path)
    page.open()
    assert page.texts(".words") == ["Context: pulse"]


def test_a_large_hostile_dictionary_shows_as_text_a_batch_at_a_time(page, tmp_path):
    table = {f"S{number}": "some sense" for number in range(500)}
    (tmp_path / "t.json").write_text(json.dumps(table))
    run("import", tmp_path / "t.json", "-o", tmp_path / "large")
    variants = (Variant(HOSTILE, HOSTILE, 2), Variant("X", HOSTILE, 1))
    entry = Record("x", (Sense(HOSTILE, HOSTILE, 3, 1, variants),), ({HOSTILE: 9},))
    write_file(tmp_path / "hostile", [entry], Provenance("import", "en", ("of",)))
    run("merge", tmp_path / "large", tmp_path / "hostile", "-o", tmp_path / "d")
    run("export", "-d", tmp_path / "d", "-o", page.path)
    page.open()
    assert page.texts("section:first-child :is(h2, bdi)") == [HOSTILE] * 4
    assert len(page.find("section")) == 20
    page.find("#results > button")[0].send_keys(Keys.ENTER)
    assert len(page.find("section")) == 100
    page.run("document.querySelectorAll('section')[70].scrollIntoView()")
    page.settle()
    page.reload()
    assert page.is_on_screen(page.find("h2")[70])


def test_the_tree_opens_at_what_was_kept_and_follows_the_arrow_keys(page, tmp_path):
    sentences = [f"{word} heart rate (HR) rose." for word in ("Mean", "Peak", "Fetal", "Low")]
    (tmp_path / "corpus.txt").write_text("\n".join([*sentences, "A high rate (HR) fell."]))
    run("explain", "HR", tmp_path / "corpus.txt", "--threshold", "3", "-j", "1", "-o", page.path)
    page.open()
    assert page.texts("bdi")[:3] == ["rate", "heart rate", "high rate"]
    assert page.texts("tr.kept")[0].startswith("heart rate43.0✓ validits score reaches")
    page.press(Keys.TAB * 4, Keys.DOWN, Keys.RIGHT)
    assert len(page.find("[aria-level='3']:not(.more)")) == 3
    page.press(Keys.DOWN * 4, Keys.ENTER)
    assert sorted(page.texts("[aria-level='3'] b")) == ["Fetal ", "Low ", "Mean ", "Peak "]
    page.press(Keys.HOME, Keys.LEFT)
    assert page.texts("bdi") == ["rate"]


def test_a_hostile_tree_of_ten_thousand_candidates_is_drawn_only_where_open(page):
    judgements = [
        Judgement(Candidate("rate", HOSTILE, 1, 9999, 9998, False), "valid"),
        *(
            Judgement(Candidate(f"rate\tw{n}", f"w{n} rate", 2, 1, 1, False), "expansion", HOSTILE)
            for n in range(9999)
        ),
    ]
    write_tree_page(page.path, HOSTILE, judgements, make_settings("pm", 4, "en", None))
    page.open()
    page.find("#rows tr")[0].click()
    assert page.texts("h1, tr.kept bdi") == [f"Candidates for {HOSTILE}", HOSTILE]
    assert page.texts("tr.more") == ["Show more (9,996 candidates left)"]
    page.search("w9998")
    assert page.texts("bdi") == ["w9998 rate"]
    assert HOSTILE in page.texts(".reason")[0]
    page.search(" ")
    page.press(Keys.TAB, "v")
    assert page.texts("#status") == [
        "1 candidate found, best score first. Choose one to open its branch."
    ]


@pytest.fixture
def tree(page, tmp_path):
    modifiers = ["mean", "peak", "low", "high"] * 2 + ["unusually slow fetal"]
    (tmp_path / "in.txt").write_text(
        "".join(f"The {each} heart rate (HR).\n" for each in modifiers)
    )
    run("explain", "HR", tmp_path / "in.txt", "--threshold", "3", "-j", "1", "-o", page.path)
    return page


def test_a_search_result_opens_its_branch(tree):
    tree.open()
    assert "slow fetal heart rate" not in tree.texts("bdi")
    tree.search("slow fetal")
    (result,) = [each for each in tree.find("bdi") if each.text == "slow fetal heart rate"]
    result.click()
    branch = ["fetal heart rate", "slow fetal heart rate", "unusually slow fetal heart rate"]
    assert tree.texts("bdi")[:2] == ["rate", "heart rate"]
    assert [text for text in tree.texts("bdi") if "fetal" in text] == branch
    assert tree.texts("tr:focus[aria-level='4'] bdi") == branch[1:2]


def test_on_a_phone_the_tree_fits_the_screen(tree):
    tree.open(width=390)
    tree.find("#rows tr")[1].click()
    assert len(tree.find(".verdict")) > 3
    assert not tree.scrolls_sideways()
