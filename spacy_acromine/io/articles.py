"""Articles in XML: PubMed, PMC (JATS) and BioC, with no word broken or glued."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .document import (
    ReadOptions,
    Record,
    Records,
    abbreviation_entry,
    abbreviation_line,
    choose_title,
    join_parts,
)
from .source import Source
from .xml_records import Element, local_name, xml_records

_DELETIONS = ("DeleteCitation", "DeleteDocument")
_CITATIONS = ("MedlineCitation", "BookDocument")
_ARTICLES = ("PubmedArticle", "PubmedBookArticle")
_TITLE_PATHS = ("ArticleTitle", "VernacularTitle", "Book/BookTitle")

_LEFT_OUT = frozenset({
    "ref-list", "ack", "bio", "object-id", "permissions", "alt-text", "long-desc", "sec-meta",
    "processing-meta", "label",
})  # fmt: skip
# These may sit in the middle of a sentence, so they are put after their paragraph.
_FLOATS = frozenset({
    "fig", "fig-group", "table-wrap", "table-wrap-group", "boxed-text", "supplementary-material",
    "fn", "media",
})  # fmt: skip
_BLOCKS = frozenset({"p", "list", "def-list", "disp-quote", "array", "statement", "glossary"})
_PARAGRAPHS = frozenset({"p", "title", "term", "disp-formula", "preformat", "attrib", "verse-line"})
_ABOUT_ABBREVIATIONS = re.compile(r"abbreviation|acronym", re.IGNORECASE)
_ABOUT_KEYWORDS = re.compile(r"abbr|acronym", re.IGNORECASE)
_KEYWORD_ENTRY = re.compile(r"(.+?)(?:[,:;] | ?= ?| [-–—] )(.+)|(.+) \((.+)\)|(\S*[A-Z]\S*) (.+)")
_LINK_TITLE = "{http://www.w3.org/1999/xlink}title"

# The content of these stands apart from the words around it.
_APART = frozenset({
    "p", "break", "br", "title", "label", "list", "list-item", "def-item", "term", "def", "td",
    "th", "disp-formula", "DispFormula", "disp-quote", "caption", "fn", "surname", "given-names",
    "inline-graphic", "graphic", "hr", "sec",
})  # fmt: skip
_UNSPOKEN = frozenset({"alt-text", "long-desc", "object-id", "index-term", "permissions"})
_NOTE_MARKS = frozenset({"bibr", "fn", "table-fn", "author-notes", "aff"})
_TEX_BODY = re.compile(r"(?s)\\begin\{document\}(.*)\\end\{document\}")


def read_pubmed(source: Source, options: ReadOptions) -> Records:
    """Yield each citation's title and abstract, and a deletion for each PMID that is withdrawn."""
    for line, element in xml_records(source, _ARTICLES + _CITATIONS + _DELETIONS):
        deleted = element.tag in _DELETIONS
        citation = next(element.iterchildren(*_CITATIONS), element)
        pmids = list(citation.iterchildren("PMID"))
        for pmid in pmids if deleted else pmids[:1] or [None]:
            name = _inline_text(pmid)
            version = "" if pmid is None else pmid.get("Version", "").strip() or "1"
            if not (name.isdecimal() and len(name) < 19):
                source.reject(f"the citation has no valid PMID ({name[:40]!r}).", line)
            elif not (version.isdecimal() and len(version) < 5):
                source.reject(f"PMID {name} has no valid Version ({version[:40]!r}).", line)
            else:
                text = "" if deleted else join_parts(_citation_parts(citation))
                yield line, Record(name, text, int(name), deleted, int(version))


def _citation_parts(citation: Element) -> Iterator[str]:
    article = next(citation.iterchildren("Article"), citation)
    yield choose_title(_inline_text(article.find(path)) for path in _TITLE_PATHS)
    others = citation.iterchildren("OtherAbstract")
    english = (other for other in others if other.get("Language", "eng") == "eng")
    for abstract in (*article.iterchildren("Abstract"), *english):
        for section in abstract.iterchildren("AbstractText"):
            label, text = section.get("Label", "").strip(), _inline_text(section)
            yield text if label.upper() in ("", "UNLABELLED") else f"{label.rstrip(':')}: {text}"


def read_jats(source: Source, options: ReadOptions) -> Records:
    """Yield each article's title, abstracts, body, captions and abbreviation lists."""
    for line, article in xml_records(source, ["article"]):
        if article.find("{*}front") is None and article.find("{*}body") is None:
            source.reject("this <article> is not JATS: it has no <front> and no <body>.", line)
        else:
            lines = [*_lines(article), abbreviation_line(dict.fromkeys(_marked_up(article)))]
            yield line, Record(_identifier(article), join_parts(lines))


def _identifier(article: Element) -> str:
    elements = article.iterfind("{*}front/{*}article-meta/{*}article-id")
    ids = {element.get("pub-id-type"): _inline_text(element) for element in elements}
    if pmcid := ids.get("pmcid") or ids.get("pmc"):
        return "PMC" + pmcid.removeprefix("PMC")
    return ids.get("pmid") or ids.get("doi") or ""


def _lines(element: Element) -> Iterator[str]:
    name = local_name(element)
    if name in _LEFT_OUT:
        return
    if name in ("front", "front-stub"):
        yield from _front(element)
    elif name in _PARAGRAPHS:
        yield from _paragraph(element)
    elif name == "def-list":
        yield from _definition_list(element)
    elif name == "tr":
        yield "\t".join(map(_inline_text, element))
    elif name in ("array", "table") and (rows := _glossary_rows(element)):
        yield abbreviation_line(abbreviation_entry(*row) for row in rows)
    else:
        for child in element:
            if not _is_list_heading(child):
                yield from _lines(child)


def _front(front: Element) -> Iterator[str]:
    meta = next(front.iterchildren("{*}article-meta"), front)
    yield _inline_text(meta.find("{*}title-group/{*}article-title"))
    yield from map(_inline_text, meta.iterfind("{*}title-group/{*}subtitle"))
    for abstract in meta.iterchildren("{*}abstract"):
        yield from _lines(abstract)
    for group in meta.iterchildren("{*}kwd-group"):
        yield abbreviation_line(_keyword_entries(group))
    notes = front.iterchildren("{*}notes", "{*}glossary", "{*}def-list")
    for note in (*meta.iterfind("{*}author-notes/{*}fn"), *notes):
        lines = list(_lines(note))
        if note.get("fn-type") == "abbr" or _ABOUT_ABBREVIATIONS.search(" ".join(lines)):
            yield from lines


def _paragraph(paragraph: Element) -> Iterator[str]:
    pieces = [paragraph.text or ""]
    floats = []
    for child in paragraph:
        name = local_name(child)
        if name in _BLOCKS:
            yield " ".join("".join(pieces).split())
            yield from _lines(child)
            pieces = []
        elif name in _FLOATS:
            floats.append(child)
            pieces.append(" " if (child.tail or "")[:1].isalnum() else "")
        else:
            pieces.append(_inline_piece(child))
        pieces.append(child.tail or "")
    yield " ".join("".join(pieces).split())
    for child in floats:
        yield from _lines(child)


def _definition_list(element: Element) -> Iterator[str]:
    pairs = [
        (_inline_text(item.find("{*}term")), " ".join(map(_inline_text, item.iterfind("{*}def"))))
        for item in element.iterchildren("{*}def-item")
    ]
    yield abbreviation_line(abbreviation_entry(*pair) for pair in pairs)
    for inner in element.iterchildren("{*}def-list"):
        yield from _definition_list(inner)


def _glossary_rows(table: Element) -> list[tuple[str, str]]:
    """The rows of a two-column table, if it is how a glossary is laid out."""
    if next(table.iterancestors("{*}glossary"), None) is None:
        return []
    rows = [list(map(_inline_text, row)) for row in table.iter("{*}tr")]
    return [(row[0], row[1]) for row in rows] if all(len(row) == 2 for row in rows) else []


def _marked_up(article: Element) -> Iterator[str]:
    """The entries of the <abbrev> elements that carry their meaning, which is not printed."""
    for abbrev in article.iter("{*}abbrev"):
        meaning = _inline_text(abbrev.find("{*}def")) or abbrev.get(_LINK_TITLE, "").strip()
        short_form = " ".join(_inline_piece(abbrev).split())
        if meaning and short_form and _LEFT_OUT.isdisjoint(map(local_name, abbrev.iterancestors())):
            yield abbreviation_entry(short_form, meaning)


def _keyword_entries(group: Element) -> Iterator[str]:
    """Some journals give their list of abbreviations as a group of keywords."""
    headings = map(_inline_text, group.iterchildren("{*}title", "{*}label"))
    if not _ABOUT_KEYWORDS.search(" ".join([group.get("kwd-group-type", ""), *headings])):
        return
    for keyword in group.iterchildren("{*}kwd", "{*}compound-kwd", "{*}nested-kwd"):
        parts = [_inline_text(part) for part in keyword.iter("{*}compound-kwd-part", "{*}kwd")]
        text = " ".join(parts).strip(" ;.")
        if len(parts) != 2 and (entry := _KEYWORD_ENTRY.fullmatch(text)):
            parts = list(filter(None, entry.groups()))
        if len(parts) == 2:
            yield abbreviation_entry(*sorted(parts, key=len))
        elif text:
            yield text


def _is_list_heading(element: Element) -> bool:
    """A heading that the line of abbreviations beneath it would only repeat."""
    following = element.getnext()
    return (
        local_name(element) == "title"
        and following is not None
        and local_name(following) == "def-list"
        and bool(_ABOUT_ABBREVIATIONS.search(_inline_text(element)))
    )


def _inline_text(element: Element | None) -> str:
    """All the text in an element, on one line."""
    if element is None:
        return ""
    return " ".join((_content(element) if len(element) else element.text or "").split())


def _inline_piece(element: Element) -> str:
    """What an element adds to the line around it, with the spaces that must go with it."""
    name = local_name(element)
    if name in _UNSPOKEN or (name == "def" and local_name(element.getparent()) == "abbrev"):
        return ""
    if name == "math":
        return math_text(element)
    if name == "tex-math":
        source = element.text or ""
        return (body[1] if (body := _TEX_BODY.search(source)) else source).strip().strip("$")
    if name == "alternatives":
        # The same thing in several notations, of which TeX is the least like text.
        ranked = sorted(element, key=lambda child: local_name(child) == "tex-math")
        return next((text for text in map(_inline_piece, ranked) if text.strip()), " ")
    if _is_raised_mark(element):
        return " " if (element.tail or "")[:1].isalnum() else ""
    if name == "xref" and element.get("ref-type") in _NOTE_MARKS and _follows_word(element):
        return f" {_content(element)}"
    return f" {_content(element)} " if name in _APART else _content(element)


def _content(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        pieces += (_inline_piece(child), child.tail or "")
    return "".join(pieces)


def _is_raised_mark(element: Element) -> bool:
    """A superscript citation, which would turn "insulin" into "insulin12"."""
    names = {local_name(element), *map(local_name, element)}
    if names != {"sup", "xref"}:
        return False
    loose = "".join([element.text or "", *(child.tail or "" for child in element)])
    return not any(map(str.isalnum, loose))


def _follows_word(element: Element) -> bool:
    previous = element.getprevious()
    if previous is None:
        before = element.getparent().text
    else:
        before = previous.tail or "".join(previous.itertext())
    return (before or "")[-1:].isalnum()


def math_text(element: Element) -> str:
    """A MathML formula on one line. White space between its elements is layout only."""
    name = local_name(element)
    if name in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if name == "mspace":
        return " "
    if not len(element):
        text = element.text or ""
        return text if name == "mtext" else text.strip().strip("\u2061\u2062\u2063")
    parts = [math_text(child) for child in element]
    if name == "mfrac":
        return "/".join(parts)
    if name == "mfenced":
        return element.get("open", "(") + ",".join(parts) + element.get("close", ")")
    if name in ("mtable", "mtr"):
        return " ".join(parts)
    if name == "mover" and not any(map(str.isalnum, parts[-1])):
        return parts[0]  # An accent, like the dot on the V of VO2.
    names = [local_name(child) for child in element]
    if "mprescripts" in names:
        cut = names.index("mprescripts")
        return "".join(parts[cut:] + parts[:cut])
    return "".join(parts)


# A word or two, and so not a whole entry such as "HR, heart rate".
_TERM = re.compile(r"(?=.{1,25}$)(\S*[^\s,:;=] )?\S+")


class Passage(NamedTuple):
    """A passage's text, and the "infons" in which PMC says what it is."""

    text: str
    infons: dict[str, Any]


def read_bioc_xml(source: Source, options: ReadOptions) -> Records:
    """Yield each document's passages, a line each."""
    for line, document in xml_records(source, ["document"]):
        passages = [Passage(passage_text(p), _infons(p)) for p in document.iterfind("{*}passage")]
        name = document.findtext("{*}id")
        if not passages and (name is None or len(document.findall("{*}infon")) + 1 < len(document)):
            source.reject("this <document> is not BioC: it has no <passage>.", line)
        else:
            yield line, Record((name or "").strip(), join_passages(passages))


def passage_text(passage: Element) -> str:
    """A passage's text, which it has either whole or as sentences."""
    sentences = map(_own_text, passage.iterfind("{*}sentence"))
    return _own_text(passage) or " ".join(filter(None, sentences))


def join_passages(passages: Iterable[Passage]) -> str:
    """A document's text, without references and with its abbreviations as one list."""
    lines: list[str] = []
    for section, run in itertools.groupby(passages, lambda each: each.infons.get("section_type")):
        if section == "ABBR":
            lines += _abbreviations([passage for passage in run if passage.text])
        elif section != "REF":
            lines += (passage.text for passage in run)
    return join_parts(lines)


def _abbreviations(passages: list[Passage]) -> Iterator[str]:
    """PMC makes one passage of each term of a list, and another of its meaning."""
    texts = [each.text for each in passages if "title" not in str(each.infons.get("type"))]
    if texts and re.match(r"(?i)(list of )?(abbreviations|acronyms)\W*$", texts[0]):
        del texts[0]
    is_long_first = len(texts) % 2 == 0 and all(
        _TERM.fullmatch(second) and len(first) > len(second)
        for first, second in zip(texts[::2], texts[1::2], strict=True)
    )
    entries, others = [], []
    unread = iter(texts)
    for text in unread:
        if (is_long_first or _TERM.fullmatch(text)) and (following := next(unread, "")):
            pair = (following, text) if is_long_first else (text, following)
            entries.append(abbreviation_entry(*pair))
        else:
            others.append(text)
    if entries:
        yield from (*others, abbreviation_line(entries))
    else:
        yield from (passage.text for passage in passages)


def _infons(passage: Element) -> dict[str, Any]:
    return {infon.get("key"): (infon.text or "").strip() for infon in passage.iterfind("{*}infon")}


def _own_text(element: Element) -> str:
    text = element.find("{*}text")
    return "" if text is None else "".join(text.itertext()).strip()
