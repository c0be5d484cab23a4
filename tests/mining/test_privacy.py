"""What is stored of a corpus gives away no word of a few documents. The notes are model-written."""

import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from spacy_acromine import AcromineError, mine, rank_terms
from spacy_acromine.cli.app import app
from tests.mining.corpora import write_jsonl

# Rare names, names that are common in public text, and one that looks like a short form.
NAMES = ["Kowalczyk", "Okonkwo", "Smith", "Baker", "Brown", "McAllister", "DEVEREUX", "Müller", "Li", "zhivago"]  # fmt: skip


def note(name, number, day):
    return (
        f"Patient {name}, MRN{number}, record {number}, came on day {day}. {name} heart rate (HR) was high. "
        f"Then {name} heart rate (HR) fell. Patient {name}, MRN{number}, took zorbitol tablets. "
        f"{name}, {name} and MRN{number}, MRN{number}, MRN{number} have a fever, and an XQZ."
    )


NOTES = [note(name, 7654321 + n, day) for n, name in enumerate(NAMES) for day in (1, 2)]
SECRETS = ["kowalcz", "okonkw", "smith", "baker", "brown", "mcallist", "devereu", "müller", "muller", "zhivag", "76543", "'li'"]  # fmt: skip


def content(dictionary):
    """Give every row of every table as text."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(dictionary.to_bytes())
        return "\n".join(connection.iterdump()).lower()


def leaks(text):
    return [secret for secret in SECRETS if secret in text.lower()]


@pytest.mark.parametrize("settings", [{}, {"method": "sh"}, {"lang": "pl"}])
def test_a_dictionary_holds_no_word_of_a_few_documents(settings):
    dictionary = mine(NOTES, jobs=1, **settings)
    assert dictionary.lookup("HR")[0].long_form == "heart rate"
    assert leaks(content(dictionary)) == []
    assert "zorbitol" in content(dictionary)


def test_copies_of_a_document_count_once():
    assert leaks(content(mine(NOTES[:1] * 30, jobs=1))) == []
    assert leaks(str(rank_terms(NOTES[:1] * 30, jobs=1))) == []


def test_public_words_and_those_of_a_pair_stay():
    stored = content(mine(["The fever fell on the Quenneville stress index (QSI)."] * 2, jobs=1))
    assert "fever" in stored
    assert "quenneville stress index" in stored


@pytest.mark.parametrize("measure", ["default", "pmod"])
def test_a_term_list_holds_no_word_of_a_few_documents(measure):
    terms = [term.term for term in rank_terms(NOTES, measure=measure, jobs=1)]
    assert sorted(terms) == ["day 1", "day 2", "zorbitol tablets"]


def test_terms_keep_public_words_and_pairs_and_on_request_all():
    text = "The Quenneville index (QI), the Audit Board, a board, a DNA test and Mr Okonkwo. "
    assert {term.term for term in rank_terms([text * 2], jobs=1)} == {"Quenneville index", "Audit Board", "DNA test"}  # fmt: skip
    assert "Mr Okonkwo" in [term.term for term in rank_terms([text * 2], min_documents=1, jobs=1)]
    with pytest.raises(AcromineError, match="min_documents"):
        rank_terms([text], min_documents=0)


def test_no_command_shows_a_name_or_stores_a_path(tmp_path):
    corpus, dictionary = write_jsonl(tmp_path / "in.jsonl", NOTES), tmp_path / "d.acromine"
    for arguments in (
        ["mine", corpus, "-j", "1", "-o", dictionary],
        ["terms", corpus, "-j", "1", "-o", tmp_path / "terms.tsv"],
        ["export", "-d", dictionary, "-o", tmp_path / "page.html"],
        ["export", "-d", dictionary, "-o", tmp_path / "pairs.csv"],
        ["import", tmp_path / "pairs.csv", "--base", dictionary, "-o", tmp_path / "i.acromine"],
        ["merge", dictionary, tmp_path / "i.acromine", "-o", tmp_path / "m.acromine"],
    ):
        assert CliRunner().invoke(app, list(map(str, arguments))).exit_code == 0
        stored = arguments[-1].read_bytes().decode(errors="ignore")
        assert leaks(stored) == []
        assert tmp_path.name not in stored


def test_a_long_form_frees_its_own_phrases_alone():
    text = "John Okonkwo (JO) came. Mr Okonkwo left. The Quenneville stress index (QSI) fell. "
    terms = {term.term for term in rank_terms([(text + "Quenneville stress rose. ") * 2], jobs=1)}
    assert "Mr Okonkwo" not in terms
    assert {"John Okonkwo", "Quenneville stress index"} <= terms


def test_a_word_that_public_text_seldom_has_is_not_public():
    text = "The heart rate (HR) fell with wheezing, on naltrexone tablets and disulfiram tablets. "
    stored = content(mine([text * 2, text * 3], jobs=1))
    assert "wheezing" in stored
    for kept in (stored, str(rank_terms([text * 2], jobs=1))):
        assert "naltrexon" not in kept
        assert "disulfiram" not in kept
