import gzip
import json
from pathlib import Path

import pytest

from spacy_acromine import AcromineError, Resolver
from spacy_acromine.detect.rows import FEATURES
from spacy_acromine.detect.weights import Weights, load_weights

SAVED = Path(__file__).with_name("saved")
TEXT = "Platelets store 5-hydroxytryptamine (5-HT), and the mutant lacks thyroxine (T4)."


def scores(weights):
    return [each.score for each in Resolver(None, weights=weights, min_score=0)(TEXT)]


def saved(content):
    return gzip.compress(json.dumps(content).encode())


@pytest.fixture
def content():
    return json.loads(gzip.decompress(load_weights(SAVED / "version-1.json.gz").to_bytes()))


SOUND = {
    "Platelets store 5-hydroxytryptamine (5-HT) in granules.": "5-hydroxytryptamine",
    "Variants of the beta-2 adrenergic receptor (ADRB2) exist.": "beta-2 adrenergic receptor",
    "We compared them with two-dimensional (2D) cultures.": "two-dimensional",
    "We used FISH (fluorescence in situ hybridization).": "fluorescence in situ hybridization",
    "One enzyme (GDH, glutamate dehydrogenase) was absent.": "glutamate dehydrogenase",
    "It causes COVID 19 (coronavirus disease 2019).": "coronavirus disease 2019",
    "Rats were given testosterone (T) daily.": "testosterone",
    "Cells lacked the RNA-activated protein kinase (PKR).": "RNA-activated protein kinase",
    "We favour integrated pest management, or IPM, on farms.": "integrated pest management",
    "Abbreviations: T3, triiodothyronine.": "triiodothyronine",
    "The panel had one housekeeping gene (GAPDH) and a second strain (SXQ7).": None,
    "Ages are given as mean (SD) for all the study groups (Sweden).": None,
}


@pytest.mark.parametrize("dictionary", [None, "builtin"])
@pytest.mark.parametrize("name", ["version-1.json.gz", "version-2.json.gz", None])
def test_weights_of_every_release_give_sound_answers(name, dictionary):
    resolver = Resolver(dictionary, weights=name and SAVED / name)
    found = {text: next((each.long_form for each in resolver(text)), None) for text in SOUND}
    assert found == SOUND


def test_old_weights_are_saved_by_name_and_score_as_before(content):
    assert content["version"] == 2
    assert list(content["network"]["features"]) == list(FEATURES)
    assert scores(Weights.from_bytes(saved(content))) == pytest.approx(
        scores(SAVED / "version-1.json.gz"), abs=0.002
    )


def test_the_order_of_the_features_in_a_file_does_not_matter(content):
    before = scores(Weights.from_bytes(saved(content)))
    content["network"]["features"] = dict(sorted(content["network"]["features"].items()))
    assert scores(Weights.from_bytes(saved(content))) == before


def test_a_feature_that_a_file_lacks_weighs_nothing(content):
    features = content["network"]["features"]
    before = scores(Weights.from_bytes(saved(content)))
    features["lacks_digit"] = [0] * len(features["lacks_digit"])
    zeroed = scores(Weights.from_bytes(saved(content)))
    del features["lacks_digit"]
    assert scores(Weights.from_bytes(saved(content))) == zeroed != before


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda all, net: net["features"].update(moon=net["hidden_bias"]), r"lacks \(moon\)"),
        (lambda all, net: net["features"]["is_exact"].pop(), "not a whole weights file"),
        (lambda all, net: net["output_weights"].pop(), "not a whole weights file"),
        (lambda all, net: net.update(output_bias=float("nan")), "not a whole weights file"),
        (lambda all, net: all.update(threshold="high"), "not a whole weights file"),
        (lambda all, net: all.pop("lexicon"), "not a whole weights file"),
        (lambda all, net: all.update(version=3), "format version 3; upgrade"),
    ],
)
def test_weights_that_do_not_fit_are_refused_on_loading(content, tmp_path, spoil, message):
    spoil(content, content["network"])
    path = tmp_path / "spoilt.json.gz"
    path.write_bytes(saved(content))
    with pytest.raises(AcromineError, match=f"spoilt.json.gz: .*{message}"):
        load_weights(path)


@pytest.mark.parametrize("network", ["network", "inference"])
def test_old_weights_with_a_row_too_few_are_refused(network):
    content = json.loads(gzip.decompress((SAVED / "version-1.json.gz").read_bytes()))
    content[network][0].pop()
    with pytest.raises(AcromineError, match="not a whole weights file"):
        Weights.from_bytes(saved(content))
