"""The page of annotated documents, in a real browser. All sample texts are model-written."""

import json

import pytest
from selenium.webdriver import ActionChains, Keys

from spacy_acromine import Mention
from spacy_acromine.batch.annotators import Annotated
from spacy_acromine.io.document import Record
from spacy_acromine.pages.documents_page import make_article, write_documents_page
from tests.pages.browser import HOSTILE, run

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
    write_documents_page(page.path, [make_article([Annotated(Record(id, text), mentions)])])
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
    first, second = map(documents.box, documents.find(".text p")[:2])
    assert second.top - first.bottom > 8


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
    documents.press(Keys.TAB * 4)
    assert tip.text.startswith("blood pressure\ndefined here · score")
    documents.press(Keys.ESCAPE)
    assert tip.text == ""
    later, unresolved = documents.find("abbr")[2:4]
    assert point_at(documents, later).startswith("heart rate\ndefined here, further up")
    assert point_at(documents, unresolved).startswith("Unresolved")
    assert documents.texts("article:first-child .unresolved") == ["ZQX", "ZQX"]


def test_kinds_of_marks_differ_in_more_than_colour_and_inferences_say_so(page):
    text, sources = "a b c d, and ZQX", ["dictionary", "letters", "context", "glossary"]
    mentions = [mention(text, 2 * at, 2 * at + 1, "x", each) for at, each in enumerate(sources)]
    write_mentions(page, "1", text, mentions)
    styles = {each.value_of_css_property("text-decoration-style") for each in page.find("abbr")}
    assert len(styles) == 5
    assert point_at(page, page.find("abbr")[2]).startswith("x\ninferred")


def test_a_definition_looks_different_from_a_later_mention(documents):
    definition, _, later = documents.find("abbr")[:3]
    for name in ("background-color", "border-top-style"):
        assert definition.value_of_css_property(name) != later.value_of_css_property(name)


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


def test_the_tooltip_stays_at_its_mark_when_tabbing_backwards(page, annotate):
    text = f"We took the heart rate (HR).\n{FILLER}Then HR rose."
    annotate([(str(number), text) for number in range(12)])
    page.open("#doc-11")
    for _ in range(10):
        ActionChains(page.chromium).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(
            Keys.SHIFT
        ).perform()
        page.settle()
        marks, (tip,) = page.find("abbr:focus, :focus > abbr"), page.find("#tip")
        assert tip.is_displayed() == bool(marks)
        for mark in map(page.box, marks):
            assert (
                min(abs(page.box(tip).bottom - mark.top), abs(page.box(tip).top - mark.bottom)) < 9
            )
    assert page.find("#doc-8 :focus")


def test_the_tooltip_does_not_block_the_mark_under_it(page, annotate):
    annotate([("1", "We took the heart rate (HR) and blood pressure (BP).\nThe HR.\nThe BP.")])
    page.open()
    *_, above, below = page.find("abbr")
    assert point_at(page, below).startswith("blood pressure")
    tip, covered = page.box(page.find("#tip")[0]), page.box(above)
    assert tip.top < covered.top < covered.bottom < tip.bottom
    assert point_at(page, above).startswith("heart rate")


def test_on_a_phone_the_glossary_is_a_drawer_that_keeps_words_whole(page, annotate):
    page.open("#doc-long", phone=True)
    page.run("scrollBy(0, 1000)")
    page.settle()
    (button,) = page.find("#doc-long button")
    assert page.is_on_screen(button)
    page.tap(button)
    (word,) = [each for each in page.find("bdi") if each.text == "electrochemiluminescence"]
    assert page.is_on_screen(word)
    assert page.run("return arguments[0].getClientRects().length", word) == 1
    assert not page.scrolls_sideways()
    page.tap(page.find("#doc-long aside a")[0])
    assert page.is_on_screen(page.find("abbr:target")[0])
    assert not word.is_displayed()


def test_a_first_tap_shows_the_long_form_and_a_second_follows_the_link(page, annotate):
    page.open(phone=True)
    later = page.find("abbr")[2]
    page.tap(later)
    assert (page.find("#tip strong")[0].text, page.find(":target")) == ("heart rate", [])
    page.tap(later)
    assert page.find(":target") == page.find("abbr")[:1]


def test_hostile_documents_and_overlapping_mentions_show_as_text(page):
    mentions = [mention(HOSTILE, 0, 20, HOSTILE), mention(HOSTILE, 5, 25, HOSTILE)]
    write_mentions(page, HOSTILE, f"{HOSTILE} a\ud800\0b", mentions)
    page.press(Keys.TAB * 3)
    assert page.texts(".text p") == [f"{HOSTILE} a\ufffd b"]
    assert page.texts("#tip strong, .name, bdi") == [HOSTILE] * 3
    page.search("onerror")
    assert page.texts("#status") == ["1 of 1 document"]
