"""The user's own pairs."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path

from ..dictionary.pair_table import Pair, read_pairs
from ..errors import AcromineError, file_error
from ..text.brackets import OPENERS
from ..text.passages import find_phrase, flatten, passage_number, passage_span
from .mention import Mention
from .occurrences import FormIndex, written_forms

GlossarySource = Mapping[str, str] | str | PathLike[str] | None

_FEW = 60


def load_glossary(source: GlossarySource) -> dict[str, str]:
    """Give a glossary as a plain mapping from short to long forms."""
    if source is None:
        return {}
    if isinstance(source, str | PathLike):
        return _read_glossary(Path(source))
    if not isinstance(source, Mapping):
        raise AcromineError(f"A glossary is a mapping or a table's path, not {source!r}.")
    for pair in source.items():
        if not all(isinstance(form, str) and form.strip() for form in pair):
            raise AcromineError(f"A glossary maps a short form to one long form, unlike {pair!r}.")
    return {short_form.strip(): long_form.strip() for short_form, long_form in source.items()}


class Glossary:
    """A glossary's pairs, with the plurals and hyphen variants that it does not list itself."""

    def __init__(self, pairs: Mapping[str, str]) -> None:
        variants = {form: long for short, long in pairs.items() for form in written_forms(short)}
        self.long_forms = variants | dict(pairs)
        self._index = FormIndex(self.long_forms)

    def forms(self, text: str) -> Collection[str]:
        """List the short forms that are worth searching this text for."""
        return self.long_forms if len(self.long_forms) < _FEW else self._index.likely_in(text)

    def mentions(self, text: str, occurrences: Sequence[tuple[int, str]]) -> Iterator[Mention]:
        """Read each occurrence, in the text's own wording if that stands near the first one."""
        spans: dict[str, tuple[int, int] | None] = {}
        for start, form in occurrences:
            canonical = self.long_forms[form]
            if canonical not in spans:
                first, last = passage_span(text, passage_number(text, start))
                found = find_phrase(flatten(text[first:last]), flatten(canonical))
                spans[canonical] = found and (first + found[0], first + found[1])
            span = spans[canonical]
            yield Mention(
                form,
                start,
                start + len(form),
                text[span[0] : span[1]] if span else canonical,
                span[0] if span else None,
                span[1] if span else None,
                canonical=canonical,
                is_definition=span is not None
                and 0 < start - span[1] < 3
                and text[start - 1] in OPENERS,
                source="glossary",
                score=1.0,
            )


def _read_glossary(path: Path) -> dict[str, str]:
    """Of a short form's rows, take the one with the highest count."""
    rows: dict[str, list[Pair]] = {}
    for pair in read_pairs(path):
        rows.setdefault(pair.short_form, []).append(pair)
    return {short_form: _choose(pairs, path) for short_form, pairs in rows.items()}


def _choose(pairs: list[Pair], path: Path) -> str:
    best, *others = sorted(pairs, key=lambda pair: -(pair.count or 0))
    for other in others:
        if not other.count and not best.count and other.long_form.lower() != best.long_form.lower():
            cause = (
                f"{best.short_form!r} has another long form on line {best.line}; "
                "keep one, or add a count column to rank them"
            )
            raise file_error(path, cause, other.line)
    return best.long_form
