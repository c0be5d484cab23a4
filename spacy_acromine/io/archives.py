"""Tar and zip archives as a stream of files, and the limit on what anything may unpack to."""

import itertools
import re
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from ..errors import AcromineError, CallerError, logger
from .inputs import PassedOver, article_of, choose_files, is_hidden, is_wanted
from .source import Source, as_blocks, as_file

# Real text shrinks to between a third and a twentieth. Small files may unpack as they like.
_MOST_GROWTH = 100
_ALWAYS_ALLOWED = 100_000_000


class Member(NamedTuple):
    """A file in an archive. It must be read before the next one is asked for."""

    name: Path
    blocks: Iterator[bytes]


def is_tar(source: Source) -> bool:
    """Whether the content is a tar archive."""
    return source.signature[257:263] in (b"ustar\0", b"ustar ") and b"\0" in source.signature[:257]


def is_zip(source: Source) -> bool:
    """Whether the content is a zip archive, as Word files and workbooks are too."""
    return source.signature.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def zip_kind(source: Source) -> str:
    """Tell "docx", "xlsx" and "zip" apart, and refuse one that would unpack past the limit."""
    with blaming_file(source, "zip file"), zipfile.ZipFile(source.seekable) as archive:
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


@contextmanager
def blaming_file(source: Source, kind: str) -> Iterator[None]:
    """Turn a library's failure into our error. On a damaged file they raise nearly anything."""
    try:
        yield
    except (AcromineError, CallerError, MemoryError):
        raise
    except Exception as error:
        detail = str(error)[:200] or type(error).__name__
        raise source.error(f"the {kind} is truncated, damaged or encrypted ({detail}).") from error


def archive_members(source: Source, format: str | None) -> Iterator[Callable[[], Source]]:
    """Yield an opener for each file that would be read if the archive were a folder."""
    passed_over = PassedOver()
    read = _tar_members if is_tar(source) else _zip_members
    for name, blocks in read(source, format, passed_over):
        path = source.path / name
        yield partial(replace, source, path=path, stored=blocks, size=None, on_progress=None)
    if passed_over.count:
        logger.warning("%s", source.error(f"{passed_over}. Unpack one to have it read."))


def _zip_members(source: Source, format: str | None, passed_over: PassedOver) -> Iterator[Member]:
    with zipfile.ZipFile(source.seekable) as archive:
        files = [(_inner_name(each.filename), each) for each in archive.infolist()]
        files = [(name, each) for name, each in files if not (each.is_dir() or is_hidden(name))]
        chosen = set(choose_files([name for name, _ in files], format))
        for number, (name, member) in enumerate(sorted(files, key=lambda file: file[0]), 1):
            if passed_over.note(name, name in chosen):
                yield Member(name, _unpacked(source, partial(archive.open, member)))
            source.advance(number / len(files))


def _tar_members(source: Source, format: str | None, passed_over: PassedOver) -> Iterator[Member]:
    """A stream has no index, so the files of one article wait on disk until all have been seen."""
    members = (
        member
        for member in _tar_files(source)
        if is_wanted(member.name, format) or passed_over.note(member.name, False)
    )
    articles_read: set[str] = set()
    for article, run in itertools.groupby(members, lambda member: article_of(member.name)):
        if article is None:
            yield from (member for member in run if passed_over.note(member.name, True))
            continue
        with blaming_file(source, "archive"), tempfile.TemporaryFile() as spool:
            places = {}
            for name, blocks in run:
                places[name] = spool.tell(), sum(map(spool.write, blocks))
            chosen = [] if article in articles_read else choose_files(list(places), format)
            for name, (start, size) in places.items():
                if passed_over.note(name, name in chosen):
                    articles_read.add(article)
                    yield Member(name, _stretch(spool, start, size))


def _tar_files(source: Source) -> Iterator[Member]:
    unpacked = 0
    stream = as_file(source.blocks)
    with blaming_file(source, "archive"), tarfile.open(fileobj=stream, mode="r|") as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # It would keep every header.
            unpacked += member.size
            if source.size is not None:
                check_unpacking(source, unpacked, source.size)
            name = _inner_name(member.name)
            if member.isfile() and not is_hidden(name):
                yield Member(name, _unpacked(source, partial(archive.extractfile, member)))
        # tarfile takes a cut or damaged header for the end. A true end has more zeros after it.
        ending = {any(block) for block in as_blocks(archive.fileobj)}  # type: ignore[arg-type]
        if ending != {False}:
            raise tarfile.ReadError("it has no proper end")


def _unpacked(source: Source, open_member: Callable[[], IO[bytes] | None]) -> Iterator[bytes]:
    with blaming_file(source, "archive"):
        file = open_member()
        assert file
        with file:
            yield from as_blocks(file)


def _stretch(file: IO[bytes], start: int, size: int) -> Iterator[bytes]:
    file.seek(start)
    while size and (block := file.read(min(size, 1 << 16))):
        size -= len(block)
        yield block


def _inner_name(name: str) -> Path:
    """Nothing is written under this name, so it only has to read well."""
    return Path(*(part for part in re.split(r"[/\\]", name) if part != ".."))
