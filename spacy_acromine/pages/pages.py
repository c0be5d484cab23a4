"""Self-contained HTML pages: how one is written, and that of a candidate tree."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..io.atomic import open_output, output_format
from ..io.document import writable_text
from ..lang.language import STEP
from ..lang.tables import GREEK
from ..lang.words import PLAIN_WORD
from ..mining.settings import Settings
from ..paper.validation import KEPT, Judgement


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
    environment.globals["greek_names"] = {letter: name for name, letter in GREEK.items()}
    return environment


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
