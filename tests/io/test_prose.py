import io
import sys

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import AcromineError
from spacy_acromine.io.corpus import read_records
from spacy_acromine.io.document import ReadOptions

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def raised(text):
    return f'<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>{text}</w:t></w:r>'


def formatted(properties, text):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def saved(document):
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def test_plain_text_is_a_document_a_file_unless_lines_are_asked_for(read):
    assert read("One.\n\nTwo.\n", "notes.txt") == [("notes", "One.\n\nTwo.")]
    assert read("One.\n\nTwo.\n", "notes.txt", format="lines") == [
        ("notes:1", "One."),
        ("notes:3", "Two."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Abstract\nHeart rate (HR) rose.",
        "Title, abstract, and more were screened\nby two, then three readers.",
        "Contents\nAbstract\tii\nMethods\t4",
        "[1] A note.",
        "{sic} A note.",
        "<5% had it.",
        "PAR1 is a receptor.",
        "BZh is no archive.",
        "Title: Pulse\nAbstract: It rose.\nHR rose.\nHR fell.",
        "Write to\n@someone {if need be}, or call.",
    ],
)
def test_prose_is_not_taken_for_another_format(read, caplog, text):
    assert read(text) == [("sample", text)]
    assert not caplog.records


@given(st.lists(st.text("ab é\t\x0c\u2028").map("{}.".format)))
def test_only_line_ends_part_lines(read, lines):
    assert [text for _, text in read("\n".join(lines), format="lines")] == lines


def test_long_text_file_is_refused_with_both_ways_out(read):
    with pytest.raises(AcromineError, match=r"--max-length.*--format lines"):
        read("A line.\n" * 1_250_001)


def test_line_too_large_to_hold_is_skipped(read, caplog):
    content = "a\n" + "x" * 17_000_000 + "\nb"
    found = read(content, format="lines", max_length=10, skip_errors=True)
    assert found == [("sample:1", "a"), ("sample:3", "b")]
    assert "line 2" in caplog.text


@pytest.mark.parametrize("name", ["paper.md", "paper.tex"])
@pytest.mark.parametrize(
    "text", ["<!-- draft -->\n\n  # HR  \n<b>x</b>", "<html>HR", "title,abstract\na,b", '{"a": 1}']
)
def test_markdown_and_latex_are_read_unchanged_however_they_start(read, name, text):
    assert read(text, name) == [("paper", text)]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<h1>Pulse</h1><p>Heart\n <b>r</b>ate<p>It rose &amp; fell",
            "Pulse\nHeart rate\nIt rose & fell",
        ),
        ("<nav>Home</nav><script>a<b</script><style>p{}</style><p hidden>x</p>a<!-- b -->c", "ac"),
        ("<ul><li>one<li>two<br>three</ul><pre>a\nb</pre>", "one\ntwo\nthree\na\nb"),
        (
            "<table><tr><td><p>HR</p></td> <td>heart rate<tr><td>a<td>b</table>",
            "HR\theart rate\na\tb",
        ),
        ("<dl><dt>HR</dt>\n<dd><p>heart rate</p></dd></dl>", "HR\theart rate"),
        ("CKD<sup><a>12</a></sup>, Ca<sup>2+</sup>, cm<sup>2</sup>", "CKD¹², Ca²⁺, cm²"),
        (
            "renal disease<sup>a</sup>, the 1<sup>st</sup><sup>[2]</sup>",
            "renal disease, the 1st[2]",
        ),
        ('IL-6<span style="vertical-align: super">3–5</span>', "IL-6³⁻⁵"),
        ('<del>old</del>new<span style="display: none">x</span><ruby>漢<rt>kan</ruby>', "new漢"),
        ('TNF-<font face="Symbol">a</font>, TGF-<img alt="β"><img alt="A figure">', "TNF-α, TGF-β"),
        (
            '<span><span style="display:none"><math><mi>α</mi></math></span>'
            '<img aria-hidden="true" alt="a"></span>',
            "α",
        ),
        ('<abbr title="lead">Pb</abbr> rose', "Pb rose\nAbbreviations: Pb, lead"),
        ('lead (<abbr title="lead">Pb</abbr>)', "lead (Pb)"),
        ('<script src="a.js"/>one', "one"),
        ("one</body></html><p>two", "one\ntwo"),
    ],
)
def test_html_gives_what_a_browser_shows(read, markup, text):
    page = f"<!DOCTYPE html><html><head><title>Site</title></head><body>{markup}</body></html>"
    assert read(page, "page.html") == read(markup, "page.txt", format="html") == [("page", text)]


def test_html_names_its_own_encoding(read):
    page = '<html><meta charset="windows-1251"><p>Пульс'
    assert read(page.encode("cp1251"), "page.htm") == [("page", "Пульс")]


def test_word_gives_a_line_a_paragraph_and_a_line_a_table_row(read):
    document = docx.Document()
    document.add_heading("Pulse")
    document.add_paragraph("")
    document.add_paragraph("The heart ").add_run("rate (HR) rose.").bold = True
    row = document.add_table(1, 2).rows[0]
    row.cells[0].text, row.cells[1].text = "BP", "blood pressure"
    document.add_paragraph("It fell.")
    text = "Pulse\nThe heart rate (HR) rose.\nBP\tblood pressure\nIt fell."
    assert (
        read(saved(document), "paper.docx") == read(saved(document), "paper") == [("paper", text)]
    )


BOX = f"<w:drawing><w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent></w:drawing>"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (f"<w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins>{run('new')}</w:ins>", "new"),
        (f"<w:sdt><w:sdtContent>{run('cited')}</w:sdtContent></w:sdt>", "cited"),
        (f"<w:r><w:instrText>ADDIN EN.CITE</w:instrText></w:r>{run('[1]')}", "[1]"),
        (
            f'{run("TNF")}<w:r><w:noBreakHyphen/><w:sym w:font="Symbol" w:char="F061"/></w:r>',
            "TNF-α",
        ),
        (f"{run('CKD')}{raised('12')}{run(', Ca')}{raised('2+')}", "CKD¹², Ca²⁺"),
        (f"{run('IL-6')}{raised('3')}{raised('–')}{raised('5')}", "IL-6³⁻⁵"),
        (f"{run('CKD')}{raised('[')}{raised('3')}{raised(']')}", "CKD[3]"),
        (formatted('<w:rFonts w:ascii="Symbol"/>', "b") + formatted("<w:smallCaps/>", "hr"), "βHR"),
        (formatted('<w:vanish w:val="0"/>', "shown") + formatted("<w:vanish/>", "not"), "shown"),
        (run("CKD") + formatted('<w:position w:val="6"/>', "4"), "CKD⁴"),
        (
            '<oMath xmlns="urn:m"><d><dPr><begChr val="["/><endChr val="]"/></dPr><e><f>'
            "<num><r><t>V</t></r></num><den><r><t>Q</t></r></den></f></e></d></oMath>",
            "[V/Q]",
        ),
        (
            f"{run('heart ')}<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice>"
            f"<mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>{run('rate')}",
            "heart rate\nBoxed",
        ),
    ],
)
def test_word_gives_the_text_as_it_is_shown(read, markup, text):
    document = docx.Document()
    document.element.body.insert(0, docx.oxml.parse_xml(f"<w:p {NAMESPACES}>{markup}</w:p>"))
    assert read(saved(document))[0].text == text


def test_word_footnotes_follow_the_body(read):
    document = docx.Document()
    document.add_paragraph("Body.")
    notes = f"<w:footnotes {NAMESPACES}><w:footnote><w:p>{run('Note.')}</w:p></w:footnote></w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes.encode())
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    assert read(saved(document))[0].text == "Body.\nNote."


def test_truncated_word_file_is_refused(read):
    with pytest.raises(AcromineError, match=r"paper\.docx: .*truncated"):
        read(saved(docx.Document())[:-100], "paper.docx")


@pytest.mark.parametrize(
    ("module", "content"),
    [("pypdfium2", "%PDF-1.4"), ("bibtexparser", "@a{b, c={d}}")],
    ids=["pdf", "bibtex"],
)
def test_missing_library_names_the_extra(read, monkeypatch, module, content):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(AcromineError, match=r"spacy-acromine\[documents\]"):
        read(content)


def test_word_styles_pass_on_what_they_hide(read):
    document = docx.Document()
    document.styles.add_style("Aside", docx.enum.style.WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    heir = document.styles.add_style("Heir", docx.enum.style.WD_STYLE_TYPE.PARAGRAPH)
    heir.base_style = document.styles["Aside"]
    document.add_paragraph("Hidden.", heir)
    document.add_paragraph("Shown.")
    assert read(saved(document))[0].text == "Shown."


def test_plain_text_keeps_the_users_own_copy_beside_it(tmp_path):
    (tmp_path / "a.txt").write_bytes("\ufeffOne.\r\nTwo.\r\n".encode())
    (tmp_path / "a.csv").write_bytes(b'id,text\r\n1,"One.\r\nTwo."\r\n2,"A\nB"\r\n')
    found = [
        (record.text, record.verbatim)
        for name in ("a.txt", "a.csv")
        for record in read_records(tmp_path / name, ReadOptions())
    ]
    assert found == [
        ("One.\nTwo.", "\ufeffOne.\r\nTwo.\r\n"),
        ("One.\nTwo.", "One.\r\nTwo."),
        ("A\nB", None),
    ]
