"""`check -o` on model-written Word files."""

import shutil
import subprocess
import zipfile

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from lxml import etree

from spacy_acromine import read_corpus
from tests.editing.commands import run

MARKED = ["ZKA", "QRZ", "ZQT", "ZQS", "ZQV", "ZKA", "ZQU"]


@pytest.fixture
def paper(tmp_path):
    document = docx.Document()
    document.add_heading("A study")
    paragraph = document.add_paragraph("In  all mice\tthe Z")
    paragraph.add_run("KA fell, as the QRZ did, and\nthe ZQT too.").bold = True
    document.add_comment(paragraph.runs[0], "Is that so?", author="A reader")
    document.add_paragraph("")
    changes = '<w:del w:id="7" w:author="A"><w:r><w:delText>The ZQS rose.</w:delText></w:r></w:del><w:ins w:id="8" w:author="A"><w:r><w:t>The ZQS fell.</w:t></w:r></w:ins>'  # fmt: skip
    document.add_paragraph()._p.addnext(parse_xml(f"<w:p {nsdecls('w')}>{changes}</w:p>"))
    document.add_paragraph("We measured zorblat kinase activity (ZKA) in mice.")
    box = '<w:pict><v:shape style="width:90pt;height:40pt"><v:textbox><w:txbxContent><w:p><w:r><w:t>The ZQV fell.</w:t></w:r></w:p></w:txbxContent></v:textbox></v:shape></w:pict>'  # fmt: skip
    box = f'<w:r {nsdecls("w")} xmlns:v="urn:schemas-microsoft-com:vml">{box}</w:r>'
    document.add_paragraph("It is shown here.")._p.append(parse_xml(box))
    document.add_table(1, 2).cell(0, 1).text = "It was low."
    last = document.add_paragraph("We ran a zinc knockout assay (ZKA) next.").add_run()
    last._r.append(parse_xml(f'<w:footnoteReference {nsdecls("w")} w:id="2"/>'))
    notes = '<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote><w:footnote w:type="continuationSeparator" w:id="1"><w:p/></w:footnote><w:footnote w:id="2"><w:p><w:r><w:t>The ZQU fell.</w:t></w:r></w:p></w:footnote>'  # fmt: skip
    part = Part(
        PackURI("/word/footnotes.xml"),
        docx.opc.constants.CONTENT_TYPE.WML_FOOTNOTES,
        f"<w:footnotes {nsdecls('w')}>{notes}</w:footnotes>".encode(),
        document.part.package,
    )
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(tmp_path / "paper.docx")
    return tmp_path / "paper.docx"


@pytest.fixture
def checked(paper):
    target = paper.with_name("checked.docx")
    result = run("check", paper, "-o", target)
    assert result.exit_code == 3, result.output or result.exception
    return target


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def commented_words(path):
    words, opened = {}, set()
    for element in docx.Document(path).element.iter():
        if element.tag in (qn("w:commentRangeStart"), qn("w:commentRangeEnd")):
            opened ^= {int(element.get(qn("w:id")))}
        signs = {qn("w:t"): element.text, qn("w:footnoteReference"): "note", qn("w:pict"): "box"}
        for id in opened if element.tag in signs else ():
            words[id] = words.get(id, "") + signs[element.tag]
    return words


def test_each_finding_is_a_comment_on_its_words(checked):
    own, *ours = docx.Document(checked).comments
    assert (own.author, own.text) == ("A reader", "Is that so?")
    words = [commented_words(checked)[each.comment_id] for each in ours]
    assert words == [*MARKED[:4], "boxThe ZQV fell.", "ZKA", "note"]
    assert ours[0].text.startswith("ZKA is used before its definition at “We measured zorblat")


def test_all_else_is_unchanged(paper, checked):
    def characters(path):
        runs = docx.Document(path).element.iter(qn("w:r"))
        return [(letter, run.rPr is not None) for run in runs for letter in run.text]

    assert [each.text for each in read_corpus(checked)] == [
        each.text for each in read_corpus(paper)
    ]
    assert characters(checked) == characters(paper)
    before, after = parts(paper), parts(checked)
    changed = {name for name in {*before, *after} if before.get(name) != after.get(name)}
    assert changed == {"word/document.xml", "word/comments.xml"}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_shows_the_comments_in_place(checked, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", checked]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    comments = etree.parse(tmp_path / "checked.fodt").iter("{*}annotation")
    ours = [each for each in comments if each.findtext("{*}creator") == "spacy-acromine"]
    assert ["".join(each.find("{*}p").itertext()).strip()[:3] for each in ours] == MARKED


def test_only_a_word_file_is_copied_and_nobodys_text_is_replaced(paper, checked, saved):
    other = shutil.copy(paper, paper.with_name("other.docx"))
    for source, target, cause in [
        (saved("It rose."), checked, "one .docx"),
        (paper, paper.with_suffix(".txt"), "ends in .docx"),
        (paper, paper, "an input"),
        (paper, other, "--force"),
    ]:
        result = run("check", source, "-o", target)
        assert (result.exit_code, cause in result.stderr) == (1, True)
    assert other.read_bytes() == paper.read_bytes()
    assert run("check", paper, "-o", checked).exit_code == 3
    assert run("check", paper, "-o", other, "--force").exit_code == 3
