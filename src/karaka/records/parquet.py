"""Parquet, read and written a batch at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import Any, BinaryIO

import orjson

from karaka.document import Document
from karaka.errors import InputError
from karaka.records.columns import Columns
from karaka.records.options import WriteOptions
from karaka.records.rows import ANSWER_COLUMNS, COLUMN_TYPES, COLUMNS, Row, column_names, flat_cell
from karaka.records.source import Source

_READ_ROWS = 1024
_GROUP_ROWS = 16_384


def read_parquet(source: Source) -> Iterator[Document]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(source.stream, buffer_size=1 << 20, pre_buffer=False)
        names = file.schema_arrow.names
        columns = Columns.find(names, source, None)
        places = (*columns.post, *columns.kept, columns.short_text)
        used = sorted({at for at in places if at is not None})
        text_type = file.schema_arrow.types[columns.post[0]]
        if pa.types.is_nested(text_type):
            raise InputError.at(source.name, None, f"the text column holds {text_type}, not text")
        row: list[Any] = [None] * len(names)
        wanted = [names[at] for at in used]
        for batch in file.iter_batches(_READ_ROWS, columns=wanted, use_threads=False):
            for values in zip(*(_values(batch[name]) for name in wanted), strict=True):
                for at, value in zip(used, values, strict=True):
                    row[at] = value
                yield columns.document(row, source, source.count + 1)
    except (pa.ArrowException, OSError, KeyError, OverflowError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError.at(source.name, None, f"not readable as Parquet ({cause})") from error


def _values(column: Any) -> list[Any]:
    import pyarrow as pa

    if pa.types.is_timestamp(column.type):
        # Python's datetime has no nanoseconds, and Arrow refuses to drop them unasked.
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    return column.to_pylist()


def write_parquet(records: Iterable[list[Row]], stream: BinaryIO, options: WriteOptions) -> None:
    """The kept columns' types take a pass of their own, so a one-shot iterator waits on disk."""
    count = len(options.keep)
    if not (count and isinstance(records, Iterator)):
        _write(records, _kept_types(records, count) if count else [], stream, options)
        return
    with TemporaryFile(dir=options.scratch) as stored:
        stored.writelines(orjson.dumps(rows, option=orjson.OPT_APPEND_NEWLINE) for rows in records)
        stored.seek(0)
        kept_types = _kept_types(map(orjson.loads, stored), count)
        stored.seek(0)
        _write(map(orjson.loads, stored), kept_types, stream, options)


def _write(
    records: Iterable[list[Row]], kept_types: list[type], stream: BinaryIO, options: WriteOptions
) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    arrow = {str: pa.string(), bool: pa.bool_(), int: pa.int64(), float: pa.float64()}
    types = [
        pa.list_(pa.string()) if name in ANSWER_COLUMNS else arrow[COLUMN_TYPES.get(name, str)]
        for name in COLUMNS
    ] + [arrow[kind] for kind in kept_types]
    schema = pa.schema(zip(column_names(options.keep), types, strict=True))
    rows = chain.from_iterable(records)
    with pq.ParquetWriter(stream, schema, compression="zstd") as writer:
        while group := list(islice(rows, _GROUP_ROWS)):
            columns: list[Any] = list(zip(*group, strict=True))
            for at, kind in enumerate(kept_types, len(COLUMNS)):
                columns[at] = [None if v is None else kind(flat_cell(v)) for v in columns[at]]
            writer.write_batch(pa.record_batch(columns, schema=schema))


def _kept_types(records: Iterable[list[Row]], count: int) -> list[type]:
    """For each kept column, the one type that holds all its values exactly."""
    possible: list[set[type]] = [{bool, int, float, str} for _ in range(count)]
    filled = [False] * count
    for rows in records:
        for at, value in enumerate(rows[0][len(COLUMNS) :]):
            if value is not None:
                fits_float = type(value) is int and abs(value) <= 2**53
                possible[at] &= {type(value), float if fits_float else str, str}
                filled[at] = True
    return [
        next(kind for kind in (bool, int, float, str) if kind in kinds) if has_values else str
        for kinds, has_values in zip(possible, filled, strict=True)
    ]
