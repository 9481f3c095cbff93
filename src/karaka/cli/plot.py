"""`karaka plot`: draw training curves or an attention heat map."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from karaka.errors import InputError


def plot(
    output: Annotated[Path, Option("--output", "-o", help="A .png, .svg or .pdf file.")],
    runs: Annotated[
        list[Path] | None, Argument(help="The folders of training runs, to draw their curves.")
    ] = None,
    text: Annotated[str | None, Option(help="A sentence, to draw its attention heat map.")] = None,
    predicate: Annotated[
        str | None, Option(help="The one word of the text to draw.  [default: every event]")
    ] = None,
    model: Annotated[
        str | None, Option(help="The heat map's model, by name or folder.  [default: attention]")
    ] = None,
    force: Annotated[bool, Option("--force", help="Overwrite the output.")] = False,
) -> None:
    """Draw training curves by epoch, or the attention heat map of a sentence."""
    from karaka.labeler import load
    from karaka.plots.curves import plot_curves
    from karaka.plots.figures import save_figure
    from karaka.plots.heat_map import plot_attention

    if text is not None and not runs:
        figure = plot_attention(load(model or "attention"), text, predicate)
    elif runs and text is None and predicate is None and model is None:
        figure = plot_curves(runs)
    else:
        raise InputError("give either the folders of runs, or --text with its options")
    save_figure(figure, output, force=force)
