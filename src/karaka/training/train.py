"""From a recipe to a scored model folder."""

import shutil
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from typing import Any

import torch

from karaka.corpora import read_corpus
from karaka.errors import InputError
from karaka.evaluation import headline
from karaka.evaluation.report import score_outcomes
from karaka.labeler import load, usable_cores
from karaka.models.calibration import fit_scaling
from karaka.models.folder import MANIFEST, Manifest, find_folder, read_manifest, write_manifest
from karaka.training.families import TRAINEES
from karaka.training.feeding import worker_count
from karaka.training.loop import CHECKPOINT, Run
from karaka.training.recipe import Recipe
from karaka.training.sources import TrainingData

_EXPORT_SAMPLES = 400


def train(
    recipe: Recipe,
    folder: Path,
    *,
    device: str = "cpu",
    threads: int | None = None,
    int8: bool = True,
    on_step: Callable[[float, float], None] = lambda done, loss: None,
    on_epoch: Callable[[dict[str, Any]], None] = lambda row: None,
) -> Path:
    """Train in `folder`, going on from any checkpoint there, and return the model's path."""
    if recipe.family not in TRAINEES:
        raise InputError(f"no family named {recipe.family!r}; choose from {', '.join(TRAINEES)}")
    staging, model = folder / "model.partial", folder / "model"
    if model.exists() and not ((folder / CHECKPOINT).exists() and (model / MANIFEST).exists()):
        cause = "it exists, and is not this run's to replace; choose another --output"
        raise InputError.at(model, None, cause)
    if threads:
        torch.set_num_threads(threads)
    torch.manual_seed(recipe.seed)
    data = TrainingData.of(recipe)
    dev = {path: list(read_corpus(Path(path))) for path in recipe.dev}
    hardware = open_device(device)
    trainee = TRAINEES[recipe.family](data, hardware)
    folder.mkdir(parents=True, exist_ok=True)
    workers = worker_count(hardware, threads or usable_cores())
    run = Run(trainee, data, dev, folder, on_step, on_epoch, workers)
    run.fit()

    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    samples = data.examples(data.pools(0)[0][:_EXPORT_SAMPLES], Random(recipe.seed))
    trainee.export(staging, samples, int8=int8)
    manifest = Manifest(
        name=recipe.name,
        family=recipe.family,
        licence=recipe.licence,
        labels=trainee.labels,
        training_data=[
            {"name": Path(source.path).name, "sentences": len(corpus), "credit": source.credit}
            for source, corpus in zip(recipe.train, data.corpora, strict=True)
        ]
        + _inherited_data(recipe),
        recipe=asdict(recipe),
    )
    write_manifest(staging, manifest)
    exported = load(staging, threads=threads)
    trained = run.position.history[run.best_epoch - 1]["dev"]
    scores = {
        Path(path).name: {
            "trained": round(trained[path], 2),
            "exported": round(headline(exported, gold), 2),
        }
        for path, gold in dev.items()
    }
    outcomes = [outcome for gold in dev.values() for outcome in score_outcomes(exported, gold)]
    calibration = list(fit_scaling(outcomes)) if outcomes else None
    write_manifest(staging, replace(manifest, scores=scores, calibration=calibration))
    shutil.rmtree(model, ignore_errors=True)
    return staging.rename(model)


def _inherited_data(recipe: Recipe) -> list[dict[str, Any]]:
    """The training data of a model whose weights began this one, which is owed credit too."""
    if not (source := recipe.network.get("start_from") or recipe.network.get("encoder_from")):
        return []
    earlier = read_manifest(find_folder(source))
    return [item | {"through": earlier.name} for item in earlier.training_data]


def open_device(name: str) -> torch.device:
    try:
        probe = torch.zeros(1, device=name)
        probe.item()
    except (RuntimeError, AssertionError) as error:
        raise InputError(f"cannot train on {name!r}: {str(error).splitlines()[0]}") from error
    return probe.device
