"""The paper's Table 2, for any short form."""

from dataclasses import replace

from ..errors import AcromineError
from ..jobs.progress import Progress
from ..jobs.runner import open_runner
from ..jobs.workdir import open_work_dir, work_dir_errors
from ..paper.validation import Judgement
from ..text.short_forms import short_key
from .paper import judge_candidates
from .run import Texts, scan_sites
from .settings import Settings
from .site_files import bucket_of
from .site_table import open_site_table

EXPLAINED_METHODS = ("pm+sh", "pm", "cv+sh", "fq+sh")


def explain(
    short_form: str, texts: Texts, settings: Settings, jobs: int | None, progress: Progress
) -> list[Judgement]:
    """Judge every candidate of a short form, best score first."""
    if settings.method not in EXPLAINED_METHODS:
        raise AcromineError(
            f"The method {settings.method!r} gives no verdicts on a candidate tree. "
            f"Use one of: {', '.join(EXPLAINED_METHODS)}."
        )
    key = short_key(short_form)
    settings = replace(settings, only_key=key)
    buckets = range(bucket_of(key), bucket_of(key) + 1)
    with open_work_dir(None) as folder, open_runner(jobs) as runner:
        scan = scan_sites(texts, settings, runner, folder, progress)
        with (
            work_dir_errors(folder),
            open_site_table(scan.parts, buckets, folder / "sites") as table,
        ):
            judged = judge_candidates(table, key, settings, hopeless_too=True)
    return [judgement for judgement, _ in judged]
