"""Parquet in and out, a batch at a time."""

import itertools
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from ..file_names import column_name
from .blocks import BLOCK_SIZE
from .row import Row
from .source import Source

_ROWS_READ = 256
_ROWS_WRITTEN = 16_384


def read_parquet(source: Source, choose: Callable[[list[str]], list[str]] = list) -> Iterator[Row]:
    """Yield the rows, with those of the file's columns that `choose` returns."""
    try:
        with _seekable(source) as (file, unread):
            table = pq.ParquetFile(file, buffer_size=BLOCK_SIZE, pre_buffer=False)
            wanted = choose([column_name(name) for name in table.schema_arrow.names])
            names = [name for name in table.schema_arrow.names if column_name(name) in wanted]
            blocks_a_row = file.seek(0, 2) / BLOCK_SIZE / max(1, table.metadata.num_rows)
            number = blocks = 0
            for batch in table.iter_batches(_ROWS_READ, columns=names, use_threads=False):
                columns = [column_name(name) for name in batch.schema.names]
                for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                    number += 1
                    yield Row(number, dict(zip(columns, cells, strict=True)))
                # Progress is counted in the source's blocks, so keep them in step with the rows.
                while blocks < number * blocks_a_row and next(unread, None) is not None:
                    blocks += 1
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise source.error(f"the Parquet file is truncated or damaged ({error}).") from error


def write_parquet(stream: BinaryIO, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Write the rows, giving each column the type that fits all its values."""
    rows = iter(rows)
    # A column may be empty, or whole numbers, for a long while: its type is known only at the end.
    with tempfile.TemporaryFile() as spool:
        parts = []
        while batch := list(itertools.islice(rows, _ROWS_WRITTEN)):
            arrays = [pa.array(cells) for cells in zip(*batch, strict=True)]
            part = pa.record_batch(arrays, names=list(columns))
            parts.append((part.schema, spool.write(part.serialize())))
        untyped = pa.schema([(name, pa.null()) for name in columns])
        schemas = [untyped, *(schema for schema, _ in parts)]
        schema = pa.schema(
            field.with_type(pa.string()) if pa.types.is_null(field.type) else field
            for field in pa.unify_schemas(schemas, promote_options="permissive")
        )
        spool.seek(0)
        with pq.ParquetWriter(stream, schema) as writer:
            for part_schema, size in parts:
                part = pa.ipc.read_record_batch(pa.py_buffer(spool.read(size)), part_schema)
                writer.write_table(pa.Table.from_batches([part]).cast(schema))


@contextmanager
def _seekable(source: Source) -> Iterator[tuple[IO[bytes], Iterator[bytes]]]:
    """Parquet's index is at its end, so a pipe or a compressed file is copied to disk first."""
    if str(source.path) != "-" and source.path.is_file():
        with source.path.open("rb") as file:
            if file.read(4) == b"PAR1":
                yield file, source.blocks
                return
    with tempfile.TemporaryFile() as copy:
        copy.writelines(source.blocks)
        yield copy, iter(())
