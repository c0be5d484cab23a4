"""Mentions as a span group, for displaCy and for a DocBin without user data."""

from collections.abc import Iterable

from spacy.tokens import Doc

from ..resolving.mention import Mention
from .offsets import covering_span

# displaCy puts a label into its HTML unescaped.
_NO_MARKUP = str.maketrans("<>", "‹›")


def mirror_mentions(doc: Doc, mentions: Iterable[Mention], key: str) -> None:
    """Set `doc.spans[key]` to each mention's tokens, labelled with its long form."""
    spans = (
        covering_span(doc, each.start_char, each.end_char, each.long_form.translate(_NO_MARKUP))
        for each in mentions
    )
    doc.spans[key] = [span for span in spans if span is not None]
