"""Plot each model's accuracy against its speed, beside the baseline's speed.

    python benchmarks/frontier.py data docs/images/frontier.png [--models NAME_OR_FOLDER ...]

Speed is that of `karaka label` on the timing set. Accuracy is 5W1H F1 by word on the tweet dev
set, from raw text, which is the one measure that every model has.
"""

import argparse
from pathlib import Path

import torch
from baseline import baseline_rate, command_rate
from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter
from timing_set import timing_set

import karaka
from karaka.corpora import read_corpus
from karaka.evaluation import headline
from karaka.labeler import usable_cores
from karaka.plots.figures import save_figure

BASELINE_SAMPLE = 400


def draw(points: dict[str, tuple[float, float]], baseline: float) -> Figure:
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, point in points.items():
        axes.plot(*point, "o", color="tab:blue")
        axes.annotate(name, point, (0, 7), textcoords="offset points", ha="center")
    axes.axvline(baseline, color="grey", linestyle="--", label="BERT-per-verb (speed only)")
    axes.set(
        xscale="log",
        xlabel=f"sentences a second on {usable_cores()} cores",
        ylabel="5W1H F1 by word, tweet dev set",
    )
    axes.xaxis.set_major_formatter(ScalarFormatter())
    axes.margins(0.12, 0.2)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower center")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that 'karaka data' built")
    parser.add_argument("output", type=Path)
    parser.add_argument("--models", nargs="+", default=["default", "attention", "tree"])
    options = parser.parse_args()
    torch.set_num_threads(usable_cores())
    documents = timing_set(options.data)
    texts = [document.text for document in documents]
    gold = list(read_corpus(options.data / "tweets.dev.jsonl"))

    baseline = baseline_rate(documents[:: len(documents) // BASELINE_SAMPLE])
    print(f"baseline: {baseline:.1f} a second", flush=True)
    points = {}
    for model in options.models:
        labeler = karaka.load(model)
        name = labeler.manifest.name
        rate, f1 = points[name] = command_rate(texts, model, runs=1), headline(labeler, gold)
        print(f"{name}: {rate:.0f} a second ({rate / baseline:.1f}x), F1 {f1:.1f}", flush=True)
    save_figure(draw(points, baseline), options.output, force=True)


if __name__ == "__main__":
    main()
