"""Keeping an output from replacing someone's text, as `-o *.tex` would."""

from collections.abc import Iterable
from pathlib import Path

from ..errors import file_error
from ..io.atomic import check_output, is_stored, output_format, refuse_overwriting
from ..io.own_files import is_blank, is_ours

# A line of annotations holds its document before it shows what it is.
_MOST_BYTES = 1 << 26
# Annotated documents are a corpus in their own right, and may be the only copy of their texts.
_CORPORA = ("", "jsonl", "ndjson", "spacy")


def guard_output(target: Path | None, inputs: Iterable[Path | None], force: bool) -> None:
    """Refuse, before the work starts, an output that is an input, unwritable or someone's text."""
    check_output(target, filter(None, inputs))
    if target is not None and is_stored(target) and not force and not _may_replace(target):
        raise file_error(
            target,
            "this file exists, and is not one that spacy-acromine wrote. "
            "Choose another output, or replace it with --force.",
        )


def without_earlier_output(paths: list[Path], named: list[str], target: Path | None) -> list[Path]:
    """Leave out what the last run wrote, which a second `*.tex -o list.tex` takes for an input."""
    if target is None or not is_stored(target):
        return paths
    if output_format(target) in _CORPORA:
        refuse_overwriting(target, map(Path, named))
    others = [path for path in paths if not (path.is_file() and path.samefile(target))]
    return others if 0 < len(others) < len(paths) and _may_replace(target) else paths


def _may_replace(path: Path) -> bool:
    return is_blank(path) or is_ours(path, _MOST_BYTES)
