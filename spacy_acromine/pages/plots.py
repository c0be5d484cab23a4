"""The precision and recall curves of term rankings."""

from collections.abc import Sequence
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import AcromineError, file_error
from ..evaluation.terms import Evaluation
from ..io.atomic import open_binary_output

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FORMATS = ("png", "svg", "pdf")
_PERCENTAGES = range(1, 101)
# Okabe and Ito's colours, which colour-blind readers can tell apart.
_STYLES = {
    "default": ("#D55E00", "-"),
    "pmod": ("#0072B2", "-"),
    "cvalue": ("#009E73", "--"),
    "ttest": ("#CC79A7", "-."),
    "frequency": ("#E69F00", ":"),
}


def plot_format(target: Path) -> str:
    """Give the format in which `plot_curves` would draw, or an error if it could not."""
    format = target.suffix[1:].lower()
    if format not in _FORMATS:
        raise file_error(target, f"a plot's name must end in one of: {', '.join(_FORMATS)}.")
    if find_spec("matplotlib") is None:
        raise AcromineError("A plot needs matplotlib: pip install 'spacy-acromine[plot]'")
    return format


def plot_curves(evaluations: Sequence[Evaluation], target: Path, title: str | None = None) -> None:
    """Draw precision above recall, by share of the list, in a column for each length."""
    format = plot_format(target)
    if not evaluations:
        raise file_error(target, "there are no candidates to plot. Lower --min-frequency.")
    from matplotlib.figure import Figure

    figure = Figure(figsize=(max(3.6 * len(evaluations), 6.5), 6), layout="constrained")
    grid = figure.subplots(2, len(evaluations), sharex=True, sharey=True, squeeze=False)
    for evaluation, (precision, recall) in zip(evaluations, grid.T, strict=True):
        _draw(evaluation, precision, recall)
    grid[0, 0].set_ylabel("Precision")
    grid[1, 0].set_ylabel("Recall")
    lines, names = grid[0, -1].get_legend_handles_labels()
    figure.legend(lines, names, loc="outside lower center", ncols=len(names), frameon=False)
    if title:
        figure.suptitle(title)
    # In memory, since matplotlib's PDF writer answers a full disk with an error of its own.
    content = BytesIO()
    figure.savefig(content, format=format, dpi=90)
    with open_binary_output(target) as stream:
        stream.write(content.getvalue())


def _draw(evaluation: Evaluation, precision: "Axes", recall: "Axes") -> None:
    for name, curve in evaluation.curves.items():
        colour, dashes = _STYLES[name]
        values = zip(*map(curve.at, _PERCENTAGES), strict=True)
        for axes, heights in zip((precision, recall), values, strict=True):
            axes.plot(_PERCENTAGES, heights, color=colour, linestyle=dashes, label=name)
    precision.axhline(evaluation.baseline, color="grey", linewidth=1, label="baseline")
    recall.plot([0, 100], [0, 1], color="grey", linewidth=1)
    words = "1 word" if evaluation.length == 1 else f"{evaluation.length} words"
    precision.set_title(f"{words}: {evaluation.reference.candidates:,} candidates")
    recall.set(xlabel="Share of the ranked list (%)", xlim=(0, 100), ylim=(0, 1.02))
    for axes in (precision, recall):
        axes.grid(alpha=0.25)
