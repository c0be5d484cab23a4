"""The `acromine_entities` component: a mention gets the entity that stands at its long form."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ..lang.language import Language, get_language
from ..resolve.mention import Mention
from ..resolve.pieces import Piece, Place
from .extensions import covering_span, read_mentions

_POSSESSIVES = frozenset({"'s", "’s"})


class _Name(NamedTuple):
    """What an entity says about the thing that it names, as Span's keyword arguments."""

    label: str
    span_id: str = ""
    kb_id: str = ""


class EntityLabeller:
    """Labels short forms as their long forms are. Add it after `acromine` and the entities."""

    def __init__(
        self,
        name: str = "acromine_entities",
        *,
        overwrite: bool = False,
        join_long_forms: bool = False,
    ) -> None:
        self.name = name
        self.overwrite = overwrite
        self.join_long_forms = join_long_forms

    def __call__(self, doc: Doc) -> Doc:
        self.label_pieces([doc])
        return doc

    def label_pieces(self, docs: Sequence[Doc], pieces: Sequence[Piece] | None = None) -> None:
        """Label the pieces of one document. `pieces` says where each long form stands."""
        all_entities = list(map(_Entities, docs))
        names: dict[Place, _Name | None] = {}
        labelled: list[tuple[_Entities, Mention, _Name]] = []
        for index, doc in enumerate(docs):
            elsewhere = pieces[index].elsewhere if pieces else {}
            for mention in read_mentions(doc):
                place = _place(mention, index) or elsewhere.get(mention.start_char)
                # Of an elliptical long form, the place holds a part: `North [and South] America`.
                if place is None or len(mention.long_form) > place.end_char - place.start_char:
                    continue
                if place not in names:
                    names[place] = self._name_at(place, mention, all_entities[place.piece])
                if name := names[place]:
                    labelled.append((all_entities[index], mention, name))
        for entities, mention, name in labelled:
            self._label(mention, name, entities)
        for entities in all_entities:
            entities.write()

    def _name_at(self, place: Place, mention: Mention, entities: "_Entities") -> _Name | None:
        tokens = covering_span(entities.doc, place.start_char, place.end_char)
        if tokens is None or not (long_form := _core(tokens)):
            return None
        found = entities.overlapping(long_form)
        if len(found) > 1 and self.join_long_forms:
            found = [_join(found, long_form, mention.short_form, entities) or found[0]]
        if len(found) != 1 or not _ends_with(found[0], long_form, mention.short_form):
            return None
        (entity,) = found
        if _core(entity).start < long_form.start:
            # `severe kidney disease` is of the same kind as `kidney disease`, but another thing.
            return _Name(entity.label_)
        return _Name(entity.label_, entity.id_, entity.kb_id_)

    def _label(self, mention: Mention, name: _Name, entities: "_Entities") -> None:
        tokens = covering_span(entities.doc, mention.start_char, mention.end_char)
        if tokens is None or _letters(tokens.text) != _letters(mention.short_form):
            return  # Its token holds other words too.
        found = entities.overlapping(tokens)
        # An entity that agrees already may have ids that the long form's lacks.
        if found and (not self.overwrite or [name] == [_Name(each.label_) for each in found]):
            return
        # A longer name that holds the short form is another entity: `CKD clinic`.
        if all(_lies_within(_core(entity), tokens) for entity in found):
            entities.put(_spanning([tokens, *found]), name)


class _Entities:
    """A Doc's entities by token, written back in one step: each write reads the whole Doc."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self._by_token = {i: entity for entity in doc.ents for i in range(entity.start, entity.end)}
        self._changed: set[int] = set()

    def overlapping(self, span: Span) -> list[Span]:
        found = (self._by_token.get(i) for i in range(span.start, span.end))
        return list({entity.start: entity for entity in found if entity is not None}.values())

    def put(self, span: Span, name: _Name) -> Span:
        """Add an entity, in place of all that lie within it."""
        entity = Span(self.doc, span.start, span.end, **name._asdict())
        self._by_token.update(dict.fromkeys(range(span.start, span.end), entity))
        self._changed.update(range(span.start, span.end))
        return entity

    def write(self) -> None:
        new = {self._by_token[i].start: self._by_token[i] for i in self._changed}
        for i in self._changed:
            # spaCy would keep a replaced entity's ids where the new one has none.
            self.doc[i].ent_id = self.doc[i].ent_kb_id = 0
        if new:
            self.doc.set_ents(list(new.values()), default="unmodified")


def _place(mention: Mention, piece: int) -> Place | None:
    start, end = mention.long_start_char, mention.long_end_char
    return None if start is None or end is None else Place(piece, start, end)


def _join(parts: list[Span], long_form: Span, short_form: str, entities: _Entities) -> Span | None:
    """Make one entity of a long form's parts, with the label of the part that holds its head."""
    joined = _spanning([long_form, *parts])
    heads = entities.overlapping(_head(long_form))
    if not heads or not _ends_with(joined, long_form, short_form):
        return None
    # A part's ids name that part, unless all parts have the same.
    ids = {(part.id_, part.kb_id_) for part in parts}
    return entities.put(joined, _Name(heads[0].label_, *(ids.pop() if len(ids) == 1 else ())))


def _head(long_form: Span) -> Span:
    """Give the last word before any preposition: `Bank of England`, `chronic kidney disease`."""
    language = _language(long_form)
    links = language.joining_words.difference(language.table.cues.get("list_conjunctions", ()))
    head = long_form[:1]
    for token in long_form[1:]:
        if token.lower_ in links and not token.is_upper and token.whitespace_:
            break
        # Not the number or letter of `interleukin 6` and `protein C`.
        if token.is_alpha and len(token) > 2:
            head = long_form.doc[token.i : token.i + 1]
    return head


def _ends_with(entity: Span, long_form: Span, short_form: str) -> bool:
    """Say whether an entity holds the whole long form, and after it at most the short form."""
    if not _lies_within(long_form, entity):
        return False
    rest = _core(entity.doc[long_form.end : entity.end])
    return _letters(rest.text) in ("", _letters(short_form))


def _core(span: Span) -> Span:
    """Leave out leading articles, a possessive ending, and punctuation at either end."""

    def is_mark(token: Token) -> bool:
        return token.is_punct or token.is_space

    joining = _language(span).joining_words
    doc, start, end = span.doc, span.start, span.end
    while start < end and (is_mark(doc[end - 1]) or doc[end - 1].text in _POSSESSIVES):
        end -= 1
    while start < end and (
        is_mark(doc[start]) or (start + 1 < end and doc[start].lower_.rstrip("'’") in joining)
    ):
        start += 1
    return doc[start:end]


def _language(span: Span) -> Language:
    return get_language(span.doc.lang_ or "xx")


def _lies_within(inner: Span, outer: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _spanning(spans: Sequence[Span]) -> Span:
    return spans[0].doc[min(span.start for span in spans) : max(span.end for span in spans)]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
