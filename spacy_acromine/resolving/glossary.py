"""The user's own pairs."""

from collections.abc import Mapping
from os import PathLike

GlossarySource = Mapping[str, str] | str | PathLike[str] | None


def load_glossary(source: GlossarySource) -> dict[str, str]:
    """Give a glossary as a plain mapping from short to long forms."""
    return dict(source) if isinstance(source, Mapping) else {}
