"""Several dictionaries as layers. The pairs are model-written."""

import json
import pickle

import pytest

from spacy_acromine import AcromineError, Dictionary, mine
from spacy_acromine.dictionary.layers import open_layers

TEXTS = [
    "The heart rate (HR) rose during exercise.",
    "The heart rate (HR) fell at rest.",
    "The hazard ratio (HR) for death was high.",
    "A hemorrhagic transformation (HT) followed.",
]


@pytest.fixture(scope="module")
def lower(tmp_path_factory):
    path = tmp_path_factory.mktemp("lower") / "lower.acromine"
    mine(TEXTS, output=path, jobs=1)
    return path


@pytest.fixture
def upper(make):
    return make("upper", "short,long,concept\nHR,human resources,\nHR,Heart Rates,C0018810\n")


def profile_words(layers, sense):
    return [layers.words[each] for each in sense.profile[0]]


def test_the_upper_layer_comes_first_and_hides_nothing(upper, lower):
    layers = open_layers([upper, lower])
    found = {each.long_form: (each.layer, each.is_own) for each in layers.entry_of("HRs").senses}
    assert list(found.items()) == [
        ("Heart Rates", (0, True)),
        ("human resources", (0, True)),
        ("hazard ratio", (1, False)),
    ]
    assert [sense.long_form for sense in layers.lookup("HT")] == ["hemorrhagic transformation"]
    assert len(layers) == 4


def test_a_sense_of_two_layers_has_the_upper_concept_and_the_lower_profile(upper, lower):
    layers = open_layers([upper, lower])
    sense = layers.entry_of("HR").sense_of("heart-rate")
    assert (sense.concept, sense.below.count) == ("C0018810", 2)
    assert "exercise" in profile_words(layers, sense)
    assert [each.concept for each in layers.lookup_long("heart rate")] == ["C0018810"]


def test_each_layers_profiles_keep_their_words(lower):
    layers = open_layers([mine(["Ask human resources (HR) about salary."], jobs=1), lower])
    staff, rate, _ = layers.entry_of("HR").senses
    assert "salary" in profile_words(layers, staff)
    assert "exercise" in profile_words(layers, rate)


@pytest.mark.parametrize("others", [0, 1])
def test_a_stored_index_of_wordings_answers_as_one_that_is_made(make, lower, others):
    names = ["hormone", "hearing", "hiring", "hot", "human", "hot-house"]
    table = "short,long\n" + "".join(f"HR,{each} room\n" for each in names)
    entry = open_layers([make("many", table), *[lower] * others]).entry_of("HR")
    assert list(entry.wordings_ending("in the Hot House Rooms")) == [7]
    assert entry.wordings_ending("a shot room") == entry.wordings_ending("") == {}
    sense = entry.sense_of("hothouse room")
    assert sense.long_form == "hot-house room"
    assert sense in entry.senses


def test_reverse_look_up_takes_either_spelling(lower):
    assert Dictionary.open(lower).short_forms("haemorrhagic transformations") == ["HT"]


def test_a_wording_is_found_in_a_script_without_spaces(make):
    entry = open_layers(make("zh", "short,long\nWHO,世界卫生组织\n", "--lang", "zh")).entry_of(
        "WHO"
    )
    assert list(entry.wordings_ending("根据世界卫生组织")) == [2]


@pytest.mark.parametrize("source", [None, [], [None]])
def test_no_dictionary_knows_nothing(source):
    layers = open_layers(source)
    entry = layers.entry_of("HR")
    assert not layers
    assert (bool(entry), entry.sense_of("heart rate"), layers.lookup("HR")) == (False, None, [])


def test_layers_pickle(upper, lower):
    layers = open_layers([upper, Dictionary.open(lower)])
    assert list(pickle.loads(pickle.dumps(layers))) == list(layers)


def test_layers_share_a_language_and_the_builtin_one_stands_back(make, lower):
    spanish = make("es", "short,long\nOMS,Organización Mundial de la Salud\n", "--lang", "es")
    assert len(open_layers([spanish, "builtin"]).dictionaries) == 1
    with pytest.raises(AcromineError, match="language"):
        open_layers([spanish, lower])


@pytest.mark.parametrize("source", [7, [["builtin"]], {"builtin": 1}])
def test_another_kind_of_setting_is_refused(source):
    with pytest.raises(AcromineError, match="a list of these"):
        open_layers(source)


def test_the_commands_take_every_layer(upper, lower, command):
    both = "-d", upper, "-d", lower
    found = json.loads(command("lookup", "HR", "--json", *both).stdout)
    assert [each["origin"] for each in found] == ["upper.csv, corpus", "upper.csv", "corpus"]
    assert len(command("export", *both).stdout.splitlines()) == 5
    facts = json.loads(command("info", "--json", *both).stdout)
    assert [each["method"] for each in facts] == ["import", "default"]
    assert "needs a dictionary" in command("lookup", "HR", "-d", "none", status=1).output
