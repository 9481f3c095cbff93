"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Model = Annotated[str, Option(help="A bundled model's name, or a model folder.")]
Threads = Annotated[int | None, Option(help="The cores to use; by default, all.")]
Device = Annotated[str, Option(help="Where the model runs: cpu or cuda.")]
MinScore = Annotated[
    float | None, Option(help="Drop the arguments that score below this, from 0 to 1.")
]
Frames = Annotated[
    Path | None, Option(help="PropBank's frame files, to name roles [data/frames.json].")
]

InputFormat = Annotated[
    str | None, Option(help="text, jsonl, json, csv, tsv, excel, parquet, conll or trees.")
]
Encoding = Annotated[str, Option(help="The input's text encoding.")]
TextColumn = Annotated[str | None, Option(help="The column that holds the text.")]
IdColumn = Annotated[str | None, Option(help="The column that holds the id.")]
Sheet = Annotated[str | None, Option(help="The one sheet of a workbook to read.")]
