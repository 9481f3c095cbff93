"""The tree family in the training loop."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch

from karaka.document import Document
from karaka.models.tree.features import Parse
from karaka.models.tree.inputs import InputEncoder
from karaka.models.tree.model import TreeModel
from karaka.models.tree.settings import Settings
from karaka.networks.tree.network import TreeNetwork
from karaka.networks.tree.runner import TreeRunner, save_tree_model
from karaka.training.examples import Example
from karaka.training.lexicon import build_lexicon
from karaka.training.recipe import parse_table
from karaka.training.remembering import RememberingParser
from karaka.training.sources import TrainingData
from karaka.training.trainee import Trainee
from karaka.training.tree.loss import batch_loss
from karaka.training.tree.targets import Targets, build_targets, propositions
from karaka.training.tree.vocabulary import build_vocabulary


class TreeTrainee(Trainee):
    def __init__(self, data: TrainingData, device: torch.device) -> None:
        self.recipe = data.recipe
        self.settings = parse_table(Settings, self.recipe.network, "the recipe's [network]")
        self._parser = RememberingParser()
        gold = [example for example in data.gold() if example.words]
        lexicon = build_lexicon(gold, data.rolesets)
        parses = self._parses(gold, reparse=False)
        sentences = list(zip(parses, map(propositions, gold), strict=True))
        vocabulary, vectors = build_vocabulary(sentences, self.settings, lexicon)
        self.encoder = InputEncoder(self.settings, vocabulary, lexicon)
        self.labels = {"roles": lexicon.roles, "tags": lexicon.tags}
        # Gold examples return every epoch as the same objects, so their targets are kept.
        self._targets: dict[int, dict[bool, Targets]] = {
            id(example): {False: build_targets(self.encoder, example, parse)}
            for example, parse in zip(gold, parses, strict=True)
        }
        self.network = TreeNetwork(self.settings, vocabulary, len(lexicon.roles)).to(device)
        self.network.vectors.copy_(torch.from_numpy(vectors))
        self.optimizer = self._optimizer(fused=device.type == "cpu")
        self.max_gradient_norm = None if self.settings.optimizer == "adagrad" else 5.0

    def _optimizer(self, fused: bool) -> torch.optim.Optimizer:
        weights, rate, l2 = self.network.parameters(), self.recipe.learning_rate, self.settings.l2
        if self.settings.optimizer == "adamw":
            return torch.optim.AdamW(weights, rate, weight_decay=l2, fused=fused)
        # This weight decay adds λθ to the gradient, which is equation 11's last term.
        start = self.settings.adagrad_start
        return torch.optim.Adagrad(
            weights, rate, weight_decay=l2, initial_accumulator_value=start, fused=fused
        )

    def _parses(self, examples: Sequence[Example], *, reparse: bool) -> list[Parse]:
        """The examples' own trees and tags, or the parser's for those that lack them."""
        own = [not reparse and _has_tree(example) for example in examples]
        inputs = [
            Document.from_words(example.words, predicates=()).sentences[0]
            for example, is_own in zip(examples, own, strict=True)
            if not is_own
        ]
        parsed = iter(self._parser.predict(inputs, map))
        parses = []
        for example, is_own in zip(examples, own, strict=True):
            source = example if is_own else next(parsed)
            tags = [tag or "" for tag in source.tags or ()]
            parses.append(Parse(example.words, tags, source.tree or ()))
        return parses

    def batches(self, examples: Sequence[Example]) -> list[list[Targets]]:
        rng = Random(0)  # the pool's order is already shuffled anew each epoch
        plan = [
            (e, self._targets.get(id(e), {}), rng.random() < self.settings.parsed_share)
            for e in examples
            if e.words
        ]
        plan = [(e, known, reparse and _has_tree(e)) for e, known, reparse in plan]
        for kind in (False, True):
            new = [
                (e, known) for e, known, reparse in plan if reparse == kind and kind not in known
            ]
            parses = self._parses([example for example, _ in new], reparse=kind)
            for (example, known), parse in zip(new, parses, strict=True):
                known[kind] = build_targets(self.encoder, example, parse)
        targets, size = [known[reparse] for _, known, reparse in plan], self.recipe.batch_size
        return [targets[start : start + size] for start in range(0, len(targets), size)]

    def loss(self, batch: list[Targets]) -> torch.Tensor:
        return batch_loss(self.network, batch)

    def model(self) -> TreeModel:
        return TreeModel(self.encoder, TreeRunner(self.network), lambda: self._parser)

    def export(self, folder: Path, samples: Sequence[Example], *, int8: bool) -> None:
        """With `int8`, weights go in half precision. No graph is traced, so none is checked."""
        save_tree_model(folder, self.network, self.encoder, half=int8)


def _has_tree(example: Example) -> bool:
    return example.tree is not None and None not in example.tags
