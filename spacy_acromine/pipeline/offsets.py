"""From character offsets to a Doc's tokens and text."""

from spacy.tokens import Doc, Span

_MOST_PIECES = 200_000
# A token's text and the space after it, by twice its hash plus one for the space. The strings are
# our own, so they outlive a memory zone, and a hash means the same in every vocabulary.
_pieces: dict[int, str] = {}


def doc_text(doc: Doc) -> str:
    """Give `doc.text` several times faster, by making no Token."""
    columns = doc.to_array(["ORTH", "SPACY"]).reshape(-1, 2)
    keys = (columns[:, 0] * 2 + columns[:, 1]).tolist()
    pieces = list(map(_pieces.get, keys))
    if len(_pieces) > _MOST_PIECES:
        _pieces.clear()
    position = 0
    for _ in range(pieces.count(None)):
        position = pieces.index(None, position)
        pieces[position] = _pieces[keys[position]] = doc[position].text_with_ws
    return "".join(pieces)  # type: ignore[arg-type]


def covering_span(doc: Doc, start: int, end: int, label: str = "") -> Span | None:
    """Give the tokens that hold these characters, or None if they lie outside the Doc."""
    if not len(doc) or not 0 <= start < end <= doc[-1].idx + len(doc[-1]):
        return None
    return doc.char_span(start, end, label, alignment_mode="expand")


def text_between(doc: Doc, start: int, end: int) -> str:
    """Give `doc.text[start:end]` in a time that does not depend on the Doc's length."""
    span = covering_span(doc, start, end)
    return "" if span is None else span.text[start - span.start_char : end - span.start_char]
