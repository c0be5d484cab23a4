"""Every place at which a manuscript has a short form: typed, or called by its key."""

from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from ..dictionary.usage import written_form
from ..resolve.mention import Mention
from ..resolve.resolver import unresolved_in
from ..text.form import Form, form_of
from ..text.text import Text
from .manuscript import Acronym, Called, Manuscript


class Use(NamedTuple):
    """A short form in the clean view. One that could not be resolved has no mention."""

    form: Form
    start: int
    end: int
    mention: Mention | None
    call: Called | None = None

    @property
    def is_definition(self) -> bool:
        return self.mention is not None and self.mention.is_definition

    @property
    def is_explained(self) -> bool:
        """Whether the text or a glossary, and not a guess, tells what it stands for."""
        return self.mention is not None and self.mention.source != "context"

    @property
    def long_form(self) -> str:
        return " ".join(self.mention.long_form.split()) if self.mention else ""


def find_uses(manuscript: Manuscript, text: Text, mentions: list[Mention]) -> list[Use]:
    """List the uses in order. The first call of a declared acronym is its definition."""
    uses = [
        Use(form_of(each.short_form), each.start_char, each.end_char, each) for each in mentions
    ]
    for start, end in unresolved_in(text, mentions):
        uses.append(Use(form_of(text.clean[start:end]), start, end, None))
    if manuscript.calls:
        called = list(_called(manuscript, text))
        uses = [*called, *_typed(uses, called)]
    return sorted(uses, key=attrgetter("start"))


def _called(manuscript: Manuscript, text: Text) -> Iterator[Use]:
    # A call in a macro's body defines only if nothing else does.
    ranked = sorted(manuscript.calls, key=lambda call: call.shows == "nothing")
    firsts = {call.acronym: call for call in reversed(ranked)}
    for call in manuscript.calls:
        is_first = firsts[call.acronym] is call
        if call.acronym and call.acronym.long_form and (is_first or call.shows != "nothing"):
            start, end = text.view.clean_span(call.start, call.end)
            mention = _as_declared(call.acronym, start, end, is_first)
            yield Use(form_of(mention.short_form), start, end, mention, call)


def _typed(found: list[Use], called: list[Use]) -> Iterator[Use]:
    """Drop what was found at calls, and let a declaration explain its typed short forms."""
    printed = [use for use in called if use.start < use.end]
    declared = {written_form(use.form.text): use.call.acronym for use in called[::-1] if use.call}
    for use in found:
        last = bisect_left(printed, use.end, key=attrgetter("start")) - 1
        if last >= 0 and printed[last].end > use.start and not _wraps(use, printed[last]):
            continue
        acronym = None if use.is_explained else declared.get(written_form(use.form.text))
        yield use._replace(mention=_as_declared(acronym, use.start, use.end)) if acronym else use


def _wraps(use: Use, call: Use) -> bool:
    r"""Recognise a form that the text defines around a call: `(f\acs{mri})`."""
    return use.is_explained and use.form.key != call.form.key


def _as_declared(acronym: Acronym, start: int, end: int, is_definition: bool = False) -> Mention:
    short_form, long_form = acronym.short_form, acronym.long_form
    return Mention(
        short_form, start, end, long_form, None, None, long_form, is_definition, "glossary", 1.0
    )
