import json

import pytest

from spacy_acromine import AcromineError, read_corpus
from spacy_acromine.io.corpus import read_records
from spacy_acromine.io.document import ReadOptions, Record


def citation(article, pmid=1, after=""):
    return (
        f"<MedlineCitation><PMID>{pmid}</PMID><Article>{article}</Article>{after}</MedlineCitation>"
    )


def jats(body, back=""):
    return f"<article><body>{body}</body><back>{back}</back></article>"


def test_structured_abstract_has_a_line_a_section(read):
    content = citation(
        '<ArticleTitle>Title</ArticleTitle><Abstract><AbstractText Label="AIM">One.</AbstractText>'
        '<AbstractText Label="UNLABELLED">Two.</AbstractText>'
        "<CopyrightInformation>©</CopyrightInformation></Abstract>",
        after='<OtherAbstract Language="fre"><AbstractText>Un.</AbstractText></OtherAbstract>'
        "<OtherAbstract><AbstractText>Three.</AbstractText></OtherAbstract>"
        "<CommentsCorrections><PMID>9</PMID></CommentsCorrections>",
    )
    assert read(f"<MedlineCitationSet>{content}</MedlineCitationSet>") == [
        ("1", "Title\nAIM: One.\nTwo.\nThree.")
    ]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<b>h</b>eart CO<sub>2</sub> <i>in</i>\n   <i>vivo</i>", "heart CO2 in vivo"),
        ("TNF-&alpha;<!-- note -->s", "TNF-αs"),
        (
            "(<mml:math>\n <mml:msub>\n <mml:mi>VO</mml:mi>\n <mml:mn>2</mml:mn>\n </mml:msub>"
            "<mml:annotation>VO_2</mml:annotation></mml:math>)",
            "(VO2)",
        ),
        (
            "<mml:math><mml:mmultiscripts><mml:mi>He</mml:mi><mml:mprescripts/><mml:none/>"
            "<mml:mn>3</mml:mn></mml:mmultiscripts></mml:math>",
            "3He",
        ),
    ],
)
def test_inline_markup_breaks_no_word(read, markup, text):
    assert read(citation(f"<ArticleTitle>{markup}</ArticleTitle>"))[0].text == text


def test_book_without_a_chapter_title_takes_the_books(read):
    assert read(
        "<PubmedArticleSet><PubmedBookArticle><BookDocument><PMID>5</PMID><Book><BookTitle>Book"
        "</BookTitle></Book><Abstract><AbstractText>Text.</AbstractText></Abstract></BookDocument>"
        "</PubmedBookArticle></PubmedArticleSet>"
    ) == [("5", "Book\nText.")]


def test_versions_and_deletions_are_records_but_deletions_are_no_documents(tmp_path):
    old, new = (citation(f"<ArticleTitle>{title}</ArticleTitle>") for title in ("Old", "New"))
    deletion = "<DeleteCitation><PMID>1</PMID><PMID>2</PMID></DeleteCitation>"
    path = tmp_path / "update.xml"
    path.write_text(f"<PubmedArticleSet>{old}{new}{deletion}</PubmedArticleSet>")
    assert list(read_records(path, ReadOptions())) == [
        Record("1", "Old", 1),
        Record("1", "New", 1),
        Record("1", "", 1, deleted=True),
        Record("2", "", 2, deleted=True),
    ]
    assert list(read_corpus(path)) == [("1", "Old"), ("1", "New")]


@pytest.mark.parametrize(
    ("sound", "broken"),
    [
        ("B</", "B & C</"),
        ("B</", "<i>B</"),
        ("B</", '<i a="B</'),
        (">2<", "><"),
        ("</PubmedArticle>", ""),
    ],
)
def test_broken_citation_alone_is_skipped(read, render, caplog, sound, broken):
    lines = render("pubmed", [("1", "A", ""), ("2", "B", ""), ("3", "C", "")]).split("\n")
    lines[2] = lines[2].replace(sound, broken)
    with pytest.raises(AcromineError, match=r"sample, line 3: "):
        read("\n".join(lines))
    assert read("\n".join(lines), skip_errors=True) == [("1", "A"), ("3", "C")]
    assert len(caplog.records) == 1


def test_jats_has_body_captions_and_abbreviations_but_no_references(read):
    content = jats(
        "<sec><title>Results</title><p>Heart <fig><label>Fig. 1</label><caption><p>A caption.</p>"
        "</caption></fig>rate rose:<list><list-item><p>first</p></list-item></list>then fell.</p>"
        "<table-wrap><table><tr><td>Age</td><td>years</td></tr></table><table-wrap-foot><fn><p>"
        "HR, heart rate</p></fn></table-wrap-foot></table-wrap></sec>",
        "<glossary><title>Abbreviations</title><def-list>"
        "<def-item><term>ALT</term><def><p>alanine aminotransferase;</p></def></def-item>"
        "<def-item><term>HDL:</term><def><p>high-density lipoprotein.</p></def></def-item>"
        "</def-list></glossary><ref-list><title>References</title><ref>Cited</ref></ref-list>",
    )
    assert read(content)[0].text.split("\n") == [
        "Results",
        "Heart rate rose:",
        "first",
        "then fell.",
        "A caption.",
        "Age\tyears",
        "HR, heart rate",
        "Abbreviations: ALT, alanine aminotransferase; HDL, high-density lipoprotein",
    ]


def test_jats_glossary_may_be_a_table(read):
    back = (
        "<glossary><array><tbody><tr><td>HR</td><td>heart rate</td></tr></tbody></array></glossary>"
    )
    assert read(jats("", back))[0].text == "Abbreviations: HR, heart rate"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('insulin<sup><xref ref-type="bibr">1</xref>,<xref>2</xref></sup> (INS)', "insulin (INS)"),
        ('insulin<xref ref-type="bibr">12</xref>', "insulin 12"),
        ('insulin [<xref ref-type="bibr">12</xref>]', "insulin [12]"),
        ("heart<break/>rate", "heart rate"),
        (
            r"<alternatives><tex-math>\alpha</tex-math><mml:math><mml:mi>α</mml:mi></mml:math>"
            "</alternatives>-helix",
            "α-helix",
        ),
        (r"<tex-math>\usepackage{a}\begin{document}$$x$$\end{document}</tex-math>", "x"),
    ],
)
def test_jats_markup_glues_no_words(read, markup, text):
    assert read(jats(f"<p>{markup}</p>"))[0].text == text


def test_jats_is_found_in_an_envelope_with_namespaces(read):
    assert read(
        '<OAI-PMH xmlns="urn:oai"><record><article xmlns="urn:jats"><front><article-meta>'
        '<article-id pub-id-type="pmc">12</article-id><abstract><p>Text.</p></abstract>'
        "</article-meta></front></article></record></OAI-PMH>"
    ) == [("PMC12", "Text.")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<!DOCTYPE html><html><article>Not found</article></html>", "web page"),
        ("<TEI><p>Text</p></TEI>", "its root is <TEI>"),
        ("<document><body>Text</body></document>", "not BioC"),
        ("<article><para>Text</para></article>", "not JATS"),
        ("Too many requests", "not XML"),
        ("", "empty"),
    ],
)
def test_other_content_under_an_xml_name_is_refused(read, content, cause):
    with pytest.raises(AcromineError, match=cause):
        read(content, "download.xml")


def test_deeply_nested_markup_is_an_ordinary_error(read):
    with pytest.raises(AcromineError, match="sample"):
        read(jats("<p>" + "<bold>" * 1500 + "</bold>" * 1500 + "</p>"))


def test_records_and_deletions_carry_their_versions(tmp_path):
    pmid = '<PMID Version="2">1</PMID>'
    (tmp_path / "update.xml").write_text(
        f"<PubmedArticleSet><MedlineCitation>{pmid}</MedlineCitation>"
        f"<DeleteCitation>{pmid}<PMID>1</PMID></DeleteCitation></PubmedArticleSet>"
    )
    records = read_records(tmp_path / "update.xml", ReadOptions())
    assert [(each.version, each.deleted) for each in records] == [(2, False), (2, True), (1, True)]


@pytest.mark.parametrize(
    ("vernacular", "title"),
    [("<VernacularTitle>Le pouls.</VernacularTitle>", "Le pouls."), ("", "[Not Available].")],
)
def test_title_in_the_original_language_replaces_the_placeholder(read, vernacular, title):
    assert read(citation(f"<ArticleTitle>[Not Available].</ArticleTitle>{vernacular}")) == [
        ("1", title)
    ]


ZKA = ("ZKA", "zorblat kinase activity")


@pytest.mark.parametrize(
    "markup",
    [
        "<abbrev>ZKA<def><p>zorblat kinase activity</p></def></abbrev>",
        '<abbrev xlink:title="zorblat kinase activity">ZKA</abbrev>',
    ],
)
def test_jats_abbrev_keeps_its_sentence_and_gives_its_pair_once(read, pairs, markup):
    documents = read(jats(f"<p>{markup} rose, and {markup} fell.</p>"))
    assert (
        documents[0].text == "ZKA rose, and ZKA fell.\nAbbreviations: ZKA, zorblat kinase activity"
    )
    assert pairs(documents) == {ZKA}


@pytest.mark.parametrize("group", ['kwd-group-type="abbr">', "><title>Abbreviations</title>"])
@pytest.mark.parametrize(
    "keyword",
    [
        "<kwd>ZKA, zorblat kinase activity</kwd>",
        "<kwd>ZKA = zorblat kinase activity</kwd>",
        "<kwd>ZKA (zorblat kinase activity)</kwd>",
        "<kwd>zorblat kinase activity (ZKA)</kwd>",
        "<kwd>ZKA zorblat kinase activity</kwd>",
        "<compound-kwd><compound-kwd-part>ZKA</compound-kwd-part><compound-kwd-part>zorblat kinase activity</compound-kwd-part></compound-kwd>",
    ],
)
def test_jats_abbreviation_keywords_give_their_pairs(read, pairs, group, keyword):
    groups = f"<kwd-group><kwd>FGI, flurb growth index</kwd></kwd-group><kwd-group {group}{keyword}</kwd-group>"
    assert pairs(
        read(f"<article><front><article-meta>{groups}</article-meta></front></article>")
    ) == {ZKA}


@pytest.mark.parametrize(
    ("term", "entry"),
    [("(ZKA)", "ZKA"), ("[ZKA]:", "ZKA"), ("(Lp(a))", "Lp(a)"), ("(S)-Z(a)", "(S)-Z(a)")],
)
def test_jats_terms_lose_only_the_brackets_around_them(read, term, entry):
    back = f"<def-list><def-item><term>{term}</term><def><p>meaning</p></def></def-item></def-list>"
    assert read(jats("", back))[0].text == f"Abbreviations: {entry}, meaning"


@pytest.mark.parametrize("is_json", [False, True])
@pytest.mark.parametrize(
    "texts",
    [
        ["ZKA", "zorblat kinase activity", "HR", "heart rate"],
        ["Abbreviations", "ZKA", "zorblat kinase activity", "HR", "heart rate"],
        ["These are used in the text:", "ZKA", "zorblat kinase activity", "HR", "heart rate"],
        ["zorblat kinase activity", "ZKA", "heart rate", "HR"],
        ["ZKA, zorblat kinase activity; HR, heart rate"],
    ],
)
def test_bioc_gives_the_pairs_of_its_list_and_none_of_its_references(read, pairs, is_json, texts):
    passages = [("ABBR", text) for text in texts] + [("REF", "On the flurb growth index (FGI)")]
    if is_json:
        objects = [{"infons": {"section_type": kind}, "text": text} for kind, text in passages]
        content = json.dumps({"documents": [{"id": "1", "passages": objects}]})
    else:
        passage = '<passage><infon key="section_type">{}</infon><text>{}</text></passage>'
        content = f"<document>{''.join(passage.format(*each) for each in passages)}</document>"
    assert pairs(read(content)) == {ZKA, ("HR", "heart rate")}
