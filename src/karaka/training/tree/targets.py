"""A sentence's inputs with what the network should make of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from karaka.document import KINDS
from karaka.models.lexicon import KIND_LABELS, QUESTION_LABELS
from karaka.models.protocol import Proposition
from karaka.models.tree.features import Parse
from karaka.models.tree.inputs import Candidates, Forest, InputEncoder
from karaka.models.tree.predicates import roleset_options
from karaka.training.examples import NOTHING, Belief, Example

_KINDS = [kind or NOTHING for kind in KIND_LABELS]
_QUESTIONS = [question or NOTHING for question in QUESTION_LABELS]


class Targets(NamedTuple):
    forest: Forest
    candidates: Candidates
    roles: np.ndarray
    """[candidates, 1 + roles] probabilities; a row of zeros where the corpus has no roles."""
    questions: np.ndarray
    """[candidates, questions] beliefs."""
    kinds: np.ndarray
    """[words, kinds] beliefs."""
    senses: list[tuple[int, list[int]]]
    """Words with a choice of roleset, and the choices' feature numbers, the right one first."""


def propositions(example: Example) -> list[Proposition]:
    """The example's predicates, without their arguments."""
    return [
        Proposition(
            target.index,
            max(KINDS, key=lambda kind: example.kinds[target.index].get(kind, 0.0)),
            target.lemma,
            target.roleset,
            [],
        )
        for target in example.predicates
    ]


def build_targets(encoder: InputEncoder, example: Example, parse: Parse) -> Targets:
    """An argument that is no candidate of this tree is left out."""
    predicates = propositions(example)
    scored = [
        (predicate, target)
        for predicate, target in zip(predicates, example.predicates, strict=True)
        if target.spans or target.covers == "arguments"
    ]
    candidates = encoder.candidates(parse, [predicate for predicate, _ in scored])
    names, tree = encoder.lexicon.roles, parse.tree
    roles = np.zeros((len(candidates.nodes), 1 + len(names)), dtype=np.float16)
    questions = np.zeros((len(roles), len(_QUESTIONS)), dtype=np.float16)
    pairs = zip(candidates.owners.tolist(), candidates.nodes.tolist(), strict=True)
    rows = {(owner, tree.starts[n], tree.ends[n]): row for row, (owner, n) in enumerate(pairs)}
    for owner, (_, target) in enumerate(scored):
        roles[candidates.owners == owner, 0] = target.covers == "arguments"
        for span in target.spans:
            if (row := rows.get((owner, span.start, span.end))) is None:
                continue
            if span.probability >= 0.5:
                questions[row] = _weights(span.questions, _QUESTIONS)
            if target.covers == "arguments":
                roles[row, 0] = 1 - span.probability
                for role in span.roles.keys() & names:
                    roles[row, 1 + names.index(role)] = span.probability * span.roles[role]
    kinds = np.array([_weights(belief, _KINDS) for belief in example.kinds], dtype=np.float16)
    senses = []
    for word, kind, lemma, roleset, _ in predicates:
        options = roleset_options(encoder, parse, word, lemma or "", kind)
        if len(options) > 1 and roleset in options:
            senses.append((word, [options.pop(roleset), *options.values()]))
    return Targets(encoder.forest(parse), candidates, roles, questions, kinds, senses)


def _weights(belief: Belief, labels: Sequence[str]) -> list[float]:
    return [belief.get(label, 0.0) for label in labels]
