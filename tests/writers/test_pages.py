"""The pages, in a real browser. All sample texts are model-written."""

import json
import os
import shutil

import pytest
from typer.testing import CliRunner

from spacy_acromine import Document, Mention, Resolver, mine
from spacy_acromine.cli.app import app
from spacy_acromine.dictionary.entries import Entry, Provenance, Sense, Variant
from spacy_acromine.dictionary.writing import write_file
from spacy_acromine.mining.run import make_settings
from spacy_acromine.paper.validation import Candidate, Judgement
from spacy_acromine.writers.pages import write_documents_page, write_tree_page

webdriver = pytest.importorskip("selenium.webdriver")
Keys = webdriver.Keys

HOSTILE = "</script><!--\"'><img src=x onerror=alert(1)>{{ 7*7 }} &amp; ${x}"
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --window-size=1100,800"""


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (binary and driver):
        pytest.skip("chromium and chromedriver are not on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in [*FLAGS.split(), f"--user-data-dir={tmp_path_factory.mktemp('chromium')}"]:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        with webdriver.Chrome(options, webdriver.ChromeService(driver)) as started:
            yield started


class Page:
    def __init__(self, chromium, path):
        self.chromium = chromium
        self.path = path

    def open(self):
        self.chromium.get(self.path.as_uri())

    def find(self, selector):
        return self.chromium.find_elements("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.chromium.execute_script(script, selector)

    def press(self, *keys):
        webdriver.ActionChains(self.chromium).send_keys(*keys).perform()

    def search(self, text):
        self.find("#search")[0].clear()
        self.find("#search")[0].send_keys(text)


@pytest.fixture
def page(chromium, tmp_path):
    page = Page(chromium, tmp_path / "page.html")
    yield page
    # Script errors and attempts to load anything both land in the log.
    assert chromium.get_log("browser") == []
    assert page.find("img, [src]") == []


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0, result.output


def mention(text, start, end, long_form, source="context"):
    return Mention(text[start:end], start, end, long_form, None, None, long_form, False, source, 1)


def test_a_long_form_shows_on_focus_and_on_hover(page):
    text = "We took the heart rate (HR) and blood pressure (BP).\n  HR rose."
    write_documents_page(page.path, [(Document("1", text), Resolver(None)(text))])
    page.open()
    (tip,) = page.find("#tip")
    assert (page.texts(".text"), tip.text) == ([text], "")
    assert page.texts("dfn") == ["heart rate", "blood pressure"]
    page.press(Keys.TAB, Keys.TAB)
    assert tip.text.startswith("blood pressure\nletters")
    page.press(Keys.ESCAPE)
    assert tip.text == ""
    webdriver.ActionChains(page.chromium).move_to_element(page.find("abbr")[2]).perform()
    assert tip.text.startswith("heart rate")
    assert page.texts("tbody tr") == ["BPblood pressureletters1", "HRheart rateletters2"]


def test_sources_differ_in_more_than_colour(page):
    sources = ["dictionary", "letters", "context", "glossary"]
    mentions = [mention("ABCD", at, at + 1, "x", source) for at, source in enumerate(sources)]
    write_documents_page(page.path, [(Document("1", "ABCD"), mentions)])
    page.open()
    styles = {each.value_of_css_property("text-decoration-style") for each in page.find("abbr")}
    assert len(styles) == 4


def test_hostile_documents_and_overlapping_mentions_show_as_text(page):
    mentions = [mention(HOSTILE, 0, 20, HOSTILE), mention(HOSTILE, 5, 25, HOSTILE)]
    documents = [(Document(HOSTILE, HOSTILE), mentions), (Document("2", "a\ud800\0b"), [])]
    write_documents_page(page.path, iter(documents))
    page.open()
    page.press(Keys.TAB)
    assert page.texts(".text") == [HOSTILE, "a\ufffd b"]
    assert page.texts("#tip strong, article:first-child h2") == [HOSTILE, HOSTILE]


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
    wide, narrow, _ = (bar.rect["width"] for bar in page.find(".bar"))
    assert wide == pytest.approx(3 * narrow, abs=2)
    page.search("Computerized-tomo")
    assert page.texts(".long-form") == ["computed tomography"]
    page.press(Keys.TAB, Keys.ENTER)
    assert "1 × computerized tomography (CT)" in page.find("details")[0].text
    page.search("zzz")
    assert page.texts("#status, h2") == ["0 short forms found"]


def test_a_large_hostile_dictionary_shows_as_text_a_batch_at_a_time(page, tmp_path):
    table = {f"S{number}": "some sense" for number in range(500)}
    (tmp_path / "t.json").write_text(json.dumps(table))
    run("import", tmp_path / "t.json", "-o", tmp_path / "large")
    variants = (Variant(HOSTILE, HOSTILE, 2), Variant("X", HOSTILE, 1))
    entry = Entry("x", (Sense(HOSTILE, HOSTILE, 3, 1, variants),), ({HOSTILE: 9},))
    write_file(tmp_path / "hostile", [entry], Provenance("import", "en", ("of",)))
    run("merge", tmp_path / "large", tmp_path / "hostile", "-o", tmp_path / "d")
    run("export", "-d", tmp_path / "d", "-o", page.path)
    page.open()
    assert page.texts("section:first-child :is(h2, bdi)") == [HOSTILE] * 4
    assert len(page.find("section")) == 20
    page.find("#results > button")[0].send_keys(Keys.ENTER)
    assert len(page.find("section")) == 100


def test_the_tree_opens_at_what_was_kept_and_follows_the_arrow_keys(page, tmp_path):
    sentences = [f"{word} heart rate (HR) rose." for word in ("Mean", "Peak", "Fetal", "Low")]
    (tmp_path / "corpus.txt").write_text("\n".join([*sentences, "A high rate (HR) fell."]))
    run("explain", "HR", tmp_path / "corpus.txt", "--threshold", "3", "-j", "1", "-o", page.path)
    page.open()
    assert page.texts("bdi")[:3] == ["rate", "heart rate", "high rate"]
    assert page.texts("tr.kept")[0].startswith("heart rate43.0✓ valid: its score reaches")
    page.press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.DOWN, Keys.RIGHT)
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
    assert page.texts("#status") == ["1 candidate found, best score first"]
