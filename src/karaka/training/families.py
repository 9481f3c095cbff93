"""Which code trains a recipe's family."""

from collections.abc import Callable

import torch

from karaka.training.sources import TrainingData
from karaka.training.trainee import Trainee
from karaka.training.transformer.trainee import TransformerTrainee

TRAINEES: dict[str, Callable[[TrainingData, torch.device], Trainee]] = {
    "transformer": TransformerTrainee,
}
