"""The default network: a pretrained encoder, heads on its words, and an argument scorer.

Shapes: B sentences, L pieces, N words a sentence, W words in the batch, P predicates, S spans.
"""

from dataclasses import dataclass
from typing import Annotated, Any

import torch
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoConfig, AutoModel

from karaka.models.lexicon import KIND_LABELS, QUESTION_LABELS, Lexicon
from karaka.models.pieces import SHAPES
from karaka.networks.prunable import PrunableEncoder

IMPOSSIBLE = -1e4
_SENSE_WIDTH = 48
_PREDICATE_REACH, _NEIGHBOUR_REACH = 24, 12
_POINTER_WIDTH = 64
# Spans less probable than this leave the exported graph unlabelled.
_CANDIDATE_PROBABILITY = 0.05


@dataclass(frozen=True)
class Settings:
    """The `[network]` table of a recipe."""

    encoder: str
    """A Hugging Face name or folder."""
    revision: str = "main"
    start_from: str | None = None
    """The model of an earlier run, whose weights and labels begin this one."""
    layers: PositiveInt | None = None
    """Keep only this many of the encoder's first layers."""
    prune_to: PositiveInt | None = None
    """Prune the encoder, as it trains, until its layers multiply by this many weights."""
    train_embeddings: bool = False
    """Worth it only with millions of words: an unseen word's vector gets left behind."""
    head_width: Annotated[int, Field(gt=0, multiple_of=32)] = 128
    head_layers: NonNegativeInt = 2
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    encoder_learning_rate: NonNegativeFloat = 1e-4


def _mlp(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def _distances(origins: Tensor, length: int, reach: int) -> Tensor:
    """[len(origins), length] indices into a table of clipped relative positions."""
    positions = torch.arange(length, device=origins.device)
    return (positions[None] - origins[:, None]).clamp(-reach, reach) + reach


class WordEncoder(nn.Module):
    """Word states, and what is read off each word: tag, kind, lemma rule and sense vector."""

    def __init__(self, settings: Settings, lexicon: Lexicon) -> None:
        super().__init__()
        pretrained = _pretrained(settings)
        self.encoder = PrunableEncoder(pretrained) if settings.prune_to else pretrained
        self.width = self.encoder.config.hidden_size
        embeddings = self.encoder.get_input_embeddings()
        embeddings.requires_grad_(settings.train_embeddings)
        self.shapes = nn.Embedding(len(SHAPES), embeddings.embedding_dim)
        nn.init.zeros_(self.shapes.weight)
        self.sizes = [len(lexicon.tags), len(KIND_LABELS), len(lexicon.lemma_rules), _SENSE_WIDTH]
        self.readout = nn.Linear(self.width, sum(self.sizes))

    def score(
        self, pieces: Tensor, shapes: Tensor, firsts: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, ...]:
        """[B, L] pieces and [W] flat positions give [W, ...] states and the four logits."""
        # The factor slows the shapes' learning to the pace of the pretrained weights.
        embedded = self.encoder.get_input_embeddings()(pieces) + 0.1 * self.shapes(shapes)
        hidden = self.encoder(inputs_embeds=embedded, attention_mask=mask)[0]
        states = hidden.reshape(-1, self.width).index_select(0, firsts)
        return states, *self.readout(states).float().split(self.sizes, dim=-1)

    def forward(self, pieces: Tensor, shapes: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        states, tags, kinds, lemmas, senses = self.score(pieces, shapes, firsts)
        return states, tags, kinds.softmax(-1), lemmas, senses


def _pretrained(settings: Settings) -> Any:
    config = AutoConfig.from_pretrained(settings.encoder, revision=settings.revision)
    if settings.layers:
        config.num_hidden_layers = settings.layers
    # Random numbers cost a CPU dearly, so attention goes without dropout.
    for name, value in (
        ("hidden_dropout_prob", settings.dropout),
        ("attention_probs_dropout_prob", 0),
    ):
        if hasattr(config, name):
            setattr(config, name, value)
    return AutoModel.from_pretrained(
        settings.encoder,
        revision=settings.revision,
        config=config,
        dtype=torch.float32,
        attn_implementation="eager",  # on short inputs it beats the fused CPU kernel
    )


class RolesetVectors(nn.Module):
    """A vector for each roleset, on top of one that all rolesets of its number share."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        endings = [roleset.rpartition(".")[2] for roleset in lexicon.rolesets]
        groups = {ending: index for index, ending in enumerate(sorted(set(endings)))}
        self.register_buffer("groups", torch.tensor([groups[e] for e in endings], dtype=torch.long))
        self.own = nn.Parameter(torch.zeros(len(endings), _SENSE_WIDTH))
        self.shared = nn.Parameter(torch.zeros(len(groups), _SENSE_WIDTH))

    def forward(self, rolesets: Tensor) -> Tensor:
        # Most rolesets are seen a few times, so each sighting must move them far.
        shared = functional.embedding(self.get_buffer("groups")[rolesets], self.shared)
        return 4 * functional.embedding(rolesets, self.own) + shared


class PhraseScorer(nn.Module):
    """Whether each span is a constituent, and its label. Arguments nearly always are."""

    def __init__(self, state_width: int, width: int, labels: int) -> None:
        super().__init__()
        self.width = width
        self.edges = _mlp(state_width, 2 * width, 2 * width)
        self.label_edges = nn.Linear(state_width, 4 * width)
        self.labels = nn.Linear(2 * width, labels)

    def forward(self, states: Tensor) -> Tensor:
        """[B, N, N] logits, by first and last word."""
        firsts, lasts = self.edges(states).split(self.width, dim=-1)
        return (firsts @ lasts.transpose(1, 2)).float() * self.width**-0.5

    def label(self, states: Tensor, spans: Tensor) -> Tensor:
        """[S, labels] logits of [S, 3] spans: sentence, first word, last word."""
        firsts, lasts = self.label_edges(states).split(2 * self.width, dim=-1)
        rows, first, last = spans.unbind(1)
        return self.labels((firsts[rows, first] + lasts[rows, last]).relu()).float()


class Parser(nn.Module):
    """The phrase scorer as a graph of its own, which runs only when trees are asked for."""

    def __init__(self, phrases: PhraseScorer) -> None:
        super().__init__()
        self.phrases = phrases

    def forward(self, states: Tensor) -> tuple[Tensor, ...]:
        """Span logits [B, N, N], the spans [S, 3] that a tree may hold, and their label logits."""
        scores = self.phrases(states)
        positions = torch.arange(states.shape[1], device=states.device)
        widths = positions[None] - positions[:, None]
        spans = (((scores > 0) & (widths >= 0)) | (widths == states.shape[1] - 1)).nonzero()
        return scores, spans, self.phrases.label(states, spans)


class _Layer(nn.Module):
    """A narrow transformer layer over one predicate's view of the sentence."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width, self.heads = width, width // 32
        self.attention_norm, self.feed_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.attention, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.feed = _mlp(width, 2 * width, width)
        # Heads start with different reaches, the first attending to close neighbours only.
        distance = torch.arange(-_NEIGHBOUR_REACH, _NEIGHBOUR_REACH + 1).abs()
        self.nearness = nn.Parameter(-distance * 0.3 ** torch.arange(self.heads)[:, None])

    def forward(self, views: Tensor, distances: Tensor, padding: Tensor | None) -> Tensor:
        count, length = views.shape[:2]
        query, key, value = (
            part.reshape(count, length, self.heads, self.width // self.heads).transpose(1, 2)
            for part in self.attention(self.attention_norm(views)).split(self.width, dim=-1)
        )
        scores = query @ key.transpose(2, 3) * (self.width // self.heads) ** -0.5
        scores = scores + functional.embedding(distances, self.nearness.T).permute(2, 0, 1)
        if padding is not None:
            scores = scores.masked_fill(padding[:, None, None], IMPOSSIBLE)
        attended = (scores.softmax(-1) @ value).transpose(1, 2).reshape(count, length, self.width)
        views = views + self.mix(attended)
        return views + self.feed(self.feed_norm(views))


class ArgumentScorer(nn.Module):
    """For each predicate and word: where an argument that starts there ends, if one does."""

    def __init__(self, state_width: int, settings: Settings, lexicon: Lexicon) -> None:
        super().__init__()
        width = self.width = settings.head_width
        self.as_word = nn.Linear(state_width, 2 * width)
        self.as_predicate = nn.Linear(state_width, 2 * width)
        self.position = nn.Embedding(2 * _PREDICATE_REACH + 1, width)
        nn.init.normal_(self.position.weight, std=0.3)
        self.layers = nn.ModuleList(_Layer(width) for _ in range(settings.head_layers))
        self.norm = nn.LayerNorm(width)
        self.pointer = nn.Linear(width, 2 * _POINTER_WIDTH + 1)
        self.phrases = PhraseScorer(state_width, width, len(lexicon.phrases))
        self.phrase_weight = nn.Parameter(torch.tensor(0.5))
        self.sizes = [len(lexicon.roles), len(QUESTION_LABELS)]
        self.labeller = _mlp(4 * width, 2 * width, sum(self.sizes))

    def score(
        self, states: Tensor, owners: Tensor, predicates: Tensor, padding: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Views [P, N, width], pointer logits [P, N, N + 1] and phrase logits [B, N, N].

        `owners` holds each predicate's sentence. A word's last pointer means "no argument".
        """
        length = states.shape[1]
        positions = torch.arange(length, device=states.device)
        word, word_gate = self.as_word(states).index_select(0, owners).split(self.width, dim=-1)
        own_states = states.reshape(-1, states.shape[2])[owners * length + predicates]
        own, own_gate = self.as_predicate(own_states)[:, None].split(self.width, dim=-1)
        views = word + own + word_gate * own_gate
        views = views + self.position(_distances(predicates, length, _PREDICATE_REACH))
        padding = None if padding is None else padding[owners]
        distances = _distances(positions, length, _NEIGHBOUR_REACH)
        for layer in self.layers:
            views = layer(views, distances, padding)
        views = self.norm(views)

        starts, ends, nothing = self.pointer(views).split([_POINTER_WIDTH, _POINTER_WIDTH, 1], -1)
        phrases = self.phrases(states)
        logits = (starts @ ends.transpose(1, 2)).float() * _POINTER_WIDTH**-0.5
        logits = logits - (self.phrase_weight * functional.softplus(-phrases)).index_select(
            0, owners
        )
        first, last, predicate = positions[:, None], positions[None], predicates[:, None, None]
        barred = (last < first) | ((first <= predicate) & (predicate <= last))
        if padding is not None:
            barred = barred | padding[:, None]
        logits = torch.cat([logits.masked_fill(barred, IMPOSSIBLE), nothing.float() + 3], dim=-1)
        return views, logits, phrases

    def label(self, views: Tensor, predicates: Tensor, spans: Tensor) -> tuple[Tensor, ...]:
        """Role and question logits of [S, 3] spans: predicate's row, first word, last word."""
        rows, first, last = spans.unbind(1)
        base = rows * views.shape[1]
        flat, sums = views.reshape(-1, self.width), views.cumsum(1).reshape(-1, self.width)
        opening = flat[base + first]
        mean = (sums[base + last] - sums[base + first] + opening) / (last - first + 1)[:, None]
        features = torch.cat([opening, flat[base + last], mean, flat[base + predicates[rows]]], -1)
        return self.labeller(features).float().split(self.sizes, dim=-1)

    def forward(self, states: Tensor, owners: Tensor, predicates: Tensor) -> tuple[Tensor, ...]:
        """The likely spans [S, 3], their probabilities, and their roles' and questions'."""
        views, logits, _ = self.score(states, owners, predicates)
        probabilities = logits.softmax(-1)[:, :, :-1]
        spans = (probabilities > _CANDIDATE_PROBABILITY).nonzero()
        roles, questions = self.label(views, predicates, spans)
        return spans, probabilities[spans.unbind(1)], roles.softmax(-1), questions.softmax(-1)


class TransformerNetwork(nn.Module):
    def __init__(self, settings: Settings, lexicon: Lexicon) -> None:
        super().__init__()
        self.words = WordEncoder(settings, lexicon)
        self.rolesets = RolesetVectors(lexicon)
        self.arguments = ArgumentScorer(self.words.width, settings, lexicon)
