"""What a model family gives the one training loop."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import torch

from karaka.models.protocol import Model
from karaka.training.examples import Example


class Trainee(Protocol):
    labels: dict[str, list[str]]
    max_gradient_norm: float | None

    @property
    def network(self) -> torch.nn.Module: ...

    @property
    def optimizer(self) -> torch.optim.Optimizer: ...

    def batches(self, examples: Sequence[Example]) -> list[Any]:
        """Group the examples, the same way every time. The loop shuffles the groups."""

    def loss(self, batch: Any) -> torch.Tensor: ...

    def model(self) -> Model:
        """The network as it stands, behind the family's own inference code."""

    def export(self, folder: Path, samples: Sequence[Example], *, int8: bool) -> None:
        """Write the model's files, but for the manifest, and check them on the samples."""
