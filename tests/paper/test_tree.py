from collections import Counter
from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine.dictionary.evidence import gather_evidence
from spacy_acromine.lang.language import candidate_paths, get_language, path_stems, tree_path
from spacy_acromine.paper.long_forms import c_value, frequency, lf_score, walk_tree


def paths(contexts):
    return sorted(tree_path(context.split(), get_language()) for context in contexts)


def tree(contexts):
    return {" ".join(path_stems(node.path)): node for node in walk_tree(paths(contexts))}


MINIMI = [
    *["abductor digiti minimi"] * 78,
    *(f"{word} digiti minimi" for word in ("adductor", "extensor")),
    *(f"{word} minimi" for word in ("digitus", "digit", "quinti")),
]


@pytest.mark.parametrize(
    ("candidate", "count", "score"), [("minimi", 83, 5.855), ("digiti minimi", 80, 3.925)]
)
def test_the_lf_scores_of_the_papers_table(candidate, count, score):
    node = tree(MINIMI)[candidate]
    assert (frequency(node), lf_score(node)) == (count, pytest.approx(score, abs=0.0005))


def test_a_candidate_that_always_has_one_neighbour_scores_nothing_and_a_leaf_its_frequency():
    nodes = tree(["used automated digital microscopy"])
    assert lf_score(nodes["autom digit microscopi"]) == 0
    assert lf_score(nodes["us autom digit microscopi"]) == 1


def test_the_c_value_takes_off_the_childrens_mean():
    nodes = tree(MINIMI)
    assert c_value(nodes["minimi"]) == pytest.approx(83 - 83 / 4)
    assert c_value(nodes["digiti minimi"]) == pytest.approx(log2(3) * (80 - 80 / 3))
    assert c_value(nodes["abductor digiti minimi"]) == pytest.approx(2 * 78)


def test_a_child_adds_one_content_word_with_the_function_words_after_it():
    nodes = tree(["effect of the drug", "effect in drug", "new drug", "the drug"])
    assert (nodes["drug"].frequency, nodes["drug"].children) == (4, 3)
    assert nodes["effect of the drug"].length == 4
    assert "the drug" not in nodes


@given(st.lists(st.lists(st.sampled_from(["x", "xy", "xyz", "of", "the", "β", "1"]), max_size=5)))
def test_the_streamed_tree_counts_as_plain_counting_does(contexts):
    expected = Counter(
        path for words in contexts for _, path in candidate_paths(words, get_language())
    )
    nodes = walk_tree(paths(map(" ".join, contexts)))
    assert sorted((node.path, node.frequency) for node in nodes) == sorted(expected.items())


def test_evidence_keeps_only_short_candidates_that_recur():
    contexts = ["one two three four five six heart rate"] * 2 + ["hazard ratio"]
    evidence = gather_evidence(paths(contexts), 3, "hr")
    assert sorted(len(path.split()) for path in evidence.nodes) == [1, 2, 3, 4, 5]
    assert evidence.nodes["rate"] == (2, 0, 2)
