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
