"""From character offsets to a Doc's tokens and text."""

import threading

import numpy as np
from spacy.tokens import Doc, Span

_SLOTS = 2**17


class _Pieces(threading.local):
    """A cache of tokens' texts, each with its space, in arrays so that one step reads a Doc's.

    A key is twice the token's hash plus one for the space, and its last bits give its slot. The
    strings are our own, so they outlive a memory zone, and a hash means the same in every Vocab.
    """

    def __init__(self) -> None:
        self.keys = np.zeros(_SLOTS, np.int64)
        self.texts = np.full(_SLOTS, "", object)


_pieces = _Pieces()


def doc_text(doc: Doc) -> str:
    """Give `doc.text` several times faster, by making few Tokens."""
    columns = doc.to_array(["ORTH", "SPACY"]).view(np.int64)
    keys = columns[:, 0] * 2 + columns[:, 1]
    slots = keys & (_SLOTS - 1)
    cached_keys, cached_texts = _pieces.keys, _pieces.texts
    pieces = cached_texts.take(slots).tolist()
    (missing,) = (cached_keys.take(slots) != keys).nonzero()
    for position in missing.tolist():
        slot = slots[position]
        pieces[position] = piece = doc[position].text_with_ws
        cached_keys[slot], cached_texts[slot] = keys[position], piece
    return "".join(pieces)


def covering_span(doc: Doc, start: int, end: int, label: str = "") -> Span | None:
    """Give the tokens that hold these characters, or None if they lie outside the Doc."""
    if not len(doc) or not 0 <= start < end <= doc[-1].idx + len(doc[-1]):
        return None
    return doc.char_span(start, end, label, alignment_mode="expand")


def text_between(doc: Doc, start: int, end: int) -> str:
    """Give `doc.text[start:end]` in a time that does not depend on the Doc's length."""
    span = covering_span(doc, start, end)
    return "" if span is None else span.text[start - span.start_char : end - span.start_char]
