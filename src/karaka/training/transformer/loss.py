"""The default network's loss: every head's negative log-likelihood, summed over a batch."""

import torch
from torch import Tensor
from torch.nn import functional

from karaka.networks.transformer import IMPOSSIBLE, ArgumentScorer, TransformerNetwork
from karaka.training.transformer.targets import UNKNOWN, Targets

_TAG_WEIGHT, _LEMMA_WEIGHT, _SENSE_WEIGHT, _TREE_WEIGHT, _QUESTION_WEIGHT = 0.3, 0.3, 0.7, 0.3, 0.7
_WORTH_LABELLING = 0.05


def belief_loss(logits: Tensor, beliefs: Tensor) -> Tensor:
    """Each row's cross entropy, or for a choice of labels, the log-loss of their joint mass."""
    log_probabilities = logits.log_softmax(-1)
    choice = -log_probabilities.masked_fill(beliefs == 0, IMPOSSIBLE).logsumexp(-1)
    return torch.where(beliefs.sum(-1) > 1.5, choice, -(beliefs * log_probabilities).sum(-1))


def _label_loss(logits: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(logits, labels, ignore_index=UNKNOWN, reduction="sum")


def total_loss(network: TransformerNetwork, targets: Targets) -> Tensor:
    states, tags, kinds, lemmas, senses = network.words.score(
        targets.pieces, targets.shapes, targets.firsts, targets.piece_mask
    )
    options = network.rolesets(targets.sense_options.clamp(min=0))
    sense_logits = (options * senses[targets.sense_words, None]).sum(-1)
    sense_logits = sense_logits.masked_fill(targets.sense_options == UNKNOWN, IMPOSSIBLE)
    loss = (
        _TAG_WEIGHT * _label_loss(tags, targets.tags)
        + belief_loss(kinds, targets.kinds).sum()
        + _LEMMA_WEIGHT * _label_loss(lemmas, targets.lemmas)
        - _SENSE_WEIGHT * sense_logits.log_softmax(-1)[:, 0].sum()
    )
    states = states.reshape(*targets.padding.shape, -1)
    scorer = network.arguments
    views, pointers, phrases = scorer.score(
        states, targets.owners, targets.predicates, targets.padding
    )
    loss = loss + _argument_loss(scorer, views, pointers, targets)
    return loss + _TREE_WEIGHT * _tree_loss(scorer, states, phrases, targets)


def _argument_loss(
    scorer: ArgumentScorer, views: Tensor, pointers: Tensor, targets: Targets
) -> Tensor:
    log_pointers = pointers.log_softmax(-1)
    # Outside a 5W1H corpus's answers there may be arguments, so long as they answer no question.
    suspects = log_pointers[:, :, :-1].detach().exp() * targets.unanswered[:, :, None]
    strays = (suspects > _WORTH_LABELLING).nonzero()
    roles, questions = scorer.label(views, targets.predicates, torch.cat([targets.spans, strays]))
    known = len(targets.spans)
    labels = belief_loss(roles[:known], targets.roles)
    labels = labels + _QUESTION_WEIGHT * belief_loss(questions[:known], targets.questions)
    answering = log_pointers[strays.unbind(1)].exp() * (1 - questions[known:].softmax(-1)[:, 0])
    return (
        -(targets.pointer_weights * log_pointers[targets.spans.unbind(1)]).sum()
        - (targets.no_span * log_pointers[:, :, -1]).sum()
        + (targets.span_weights * labels).sum()
        - _QUESTION_WEIGHT * (1.0001 - answering).log().sum()
    )


def _tree_loss(scorer: ArgumentScorer, states: Tensor, phrases: Tensor, targets: Targets) -> Tensor:
    is_phrase = torch.zeros_like(phrases)
    is_phrase[targets.phrases.unbind(1)] = 1
    counted = (
        (~targets.padding[:, None] & targets.has_tree[:, None, None]).expand_as(phrases).triu()
    )
    brackets = functional.binary_cross_entropy_with_logits(
        phrases, is_phrase, weight=counted.float(), reduction="sum"
    )
    labels = scorer.phrases.label(states, targets.phrases)
    return brackets + _label_loss(labels, targets.phrase_labels)
