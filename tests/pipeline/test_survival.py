import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_acromine import AcromineError, Resolver, register_extensions
from tests.pipeline.examples import OWN_TEXT, PAIRS, TEXT, pairs, pipeline, span_pairs

SAVED_DOCS = Path(__file__).parent / "saved" / "version-1.spacy"


def through_docbin(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(Vocab()))


@pytest.mark.parametrize(
    "trip",
    [
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: doc.copy(),
        lambda doc: Doc(Vocab()).from_bytes(doc.to_bytes()),
        lambda doc: Doc(Vocab()).from_json(doc.to_json(underscore=["acromine_mentions"])),
        lambda doc: doc[:].as_doc(copy_user_data=True),
        lambda doc: Doc.from_docs([doc]),
        through_docbin,
    ],
    ids=["pickle", "copy", "bytes", "json", "as_doc", "from_docs", "docbin"],
)
def test_results_survive(nlp, trip):
    doc = nlp(f"{TEXT} The androgen receptor(AR) too.")
    expected = doc._.acronyms, span_pairs(doc)
    assert len(expected[0]) == 3
    after = trip(doc)
    assert (after._.acronyms, span_pairs(after)) == expected


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_results_survive_other_processes(monkeypatch, method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this system cannot {method}")
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    nlp = pipeline(spans_key="acronyms")
    nlp(TEXT)
    Doc.set_extension("abbreviations", default=[], force=True)  # As scispaCy's detector does.
    docs = list(nlp.pipe([TEXT] * 4, n_process=2, batch_size=1))
    assert [span_pairs(doc) for doc in docs] == [PAIRS] * 4
    assert [span.label_ for span in docs[0].spans["acronyms"]] == [long for _, long in PAIRS]


@pytest.mark.filterwarnings("error")
def test_joined_docs_have_shifted_offsets(nlp):
    docs = list(nlp.pipe(["Nothing here.", TEXT, TEXT]))
    assert [len(doc._.abbreviations) for doc in docs] == [0, 2, 2]
    joined = Doc.from_docs(docs)
    assert span_pairs(joined) == PAIRS * 2
    assert [span._.long_form.start for span in joined._.abbreviations] == [5, 5, 22, 22]


def test_a_slice_keeps_its_own_mentions_only(nlp):
    doc = nlp(TEXT)
    (mention,) = doc[10:].as_doc(copy_user_data=True)._.acronyms
    assert (mention.start_char, mention.long_start_char) == (11, None)
    assert mention.long_form == "magnetic resonance imaging"
    assert doc[:5].as_doc(copy_user_data=True)._.acronyms == []


def test_rejoined_slices_have_each_mention_once(nlp):
    doc = nlp(TEXT)
    slices = [span.as_doc(copy_user_data=True) for span in (doc[:10], doc[10:])]
    assert Doc.from_docs(slices)._.acronyms == doc._.acronyms


def test_results_follow_merges(nlp):
    doc = nlp(TEXT)
    before = doc._.acronyms
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:5])
        retokenizer.merge(doc[10:14])
    for each in (doc, through_docbin(doc)):
        assert each._.acronyms == before
        assert span_pairs(each) == [PAIRS[0], ("The second MRI scan", PAIRS[0][1])]


def test_results_follow_splits(nlp):
    doc = nlp("The androgen receptor(AR) binds.")
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[2], ["receptor", "(", "AR"], heads=[doc[1]] * 3)
    assert span_pairs(doc) == [("AR", "androgen receptor")]


@pytest.mark.skipif(not hasattr(Vocab, "memory_zone"), reason="needs spaCy 3.8")
def test_memory_zones_leave_the_component_whole():
    nlp = pipeline(spans_key="acronyms")
    for _ in range(2):
        with nlp.memory_zone():
            assert [span_pairs(doc) for doc in nlp.pipe([TEXT])] == [PAIRS]
    assert span_pairs(nlp(TEXT)) == PAIRS


def test_a_document_with_thousands_of_mentions(nlp):
    text = f"{TEXT}\n" * 1500
    doc = nlp(text)
    assert doc._.acronyms == Resolver()(text)
    assert span_pairs(doc) == PAIRS * 1500


@pytest.mark.slow
def test_docs_of_version_1_are_read_with_the_extensions_alone():
    script = f"""
from spacy.tokens import DocBin
from spacy.vocab import Vocab
from spacy_acromine import register_extensions
register_extensions()
(doc,) = DocBin().from_disk({str(SAVED_DOCS)!r}).get_docs(Vocab())
print([(span.text, span._.long_form.text) for span in doc._.abbreviations])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == f"{PAIRS}\n"


def test_docs_of_a_newer_version_are_refused(nlp):
    doc = nlp(TEXT)
    version, *rest = doc[6]._.acromine_mentions
    doc[6]._.acromine_mentions = [version + 1, *rest]
    with pytest.raises(AcromineError, match="Upgrade"):
        pairs(doc)


def test_threads_share_a_pipeline_from_its_first_use(dictionary_file):
    texts = [f"{' ' * number}{TEXT} {OWN_TEXT}" for number in range(120)]
    expected = list(Resolver(dictionary_file).pipe(texts))
    nlp = pipeline(dictionary=str(dictionary_file), spans_key="acronyms")
    start = Barrier(4)

    def annotate(share):
        start.wait()
        resolver = nlp.get_pipe("acromine").resolver
        return resolver, [nlp(text)._.acronyms for text in texts[share::4]]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            resolvers, found = zip(*threads.map(annotate, range(4)), strict=True)
    finally:
        sys.setswitchinterval(interval)
    assert list(found) == [expected[share::4] for share in range(4)]
    assert len(set(map(id, resolvers))) == 1


@pytest.mark.parametrize(("version", "has_concept"), [(1, False), (2, True)])
def test_a_stored_mention_has_its_concept_or_none(version, has_concept):
    register_extensions()
    doc = next(DocBin().from_disk(SAVED_DOCS.with_name(f"version-{version}.spacy")).get_docs(Vocab()))  # fmt: skip
    assert {mention.concept is not None for mention in doc._.acronyms} == {has_concept}
