import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.vocab import Vocab

import spacy_acromine.pipeline.terms  # noqa: F401
from spacy_acromine import AcromineError, rank_terms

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
    term_list.write_text("term\tscore\nbone, marrow\t1\n")
    assert marked(pipeline(term_list)(TEXT)) == []
    assert "not marked: 1, such as 'bone, marrow'" in caplog.text
    assert "nothing to mark" in caplog.text


@pytest.mark.parametrize(
    ("term", "text", "expected"),
    [
        ("apoptosis", "Apoptosis rose.", ["Apoptosis"]),
        ("kinase", "Two kinases.", ["kinases"]),
        ("WHO", "Who asked the WHO, and who not?", ["WHO"]),
        ("T cell receptor", "The T-cell receptors bind.", ["T-cell receptors"]),
        ("follow-up visit", "A follow up visit.", ["follow up visit"]),
        ("healthcare worker", "Health care workers left.", ["Health care workers"]),
        ("NF-kappaB", "It binds NF kappa B or NF-κB", ["NF kappa B", "NF-κB"]),
        ("conflict of interest", "No conflicts of interest.", ["conflicts of interest"]),
        ("atypical", "A typical case, a typical day.", []),
        ("heroin", "A hero in town.", []),
    ],
)
def test_lone_words_and_variants_are_marked(term_list, term, text, expected):
    term_list.write_text(f"term\tscore\n{term}\t1\n")
    assert marked(pipeline(term_list)(text)) == [(each, term, 1.0) for each in expected]


def test_a_listed_variant_keeps_its_own_score(term_list):
    term_list.write_text("term\tscore\nT cell line\t2\nT-cell line\t1\n")
    found = marked(pipeline(term_list)("T-cell lines and T cell lines"))
    assert [score for *_, score in found] == [1.0, 2.0]


def test_threads_that_share_a_new_pipeline_agree_and_read_its_list_once(term_list, caplog):
    filler = "".join(f"\nterm number{n}\t1" for n in range(5000))
    term_list.write_text(term_list.read_text() + filler + "\nbone, marrow\t1")
    nlp, start = pipeline(term_list), Barrier(4)

    def work(_):
        start.wait()
        return [marked(nlp(TEXT)) for _ in range(20)]

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(work, range(4))) == [[MARKED] * 20] * 4
    assert caplog.text.count("not marked") == 1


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


def test_a_list_named_when_loading_overrides_the_saved_one(term_list, tmp_path):
    pipeline(term_list).to_disk(tmp_path / "pipeline")
    other = tmp_path / "other.tsv"
    other.write_text("term\tscore\nnude mouse\t-1\n")
    config = {"components": {"acromine_terms": {"terms": str(other)}}}
    assert marked(spacy.load(tmp_path / "pipeline", config=config)(TEXT)) == MARKED[2:]
    assert marked(pipeline(other).from_disk(tmp_path / "pipeline")(TEXT)) == MARKED


def test_the_list_can_be_excluded(term_list):
    component = pipeline(term_list).get_pipe("acromine_terms")
    assert b"stem cell" not in component.to_bytes(exclude=["terms"])
    doc = spacy.blank("en")(TEXT)
    assert marked(component.from_bytes(VERSION_1, exclude=["terms"])(doc)) == MARKED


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


@pytest.mark.slow
def test_the_factory_loads_nothing_heavy():
    code = "import sys, spacy_acromine.pipeline.terms; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "spacy_acromine.pipeline.terms" in loaded
    assert not {"nltk", "pyarrow", "lxml", "spacy_acromine.terms"} & set(loaded)
