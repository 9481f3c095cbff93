"""A run's batches in order, prepared ahead by other processes while a GPU trains."""

import sys
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Any

import torch
from torch.utils.data import DataLoader, Dataset

from karaka.training.sources import TrainingData
from karaka.training.trainee import Trainee

_MAX_WORKERS = 8


def worker_count(device: torch.device, cores: int) -> int:
    """A CPU needs its cores to train. Workers inherit the data, which takes Linux's fork."""
    return min(cores - 1, _MAX_WORKERS) if device.type != "cpu" and sys.platform == "linux" else 0


class Feed(Dataset):
    """Each pool's shuffled batches, numbered through the whole run. Workers change nothing."""

    def __init__(self, trainee: Trainee, data: TrainingData) -> None:
        self.trainee, self.data = trainee, data
        self._pools = lru_cache(maxsize=1)(data.pools)
        self.pools_an_epoch = len(self._pools(0))

    def __getitem__(self, number: int) -> list[Any]:
        epoch, pool = divmod(number, self.pools_an_epoch)
        rng = Random(f"{self.data.recipe.seed} {epoch} {pool}")
        batches = self.trainee.batches(self.data.examples(self._pools(epoch)[pool], rng))
        rng.shuffle(batches)
        return batches

    def starting_at(self, epoch: int, pool: int, workers: int) -> Iterator[list[Any]]:
        end = self.data.recipe.epochs * self.pools_an_epoch
        loader = DataLoader(
            self,
            batch_size=None,
            sampler=range(epoch * self.pools_an_epoch + pool, end),
            collate_fn=list,
            num_workers=workers,
            multiprocessing_context="fork" if workers else None,
            generator=torch.Generator(),  # a draw from the run's own would alter a resumed run
        )
        return iter(loader)
