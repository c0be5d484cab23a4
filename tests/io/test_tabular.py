import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import AcromineError, read_corpus
from spacy_acromine.io.corpus import read_records
from spacy_acromine.io.document import ReadOptions


@pytest.mark.parametrize(
    "content",
    [
        'Key,Article Title,Abstract Note\n7,"T",A\n',
        "Title,My search\n,,\n\n PMID ;TITLE;Abstract\n;;\n7.0; T ;A\n",
        "PT\tTI\tID\tAB\tUT\nJ\tT\tKEYWORD\tA\t7\t\n",
        '{"pmid": 7.0, "Title": "T", "abstract": null, "body": ["A"]}',
        '{"id": 7, "title": "T", "text": "T\\nA", "description": "ignored"}',
        '{"entities": [{"text": "T"}], "id": 7, "text": "T\\nA"}',
        '{"title": "My export", "results": [{"id": 7, "title": "T", "summary": "A"}]}',
        '{"7": {"title": "T", "abstract": "A"}}',
        '[{"key": "", "documents": [{"id": "7", "passages": [{"text": "T"}, {"text": "A"}]}]}]',
    ],
)
def test_id_and_text_are_found(read, content):
    assert read(content) == [("7", "T\nA")]


@pytest.mark.parametrize(
    "content", ["Ref No,Claim,Name,id,text\n7,A,T,0,no\n", '{"ref_no":7,"claim":"A","name":"T"}']
)
def test_fields_can_be_named(read, content):
    assert read(content, id_field="Ref no", text_fields=["name", "CLAIM"]) == [("7", "T\nA")]


@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", "Claim,n\nA,1\n"), ("a", '{"claim": "A"}')]
)
@pytest.mark.parametrize(
    "options",
    [{}, {"text_fields": ["claim", "typo"]}, {"text_fields": "claim", "id_field": "typo"}],
)
def test_missing_field_is_named(read, name, content, options):
    with pytest.raises(AcromineError, match="typo" if options else "'claim'.*--text-field"):
        read(content, name, **options)


def test_single_column_needs_no_quotes(read):
    assert read("text\nOne, two\n'=x\n", "a.csv") == [("a:1", "One, two"), ("a:2", "'=x")]


def test_record_with_empty_text_stays_a_document(read):
    assert read("id,text\n1,\n", "a.csv") == read('{"id": 1, "text": null}') == [("1", "")]


def test_surrogates_and_nuls_become_writable_without_moving_offsets(read):
    assert read('{"id": "\\udc00", "text": "a\\ud800b\\u0000c"}') == [("\ufffd", "a\ufffdb c")]


@given(st.lists(st.text(st.characters(codec="utf-8", min_codepoint=1)), min_size=1), st.booleans())
def test_json_text_is_kept_exactly(read, texts, as_array):
    objects = [json.dumps({"text": text}) for text in texts]
    content = f"[{','.join(objects)}]" if as_array else "\n".join(objects)
    assert [text for _, text in read(content)] == texts


@given(st.integers(0, 90))
def test_json_is_the_same_wherever_a_block_ends(read, shift):
    rest = '", "n": 1.25e3, "data": [{"id": 123456, "ok": true, "text": "\\u03b1"}, {"text": "b"}]}'
    content = '{"pad": "' + "x" * (65_527 - shift) + rest
    assert read(content) == [("123456", "α"), ("sample:2", "b")]


def test_deeply_nested_json_is_an_ordinary_error(read):
    with pytest.raises(AcromineError, match="line 1: not valid JSON"):
        read('{"text": ' + "[" * 100_000, "a.jsonl")


def test_refworks_table_keeps_its_titles(read):
    content = (
        "Reference Type\tTitle Primary\tAbstract\tTitle Secondary\tPMID\nJournal\tT\tA\tNo\t7\n"
    )
    assert read(content) == [("7", "T\nA")]


def test_title_in_the_original_language_replaces_the_placeholder(read):
    assert read("Title,Original Title\n[Not Available].,Le pouls\n", "a.csv")[0].text == "Le pouls"


def test_json_as_python_and_people_write_it_is_read(read):
    assert read('[{"title": "a\tb", "abstract": NaN},\n]') == [("sample:1", "a b")]


NESTED = [
    {
        "meta": {"Doc ID": 7, "part": "x"},
        "paper": {"title": "T", "sections": [{"body": "A"}, {"body": "B"}]},
    },
    {"meta": {"Doc ID": 8, "part": None}, "paper": {"title": "U", "sections": []}},
]


@pytest.fixture(params=["jsonl", "json", "parquet"])
def nested(request, tmp_path):
    path = tmp_path / f"nested.{request.param}"
    if request.param == "parquet":
        pq.write_table(pa.Table.from_pylist(NESTED), path)
    else:
        lines = NESTED if request.param == "jsonl" else [NESTED]
        path.write_text("".join(json.dumps(each) + "\n" for each in lines))
    return path


@pytest.mark.parametrize(
    ("path", "text"), [("sections.body", "T\nA\nB"), ("sections.1.body", "T\nB")]
)
def test_nested_fields_are_named_by_dotted_path(nested, path, text):
    corpus = read_corpus(
        nested, id_field="meta.doc_id", text_fields=["paper.title", f"paper.{path}"]
    )
    assert list(corpus) == [("7", text), ("8", "U")]


def test_path_that_leads_nowhere_is_named(nested):
    with pytest.raises(AcromineError, match=r"paper\.typo"):
        list(read_corpus(nested, text_fields=["paper.title", "paper.typo"]))


@pytest.mark.parametrize("content", ['{"a.b": "T", "a": {"b": "no"}}', "a.b,n\nT,1\n"])
def test_field_with_a_dot_in_its_name_is_no_path(read, content):
    assert read(content, text_fields=["a.b"]) == [("sample:1", "T")]


def test_records_carry_the_field_to_group_by(nested):
    options = ReadOptions(text_fields=("paper.title",))
    assert [each.group for each in read_records(nested, options, group_field="meta.part")] == [
        "x",
        None,
    ]
    with pytest.raises(AcromineError, match="typo"):
        list(read_records(nested, options, group_field="typo"))


def test_formats_without_fields_group_by_id_alone(tmp_path):
    path = tmp_path / "a.pubtator"
    path.write_text("7|t|Title\n")
    assert [each.group for each in read_records(path, ReadOptions(), group_field="id")] == ["7"]
    with pytest.raises(AcromineError, match="no field 'doc'"):
        list(read_records(path, ReadOptions(), group_field="doc"))


@pytest.mark.parametrize(
    "content",
    [
        "Title,Findings\nT,The rate rose in all of the rowers.\n",
        '{"title": "T", "paper": {"parts": ["The rate rose in all of the rowers."]}}',
        '{"title": "T", "summary": "Short.", "story": "The rate rose in all of the rowers."}',
    ],
)
def test_prose_in_an_unknown_field_is_not_passed_over(read, content):
    name = "a.json" if content[0] == "{" else "a.csv"
    with pytest.raises(AcromineError, match=r"holds prose.*--text-field"):
        read(content, name)
    assert read(content, name, text_fields=["title"]) == [("a:1", "T")]


def test_halves_of_surrogate_pairs_in_an_array_move_no_offset(read):
    assert read(r'[{"text": "a\ud800b\udc00\\ud800"}]')[0].text == "a\ufffdb\ufffd\\ud800"


def test_rows_that_were_sorted_above_the_header_are_read(read):
    content = (
        "Search:,What we looked for in it.\n1,The heart rate rose twice.\nid,text\nx2,It fell.\n"
    )
    assert read(content, "a.csv") == [("1", "The heart rate rose twice."), ("x2", "It fell.")]
