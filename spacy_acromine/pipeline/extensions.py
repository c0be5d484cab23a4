"""The `._` attributes through which results are read.

`abbreviations` and `long_form` are also scispaCy's names. Whatever is assigned to them is kept
where a plain extension would keep it, so that its detector goes on working under these getters.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..errors import AcromineError
from ..resolving.mention import Mention
from .offsets import covering_span
from .storage import STORE, extension_keys, mentions_at, read_mentions, user_data, write_mentions

_ASSIGNED_ABBREVIATIONS = ("._.", "abbreviations", None, None)


def register_extensions() -> None:
    """Make `doc._.acronyms` and the other results readable without creating the component."""
    Token.set_extension(STORE, default=None, force=True)
    Doc.set_extension("acronyms", getter=read_mentions, setter=_set_acronyms, force=True)
    Span.set_extension("acronym", getter=_get_acronym, setter=_set_acronym, force=True)
    Doc.set_extension(
        "abbreviations", getter=_get_abbreviations, setter=_set_abbreviations, force=True
    )
    Span.set_extension("long_form", getter=_get_long_form, setter=_set_long_form, force=True)


def restore_extensions() -> None:
    """Register again if the names were taken since, as each new scispaCy detector takes them."""
    if _get_abbreviations not in (Doc.get_extension("abbreviations") or ()):
        register_extensions()


def replace_results(doc: Doc, text: str, mentions: Sequence[Mention]) -> None:
    """Make these mentions what all four attributes show."""
    user_data(doc).pop(_ASSIGNED_ABBREVIATIONS, None)
    for key in extension_keys(doc, "long_form"):
        del user_data(doc)[key]
    write_mentions(doc, text, mentions)


def _set_acronyms(doc: Doc, mentions: Iterable[Mention]) -> None:
    text, mentions = doc.text, list(mentions)
    for mention in mentions:
        if not isinstance(mention, Mention):
            raise AcromineError(f"Acronyms are Mention records, not {type(mention).__name__}.")
        start, end = mention.start_char, mention.end_char
        if not 0 <= start < end <= len(text) or text[start:end] != mention.short_form:
            raise AcromineError(f"The Doc has no {mention.short_form!r} from {start} to {end}.")
    replace_results(doc, text, mentions)


def _get_acronym(span: Span) -> Mention | None:
    # One token can hold several mentions. One with a long form to point at goes first.
    first = None
    for mention in mentions_at(span):
        if mention.long_start_char is not None:
            return mention
        first = first or mention
    return first


def _set_acronym(span: Span, mention: Mention | None) -> None:
    replaced = set(mentions_at(span))
    kept = [each for each in read_mentions(span.doc) if each not in replaced]
    _set_acronyms(span.doc, kept if mention is None else [*kept, mention])


def _get_abbreviations(doc: Doc) -> list[Span]:
    if _ASSIGNED_ABBREVIATIONS in user_data(doc):
        return user_data(doc)[_ASSIGNED_ABBREVIATIONS]
    places = [
        (mention.start_char, mention.end_char)
        for mention in read_mentions(doc)
        if mention.long_start_char is not None
    ]
    places += [key[2:] for key in extension_keys(doc, "long_form") if user_data(doc)[key]]
    spans = (covering_span(doc, *place) for place in sorted(places))
    return list({(span.start, span.end): span for span in spans if span is not None}.values())


def _set_abbreviations(doc: Doc, value: Any) -> None:
    user_data(doc)[_ASSIGNED_ABBREVIATIONS] = value


def _get_long_form(span: Span) -> Span | None:
    if (key := _long_form_key(span)) in user_data(span.doc):
        return user_data(span.doc)[key]
    mention = _get_acronym(span)
    if mention is None or mention.long_start_char is None or mention.long_end_char is None:
        return None
    return covering_span(span.doc, mention.long_start_char, mention.long_end_char)


def _set_long_form(span: Span, value: Any) -> None:
    data = user_data(span.doc)
    if _ASSIGNED_ABBREVIATIONS not in data and not extension_keys(span.doc, STORE):
        # scispaCy's next step is to append to this list.
        data[_ASSIGNED_ABBREVIATIONS] = []
    data[_long_form_key(span)] = value


def _long_form_key(span: Span) -> tuple[str, str, int, int]:
    return "._.", "long_form", span.start_char, span.end_char
