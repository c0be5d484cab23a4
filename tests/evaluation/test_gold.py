import gzip

import pytest

from spacy_acromine import AcromineError
from spacy_acromine.evaluation.gold import read_gold
from tests.evaluation.bioc import collection, passage

# Model-written.
GOLD = collection(
    passage("Heart  Rate (HR)", ("HR", "Heart  Rate"))
    + passage("β blockers (BB)", ("BB", "β blockers")),
    passage("Nothing here."),
)
EXPECTED = [
    ("1", "Heart  Rate (HR)\nβ blockers (BB)", {("HR", "heart rate"), ("BB", "β blockers")}),
    ("2", "Nothing here.", set()),
]


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "gold.xml").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return read_gold(tmp_path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        GOLD,
        GOLD.encode("utf-8-sig"),
        GOLD.encode("utf-16"),
        gzip.compress(GOLD.encode(), mtime=0),
        GOLD.replace("\n", "\r\n"),
        GOLD.replace("<collection>", '<collection xmlns="urn:bioc">'),
        GOLD.replace("ShortForm", "short_form").replace("LongForm", "Long form"),
        GOLD.replace("<text>β blockers<", "<text><i>β</i> blockers<"),
    ],
    ids=["plain", "bom", "utf-16", "gzip", "crlf", "namespace", "roles", "markup"],
)
def test_passages_are_joined_and_pairs_normalised(read, content):
    assert read(content) == EXPECTED


def test_a_relation_may_stand_outside_its_passage(read):
    text = collection(passage("heart rate (HR)", ("HR", "heart rate")))
    text = text.replace("</passage>", "").replace("<relation", "</passage><relation")
    assert read(text)[0].pairs == {("HR", "heart rate")}


def test_other_relations_are_passed_over_with_a_warning_if_they_are_all(read, caplog):
    documents = read(GOLD.replace("ShortForm", "Gene").replace("LongForm", "Disease"))
    assert [document.pairs for document in documents] == [set(), set()]
    assert "gold.xml: no relation pairs" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GOLD.replace('refid="L0"', 'refid="L9"'), "line 3: relation 'R0' refers to"),
        (GOLD.replace("<text>BB<", "<text> <"), "line 4: relation 'R0' refers to"),
        (GOLD.replace("LongForm", "Expansion"), "line 3: relation 'R0' needs both"),
        (GOLD[:200], "truncated"),
        ("<html></html>", "must be BioC XML"),
        ("HR\theart rate\n", "not XML"),
    ],
    ids=["dangling", "blank", "one role", "truncated", "html", "table"],
)
def test_bad_gold_is_refused_with_its_place(read, content, message):
    with pytest.raises(AcromineError, match=f"gold.xml.*{message}"):
        read(content)
