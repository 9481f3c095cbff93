"""Time a recipe's training step, on small and large batches of its first corpus.

    python benchmarks/training_step.py recipes/default.toml [--device cuda]

A step is the loss, its gradients and the update. Batches are prepared beforehand.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from timing_set import seconds

from karaka.training.families import TRAINEES
from karaka.training.feeding import Feed
from karaka.training.loop import Run
from karaka.training.recipe import Recipe, read_recipe
from karaka.training.sources import TrainingData
from karaka.training.train import open_device

WARM_UP = 2


def step_seconds(recipe: Recipe, device: str, steps: int) -> float:
    data = TrainingData.of(recipe)
    trainee = TRAINEES[recipe.family](data, open_device(device))
    trainee.network.train()
    batches = Feed(trainee, data)[0][: WARM_UP + steps]
    run = Run(trainee, data, {}, Path(tempfile.gettempdir()), lambda *_: None, lambda _: None)
    times = [seconds(lambda batch=batch: run.step(batch, recipe.warmup)) for batch in batches]
    return sum(times[WARM_UP:]) / len(times[WARM_UP:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recipe", type=Path)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--sizes", type=int, nargs="+", help="batch sizes (default: the recipe's)")
    parser.add_argument("--steps", type=int, default=10)
    options = parser.parse_args()
    recipe = read_recipe(options.recipe)
    for size in options.sizes or [recipe.batch_size]:
        sized = replace(recipe, train=recipe.train[:1], batch_size=size)
        step = step_seconds(sized, options.device, options.steps)
        print(f"{recipe.name}, batch size {size}: {step * 1000:.0f} ms a step", flush=True)


if __name__ == "__main__":
    main()
