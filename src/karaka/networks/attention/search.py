"""Beam search for the likeliest tags that form well-made spans."""

from collections.abc import Sequence

import torch
from torch import Tensor

from karaka.models.attention import Tagged
from karaka.models.attention_rows import Row
from karaka.networks.attention.encoder import Inputs
from karaka.networks.attention.network import AttentionNetwork, State
from karaka.networks.inference import inference
from karaka.structures.bio import OUTSIDE, PREDICATE, allowed_transitions


@inference()
def best_tags(network: AttentionNetwork, rows: Sequence[Row]) -> list[Tagged]:
    """Each row's tags. The predicate gets V, and no I- tag stands without its B-."""
    device, beam, tag_count = network.output.weight.device, network.settings.beam, network.tag_count
    inputs = Inputs.of(rows, device)
    memory, state = network.encode(inputs)
    allowed = torch.from_numpy(allowed_transitions(tag_count)).to(device)
    every_row, every_tag = (torch.arange(n, device=device) for n in (len(rows), tag_count))
    previous = torch.full((len(rows), 1), OUTSIDE, device=device)
    totals = torch.zeros(len(rows), 1, device=device)
    steps: list[tuple[Tensor, Tensor, Tensor, Tensor | None]] = []
    for word, present in enumerate(inputs.present.unbind(1)):
        word_states = memory.states[:, word, None].expand(-1, previous.shape[1], -1)
        state, weights = network.step(network.feed(previous, word_states), state, memory)
        scores = network.log_probabilities(state.hidden, word_states)
        fits = (every_tag == PREDICATE) == (inputs.predicates == word)[:, None]
        # Past its end a row takes O for free, so that padding changes nothing.
        fits &= present[:, None] | (every_tag == OUTSIDE)
        extended = totals[..., None] + scores * present[:, None, None]
        extended = extended.masked_fill(~(allowed[previous] & fits[:, None]), -torch.inf).flatten(1)
        totals, best = extended.topk(min(beam, extended.shape[1]))
        parents, previous = best // tag_count, best % tag_count
        state = State(*(part[every_row[:, None], parents] for part in state))
        steps.append((parents, previous, scores, weights))

    tags, log_probabilities, attention = [], [], []
    hypothesis = torch.zeros_like(every_row)
    for parents, chosen, scores, weights in reversed(steps):
        tags.append(chosen[every_row, hypothesis])
        hypothesis = parents[every_row, hypothesis]
        log_probabilities.append(scores[every_row, hypothesis])
        if weights is not None:
            attention.append(weights[every_row, hypothesis])
    all_tags = _in_order(tags).tolist()
    probabilities = _in_order(log_probabilities).exp().numpy()
    maps = _in_order(attention).numpy() if attention else None
    return [
        Tagged(
            all_tags[n][:end], probabilities[n, :end], None if maps is None else maps[n, :end, :end]
        )
        for n, end in enumerate(len(row.words) for row in rows)
    ]


def _in_order(last_word_first: list[Tensor]) -> Tensor:
    return torch.stack(last_word_first[::-1], 1).cpu()
