"""The one training loop: seeded, checkpointed, resumable, and stopped early on dev."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

import torch

from karaka.document import Document
from karaka.errors import InputError, ModelError
from karaka.evaluation import headline_measures
from karaka.labeler import Labeler
from karaka.training.feeding import Feed
from karaka.training.recipe import Recipe, parse_table
from karaka.training.sources import TrainingData
from karaka.training.trainee import Trainee

CHECKPOINT, BEST, HISTORY = "checkpoint.pt", "best.pt", "history.json"
_CHECKPOINT_SECONDS = 300


@dataclass
class Position:
    """How far a run has come."""

    epoch: int = 0
    pool: int = 0
    batch: int = 0
    losses: list[float] = field(default_factory=list)
    seconds: float = 0.0
    history: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class Run:
    trainee: Trainee
    data: TrainingData
    dev: dict[str, list[Document]]
    folder: Path
    on_step: Callable[[float, float], None]
    """Called with the share of the run that is done, and the latest loss."""
    on_epoch: Callable[[dict[str, Any]], None]
    workers: int = 0
    position: Position = field(default_factory=Position)

    @property
    def best_epoch(self) -> int:
        """From 1; the first of equally good epochs, so that a plateau ends the run."""
        unsettled = int(self.trainee.settles_at * self.data.recipe.epochs)
        rows = self.position.history[unsettled:]
        return max(rows, key=lambda row: row["score"])["epoch"] if rows else self.position.epoch

    def fit(self) -> None:
        """Train from the folder's checkpoint, if any, and leave the best epoch's weights loaded."""
        recipe = self.data.recipe
        if (self.folder / CHECKPOINT).exists():
            self._restore()
        self._saved_at = time.monotonic()
        at = self.position
        feed = Feed(self.trainee, self.data)
        pools = feed.starting_at(at.epoch, at.pool, self.workers)
        while at.epoch < recipe.epochs and at.epoch - self.best_epoch < recipe.patience:
            self._train_epoch(pools, feed.pools_an_epoch)
            self._close_epoch()
        load_best(self.trainee, self.folder)

    def _train_epoch(self, pools: Iterator[list[Any]], pool_count: int) -> None:
        at, recipe = self.position, self.data.recipe
        self.trainee.network.train()
        while at.pool < pool_count:
            batches = next(pools)
            while at.batch < len(batches):
                within = (at.pool + (at.batch + 0.5) / len(batches)) / pool_count
                self.step(batches[at.batch], done=(at.epoch + within) / recipe.epochs)
                at.batch += 1
                if time.monotonic() - self._saved_at > _CHECKPOINT_SECONDS:
                    self._checkpoint()
            at.pool, at.batch = at.pool + 1, 0

    def step(self, batch: Any, done: float) -> None:
        """Learn from one batch, at the pace of a run of which the share `done` is done."""
        recipe, trainee = self.data.recipe, self.trainee
        if done < recipe.warmup:
            pace = done / recipe.warmup
        else:
            pace = (1 - done) / (1 - recipe.warmup) if recipe.decay else 1.0
        for group in trainee.optimizer.param_groups:
            group["lr"] = group.setdefault("peak_lr", group["lr"]) * pace
        loss = trainee.loss(batch)
        if not loss.isfinite():
            raise ModelError("training diverged (the loss is not finite): lower the learning rate")
        loss.backward()
        if trainee.max_gradient_norm:
            torch.nn.utils.clip_grad_norm_(trainee.network.parameters(), trainee.max_gradient_norm)
        trainee.optimizer.step()
        trainee.after_step(done)
        trainee.optimizer.zero_grad()
        self.position.losses.append(loss.item())
        self.on_step(done, loss.item())

    def _close_epoch(self) -> None:
        at = self.position
        self.trainee.network.eval()
        labeler = Labeler(self.trainee.model(), threads=1)
        measures = {path: headline_measures(labeler, gold) for path, gold in self.dev.items()}
        scores = {path: values["f1"] for path, values in measures.items()}
        at.epoch, at.pool = at.epoch + 1, 0
        row = {"epoch": at.epoch, "loss": fmean(at.losses), "score": fmean(scores.values())}
        at.history.append(row | {"dev": scores, "measures": measures})
        at.losses = []
        if self.best_epoch == at.epoch:
            _save(self.trainee.network.state_dict(), self.folder / BEST)
        self._checkpoint()
        (self.folder / HISTORY).write_text(json.dumps(at.history, indent=1), encoding="utf-8")
        self.on_epoch(at.history[-1])

    def _identity(self) -> dict[str, Any]:
        sizes = [len(corpus) for corpus in self.data.corpora]
        return {"recipe": asdict(self.data.recipe), "sizes": sizes, "labels": self.trainee.labels}

    def _checkpoint(self) -> None:
        self.position.seconds += time.monotonic() - self._saved_at
        self._saved_at = time.monotonic()
        state = {
            "identity": self._identity(),
            "position": asdict(self.position),
            "network": self.trainee.network.state_dict(),
            "optimizer": self.trainee.optimizer.state_dict(),
            "random": torch.get_rng_state(),
        }
        _save(state, self.folder / CHECKPOINT)

    def _restore(self) -> None:
        state = _load(self.folder / CHECKPOINT)
        # Parsed anew, so that settings added to Karaka since the checkpoint take their defaults.
        recipe = parse_table(Recipe, state["identity"]["recipe"], str(self.folder))
        if state["identity"] | {"recipe": asdict(recipe)} != self._identity():
            cause = "it holds a run of another recipe or other data; choose another --output"
            raise InputError.at(self.folder, None, cause)
        self.position = Position(**state["position"])
        self.trainee.network.load_state_dict(state["network"])
        self.trainee.optimizer.load_state_dict(state["optimizer"])
        torch.set_rng_state(state["random"])


def load_best(trainee: Trainee, folder: Path) -> None:
    try:
        trainee.network.load_state_dict(_load(folder / BEST))
    except RuntimeError as error:
        cause = "its weights are for another shape of network than the recipe's"
        raise InputError.at(folder / BEST, None, cause) from error
    trainee.network.eval()


def _load(path: Path) -> dict[str, Any]:
    try:
        return torch.load(path, map_location="cpu")
    except Exception as error:  # a damaged file fails in the zip, pickle or tensor layer
        cause = "it is missing or damaged; remove the run's folder to start again"
        raise InputError.at(path, None, cause) from error


def _save(state: dict[str, Any], path: Path) -> None:
    """Replace the file in one step, so that a kill leaves the last good one."""
    partial = path.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(path)
