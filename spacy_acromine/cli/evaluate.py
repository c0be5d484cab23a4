"""The `evaluate` and `train` commands."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from . import options
from .console import count, showing_progress
from .screen import print_table

Gold = Annotated[list[str], Argument(metavar="GOLD...", help="BioC XML files, folders or globs.")]


def evaluate(
    gold: Gold,
    dictionary: options.DictionaryOrNone = "builtin",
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
) -> None:
    """Score the definitions found against gold ones: precision, recall and F1.

    Example: spacy-acromine evaluate gold.xml --errors errors.tsv
    """
    from ..corpus.inputs import find_inputs
    from ..evaluation import scores
    from ..evaluation.gold import read_gold
    from ..files.atomic import open_output, output_format, refuse_overwriting
    from ..files.tables import write_table
    from ..resolving.resolver import Resolver

    paths = find_inputs(gold)
    for target in (output, errors):
        refuse_overwriting(
            target, [*paths, *map(Path, filter(None, (dictionary, weights, function_words)))]
        )
    resolver = Resolver(
        options.dictionary_setting(dictionary),
        min_score=min_score,
        lang=lang,
        function_words=function_words,
        weights=weights,
    )
    results = {str(path): scores.evaluate(resolver, read_gold(path)) for path in paths}
    by_file = {name: each for name, (each, _) in results.items()}
    total = scores.Scores(*map(sum, zip(*by_file.values(), strict=True)))
    report = total.as_dict() | {"files": {name: each.as_dict() for name, each in by_file.items()}}
    if errors is not None:
        mistakes = (mistake for _, found in results.values() for mistake in found)
        format = "tsv" if output_format(errors) in ("", "txt") else None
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
) -> None:
    """Train the scorer on gold definitions, for use with --weights.

    Example: spacy-acromine train gold.xml --corpus pubmed/ -o weights.json.gz
    """
    from ..corpus.inputs import find_inputs
    from ..corpus.reading import read_corpus
    from ..evaluation.gold import read_gold
    from ..evaluation.training import train_weights
    from ..files.atomic import atomic_path, refuse_overwriting
    from ..text.normaliser import get_normaliser

    refuse_overwriting(output, find_inputs([*gold, *(corpus or ())]))
    normaliser = get_normaliser(lang, function_words)
    documents = read_gold(gold)
    texts = (document.text for document in read_corpus(corpus)) if corpus else ()
    with showing_progress(quiet) as progress, atomic_path(output) as temporary:
        temporary.write_bytes(train_weights(documents, texts, normaliser, progress).to_bytes())
        progress.summarise(f"Trained on {count(len(documents), 'gold document')}", len(documents))
