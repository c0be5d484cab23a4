import gc
import gzip
import json
import os
import pickle
import shutil
import tempfile
from pathlib import Path

import pytest
import spacy

from spacy_acromine import AcromineError, Dictionary, mine
from spacy_acromine.detect.weights import load_weights
from tests.pipeline.examples import OWN_PAIRS, OWN_TEXT, PAIRS, TEXT, pairs, pipeline

SAVED = Path(__file__).parent / "saved"
WEIGHTS = SAVED / "pipeline-1" / "acromine" / "weights.json.gz"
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
    shutil.copy(WEIGHTS, folder)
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
    assert resources.weights.to_bytes() == load_weights(WEIGHTS).to_bytes()


def test_only_a_glossary_that_was_given_empty_gets_a_warning(tmp_path, caplog):
    pipeline(dictionary=None).to_disk(tmp_path)
    spacy.load(tmp_path)(TEXT)
    assert caplog.messages == []
    pipeline(dictionary=None, glossary={})(TEXT)
    assert ["no pairs" in message for message in caplog.messages] == [True]


def test_a_pipeline_can_be_pickled(from_files):
    assert pairs(pickle.loads(pickle.dumps(from_files))(GLOSSARY_TEXT)) == GLOSSARY_PAIRS


@pytest.mark.slow
def test_the_built_in_dictionary_is_saved_too(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    loaded = pipeline(dictionary=None).from_disk(tmp_path)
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
    assert not list(tmp_path.glob(".acromine-*"))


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


@pytest.mark.filterwarnings("ignore:.W095")
@pytest.mark.parametrize("medium", ["disk", "bytes"])
def test_a_pipeline_of_version_1_loads_whole(medium):
    if medium == "disk":
        nlp = spacy.load(SAVED / "pipeline-1")
    else:
        nlp = pipeline().from_bytes(gzip.decompress((SAVED / "pipeline-1.bin.gz").read_bytes()))
    assert pairs(nlp(GLOSSARY_TEXT)) == GLOSSARY_PAIRS
    assert nlp.get_pipe("acromine").resources.function_words == {"of", "the"}
    assert nlp.get_pipe("acromine").resources.weights is not None
    assert pairs(nlp("The heart rate (HR) rose.")) == [("HR", "heart rate")]


@pytest.mark.filterwarnings("ignore:.W095")
@pytest.mark.parametrize(("version", "layers"), [(2, 1), (3, 2)])
def test_a_pipeline_of_a_later_version_loads_whole(tmp_path, version, layers):
    shutil.unpack_archive(SAVED / f"pipeline-{version}.zip", tmp_path)
    nlp = spacy.load(tmp_path)
    resources = nlp.get_pipe("acromine").resources
    assert (len(resources.layers), resources.function_words) == (layers, {"of", "the"})
    assert resources.glossary["RA"] == ["rheumatoid arthritis", "right atrium"]
    assert pairs(nlp(GLOSSARY_TEXT)) == GLOSSARY_PAIRS
    doc = nlp("The heart rate rose.")
    assert [span.text for span in doc.spans["terms"]] == ["heart rate"]


@pytest.mark.parametrize("medium", ["disk", "bytes"])
def test_all_layers_are_saved_in_order(dictionary_file, tmp_path, medium):
    top = mine(["The quiet interval (QI) ended."], output=tmp_path / "top.acromine", jobs=1)
    nlp = pipeline(dictionary=[str(tmp_path / "top.acromine"), str(dictionary_file)], domain="chat")
    nlp.to_disk(tmp_path / "saved")
    loaded = spacy.load(tmp_path / "saved") if medium == "disk" else pipeline().from_bytes(nlp.to_bytes())  # fmt: skip
    resources = loaded.get_pipe("acromine").resources
    assert [list(each) for each in resources.layers] == [list(top), list(Dictionary.open(dictionary_file))]  # fmt: skip
    assert resources.dictionary is resources.layers[0]
    assert pairs(loaded(OWN_TEXT)) == OWN_PAIRS
    pipeline(dictionary=str(dictionary_file)).to_disk(tmp_path / "saved")
    assert sorted(os.listdir(tmp_path / "saved/acromine")) == ["contents.json", "dictionary.acromine"]  # fmt: skip


def stored(nlp, folder):
    nlp.to_disk(folder)
    return nlp.to_bytes() + b"".join(path.read_bytes() for path in folder.rglob("*.*"))


def test_a_saved_pipeline_holds_no_path(from_files, tmp_path):
    (tmp_path / "terms.tsv").write_text("term\tscore\nheart rate\t1\n")
    from_files.add_pipe("acromine_terms", config={"terms": str(tmp_path / "terms.tsv")})
    assert tmp_path.name.encode() not in stored(from_files, tmp_path / "saved")
    assert tmp_path.name in from_files.config.to_str()
    with pytest.raises(AcromineError, match="keeps no paths"):
        spacy.blank("en").from_config(spacy.load(tmp_path / "saved").config)(TEXT)


def test_an_assembled_pipeline_holds_no_path(tmp_path):
    (tmp_path / "corpus.txt").write_text(TEXT)
    (tmp_path / "own.csv").write_text("short_form,long_form\nZQ,zebra quota\n")
    config = spacy.util.load_config(Path(__file__).parents[2] / "configs" / "corpus.cfg")
    config["paths"].update(corpus=str(tmp_path / "corpus.txt"), root=str(tmp_path))
    config["components"]["acromine"]["glossary"] = "${paths.root}/own.csv"
    config["initialize"]["components"]["acromine"]["mining"]["work_dir"] = str(tmp_path / "work")
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    assert tmp_path.name.encode() not in stored(nlp, tmp_path / "saved")
    assert pairs(spacy.load(tmp_path / "saved")(f"{TEXT} ZQ.")) == [*PAIRS, ("ZQ", "zebra quota")]


def test_a_component_of_version_2_loads_without_its_excluded_dictionary(dictionary_file):
    nlp = pipeline(dictionary=str(dictionary_file))
    resources = nlp.get_pipe("acromine").from_disk(SAVED / "component-2").resources
    assert resources.glossary["RA"] == ["rheumatoid arthritis", "right atrium"]
    assert pairs(nlp(GLOSSARY_TEXT)) == GLOSSARY_PAIRS


def load_with(folder, **settings):
    return spacy.load(folder, config={"components": {"acromine": settings}})


@pytest.mark.filterwarnings("ignore:.W095")
def test_overrides_reach_a_pipeline_of_version_1():
    nlp = load_with(SAVED / "pipeline-1", dictionary=None, weights=None)
    assert pairs(nlp(GLOSSARY_TEXT)) == [("ZQ", "zebra quota")]
    assert nlp.get_pipe("acromine").resources.weights is None


@pytest.mark.slow
def test_overrides_on_loading_outrank_the_saved_data(from_files, tmp_path):
    from_files.to_disk(folder := tmp_path / "saved")
    other = tmp_path / "other.csv"
    other.write_text("short_form,long_form\nZQ,zero quantum\n")
    quantum = [*OWN_PAIRS, ("ZQ", "zero quantum")]
    assert pairs(load_with(folder, glossary=str(other))(GLOSSARY_TEXT)) == quantum
    assert pairs(load_with(folder, glossary=[["ZQ", "zero quantum"]])(GLOSSARY_TEXT)) == quantum
    assert pairs(load_with(folder, glossary=None)(GLOSSARY_TEXT)) == OWN_PAIRS
    assert pairs(load_with(folder, dictionary=None)(GLOSSARY_TEXT)) == [("ZQ", "zebra quota")]
    built_in = load_with(folder, dictionary="builtin", weights=None).get_pipe("acromine").resources
    assert (len(built_in.dictionary), built_in.weights) == (len(Dictionary.open()), None)
    with pytest.raises(AcromineError, match=r"missing\.acromine"):
        load_with(folder, dictionary="missing.acromine")


def test_overridden_variables_reach_the_component(dictionary_file, tmp_path):
    config = spacy.util.load_config(
        Path(__file__).parents[2] / "configs" / "dictionary.cfg",
        overrides={"paths.dictionary": str(dictionary_file)},
    )
    spacy.util.load_model_from_config(config, auto_fill=True).to_disk(tmp_path / "saved")
    (tmp_path / "own.csv").write_text("short_form,long_form\nZQ,zebra quota\n")
    overrides = {"paths.glossary": str(tmp_path / "own.csv")}
    assert pairs(spacy.load(tmp_path / "saved", config=overrides)(GLOSSARY_TEXT)) == GLOSSARY_PAIRS
    overrides = {"paths.dictionary": "builtin"}
    assert pairs(spacy.load(tmp_path / "saved", config=overrides)(OWN_TEXT)) == []


def test_the_settings_of_add_pipe_are_no_overrides(from_files, tmp_path):
    from_files.to_disk(tmp_path / "saved")
    assert pairs(pipeline().from_disk(tmp_path / "saved")(GLOSSARY_TEXT)) == GLOSSARY_PAIRS
    nlp = pipeline()
    assert nlp.config["components"]["acromine"]["dictionary"] == "builtin"
    nlp.get_pipe("acromine").from_disk(tmp_path / "saved" / "acromine")
    assert pairs(nlp(GLOSSARY_TEXT)) == GLOSSARY_PAIRS


@pytest.mark.parametrize("medium", ["disk", "bytes"])
@pytest.mark.parametrize("when", ["saving", "loading"])
def test_an_excluded_part_is_left_to_the_setting(from_files, tmp_path, medium, when):
    saving, loading = (["dictionary"], []) if when == "saving" else ([], ["dictionary"])
    component, nlp = from_files.get_pipe("acromine"), pipeline(dictionary=None)
    if medium == "disk":
        component.to_disk(tmp_path / "saved", exclude=saving)
        data = b"".join(path.read_bytes() for path in (tmp_path / "saved").iterdir())
        nlp.get_pipe("acromine").from_disk(tmp_path / "saved", exclude=loading)
    else:
        data = component.to_bytes(exclude=saving)
        nlp.get_pipe("acromine").from_bytes(data, exclude=loading)
    assert (b"SQLite" in data) == (when == "loading")
    assert pairs(nlp(GLOSSARY_TEXT)) == [("ZQ", "zebra quota")]


@pytest.mark.parametrize("form", ["mapping", "pairs"])
def test_a_glossary_with_several_senses_is_saved(tmp_path, form):
    senses = ["rheumatoid arthritis", "right atrium"]
    glossary = {"RA": senses} if form == "mapping" else [["RA", sense] for sense in senses]
    nlp = pipeline(dictionary=None, glossary=glossary, ignore_case=True)
    nlp.to_disk(tmp_path)
    texts = ["Her arthritis is ra.", "The left atrium is larger than the RA."]
    for loaded in (spacy.load(tmp_path), pipeline(ignore_case=True).from_bytes(nlp.to_bytes())):
        assert [doc._.acronyms[0].canonical for doc in loaded.pipe(texts)] == senses


def test_a_glossary_of_pairs_may_hold_a_key_that_spacy_reserves(tmp_path):
    pipeline(dictionary=None, glossary=[["@HR", "human resources"]]).to_disk(tmp_path)
    assert pairs(spacy.load(tmp_path)("Ask @HR today.")) == [("@HR", "human resources")]
    with pytest.raises(AcromineError, match="pair"):
        pipeline(glossary=[["HR"]])("HR")


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="needs a list of the open files")
@pytest.mark.parametrize("loaded", [True, False])
def test_saving_never_replaces_an_open_file(dictionary_file, tmp_path, monkeypatch, loaded):
    def replace_as_windows_does(source, target, replace=os.replace):
        if os.path.realpath(target) in map(os.path.realpath, Path("/proc/self/fd").iterdir()):
            raise PermissionError(13, "Access is denied", str(target))
        replace(source, target)

    folder = tmp_path / "saved"
    pipeline(dictionary=str(dictionary_file)).to_disk(folder)
    inside = str(folder / "acromine" / "dictionary.acromine")
    nlp = spacy.load(folder) if loaded else pipeline(dictionary=inside)
    monkeypatch.setattr(os, "replace", replace_as_windows_does)
    nlp.to_disk(folder)
    assert pairs(nlp(OWN_TEXT)) == pairs(spacy.load(folder)(OWN_TEXT)) == OWN_PAIRS


def test_a_newer_version_is_refused(nlp, tmp_path):
    (tmp_path / "contents.json").write_text(json.dumps({"version": 99}))
    with pytest.raises(AcromineError, match="upgrade spacy-acromine"):
        nlp.get_pipe("acromine").from_disk(tmp_path)


@pytest.mark.parametrize("name", ["contents.json", "dictionary.acromine"])
def test_a_damaged_folder_is_named(nlp, tmp_path, name):
    folder = shutil.copytree(SAVED / "pipeline-1" / "acromine", tmp_path / "broken")
    (folder / name).write_text("{")
    with pytest.raises(AcromineError, match="broken"):
        nlp.get_pipe("acromine").from_disk(folder)


@pytest.mark.parametrize("data", [b"", b"\xc1", b"\x01", b"\x80"])
def test_damaged_bytes_are_refused(nlp, data):
    with pytest.raises(AcromineError, match="cannot load"):
        nlp.get_pipe("acromine").from_bytes(data)
