import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_acromine import AcromineError, read_corpus


def page(*lines):
    """A page's content, from its printed lines. An empty one leaves a gap."""
    shown = "".join(f"({line}) Tj T*\n" for line in lines)
    return zlib.compress(f"BT /F 10 Tf 12 TL 50 750 Td\n{shown}ET".encode())


def pdf(*pages):
    kids = b" ".join(b"%d 0 R" % (4 + 2 * number) for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(pages)),
        b"<</Type/Font/Subtype/Type1/BaseFont/Courier>>",
    ]
    for content in pages:
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(content), content),
        ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer <</Root 1 0 R>>\n%%EOF"


def test_printed_lines_are_joined_and_paragraphs_stay_apart(read):
    content = page(
        "Pulse",
        "We measured in every patient the heart",
        "rate (HR) and looked for any cardio-",
        "vascular disease, as well as for non-",
        "HDL cholesterol.",
        "The second paragraph fills its line, and",
        "HR rose in it from the start to the end.",
        "",
        "The third one comes after a gap.",
    )
    assert read(pdf(content), "paper.pdf")[0].text.split("\n") == [
        "Pulse",
        "We measured in every patient the heart rate (HR) and looked for any cardiovascular disease, as well as for non-HDL cholesterol.",
        "The second paragraph fills its line, and HR rose in it from the start to the end.",
        "The third one comes after a gap.",
    ]


def test_sentence_runs_on_past_page_numbers_and_running_heads(read):
    body = ["and so the text goes on and on"] * 3
    pages = [page("Journal of Tests", "", *body, "", str(number)) for number in (1, 2, 3)]
    assert read(pdf(*pages)) == [("sample", " ".join(body * 3))]


def test_short_pages_lose_nothing(read):
    lines = [f"Heart rate rose in group {number}." for number in range(4)]
    assert read(pdf(*map(page, lines)))[0].text.split("\n") == lines


def test_scan_is_refused_and_a_scanned_page_pointed_out(read, caplog):
    with pytest.raises(AcromineError, match=r"no text layer.*scan"):
        read(pdf(page()))
    assert read(pdf(page("Text."), page())) == [("sample", "Text.")]
    assert "page 2" in caplog.text


def test_damaged_file_is_refused(read):
    with pytest.raises(AcromineError, match=r"paper\.pdf: .*damaged"):
        read(pdf(page("Text."))[:60], "paper.pdf")


def test_page_that_unpacks_past_the_limit_is_refused(read):
    with pytest.raises(AcromineError, match="limit of 100,000,000 bytes"):
        read(pdf(zlib.compress(bytes(101_000_000), 1)))


def test_threads_may_read_at_once(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf(page("Text.")))
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(list, [read_corpus(tmp_path / "a.pdf")] * 40))
    assert found == [[("a", "Text.")]] * 40


def placed(*pieces):
    """A page's content, from texts with their places and type sizes."""
    shown = (f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for text, x, y, size in pieces)
    return zlib.compress("\n".join(shown).encode())


@pytest.mark.parametrize(("x", "every"), [(20, 1), (20, 5), (300, 1)])
@pytest.mark.parametrize("order", [list, sorted], ids=["numbers last", "numbers first"])
def test_line_numbers_in_either_margin_are_dropped(read, x, every, order):
    lines = [("and so the text goes on and on", 60, 750 - 12 * n, 10) for n in range(15)]
    numbers = [(n + 1, x, 750 - 12 * n, 10) for n in range(every - 1, 15, every)]
    pieces = order([*lines, *((str(text), *place) for text, *place in numbers)])
    assert read(pdf(placed(*pieces)))[0].text == " ".join(line[0] for line in lines)


@pytest.mark.parametrize(("mark", "shown"), [("12", "¹²"), ("3,4", "³,⁴"), ("a", "")])
def test_superscript_stays_out_of_its_word(read, mark, shown):
    pieces = ("renal disease", 50, 700, 10), (mark, 128, 704, 6), ("(RD)", 146, 700, 10)
    assert read(pdf(placed(*pieces)))[0].text == f"renal disease{shown} (RD)"


def test_wide_gaps_of_a_justified_line_make_no_table(read):
    words = [
        (word, 50 + 70 * column, 700 - 12 * row, 10)
        for row in range(3)
        for column, word in enumerate(("heart", "rates", "climb"))
    ]
    assert read(pdf(placed(*words)))[0].text == " ".join(["heart rates climb"] * 3)
