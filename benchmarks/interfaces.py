"""Time every interface that users call, on a small and a large input.

    python benchmarks/interfaces.py data [--only WORD]

The texts are distinct sentences of EWT train that are not in the timing set. Commands are timed
with their start-up; everything else is timed warm. `pipe` is the yardstick.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import pandas as pd
import spacy
from pyspark.sql import SparkSession
from server_load import ask, server
from timing_set import distinct, seconds, write_lines

import karaka
import karaka.spark
from karaka.allennlp import Predictor
from karaka.evaluation import evaluate
from karaka.labeler import usable_cores
from karaka.models.folder import BUNDLED
from karaka.records import write_file

Documents = list[karaka.Document]
# Given the documents, it prepares its input and returns the work to time.
Interface = Callable[[Documents], Callable[[], object]]


def texts(documents: Documents) -> list[str]:
    return [document.text for document in documents]


def on_texts(work: Callable[[list[str]], object]) -> Interface:
    return lambda documents: partial(work, texts(documents))


def library() -> Iterator[tuple[str, Interface]]:
    labeler = karaka.load()
    yield "pipe", on_texts(lambda items: list(labeler.pipe(items)))
    yield "call, a text at a time", on_texts(lambda items: list(map(labeler, items)))
    yield "call, all as one document", on_texts(lambda items: labeler("\n\n".join(items)))
    yield "label_words", on_texts(lambda items: [labeler.label_words(t.split()) for t in items])
    parser = karaka.load(trees=True)
    yield "pipe, with trees", on_texts(lambda items: list(parser.pipe(items)))
    yield "evaluate", lambda documents: partial(evaluate, labeler, documents)
    for name in sorted({path.name for path in BUNDLED.iterdir()} - {"default"}):
        other = karaka.load(name)
        yield f"pipe, {name} model", on_texts(lambda items, other=other: list(other.pipe(items)))
    batch = Predictor().predict_batch_json
    yield "AllenNLP, a batch", on_texts(lambda items: batch([{"sentence": t} for t in items]))
    nlp = spacy.blank("en")
    nlp.add_pipe("karaka")
    yield "spaCy, nlp.pipe", on_texts(lambda items: [doc._.events for doc in nlp.pipe(items)])


def write_input(documents: Documents, path: Path) -> None:
    table = pd.DataFrame({"text": texts(documents)})
    writers = {
        ".txt": partial(write_lines, texts(documents)),
        ".jsonl": partial(table.to_json, orient="records", lines=True),
        ".json": lambda path: path.write_text(json.dumps(table.to_dict("records"))),
        ".csv": partial(table.to_csv, index=False, quoting=csv.QUOTE_ALL),
        ".xlsx": partial(table.to_excel, index=False),
        ".parquet": table.to_parquet,
        ".conll": partial(write_file, documents, force=True),
    }
    writers[path.suffix](path)


def commands(folder: Path) -> Iterator[tuple[str, Interface]]:
    def label(source: str, format: str, documents: Documents) -> Callable[[], object]:
        write_input(documents, path := folder / f"input.{source}")
        arguments = ["label", path, "--format", format, "-o", folder / "output", "--force"]
        return partial(subprocess.run, [sys.executable, "-m", "karaka", *arguments], check=True)

    for source in "txt", "jsonl", "json", "csv", "xlsx", "parquet", "conll":
        yield f"command, {source} to jsonl", partial(label, source, "jsonl")
    for format in "csv", "excel", "parquet", "conll", "html", "view", "allennlp":
        yield f"command, txt to {format}", partial(label, "txt", format)


def services(stack: ExitStack) -> Iterator[tuple[str, Interface]]:
    port, _ = stack.enter_context(server("default"))

    def post(items: list[str]) -> None:
        assert ask(HTTPConnection("127.0.0.1", port), [{"text": text} for text in items])

    yield "HTTP, a batch", on_texts(post)
    os.environ["PYSPARK_PYTHON"] = sys.executable
    builder = SparkSession.builder.master(f"local[{usable_cores()}]")
    spark = builder.config(map={"spark.driver.host": "127.0.0.1", "spark.ui.enabled": False})
    spark = stack.enter_context(spark.getOrCreate())

    def in_spark(documents: Documents) -> Callable[[], object]:
        posts = spark.createDataFrame([(text,) for text in texts(documents)], ["text"])
        return karaka.spark.label(posts, "text").write.format("noop").mode("overwrite").save

    yield "Spark, local", in_spark


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that 'karaka data' built")
    parser.add_argument("--only", default="", help="time only the interfaces with this in the name")
    parser.add_argument("--small", type=int, default=20)
    parser.add_argument("--large", type=int, default=3000)
    options = parser.parse_args()
    unseen = distinct(options.data / "ewt.train.conll")[1::2]
    large, small = unseen[: options.large], unseen[-options.small :]

    print(f"| interface | {len(small)} texts, ms | {len(large):,} texts, a second | of `pipe` |")
    print("| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        for group in library(), commands(Path(folder)), services(stack):
            for name, interface in group:
                if name != "pipe" and options.only not in name:
                    continue
                interface(small)()
                quick, rate = seconds(interface(small)), len(large) / seconds(interface(large))
                if name == "pipe":
                    yardstick = rate
                row = f"| {name} | {quick * 1000:.0f} | {rate:.0f} | {rate / yardstick:.0%} |"
                print(row, flush=True)


if __name__ == "__main__":
    main()
