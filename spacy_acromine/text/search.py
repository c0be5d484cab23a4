"""Finding a long form in running text."""

from .words import HYPHENS

_AS_SPACES = dict.fromkeys(HYPHENS + "\n\xa0", " ") | {"’": "'"}


def flatten(text: str) -> str:
    """Lower the case and make hyphens spaces, keeping every offset."""
    lowered = text.lower()
    if len(lowered) != len(text):
        lowered = "".join([character.lower()[0] for character in text])
    for mark, plain in _AS_SPACES.items():
        lowered = lowered.replace(mark, plain)
    return lowered


def find_phrase(flat_text: str, flat_phrase: str) -> tuple[int, int] | None:
    """Find whole words in a flattened text, with or without a last `s`."""
    stem = flat_phrase.removesuffix("s")
    start = flat_text.find(stem)
    while start >= 0 and stem:
        end = start + len(stem)
        end += flat_text[end : end + 1] == "s"
        if not (flat_text[start - 1 : start].isalnum() or flat_text[end : end + 1].isalnum()):
            return start, end
        start = flat_text.find(stem, start + 1)
    return None
