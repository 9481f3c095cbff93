"""The default family in the training loop."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from karaka.errors import ModelError
from karaka.models.graph import Graph
from karaka.models.lexicon import Lexicon
from karaka.models.pieces import PieceEncoder
from karaka.models.transformer import LEXICON, TransformerModel
from karaka.networks.transformer import Parser, Settings, TransformerNetwork
from karaka.training.examples import Example
from karaka.training.lexicon import build_lexicon
from karaka.training.loop import BEST, load_best
from karaka.training.recipe import parse_table
from karaka.training.sources import TrainingData
from karaka.training.trainee import Trainee
from karaka.training.transformer.export import export_model
from karaka.training.transformer.loss import total_loss
from karaka.training.transformer.pruning import Pruning
from karaka.training.transformer.targets import Arrays, Batch, TargetBuilder, Targets


def _earlier_model(path: str) -> Path:
    folder = Path(path)
    if not (folder / LEXICON).exists() or not (folder.parent / BEST).exists():
        cause = f"start_from needs a transformer model that lies beside its run's {BEST}"
        raise ModelError(f"{folder}: {cause}")
    return folder


class TransformerTrainee(Trainee):
    network: TransformerNetwork
    max_gradient_norm: float | None = 1.0

    def __init__(self, data: TrainingData, device: torch.device) -> None:
        self.recipe, self.device = data.recipe, device
        self.settings = parse_table(Settings, self.recipe.network, "the recipe's [network]")
        earlier = _earlier_model(self.settings.start_from) if self.settings.start_from else None
        self.lexicon = (
            Lexicon.read(earlier / LEXICON)
            if earlier
            else build_lexicon(data.gold(), data.rolesets)
        )
        self.labels = {"roles": self.lexicon.roles, "tags": self.lexicon.tags}
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                self.settings.encoder, revision=self.settings.revision
            )
            self.network = TransformerNetwork(self.settings, self.lexicon).to(device)
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise ModelError(f"cannot load the encoder {self.settings.encoder}: {cause}") from error
        if earlier:
            load_best(self, earlier.parent)
        self.pieces = PieceEncoder(tokenizer.backend_tokenizer.to_str())
        self.targets = TargetBuilder(self.lexicon)
        self.optimizer = self._optimizer()
        self.pruning = None
        if self.settings.prune_to:
            self.pruning = Pruning(self.network.words.encoder, self.settings.prune_to)
            self.settles_at = self.pruning.ends_at

    def _optimizer(self) -> torch.optim.Optimizer:
        pretrained = set(self.network.words.encoder.parameters())
        trained = [weights for weights in self.network.parameters() if weights.requires_grad]
        encoder_rate = self.settings.encoder_learning_rate
        groups: list[dict[str, Any]] = [
            {"params": [w for w in trained if w in pretrained], "lr": encoder_rate},
            {"params": [w for w in trained if w not in pretrained]},
        ]
        return torch.optim.AdamW(groups, self.recipe.learning_rate, betas=(0.9, 0.98), fused=True)

    def batches(self, examples: Sequence[Example]) -> list[Arrays]:
        inputs: Batch = []
        for example in examples:
            windows = self.pieces.windows(example.words)
            for window in windows:
                stretch = list(enumerate(example.words))[window.offset :][: len(window.firsts)]
                inputs.append((window, example.rewritten(stretch) if len(windows) > 1 else example))
        batches: list[Batch] = [[]]
        for item in sorted(inputs, key=lambda item: len(item[0].pieces)):
            if (
                batches[-1]
                and (len(batches[-1]) + 1) * len(item[0].pieces) > self.recipe.batch_size
            ):
                batches.append([])
            batches[-1].append(item)
        return [self.targets(batch) for batch in batches]

    def loss(self, batch: Arrays) -> torch.Tensor:
        with self._fast_precision():
            loss = total_loss(self.network, Targets.on(self.device, batch))
        return loss / self.recipe.batch_size

    def after_step(self, done: float) -> None:
        if self.pruning:
            self.pruning.after_step(done)

    def _fast_precision(self) -> torch.autocast:
        """bfloat16 where the hardware has it, which trains several times faster."""
        if self.device.type == "cpu":
            native = torch.cpu._is_avx512_bf16_supported()
        else:
            native = self.device.type == "cuda" and torch.cuda.is_bf16_supported(False)
        return torch.autocast(self.device.type, torch.bfloat16, enabled=native)

    def model(self) -> TransformerModel:
        with torch.no_grad():
            vectors = self.network.rolesets(
                torch.arange(len(self.lexicon.rolesets)).to(self.device)
            )
        modules = self.network.words, self.network.arguments, Parser(self.network.arguments.phrases)
        words, arguments, parser = map(self._graph, modules)
        return TransformerModel(
            self.pieces,
            self.lexicon,
            vectors.cpu().numpy(),
            words,
            arguments,
            parser,
            self.device.type,
        )

    def _graph(self, module: torch.nn.Module) -> Graph:
        def run(**inputs: np.ndarray) -> list[np.ndarray]:
            with torch.no_grad(), self._fast_precision():
                outputs = module(
                    **{k: torch.from_numpy(v).to(self.device) for k, v in inputs.items()}
                )
            return [
                (out.float() if out.is_floating_point() else out).cpu().numpy() for out in outputs
            ]

        return run

    def export(self, folder: Path, samples: Sequence[Example], *, int8: bool) -> None:
        if self.pruning:
            self.pruning.encoder.shrink()
        export_model(self.model(), self.network.cpu(), folder, samples, int8)
