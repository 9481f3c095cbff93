"""The attention family in the training loop."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch

from karaka.document import QUESTIONS
from karaka.errors import InputError, ModelError
from karaka.models.attention import AttentionModel
from karaka.models.attention_rows import Vocabulary
from karaka.models.folder import find_folder, read_manifest
from karaka.networks.attention.encoder import Inputs
from karaka.networks.attention.files import as_model, read_network, write_network
from karaka.networks.attention.network import AttentionNetwork, negative_log_likelihood
from karaka.networks.attention.settings import Settings
from karaka.structures.bio import tag_names
from karaka.training.attention.targets import RowTagger, TaggedRow, target_arrays
from karaka.training.examples import Example
from karaka.training.recipe import parse_table
from karaka.training.remembering import RememberingParser
from karaka.training.sources import TrainingData
from karaka.training.trainee import Trainee
from karaka.training.word_vectors import read_glove, reduce_dimensions

_TABLE = "the recipe's [network]"


class AttentionTrainee(Trainee):
    def __init__(self, data: TrainingData, device: torch.device) -> None:
        self.recipe, self.device = data.recipe, device
        self.settings = settings = parse_table(Settings, self.recipe.network, _TABLE)
        self.max_gradient_norm = settings.max_gradient_norm
        names: list[str] = _roles(data) if settings.labels == "roles" else list(QUESTIONS)
        self.labels: dict[str, list[str]] = {settings.labels: names}
        self.network, self.vocabulary = _first_network(settings, len(tag_names(names)))
        self.network.to(device)
        self.tagger = RowTagger(self.vocabulary, self.labels, settings.window)
        for source, corpus in zip(self.recipe.train, data.corpora, strict=True):
            if not any(self.tagger.can_teach(p) for example in corpus for p in example.predicates):
                cause = f"no predicate in it has all its {settings.labels} labelled"
                raise InputError.at(source.path, None, cause)
        trained = [weights for weights in self.network.parameters() if weights.requires_grad]
        self.optimizer: torch.optim.Optimizer = torch.optim.Adam(
            trained, self.recipe.learning_rate, fused=True
        )
        self.predicate_finder = RememberingParser()
        # Saturated gates give gradients so tiny that a CPU slows down many times over on them.
        torch.set_flush_denormal(True)

    def batches(self, examples: Sequence[Example]) -> list[list[TaggedRow]]:
        rows = [row for example in examples for row in self.tagger(example)]
        Random(0).shuffle(rows)  # parts the rows of one sentence
        rows.sort(key=lambda row: len(row.tags))
        size = self.recipe.batch_size
        return [rows[start : start + size] for start in range(0, len(rows), size)]

    def loss(self, batch: list[TaggedRow]) -> torch.Tensor:
        inputs = Inputs.of([item.row for item in batch], self.device)
        arrays = target_arrays(batch, self.network.tag_count)
        tags, right = (torch.from_numpy(array).to(self.device) for array in arrays)
        return negative_log_likelihood(self.network(inputs, tags), right, inputs.present)

    def model(self) -> AttentionModel:
        return as_model(self.network, self.vocabulary, self.labels, self.predicate_finder)

    def export(self, folder: Path, samples: Sequence[Example], *, int8: bool) -> None:
        write_network(self.network, self.vocabulary, folder, int8=int8)


def _roles(data: TrainingData) -> list[str]:
    spans = (span for example in data.gold() for p in example.predicates for span in p.spans)
    if not (roles := sorted({role for span in spans for role in span.roles})):
        raise InputError('with labels = "roles", a recipe needs a corpus that has roles')
    return roles


def _first_network(settings: Settings, tag_count: int) -> tuple[AttentionNetwork, Vocabulary]:
    if settings.vectors and not settings.encoder_from:
        return _with_vectors(settings.vectors, settings, tag_count)
    if settings.encoder_from and not settings.vectors:
        return _with_encoder(find_folder(settings.encoder_from), settings, tag_count)
    raise InputError.at(_TABLE, None, "give either vectors or encoder_from")


def _with_vectors(
    path: str, settings: Settings, tag_count: int
) -> tuple[AttentionNetwork, Vocabulary]:
    words, vectors = read_glove(path, settings.vocabulary)
    rows: dict[str, int] = {}
    for row, word in enumerate(words):
        rows.setdefault(word.lower(), row)
    network = AttentionNetwork(settings, len(rows), tag_count)
    narrowed = reduce_dimensions(vectors[list(rows.values())], settings.vector_width)
    network.encoder.vectors.weight.data[1:] = torch.from_numpy(narrowed)
    return network, Vocabulary(list(rows))


def _with_encoder(
    folder: Path, settings: Settings, tag_count: int
) -> tuple[AttentionNetwork, Vocabulary]:
    manifest = read_manifest(folder)
    if manifest.family != "attention":
        raise ModelError(f"{folder}: encoder_from needs a model of the attention family")
    source, vocabulary = read_network(folder, manifest)
    for name in ("vector_width", "feature_width", "encoder_width", "encoder_layers"):
        if (value := getattr(source.settings, name)) != getattr(settings, name):
            raise InputError.at(_TABLE, None, f"{name} must be {value}, as in {folder}")
    network = AttentionNetwork(settings, len(vocabulary.forms), tag_count)
    network.encoder.load_state_dict(source.encoder.state_dict())
    return network, vocabulary
