"""What the names of files and columns stand for."""

import re
from pathlib import Path

COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz")
_GAP = re.compile(r"[\s-]+")


def without_compression(path: Path) -> Path:
    """The name that the file would have if it were decompressed."""
    return Path(path.stem) if path.suffix.lower() in COMPRESSION_SUFFIXES else path


def extension(path: Path) -> str:
    """The extension without its dot or compression suffix, in lower case."""
    return without_compression(path).suffix[1:].lower()


def short_name(path: Path) -> str:
    """The name without folder or extensions, after which documents without an id are called."""
    return "stdin" if str(path) == "-" else without_compression(path).stem


def column_name(header: str) -> str:
    """The normal form of a header: "Short-form " and "SHORT FORM" are both "short_form"."""
    return _GAP.sub("_", header.strip().casefold())
