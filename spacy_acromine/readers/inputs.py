"""From what the user typed to a list of files."""

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import AcromineError, file_error, logger
from .bystanders import is_bystander, is_our_output

STDIN = Path("-")
# The last is what --work-dir makes, and its Parquet files would pass for a corpus.
_TOOL_FOLDERS = ("__MACOSX", "__pycache__", "acromine-work")

PathName = str | os.PathLike[str]


def find_inputs(paths: PathName | Iterable[PathName]) -> list[Path]:
    """Expand files, folders, globs and "-" into files, in the given order and each once."""
    names = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not names:
        raise AcromineError("No input was given. Name a file, a folder or a glob, or - for stdin.")
    files: dict[str, Path] = {}
    for name in names:
        for path in _expand(os.fspath(name)):
            files.setdefault("-" if path == STDIN else os.path.realpath(path), path)
    return list(files.values())


def _expand(name: str) -> list[Path]:
    if name == "-":
        return [STDIN]
    name = name if os.path.exists(name) else os.path.expanduser(name)
    if os.path.isdir(name):
        return _corpus_files(name, list(_walk(Path(name), set())))
    if os.path.exists(name):
        return [Path(name)]
    if not any(character in name for character in "*?["):
        raise file_error(name or "''", "there is no such file or folder.")
    found: list[Path] = []
    for match in sorted(map(Path, glob.glob(name, recursive=True))):
        found.extend(_walk(match, set()) if match.is_dir() else [match])
    if not found:
        raise file_error(name, "no file matches this pattern.")
    return _corpus_files(name, list(dict.fromkeys(found)))


def _walk(folder: Path, visited: set[str]) -> Iterator[Path]:
    # Links to folders are followed, and may run in a circle.
    real = os.path.realpath(folder)
    if real in visited:
        return
    visited.add(real)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise file_error(folder, f"cannot be read: {error.strerror}") from error
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name in _TOOL_FOLDERS:
            continue
        if entry.is_dir():
            yield from _walk(Path(entry.path), visited)
        else:
            yield Path(entry.path)


def _corpus_files(name: str, found: list[Path]) -> list[Path]:
    kept = [path for path in found if not is_bystander(path)]
    # Annotated documents are a corpus too, unless they lie beside the texts that they repeat.
    kept = [path for path in kept if not is_our_output(path)] or kept
    passed_over = sorted(set(found).difference(kept))
    examples = ", ".join(path.name for path in passed_over[:5])
    examples += ", …" if len(passed_over) > 5 else ""
    if not kept:
        others = f", only {examples}. Name a file to have it read" if found else ""
        raise file_error(name, f"there are no corpus files here{others}.")
    if passed_over:
        logger.warning(
            "%s: passed over %d of %d files as no part of a corpus (%s). Name one to have it read.",
            *(name, len(passed_over), len(found), examples),
        )
    return kept
