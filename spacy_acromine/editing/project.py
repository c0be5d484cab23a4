"""The files of a manuscript, and the folder that they may not leave."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..errors import AcromineError, file_error
from ..io.document import ReadOptions, too_long, writable_text
from ..io.source import open_text
from . import latex, quarto, typst
from .directives import Directive, Include, Role

_Scanner = Callable[[str], Iterator[Directive]]
_SCANNERS: dict[str, _Scanner] = {
    **dict.fromkeys((".tex", ".ltx", ".sty", ".cls"), latex.scan),
    **dict.fromkeys((".qmd", ".md", ".markdown", ".rmd"), quarto.scan),
    ".typ": typst.scan,
}
_DATA_SCANNERS: dict[str, _Scanner] = {
    **dict.fromkeys((".yml", ".yaml", ".json"), quarto.scan_data),
    ".bib": latex.scan_bib,
}
_QUARTO_SETTINGS = ("_quarto.yml", "_quarto.yaml", "_metadata.yml")
_PROJECT_MARKS = (".git", "_quarto.yml", "_quarto.yaml", "typst.toml", "latexmkrc", ".latexmkrc")
_MAIN_FILE = re.compile(r"^[ \t]*\\documentclass(?![^{]*\{subfiles\})", re.MULTILINE)
# How many folders above a LaTeX chapter its main file is looked for.
_CHAPTER_DEPTH = 2


def is_source(path: Path) -> bool:
    """Say whether a file's name shows it to be LaTeX, Typst, Quarto or Markdown."""
    return path.suffix.lower() in _SCANNERS


@dataclass(frozen=True, eq=False)
class File:
    """A document as it was written. `name` is shown, and `first_line` is where it starts."""

    path: Path
    name: str
    id: str
    text: str
    first_line: int = 1
    scan: _Scanner | None = None

    @cached_property
    def real_path(self) -> Path:
        return Path(os.path.realpath(self.path))

    @cached_property
    def directives(self) -> list[Directive]:
        """In order, and each before those that it covers."""
        try:
            found = self.scan(self.text) if self.scan else ()
            return sorted(found, key=lambda each: (each.start, -each.end))
        except AcromineError as error:
            raise file_error(self.path, str(error)) from None


def whole_file(path: Path, id: str, text: str) -> File:
    """Make a file of a document that is the only one in it."""
    scan = _SCANNERS.get(path.suffix.lower())
    if str(path) == "-" and _MAIN_FILE.search(text):
        scan = latex.scan
    return File(path, str(path), id, text, scan=scan)


class Project:
    """Finds and reads what one input includes. Other inputs may be included wherever they lie."""

    def __init__(self, main: File, inputs: Collection[Path], options: ReadOptions) -> None:
        self._main = main
        self._inputs = inputs
        self._options = options

    @cached_property
    def _folders(self) -> list[Path]:
        """The input's folder and those above it, up to the project's."""
        own = self._main.path.parent
        real = Path(os.path.realpath(own))
        is_chapter = self._main.scan is latex.scan and not _MAIN_FILE.search(self._main.text)
        for depth, folder in enumerate((real, *real.parents)):
            # Some people keep their whole home in git.
            if folder in (Path(os.path.expanduser("~")), folder.parent):
                break
            if any(os.path.exists(folder / mark) for mark in _PROJECT_MARKS) or (
                is_chapter and depth <= _CHAPTER_DEPTH and _has_main_file(folder)
            ):
                return [own.joinpath(*[".."] * up) for up in range(depth + 1)]
        return [own]

    def settings(self) -> Iterator[File]:
        """Yield the files whose acronyms hold for each document of a Quarto project."""
        if self._main.path.suffix.lower() == ".qmd":
            for path in (folder / name for folder in self._folders for name in _QUARTO_SETTINGS):
                if os.path.isfile(path) and self._holds(path):
                    yield self._read(path, quarto.scan_settings)

    def _paths(self, include: Include, parent: File) -> list[Path]:
        own = parent.path.parent
        # Typst starts from the file that includes. The others start from the main file, unless
        # a package has moved them.
        folders = [own] if parent.scan is typst.scan else [*self._folders, own]
        paths = [folder / name for folder in folders for name in include.names]
        if include.names[0].startswith("/") and parent.scan is not latex.scan:
            paths = [folder / include.names[0].lstrip("/") for folder in self._folders[::-1]]
        return paths

    def may_name(self, include: Include, parent: File, path: Path) -> bool:
        return os.path.realpath(path) in map(os.path.realpath, self._paths(include, parent))

    def included(self, include: Include, parent: File) -> File:
        """Read an included file, or raise an error that gives only the cause."""
        paths = self._paths(include, parent)
        inside = list(filter(self._holds, paths))
        if path := next(filter(os.path.isfile, inside), None):
            data = None if include.role is Role.PRINTED else _DATA_SCANNERS.get(path.suffix)
            return self._read(path, data or parent.scan)
        if "\\" in include.names[0]:
            cause = f"a macro names the included file {include.names[0]}."
            raise AcromineError(f"{cause} List the files, with --together and --skip-errors.")
        if paths[0] in inside:
            raise AcromineError(f"the included file {_shown(paths[0])} does not exist.")
        raise AcromineError(
            f"the included file {include.names[0]} is outside the project's folder, "
            f"{os.path.realpath(self._folders[-1])}. To have it read, give it as an input too."
        )

    def _holds(self, path: Path) -> bool:
        real = Path(os.path.realpath(path))
        return real.is_relative_to(os.path.realpath(self._folders[-1])) or real in self._inputs

    def _read(self, path: Path, scan: _Scanner | None) -> File:
        path = _shown(path)
        with open_text(path, self._options.encoding) as file:
            text = file.read(self._options.max_length + 1)
        if len(text) > self._options.max_length:
            raise file_error(path, too_long(self._options))
        return File(path, str(path), self._main.id, writable_text(text), scan=scan)


def _shown(path: Path) -> Path:
    """Drop each `..` that does not follow a link."""
    plain = os.path.normpath(path)
    return Path(plain) if os.path.realpath(plain) == os.path.realpath(path) else path


def _has_main_file(folder: Path) -> bool:
    for path in folder.glob("*.tex"):
        if path.is_file() and os.access(path, os.R_OK):
            with path.open(encoding="latin-1") as file:
                if _MAIN_FILE.search(file.read(10_000).removeprefix("ï»¿")):
                    return True
    return False
