"""From character offsets to a Doc's tokens and text."""

from spacy.tokens import Doc, Span


def covering_span(doc: Doc, start: int, end: int, label: str = "") -> Span | None:
    """Give the tokens that hold these characters, or None if they lie outside the Doc."""
    if not len(doc) or not 0 <= start < end <= doc[-1].idx + len(doc[-1]):
        return None
    return doc.char_span(start, end, label, alignment_mode="expand")


def text_between(doc: Doc, start: int, end: int) -> str:
    """Give `doc.text[start:end]` in a time that does not depend on the Doc's length."""
    span = covering_span(doc, start, end)
    return "" if span is None else span.text[start - span.start_char : end - span.start_char]
