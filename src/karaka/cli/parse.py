"""`karaka parse`."""

import sys
from typing import Annotated

import typer

from karaka.cli import _options as shared
from karaka.errors import InputError


def parse(
    files: Annotated[
        list[str] | None, typer.Argument(help="Any input that 'karaka label' reads, or -.")
    ] = None,
    text: Annotated[list[str] | None, typer.Option(help="A text to parse; repeatable.")] = None,
    model: shared.Model = "default",
    threads: shared.Threads = None,
    input_format: shared.InputFormat = None,
    encoding: shared.Encoding = "utf-8",
    text_column: shared.TextColumn = None,
    sheet: shared.Sheet = None,
) -> None:
    """Print each sentence's tree in bracket notation, and an empty line after each record."""
    from karaka.cli._progress import say
    from karaka.labeler import load
    from karaka.records import ReadOptions
    from karaka.records.reading import Records, read_texts
    from karaka.structures.brackets import sentence_to_brackets
    from karaka.views.terminal import one_line

    if bool(files) == bool(text):
        raise InputError("give either files, '-' for standard input, or --text")
    reading = ReadOptions(
        format=input_format, encoding=encoding, text_column=text_column, sheet=sheet
    )
    records = read_texts(text, "--text") if text else Records(files or [], reading)
    status = 0
    for document in load(model, threads=threads, trees=True).pipe(records):
        if document.error is not None:
            say(str(InputError.at(document.source or "", document.line, document.error)))
            status = 1
        trees = [one_line(sentence_to_brackets(sentence)) for sentence in document.sentences]
        sys.stdout.buffer.write("".join(f"{line}\n" for line in (*trees, "")).encode())
    raise typer.Exit(status)
