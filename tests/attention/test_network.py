"""The network against the paper's equations, and its search against enumeration."""

from itertools import pairwise, product
from math import exp, log, tanh

import numpy as np
import pytest
import torch

from karaka.models.attention_rows import Vocabulary
from karaka.networks.attention.encoder import BiLstm, Inputs
from karaka.networks.attention.network import (
    Attention,
    AttentionNetwork,
    Memory,
    negative_log_likelihood,
)
from karaka.networks.attention.search import best_tags
from karaka.networks.attention.settings import Settings
from karaka.structures.bio import OUTSIDE, PREDICATE, allowed_transitions, begin

CPU = torch.device("cpu")
VOCABULARY = Vocabulary(["dogs", "chase", "red", "cars"])
TAGS = 6
VARIANTS = [
    {},
    {"attention_width": 0},
    {"aligned": True, "encoder_layers": 2, "feature_width": 4, "dropout": 0.3},
]


def random_network(**settings):
    torch.manual_seed(0)
    sizes = {"vector_width": 5, "encoder_width": 3, "decoder_width": 4, "attention_width": 2}
    network = AttentionNetwork(Settings(**sizes | settings), len(VOCABULARY.forms), TAGS)
    for weights in network.parameters():
        torch.nn.init.normal_(weights, std=0.7)
    return network.eval().requires_grad_(False)


def row(text, predicate):
    return VOCABULARY.rows(text.split(), [predicate], 100)[0]


def test_attention_follows_equations_3_to_6():
    attention = Attention(decoder_width=1, state_width=2, width=2).requires_grad_(False)
    attention.query.weight[:] = torch.tensor([[1.0], [-2.0]])
    attention.key.weight[:] = torch.tensor([[1.0, 0.0], [0.5, 1.0]])
    attention.v.weight[:] = torch.tensor([[2.0, -1.0]])
    states = torch.tensor([[[1.0, 2.0], [-1.0, 0.0], [9.0, 9.0]]])
    padding = torch.tensor([[[0.0, 0.0, -torch.inf]]])
    memory = Memory(states, states[:, :1], attention.key(states), padding)
    context, weights = attention(torch.tensor([[[0.5]]]), memory)

    first = 2 * tanh(0.5 + 1) - tanh(-1 + 0.5 + 2)
    second = 2 * tanh(0.5 - 1) - tanh(-1 - 0.5)
    alpha = exp(first) / (exp(first) + exp(second))
    assert weights.flatten().tolist() == pytest.approx([alpha, 1 - alpha, 0])
    assert context.flatten().tolist() == pytest.approx([alpha - (1 - alpha), 2 * alpha], abs=1e-6)


def test_the_loss_follows_equation_9():
    probabilities = torch.tensor([[[0.5, 0.3, 0.2], [0.1, 0.8, 0.1]], [[0.2, 0.2, 0.6]] * 2])
    right = torch.eye(3, dtype=torch.bool)[torch.tensor([[0, 1], [2, 0]])]
    present = torch.tensor([[True, True], [True, False]])
    loss = negative_log_likelihood(probabilities.log(), right, present)
    assert loss.item() == pytest.approx((-(log(0.5) + log(0.8)) / 2 - log(0.6)) / 2)

    right[0, 0, 2] = True
    loss = negative_log_likelihood(probabilities.log(), right, present)
    assert loss.item() == pytest.approx((-(log(0.5 + 0.2) + log(0.8)) / 2 - log(0.6)) / 2)


def test_the_decoder_is_an_lstm_fed_the_previous_tag_and_the_context():
    network = random_network()
    inputs, tags = Inputs.of([row("dogs chase red cars", 1)], CPU), [2, 1, 4, 5]
    [states] = network.encoder(inputs)
    from_hidden, from_context = network.recurrent_gates.weight.split([4, 6], 1)
    lstm = torch.nn.LSTMCell(32 + 6, 4).requires_grad_(False)
    lstm.weight_ih[:] = torch.cat([network.known_gates.weight, from_context], 1)
    lstm.weight_hh[:], lstm.bias_ih[:], lstm.bias_hh[:] = from_hidden, network.known_gates.bias, 0
    w = torch.cat([network.attention.query.weight, network.attention.key.weight], 1)
    [v] = network.attention.v.weight

    s = network.first_state(torch.cat([states[-1, :3], states[0, 3:]])).tanh()
    cell, expected = torch.zeros(4), []
    for previous in [OUTSIDE, *tags[:-1]]:
        alphas = torch.stack([v @ (w @ torch.cat([s, h])).tanh() for h in states]).softmax(0)
        context = sum(alpha * h for alpha, h in zip(alphas, states, strict=True))
        s, cell = lstm(torch.cat([network.tags.weight[previous], context]), (s, cell))
        expected.append(network.output(s).log_softmax(0))
    torch.testing.assert_close(network(inputs, torch.tensor([tags]))[0], torch.stack(expected))


def test_the_encoder_equals_a_bidirectional_lstm_on_unpadded_rows():
    ours, reference = BiLstm(2, 3), torch.nn.LSTM(2, 3, bidirectional=True)
    leftward = {f"{name}_reverse": value for name, value in ours.leftward.state_dict().items()}
    reference.load_state_dict(ours.rightward.state_dict() | leftward)
    values, lengths = torch.randn(3, 5, 2), [2, 5, 1]
    states = ours(values, torch.arange(5) < torch.tensor(lengths)[:, None])
    for number, length in enumerate(lengths):
        torch.testing.assert_close(states[number, :length], reference(values[number, :length])[0])


@pytest.mark.parametrize("settings", VARIANTS)
def test_a_wide_beam_finds_the_likeliest_well_made_tags(settings):
    network, allowed = random_network(beam=100, **settings), allowed_transitions(TAGS)
    for predicate in range(4):
        sentence = row("dogs chase blue cars", predicate)
        candidates = torch.tensor(
            [
                tags
                for tags in product(range(TAGS), repeat=4)
                if [i for i, tag in enumerate(tags) if tag == PREDICATE] == [predicate]
                and all(allowed[pair] for pair in pairwise((OUTSIDE, *tags)))
            ]
        )
        scores = network(Inputs.of([sentence] * len(candidates), CPU), candidates)
        best = scores.gather(2, candidates[..., None]).sum((1, 2)).argmax()
        [tagged] = best_tags(network, [sentence])
        assert tagged.tags == candidates[best].tolist()
        np.testing.assert_allclose(tagged.probabilities, scores[best].exp(), atol=1e-5)


@pytest.mark.parametrize("beam", [1, 4])
def test_a_network_that_prefers_inside_tags_still_opens_each_span(beam):
    network, inside = random_network(beam=beam), begin(1) + 1
    network.output.weight[:] = 0
    network.output.bias[:] = torch.tensor([0, 0, 0, 0, 5, 20])
    [tagged] = best_tags(network, [row("red dogs chase red cars", 2)])
    assert tagged.tags == [begin(1), inside, PREDICATE, begin(1), inside]


@pytest.mark.parametrize("settings", VARIANTS)
def test_a_row_does_not_depend_on_its_batch(settings):
    network = random_network(beam=3, **settings)
    rows = [row("chase", 0), row("red dogs chase red cars , dogs", 2), row("dogs chase cars", 1)]
    for one, together in zip(rows, best_tags(network, rows), strict=True):
        [alone] = best_tags(network, [one])
        assert together.tags == alone.tags
        np.testing.assert_allclose(together.probabilities, alone.probabilities, atol=1e-5)
        if network.attention:
            np.testing.assert_allclose(together.attention.sum(1), 1, atol=1e-5)
