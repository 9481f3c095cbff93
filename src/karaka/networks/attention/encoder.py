"""The embedding layer and the bidirectional LSTM (the paper's section 4.2.1, equation 2)."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn

from karaka.models.attention_rows import ENDINGS, UNKNOWN, Row
from karaka.models.pieces import SHAPES
from karaka.networks.attention.settings import Settings

_MARK_WIDTH = 16
_FREQUENT_WORDS = 2000
_MAX_DISTANCE = 20


class Inputs(NamedTuple):
    """Rows, padded at their ends."""

    ids: Tensor
    """[row, word, field of `WordIds`]"""
    predicates: Tensor
    present: Tensor
    """[row, word]; False on padding."""

    @classmethod
    def of(cls, rows: Sequence[Row], device: torch.device) -> Self:
        lengths = np.array([len(row.words) for row in rows])
        present = np.arange(lengths.max()) < lengths[:, None]
        ids = np.zeros((*present.shape, 3), dtype=np.int64)
        ids[present] = [word for row in rows for word in row.words]
        predicates = np.array([row.predicate for row in rows], dtype=np.int64)
        return cls(*(torch.from_numpy(array).to(device) for array in (ids, predicates, present)))


class Features(nn.Module):
    """Learned hints beside the vectors: frequent words, endings, capitals, predicate distance."""

    def __init__(self, width: int) -> None:
        super().__init__()
        sizes = _FREQUENT_WORDS, ENDINGS, len(SHAPES), 2 * _MAX_DISTANCE + 1
        self.tables = nn.ModuleList(nn.Embedding(size, width) for size in sizes)
        for weights in self.parameters():
            nn.init.normal_(weights, std=0.1)

    def forward(self, words: Tensor, endings: Tensor, shapes: Tensor, distances: Tensor) -> Tensor:
        frequent = words.where(words < _FREQUENT_WORDS, UNKNOWN)
        distances = distances.clamp(-_MAX_DISTANCE, _MAX_DISTANCE) + _MAX_DISTANCE
        pairs = zip(self.tables, (frequent, endings, shapes, distances), strict=True)
        return torch.stack([table(ids) for table, ids in pairs]).sum(0)


class BiLstm(nn.Module):
    """Two one-way LSTMs: PyTorch's own needs packed rows, which are far slower on a CPU."""

    def __init__(self, input_width: int, width: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(input_width, width, batch_first=True)
        self.leftward = nn.LSTM(input_width, width, batch_first=True)

    def forward(self, inputs: Tensor, present: Tensor) -> Tensor:
        positions = torch.arange(present.numel(), device=present.device).view_as(present)
        mirrored = 2 * positions[:, :1] + present.sum(1, keepdim=True) - 1 - positions
        order = mirrored.where(present, positions).flatten()

        def reverse(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, order).view(values.shape)

        leftward = reverse(self.leftward(reverse(inputs))[0])
        return torch.cat([self.rightward(inputs)[0], leftward], -1)


class Encoder(nn.Module):
    def __init__(self, settings: Settings, word_count: int) -> None:
        super().__init__()
        self.settings = settings
        vectors = torch.zeros(word_count + 1, settings.vector_width)
        self.vectors = nn.Embedding.from_pretrained(vectors, freeze=not settings.train_vectors)
        self.marks = nn.Embedding(2, _MARK_WIDTH)
        self.features = Features(settings.feature_width) if settings.feature_width else None
        width = settings.encoder_width
        input_widths = [settings.vector_width + _MARK_WIDTH + settings.feature_width]
        input_widths += [2 * width] * (settings.encoder_layers - 1)
        self.layers = nn.ModuleList(BiLstm(size, width) for size in input_widths)

    def forward(self, inputs: Inputs) -> Tensor:
        """[row, word, both directions' states]"""
        words, endings, shapes = inputs.ids.unbind(-1)
        if self.training and self.settings.word_dropout:
            kept = torch.rand(words.shape, device=words.device) >= self.settings.word_dropout
            words = words.where(kept, UNKNOWN)
        distances = torch.arange(words.shape[1], device=words.device) - inputs.predicates[:, None]
        parts = [self.vectors(words), self.marks((distances == 0).long())]
        if self.features is not None:
            parts.append(self.features(words, endings, shapes, distances))
        first, *others = self.layers
        states = first(self._drop(torch.cat(parts, -1)), inputs.present)
        for layer in others:
            states = states + layer(self._drop(states), inputs.present)
        return self._drop(states)

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout with one mask for all of a row's words."""
        if not self.training or not self.settings.dropout:
            return values
        return values * nn.functional.dropout(torch.ones_like(values[:, :1]), self.settings.dropout)
