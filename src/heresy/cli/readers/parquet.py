"""Parquet, where a record's line is its row number."""

import io
from collections.abc import Iterator

from heresy.cli._records import Records
from heresy.cli.errors import CommandError

ROWS = 16384


def read_parquet(file: io.BufferedReader, path: str, names: set[str]) -> Iterator[Records]:
    try:
        import pyarrow as pa  # type: ignore[import-untyped]
        import pyarrow.parquet as pq  # type: ignore[import-untyped]
    except ImportError:
        raise CommandError(
            f"{path} is Parquet, which needs the parquet extra: pip install pyarrow"
        ) from None

    line = 0
    try:
        for batch in pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False).iter_batches(
            ROWS, use_threads=False
        ):
            records = Records(names)
            for _ in range(batch.num_rows):
                line += 1
                records.begin(line)
            for name, column in zip(batch.schema.names, batch.columns, strict=True):
                try:
                    records.add_column(name, column.cast(pa.string()))
                except pa.ArrowException:  # nested, or bytes that are not text
                    for record, value in enumerate(column.to_pylist()):
                        records.add(name, value, record)
            yield records
    except (pa.ArrowException, OSError) as error:
        raise CommandError(f"{path} cannot be read as Parquet: {error}") from None
