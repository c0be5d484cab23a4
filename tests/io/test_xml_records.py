import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import AcromineError
from spacy_acromine.io.xml_records import read_xml


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("xml") / "file.xml"

    def read(content):
        path.write_text(content, encoding="utf-8")
        return [(line, "".join(item.itertext())) for line, item in read_xml(path, ["item"])]

    return read


TRICKY = (
    '<!DOCTYPE set [<!ELEMENT set ANY>]><set xmlns:m="urn:m"><!-- <item>no</item> -->\n'
    '<items/><item a="1"><m:b>x</m:b><!-- </item> --><![CDATA[</item>&alpha;]]>&beta;</item >\n'
    "<item/></set>"
)


@given(st.integers(0, len(TRICKY)))
def test_only_real_tags_count_wherever_a_block_ends(read, shift):
    assert read(" " * (65_536 - shift) + TRICKY) == [(2, "x</item>&alpha;β"), (3, "")]


@given(st.integers(1, len(TRICKY) - 36))
def test_every_truncation_is_noticed(read, lost):
    with pytest.raises(AcromineError, match=r"file\.xml, line \d"):
        read(TRICKY[:-lost])


def test_appended_downloads_are_all_read(read):
    assert read('<?xml version="1.0"?><set><item>a</item></set>\n' * 2) == [(1, "a"), (2, "a")]


@pytest.mark.parametrize("definition", ['"text"', 'SYSTEM "{secret}"'])
@pytest.mark.parametrize("use", ["<item>&e;</item>", '<item a="&e;"/>'])
def test_custom_entities_are_not_expanded(read, tmp_path, definition, use):
    (tmp_path / "secret").write_text("secret")
    definition = definition.format(secret=tmp_path / "secret")
    with pytest.raises(AcromineError, match="line 2: the custom entity &e; is not expanded"):
        read(f"<!DOCTYPE set [<!ENTITY e {definition}>]><set>\n{use}</set>")


def test_dtd_is_not_opened(read, tmp_path):
    (tmp_path / "set.dtd").write_text("not a DTD <")
    assert read(f'<!DOCTYPE set SYSTEM "{tmp_path}/set.dtd"><set><item>a</item></set>') == [
        (1, "a")
    ]


@pytest.mark.parametrize("broken", ["<item>\n<b></item>", "\n</item>", "<item>\n&</item>"])
def test_error_names_the_line_in_the_file(read, broken):
    with pytest.raises(AcromineError, match="line 5: not well-formed"):
        read(f"<set>\n<item>a\nb</item>\n{broken}\n<item>c</item></set>")


def test_records_may_repeat_an_xml_id(read):
    assert read("<set>" + '<item xml:id="a">x</item>' * 2 + "</set>") == [(1, "x")] * 2


def test_undeclared_prefix_is_named_and_not_called_truncation(read):
    with pytest.raises(AcromineError, match=r"line 2: .*prefix x"):
        read("<set>\n<item><x:b/></item>\n<item/></set>")
