"""Self-contained HTML pages: how one is written, and those of a dictionary and of a tree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..dictionary.dictionary import Dictionary, store_of
from ..dictionary.entries import Profile, Sense
from ..io.atomic import open_output, output_format
from ..io.document import writable_text
from ..lang.language import STEP
from ..lang.tables import GREEK
from ..lang.words import PLAIN_WORD, WORD, fold_word
from ..mining.settings import Settings
from ..paper.validation import KEPT, Judgement

_CONTEXT_WORDS = 8
_GREEK_NAMES = {ord(letter): name for name, letter in GREEK.items()}
_SPACED_GREEK_NAMES = {letter: f" {name} " for letter, name in _GREEK_NAMES.items()}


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
        loader=PackageLoader("spacy_acromine.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def write_dictionary_page(target: Path, dictionary: Dictionary) -> None:
    """Write every sense, with its variants, its typical context words and its keys for search."""
    store = store_of(dictionary)
    # The page has no stemmer, so it gets each word's stem. These come after the entries.
    stems: dict[str, str] = {}

    def long_key(wording: str) -> str:
        words = WORD.findall(wording.lower().translate(_SPACED_GREEK_NAMES))
        stems.update((fold_word(word), store.language.stems[word]) for word in words)
        return " ".join(store.language.stems[word] for word in words)

    def entries() -> Iterator[tuple[Any, Any]]:
        for key in store.keys():  # noqa: SIM118
            if senses := store.senses(key):
                long_keys = [
                    " | ".join(dict.fromkeys(long_key(each.long_form) for each in sense.variants))
                    for sense in senses
                ]
                searched = key.translate(_GREEK_NAMES), long_keys, [each.count for each in senses]
                yield searched, list(map(_sense_row, senses, store.profiles(key)))

    names = {letter: name for name, letter in GREEK.items()}
    values = {"info": dictionary.info(), "greek_names": names, "stems": stems}
    write_page(target, "dictionary.html", entries=entries(), **values)


def _sense_row(sense: Sense, profile: Profile) -> tuple[Any, ...]:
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
