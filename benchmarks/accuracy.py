"""Finding definitions: F1 beside the peers, and how well `score` is calibrated."""

import json
from collections.abc import Sequence
from pathlib import Path

from spacy_acromine import Mention, Resolver
from spacy_acromine.detect.weights import load_weights
from spacy_acromine.evaluation.gold import GoldDocument, normal_pair, read_gold
from spacy_acromine.evaluation.scores import Scores, score_sets

from .measuring import print_table
from .peers import PEERS, Finder, silenced
from .weights import make_trainer

FOLDS = 5
OTHER_DOMAINS = {
    "english-scientific": "en",
    "english-legal": "en",
    "spanish": "es",
    "french": "fr",
    "danish": "da",
}
CASES = Path(__file__).parents[1] / "tests" / "resolve" / "definitions.jsonl"
OURS = {"spacy-acromine": "builtin", "spacy-acromine, no dictionary": None}

Pairs = list[tuple[str, str]]


def run(data: Path) -> None:
    train = read_gold(data / "gold" / "train")
    tests = [
        read_gold(data / "gold" / "test" / f"{name}.xml")
        for name in ("schwartz-hearst", "medstract")
    ]
    held_out = _cross_validate(data, train)
    rows, other_rows = [], []
    for name, dictionary in OURS.items():
        find = _finder(Resolver(dictionary))
        finders = {
            lang: _finder(Resolver(dictionary, lang=lang)) for lang in OTHER_DOMAINS.values()
        }
        cross_validated = _score(train, [_pairs(each) for each in held_out[name]])
        rows.append(
            [
                name,
                cross_validated.f1,
                *_test_scores(find, tests),
                _cases(find, Resolver(dictionary)),
            ]
        )
        other_rows.append([name, *_other_domains(data, finders)])
    with silenced():
        for name, make_finder in PEERS.items():
            find = make_finder()
            on_train = _score(train, [find(document.text) for document in train])
            rows.append([name, on_train.f1, *_test_scores(find, tests), _cases(find)])
            other_rows.append(
                [name, *_other_domains(data, dict.fromkeys(OTHER_DOMAINS.values(), find))]
            )
    headings = [
        "Training sets",
        "Schwartz-Hearst",
        "MEDSTRACT",
        "Both test sets",
        "Precision",
        "Recall",
    ]
    print_table("Definitions: F1", ["Tool", *headings, "Hard cases"], rows)
    print_table("Other domains: long-form F1", ["Tool", *OTHER_DOMAINS], other_rows)

    test, resolver = [*tests[0], *tests[1]], Resolver()
    by_fifth = zip(
        _calibration(train, held_out["spacy-acromine"]),
        _calibration(test, [resolver(document.text) for document in test]),
        strict=True,
    )
    columns = [
        f"{part}: {column}"
        for part in ("Training", "Test")
        for column in ("answers", "mean score", "precision")
    ]
    rows = [
        [f"{index / 5:.1f} to {(index + 1) / 5:.1f}", *left, *right]
        for index, (left, right) in enumerate(by_fifth)
    ]
    print_table("Calibration", ["Score", *columns], rows)


def _cross_validate(data: Path, gold: Sequence[GoldDocument]) -> dict[str, list[list[Mention]]]:
    """Resolve each training document with a network and a dictionary that never saw its labels."""
    trainer, lexicon = make_trainer(data), load_weights().lexicon
    examples = trainer.examples(lexicon)
    results: dict[str, list[list[Mention]]] = {name: [[]] * len(gold) for name in OURS}
    for fold in range(FOLDS):
        unseen = range(fold, len(gold), FOLDS)
        seen = [each for index, each in enumerate(examples) if index not in unseen]
        weights = trainer.fit(lexicon, seen)
        for name, source in OURS.items():
            resolvers = [
                Resolver(source and each.mined, weights=weights) for each in trainer.attested
            ]
            for index in unseen:
                results[name][index] = resolvers[index % len(resolvers)](gold[index].text)
    return results


def _pairs(mentions: Sequence[Mention]) -> Pairs:
    return [(each.short_form, each.long_form) for each in mentions if each.is_definition]


def _finder(resolver: Resolver) -> Finder:
    return lambda text: _pairs(resolver(text))


def _score(gold: Sequence[GoldDocument], found: Sequence[Pairs]) -> Scores:
    return score_sets(
        ({normal_pair(*pair) for pair in pairs}, document.pairs)
        for pairs, document in zip(found, gold, strict=True)
    )


def _test_scores(find: Finder, tests: list[list[GoldDocument]]) -> list[float]:
    scores = [_score(gold, [find(document.text) for document in gold]) for gold in tests]
    both = Scores(*map(sum, zip(*scores, strict=True)))
    return [*(each.f1 for each in scores), both.f1, both.precision, both.recall]


def _other_domains(data: Path, finders: dict[str, Finder]) -> list[float]:
    def normal(long_form: str) -> str:
        return normal_pair("", long_form)[1]

    results = []
    for name, lang in OTHER_DOMAINS.items():
        items = json.loads((data / "gold" / "other-domains" / f"sdu22-{name}.json").read_bytes())
        found = ({normal(long) for _, long in finders[lang](item["text"])} for item in items)
        gold = ({normal(item["text"][a:b]) for a, b in item["long-forms"]} for item in items)
        results.append(score_sets(zip(found, gold, strict=True)).f1)
    return results


def _cases(find: Finder, resolver: Resolver | None = None) -> str:
    """Count the hard cases that come out right. Only ours must get the mentions right too."""
    cases = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
    right = 0
    for case in cases:
        is_right = set(find(case["text"])) == set(map(tuple, case["pairs"]))
        if resolver is not None and "mentions" in case:
            mentions = [[each.short_form, each.long_form] for each in resolver(case["text"])]
            is_right = is_right and mentions == case["mentions"]
        right += is_right
    return f"{right} of {len(cases)}"


def _calibration(
    gold: Sequence[GoldDocument], found: Sequence[Sequence[Mention]]
) -> list[list[object]]:
    fifths: list[list[tuple[float, bool]]] = [[] for _ in range(5)]
    for document, mentions in zip(gold, found, strict=True):
        for each in mentions:
            if each.is_definition:
                is_right = normal_pair(each.short_form, each.long_form) in document.pairs
                fifths[min(int(each.score * 5), 4)].append((each.score, is_right))
    return [
        [len(fifth), *(sum(column) / len(fifth) for column in zip(*fifth, strict=True))]
        if fifth
        else [0, "", ""]
        for fifth in fifths
    ]
