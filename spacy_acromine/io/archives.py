"""Tar and zip archives as a stream of files, and the limit on what anything may unpack to."""

import itertools
import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ..errors import logger
from .file_names import extension
from .inputs import ARCHIVES, PassedOver, article_of, choose_files, is_hidden, is_wanted
from .source import Source, as_file

# Real text shrinks to between a third and a twentieth. Small files may unpack as they like.
_MOST_GROWTH = 100
_ALWAYS_ALLOWED = 100_000_000

# Files by name. Each must be read before the next one is asked for.
Members = Iterator[tuple[Path, Any]]


def is_tar(source: Source) -> bool:
    """Whether the content is a tar archive."""
    return source.signature[257:263] in (b"ustar\0", b"ustar ") and b"\0" in source.signature[:257]


def is_zip(source: Source) -> bool:
    """Whether the content is a zip archive, as Word files and workbooks are too."""
    return source.signature.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def zip_kind(source: Source) -> str:
    """Tell "docx", "xlsx" and "zip" apart, and refuse one that would unpack past the limit."""
    with source.blaming("zip file"), zipfile.ZipFile(source.seekable) as archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
    # zipfile reads no more of a member than its stated size.
    check_unpacking(source, sum(sizes.values()), source.size or source.seekable.seek(0, 2))
    if "[Content_Types].xml" not in sizes and "mimetype" not in sizes:
        return "zip"
    if "xl/workbook.xml" in sizes:
        return "xlsx"
    if any(re.fullmatch(r"word/document\d*\.xml", name) for name in sizes):
        return "docx"
    raise source.error("this kind of document cannot be read. Save it as .docx, .xlsx or text.")


def check_unpacking(source: Source, unpacked: int, packed: int) -> None:
    """Refuse a file of `packed` bytes that would swell past the limit."""
    limit = max(_MOST_GROWTH * packed, _ALWAYS_ALLOWED, source.record_limit)
    if unpacked > limit:
        cause = f"it unpacks to more than the limit of {limit:,} bytes."
        raise source.error(f"{cause} If you trust it, unpack it yourself or raise --max-length.")


def archive_members(source: Source, format: str | None) -> Members:
    """Yield each file that would be read if the archive were a folder."""
    passed_over = PassedOver()
    with source.blaming("archive"):
        yield from (_tar_members if is_tar(source) else _zip_members)(source, format, passed_over)
    if passed_over.count == passed_over.total:
        raise source.error(f"the archive holds no corpus files: {passed_over}.")
    if passed_over.count:
        logger.warning("%s", source.error(f"{passed_over}. Unpack one to have it read."))


def _zip_members(source: Source, format: str | None, passed_over: PassedOver) -> Members:
    with zipfile.ZipFile(source.seekable) as archive:
        files = [(_inner_name(each.filename), each) for each in archive.infolist()]
        files = [(name, each) for name, each in files if not (each.is_dir() or is_hidden(name))]
        chosen = set(choose_files([name for name, _ in files], format))
        for name, member in sorted(files, key=lambda file: file[0]):
            if passed_over.note(name, name in chosen and extension(name) not in ARCHIVES):
                yield name, archive.open(member)


def _tar_members(source: Source, format: str | None, passed_over: PassedOver) -> Members:
    """A stream has no index, so the files of one article wait on disk until all have been seen."""
    files = _tar_files(source)
    wanted = (
        (name, file)
        for name, file in files
        if (is_wanted(name, format) and extension(name) not in ARCHIVES)
        or passed_over.note(name, False)
    )
    articles_read: set[str] = set()
    for article, run in itertools.groupby(wanted, lambda member: article_of(member[0])):
        if article is None:
            yield from (member for member in run if passed_over.note(member[0], True))
            continue
        with ExitStack() as stack:
            held = {}
            for name, file in run:
                held[name] = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(file, held[name])
                held[name].seek(0)
            chosen = [] if article in articles_read else choose_files(list(held), format)
            articles_read.add(article)
            yield from (
                each for each in held.items() if passed_over.note(each[0], each[0] in chosen)
            )


def _tar_files(source: Source) -> Members:
    unpacked = 0
    with tarfile.open(fileobj=as_file(source.blocks), mode="r|") as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # It would keep every header.
            unpacked += member.size
            if source.size is not None:
                check_unpacking(source, unpacked, source.size)
            if member.isfile() and not is_hidden(name := _inner_name(member.name)):
                yield name, archive.extractfile(member)
        # tarfile takes a cut or damaged header for the end. A true end has more zeros after it.
        if {any(block) for block in iter(lambda: archive.fileobj.read(8192), b"")} != {False}:
            raise tarfile.ReadError("it has no proper end")


def _inner_name(name: str) -> Path:
    """Nothing is written under this name, so it only has to read well."""
    return Path(*(part for part in re.split(r"[/\\]", name) if part != ".."))
