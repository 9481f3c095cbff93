"""The paper's max-margin loss, or a likelihood, and the losses of the small heads beside it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from karaka.models.tree.inputs import Forest, join_candidates, join_forests
from karaka.networks.tree.network import TreeNetwork
from karaka.structures.tree_decoding import decode_globally, with_margin
from karaka.training.transformer.loss import belief_loss
from karaka.training.tree.targets import Targets

_SIDE_WEIGHT = 0.3
_IMPOSSIBLE = -1e4


def batch_loss(network: TreeNetwork, batch: Sequence[Targets]) -> Tensor:
    """The mean loss of the batch's propositions."""
    settings = network.settings
    forest, first_nodes = join_forests([item.forest for item in batch])
    candidates = join_candidates([item.candidates for item in batch], first_nodes)
    nodes = network.compose(forest)
    scores, hidden = network.score(nodes, candidates)
    roles = np.concatenate([item.roles for item in batch], dtype=np.float32)
    if settings.loss == "margin":
        nesting = candidates.above, forest.heights[candidates.nodes]
        loss = margin_loss(
            scores, roles, settings.margin, nesting if settings.decoding == "global" else None
        )
        hidden = hidden.detach()  # the paper's network learns from roles alone
    else:
        loss = -(scores.log_softmax(1) * torch.from_numpy(roles).to(scores)).sum()
    side = _belief_loss(network.questions(hidden), [item.questions for item in batch])
    if settings.feature_width:
        side = side + _finder_loss(network, nodes, forest, batch)
    return (loss + _SIDE_WEIGHT * side) / max(len(candidates.predicates), 1)


def margin_loss(
    scores: Tensor, roles: np.ndarray, margin: float, nesting: tuple[np.ndarray, np.ndarray] | None
) -> Tensor:
    """Equation 11's sum: how far the best rival labelling, with its margin, is above the gold.

    `nesting` is what `decode_globally` needs; without it each node picks its own rival.
    """
    gold = roles.argmax(1)
    augmented = with_margin(scores.detach().cpu().numpy(), gold, margin)
    rival = decode_globally(augmented, *nesting) if nesting else augmented.argmax(1)
    wrong = np.flatnonzero((rival != gold) & roles.any(1))
    return (scores[wrong, rival[wrong]] + margin - scores[wrong, gold[wrong]]).sum()


def _finder_loss(
    network: TreeNetwork, nodes: Tensor, forest: Forest, batch: Sequence[Targets]
) -> Tensor:
    kinds, senses = network.find(nodes, forest)
    loss = _belief_loss(kinds, [item.kinds for item in batch])
    words, choices, first = [], [], 0
    for item in batch:
        words += [first + word for word, _ in item.senses]
        choices += [torch.tensor(options) for _, options in item.senses]
        first += len(item.kinds)
    if not words:
        return loss
    options = torch.nn.utils.rnn.pad_sequence(choices, True, padding_value=-1).to(nodes.device)
    logits = (network.features(options.clamp(min=0)) * senses[words, None]).sum(2)
    return loss - logits.masked_fill(options < 0, _IMPOSSIBLE).log_softmax(1)[:, 0].sum()


def _belief_loss(logits: Tensor, beliefs: list[np.ndarray]) -> Tensor:
    weights = torch.from_numpy(np.concatenate(beliefs)).to(logits)
    known = weights.any(1)
    return belief_loss(logits[known], weights[known]).sum()
