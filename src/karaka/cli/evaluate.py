"""`karaka evaluate`: score a model, or a file of predictions, against gold labels."""

from pathlib import Path
from typing import Annotated

import typer

from karaka.errors import InputError


def evaluate(
    gold: Annotated[
        Path,
        typer.Argument(help="A labelled corpus, file or folder: CoNLL columns or JSON Lines."),
    ],
    model: Annotated[
        str | None,
        typer.Option(help="A bundled model's name or a model folder.  [default: default]"),
    ] = None,
    min_score: Annotated[
        float | None, typer.Option(help="Drop the model's arguments that score below this.")
    ] = None,
    predictions: Annotated[
        Path | None,
        typer.Option(help="Score this file instead of a model: the gold's records, in order."),
    ] = None,
    predicates_given: Annotated[
        bool,
        typer.Option(
            "--predicates-given", help="The predictions were made from the gold predicates."
        ),
    ] = False,
    trees: Annotated[
        bool, typer.Option("--trees", help="Also score the model's parse trees.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
) -> None:
    """Score a model, or a file of predictions, against gold labels."""
    import json

    from rich.console import Console

    from karaka import evaluation
    from karaka.corpora import read_corpus
    from karaka.evaluation.tables import render

    if predictions and (model is not None or min_score is not None):
        raise InputError(
            "--predictions takes the place of a model: leave out --model and --min-score"
        )
    if predicates_given and not predictions:
        raise InputError("--predicates-given describes a file: use it with --predictions")

    documents = list(read_corpus(gold))
    predicted = list(read_corpus(predictions)) if predictions else None
    if predicted is None:
        from karaka.labeler import load

        labeler = load(model or "default", min_score=min_score, trees=trees)
    try:
        if predicted is None:
            with Console(stderr=True).status(f"Labelling {len(documents):,} records"):
                report = {"model": labeler.version} | evaluation.evaluate(labeler, documents)
        else:
            report = evaluation.evaluate_predictions(
                documents, predicted, predicates_given=predicates_given
            )
    except InputError as error:
        files = f"{predictions} against {gold}" if predictions else gold
        raise InputError.at(files, None, str(error)) from error

    if as_json:
        print(json.dumps(report, indent=2))
    else:
        Console().print(render(report))
