"""Domains, shares, context words and origins, from a table to a merge. All are model-written."""

import json

import pytest

from spacy_acromine import Dictionary, mine
from spacy_acromine.dictionary.layers import open_layers

WARD = """short_form,long_form,domain,share,context,origin
RA,room air,clinical,70,"Oxygen, saturation",ward list
RA,rheumatoid arthritis,"clinical, biomedical",25,joints,
RA,right ascension,,,,
"""
TEXTS = ["Her rheumatoid arthritis (RA) made the joints swell."] * 3


def senses(path, short_form="RA"):
    return {sense.long_form: sense for sense in open_layers(path).entry_of(short_form).senses}


@pytest.fixture
def mined(tmp_path):
    mine(TEXTS, output=tmp_path / "mined.acromine", jobs=1, domain="biomedical")
    return tmp_path / "mined.acromine"


def test_import_reads_the_optional_columns(make):
    air, arthritis, ascension = senses(make("ward", WARD, "--domain", "engineering")).values()
    assert (air.domains, air.origin) == (("clinical",), "ward list")
    assert air.cues == ["oxygen", "saturation"]
    assert (air.share("clinical"), air.share("chat")) == (0.7, None)
    assert (arthritis.domains, arthritis.origin) == (("clinical", "biomedical"), "ward.csv")
    assert ascension.domains == ("engineering",)


@pytest.mark.parametrize(
    "cells", [("60", "1"), ("0.6", "0.01"), ("6.0E+01", "1E+00"), ("60%", "1 %"), ('"0,6"', "1%")]
)
def test_shares_are_percentages_or_fractions(make, cells):
    table = "short,long,share\nRA,room air,{}\nRA,right atrium,{}\n".format(*cells)
    assert [each.share("clinical") for each in senses(make("ward", table)).values()] == [0.6, 0.01]


@pytest.mark.parametrize("cell", ["often", "101", "-1"])
def test_a_bad_share_is_refused_with_its_line(tmp_path, command, cell):
    (tmp_path / "t.csv").write_text(f"short,long,share\nRA,room air,{cell}\n")
    result = command("import", tmp_path / "t.csv", "-o", tmp_path / "t.acromine", status=1)
    assert "line 2: the share must be" in result.output


def test_an_unknown_domain_is_refused_as_an_option_and_left_out_of_a_column(tmp_path, command):
    table, target = tmp_path / "t.csv", tmp_path / "t.acromine"
    table.write_text("short,long,domain\nRA,room air,Pulmonology\n")
    assert "one of biomed" in command("import", table, "-o", target, "--domain=x", status=1).output
    assert "'Pulmonology' is not a domain" in command("import", table, "-o", target).output
    assert senses(target)["room air"].domains == ()


def test_the_shares_of_two_wordings_add_up_and_a_repeated_row_does_not(make):
    table = "short,long,share\nHb,hemoglobin,50\nHb,haemoglobin,30\nHb,hemoglobin,50\n"
    (sense,) = senses(make("lab", table), "Hb").values()
    assert sense.share("clinical") == 0.8


@pytest.mark.parametrize("reference", [False, True])
def test_a_merge_keeps_what_both_knew(make, mined, command, tmp_path, reference):
    ward = make("ward", WARD, *["--reference"] * reference)
    command("merge", mined, ward, "-o", tmp_path / "both.acromine")
    found = senses(tmp_path / "both.acromine")
    arthritis, air = found["rheumatoid arthritis"], found["room air"]
    assert len(found) == 3
    assert set(arthritis.domains) == {"biomedical", "clinical"}
    assert set(arthritis.origin.split(", ")) == {"corpus", "ward.csv"}
    assert (arthritis.share("clinical"), arthritis.cues) == (0.25, ["joints"])
    assert arthritis.count == (3 if reference else 4)
    assert len(arthritis.profile[0]) > 0
    assert (arthritis.is_own, air.is_own, air.is_listed) == (not reference,) * 2 + (reference,)


def test_a_lists_words_stay_apart_unless_they_are_one(make):
    table = """short,long,share
crit,critical,50
crit,critical hit,50
med,medial,50
med,medical,50
RT,radiotherapy,50
RT,radio-therapy,50
"""
    path = make("list", table, "--reference")
    assert [len(senses(path, each)) for each in ("crit", "med", "RT")] == [2, 2, 1]


def test_a_concept_joins_mined_senses_and_a_lists_word_is_no_fragment(make, command, tmp_path):
    texts = [
        *["The relative risk (RR) was low.", "The risk ratio (RR) was low."] * 3,
        *["We measured cancer antigen (CA) in serum."] * 9,
        "The level of cancer (CA) antigen rose.",
    ]
    mine(texts, output=tmp_path / "mined.acromine", jobs=1)
    table = "short,long,concept\nRR,relative risk,C1\nRR,risk ratio,C1\nCa,cancer,\n"
    table += "CA,cancer antigen,C2\n"
    both = tmp_path / "both.acromine"
    command("merge", tmp_path / "mined.acromine", make("list", table, "--reference"), "-o", both)
    assert [(each.count, each.concept) for each in senses(both, "RR").values()] == [(6, "C1")]
    assert set(senses(both, "CA")) == {"cancer", "cancer antigen"}


def test_a_reference_list_states_no_definitions(make):
    table = "short,long,share\nQX,blue widget,\nQX,green gadget,90\n"
    for options, expected in [((), (True, True)), (["--reference"], (False, False))]:
        entry = open_layers(make("list", table, *options)).entry_of("QX")
        (wording,) = entry.wordings_ending("a blue widget").values()
        assert (wording.is_stated, wording.is_trusted) == expected
    (usual,) = entry.wordings_ending("a green gadget").values()
    assert (usual.is_stated, usual.is_trusted) == (False, True)


def test_an_unedited_export_loses_no_source_and_an_edited_domain_counts(make, command):
    base = make("ward", WARD, "--reference")
    table = command("export", "-d", base).stdout
    same = Dictionary.open(make("same", table, "--base", base))
    assert [each.sources for each in same] == [each.sources for each in Dictionary.open(base)]
    edited = make("edited", table.replace("clinical, biomedical", "clinical, chat"), "--base", base)
    arthritis = senses(edited)["rheumatoid arthritis"]
    assert (arthritis.domains, arthritis.share("clinical")) == (("clinical", "chat"), 0.25)


def test_a_record_number_is_not_mined_as_part_of_a_pair():
    texts = ["Seen today, medical record number 4837993 (MRN), on aspirin.", *TEXTS]
    assert not [sense for sense in mine(texts, jobs=1) if "4837993" in str(sense.variants)]


def test_lookup_shows_domains_and_origin(make, command):
    ward = make("ward", WARD)
    assert "[clinical; from ward list]" in command("lookup", "RA", "-d", ward).stdout
    first, *_ = json.loads(command("lookup", "RA", "-d", ward, "--json").stdout)
    assert (first["domains"], first["origin"]) == (["clinical"], "ward list")
