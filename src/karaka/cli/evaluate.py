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
    gold_trees: Annotated[
        bool,
        typer.Option("--gold-trees", help="Give a tree model the gold's tags and trees."),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
) -> None:
    """Score a model, or a file of predictions, against gold labels."""
    import json

    from rich.console import Console

    from karaka import evaluation
    from karaka.corpora import read_corpus
    from karaka.evaluation.gold import OnGoldTrees
    from karaka.evaluation.tables import render

    if predictions and (model is not None or min_score is not None):
        raise InputError(
            "--predictions takes the place of a model: leave out --model and --min-score"
        )
    if predicates_given and not predictions:
        raise InputError("--predicates-given describes a file: use it with --predictions")
    if gold_trees and (predictions or trees):
        raise InputError("--gold-trees goes with neither --predictions nor --trees")

    documents = list(read_corpus(gold))
    if any(document.model for document in documents):
        Console(stderr=True).out("karaka: this gold holds a model's uncorrected labels")
    predicted = list(read_corpus(predictions)) if predictions else None
    if predicted is None:
        from karaka.labeler import load

        labeler = load(model or "default", min_score=min_score, trees=trees)
        if gold_trees and labeler.manifest and labeler.manifest.family != "tree":
            raise InputError("--gold-trees needs a model that reads trees, such as --model tree")
    try:
        if predicted is None:
            scored = OnGoldTrees(labeler.pipe, documents) if gold_trees else labeler
            with Console(stderr=True).status(f"Labelling {len(documents):,} records"):
                report = {"model": labeler.version} | evaluation.evaluate(scored, documents)
            if gold_trees:
                report.pop("brackets", None)  # these would be the gold's own
                report["gold_trees"] = True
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
        if gold_trees:
            print("The model was given the gold tags and trees")
