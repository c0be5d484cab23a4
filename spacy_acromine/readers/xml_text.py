"""The running text of an element of PubMed or JATS, with no word broken or glued."""

import re

from .xml_records import Element, local_name

# The content of these stands apart from the words around it.
_APART = frozenset({
    "p", "break", "br", "title", "label", "list", "list-item", "def-item", "term", "def", "td",
    "th", "disp-formula", "DispFormula", "disp-quote", "caption", "fn", "surname", "given-names",
    "inline-graphic", "graphic", "hr", "sec",
})  # fmt: skip
_UNSPOKEN = frozenset({"alt-text", "long-desc", "object-id", "index-term", "permissions"})
_NOTE_MARKS = frozenset({"bibr", "fn", "table-fn", "author-notes", "aff"})
_TEX_BODY = re.compile(r"(?s)\\begin\{document\}(.*)\\end\{document\}")


def inline_text(element: Element | None) -> str:
    """All the text in an element, on one line."""
    if element is None:
        return ""
    return " ".join((_content(element) if len(element) else element.text or "").split())


def inline_piece(element: Element) -> str:
    """What an element adds to the line around it, with the spaces that must go with it."""
    name = local_name(element)
    if name in _UNSPOKEN:
        return ""
    if name == "math":
        return _math(element)
    if name == "tex-math":
        source = element.text or ""
        return (body[1] if (body := _TEX_BODY.search(source)) else source).strip().strip("$")
    if name == "alternatives":
        # The same thing in several notations, of which TeX is the least like text.
        ranked = sorted(element, key=lambda child: local_name(child) == "tex-math")
        return next((text for text in map(inline_piece, ranked) if text.strip()), " ")
    if _is_raised_mark(element):
        return " " if (element.tail or "")[:1].isalnum() else ""
    if name == "xref" and element.get("ref-type") in _NOTE_MARKS and _follows_word(element):
        return f" {_content(element)}"
    return f" {_content(element)} " if name in _APART else _content(element)


def _content(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        pieces += (inline_piece(child), child.tail or "")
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


def _math(element: Element) -> str:
    """White space between MathML's elements is layout only."""
    name = local_name(element)
    if name in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if name == "mspace":
        return " "
    if not len(element):
        text = element.text or ""
        return text if name == "mtext" else text.strip().strip("\u2061\u2062\u2063")
    parts = [_math(child) for child in element]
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
