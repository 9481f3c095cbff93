"""Which code trains a recipe's family."""

from collections.abc import Callable

import torch

from karaka.training.attention.trainee import AttentionTrainee
from karaka.training.sources import TrainingData
from karaka.training.trainee import Trainee
from karaka.training.transformer.trainee import TransformerTrainee
from karaka.training.tree.trainee import TreeTrainee

TRAINEES: dict[str, Callable[[TrainingData, torch.device], Trainee]] = {
    "transformer": TransformerTrainee,
    "tree": TreeTrainee,
    "attention": AttentionTrainee,
}
