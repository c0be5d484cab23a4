"""The Parquet file of a batch's sites, with one row group for each hash bucket."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import file_error
from ..jobs.parts import Part

BUCKETS = 64
_NAME = "sites.parquet"


class SiteRow(NamedTuple):
    key: str
    short_form: str
    start: int
    context: str
    layout: int
    repeats: int
    touching: int
    path: str
    # The document's index in its batch, and a checksum of its text, which no batching changes.
    document: int
    checksum: int
    passage: int
    words: bytes


_TYPES = {str: pa.string(), int: pa.int64(), bytes: pa.binary()}
_SCHEMA = pa.schema([(name, _TYPES[kind]) for name, kind in SiteRow.__annotations__.items()])


def bucket_of(key: str) -> int:
    return crc32(key.encode()) % BUCKETS


def write_sites(folder: Path, rows: Iterable[SiteRow]) -> None:
    buckets: list[list[SiteRow]] = [[] for _ in range(BUCKETS)]
    for row in rows:
        buckets[bucket_of(row.key)].append(row)
    options = {"compression": "zstd", "use_dictionary": False, "write_statistics": False}
    with pq.ParquetWriter(folder / _NAME, _SCHEMA, write_page_checksum=True, **options) as writer:
        for bucket in buckets:
            columns: Sequence[Any] = list(zip(*bucket, strict=True)) or [()] * len(_SCHEMA)
            writer.write_table(pa.Table.from_arrays(columns, schema=_SCHEMA), max(len(bucket), 1))


def read_sites(
    part: Part, buckets: Iterable[int], *, superseded: bool = False
) -> Iterator[SiteRow]:
    """Yield the rows of the part's live documents, or else those of its superseded ones."""
    replaced = set(part.superseded().tolist())
    with (
        reading_part(part),
        pq.ParquetFile(part.folder / _NAME, page_checksum_verification=True) as file,
    ):
        for bucket in buckets:
            table = file.read_row_group(bucket, use_threads=False)
            for row in map(SiteRow._make, zip(*table.to_pydict().values(), strict=True)):
                if (row.document in replaced) == superseded:
                    yield row


@contextmanager
def reading_part(part: Part) -> Iterator[None]:
    """Report a scan file whose content is spoilt, which its size does not show."""
    try:
        yield
    except (OSError, ValueError, EOFError, IndexError) as error:
        # Arrow raises OSError for bad content too, but with no number.
        if getattr(error, "errno", None):
            raise
        raise file_error(
            part.folder.parent,
            f"a scan file is damaged ({' '.join(str(error).split())}). "
            "Delete this folder and run again.",
        ) from error
