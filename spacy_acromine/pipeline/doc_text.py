"""A Doc's characters, without the Token objects that make `doc.text` slow."""

from spacy.tokens import Doc, Span

_MOST_PIECES = 100_000
# Tokens' texts with their trailing space, by the text's hash with the space flipping its top bit.
_pieces: dict[int, str] = {}


def doc_text(doc: Doc) -> str:
    """Give `doc.text`."""
    tokens = doc.to_array(["ORTH", "SPACY"])
    keys = (tokens[:, 0] ^ (tokens[:, 1] << 63)).tolist()
    if len(_pieces) > _MOST_PIECES:
        _pieces.clear()
    known = _pieces.get
    return "".join(
        [
            known(key) or _pieces.setdefault(key, doc[index].text_with_ws)
            for index, key in enumerate(keys)
        ]
    )


def covering_span(doc: Doc, start: int, end: int, label: str = "") -> Span | None:
    """Give the tokens that hold these characters, or None if they lie outside the Doc."""
    if not len(doc) or not 0 <= start < end <= doc[-1].idx + len(doc[-1]):
        return None
    return doc.char_span(start, end, label, alignment_mode="expand")


def text_between(doc: Doc, start: int, end: int) -> str:
    """Give `doc.text[start:end]` in a time that does not depend on the Doc's length."""
    span = covering_span(doc, start, end)
    return "" if span is None else span.text[start - span.start_char : end - span.start_char]
