"""Self-contained HTML pages: annotated documents, a dictionary, and a tree of candidates."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..atomic import open_output, output_format
from ..dictionary.dictionary import Dictionary, store_of
from ..dictionary.entries import Profile, Sense
from ..language.normaliser import STEP
from ..language.words import PLAIN_WORD, tidy
from ..mining.settings import Settings
from ..paper.validation import KEPT, Judgement
from ..readers.document import Document, writable_text
from ..resolving.mention import Mention, Source
from ..text.short_forms import short_key


def is_page(target: Path | None) -> bool:
    """Say whether an output's name asks for HTML."""
    return output_format(target) in ("html", "htm")


def write_page(target: Path, template: str, **values: Any) -> None:
    """Write atomically, taking from the iterables among `values` only as the page needs them."""
    pieces = _environment().get_template(template).generate(values)
    with open_output(target) as file:
        file.writelines(map(writable_text, pieces))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("spacy_acromine.writers"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


_SOURCES: dict[Source, str] = {
    "dictionary": "defined here, a known pair",
    "letters": "defined here, found by its letters",
    "context": "inferred from the context",
    "glossary": "from your glossary",
}


class _Piece(NamedTuple):
    text: str
    mention: Mention | None = None
    in_long_form: bool = False


def write_documents_page(
    target: Path, documents: Iterable[tuple[Document, Sequence[Mention]]]
) -> None:
    """Write documents with their mentions marked and a glossary for each, one at a time."""
    sections = (
        (document.id, _pieces(document.text, mentions), _glossary(mentions))
        for document, mentions in documents
    )
    write_page(target, "documents.html", documents=sections, sources=_SOURCES)


def _pieces(text: str, mentions: Sequence[Mention]) -> Iterator[_Piece]:
    """Cut a text into mentions and what lies between. Of two that overlap, the first is marked."""
    in_long_form = bytearray(len(text))
    for mention in mentions:
        start, end = mention.long_start_char, mention.long_end_char
        if mention.is_definition and start is not None and end is not None:
            in_long_form[start:end] = b"\1" * (end - start)

    def between(start: int, end: int) -> Iterator[_Piece]:
        while start < end:
            inside = bool(in_long_form[start])
            change = in_long_form.find(not inside, start, end)
            stop = end if change < 0 else change
            yield _Piece(text[start:stop], in_long_form=inside)
            start = stop

    position = 0
    for mention in sorted(mentions, key=lambda each: (each.start_char, -each.end_char)):
        if mention.start_char >= position:
            yield from between(position, mention.start_char)
            position = mention.end_char
            yield _Piece(text[mention.start_char : position], mention)
    yield from between(position, len(text))


def _glossary(mentions: Sequence[Mention]) -> list[tuple[Mention, int]]:
    """Give the first mention of each sense and the number of its mentions, by short form."""
    firsts: dict[tuple[str, str, Source], Mention] = {}
    counts: Counter[tuple[str, str, Source]] = Counter()
    for mention in mentions:
        sense = short_key(mention.short_form), tidy(mention.canonical).lower(), mention.source
        firsts.setdefault(sense, mention)
        counts[sense] += 1
    return [(firsts[sense], counts[sense]) for sense in sorted(firsts, key=lambda each: each[0])]


_CONTEXT_WORDS = 8


def write_dictionary_page(target: Path, dictionary: Dictionary) -> None:
    """Write every sense, with its variants and its most typical context words."""
    store = store_of(dictionary)
    entries = (
        (key, list(map(_row, senses, store.profiles(key))))
        for key in store.keys()  # noqa: SIM118
        if (senses := store.senses(key))
    )
    write_page(target, "dictionary.html", info=dictionary.info(), entries=entries)


def _row(sense: Sense, profile: Profile) -> tuple[Any, ...]:
    """Give a sense in the order that dictionary.js reads."""
    own_words = sense.long_form.lower().replace("-", " ").split()
    words = islice((word for word in profile if word not in own_words), _CONTEXT_WORDS)
    variants = sense.variants if len(sense.variants) > 1 else ()
    wording = sense.short_form, sense.long_form
    return *wording, sense.count, sense.score, sense.kind, variants, ", ".join(words)


def write_tree_page(
    target: Path, short_form: str, judgements: Sequence[Judgement], settings: Settings
) -> None:
    """Write the judged candidates, given best score first, as the tree that they form."""
    candidates = [judgement.candidate for judgement in judgements]
    indexes = {candidate.path: index for index, candidate in enumerate(candidates)}
    verdicts = Counter(judgement.verdict for judgement in judgements)
    write_page(
        target,
        "tree.html",
        short_form=short_form,
        method=settings.method,
        threshold=settings.threshold,
        sites=sum(each.frequency for each in candidates if STEP not in each.path),
        kept=sum(verdicts[verdict] for verdict in KEPT),
        verdicts=verdicts.items(),
        nodes=[_node(judgement, indexes) for judgement in judgements],
    )


def _node(judgement: Judgement, indexes: dict[str, int]) -> tuple[Any, ...]:
    """Give a candidate in the order that tree.js reads."""
    candidate = judgement.candidate
    parent_path, _, last_step = candidate.path.rpartition(STEP)
    inherited_words = list(PLAIN_WORD.finditer(candidate.long_form))[len(last_step.split()) :]
    cut = inherited_words[0].start() if inherited_words else len(candidate.long_form)
    return (
        indexes.get(parent_path),
        candidate.long_form[:cut],
        candidate.long_form[cut:],
        candidate.frequency,
        round(candidate.score, 3),
        judgement.verdict,
        judgement.verdict in KEPT,
        judgement.reason,
    )
