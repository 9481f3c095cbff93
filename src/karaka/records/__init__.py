"""People's files in, results out."""

from karaka.records.formats import INPUT_FORMATS, OUTPUT_FORMATS
from karaka.records.options import ReadOptions, WriteOptions
from karaka.records.reading import Records, read_results, read_stream
from karaka.records.rows import bare_answer, to_rows
from karaka.records.writing import write_file, write_stream

__all__ = [
    "INPUT_FORMATS",
    "OUTPUT_FORMATS",
    "ReadOptions",
    "Records",
    "WriteOptions",
    "bare_answer",
    "read_results",
    "read_stream",
    "to_rows",
    "write_file",
    "write_stream",
]
