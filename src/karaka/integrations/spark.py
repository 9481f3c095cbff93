"""The labeler on Spark's workers, through `mapInArrow`."""

import pickle
from collections.abc import Iterable, Iterator
from functools import lru_cache
from os import PathLike

import pyarrow as pa
from pyspark import TaskContext
from pyspark.errors import AnalysisException
from pyspark.sql import Column, DataFrame
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import BinaryType, StringType, StructField, StructType

from karaka.errors import InputError, ModelError
from karaka.integrations.arrow import RESULT_TYPE, label_column
from karaka.labeler import Labeler, load


def label(
    df: DataFrame,
    column: str | Column = "text",
    *,
    output: str = "karaka",
    model: str | PathLike[str] = "default",
    min_score: float | None = None,
) -> DataFrame:
    """The DataFrame with one more column, `output`, that holds each text's result.

    A model folder must have the same path on the driver and on every worker.
    """
    if output.lower() in (name.lower() for name in df.columns):
        raise InputError(f"there is already a column {output!r}; name another with output=")
    texts = _text_column(df, column)
    labeler = load(model, min_score=min_score)  # A wrong model fails here, not in a task.
    pickled, version = pickle.dumps(labeler), labeler.version

    # mapInArrow looks columns up by name, which fails for "user.name" and for repeated names.
    # Texts travel as bytes because Spark's strings may hold invalid UTF-8.
    names = [f"_{index}" for index in range(len(df.columns) + 1)]
    source = df.select("*", texts.cast("binary")).toDF(*names)
    result = StructField(names[-1], from_arrow_type(RESULT_TYPE))
    schema = StructType([*source.schema.fields[:-1], result])

    def label_batches(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        task = TaskContext.get()
        worker = _worker_labeler(pickled, version, task.cpus() if task else 1)
        for batch in batches:
            done = 0
            for results in label_column(worker, batch.columns[-1]):
                carried = batch.slice(done, len(results)).columns[:-1]
                yield pa.RecordBatch.from_arrays([*carried, results], names)
                done += len(results)

    return source.mapInArrow(label_batches, schema).toDF(*df.columns, output)


def _text_column(df: DataFrame, column: str | Column) -> Column:
    name = column
    try:
        if isinstance(column, str):
            # A column's exact name wins over the path into a struct that it may look like.
            column = df["`" + column.replace("`", "``") + "`" if column in df.columns else column]
        types = [field.dataType for field in df.select(column).schema]
    except AnalysisException:
        types = []
    if len(types) != 1 or not isinstance(column, Column):
        raise InputError(f"no single column {name!r} among {', '.join(map(repr, df.columns))}")
    if not isinstance(types[0], StringType | BinaryType):
        raise InputError(f"the column {name!r} holds {types[0].simpleString()}, not text")
    return column


@lru_cache(maxsize=2)
def _worker_labeler(pickled: bytes, version: str | None, threads: int) -> Labeler:
    """Load once for each Python worker, which Spark reuses from task to task."""
    labeler: Labeler = pickle.loads(pickled)
    if labeler.version != version:
        raise ModelError(
            f"this worker has the model {labeler.version} but the driver has {version}; "
            "install the same Karaka and model on every machine"
        )
    labeler.threads = threads
    return labeler
