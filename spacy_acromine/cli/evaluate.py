"""The `evaluate` and `train` commands."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..errors import AcromineError, file_error
from . import options
from .console import count, print_table, showing_progress
from .outputs import guard_output

if TYPE_CHECKING:
    from ..evaluation.gold import GoldDocument

Gold = Annotated[list[str], Argument(metavar="GOLD...", help="BioC XML files, folders or globs.")]


def evaluate(
    gold: Gold,
    dictionary: options.Dictionaries = None,
    as_json: options.AsJson = False,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Also write the JSON here.")
    ] = None,
    errors: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write the missed and spurious pairs: TSV, CSV or JSONL."),
    ] = None,
    min_score: Annotated[float | None, Option(help="Drop definitions that score lower.")] = None,
    weights: options.WeightsFile = None,
    lang: options.Lang = "en",
    function_words: options.FunctionWordsFile = None,
    force: options.Force = False,
) -> None:
    """Score the definitions found against gold ones: precision, recall and F1.

    Example: spacy-acromine evaluate gold.xml --errors errors.tsv
    """
    from ..dictionary.layers import dictionary_paths
    from ..evaluation import scores
    from ..evaluation.gold import read_gold
    from ..io.atomic import open_output, output_format
    from ..io.inputs import find_inputs
    from ..io.tables import table_format, write_table
    from ..resolve.resolver import Resolver

    paths, layers = find_inputs(gold), options.dictionary_layers(dictionary)
    inputs = [*paths, *dictionary_paths(layers), weights, function_words]
    for target in (output, errors):
        guard_output(target, inputs, force)
    if output and errors and os.path.realpath(output) == os.path.realpath(errors):
        raise file_error(output, "--output and --errors need a file each.")
    format = table_format(errors, "tsv" if output_format(errors) in ("", "txt") else None)
    resolver = Resolver(
        layers,
        min_score=min_score,
        lang=lang,
        function_words=function_words,
        weights=weights,
    )
    documents = dict(zip(_names(paths), map(read_gold, paths), strict=True))
    _require_pairs(document for each in documents.values() for document in each)
    results = {name: scores.evaluate(resolver, each) for name, each in documents.items()}
    by_file = {name: each for name, (each, _) in results.items()}
    total = scores.Scores(*map(sum, zip(*by_file.values(), strict=True)))
    report = total.as_dict() | {"files": {name: each.as_dict() for name, each in by_file.items()}}
    if errors is not None:
        mistakes = (mistake for _, found in results.values() for mistake in found)
        write_table(errors, scores.Mistake._fields, mistakes, format=format)
    if output is not None:
        with open_output(output) as file:
            print(json.dumps(report, indent=2), file=file)
    if as_json:
        print(json.dumps(report, indent=2))
        return
    rows = [*(by_file.items() if len(by_file) > 1 else ()), ("all", total)]
    print_table(
        ("Gold", "Precision", "Recall", "F1", "Right", "Found", "Expected"),
        [(name, each.precision, each.recall, each.f1, *each) for name, each in rows],
        digits=3,
    )


def _names(paths: list[Path]) -> list[str]:
    """Name files as they were typed, but keep the user's own folders out of saved scores."""
    if not any(path.is_absolute() for path in paths):
        return list(map(str, paths))
    shared = os.path.commonpath([os.path.abspath(path.parent) for path in paths])
    return [os.path.relpath(path, shared) for path in paths]


def train(
    gold: Gold,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The weights to write.")],
    corpus: Annotated[
        list[str] | None,
        Option(metavar="INPUT", help="Unlabelled text of the same field. Repeatable."),
    ] = None,
    quiet: options.Quiet = False,
    lang: options.Lang = "en",
    function_words: options.FunctionWordsFile = None,
    force: options.Force = False,
) -> None:
    """Train the scorer on gold definitions, for use with --weights.

    Example: spacy-acromine train gold.xml --corpus pubmed/ -o weights.json.gz
    """
    from ..evaluation.gold import read_gold
    from ..io.atomic import atomic_path
    from ..io.corpus import read_corpus
    from ..io.inputs import find_inputs
    from ..lang.function_words import load_language
    from ..training.run import train_weights

    paths = find_inputs(gold)
    texts = read_corpus(corpus) if corpus else None
    guard_output(output, [*paths, *(texts.paths if texts else ()), function_words], force)
    language = load_language(lang, function_words)
    documents = read_gold(paths)
    _require_pairs(documents)
    with showing_progress(quiet) as progress:
        weights = train_weights(documents, (each.text for each in texts or ()), language, progress)
        with atomic_path(output) as temporary:
            temporary.write_bytes(weights.to_bytes())
        progress.summarise(f"Trained on {count(len(documents), 'gold document')}", len(documents))


def _require_pairs(documents: Iterable["GoldDocument"]) -> None:
    if not any(document.pairs for document in documents):
        raise AcromineError(
            "The gold has no definitions. Each needs a <relation> whose nodes have the roles "
            "ShortForm and LongForm."
        )
