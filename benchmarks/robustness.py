"""How many definitions change when real abstracts are wrapped, marked up or given citations."""

import html
import random
import re
import textwrap
from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from spacy_acromine import Mention, Resolver, read_corpus

from .measuring import print_table, split_medline

ABSTRACTS = 2000
WIDTH = 45

# Where citations go: before half of the spaced brackets, and at the end of half of the sentences.
_CITABLE = re.compile(r"(?<=\w)(?= \()|(?<=[a-z)])(?=\. [A-Z])")
_AFTER_WORD = re.compile(r"(?<=[a-z]{3})(?= \()|(?<=[a-z]{3}\.)(?= [A-Z])")
_LONG_WORD = re.compile(r"\b[A-Za-z]{4,}\b")
_BRACKETED = re.compile(r"(?<=\()[\w-]+(?=\))")
_MARKUP = re.compile(r"</?[ab]\b[^>]*>|\\[a-z]+")
_SYLLABLE_END = re.compile(r"[a-z]{2}[aeiou](?=[^aeiou\W\dA-Z_][aeiou][a-z]{2})")

Change = Callable[[str, random.Random], str]


def wrapped(text: str, _: random.Random) -> str:
    lines = text.split("\n")
    return "\n".join(textwrap.fill(line, WIDTH, break_long_words=False) for line in lines)


def hyphenated(text: str, _: random.Random) -> str:
    """Wrap as a typesetter does, who also breaks words after a vowel."""
    lines = []
    for rest in text.split("\n"):
        while len(rest) > WIDTH and (space := rest.rfind(" ", 1, WIDTH + 1)) > 0:
            syllable = _SYLLABLE_END.search(rest, space, WIDTH + 4)
            cut = syllable.end() if syllable else space
            lines.append(rest[:cut] + ("-" if syllable else ""))
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return "\n".join(lines)


def _emphasised(text: str, chance: random.Random, form: str, strong_form: str) -> str:
    """Mark up a fifth of the words, and half of those that fill a bracket."""
    text = _LONG_WORD.sub(lambda word: _perhaps(form, word[0], chance, 0.2), text)
    return _BRACKETED.sub(lambda word: _perhaps(strong_form, word[0], chance, 0.5), text)


def _perhaps(form: str, word: str, chance: random.Random, share: float) -> str:
    is_entity = word == "quot"
    return form.replace("@", word) if chance.random() < share and not is_entity else word


def in_html(text: str, chance: random.Random) -> str:
    marked = _emphasised(html.escape(text), chance, '<a href="/x">@</a>', "<b>@</b>")
    title, _, body = marked.partition("\n")
    return f"<h1>{title}</h1><p>{body.replace(' (', '&nbsp;(')}</p>"


def in_markdown(text: str, chance: random.Random) -> str:
    return "# " + _emphasised(text, chance, "*@*", "**@**").replace("\n", "\n\n")


def in_latex(text: str, chance: random.Random) -> str:
    marked = _emphasised(re.sub(r"[%&$#_{}]", r"\\\g<0>", text), chance, r"\emph{@}", r"\textsc{@}")
    title, _, body = marked.partition("\n")
    return f"\\section{{{title}}}\n{body.replace(' (', '~(')}"


def cited(mark: str, places: re.Pattern[str] = _CITABLE) -> Change:
    return lambda text, chance: places.sub(lambda _: mark if chance.random() < 0.5 else "", text)


CHANGES: dict[str, Change] = {
    f"Wrapped at {WIDTH} columns": wrapped,
    "The same, with words hyphenated": hyphenated,
    "HTML": in_html,
    "Markdown": in_markdown,
    "LaTeX": in_latex,
    "Citations as `[12]`": cited(" [12]"),
    "Citations as `(Okafor et al., 2009)`": cited(" (Okafor et al., 2009)"),
    "Citations as `<sup>12,13</sup>`": cited("<sup>12,13</sup>"),
    "Citations as `\\cite{key}`": cited("~\\cite{okafor09}"),
    "Citations as bare `12,13`, after words": cited("12,13", _AFTER_WORD),
    "No-break spaces": lambda text, _: text.replace(" ", "\xa0"),
}


def _pairs(mentions: list[Mention]) -> Counter[tuple[str, str]]:
    """Compare letters and digits only, since a hyphen at a line end is ambiguous."""
    return Counter(
        (_letters(each.short_form), _letters(each.canonical))
        for each in mentions
        if each.is_definition
    )


def _letters(form: str) -> str:
    return "".join(filter(str.isalnum, html.unescape(_MARKUP.sub("", form)))).lower()


def run(data: Path) -> None:
    texts = [each.text for each in islice(read_corpus(split_medline(data)[1]), ABSTRACTS)]
    resolver = Resolver()
    clean = list(map(_pairs, resolver.pipe(texts)))
    total = sum(pairs.total() for pairs in clean)
    rows = []
    for name, change in CHANGES.items():
        chance = random.Random(0)
        found = map(_pairs, resolver.pipe(change(text, chance) for text in texts))
        # A definition that is read otherwise is both lost and gained, and counts once.
        changed = sum(
            max((before - after).total(), (after - before).total())
            for before, after in zip(clean, found, strict=True)
        )
        rows.append((name, changed, f"{changed / total:.2%}"))
    title = f"Changes to the {total:,} definitions of {len(texts):,} abstracts"
    print_table(title, ["Text", "Definitions changed", "Share"], rows)
