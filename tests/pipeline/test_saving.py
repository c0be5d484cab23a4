import gc
import json
import pickle
import shutil
import tempfile
from pathlib import Path

import pytest
import spacy

from spacy_acromine import AcromineError
from spacy_acromine.matching.weights import load_weights
from tests.pipeline.examples import OWN_PAIRS, OWN_TEXT, PAIRS, TEXT, pairs, pipeline

SAVED = Path(__file__).parent / "saved" / "version-1"
GLOSSARY_TEXT = f"{OWN_TEXT} The ZQ rose."
GLOSSARY_PAIRS = [*OWN_PAIRS, ("ZQ", "zebra quota")]


def initialized(nlp, **settings):
    nlp.config["initialize"]["components"]["acromine"] = settings
    nlp.initialize()
    return nlp


@pytest.fixture
def from_files(tmp_path, dictionary_file):
    """A pipeline whose settings all name files in the folder `sources`."""
    folder = tmp_path / "sources"
    folder.mkdir()
    (folder / "glossary.csv").write_text("short_form,long_form\nZQ,zebra quota\n")
    (folder / "words.txt").write_text("of\nthe\n")
    (folder / "weights.json.gz").write_bytes(load_weights().to_bytes())
    return pipeline(
        dictionary=str(shutil.move(dictionary_file, folder)),
        glossary=str(folder / "glossary.csv"),
        function_words=str(folder / "words.txt"),
        weights=str(folder / "weights.json.gz"),
    )


@pytest.mark.parametrize("medium", ["disk", "bytes"])
def test_a_saved_pipeline_needs_none_of_its_files(from_files, tmp_path, medium):
    from_files.to_disk(tmp_path / "saved")
    data = from_files.to_bytes()
    shutil.rmtree(tmp_path / "sources")
    if medium == "disk":
        loaded = spacy.load(tmp_path / "saved")
    else:
        loaded = spacy.blank("en").from_config(from_files.config).from_bytes(data)
    assert pairs(loaded(GLOSSARY_TEXT)) == GLOSSARY_PAIRS
    resources = loaded.get_pipe("acromine").resources
    assert resources.function_words == {"of", "the"}
    assert resources.weights.to_bytes() == load_weights().to_bytes()


def test_a_pipeline_can_be_pickled(from_files):
    assert pairs(pickle.loads(pickle.dumps(from_files))(GLOSSARY_TEXT)) == GLOSSARY_PAIRS


def test_the_built_in_dictionary_is_saved_too(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path, config={"components.acromine.dictionary": None})
    assert loaded(TEXT)._.acronyms[0].source == "dictionary"


def test_a_glossary_mapping_with_awkward_keys_is_saved(tmp_path):
    glossary = {"U.S.": "United States", "C18:1": "oleic acid", "Na+": "sodium", "5-HT": "50% $x"}
    pipeline(dictionary=None, glossary=glossary).to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe("acromine").resources.glossary == glossary


@pytest.mark.parametrize("largest", [1 << 30, 0], ids=["in memory", "copied"])
def test_a_loaded_pipeline_outlives_its_folder(from_files, tmp_path, monkeypatch, largest):
    monkeypatch.setattr("spacy_acromine.pipeline.saving.LARGEST_IN_MEMORY", largest)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    folder = tmp_path / "saved"
    from_files.to_disk(folder)
    spacy.load(folder).to_disk(folder)
    loaded = spacy.load(folder)
    shutil.rmtree(folder)
    docs = loaded.pipe([GLOSSARY_TEXT] * 2, n_process=2, batch_size=1)
    assert [pairs(doc) for doc in docs] == [GLOSSARY_PAIRS] * 2
    del loaded, docs
    gc.collect()
    assert not list(tmp_path.glob("acromine-*"))


def test_saving_over_another_pipeline_leaves_none_of_its_data(from_files, tmp_path):
    from_files.to_disk(tmp_path / "saved")
    pipeline(dictionary=None).to_disk(tmp_path / "saved")
    assert [path.name for path in (tmp_path / "saved/acromine").iterdir()] == ["contents.json"]


def test_initialize_outranks_the_setting(dictionary_file):
    nlp = initialized(pipeline(dictionary="missing.acromine"), dictionary=str(dictionary_file))
    assert pairs(nlp(OWN_TEXT)) == OWN_PAIRS


def test_saved_data_outranks_initialize_but_not_use(from_files, tmp_path):
    from_files.to_disk(tmp_path / "saved")
    nlp = initialized(spacy.load(tmp_path / "saved"), corpus="missing.jsonl")
    assert pairs(nlp(OWN_TEXT)) == OWN_PAIRS
    nlp.get_pipe("acromine").use(dictionary=None)
    assert pairs(nlp(GLOSSARY_TEXT)) == [("ZQ", "zebra quota")]


def test_initialize_mines_a_corpus(nlp, tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text(f"{TEXT}\n" * 3)
    initialized(nlp, corpus=str(corpus), reading={"format": "lines"}, mining={"method": "sh"})
    info = nlp.get_pipe("acromine").resources.dictionary.info()
    assert (info["documents"], info["method"]) == (3, "sh")
    assert pairs(nlp(TEXT)) == PAIRS


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"corpus": "a", "dictionary": "b"}, "not both"),
        ({"corpus": "a", "mining": {"metod": "sh"}}, "Unknown mining option 'metod'"),
        ({"corpus": "missing.jsonl"}, "no such file"),
    ],
)
def test_a_bad_initialize_block_is_explained(nlp, settings, cause):
    with pytest.raises(AcromineError, match=cause):
        initialized(nlp, **settings)


def test_a_component_of_version_1_loads(nlp):
    nlp.get_pipe("acromine").from_disk(SAVED)
    assert pairs(nlp(GLOSSARY_TEXT)) == GLOSSARY_PAIRS


def test_a_newer_version_is_refused(nlp, tmp_path):
    (tmp_path / "contents.json").write_text(json.dumps({"version": 99}))
    with pytest.raises(AcromineError, match="upgrade spacy-acromine"):
        nlp.get_pipe("acromine").from_disk(tmp_path)


@pytest.mark.parametrize("name", ["contents.json", "dictionary.acromine"])
def test_a_damaged_folder_is_named(nlp, tmp_path, name):
    folder = shutil.copytree(SAVED, tmp_path / "broken")
    (folder / name).write_text("{")
    with pytest.raises(AcromineError, match="broken"):
        nlp.get_pipe("acromine").from_disk(folder)


@pytest.mark.parametrize("data", [b"", b"\xc1", b"\x01", b"\x80"])
def test_damaged_bytes_are_refused(nlp, data):
    with pytest.raises(AcromineError, match="cannot load"):
        nlp.get_pipe("acromine").from_bytes(data)
