"""What the `terms` command prints."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .console import count, print_table

if TYPE_CHECKING:
    from ..evaluation.terms import Evaluation
    from ..terms.explaining import Explanation
    from ..terms.term import Term


def print_terms(ranked: Sequence["Term"]) -> None:
    print_table(
        ["Term", "Length", "Frequency", "Score", "Short forms"],
        [(t.term, t.length, t.frequency, t.score, ", ".join(t.short_forms)) for t in ranked],
    )


def print_explanation(found: "Explanation") -> None:
    print(f"Phrase: {found.phrase}")
    print(f"Frequency: {found.frequency:,} ({found.total_frequency:,} with nested occurrences)")
    short_forms = f" ({', '.join(found.short_forms)})" if found.short_forms else ""
    print(f"Definitions: {found.definitions:,}{short_forms}\n")
    print_table(["k", "Selection", "Frequency", "Modifiability"], found.selections, digits=6)
    print()
    for k, modifiability in found.modifiabilities.items():
        print(f"mod_{k} = {modifiability:.4g}")
    print(f"P-Mod = {found.p_mod:.4g} (score {found.log_p_mod:.2f}, its natural logarithm)")


def print_evaluations(evaluations: Sequence["Evaluation"]) -> None:
    from ..evaluation.terms import PERCENTAGES

    for each in evaluations:
        print(
            f"{each.length} words, frequency {each.cut_off} or more: "
            f"{count(each.candidates, 'candidate')}, {count(each.true_terms, 'true term')}\n"
        )
        curves = each.curves.values()
        rows = [("Average precision", *(c.average_precision for c in curves), each.baseline)]
        rows += [
            (f"Precision at {share}%", *(c.at(share)[0] for c in curves), each.baseline)
            for share in PERCENTAGES
        ]
        rows += [
            (f"Recall at {share}%", *(c.at(share)[1] for c in curves), share / 100)
            for share in PERCENTAGES
        ]
        print_table(["", *each.curves, "baseline"], rows, digits=3)
        print()
