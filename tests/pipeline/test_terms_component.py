import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.vocab import Vocab

import spacy_acromine.pipeline.terms  # noqa: F401
from spacy_acromine import AcromineError
from spacy_acromine.terms.run import rank_terms

TEXT = "Stem cells from the bone marrow cells of nude mice. The bone, marrow and stem."
MARKED = [
    ("Stem cells", "stem cell", 2.0),
    ("bone marrow cells", "bone marrow cell", 0.5),
    ("nude mice", "nude mouse", -1.0),
]
VERSION_1 = b'{"format_version": 1, "terms": [["stem cell", 2.0]]}'


@pytest.fixture
def term_list(tmp_path):
    path = tmp_path / "terms.tsv"
    rows = [
        "term\tscore",
        "stem cell\t2",
        "bone marrow\t1",
        "bone marrow cell\t.5",
        "nude mouse\t-1",
    ]
    path.write_text("\n".join(rows))
    return path


def pipeline(terms=None, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("acromine_terms", config={"terms": terms and str(terms), **config})
    return nlp


def marked(doc, key="terms"):
    group = doc.spans[key]
    texts = [span.text for span in group]
    return list(zip(texts, group.attrs["terms"], group.attrs["scores"], strict=True))


def test_the_longest_terms_are_marked_with_inflected_heads(term_list):
    assert marked(pipeline(term_list)(TEXT)) == MARKED


def test_overlapping_terms_can_be_kept(term_list):
    doc = pipeline(term_list, overlaps=True)("bone marrow cells")
    assert [span.text for span in doc.spans["terms"]] == ["bone marrow cells", "bone marrow"]


def test_a_term_under_the_minimum_score_hides_no_other(term_list):
    doc = pipeline(term_list, min_score=1, spans_key="best")(TEXT)
    assert marked(doc, "best") == [MARKED[0], ("bone marrow", "bone marrow", 1.0)]


def test_a_term_inside_a_token_is_marked_on_the_whole_token(term_list):
    assert marked(pipeline(term_list)("a stem cell(SC)"))[0][1:] == ("stem cell", 2.0)


def test_an_empty_text_gets_an_empty_group(term_list):
    assert marked(pipeline(term_list)("")) == []


def test_a_list_that_cannot_be_marked_is_reported(term_list, caplog):
    term_list.write_text("term\tscore\nstem\t1\nbone, marrow\t1\n")
    assert marked(pipeline(term_list)(TEXT)) == []
    assert "not marked: 2, such as 'stem'" in caplog.text
    assert "nothing to mark" in caplog.text


def test_scores_survive_a_docbin(term_list):
    data = DocBin(docs=[pipeline(term_list)(TEXT)]).to_bytes()
    assert marked(next(DocBin().from_bytes(data).get_docs(Vocab()))) == MARKED


def test_the_pipeline_runs_in_several_processes_and_pickles(term_list):
    nlp = pipeline(term_list)
    assert [marked(doc) for doc in nlp.pipe([TEXT] * 2, n_process=2, batch_size=1)] == [MARKED] * 2
    assert marked(nlp(TEXT)) == marked(pickle.loads(pickle.dumps(nlp))(TEXT))


def test_the_config_can_initialize_the_list(term_list):
    nlp = pipeline("absent.tsv")
    nlp.config["initialize"]["components"]["acromine_terms"] = {"terms": str(term_list)}
    nlp.initialize()
    assert marked(nlp(TEXT)) == MARKED


def test_initialize_takes_ranked_terms():
    nlp = pipeline()
    terms = rank_terms(["a nude mouse"] * 2, measure="frequency", jobs=1)
    nlp.get_pipe("acromine_terms").initialize(terms=terms)
    assert marked(nlp(TEXT)) == [("nude mice", "nude mouse", 2.0)]


def test_a_saved_pipeline_outlives_its_term_list(term_list, tmp_path):
    nlp = pipeline(term_list)
    nlp.to_disk(tmp_path / "pipeline")
    data = nlp.to_bytes()
    term_list.unlink()
    assert marked(spacy.load(tmp_path / "pipeline")(TEXT)) == MARKED
    assert marked(pipeline().from_bytes(data)(TEXT)) == MARKED


def test_a_component_saved_by_the_first_release_loads():
    nlp = pipeline()
    nlp.get_pipe("acromine_terms").from_disk(Path(__file__).parents[1] / "terms/saved/version-1")
    assert marked(nlp("Heart rates fell.")) == [("Heart rates", "heart rate", -1.1013453409169243)]


def test_version_1_loads_and_outranks_initialize(term_list):
    nlp = pipeline(term_list)
    nlp.get_pipe("acromine_terms").from_bytes(VERSION_1).initialize(terms=term_list)
    assert marked(nlp(TEXT)) == MARKED[:1]


@pytest.mark.parametrize(
    ("data", "cause"), [(VERSION_1[:-5], "damaged"), (b'{"format_version": 2}', "upgrade")]
)
def test_unreadable_saved_data_is_refused(data, cause):
    with pytest.raises(AcromineError, match=cause):
        pipeline().get_pipe("acromine_terms").from_bytes(data)


@pytest.mark.parametrize(("terms", "cause"), [(None, "has no term list"), ("gone.tsv", "gone.tsv")])
def test_a_missing_list_is_explained(terms, cause):
    with pytest.raises(AcromineError, match=cause):
        pipeline(terms)(TEXT)


def test_the_factory_loads_nothing_heavy():
    code = "import sys, spacy_acromine.pipeline.terms; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "spacy_acromine.pipeline.terms" in loaded
    assert not {"nltk", "pyarrow", "lxml", "spacy_acromine.terms"} & set(loaded)
