"""The page that shows a short form's tree of candidates."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..language.normaliser import STEP
from ..language.words import PLAIN_WORD
from ..mining.settings import Settings
from ..paper.validation import KEPT, Judgement
from .html import write_page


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
