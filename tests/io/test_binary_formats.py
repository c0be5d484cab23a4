import gzip
import io

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_acromine import AcromineError

VOCAB = Vocab()
TOKENS = st.tuples(st.text("aα(\n", min_size=1) | st.sampled_from(["ORTH", "ID"]), st.booleans())


def parquet(**columns):
    content = io.BytesIO()
    pq.write_table(pa.table(columns), content, row_group_size=2)
    return content.getvalue()


def docbin(words, **user_data):
    doc = Doc(VOCAB, words=words, user_data=user_data)
    return DocBin(docs=[doc], store_user_data=True).to_bytes()


@given(st.lists(st.text("aα \n") | st.none(), min_size=1), st.sampled_from([bytes, gzip.compress]))
def test_parquet_rows_come_back(read, texts, pack):
    content = pack(parquet(PMID=range(len(texts)), Text=pa.array(texts, pa.string())))
    assert read(content) == [(str(id), text or "") for id, text in enumerate(texts)]


def test_parquet_without_text_names_its_columns(read):
    with pytest.raises(AcromineError, match="'claim'"):
        read(parquet(claim=["A"]))
    assert read(parquet(claim=["A"]), text_fields=["claim"]) == [("sample:1", "A")]


@given(st.lists(st.lists(TOKENS), max_size=4))
def test_docbin_texts_come_back(read, token_lists):
    docs = [
        Doc(VOCAB, words=[word for word, _ in tokens], spaces=[space for _, space in tokens])
        for tokens in token_lists
    ]
    assert [text for _, text in read(DocBin(docs=docs).to_bytes())] == [doc.text for doc in docs]


def test_docbin_gives_the_id_in_its_user_data(read):
    assert read(docbin(["HR"] * 20_000, id=7)) == [("7", "HR " * 20_000)]


@pytest.mark.parametrize("name", ["a.parquet", "a.spacy"])
@pytest.mark.parametrize("lost", [1, 40])
def test_truncated_file_is_refused(read, name, lost):
    content = parquet(text=["HR"]) if name == "a.parquet" else docbin(["HR"])
    with pytest.raises(AcromineError, match=f"{name}: .*truncated"):
        read(content[:-lost], name)
