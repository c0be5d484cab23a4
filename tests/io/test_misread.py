"""Small model-written files, each of a kind that is easily misread."""

import json
import unicodedata
from pathlib import Path

import pytest

from spacy_acromine import AcromineError, Resolver, read_corpus
from spacy_acromine.dictionary.pair_table import read_pairs

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE / "misread.jsonl").read_text("utf-8").splitlines()]
REFUSED = {
    "html-invalid-byte.html": "line 6: .*--encoding",
    "html-truncated.html.gz": "truncated",
    "excel-formula-no-result.xlsx": "line 2: a formula has no saved result",
    "excel-strict.xlsx": "Strict Open XML",
    "table-title-and-article.jsonl": "'article' holds prose.*--text-field",
}


def normal(pairs):
    return {tuple(unicodedata.normalize("NFKC", form) for form in pair) for pair in pairs}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_file_gives_its_pairs_or_a_clear_error(case):
    path = HERE / "misread" / case["file"]
    if "glossary" in case:
        assert {pair.short_form: pair.long_form for pair in read_pairs(path)} == case["glossary"]
    elif path.name in REFUSED:
        assert "refused_or_pairs" in case
        with pytest.raises(AcromineError, match=f"{path.name}.*{REFUSED[path.name]}"):
            list(read_corpus(path))
    else:
        mentions = [each for _, text in read_corpus(path) for each in Resolver()(text)]
        found = [(each.short_form, each.long_form) for each in mentions if each.is_definition]
        assert normal(found) == normal(case.get("pairs") or case["refused_or_pairs"])
