"""A BERT encoder that can lose attention heads and feed-forward units while it trains.

Each pass picks out the living units' weights, so the optimizer and the checkpoints see no change of
shape. `shrink` cuts the rest out for good, before export.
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
        self.shrunk = False
        self.register_buffer("alive", torch.ones(units, dtype=torch.bool))
        self.register_buffer("importance", torch.zeros(units))

    def forward(self, hidden: Tensor, barred: Tensor | None) -> Tensor:
        inner, bias, outer = self._living()
        if not len(inner):
            return self.norm(hidden + self.outer.bias)
        units = self.units(functional.linear(hidden, inner, bias), barred)
        return self.norm(hidden + self.dropout(functional.linear(units, outer, self.outer.bias)))

    def _living(self) -> tuple[Tensor, Tensor, Tensor]:
        """The living units' inner weights, inner biases and outer weights."""
        inner, bias, outer = self.inner.weight, self.inner.bias, self.outer.weight
        if self.shrunk:
            return inner, bias, outer
        columns = self.alive.repeat_interleave(self.unit_width).nonzero()[:, 0]
        rows = torch.cat([columns + part * self.outer.in_features for part in range(self.parts)])
        return inner.index_select(0, rows), bias[rows], outer.index_select(1, columns)

    def units(self, inner: Tensor, barred: Tensor | None) -> Tensor:
        return functional.gelu(inner)

    def weigh(self) -> None:
        """Remember how much the latest loss would have changed without each unit."""
        weight = self.outer.weight
        if weight.grad is None:  # no unit is left
            return
        change = (weight * weight.grad).sum(0).view(-1, self.unit_width).sum(1)
        self.importance.lerp_(change.square(), 1 - _IMPORTANCE_MEMORY)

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
        inner, bias, outer = self._living()
        self.inner, self.outer = _linear(inner, bias), _linear(outer, self.outer.bias)
        self.shrunk = True


class AttentionBlock(Block):
    def units(self, inner: Tensor, barred: Tensor | None) -> Tensor:
        count, length, width = *inner.shape[:2], inner.shape[2] // self.parts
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
        blocks: list[Block] = []
        for layer in bert.encoder.layer:
            attention, feed = layer.attention.self, layer.intermediate.dense
            blocks += [
                AttentionBlock(
                    [attention.query, attention.key, attention.value],
                    layer.attention.output,
                    self.config.num_attention_heads,
                    group=1,
                ),
                Block([feed], layer.output, feed.out_features, _UNITS_A_GROUP),
            ]
        self.layers = nn.ModuleList(blocks)

    @property
    def blocks(self) -> list[Block]:
        return [block for block in self.layers if isinstance(block, Block)]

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
