"""`karaka parse`."""

import sys
from typing import Annotated

import typer

from karaka.errors import InputError


def parse(
    files: Annotated[
        list[str] | None, typer.Argument(help="Any input that 'karaka label' reads, or -.")
    ] = None,
    text: Annotated[list[str] | None, typer.Option(help="A text to parse; repeatable.")] = None,
    model: Annotated[str, typer.Option(help="A bundled model's name or a folder.")] = "default",
    threads: Annotated[int | None, typer.Option(min=1, help="Cores to use.")] = None,
) -> None:
    """Print each sentence's tree in bracket notation, and an empty line after each record."""
    from karaka.labeler import load
    from karaka.records.reading import Records, read_texts
    from karaka.structures.brackets import sentence_to_brackets
    from karaka.views.terminal import one_line

    if bool(files) == bool(text):
        raise InputError("give either files, '-' for standard input, or --text")
    records = read_texts(text, "--text") if text else Records(files or [])
    for document in load(model, threads=threads, trees=True).pipe(records):
        if document.error is not None:
            raise InputError.at(document.source or "", document.line, document.error)
        trees = [one_line(sentence_to_brackets(sentence)) for sentence in document.sentences]
        sys.stdout.buffer.write("".join(f"{line}\n" for line in (*trees, "")).encode())
