"""Loss, accuracy, precision, recall and F1 by epoch, from the `history.json` of training runs."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePath

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from karaka.errors import InputError
from karaka.plots.figures import plain

_TITLES = {
    "loss": "Training loss",
    "accuracy": "Dev accuracy by word",
    "precision": "Dev precision",
    "recall": "Dev recall",
    "f1": "Dev F1",
}
_HISTORY, _TRAINING = "history.json", "training"

Curves = dict[tuple[str, str], dict[int, float]]
"""For each measure and corpus, the value at each epoch."""


def read_curves(run: Path) -> Curves:
    """The curves of a run's folder or history file. A measure that it lacks has none."""
    path = run / _HISTORY if run.is_dir() else run
    if not path.is_file():
        raise InputError.at(run, None, "not a training run that has finished an epoch")
    curves: Curves = defaultdict(dict)
    try:
        for row in json.loads(path.read_bytes()):
            epoch = int(row["epoch"])
            curves["loss", _TRAINING][epoch] = float(row["loss"])
            for corpus, f1 in row["dev"].items():
                measures = row.get("measures", {}).get(corpus, {}) | {"f1": f1}
                for measure, value in measures.items():
                    curves[measure, corpus][epoch] = float(value)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError.at(path, None, "not the history of a training run") from error
    if not curves:
        raise InputError.at(path, None, "it holds no epoch")
    return dict(curves)


def plot_curves(runs: Sequence[Path]) -> Figure:
    """A panel for each measure, with a line for each run and corpus."""
    histories = {run: read_curves(run) for run in runs}
    present = {measure for curves in histories.values() for measure, _ in curves}
    measures = [measure for measure in _TITLES if measure in present]
    figure = Figure(figsize=(max(3 * len(measures), 7), 3.6), layout="constrained")
    panels = dict(zip(measures, figure.subplots(1, len(measures), squeeze=False)[0], strict=True))
    colours: dict[tuple[Path, str], str] = {}
    legend = {}
    for run, curves in histories.items():
        for (measure, corpus), values in curves.items():
            if measure in panels:
                colour = colours.setdefault((run, corpus), f"C{len(colours)}")
                [legend[run, corpus]] = panels[measure].plot(
                    list(values), list(values.values()), ".-", color=colour
                )
    for measure, panel in panels.items():
        panel.set(title=_TITLES[measure], xlabel="epoch")
        panel.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
        panel.grid(alpha=0.3)
    labels = [
        f"{plain(_run_name(run), 40)}: {plain(PurePath(corpus).name, 40)}" for run, corpus in legend
    ]
    figure.legend(list(legend.values()), labels, loc="outside lower center", ncols=2, frameon=False)
    return figure


def _run_name(run: Path) -> str:
    path = run.resolve()
    return path.parent.name if path.name == _HISTORY else path.name
