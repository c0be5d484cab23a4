"""The public functions that take Docs. They load spaCy only then: `expand` takes strings too."""

from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ..editing import expansion
from ..errors import AcromineError
from ..resolve.mention import Mention

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


def expand(
    text: "str | Doc",
    mentions: Iterable[Mention] | None = None,
    *,
    lang: str = "en",
    style: str = "replace",
) -> expansion.Expansion:
    """Write out the short forms of a Doc, or of a string given its mentions.

    The style `"both"` keeps each short form, in brackets after its long form.
    """
    if isinstance(text, str):
        if mentions is None:
            raise AcromineError("Give a string's mentions too: expand(text, resolver(text)).")
        return expansion.expand(text, mentions, lang, style)
    from .extensions import read_mentions, restore_extensions

    restore_extensions()
    found = read_mentions(text) if mentions is None else mentions
    return expansion.expand(text.text, found, text.lang_, style)


def pipe_together(
    nlp: "Language",
    texts: "Iterable[str | Doc]",
    *,
    batch_size: int | None = None,
    n_process: int = 1,
) -> "list[Doc]":
    """Run a pipeline on the pieces of one document, whose short forms are resolved as a whole.

    Every other component sees a piece at a time, as in `nlp.pipe`, to which the options go.
    """
    from .component import Acromine
    from .entities import EntityLabeller

    if isinstance(texts, str):
        raise AcromineError("`pipe_together` takes the pieces of a document, not one string.")
    if not any(isinstance(component, Acromine) for _, component in nlp.pipeline):
        raise AcromineError('`pipe_together` needs the component: nlp.add_pipe("acromine").')

    def run(names: Iterable[str], pieces: Iterable[Any]) -> "list[Doc]":
        others = set(nlp.pipe_names).difference(names)
        return list(nlp.pipe(pieces, disable=others, batch_size=batch_size, n_process=n_process))

    def sees_all_pieces(pipe: tuple[str, Any]) -> bool:
        return isinstance(pipe[1], Acromine | EntityLabeller)

    docs: list[Any] = list(texts)
    if sees_all_pieces(nlp.pipeline[0]):
        docs = run((), docs)
    found = None
    for together, pipes in groupby(nlp.pipeline, sees_all_pieces):
        if not together:
            docs = run((name for name, _ in pipes), docs)
            continue
        for _, component in pipes:
            if isinstance(component, Acromine):
                found = component.annotate_pieces(docs)
            elif isinstance(component, EntityLabeller):
                component.label_pieces(docs, found)
    return docs
