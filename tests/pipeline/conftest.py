import pytest
import spacy

from spacy_acromine import mine


@pytest.fixture
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("acromine")
    return nlp


@pytest.fixture(scope="session")
def own_dictionary():
    """Knows a pair whose letters do not match, which no other source supplies."""
    verbs = ["gave", "measured", "withheld", "studied", "added", "assayed", "tested", "used"]
    texts = [f"We {verb} zorbamide (Q7) daily." for verb in verbs * 3]
    return mine(texts, jobs=1)


@pytest.fixture
def dictionary_file(own_dictionary, tmp_path):
    path = tmp_path / "own.acromine"
    own_dictionary.save(path)
    return path
