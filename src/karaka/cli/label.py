"""`karaka label`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from karaka.cli import _options as shared
from karaka.document import Document, Kind
from karaka.errors import InputError


class Unit(StrEnum):
    line = "line"
    paragraph = "paragraph"
    file = "file"


def label(
    files: Annotated[
        list[str] | None, Argument(help="Files or folders; - is standard input.")
    ] = None,
    text: Annotated[
        list[str] | None, Option("--text", "-t", help="A text to label instead of files.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write, in its extension's format.")
    ] = None,
    format: Annotated[
        str | None,
        Option(help="jsonl, json, csv, tsv, excel, parquet, conll, props, html, allennlp or view."),
    ] = None,
    model: shared.Model = "default",
    threads: shared.Threads = None,
    device: shared.Device = "cpu",
    min_score: shared.MinScore = None,
    input_format: shared.InputFormat = None,
    encoding: shared.Encoding = "utf-8",
    unit: Annotated[Unit, Option(help="What one record of a text file is.")] = Unit.line,
    text_column: shared.TextColumn = None,
    id_column: shared.IdColumn = None,
    keep: Annotated[
        list[str] | None, Option(help="Input columns to carry through, separated by commas.")
    ] = None,
    sheet: shared.Sheet = None,
    given_predicates: Annotated[
        bool, Option("--given-predicates", help="Label the predicates that a CoNLL file marks.")
    ] = False,
    nouns: Annotated[
        bool, Option("--nouns", help="Also show nouns' frames in the view and in tables.")
    ] = False,
    adjectives: Annotated[
        bool, Option("--adjectives", help="Also show adjectives' frames.")
    ] = False,
    frames: shared.Frames = None,
    formula_guard: Annotated[
        bool, Option(help="In CSV and TSV, put ' before a cell that starts with = + - or @.")
    ] = True,
    resume: Annotated[bool, Option("--resume", help="Finish an interrupted job.")] = False,
    force: Annotated[bool, Option("--force", help="Overwrite the output.")] = False,
) -> None:
    """Say who did what, when, where, why and how in each record."""
    import karaka
    from karaka.cli._labelling import Output, run
    from karaka.records import ReadOptions, Records, WriteOptions
    from karaka.records.reading import STDIN, read_texts

    kept = tuple(dict.fromkeys(n.strip() for names in keep or () for n in names.split(",") if n))
    inputs: Records | list[Document]
    if text and files:
        raise InputError("give either files or --text, not both")
    if text:
        inputs = read_texts(text, "--text")
    elif files or not sys.stdin.isatty():
        reading = ReadOptions(
            format=input_format,
            encoding=encoding,
            unit=unit.value,
            text_column=text_column,
            id_column=id_column,
            keep=kept,
            sheet=sheet,
            given_predicates=given_predicates,
        )
        inputs = Records(files or STDIN, reading)
    else:
        raise InputError('nothing to label; give a file, or a text with --text "..."')
    wanted: dict[Kind, bool] = {"verb": True, "noun": nouns, "adjective": adjectives}
    kinds = tuple(kind for kind in wanted if wanted[kind])
    destination = Output(
        path=None if output == Path("-") else output,
        format_name=format,
        options=WriteOptions(keep=kept, kinds=kinds, guard_formulas=formula_guard),
        frames=frames,
        resume=resume,
        force=force,
    )
    labeler = karaka.load(model, threads=threads, min_score=min_score, device=device)
    run(inputs, labeler, destination)
