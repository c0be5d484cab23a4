"""The text that a browser shows of a web page, a paragraph a line."""

import re

from .articles import math_text
from .document import (
    ReadOptions,
    Record,
    Records,
    abbreviation_entry,
    abbreviation_line,
    plain_line_ends,
)
from .source import Source
from .typography import LOWER, RAISE, from_symbol_font, tidy
from .xml_records import Element

# Not <head> itself: in a page without <body>, libxml2 leaves <main> and its like there.
_UNSEEN = frozenset({
    "title", "script", "style", "template", "noscript", "nav", "svg", "select", "datalist",
    "iframe", "noembed", "noframes", "audio", "video", "canvas", "del", "rt", "rp", "xml",
})  # fmt: skip
_BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details",
    "dialog", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2",
    "h3", "h4", "h5", "h6", "header", "hgroup", "hr", "legend", "li", "main", "menu", "ol", "p",
    "pre", "section", "summary", "table", "textarea", "tr", "ul",
})  # fmt: skip
_HIDING = re.compile(r"display:none|visibility:hidden")
_RAISING = re.compile(r"vertical-align:super")
_SYMBOL_FONT = re.compile(r"""font-family:["']?symbol\b""")


def read_html(source: Source, options: ReadOptions) -> Records:
    """Yield the page without its navigation, and then the titles of its <abbr> elements."""
    from lxml import etree

    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    # libxml2 drops what follows these, which browsers show.
    markup = re.sub(r"(?i)</(body|html)\s*>|\0", "", plain_line_ends(source.whole()))
    page = etree.fromstring(markup.encode(), parser) if markup.strip() else None
    if page is None:
        return
    text = tidy(_text(page))
    entries = {}
    for element in page.xpath("//abbr[@title] | //acronym[@title]"):
        short, title = tidy(_text(element)), " ".join(element.get("title").split())
        is_shown = short and not any(map(_is_unseen, element.iterancestors()))
        # Some pages keep dates there.
        if is_shown and len(title) > len(short) and re.search(r"[^\W\d]{3}", title):
            entries[short, title] = abbreviation_entry(short, title)
    lowered = text.lower()
    unsaid = (
        entry
        for (short, title), entry in entries.items()
        if not any(both.lower() in lowered for both in (f"{title} ({short}", f"{short} ({title}"))
    )
    if text:
        yield None, Record("", f"{text}\n{abbreviation_line(unsaid)}".strip())


def _is_unseen(element: Element) -> bool:
    if element.tag in _UNSEEN or element.get("hidden") not in (None, "until-found"):
        return True
    # KaTeX, MathJax and Wikipedia draw a formula for the eye, and hide its MathML beside that.
    if element.get("aria-hidden") == "true" and element.tag not in ("div", "main", "body"):
        return any(each.find(".//math") is not None for each in element.xpath("../*")[:4])
    is_hidden = _HIDING.search(_style(element)) and element.tag not in ("html", "body")
    return bool(is_hidden) and element.find("math") is None


def _style(element: Element) -> str:
    return element.get("style", "").replace(" ", "").lower()


def _text(element: Element, is_preformatted: bool = False) -> str:
    tag, style = element.tag, _style(element)
    if _is_unseen(element):
        return ""
    if tag == "math":
        return math_text(element)
    if tag == "img":  # Older journals show Greek letters as pictures.
        return element.get("alt") if len(element.get("alt", "")) == 1 else ""
    is_preformatted = is_preformatted or tag == "pre" or "white-space:pre" in style

    def shown(text: str | None) -> str:
        return (text or "") if is_preformatted else re.sub(r"[ \t\n\f]+", " ", text or "")

    parts = [shown(element.text)]
    for child in element:
        parts += _text(child, is_preformatted), shown(child.tail)
    text = "".join(parts)
    if element.get("face", "").lower() == "symbol" or _SYMBOL_FONT.search(style):
        text = from_symbol_font(text)
    if tag == "sup" or _RAISING.search(style):
        return RAISE + text.replace(RAISE, "").replace(LOWER, "") + LOWER
    if tag in ("td", "th"):
        return f"{tidy(text)}\t"
    # A term stays on one line with its meaning, as in a table.
    if tag == "dt" and getattr(element.getnext(), "tag", "") == "dd":
        return f"\n{tidy(text)}\t"
    if tag == "dd" and getattr(element.getprevious(), "tag", "") == "dt":
        return f"{tidy(text)}\n"
    return f"\n{text}\n" if tag in _BLOCKS else text
