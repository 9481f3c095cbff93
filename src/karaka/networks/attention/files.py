"""An attention model's files, and the running model that they make."""

from functools import partial
from pathlib import Path

import orjson
import torch
from safetensors.torch import load_file, save

from karaka.errors import ModelError
from karaka.models.attention import AttentionModel
from karaka.models.attention_rows import Vocabulary
from karaka.models.folder import Manifest, require_files
from karaka.models.protocol import Model
from karaka.networks.attention.network import AttentionNetwork
from karaka.networks.attention.search import best_tags
from karaka.networks.attention.settings import Settings
from karaka.structures.bio import tag_names

WEIGHTS, VOCABULARY = "weights.safetensors", "vocabulary.json"
_VECTORS, _SCALES = "encoder.vectors.weight", "vector_scales"


def write_network(
    network: AttentionNetwork, vocabulary: Vocabulary, folder: Path, *, int8: bool
) -> None:
    """With `int8`, word vectors take a byte a number and the other weights two."""
    weights = {name: tensor.cpu() for name, tensor in network.state_dict().items()}
    if int8:
        vectors = weights.pop(_VECTORS)
        scales = vectors.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
        weights = {name: tensor.half() for name, tensor in weights.items()}
        weights |= {_VECTORS: (vectors / scales).round().to(torch.int8), _SCALES: scales}
    (folder / WEIGHTS).write_bytes(save(weights))
    (folder / VOCABULARY).write_bytes(orjson.dumps(vocabulary.forms))


def read_network(folder: Path, manifest: Manifest) -> tuple[AttentionNetwork, Vocabulary]:
    require_files(folder, manifest, WEIGHTS, VOCABULARY)
    vocabulary = Vocabulary(orjson.loads((folder / VOCABULARY).read_bytes()))
    weights = load_file(folder / WEIGHTS)
    if _SCALES in weights:
        weights[_VECTORS] = weights[_VECTORS] * weights.pop(_SCALES)
    try:
        settings = Settings(**manifest.recipe["network"])
        tags = tag_names(manifest.labels[settings.labels])
        with torch.random.fork_rng(devices=[]):  # leaves the caller's random numbers alone
            network = AttentionNetwork(settings, len(vocabulary.forms), len(tags))
        network.load_state_dict(weights)
    except (KeyError, TypeError, RuntimeError) as error:
        raise ModelError(f"{folder}: the manifest does not describe these weights") from error
    return network.eval(), vocabulary


def open_attention(folder: Path, manifest: Manifest, predicate_finder: Model) -> AttentionModel:
    return as_model(*read_network(folder, manifest), manifest.labels, predicate_finder)


def as_model(
    network: AttentionNetwork,
    vocabulary: Vocabulary,
    labels: dict[str, list[str]],
    predicate_finder: Model,
) -> AttentionModel:
    window = network.settings.window
    return AttentionModel(predicate_finder, vocabulary, labels, window, partial(best_tags, network))
