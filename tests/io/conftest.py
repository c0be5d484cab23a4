"""Small corpora in every format. All sample texts in these tests are model-written."""

import csv
import io
import json
from xml.sax.saxutils import escape

import pytest

from spacy_acromine import Resolver, read_corpus


def _each(template, rows, quote=str):
    return "".join(template.format(*map(quote, row)) + "\n" for row in rows)


def _objects(rows):
    return [dict(zip(("id", "title", "abstract"), row, strict=True)) for row in rows]


def _delimited(rows, delimiter):
    content = io.StringIO()
    writer = csv.writer(content, delimiter=delimiter, lineterminator="\n")
    writer.writerows([("PMID", "Title", "Abstract"), *rows])
    return content.getvalue()


def _xml(root, template):
    return lambda rows: f"<{root}>\n{_each(template, rows, escape)}</{root}>\n"


def _bioc_json(rows):
    documents = [{"id": id, "passages": [{"text": text} for text in texts]} for id, *texts in rows]
    return json.dumps({"source": "", "key": "", "documents": documents}, ensure_ascii=False)


WRITERS = {
    "pubmed": _xml(
        "PubmedArticleSet",
        "<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article><ArticleTitle>{}</ArticleTitle>"
        "<Abstract><AbstractText>{}</AbstractText></Abstract></Article></MedlineCitation>"
        "</PubmedArticle>",
    ),
    "jats": _xml(
        "pmc-articleset",
        '<article><front><article-meta><article-id pub-id-type="pmid">{}</article-id><title-group>'
        "<article-title>{}</article-title></title-group><abstract><p>{}</p></abstract>"
        "</article-meta></front></article>",
    ),
    "bioc-xml": _xml(
        "collection",
        "<document><id>{}</id><passage><text>{}</text></passage>"
        "<passage><sentence><text>{}</text></sentence></passage></document>",
    ),
    "bioc-json": _bioc_json,
    "medline": lambda rows: _each("PMID- {}\nTI  - {}\nAB  - {}\nSO  - J Test\n", rows),
    "ris": lambda rows: _each("TY  - JOUR\nID  - {}\nTI  - {}\nAB  - {}\nER  - \n", rows),
    "wos": lambda rows: (
        "FN Clarivate\nVR 1.0\n"
        + _each("PT J\nAU Doe, A\nTI {1}\nAB {2}\nUT {0}\nER\n", rows)
        + "EF"
    ),
    "endnote": lambda rows: _each("%0 Journal Article\n%M {}\n%T {}\n%X {}\n", rows),
    "refworks": lambda rows: _each("RT Journal Article\nID {}\nT1 {}\nAB {}\n", rows),
    "pubtator": lambda rows: _each("{0}|t|{1}\n{0}|a|{2}\n{0}\t0\t1\tx\tGene\n", rows),
    "jsonl": lambda rows: "".join(json.dumps(o, ensure_ascii=False) + "\n" for o in _objects(rows)),
    "json": lambda rows: json.dumps(_objects(rows), ensure_ascii=False, indent=1),
    "csv": lambda rows: _delimited(rows, ","),
    "tsv": lambda rows: _delimited(rows, "\t"),
}


@pytest.fixture(scope="session", params=WRITERS)
def format(request):
    return request.param


@pytest.fixture(scope="session")
def render():
    """Write (id, title, abstract) rows as the text of a format."""
    return lambda format, rows: WRITERS[format](rows)


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Save text or bytes under a name, and read the documents in it."""
    folder = tmp_path_factory.mktemp("corpus")

    def read(content, name="sample", **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_corpus(folder / name, **options))

    return read


@pytest.fixture(scope="session")
def pairs():
    """The pairs that the documents define, as the resolver finds them."""
    resolver = Resolver()
    return lambda documents: {
        (mention.short_form, mention.long_form)
        for _, text in documents
        for mention in resolver(text)
    }
