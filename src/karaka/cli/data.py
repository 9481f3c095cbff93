"""`karaka data`: build the open corpora."""

from pathlib import Path
from typing import Annotated

import typer


def data(
    out: Annotated[Path, typer.Argument(help="The folder to write the corpora into.")],
    local: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="DIR",
            help="A folder of upstream archives or checkouts. What it lacks is downloaded.",
        ),
    ] = None,
    mirror: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A server to download from in place of GitHub."),
    ] = None,
) -> None:
    """Build the open corpora for training and evaluation."""
    from karaka.corpora.build import build_corpora, upstream

    build_corpora(
        out, local, mirror=mirror or upstream.GITHUB, report=lambda line: typer.echo(line, err=True)
    )
