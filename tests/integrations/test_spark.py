import pickle
import sys
from datetime import datetime
from decimal import Decimal

import pytest

import karaka

pytest.importorskip("pyspark")

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from karaka.integrations.spark import _worker_labeler
from karaka.spark import label

pytestmark = pytest.mark.slow

TEXTS = [
    "The baker sold warm bread to Ann on Friday.",
    "👩‍👩‍👧 We didn't pick up the parcel.\n\nThe crew will repair it because it leaks.",
    " " * 600_000 + "Prices fell.",
    "",
    "Lovely!",
    *(f"We sold {count} pies in Leeds." for count in range(20)),
]


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        settings = {
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.execution.arrow.maxRecordsPerBatch": "5",
            "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        }
        with SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as session:
            yield session


def test_results_are_those_of_one_machine(spark, labeler):
    df = label(spark.createDataFrame(enumerate(TEXTS), "id long, text string"), "text")
    assert df.columns == ["id", "text", "karaka"]
    rows = [row.asDict(recursive=True) for row in df.collect()]
    assert [(row["id"], row["text"]) for row in rows] == list(enumerate(TEXTS))
    assert rows[0]["karaka"]["events"]
    for row, doc in zip(rows, labeler.pipe(TEXTS), strict=True):
        result = row["karaka"]
        assert karaka.Document.from_dict(row | result).sentences == doc.sentences
        assert (result["model"], result["english"], result["error"]) == (doc.model, True, None)
        table = karaka.to_rows(doc, lists=True) if doc.events else []
        for event, cells in zip(result["events"], table, strict=True):
            assert {
                name: "" if v is None else v for name, v in event.items()
            }.items() <= cells.items()


def test_bad_and_null_texts_do_not_fail_the_job(spark):
    values = [b"caf\xe9", None, b"a" * 1_000_001, b"We sold the van."]
    raw = spark.createDataFrame([(value,) for value in values], "raw binary")
    df = label(raw.select(F.col("raw").cast("string").alias("text")))
    invalid, null, too_long, good = df.select(F.col("text").cast("binary"), "karaka").collect()
    assert invalid[0] == values[0]
    assert "not valid UTF-8" in invalid.karaka.error
    assert null.karaka is None
    assert "limit" in too_long.karaka.error
    assert good.karaka.events


def test_other_columns_pass_through_and_options_reach_the_workers(spark, model_copy):
    schema = (
        "`user.name` string, post struct<text: string>, at timestamp, "
        "n decimal(20), n map<string, int>"
    )
    row = ("Ann", ("We sold the van.",), datetime(2020, 3, 1, 9), Decimal(10**19 + 1), {"a": 1})
    df = spark.createDataFrame([row], schema)
    labelled = label(df, "post.text", output="roles", model=model_copy, min_score=0.9)
    assert labelled.schema.fields[:-1] == df.schema.fields
    ((*carried, result),) = labelled.collect()
    assert tuple(carried) == row
    expected = karaka.load(model_copy, min_score=0.9)(row[1][0])
    assert result.model == expected.model
    assert result.sentences[0].asDict(recursive=True) == expected.sentences[0].to_dict()
    assert label(df, "user.name").columns[-1] == "karaka"
    assert label(df.limit(0), F.lower("post.text")).count() == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"column": "body"}, "no single column 'body' among 'id', 'text'"),
        ({"column": "*"}, "no single column"),
        ({"column": "id"}, "holds bigint, not text"),
        ({"output": "TEXT"}, "already a column"),
        ({"model": "no/folder"}, "no such model folder"),
        ({"min_score": 2}, "between 0 and 1"),
    ],
)
def test_a_wrong_argument_fails_before_the_job(spark, arguments, message):
    with pytest.raises(karaka.KarakaError, match=message):
        label(spark.range(1).withColumn("text", F.lit("Hello")), **arguments)


def test_a_worker_loads_once_and_refuses_another_model(labeler):
    pickled = pickle.dumps(labeler)
    worker = _worker_labeler(pickled, labeler.version, 1)
    assert worker.threads == 1
    assert _worker_labeler(pickle.dumps(labeler), labeler.version, 1) is worker
    with pytest.raises(karaka.ModelError, match="the driver has older@0"):
        _worker_labeler(pickled, "older@0", 1)
