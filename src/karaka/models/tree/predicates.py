"""The predicates of a given tree, so that labelling it needs no other model."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from karaka.document import KINDS, Kind
from karaka.models.lexicon import lemma_rule, nearby_forms
from karaka.models.protocol import Proposition
from karaka.models.tree.features import Parse
from karaka.models.tree.inputs import UNKNOWN, InputEncoder


def roleset_options(
    encoder: InputEncoder, parse: Parse, word: int, lemma: str, kind: Kind
) -> dict[str, int]:
    """The rolesets that the word may have, each with its feature's number."""
    lexicon, ids = encoder.lexicon, encoder.feature_ids["roleset"]
    options = lexicon.roleset_candidates(lemma, kind, nearby_forms(parse.words, word))
    return {lexicon.rolesets[i]: ids.get(lexicon.rolesets[i], UNKNOWN) for i in options}


class PredicateFinder:
    def __init__(self, encoder: InputEncoder, feature_vectors: np.ndarray) -> None:
        self._encoder, self._feature_vectors = encoder, feature_vectors
        self._lemma = lru_cache(maxsize=20_000)(self._find_lemma)
        self._rule_counts: Counter[tuple[str, ...]] = Counter()
        for key, lemma in encoder.vocabulary.lemmas.items():
            form, _, tag = key.rpartition(" ")
            self._rule_counts[tag, *lemma_rule(form, lemma)] += 1

    def __call__(
        self, parse: Parse, given: Sequence[int] | None, kinds: np.ndarray, senses: np.ndarray
    ) -> list[Proposition]:
        """Propositions without arguments, from the network's rows for the sentence's words."""
        propositions = []
        best_kinds = kinds[:, 1:].argmax(1).tolist()
        for word in np.flatnonzero(kinds[:, 0] < 0.5).tolist() if given is None else given:
            kind, tag = KINDS[best_kinds[word]], parse.tags[word]
            lemma, roleset = self._lemma(parse.forms[word], tag), None
            options = roleset_options(self._encoder, parse, word, lemma, kind)
            if options and (kind, tag) != ("auxiliary", "MD"):
                scores = self._feature_vectors[list(options.values())] @ senses[word]
                roleset = list(options)[scores.argmax()]
            propositions.append(Proposition(word, kind, lemma, roleset, []))
        return propositions

    def _find_lemma(self, form: str, tag: str) -> str:
        """As in training; else one that PropBank has, by the commonest rule for the tag."""
        if lemma := self._encoder.vocabulary.lemmas.get(f"{form} {tag}"):
            return lemma
        ranked = [
            (bonus, self._rule_counts[tag, *lemma_rule(form, lemma)], lemma == form, lemma)
            for _, lemma, bonus in self._encoder.lexicon.lemma_candidates(form)
        ]
        return max(ranked)[-1] if ranked else form
