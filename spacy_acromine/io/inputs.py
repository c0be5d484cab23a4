"""From what the user typed to a list of files, less those that merely lie among a corpus."""

import glob
import itertools
import os
import re
import tarfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import AcromineError, file_error, logger
from .file_names import extension, short_name
from .own_files import is_ours
from .source import BLOCK_SIZE, STDIN, open_source, take

PathName = str | os.PathLike[str]

# Gives the first texts of a file; none if it cannot be read.
Sampler = Callable[[Path], list[str]]

# Where a format is named, a folder gives these only for their own.
_DOCUMENTS = {"docx": "docx", "html": "html", "htm": "html", "pdf": "pdf", "xlsx": "xlsx"}
ARCHIVES = ("zip", "tar", "tgz")
# Of one text in several forms the source is best, and then these in this order.
_DERIVED = {"docx": 1, "html": 2, "htm": 2, "txt": 3, "xlsx": 4, "pdf": 5}
_READABLE_ENDING = re.compile(r"(?i)\.(docx|html?|pdf|xlsx|zip|tar|tgz)(\.gz|\.bz2|\.xz)?$")
# The Parquet files of --work-dir, and of Spark's and Delta's bookkeeping, would pass for a corpus.
_TOOL_FOLDERS = re.compile("__MACOSX|__pycache__|acromine-work|_delta_log|_temporary|_spark_.*")
_OTHER_EXTENSIONS = re.compile(
    r"md5|sha\d*|asc|sig|log|bak|tmp|part|crdownload|lock"  # Left by downloads and editors.
    r"|dtd|xsd|xslt?|ent|key|ann|cfg|ini|toml|ya?ml|py|pyc|sh|ipynb|css|js|woff2?|ttf|ico"
    r"|doc|xls|pptx?|od[tsp]|rtf|png|jpe?g|gif|tiff?|svg|webp|eps|mp[34]|mov|avi"
    r"|7z|rar|db|sqlite3?|pkl|npy|npz|aux|bbl|blg|bst|cls|sty|toc|lo[ft]|fls|synctex|fdb_latexmk"
)
_OTHER_STEMS = re.compile(
    r"readme([._-].*)?|licen[cs]e|copying|changelog|(md5|sha\d+)sums?"
    r"|_success|(_common)?_metadata|_(committed|started)_.*"
)
_TEXT_EXTENSIONS = frozenset({"txt", "xml", "nxml", "ris", "nbib"})
_OUTPUTS = ("jsonl", "json", "tsv", "csv", "html", "htm", "md", "tex", "docx", "parquet", "spacy")
# A glossary, or a table of ours that a spreadsheet has saved again.
_PAIRS_OR_TERMS = re.compile(
    rb'(\[\s)?\{"(short_form|term)": |(\xef\xbb\xbf)?((id[\t,])?short_form|term[\t,]length)[\t,]'
)
_ARTICLE = re.compile(r"PMC\d+(\.\d+)?")
# The forms in which PMC ships an article, the best first.
_ARTICLE_FORMS = ("nxml", "xml", "txt", "json")


@dataclass
class PassedOver:
    """A count of the files that were left out, with a few names for the notice."""

    count: int = 0
    total: int = 0
    names: list[str] = field(default_factory=list)

    def note(self, path: Path, is_kept: bool) -> bool:
        """Count a file, and hand `is_kept` back."""
        self.total += 1
        self.count += not is_kept
        if not is_kept and self.count <= 6:
            self.names.append(path.name if self.count <= 5 else "…")
        return is_kept

    def __str__(self) -> str:
        names = ", ".join(self.names)
        return f"passed over {self.count} of {self.total} files as no part of a corpus ({names})"


def find_inputs(
    paths: PathName | Iterable[PathName], format: str | None = None, sample: Sampler | None = None
) -> list[Path]:
    """Expand files, folders, globs and "-" into files, in the given order and each once.

    Only with `sample` does a folder give documents and archives, as they may repeat other files.
    """
    names = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not names:
        raise AcromineError("No input was given. Name a file, a folder or a glob, or - for stdin.")
    files: dict[str, Path] = {}
    for name in names:
        for path in _expand(os.fspath(name), format, sample):
            files.setdefault("-" if path == STDIN else os.path.realpath(path), path)
    return list(files.values())


def is_hidden(name: Path) -> bool:
    """Whether a relative path leads through anything that a file manager would not show."""
    return any(part.startswith((".", "~$")) or _TOOL_FOLDERS.match(part) for part in name.parts)


def is_wanted(path: Path, format: str | None) -> bool:
    """Whether the name may be a corpus file's, and not a checksum's, a picture's or the like."""
    if _OTHER_STEMS.fullmatch(short_name(path).lower()):
        return False
    if format and (format in _DOCUMENTS or extension(path) in _DOCUMENTS):
        return _DOCUMENTS.get(extension(path)) == format
    return not _OTHER_EXTENSIONS.fullmatch(extension(path))


def is_copy(texts: Iterable[str], originals: Iterable[str], path: Path) -> bool:
    """Whether the originals hold nearly all of a file's texts. A PDF adds heads and references."""
    ours, theirs = (
        set(itertools.pairwise(["", *re.findall(r"\w+", " ".join(each).lower())]))
        for each in (texts, originals)
    )
    return len(ours & theirs) >= (0.7 if extension(path) == "pdf" else 0.9) * len(ours)


def choose_files(found: list[Path], format: str | None) -> list[Path]:
    """Choose by their names, among files that lie together, those that make up the corpus."""
    wanted = [path for path in found if is_wanted(path, format)]
    # Of a PMC article's files, its other forms and its supplements are left out.
    best: dict[str | None, tuple[int, Path]] = {}
    for path in wanted:
        article, form = article_of(path), extension(path)
        if article and form in _ARTICLE_FORMS and (form == "nxml" or short_name(path) == article):
            ranked = _ARTICLE_FORMS.index(form), path
            best[article] = min(best.get(article, ranked), ranked)
    return [path for path in wanted if best.get(article_of(path), (0, path))[1] == path]


def article_of(path: Path) -> str | None:
    """The PMC article to which a file belongs, by its own name or its folder's."""
    return next(filter(_ARTICLE.fullmatch, (short_name(path), path.parent.name)), None)


def _expand(name: str, format: str | None, sample: Sampler | None) -> list[Path]:
    if name == "-":
        return [STDIN]
    name = name if os.path.exists(name) else os.path.expanduser(name)
    if os.path.isdir(name):
        return _corpus_files(name, list(_walk(Path(name), set())), format, sample)
    if os.path.exists(name):
        return [Path(name)]
    if not any(character in name for character in "*?["):
        raise file_error(name or "''", "there is no such file or folder.")
    matches = sorted(map(Path, glob.glob(name, recursive=True)))
    found = list(dict.fromkeys(path for match in matches for path in _walk(match, set())))
    if not found:
        raise file_error(name, "no file matches this pattern.")
    # A pattern such as *.pdf names its files as surely as the shell's expansion of it would.
    named = [path for path in found if _READABLE_ENDING.search(path.name)]
    if named and _READABLE_ENDING.search(name):
        return [path for path in named if not path.name.startswith("~$")]
    return _corpus_files(name, found, format, sample)


def _walk(folder: Path, visited: set[str]) -> Iterator[Path]:
    if not folder.is_dir():
        yield folder
        return
    # Links to folders are followed, and may run in a circle.
    real = os.path.realpath(folder)
    if real in visited:
        return
    visited.add(real)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise file_error(folder, f"cannot be read: {error.strerror}") from error
    # A browser saves a page's frames and scripts beside it.
    saved = {f"{Path(each).stem}_files" for each in entries if each.name.endswith(("html", "htm"))}
    for entry in entries:
        if not (is_hidden(Path(entry.name)) or entry.name in saved):
            yield from _walk(Path(entry.path), visited)


def _corpus_files(
    name: str, found: list[Path], format: str | None, sample: Sampler | None
) -> list[Path]:
    # Absolute, so that "." inside an article's folder is known for what it is.
    given = {Path(os.path.abspath(path)): path for path in found}
    chosen = [given[path] for path in choose_files(list(given), format) if _may_be_text(path)]
    # Annotated documents are a corpus too, unless they lie beside the texts that they repeat.
    kept = {path for path in chosen if not _is_our_output(path)} or set(chosen)
    if sample:
        kept -= set(_needless([path for path in chosen if path in kept], sample))
    elif not format:
        kept = {path for path in kept if extension(path) not in (*_DOCUMENTS, *ARCHIVES)}
    passed_over = PassedOver()
    files = [path for path in found if passed_over.note(path, path in kept)]
    if not files:
        others = f", only {', '.join(passed_over.names)}. Name a file, or its format with --format"
        raise file_error(name, f"there are no corpus files here{others if found else ''}.")
    if passed_over.count:
        logger.warning("%s: %s. Name one to have it read.", name, passed_over)
    return files


def _needless(files: list[Path], sample: Sampler) -> Iterator[Path]:
    """Yield the files that repeat others, and workbooks and archives that hold no corpus."""
    twins = defaultdict(list)
    for path in sorted(files, key=lambda path: _DERIVED.get(extension(path), 0)):
        twins[path.parent, short_name(path)].append(path)
    for group in twins.values():
        kept: list[str] = []
        for path in group:
            is_archive = extension(path) in ARCHIVES
            may_be_other = is_archive or extension(path) == "xlsx"
            texts = sample(path) if may_be_other or len(group) > 1 else []
            is_idle = kept and is_copy(texts, kept, path) if texts else may_be_other
            if is_idle or (is_archive and _is_unpacked(path)) or _is_picture(path):
                yield path
            else:
                kept += texts


def _is_unpacked(archive: Path) -> bool:
    """Whether an archive's first file lies beside it, or in a folder of the archive's name."""
    first = ""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(archive) as package:
        first = next(name for name in package.namelist() if name[-1] != "/")
    with suppress(tarfile.TarError), tarfile.open(archive) as bundle:
        first = next(member.name for member in bundle if member.isfile())
    return any((archive.parent / folder / first).is_file() for folder in ("", short_name(archive)))


def _is_picture(path: Path) -> bool:
    """A PDF without fonts is a scan or a figure. Fonts may hide in streams of objects."""
    is_pdf = path.suffix.lower() == ".pdf" and _start(path).startswith(b"%PDF-")
    return is_pdf and not re.search(rb"/Font|/ObjStm", path.read_bytes())


def _may_be_text(path: Path) -> bool:
    # A broken link is left to fail aloud. A pipe that nobody writes to would hang the run.
    if extension(path) in _TEXT_EXTENSIONS or not path.exists():
        return True
    return path.is_file() and not _start(path).startswith(b"SQLite format 3")


def _is_our_output(path: Path) -> bool:
    return extension(path) in _OUTPUTS and bool(
        is_ours(path) or _PAIRS_OR_TERMS.match(_start(path))
    )


def _start(path: Path) -> bytes:
    with suppress(AcromineError), open_source(path) as source:
        return take(source.blocks, BLOCK_SIZE, b"")[0]
    return b""  # The reader will report it, or skip it if asked to.
