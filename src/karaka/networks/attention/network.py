"""Attention, the decoder and the loss (the paper's sections 4.2.2 and 4.2.3)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from karaka.networks.attention.encoder import Encoder, Inputs
from karaka.networks.attention.settings import Settings
from karaka.structures.bio import OUTSIDE

_TAG_WIDTH = 32


class Memory(NamedTuple):
    """What the decoder reads of a batch at every step."""

    states: Tensor
    """[row, word, width]"""
    summary: Tensor
    """[row, 1, width]: each direction's last state."""
    keys: Tensor | None
    padding: Tensor
    """[row, 1, word]: minus infinity past a row's end, else zero."""


class State(NamedTuple):
    """The decoder's LSTM state, [row, hypothesis, width]. Training has one hypothesis."""

    hidden: Tensor
    cell: Tensor


class Attention(nn.Module):
    """score(s, h) = v · tanh(W [s; h]), with W in two blocks so that h's is applied only once."""

    def __init__(self, decoder_width: int, state_width: int, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(decoder_width, width, bias=False)
        self.key = nn.Linear(state_width, width, bias=False)
        self.v = nn.Linear(width, 1, bias=False)

    def forward(self, previous: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        """The context (equation 3) and the weights (4 to 6), from the previous decoder state."""
        assert memory.keys is not None
        hidden = (self.query(previous)[:, :, None] + memory.keys[:, None]).tanh_()
        weights = (self.v(hidden).squeeze(-1) + memory.padding).softmax(-1)
        return weights @ memory.states, weights


class AttentionNetwork(nn.Module):
    def __init__(self, settings: Settings, word_count: int, tag_count: int) -> None:
        super().__init__()
        self.settings, self.tag_count = settings, tag_count
        state_width, width = 2 * settings.encoder_width, settings.decoder_width
        aligned_width = state_width if settings.aligned else 0
        self.encoder = Encoder(settings, word_count)
        self.attention = None
        if settings.attention_width:
            self.attention = Attention(width, state_width, settings.attention_width)
        self.first_state = nn.Linear(state_width, width)
        self.tags = nn.Embedding(tag_count, _TAG_WIDTH)
        # The LSTM's gates in two parts, since training knows the first for all steps at once.
        self.known_gates = nn.Linear(_TAG_WIDTH + aligned_width, 4 * width)
        self.recurrent_gates = nn.Linear(width + state_width, 4 * width, bias=False)
        self.output = nn.Linear(width + aligned_width, tag_count)

    def encode(self, inputs: Inputs) -> tuple[Memory, State]:
        states = self.encoder(inputs)
        rightward, leftward = states.chunk(2, -1)
        last = rightward[torch.arange(len(states)), inputs.present.sum(1) - 1]
        summary = torch.cat([last, leftward[:, 0]], -1)[:, None]
        keys = None if self.attention is None else self.attention.key(states)
        padding = torch.where(inputs.present, 0.0, -torch.inf)[:, None]
        hidden = self.first_state(summary).tanh()
        return Memory(states, summary, keys, padding), State(hidden, torch.zeros_like(hidden))

    def feed(self, previous_tags: Tensor, word_states: Tensor) -> Tensor:
        """The part of a step's gates that does not depend on the decoder's state."""
        return self.known_gates(self._with_word(self.tags(previous_tags), word_states))

    def step(self, fed: Tensor, state: State, memory: Memory) -> tuple[State, Tensor | None]:
        """Equation 8: the next state, and the attention weights that led to it."""
        if self.attention is None:
            context, weights = memory.summary.expand(-1, fed.shape[1], -1), None
        else:
            context, weights = self.attention(state.hidden, memory)
        gates = fed + self.recurrent_gates(torch.cat([state.hidden, context], -1))
        enter, forget, candidate, leave = gates.chunk(4, -1)
        cell = forget.sigmoid() * state.cell + enter.sigmoid() * candidate.tanh()
        return State(leave.sigmoid() * cell.tanh(), cell), weights

    def log_probabilities(self, hidden: Tensor, word_states: Tensor) -> Tensor:
        """Equation 7."""
        return self.output(self._with_word(hidden, word_states)).log_softmax(-1)

    def _with_word(self, values: Tensor, word_states: Tensor) -> Tensor:
        return torch.cat([values, word_states], -1) if self.settings.aligned else values

    def forward(self, inputs: Inputs, tags: Tensor) -> Tensor:
        """[row, word, tag] log probabilities, each given the `tags` before its word."""
        memory, state = self.encode(inputs)
        previous = nn.functional.pad(tags[:, :-1], (1, 0), value=OUTSIDE)
        hidden = []
        for fed in self.feed(previous, memory.states).split(1, 1):
            state, _ = self.step(fed, state, memory)
            hidden.append(state.hidden)
        return self.log_probabilities(torch.cat(hidden, 1), memory.states)


def negative_log_likelihood(log_probabilities: Tensor, right: Tensor, present: Tensor) -> Tensor:
    """Equation 9, averaged over the rows.

    `right` is [row, word, tag]. Where several of a word's tags are right, they count together.
    """
    by_word = log_probabilities.masked_fill(~right, -torch.inf).logsumexp(-1)
    return -((by_word * present).sum(1) / present.sum(1)).mean()
