"""Results in a Doc: the `._` attributes, and the plain values in `doc.user_data` behind them.

spaCy serialises, copies and shifts plain values. Each mention is a row under the key of the token
in which it starts. Its offsets are relative to that key, because `Doc.from_docs` and `Span.as_doc`
move keys and leave values alone.

`abbreviations` and `long_form` are also scispaCy's names. Whatever is assigned to them is kept
where a plain extension would keep it, so that its detector goes on working under these getters.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import starmap
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from ..errors import AcromineError
from ..resolve.mention import Mention

# The token extension that holds `(STORAGE_VERSION, row, ...)`.
STORE = "acromine_mentions"
STORAGE_VERSION = 2
# Splitting a token leaves its key behind, so keys are also sought this far before a span.
_SPLIT_REACH = 40
_ASSIGNED_ABBREVIATIONS = ("._.", "abbreviations", None, None)
# displaCy puts a label into its HTML unescaped.
_NO_MARKUP = str.maketrans("<>", "‹›")


class _Row(NamedTuple):
    """A stored mention. The order of the fields is part of the format."""

    short_form: str
    offset: int
    long_form: str
    # The Doc's text at the long form's offsets, if it has any.
    written: str | None
    long_offset: int
    canonical: str
    is_definition: bool
    source: Any
    score: float
    concept: str | None = None  # Since version 2.


def register_extensions() -> None:
    """Make `doc._.acronyms` and the other results readable without creating the component."""
    Token.set_extension(STORE, default=None, force=True)
    Doc.set_extension("acronyms", getter=read_mentions, setter=_set_acronyms, force=True)
    Doc.set_extension(
        "unresolved_acronyms", getter=_get_unresolved, setter=_set_unresolved, force=True
    )
    Span.set_extension("acronym", getter=_get_acronym, setter=_set_acronym, force=True)
    Span.set_extension("long_form", getter=_get_long_form, setter=_set_long_form, force=True)
    # Last, so that a thread which finds this one in place can rely on the others.
    Doc.set_extension(
        "abbreviations", getter=_get_abbreviations, setter=_set_abbreviations, force=True
    )


def restore_extensions() -> None:
    """Register again if the names were taken since, as each new scispaCy detector takes them."""
    if _get_abbreviations not in (Doc.get_extension("abbreviations") or ()):
        register_extensions()


def write_mentions(doc: Doc, text: str, mentions: Sequence[Mention]) -> None:
    """Make these mentions what all the attributes show. `text` is the Doc's text."""
    data = _user_data(doc)
    if data:
        data.pop(_ASSIGNED_ABBREVIATIONS, None)
        for key in _extension_keys(doc, "long_form") + _extension_keys(doc, STORE):
            del data[key]
    rows: defaultdict[int, list[tuple[Any, ...]]] = defaultdict(list)
    for mention in mentions:
        tokens = doc.char_span(mention.start_char, mention.end_char, alignment_mode="expand")
        origin = mention.start_char if tokens is None else tokens.start_char
        rows[origin].append(tuple(_row(mention, origin, text)))
    for origin, group in rows.items():
        data["._.", STORE, origin, None] = (STORAGE_VERSION, *group)


def read_mentions(doc: Doc) -> list[Mention]:
    """Give the Doc's mentions in text order."""
    origins = [key[2] for key in _extension_keys(doc, STORE)]
    if not origins:
        return []
    text = doc.text
    mentions = _mentions(doc, origins, lambda start, end: text[start:end] if start >= 0 else "")
    # Joining slices of one Doc can bring the same mention in under two keys.
    by_place = {(mention.start_char, mention.end_char): mention for mention in mentions}
    return [by_place[place] for place in sorted(by_place)]


def write_span_group(doc: Doc, mentions: Iterable[Mention], key: str) -> None:
    """Set `doc.spans[key]` to each mention's tokens, labelled with its long form."""
    spans = (
        covering_span(doc, each.start_char, each.end_char, each.long_form.translate(_NO_MARKUP))
        for each in mentions
    )
    doc.spans[key] = [span for span in spans if span is not None]


def covering_span(doc: Doc, start: int, end: int, label: str = "") -> Span | None:
    """Give the tokens that hold these characters, or None if they lie outside the Doc."""
    if not len(doc) or not 0 <= start < end <= doc[-1].idx + len(doc[-1]):
        return None
    return doc.char_span(start, end, label, alignment_mode="expand")


def _text_between(doc: Doc, start: int, end: int) -> str:
    """Give `doc.text[start:end]` in a time that does not depend on the Doc's length."""
    span = covering_span(doc, start, end)
    return "" if span is None else span.text[start - span.start_char : end - span.start_char]


def _user_data(doc: Doc) -> dict[Any, Any]:
    """Give `doc.user_data`, whose keys spaCy's type stubs wrongly limit to strings."""
    return doc.user_data


def _extension_keys(doc: Doc, name: str) -> list[tuple[Any, ...]]:
    prefix = ("._.", name)
    return [key for key in _user_data(doc) if isinstance(key, tuple) and key[:2] == prefix]


def _row(mention: Mention, origin: int, text: str) -> _Row:
    long_start, long_end = mention.long_start_char, mention.long_end_char
    return _Row(
        mention.short_form,
        mention.start_char - origin,
        mention.long_form,
        None if long_start is None or long_end is None else text[long_start:long_end],
        (long_start or 0) - origin,
        mention.canonical,
        bool(mention.is_definition),
        mention.source,
        float(mention.score),
        mention.concept,
    )


def _mentions(
    doc: Doc, origins: Iterable[int], text_at: Callable[[int, int], str]
) -> Iterator[Mention]:
    """Read rows, checking each against the text: a slice inherits the rows of its whole Doc."""
    for origin in origins:
        version, *rows = _user_data(doc)["._.", STORE, origin, None]
        if version > STORAGE_VERSION:
            raise AcromineError(
                f"This Doc's acronyms are stored in format version {version}, newer than this "
                f"spacy-acromine reads ({STORAGE_VERSION}). Upgrade spacy-acromine."
            )
        for row in starmap(_Row, rows):
            start, long_start = origin + row.offset, origin + row.long_offset
            end, long_end = start + len(row.short_form), long_start + len(row.written or "")
            if text_at(start, end) != row.short_form:
                continue
            is_here = bool(row.written) and text_at(long_start, long_end) == row.written
            yield Mention(
                row.short_form,
                start,
                end,
                row.long_form,
                long_start if is_here else None,
                long_end if is_here else None,
                row.canonical,
                row.is_definition and (is_here or not row.written),
                row.source,
                row.score,
                row.concept,
            )


def _mentions_at(span: Span) -> Iterator[Mention]:
    """Yield the mentions whose covering tokens are just this span."""
    if not len(span):
        return
    doc, first = span.doc, span[0]
    data = _user_data(doc)
    nearby = range(first.idx - _SPLIT_REACH, first.idx + len(first))
    origins = (origin for origin in nearby if ("._.", STORE, origin, None) in data)
    for mention in _mentions(doc, origins, partial(_text_between, doc)):
        tokens = covering_span(doc, mention.start_char, mention.end_char)
        if tokens is not None and (tokens.start, tokens.end) == (span.start, span.end):
            yield mention


def _set_acronyms(doc: Doc, mentions: Iterable[Mention]) -> None:
    text, mentions = doc.text, list(mentions)
    for mention in mentions:
        if not isinstance(mention, Mention):
            raise AcromineError(f"Acronyms are Mention records, not {type(mention).__name__}.")
        start, end = mention.start_char, mention.end_char
        if not 0 <= start < end <= len(text) or text[start:end] != mention.short_form:
            raise AcromineError(f"The Doc has no {mention.short_form!r} from {start} to {end}.")
    write_mentions(doc, text, mentions)


def _get_unresolved(doc: Doc) -> list[Span]:
    """Look for them only when asked: most pipelines never are, and should not pay for it."""
    from ..resolve.resolver import find_unresolved

    places = find_unresolved(doc.text, read_mentions(doc), doc.lang_ or "xx")
    return _distinct_spans(doc, places)


def _set_unresolved(doc: Doc, value: Any) -> None:
    # Without a setter, spaCy would store the value, never show it, and fail to serialise it.
    raise AcromineError("The unresolved short forms follow from `doc._.acronyms`: assign to that.")


def _distinct_spans(doc: Doc, places: Iterable[tuple[int, int]]) -> list[Span]:
    """Give the tokens at these characters in order, once where several places share them."""
    spans = (covering_span(doc, *place) for place in sorted(places))
    return list({(span.start, span.end): span for span in spans if span is not None}.values())


def _get_acronym(span: Span) -> Mention | None:
    # One token can hold several mentions. One with a long form to point at goes first.
    first = None
    for mention in _mentions_at(span):
        if mention.long_start_char is not None:
            return mention
        first = first or mention
    return first


def _set_acronym(span: Span, mention: Mention | None) -> None:
    replaced = set(_mentions_at(span))
    kept = [each for each in read_mentions(span.doc) if each not in replaced]
    _set_acronyms(span.doc, kept if mention is None else [*kept, mention])


def _get_abbreviations(doc: Doc) -> list[Span]:
    if _ASSIGNED_ABBREVIATIONS in _user_data(doc):
        return _user_data(doc)[_ASSIGNED_ABBREVIATIONS]
    places = [
        (mention.start_char, mention.end_char)
        for mention in read_mentions(doc)
        if mention.long_start_char is not None
    ]
    places += [key[2:] for key in _extension_keys(doc, "long_form") if _user_data(doc)[key]]
    return _distinct_spans(doc, places)


def _set_abbreviations(doc: Doc, value: Any) -> None:
    _user_data(doc)[_ASSIGNED_ABBREVIATIONS] = value


def _get_long_form(span: Span) -> Span | None:
    if (key := _long_form_key(span)) in _user_data(span.doc):
        return _user_data(span.doc)[key]
    mention = _get_acronym(span)
    if mention is None or mention.long_start_char is None or mention.long_end_char is None:
        return None
    return covering_span(span.doc, mention.long_start_char, mention.long_end_char)


def _set_long_form(span: Span, value: Any) -> None:
    data = _user_data(span.doc)
    if _ASSIGNED_ABBREVIATIONS not in data and not _extension_keys(span.doc, STORE):
        # scispaCy's next step is to append to this list.
        data[_ASSIGNED_ABBREVIATIONS] = []
    data[_long_form_key(span)] = value


def _long_form_key(span: Span) -> tuple[str, str, int, int]:
    return "._.", "long_form", span.start_char, span.end_char
