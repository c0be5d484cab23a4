"""`expand`, for a Doc as well as for a string."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..errors import AcromineError
from ..resolving import expansion
from ..resolving.mention import Mention

if TYPE_CHECKING:
    from spacy.tokens import Doc


def expand(
    text: "str | Doc", mentions: Iterable[Mention] | None = None, *, lang: str = "en"
) -> expansion.Expansion:
    """Write out the short forms of a Doc, or of a string given its mentions."""
    if isinstance(text, str):
        if mentions is None:
            raise AcromineError("Give a string's mentions too: expand(text, resolver(text)).")
        return expansion.expand(text, mentions, lang)
    from .extensions import register_extensions

    register_extensions()
    return expansion.expand(
        text.text, text._.acronyms if mentions is None else mentions, text.lang_
    )
