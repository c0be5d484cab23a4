"""Files that lie among a corpus's files without being part of it."""

import re
from contextlib import closing
from pathlib import Path

from ..errors import AcromineError
from ..file_names import extension, without_compression
from .blocks import peek, read_blocks

_OTHER_EXTENSIONS = re.compile(
    r"md5|sha\d*|asc|sig|log|bak|tmp|part|crdownload|lock"  # Left by downloads and editors.
    r"|dtd|xsd|xslt?|ent|key|ann|cfg|ini|toml|ya?ml|py|pyc|sh|ipynb|css|js|html?"
    r"|pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|png|jpe?g|gif|tiff?|svg|eps|mp[34]|mov|avi"
    r"|zip|tar|tgz|7z|rar|db|sqlite3?|pkl|npy|npz"
)
_OTHER_STEMS = re.compile(
    r"readme([._-].*)?|licen[cs]e|copying|changelog|(md5|sha\d+)sums?|_success"
)
_TEXT_EXTENSIONS = frozenset({"txt", "xml", "nxml", "ris", "nbib"})
_OUTPUT_START = re.compile(
    rb'\{"id": ?.*?"text": ?.*"acronyms": ?\[(\]|\{"short_form")'
    rb'|(\[\s)?\{"(short_form|term)": '
    rb"|(\xef\xbb\xbf)?((id[\t,])?short_form[\t,]|term[\t,]length[\t,])"
)


def is_bystander(path: Path) -> bool:
    """Whether this is a checksum, a README, a picture, a dictionary or the like."""
    kind = extension(path)
    stem = without_compression(path).stem.lower()
    if _OTHER_EXTENSIONS.fullmatch(kind) or _OTHER_STEMS.fullmatch(stem):
        return True
    if kind in _TEXT_EXTENSIONS:
        return False
    # A pipe that nobody writes to would hang the run. A broken link is left to fail aloud.
    return (path.exists() and not path.is_file()) or _head(path, 16).startswith(b"SQLite format 3")


def is_our_output(path: Path) -> bool:
    """Whether this is a text file of annotations, terms or pairs, as the commands write them."""
    if extension(path) not in ("jsonl", "json", "tsv", "csv"):
        return False
    return bool(_OUTPUT_START.match(_head(path, 1 << 16)))


def _head(path: Path, size: int) -> bytes:
    try:
        with closing(read_blocks(path)) as blocks:
            return peek(blocks, size, b"")[0]
    except AcromineError:
        return b""  # The reader will report it, or skip it if asked to.
