import pytest

from spacy_acromine import AcromineError, read_corpus


def test_medline_joins_wrapped_lines_and_keeps_english_abstracts(read):
    content = (
        "\nPMID- 1\nTI  - Heart \n      rate\nAD  - Some\n      where\nAB  - One.\n"
        "OAB - Un.\nOABL- fre\nOAB - Two.\nOABL- eng\n\nPMID- 2\nBTI - A book\n"
    )
    assert read(content) == [("1", "Heart rate\nOne.\nTwo."), ("2", "A book")]


def test_ris_takes_other_tags_wrapped_lines_and_record_numbers(read):
    content = (
        "1.\nTY  - JOUR\nT1  - Heart\nrate\nKW  - a\nb\nN2\xa0\xa0-\xa0Text.\nER  -\n\n"
        "2.\nTY  - JOUR\nTI  - Second\nER  - \n"
    )
    assert read(content) == [("sample:1", "Heart rate\nText."), ("sample:2", "Second")]


@pytest.mark.parametrize(
    ("format", "sound", "broken", "line"),
    [
        ("ris", "y\nER  - ", "y", 7),
        ("wos", "UT 2\nER", "UT 2", 10),
        ("pubtator", "2|a|y", "y", 6),
        ("jsonl", '"y"}', '"y', 2),
        ("jsonl", '"y"', '{"a": 1}', 2),
        ("csv", "B,y", "B,y,y", 3),
        ("csv", "B,y", '"B,y', 3),
    ],
)
def test_broken_record_alone_is_skipped(read, render, caplog, format, sound, broken, line):
    content = render(format, [("1", "A", "x"), ("2", "B", "y"), ("3", "C", "z")])
    content = content.replace(sound, broken)
    with pytest.raises(AcromineError, match=f"sample, line {line}: "):
        read(content)
    assert read(content, skip_errors=True) == [("1", "A\nx"), ("3", "C\nz")]
    assert [f"line {line}" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize("format", ["medline", "ris", "wos", "jsonl", "json", "bioc-json", "csv"])
def test_file_cut_within_a_record_is_refused(read, render, format):
    content = render(format, [("1", "A", "x"), ("2", "Cut here", "y")])
    with pytest.raises(AcromineError, match=r"line \d+: .*truncated"):
        read(content[: content.index(" here")])


@pytest.mark.parametrize(
    "format",
    [
        "medline",
        "ris",
        "wos",
        "endnote",
        "bibtex",
        "pubtator",
        "pubmed",
        "json",
        "docbin",
        "docx",
        "pdf",
    ],
)
def test_wrong_format_is_an_error_and_not_an_empty_corpus(read, format):
    with pytest.raises(AcromineError, match="sample"):
        read("Just some prose.\n", format=format)


def test_ris_may_have_fields_after_a_records_end_as_ovid_writes_it(read):
    record = "{0}.\nTY  - JOUR\nID  - {0}\nT1  - Title\nER  -\nNL  - J Test\n\nLink to the Ovid Full Text: x\n"
    assert read(record.format(1) + record.format(2)) == [("1", "Title"), ("2", "Title")]


def test_medline_title_in_the_original_language_replaces_the_placeholder(read):
    assert read("PMID- 1\nTI  - [Not Available].\nTT  - Le pouls.\n") == [("1", "Le pouls.")]


def test_web_of_science_joins_wrapped_lines_and_joined_downloads(read):
    content = "\ufeffFN Clarivate\nVR 1.0\nPT J\nAU Doe, A\n   Roe, B\nTI Heart\n   rate\nID KEYWORD\nAB It rose.\nUT WOS:1\nER\n\nEF"
    assert read(content * 2, "savedrecs.txt") == [("WOS:1", "Heart rate\nIt rose.")] * 2


def test_wrapped_line_that_starts_with_a_short_form_is_no_refworks_field(read):
    assert read("RT Journal Article\nT1 Pulse\nAB The\nHR rose.\n")[0].text == "Pulse\nThe HR rose."


def test_bibtex_gives_title_and_abstract_by_key(read):
    content = (
        '% Exported\n@string{hr = "Heart rate"}\n@comment{none}\n'
        '@Article{a1,\n Abstract = "It\n  rose.",\n TITLE = hr # " (HR)",\n note = {x}, note = {y}\n}\n'
        "% @article{old, title = {Gone}}\n@book{a2, title = {Second}}\n"
    )
    expected = [("a1", "Heart rate (HR)\nIt rose."), ("a2", "Second")]
    assert read(content, "refs.bib") == read(content, "export.txt") == expected


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"Sj{\"o}gren's {S}yndrome ({SS})", "Sjögren's Syndrome (SS)"),
        (r"TNF-$\alpha$ \& \textit{in vivo}", "TNF-α & in vivo"),
        (r"50% had {CKD} & 5\% paid $5 or $6", "50% had CKD & 5% paid $5 or $6"),
        (r"na{\"\i}ve \L{}\'od\'z, \textmu g, $\Updelta$", "naïve Łódź, µg, Δ"),
        (r"Ca$^{2+}$, CO\textsubscript{2}, $T_{max}$", "Ca²⁺, CO2, Tmax"),
        (r"\href{a.org}{The} \enquote{C#} \textcolor{red}{word}", "The C# word"),
        (r"p {\textless} 0.05 in \texttt{BLAST}", "p < 0.05 in BLAST"),
    ],
)
def test_bibtex_loses_no_text_with_its_latex(read, latex, text):
    assert read(f"@article{{a, title = {{{latex}}}}}", "refs.bib") == [("a", text)]


def test_broken_bibtex_entry_alone_is_skipped(read):
    content = "@article{a, title={A}}\n@article{b, title={B\n@article{c, title={C}}\n"
    with pytest.raises(AcromineError, match=r"refs\.bib, line 2: "):
        read(content, "refs.bib")
    assert read(content, "refs.bib", skip_errors=True) == [("a", "A"), ("c", "C")]


@pytest.mark.parametrize(
    "record",
    [
        "TI: Pond survey\nAU: Doe A\nAB: The oxygen fell.\n\n",
        "Title: Pond survey\n\nAbstract: The oxygen fell.\n\n",
        ".I 1\n.T\nPond survey\n.W\nThe oxygen fell.\n",
        "XX  1\nDE  Pond survey\nCC  The oxygen fell.\n//\n",
    ],
)
def test_unknown_tagged_records_get_a_warning_unless_text_is_asked_for(read, caplog, record):
    read(record * 2, format="text")
    assert not caplog.records
    assert len(read(record * 2)) == 1
    assert "looks like tagged records" in caplog.text


def test_real_exports_give_their_records_with_titles(shared_data):
    for name, count in {"ovid-psycinfo.ris": 6, "refworks.tsv": 100, "embase.xlsx": 10}.items():
        documents = list(read_corpus(shared_data / "exports" / name))
        assert len(documents) == count
        assert all(text for _, text in documents)
        assert sum("\n" in text for _, text in documents) >= 0.8 * count


@pytest.mark.parametrize(
    ("start", "wrapped", "end"),
    [
        ("TY  - JOUR\nAB  - ", "ER - positive or not.", "ER  - "),
        ("RT Journal Article\nID 1\nAB ", "AD patients slept less.", "YR 2020"),
        ("%0 Journal Article\n%X ", "%, or so.", "%D 2020"),
    ],
)
def test_wrapped_line_that_starts_like_a_tag_stays_in_the_abstract(read, start, wrapped, end):
    first = "We counted them all over again in the second year, and"
    content = f"{start}{first}\n{wrapped}\n{end}\n"
    assert [text for _, text in read(content)] == [f"{first} {wrapped}"]
