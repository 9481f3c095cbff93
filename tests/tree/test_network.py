"""The batched network against the paper's equations, written out plainly."""

from itertools import chain, pairwise
from random import Random

import numpy as np
import pytest
import torch

from karaka.document import Constituent
from karaka.models.lexicon import Lexicon
from karaka.models.protocol import Proposition
from karaka.models.tree.features import COLUMNS, Parse
from karaka.models.tree.inputs import InputEncoder, Vocabulary, join_candidates, join_forests
from karaka.models.tree.settings import Settings
from karaka.networks.tree.network import TreeNetwork
from karaka.training.tree.loss import margin_loss

LABELS = ["A", "B", "NP", "PP", "@NP"]
VOCABULARY = Vocabulary(list("abc"), LABELS, {c: [] for c in chain(*COLUMNS.values())}, {})


def random_parse(rng):
    count = rng.randint(1, 9)
    phrases, waiting = [], [(0, count)]
    while waiting:
        start, end = waiting.pop()
        phrases.append(Constituent(rng.choice(["NP", "PP", "VP"]), start, end))
        if end - start > 1:
            cuts = sorted({start, end, *rng.choices(range(start + 1, end), k=2)})
            waiting += [span for span in pairwise(cuts) if rng.random() < 0.7]
    return Parse(rng.choices("abcd", k=count), rng.choices("AB", k=count), phrases)


def build(**switches):
    torch.manual_seed(0)
    settings = Settings("", node_width=4, hidden_width=5, initial_range=0.8, **switches)
    encoder = InputEncoder(settings, VOCABULARY, Lexicon([], ["ARG0", "ARG1"], [], [], [], [], {}))
    network = TreeNetwork(settings, VOCABULARY, 2)
    network.vectors.random_(-60, 60)
    parses = [random_parse(Random(seed)) for seed in range(12)]
    return network, encoder, parses


def compose_recursively(composition, leaves, parse, node):
    if parse.tree.is_word(node):
        return leaves[node]
    children = parse.tree.lefts[node], parse.tree.rights[node]
    left, right = (compose_recursively(composition, leaves, parse, child) for child in children)
    weight, bias = composition.weight, composition.bias
    if not composition.by_label:  # equation 1
        return torch.tanh(torch.cat([left, right]) @ weight.flatten(0, 1) + bias.sum(0))
    names = [parse.labels[child] for child in children]
    i, j = (LABELS.index(name) + 1 if name in LABELS else 0 for name in names)
    return torch.tanh(left @ weight[i] + right @ weight[j] + bias[i] + bias[j])  # equation 5


@pytest.mark.parametrize("by_tag", [False, True])
def test_batched_composition_and_its_gradient_equal_plain_recursion(by_tag):
    network, encoder, parses = build(weights_by_tag=by_tag)
    composition = network.composition
    forest, _ = join_forests([encoder.forest(parse) for parse in parses])
    leaves = torch.randn(len(forest.leaves), 4, requires_grad=True)
    batched = composition(leaves, forest)
    plain = torch.stack(
        [
            compose_recursively(composition, own, parse, node)
            for parse, own in zip(parses, leaves.split([len(p.words) for p in parses]), strict=True)
            for node in range(len(parse.tree.chains))
        ]
    )
    torch.testing.assert_close(batched, plain)
    inputs, direction = [leaves, composition.weight, composition.bias], torch.randn_like(plain)
    torch.testing.assert_close(
        torch.autograd.grad(batched, inputs, direction),
        torch.autograd.grad(plain, inputs, direction),
        atol=1e-4,
        rtol=1e-4,
    )


@pytest.mark.parametrize("pruning", [False, True])
@pytest.mark.parametrize(("top_node", "by_position"), [(False, False), (True, False), (True, True)])
def test_batched_scores_follow_equations_2_to_6(pruning, top_node, by_position):
    network, encoder, parses = build(
        pruning=pruning, top_node=top_node, weights_by_position=by_position
    )
    verbs = [[Proposition(i, "verb", None, None, []) for i in range(len(p.words))] for p in parses]
    forest, firsts = join_forests([encoder.forest(parse) for parse in parses])
    candidates = join_candidates(list(map(encoder.candidates, parses, verbs)), firsts)
    scores, _ = network.score(network.compose(forest), candidates)

    expected = []
    for parse, predicates in zip(parses, verbs, strict=True):
        nodes = network.compose(encoder.forest(parse))
        for verb in predicates:
            for node, top, position, _ in encoder.candidates_of(parse, verb):
                inputs = nodes[[node, verb.predicate, top][: 3 if top_node else 2]].flatten()
                hidden = network.hidden[position if by_position else 0](inputs).tanh()
                expected.append(network.roles(hidden).tanh())
    torch.testing.assert_close(scores, torch.stack(expected))


def test_depth_is_no_limit():
    network, encoder, _ = build()
    count = 3000
    phrases = [Constituent("NP", 0, end) for end in range(count, 1, -1)]
    forest = encoder.forest(Parse(["a"] * count, ["A"] * count, phrases))
    nodes = network.compose(forest)
    assert forest.heights.max() == count - 1
    assert nodes.shape == (2 * count - 1, 4) and nodes.isfinite().all()


def test_the_margin_loss_is_the_best_rivals_lead():
    # Node 0 holds nodes 1 and 2. The gold makes node 0 the argument; the rival, both children.
    scores = torch.tensor([[0.0, 0.5], [0.0, 0.4], [0.0, 0.3]], requires_grad=True)
    gold, nesting = np.eye(2)[[1, 0, 0]], (np.array([-1, 0, 0]), np.array([1, 0, 0]))
    loss = margin_loss(scores, gold, 0.1, nesting)
    assert loss.item() == pytest.approx(0.4 + 0.3 + 3 * 0.1 - 0.5)
    loss.backward()
    assert scores.grad.tolist() == [[1, -1], [-1, 1], [-1, 1]]
    # Node by node, node 0 is already right by more than the margin.
    assert margin_loss(scores, gold, 0.1, None).item() == pytest.approx(0.4 + 0.3 + 2 * 0.1)
    assert margin_loss(torch.tensor([[0, 0.9], [0.5, 0], [0.5, 0]]), gold, 0.1, nesting) == 0
