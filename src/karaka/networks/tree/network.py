"""The recursive network: node vectors once a sentence, then scores for each predicate's nodes."""

import numpy as np
import torch
from torch import Tensor, nn

from karaka.models.lexicon import KIND_LABELS, QUESTION_LABELS
from karaka.models.tree.features import CANDIDATE_WORDS, COLUMNS, WORD_NEIGHBOURS
from karaka.models.tree.inputs import UNKNOWN, Candidates, Forest, Vocabulary
from karaka.models.tree.settings import Settings
from karaka.networks.tree.composition import Composition
from karaka.structures.pruning import POSITIONS

VECTOR_SCALE = 64  # word vectors are fixed, and kept as this many int8 steps to the unit
_FINDER_WIDTH = 128
# Of a predicate's nearest candidates: a sum over more would be larger than training prepares for.
_SUMMARISED = 48


class TreeNetwork(nn.Module):
    vectors: Tensor

    def __init__(self, settings: Settings, vocabulary: Vocabulary, role_count: int) -> None:
        super().__init__()
        self.settings = settings
        width, hidden = settings.node_width, settings.hidden_width
        shape = len(vocabulary.words) + 1, settings.vector_width or width
        self.register_buffer("vectors", torch.zeros(shape, dtype=torch.int8))
        labels = len(vocabulary.labels) + 1 if settings.weights_by_tag else None
        self.composition = Composition(width, labels)
        self.hidden = nn.ModuleList(
            nn.Linear((3 if settings.top_node else 2) * width, hidden)
            for _ in range(len(POSITIONS) if settings.weights_by_position else 1)
        )
        self.roles = nn.Linear(hidden, role_count + 1)
        self.questions = nn.Linear(hidden, len(QUESTION_LABELS))
        if size := settings.feature_width:
            self.features = nn.Embedding(1 + sum(map(len, vocabulary.features.values())), size)
            nn.init.normal_(self.features.weight, std=0.1)
            self.leaf = nn.Linear(shape[1] + size * len(COLUMNS["word"]), width)
            self.of_predicate = nn.Linear(size * len(COLUMNS["predicate"]), hidden, bias=False)
            inputs = size * len(COLUMNS["candidate"]) + width * CANDIDATE_WORDS
            self.of_candidate = nn.Linear(inputs, hidden, bias=False)
            self.finder = nn.Sequential(
                nn.Linear(width * (1 + WORD_NEIGHBOURS), _FINDER_WIDTH),
                nn.ReLU(),
                nn.Linear(_FINDER_WIDTH, len(KIND_LABELS) + size),
            )
        if settings.context_layer:
            self.of_self = nn.Linear(hidden, hidden)
            self.of_others = nn.Linear(hidden, hidden, bias=False)
        if settings.initial_range:
            for weights in self.parameters():
                nn.init.uniform_(weights, -settings.initial_range, settings.initial_range)

    def compose(self, forest: Forest) -> Tensor:
        """A vector for each node."""
        leaves = self._rows(self.vectors, forest.words) / VECTOR_SCALE
        if self.settings.feature_width:
            inputs = torch.cat([leaves, self._embed(forest.word_features)], 1)
            leaves = self.leaf(self._drop(inputs)).tanh()
        return self.composition(leaves, forest)

    def score(self, nodes: Tensor, candidates: Candidates) -> tuple[Tensor, Tensor]:
        """Each candidate's scores for no role and for each role, and its hidden layer."""
        settings, nodes = self.settings, self._drop(nodes)
        inputs = [candidates.nodes, candidates.predicates[candidates.owners]]
        inputs += [candidates.tops] if settings.top_node else []
        choices = candidates.positions % len(self.hidden)
        table = np.stack(inputs, 1)
        parts = [
            layer(self._rows(nodes, table[choices == i])) for i, layer in enumerate(self.hidden)
        ]
        hidden = self._rows(torch.cat(parts), choices.argsort(kind="stable").argsort())
        if settings.feature_width:
            shared = self.of_predicate(self._embed(candidates.predicate_features))
            own = [self._embed(candidates.features), self._rows(nodes, candidates.feature_words)]
            hidden = hidden + self.of_candidate(torch.cat(own, 1))
            hidden = hidden + self._rows(shared, candidates.owners)
        hidden = self._drop(hidden.tanh())
        if settings.context_layer:
            hidden = hidden + self._context(hidden, candidates)
        scores = self.roles(hidden)
        return scores.tanh() if settings.loss == "margin" else scores, hidden

    def find(self, nodes: Tensor, forest: Forest) -> tuple[Tensor, Tensor]:
        """For each word, logits for its kind of predicate, and a vector to match with rolesets."""
        table = np.column_stack([forest.leaves, forest.word_neighbours])
        outputs = self.finder(self._rows(self._drop(nodes), table))
        return outputs[:, : len(KIND_LABELS)], outputs[:, len(KIND_LABELS) :]

    def _context(self, hidden: Tensor, candidates: Candidates) -> Tensor:
        """A second layer, which also sees a summary of the predicate's likely arguments."""
        owners = torch.from_numpy(candidates.owners).to(hidden.device)
        own = self.of_self(hidden)
        # The first unit says how much the candidate counts in the summary.
        weights = (own[:, :1] - 1).sigmoid()
        if self.settings.pruning and not self.training:
            ranks = torch.arange(len(owners), device=owners.device)
            ranks -= torch.searchsorted(owners, owners)
            weights = weights * (ranks < _SUMMARISED)[:, None]
        summary = hidden.new_zeros(len(candidates.predicates), hidden.shape[1])
        summary = summary.index_add(0, owners, hidden * weights)
        return (own + self.of_others(summary).index_select(0, owners)).relu()

    def _embed(self, features: np.ndarray) -> Tensor:
        if self.training:  # teaches the network what to make of an unknown value
            hide = (torch.rand(features.shape) < self.settings.dropout).numpy()
            features = np.where(hide, UNKNOWN, features)
        return self._rows(self.features.weight, features)

    def _drop(self, values: Tensor) -> Tensor:
        rate = self.settings.dropout
        if not self.training or not rate:
            return values
        return values * torch.rand_like(values).ge_(rate).div_(1 - rate)

    @staticmethod
    def _rows(table: Tensor, indices: np.ndarray) -> Tensor:
        """The table's rows; those of one row of `indices` are put end to end."""
        flat = torch.from_numpy(indices.ravel()).to(table.device)
        width = table.shape[1] * (indices.shape[1] if indices.ndim > 1 else 1)
        return table.index_select(0, flat).view(len(indices), width)
