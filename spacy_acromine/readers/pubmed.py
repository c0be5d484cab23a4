"""PubMed XML: baseline and update files, E-utilities results, and the older MEDLINE sets."""

from collections.abc import Iterator

from .document import ReadOptions, Record, Records, join_parts
from .source import Source
from .xml_records import Element, xml_records
from .xml_text import inline_text

_DELETIONS = ("DeleteCitation", "DeleteDocument")
_CITATIONS = ("MedlineCitation", "BookDocument")
_ARTICLES = ("PubmedArticle", "PubmedBookArticle")
_TITLE_PATHS = ("ArticleTitle", "VernacularTitle", "Book/BookTitle")


def read_pubmed(source: Source, options: ReadOptions) -> Records:
    """Yield each citation's title and abstract, and a deletion for each PMID that is withdrawn."""
    for line, element in xml_records(source, _ARTICLES + _CITATIONS + _DELETIONS):
        deleted = element.tag in _DELETIONS
        citation = next(element.iterchildren(*_CITATIONS), element)
        pmids = [(pmid.text or "").strip() for pmid in citation.iterchildren("PMID")]
        for pmid in pmids if deleted else pmids[:1] or [""]:
            if not (pmid.isdecimal() and len(pmid) < 19):
                source.reject(f"the citation has no valid PMID ({pmid[:40]!r}).", line)
            else:
                text = "" if deleted else join_parts(_parts(citation))
                yield line, Record(pmid, text, int(pmid), deleted)


def _parts(citation: Element) -> Iterator[str]:
    article = next(citation.iterchildren("Article"), citation)
    titles = (inline_text(article.find(path)) for path in _TITLE_PATHS)
    yield next(filter(None, titles), "")
    others = citation.iterchildren("OtherAbstract")
    english = (other for other in others if other.get("Language", "eng") == "eng")
    for abstract in (*article.iterchildren("Abstract"), *english):
        for section in abstract.iterchildren("AbstractText"):
            label, text = section.get("Label", "").strip(), inline_text(section)
            yield text if label.upper() in ("", "UNLABELLED") else f"{label.rstrip(':')}: {text}"
