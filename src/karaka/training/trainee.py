"""What a model family gives the one training loop."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import torch

from karaka.models.protocol import Model
from karaka.training.examples import Example


class Trainee(Protocol):
    network: torch.nn.Module
    optimizer: torch.optim.Optimizer
    labels: dict[str, list[str]]
    max_gradient_norm: float | None
    settles_at: float = 0.0
    """The share of the run after which the network has its final size, and so may be chosen."""

    def batches(self, examples: Sequence[Example]) -> list[Any]:
        """Group the examples, the same way every time. It may run in another process."""

    def loss(self, batch: Any) -> torch.Tensor: ...

    def after_step(self, done: float) -> None:
        """Called with the share of the run that is done, before the gradients are cleared."""
        return

    def model(self) -> Model:
        """The network as it stands, behind the family's own inference code."""

    def export(self, folder: Path, samples: Sequence[Example], *, int8: bool) -> None:
        """Write the model's files, but for the manifest, and check them on the samples."""
