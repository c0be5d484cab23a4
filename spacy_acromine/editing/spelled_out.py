"""Finding a long form that is written out again, though the text has given it a short form."""

from collections.abc import Iterator
from typing import Any

from ..lang.words import WORD
from ..text.text import Text
from .uses import Use


def find_spelled_out(
    text: Text, wanted: list[Use], definitions: list[Use]
) -> Iterator[tuple[int, int, Use]]:
    """Yield the start and end of each long form of `wanted` that is part of no definition."""
    language = text.language
    # A tree of words, in which a definition stands under `None`.
    tree: dict[str | None, Any] = {}
    for use in wanted:
        long_form = use.long_form
        for wording in (long_form, language.singular(long_form), language.plural(long_form)):
            node = tree
            for word in language.words(wording):
                node = node.setdefault(word.letters, {})
            node.setdefault(None, use)
    defining = bytearray(len(text.clean))
    for mention in (use.mention for use in definitions if use.mention):
        start, end = mention.long_start_char or 0, mention.long_end_char or 0
        defining[start:end] = b"\1" * (end - start)
    words = list(WORD.finditer(text.clean)) if tree else []
    covered = 0
    for first, opening in enumerate(words):
        node, longest, index = tree, None, first
        while index < len(words) and (node := node.get(language.word(words[index][0]).letters, {})):
            longest = (words[index].end(), node[None]) if None in node else longest
            index += 1
        if longest and opening.start() >= covered:
            start, (covered, use) = opening.start(), longest
            is_whole = text.sentence_start(covered) <= start
            is_glossed = text.clean.startswith(f" ({use.form.singular}", covered)
            if start > use.end and is_whole and not (is_glossed or any(defining[start:covered])):
                yield start, covered, use
