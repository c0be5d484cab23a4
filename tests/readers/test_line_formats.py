import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine.errors import AcromineError


def test_medline_joins_wrapped_lines_and_keeps_english_abstracts(read):
    content = (
        "\nPMID- 1\nTI  - Heart \n      rate\nAD  - Some\n      where\nAB  - One.\n"
        "OAB - Un.\nOABL- fre\nOAB - Two.\nOABL- eng\n\nPMID- 2\nBTI - A book\n"
    )
    assert read(content) == [("1", "Heart rate\nOne.\nTwo."), ("2", "A book")]


def test_ris_takes_other_tags_wrapped_lines_and_record_numbers(read):
    content = (
        "1.\nTY  - JOUR\nT1  - Heart\nrate\nKW  - a\nb\nN2\xa0\xa0-\xa0Text.\nER  -\n\n"
        "2.\nTY  - JOUR\nTI  - Second\nER  - \n"
    )
    assert read(content) == [("sample:1", "Heart rate\nText."), ("sample:2", "Second")]


@pytest.mark.parametrize(
    ("format", "sound", "broken", "line"),
    [
        ("medline", "AB  - y", "y", 8),
        ("ris", "y\nER  - ", "y", 7),
        ("pubtator", "2|a|y", "y", 6),
        ("jsonl", '"y"}', '"y', 2),
        ("jsonl", '"y"', '{"a": 1}', 2),
        ("csv", "B,y", "B,y,y", 3),
        ("csv", "B,y", '"B,y', 3),
    ],
)
def test_broken_record_alone_is_skipped(read, render, caplog, format, sound, broken, line):
    content = render(format, [("1", "A", "x"), ("2", "B", "y"), ("3", "C", "z")])
    content = content.replace(sound, broken)
    with pytest.raises(AcromineError, match=f"sample, line {line}: "):
        read(content)
    assert read(content, skip_errors=True) == [("1", "A\nx"), ("3", "C\nz")]
    assert [f"line {line}" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize("format", ["medline", "ris", "jsonl", "json", "bioc-json", "csv"])
def test_file_cut_within_a_record_is_refused(read, render, format):
    content = render(format, [("1", "A", "x"), ("2", "Cut here", "y")])
    with pytest.raises(AcromineError, match=r"line \d+: .*truncated"):
        read(content[: content.index(" here")])


@pytest.mark.parametrize("format", ["medline", "ris", "pubtator", "pubmed", "json", "docbin"])
def test_wrong_format_is_an_error_and_not_an_empty_corpus(read, format):
    with pytest.raises(AcromineError, match="sample"):
        read("Just some prose.\n", format=format)


def test_plain_text_is_a_document_a_file_unless_lines_are_asked_for(read):
    assert read("One.\n\nTwo.\n", "notes.txt") == [("notes", "One.\n\nTwo.")]
    assert read("One.\n\nTwo.\n", "notes.txt", format="lines") == [
        ("notes:1", "One."),
        ("notes:3", "Two."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Abstract\nHeart rate (HR) rose.",
        "Title, abstract, and more were screened\nby two, then three readers.",
        "Contents\nAbstract\tii\nMethods\t4",
        "[1] A note.",
        "{sic} A note.",
        "<5% had it.",
        "PAR1 is a receptor.",
        "BZh is no archive.",
    ],
)
def test_prose_is_not_taken_for_another_format(read, text):
    assert read(text) == [("sample", text)]


@given(st.lists(st.text("ab é\t\x0c\u2028").map("{}.".format)))
def test_only_line_ends_part_lines(read, lines):
    assert [text for _, text in read("\n".join(lines), format="lines")] == lines


def test_long_text_file_is_refused_with_both_ways_out(read):
    with pytest.raises(AcromineError, match=r"--max-length.*--format lines"):
        read("A line.\n" * 1_250_001)


def test_line_too_large_to_hold_is_skipped(read, caplog):
    content = "a\n" + "x" * 17_000_000 + "\nb"
    found = read(content, format="lines", max_length=10, skip_errors=True)
    assert found == [("sample:1", "a"), ("sample:3", "b")]
    assert "line 2" in caplog.text
