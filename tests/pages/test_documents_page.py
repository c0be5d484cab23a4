"""The page of annotated documents, in a real browser. All sample texts are model-written."""

import json
from dataclasses import replace

import pytest
from selenium.webdriver import ActionChains, Keys

from spacy_acromine import Mention
from spacy_acromine.io.document import Record
from spacy_acromine.pages.documents_page import make_article, write_documents_page
from tests.pages.browser import HOSTILE, run

pytestmark = pytest.mark.slow

FILLER = "Nothing more is said in this paragraph, which only makes the document long.\n" * 60
DOCUMENTS = {
    "PMC 101": "Pulse at rest\nWe took the heart rate (HR) and blood pressure (BP).\nThen HR and ZQX rose.",
    "long": f"Fevers\nWe assayed interleukin 6 (IL-6) by electrochemiluminescence (ECL).\n{FILLER}Then IL-6 fell.",
    "plain": "It holds no short form.",
}


@pytest.fixture
def annotate(page, tmp_path):
    def write(records, *options):
        lines = (json.dumps({"id": id, "text": text}) for id, text in records)
        (tmp_path / "in.jsonl").write_text("\n".join(lines))
        run("annotate", tmp_path / "in.jsonl", "-d", "none", "-j", "1", "-o", page.path, *options)

    write(DOCUMENTS.items())
    return write


@pytest.fixture
def documents(page, annotate):
    page.open()
    return page


def write_mentions(page, id, text, mentions):
    write_documents_page(page.path, [make_article([(Record(id, text), mentions)])])
    page.open()


def mention(text, start, end, long_form, source="context"):
    return Mention(text[start:end], start, end, long_form, None, None, long_form, False, source, 1)


def point_at(page, element):
    ActionChains(page.chromium, duration=0).move_to_element(element).perform()
    page.settle()
    return page.find("#tip")[0].text


def test_titles_and_paragraphs_are_set_apart(documents):
    title, *paragraphs = DOCUMENTS["PMC 101"].split("\n")
    assert documents.texts(".title") == [title, "Fevers"]
    assert documents.texts("article:first-child .text p") == paragraphs
    assert documents.texts("article:first-child dfn") == ["heart rate", "blood pressure"]


def test_wrapped_lines_stay_one_paragraph(page, annotate):
    wrapped = (
        "In each of the volunteers, who had rested for an hour, we took the heart\n"
        "rate (HR) and noted it in a book that was kept for the purpose in the\n"
        "hall of the clinic."
    )
    annotate([("1", f"Pulse\n\n{wrapped}\n\nThe end.\n")])
    page.open()
    assert page.texts(".text p") == [wrapped, "The end."]


def test_a_long_form_shows_on_focus_and_on_hover(documents):
    (tip,) = documents.find("#tip")
    assert tip.text == ""
    documents.press(Keys.TAB * 5)
    assert tip.text.startswith("blood pressure\ndefined here · score")
    documents.press(Keys.ESCAPE)
    assert tip.text == ""
    later, unresolved = documents.find("abbr")[2:4]
    assert point_at(documents, later).startswith("heart rate\ndefined here, further up")
    assert point_at(documents, unresolved).startswith("Unresolved")
    assert documents.texts("article:first-child .unresolved") == ["ZQX", "ZQX"]


def test_a_marks_look_and_its_tip_agree_on_where_its_long_form_comes_from(page):
    text = "a a a b c d, and ZQX"
    sources = ["context", "dictionary", "dictionary", "letters", "glossary", "dictionary"]
    mentions = [mention(text, 2 * at, 2 * at + 1, "x", each) for at, each in enumerate(sources)]
    for index in (1, 3):
        mentions[index] = replace(mentions[index], is_definition=True)
    write_mentions(page, "1", text, mentions)
    seen = [
        (each.value_of_css_property("text-decoration-style"), point_at(page, each).split()[1])
        for each in page.find("abbr")
    ]
    assert seen == [
        ("dotted", "inferred"), ("solid", "defined"), ("solid", "defined"), ("dashed", "defined"),
        ("double", "from"), ("dotted", "inferred"), ("wavy", "no"),
    ]  # fmt: skip


def test_the_filter_takes_ids_titles_short_forms_and_long_forms(documents):
    for query, name in [
        ("c 101", "PMC 101"), ("plain", "plain"), ("fever", "long"), ("il6", "long"),
        ("Blood-press", "PMC 101"), ("zqx", "PMC 101"),
    ]:  # fmt: skip
        documents.search(query)
        assert documents.texts("article:not([hidden]) .name") == [name], query
    assert documents.texts("#status") == ["1 of 3 documents"]
    documents.search("paragraph")
    assert not any(article.is_displayed() for article in documents.find("article"))


def test_the_filter_reads_short_forms_as_form_does_and_marks_exact_ones_first(page, annotate):
    texts = {
        "longer": "We read the RCTX and the TNFAIP of them.",
        "plural": "We pooled randomised controlled trials (RCTs).",
        "singular": "It was one RCT of tumor necrosis factor alpha (TNF-alpha).",
        "greek": "We assayed tumour necrosis factor α (TNF-α).",
    }
    annotate(texts.items())
    page.open()
    for query, names, hits in [
        ("RCT", ["plural", "singular", "longer"], ["RCTs", "RCT"]),
        ("RCTs", ["plural", "singular"], ["RCTs", "RCT"]),
        ("rcts", ["plural", "singular"], ["RCTs", "RCT"]),
        ("tnf alpha", ["singular", "greek"], ["TNF-alpha", "TNF-α"]),
        ("TNFα", ["singular", "greek"], ["TNF-alpha", "TNF-α"]),
    ]:
        page.search(query)
        assert page.texts("article:not([hidden]) .name") == names, query
        assert page.texts("article:not([hidden]) abbr.hit mark") == hits, query
    page.search("necro")
    assert page.texts("article:not([hidden]) dfn mark") == ["necrosis"] * 2
    page.press(Keys.BACKSPACE * 5)
    page.settle()
    assert (page.texts(".name"), page.find("mark, .hit")) == (list(texts), [])


def test_a_reload_keeps_the_filter_and_the_place(page, annotate):
    forms = ["heart rate (HR)", "blood pressure (BP)"] * 15
    annotate((str(number), f"We took the {form}.\n{FILLER}") for number, form in enumerate(forms))
    page.open("#doc-1")
    page.search("bp")
    read = "#doc-21 p:nth-of-type(40)"
    for _ in range(2):
        page.run("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", read)
        page.settle()
    page.reload()
    assert page.texts("#status") == ["15 of 30 documents"]
    assert page.is_on_screen(page.find(read)[0])


def test_links_skip_the_header_and_a_documents_marks(page, annotate):
    text = "The heart rate (HR), blood pressure (BP) and body mass index (BMI) rose."
    annotate([("a", text), ("b", text)])
    page.open()
    page.press(Keys.TAB)
    assert page.texts(":focus") == ["Skip to the content"]
    page.press(Keys.ENTER, Keys.TAB)
    assert page.texts(":focus") == ["a"]
    page.press(Keys.TAB, Keys.ENTER, Keys.TAB)
    assert page.texts(":focus") == ["b"]


@pytest.mark.parametrize("width", [390, 800, 1280])
def test_no_column_of_the_glossary_is_cut_off(page, width):
    name = "dichlorodiphenyltrichloroethanesulfonylamidotransferase"
    text = "DDT-ESA-TRANSFERASE HR"
    write_mentions(page, "1", text, [mention(text, 0, 19, name), mention(text, 20, 22, "rate")])
    page.open(width=width)
    for drawer in filter(lambda button: button.is_displayed(), page.find("aside button")):
        drawer.click()
    (box,) = page.find("aside > div")
    assert name in box.text
    assert page.run("return arguments[0].scrollWidth <= arguments[0].clientWidth", box)
    assert not page.scrolls_sideways()


def test_each_document_has_an_anchor_of_its_own(page, annotate):
    annotate([*DOCUMENTS.items(), ("plain", "It has the same id.")])
    page.open()
    anchors = [link.get_dom_attribute("href") for link in page.find(".name")]
    assert anchors == ["#doc-PMC-101", "#doc-long", "#doc-plain", "#doc-plain~2"]
    page.open(anchors[3])
    page.settle()
    assert page.is_on_screen(page.find(":target")[0])
    page.search("fevers")
    page.run("location.hash = 'doc-PMC-101'")
    page.settle()
    assert page.is_on_screen(page.find(":target .name")[0])


@pytest.mark.parametrize("link", ["#doc-long .text p a", "#doc-long tr:last-child a"])
def test_mentions_and_glossary_rows_lead_to_the_definition(documents, link):
    documents.run("document.querySelector('#doc-long p a').scrollIntoView({block: 'center'})")
    documents.settle()
    (definition, _) = documents.find("#doc-long .definition")
    assert not documents.is_on_screen(definition)
    # The glossary has come along to the end of its document.
    assert documents.is_on_screen(documents.find(link)[0])
    documents.find(link)[0].click()
    documents.settle()
    assert documents.find(":target") == [definition]
    assert documents.is_on_screen(definition)


def test_a_mention_leads_to_the_definition_of_its_own_sense_in_another_piece(page, annotate):
    pieces = ["On HR", "We took the heart rate (HR).", "We give the hazard ratio (HR).", "An HR."]
    annotate([("a", piece) for piece in pieces], "--group-by", "id")
    page.open()
    assert page.texts("tbody tr") == ["HRheart rate2", "HRhazard ratio2"]
    links = [link.get_dom_attribute("href") for link in page.find("a:has(abbr)")]
    assert links == [f"#{each.get_dom_attribute('id')}" for each in page.find("abbr.definition")]


def test_a_first_tap_shows_the_long_form_and_a_second_follows_the_link(page, annotate):
    page.open(width=390)
    later = page.find("abbr")[2]
    page.tap(later)
    assert (page.find("#tip strong")[0].text, page.find(":target")) == ("heart rate", [])
    page.tap(later)
    assert page.find(":target") == page.find("abbr")[:1]


def test_hostile_documents_and_overlapping_mentions_show_as_text(page):
    mentions = [mention(HOSTILE, 0, 20, HOSTILE), mention(HOSTILE, 5, 25, HOSTILE)]
    write_mentions(page, HOSTILE, f"{HOSTILE} a\ud800\0b", mentions)
    page.press(Keys.TAB * 4)
    assert page.texts(".text p") == [f"{HOSTILE} a\ufffd b"]
    assert page.texts("#tip strong, .name, bdi") == [HOSTILE] * 3
    page.search("onerror")
    assert page.texts("#status") == ["1 of 1 document"]
