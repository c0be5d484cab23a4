"""Small corpora, and a scan whose parts hold the very texts that the step was given."""

import json
import shutil
from pathlib import Path

from spacy_acromine import read_corpus
from spacy_acromine.jobs.progress import Progress
from spacy_acromine.jobs.runner import open_runner
from spacy_acromine.jobs.scanning import scan_corpus
from spacy_acromine.jobs.workdir import open_work_dir
from tests.jobs.steps import keep_texts


def make_texts(name, count, length=1000):
    return [f"{name} {n} ".ljust(length, "x") for n in range(count)]


def write_jsonl(path, texts):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return texts


def write_pubmed(path, records):
    """Write (PMID, title) pairs. A PMID may be (number, version); a title of None deletes."""
    elements = []
    for key, title in records:
        number, version = key if isinstance(key, tuple) else (key, 1)
        pmid = f'<PMID Version="{version}">{number}</PMID>'
        elements.append(
            f"<DeleteCitation>{pmid}</DeleteCitation>"
            if title is None
            else f"<PubmedArticle><MedlineCitation>{pmid}<Article>"
            f"<ArticleTitle>{title}</ArticleTitle></Article></MedlineCitation></PubmedArticle>"
        )
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(["<PubmedArticleSet>", *elements, "</PubmedArticleSet>"]))


def scan(texts, work_dir, step=keep_texts, *, settings=None, progress=None, **engine):
    with open_work_dir(work_dir) as folder, open_runner(**(engine or {"jobs": 1})) as runner:
        return scan_corpus(
            texts,
            step,
            settings=settings or {},
            runner=runner,
            work_dir=folder,
            progress=progress or Progress(),
        )


def part_texts(part):
    return json.loads((part.folder / "texts.json").read_text())


def live_texts(result):
    texts = []
    for part in result.parts:
        superseded = set(part.superseded().tolist())
        assert len(part_texts(part)) == part.documents
        texts += [text for n, text in enumerate(part_texts(part)) if n not in superseded]
    assert len(texts) == result.documents
    return sorted(texts)


def step_calls(work_dir):
    """Give the random name that each call of the step left in the work directory."""
    return {path.read_text() for path in work_dir.rglob("call")}


def unpack_first_release(folder):
    """Unpack the inputs `in` and the `work` that release 0.1.0 left after scanning them.

    It holds a scan whose step kept its texts, and one of `rank_terms`.
    """
    shutil.unpack_archive(Path(__file__).parent / "saved" / "work-version-1.zip", folder)
    for file in folder.rglob("plan.json"):
        plan = json.loads(file.read_text())
        path = folder.resolve() / "in" / plan["files"][0][0]
        status = path.stat()
        plan["files"] = [[str(path), f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"]]
        file.write_text(json.dumps(plan))
    return read_corpus(folder / "in"), folder / "work"
