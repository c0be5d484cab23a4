"""Parquet in and out, a batch at a time."""

import itertools
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from .document import Row
from .file_names import column_name
from .source import BLOCK_SIZE, Source

_ROWS_READ = 256
_ROWS_WRITTEN = 16_384


def read_parquet(source: Source, choose: Callable[[list[str]], list[str]] = list) -> Iterator[Row]:
    """Yield the rows, with those of the file's columns that `choose` returns."""
    with source.blaming("Parquet file"):
        table = pq.ParquetFile(source.seekable, buffer_size=BLOCK_SIZE, pre_buffer=False)
        wanted = choose([column_name(name) for name in table.schema_arrow.names])
        names = [name for name in table.schema_arrow.names if column_name(name) in wanted]
        number = 0
        for batch in table.iter_batches(_ROWS_READ, columns=names, use_threads=False):
            columns = [column_name(name) for name in batch.schema.names]
            for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                number += 1
                yield Row(number, dict(zip(columns, cells, strict=True)))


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
