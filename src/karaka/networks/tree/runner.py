"""The network behind arrays, as the model calls it, and the files of its model folder."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import orjson
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from karaka.errors import ModelError
from karaka.models.folder import Manifest, require_files
from karaka.models.lexicon import Lexicon
from karaka.models.protocol import Model
from karaka.models.tree.inputs import Candidates, Forest, InputEncoder, Vocabulary
from karaka.models.tree.model import TreeModel
from karaka.models.tree.settings import Settings
from karaka.networks.inference import inference
from karaka.networks.tree.network import TreeNetwork

WEIGHTS, TABLES = "weights.safetensors", "tables.json"


@dataclass
class TreeRunner:
    network: TreeNetwork

    @inference()
    def compose(self, forest: Forest) -> torch.Tensor:
        return self.network.compose(forest)

    @inference()
    def score(self, nodes: torch.Tensor, candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
        roles, hidden = self.network.score(nodes, candidates)
        return roles.cpu().numpy(), self.network.questions(hidden).cpu().numpy()

    @inference()
    def find(self, nodes: torch.Tensor, forest: Forest) -> tuple[np.ndarray, np.ndarray]:
        kinds, senses = self.network.find(nodes, forest)
        return kinds.softmax(1).cpu().numpy(), senses.cpu().numpy()

    def feature_vectors(self) -> np.ndarray:
        return self.network.features.weight.detach().cpu().numpy()


def save_tree_model(folder: Path, network: TreeNetwork, encoder: InputEncoder, half: bool) -> None:
    tensors = {
        name: (value.half() if half and value.is_floating_point() else value).cpu()
        for name, value in network.state_dict().items()
    }
    (folder / WEIGHTS).write_bytes(save(tensors))
    (folder / TABLES).write_bytes(orjson.dumps(asdict(encoder)))


def open_tree_model(
    folder: Path, manifest: Manifest, open_parser: Callable[[], Model]
) -> TreeModel:
    require_files(folder, manifest, WEIGHTS, TABLES)
    tables = orjson.loads((folder / TABLES).read_bytes())
    settings, vocabulary = Settings(**tables["settings"]), Vocabulary(**tables["vocabulary"])
    lexicon = Lexicon(**tables["lexicon"])
    if manifest.labels.get("roles") != lexicon.roles:
        raise ModelError(f"{folder}: the manifest's labels are not this model's")
    with torch.random.fork_rng(devices=[]):  # opening a model leaves the caller's seed alone
        network = TreeNetwork(settings, vocabulary, len(lexicon.roles))
    try:
        network.load_state_dict(load_file(folder / WEIGHTS))
    except (RuntimeError, SafetensorError) as error:
        raise ModelError(f"{folder}: {WEIGHTS} does not fit {TABLES}") from error
    runner = TreeRunner(network.eval())
    return TreeModel(InputEncoder(settings, vocabulary, lexicon), runner, open_parser)
