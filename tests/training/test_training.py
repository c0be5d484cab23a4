import gzip
from pathlib import Path
from random import Random

import pytest

from spacy_acromine import AcromineError, Resolver
from spacy_acromine.detect.rows import FEATURES
from spacy_acromine.detect.weights import Weights
from spacy_acromine.evaluation.gold import GoldDocument, read_gold
from spacy_acromine.evaluation.scores import evaluate
from spacy_acromine.jobs.progress import Progress
from spacy_acromine.lang.language import get_language
from spacy_acromine.training.examples import JudgedText, judged_readings
from spacy_acromine.training.masking import Item, mask_definitions, score_answers
from spacy_acromine.training.run import FEWEST_TEXTS, train_weights

ASSETS = Path(__file__).parents[2] / "assets"
NAMES = ["walrus", "badger", "heron", "marten", "otter", "plover", "lynx", "stoat", "vole", "ibex"]


def train(gold, corpus=()):
    return train_weights(gold, corpus, get_language(), Progress())


@pytest.mark.slow
def test_weights_follow_the_users_own_gold(tmp_path):
    # This gold counts a name and a number as a pair, as the built-in weights do not.
    def text(name):
        return f"We then tagged the {name} ({name[0].upper()}907) in spring."

    gold = [
        GoldDocument(name, text(name), frozenset({(f"{name[0].upper()}907", name)}))
        for name in NAMES
    ]
    path = tmp_path / "weights.json.gz"
    path.write_bytes(train(gold).to_bytes())
    assert Resolver(None, min_score=0.9)(text("ferret")) == []
    assert [
        each.long_form for each in Resolver(None, min_score=0.9, weights=path)(text("ferret"))
    ] == ["ferret"]


@pytest.mark.slow
def test_training_is_reproducible_and_fits_its_gold():
    gold = read_gold(ASSETS / "gold.xml")
    weights = train(gold)
    assert weights.network.names == FEATURES
    assert weights.to_bytes() == train(gold).to_bytes()
    assert evaluate(Resolver(None, weights=weights), gold)[0].f1 > 0.9


@pytest.mark.slow
def test_word_statistics_are_learned_from_a_corpus():
    random = Random(0)
    places = ["river", "forest", "meadow", "coast", "valley", "garden"]
    corpus = []
    for _ in range(FEWEST_TEXTS):
        name, place = random.choice(NAMES), random.choice(places)
        short_form = f"{name[0]}{place[0]}c".upper()
        corpus.append(f"In Oslo we noted {name} {place} counts ({short_form}) by a helper (ZQ).")
    # A name that few documents hold, however often they are copied.
    corpus += [f"We saw Quillfeather, a quillfeather walrus count (QWC{n % 5})." for n in range(30)]
    gold = read_gold(ASSETS / "gold.xml")
    data = train(gold, corpus).to_bytes()
    assert b"quillfeather" not in gzip.decompress(data).lower()
    weights = Weights.from_bytes(data)
    odds = weights.lexicon.odds
    assert odds("walrus").opens > 0 > odds("noted").opens
    assert odds("counts").closes > odds("helper").closes
    assert odds("river").belongs > 0 > odds("noted").belongs
    assert odds("noted").commonness > odds("walrus").commonness > odds("zebra").commonness == 0
    assert list(weights.lexicon.names) == ["oslo"]
    assert evaluate(Resolver(None, weights=weights), gold)[0].f1 > 0.9


def test_only_the_judged_pairs_of_a_text_are_learned_from():
    text = "We saw heart rate (HR), blood pressure (BP), a reviewer (RW) and heart rate (HR)."
    judged = JudgedText(text, frozenset({("HR", "heart rate")}), frozenset({("RW", "reviewer")}))
    assert [each.sites[0].start for each in judged_readings(judged, get_language())] == [
        19,
        text.index("RW"),
    ]


def test_gold_without_definitions_is_refused():
    with pytest.raises(AcromineError, match="no definition"):
        train([GoldDocument("1", "Nothing (at all).", frozenset())])


def test_masking_replaces_one_definition_by_its_short_form():
    text = "Both heart rate (HR) and blood pressure (BP) rose."
    assert list(mask_definitions([text], Resolver(None))) == [
        Item("Both HR and blood pressure (BP) rose.", "HR", ("heart rate",)),
        Item("Both heart rate (HR) and BP rose.", "BP", ("blood pressure",)),
    ]


def test_answers_are_right_when_their_letters_nearly_agree():
    items = [Item("", "CT", ["computed tomography"])] * 4
    answers = score_answers(items, [["CAT", "Computer-tomography"], ["clotting time"], [], []])
    assert (answers.precision, answers.coverage) == (0.5, 0.5)


@pytest.mark.slow
def test_the_shipped_scorer_fits_the_public_training_gold(shared_data):
    scores, _ = evaluate(Resolver(), read_gold(shared_data / "gold" / "train"))
    assert scores.f1 > 0.92
