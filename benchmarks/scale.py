"""Mining and annotating whole corpora: time and memory as the corpus grows."""

import gc
import gzip
import json
import re
import string
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import Any

from typer.testing import CliRunner

from spacy_acromine import Dictionary, Resolver, expand, read_corpus
from spacy_acromine.batch.annotating import Step
from spacy_acromine.batch.annotators import Settings
from spacy_acromine.batch.formats import choose_format
from spacy_acromine.cli.app import app
from spacy_acromine.detect.sites import find_paper_sites
from spacy_acromine.dictionary.entries import Provenance, Record, Sense, Variant
from spacy_acromine.dictionary.writing import write_file
from spacy_acromine.io.document import Record as InputRecord
from spacy_acromine.lang.language import get_language
from spacy_acromine.text.text import Text

from .measuring import JOBS, RACES, Cost, measure_command, print_table, read_texts, seconds
from .peers import pyab3p_finder, silenced

COPIES = 10
SMALL_CORPUS = 1_000
LONG_DOCUMENT = 300_000


def run(data: Path) -> None:
    medline = data / "medline"
    texts = read_texts(medline)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        mine = partial(measure_command, "mine", "-o", folder / "out.acromine")
        annotate = partial(measure_command, "annotate", "-o", folder / "out.jsonl")
        races = [(_pyab3p_pass(texts), mine(medline)) for _ in range(RACES)]
        races.sort(key=lambda race: race[1].seconds / race[0])
        ratios = [f"{cost.seconds / peer:.2f}" for peer, cost in races]
        one_pass, once = races[RACES // 2]
        mine(medline, "--work-dir", folder / "work")
        kept = sum(path.stat().st_size for path in (folder / "work").rglob("*")) / 1e6
        tenfold = _write_copies(texts, folder / "tenfold")
        many = mine(tenfold)
        size = (folder / "out.acromine").stat().st_size / 1e6
        broad = mine(medline, data / "corpus")
        sizes = [len(each.text) for each in read_corpus([medline, data / "corpus"])]
        growth = sum(sizes) / sum(map(len, texts))
        alone, together = annotate(medline, jobs=1), annotate(medline)
        rows = [
            ["pyab3p, one core", f"{len(texts):,}", f"{one_pass:.0f} s", "", ""],
            _row(
                f"`mine`, {JOBS} jobs",
                len(texts),
                once,
                f"{ratios[RACES // 2]} of pyab3p's time ({ratios[0]} to {ratios[-1]})",
            ),
            _row(
                f"`mine`, {JOBS} jobs",
                COPIES * len(texts),
                many,
                f"{many.seconds / once.seconds:.1f} times as long",
            ),
            _row(
                "The same, on the built-in dictionary's corpus",
                len(sizes),
                broad,
                f"{broad.seconds / once.seconds:.1f} times as long for {growth:.1f} times the text",
            ),
            _row("`annotate`, 1 job", len(texts), alone),
            _row(
                f"`annotate`, {JOBS} jobs",
                len(texts),
                together,
                f"{alone.seconds / together.seconds:.2f} times as fast",
            ),
        ]
        print_table(
            "Whole corpora",
            ["Run", "Documents", "Wall time", "Peak memory a process", "Ratio"],
            rows,
        )
        print(f"Work directory, first run: {kept:.0f} MB. Dictionary, second run: {size:.0f} MB.\n")

        _write_corpus(texts[:SMALL_CORPUS], folder / "small.jsonl.gz")
        _report_adeft(texts[:SMALL_CORPUS], mine(folder / "small.jsonl.gz").seconds)
        _report_lookup(folder / "million.acromine")
    report_long_documents(texts)


def report_long_documents(texts: list[str]) -> None:
    """Time one document and one of ten times its length, each in a process that saw neither."""
    whole = "\n\n".join(texts[: LONG_DOCUMENT // 50])
    parts = [whole[n * LONG_DOCUMENT : (n + 1) * LONG_DOCUMENT] for n in range(COPIES)]
    # Other text, which loads the tables that a first long text needs.
    warm_up = whole[-LONG_DOCUMENT:]
    rows = []
    for name in _LONG_TASKS:
        # The mean of several parts, since they differ in how much they define.
        short = fmean(_in_new_process(name, warm_up, part) for part in parts[::4])
        long = min(_in_new_process(name, warm_up, "".join(parts)) for _ in range(2))
        rows.append([name, f"{short:.2f} s", f"{long:.2f} s", f"{long / short:.1f}"])
    sizes = [f"{times * LONG_DOCUMENT:,} characters" for times in (1, COPIES)]
    print_table("One long document, CPU time", ["Task", *sizes, "Ratio"], rows)


def _component(text: str) -> Callable[[], object]:
    import spacy

    nlp = spacy.blank("en")
    nlp.max_length = len(text) + 1
    component = nlp.add_pipe("acromine")
    return partial(component, nlp.make_doc(text))


def _annotate(text: str, **options: Any) -> Callable[[], object]:
    step = Step(settings := Settings(**options), choose_format(Path("-"), settings))
    step.prepare()
    return partial(step, [[InputRecord("long", text)]])


def _expand(text: str) -> Callable[[], object]:
    resolver = Resolver()
    return lambda: expand(text, resolver(text))


_LONG_TASKS: dict[str, Callable[[str], Callable[[], object]]] = {
    "The component": _component,
    "`annotate`": _annotate,
    "`annotate --infer`": partial(_annotate, component={"infer_undefined": True}),
    "`expand`": _expand,
    "`check`": lambda text: partial(CliRunner().invoke, app, ["check", "-", "--json"], text),
}


def _in_new_process(task: str, warm_up: str, text: str) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_cpu_seconds, task, warm_up, text).result()


def _cpu_seconds(task: str, warm_up: str, text: str) -> float:
    _LONG_TASKS[task](warm_up)()
    work = _LONG_TASKS[task](text)
    gc.collect()
    began = time.process_time()
    work()
    return time.process_time() - began


def _pyab3p_pass(texts: list[str]) -> float:
    with silenced():
        return seconds(partial(list, map(pyab3p_finder(), texts)))


def _row(name: str, documents: int, cost: Cost, ratio: str = "") -> list[str]:
    return [name, f"{documents:,}", f"{cost.seconds:.0f} s", f"{cost.megabytes:.0f} MB", ratio]


def _write_copies(texts: list[str], folder: Path) -> Path:
    """In every other copy, swap letters in the long words and the acronyms to make new ones."""
    folder.mkdir()
    changing = re.compile(r"\b(?:[a-z]{8,}|[A-Z]{3,})\b")
    for copy in range(COPIES):
        swap = str.maketrans("eu" + "EU", "abcdf"[copy // 2] + "o" + "ABCDF"[copy // 2] + "O")
        alter = partial(changing.sub, lambda word, swap=swap: word[0].translate(swap))
        _write_corpus(list(map(alter, texts)) if copy % 2 else texts, folder / f"{copy}.jsonl.gz")
    return folder


def _write_corpus(texts: list[str], path: Path) -> None:
    with gzip.open(path, "wt", compresslevel=1) as file:
        file.writelines(json.dumps({"text": text}) + "\n" for text in texts)


def _report_adeft(texts: list[str], ours: float) -> None:
    from adeft.discover import AdeftMiner

    short_forms = {
        site.short_form for text in texts for site in find_paper_sites(Text(text, get_language()))
    }
    # Adeft reads a short form as a regular expression.
    short_forms = {form for form in short_forms if re.fullmatch(r"[\w -]+", form)}

    # Adeft is spared the texts that lack the short form, and the search for those that hold it.
    holding = {form: [text for text in texts if f"({form})" in text] for form in short_forms}

    def mine_each() -> None:
        for form, its_texts in holding.items():
            miner = AdeftMiner(form)
            miner.process_texts(its_texts)
            # Adeft raises this when it found no candidate.
            with suppress(AttributeError):
                miner.get_longforms()

    taken = seconds(mine_each)
    rows = [
        [f"`mine`, {JOBS} jobs, start-up included", f"{ours:.1f} s", "1"],
        ["Adeft, one miner a short form", f"{taken:.0f} s", f"{taken / ours:.0f}"],
    ]
    print_table(
        f"All {len(short_forms):,} short forms of {len(texts):,} abstracts",
        ["Tool", "Time", "Ratio"],
        rows,
    )


def _report_lookup(path: Path) -> None:
    def entries() -> Iterator[Record]:
        for letters in product(string.ascii_lowercase[:10], repeat=6):
            short_form, long_form = "".join(letters).upper(), " ".join(each * 5 for each in letters)
            sense = Sense(short_form, long_form, 1, 1.0, (Variant(short_form, long_form, 1),))
            yield Record(short_form.lower(), (sense,), ({},))

    write_file(path, entries(), Provenance("import", "en", ("the",)))
    taken = seconds(lambda: Dictionary.open(path).lookup("FACADE")[0])
    print(f"Opening {len(Dictionary.open(path)):,} pairs and looking one up: {taken:.4f} s.\n")
