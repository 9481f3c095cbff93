"""A BERT encoder that can lose attention heads and feed-forward units while it trains.

A pruned unit is silenced by zeroing the weights that read it, so no shape changes during a run.
`shrink` then cuts those units out, which is what makes the exported model fast.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

# Feed-forward units go in groups, since the int8 kernels work on this many columns at a time.
_UNITS_A_GROUP = 16
_IMPORTANCE_MEMORY = 0.98


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    layer = nn.Linear(1, 1)
    layer.out_features, layer.in_features = weight.shape
    layer.weight, layer.bias = nn.Parameter(weight.detach()), nn.Parameter(bias.detach())
    return layer


class Block(nn.Module):
    """A residual branch of units: `inner` writes them, and `outer` reads them."""

    alive: Tensor
    importance: Tensor

    def __init__(self, inners: Sequence[nn.Linear], output: Any, units: int, group: int) -> None:
        super().__init__()
        self.parts, self.group = len(inners), group
        self.inner = _linear(
            torch.cat([part.weight for part in inners]), torch.cat([part.bias for part in inners])
        )
        self.outer, self.dropout, self.norm = output.dense, output.dropout, output.LayerNorm
        self.unit_width = self.outer.in_features // units
        self.unit_weights = (self.parts + 1) * self.unit_width * self.outer.out_features
        self.register_buffer("alive", torch.ones(units, dtype=torch.bool))
        self.register_buffer("importance", torch.zeros(units))

    def forward(self, hidden: Tensor, barred: Tensor | None) -> Tensor:
        if not self.outer.in_features:
            return self.norm(hidden + self.outer.bias)
        return self.norm(hidden + self.dropout(self.outer(self.units(self.inner(hidden), barred))))

    def units(self, inner: Tensor, barred: Tensor | None) -> Tensor:
        return functional.gelu(inner)

    def weigh(self) -> None:
        """Remember how much the latest loss would have changed without each unit."""
        weight = self.outer.weight
        change = (weight * weight.grad).sum(0).view(-1, self.unit_width).sum(1)
        self.importance.lerp_(change.square(), 1 - _IMPORTANCE_MEMORY)

    def silence(self) -> None:
        self.outer.weight.view(self.outer.out_features, -1, self.unit_width).mul_(
            self.alive[:, None]
        )

    def groups(self) -> list[tuple[float, Tensor]]:
        """The living units in groups of like importance, each with its importance a weight."""
        living = self.alive.cpu().nonzero()[:, 0]
        importance, order = self.importance.cpu()[living].sort()
        return [
            (part.mean().item() / self.unit_weights, units)
            for part, units in zip(
                importance.split(self.group), living[order].split(self.group), strict=True
            )
            if len(units)
        ]

    def shrink(self) -> None:
        columns = self.alive.repeat_interleave(self.unit_width)
        rows = columns.repeat(self.parts)
        self.inner = _linear(self.inner.weight[rows], self.inner.bias[rows])
        self.outer = _linear(self.outer.weight[:, columns], self.outer.bias)
        self.importance, self.alive = self.importance[self.alive], self.alive[self.alive]


class AttentionBlock(Block):
    def units(self, inner: Tensor, barred: Tensor | None) -> Tensor:
        count, length, width = *inner.shape[:2], self.outer.in_features
        query, key, value = (
            part.reshape(count, length, width // self.unit_width, self.unit_width).transpose(1, 2)
            for part in inner.split(width, dim=-1)
        )
        scores = query @ key.transpose(2, 3) * self.unit_width**-0.5
        if barred is not None:
            scores = scores.masked_fill(barred, -torch.inf)
        return (scores.softmax(-1) @ value).transpose(1, 2).reshape(count, length, width)


class PrunableEncoder(nn.Module):
    def __init__(self, bert: Any) -> None:
        """Take over the weights of a Hugging Face `BertModel`."""
        super().__init__()
        self.config, self.embeddings = bert.config, bert.embeddings
        if (self.config.model_type, getattr(self.config, "hidden_act", "")) != ("bert", "gelu"):
            raise ValueError("only an encoder of BERT's design can be pruned")
        self.blocks: list[Block] = []
        for layer in bert.encoder.layer:
            attention, feed = layer.attention.self, layer.intermediate.dense
            self.blocks += [
                AttentionBlock(
                    [attention.query, attention.key, attention.value],
                    layer.attention.output,
                    self.config.num_attention_heads,
                    group=1,
                ),
                Block([feed], layer.output, feed.out_features, _UNITS_A_GROUP),
            ]
        self.layers = nn.ModuleList(self.blocks)

    def get_input_embeddings(self) -> nn.Embedding:
        return self.embeddings.word_embeddings

    def forward(self, inputs_embeds: Tensor, attention_mask: Tensor | None) -> tuple[Tensor]:
        hidden = self.embeddings(inputs_embeds=inputs_embeds)
        barred = None if attention_mask is None else attention_mask[:, None, None] == 0
        for block in self.blocks:
            hidden = block(hidden, barred)
        return (hidden,)

    def living_weights(self) -> int:
        return sum(block.unit_weights * int(block.alive.sum()) for block in self.blocks)

    def prune(self, budget: float) -> None:
        """Drop the units that matter least for their size, until the rest fit the budget."""
        excess = self.living_weights() - budget
        groups = [(*group, block) for block in self.blocks for group in block.groups()]
        for _, units, block in sorted(groups, key=lambda group: group[0]):
            if excess <= 0:
                break
            block.alive[units] = False
            excess -= len(units) * block.unit_weights

    def shrink(self) -> None:
        for block in self.blocks:
            block.shrink()
