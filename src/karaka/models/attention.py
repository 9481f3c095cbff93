"""The attention family as it runs: another model finds predicates, and each gets a tagged row."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np

from karaka.document import Question, Sentence
from karaka.errors import ModelError
from karaka.models.attention_rows import Row, Vocabulary
from karaka.models.lexicon import PARTICLE
from karaka.models.protocol import Labelled, Mapper, Model, Prediction, Proposition
from karaka.structures.bio import begin, tag_names, tags_to_spans

_BATCH_WORDS = 2048
# No 5W1H tag covers these, and a frame's negation, modal and particle are read from them.
_VERB_GROUP = frozenset({"ARGM-NEG", "ARGM-MOD", PARTICLE})


class Tagged(NamedTuple):
    """The network's output for a row."""

    tags: list[int]
    probabilities: np.ndarray
    """[word, tag], given the tags before the word."""
    attention: np.ndarray | None
    """[word being tagged, word attended to]; None for a network without attention."""


@dataclass
class AttentionModel:
    predicate_finder: Model
    """Supplies predicates with their kinds, lemmas and rolesets, and tags and trees."""
    vocabulary: Vocabulary
    labels: dict[str, list[str]]
    """The network's labels, under either 'questions' or 'roles'."""
    window: int
    tag: Callable[[Sequence[Row]], list[Tagged]]
    gives_probabilities: bool = True

    def predict(
        self, sentences: Sequence[Sentence], mapper: Mapper, *, trees: bool = False
    ) -> list[Prediction]:
        found = self.predicate_finder.predict(sentences, mapper, trees=trees)
        rows = {}
        for number, (sentence, prediction) in enumerate(zip(sentences, found, strict=True)):
            predicates = [p.predicate for p in prediction.propositions if p.kind != "auxiliary"]
            for row in self._rows(sentence, predicates):
                rows[number, row.offset + row.predicate] = row

        def label(keys: list[tuple[int, int]]) -> dict[tuple[int, int], list[Labelled]]:
            pairs = zip(keys, self.tag([rows[key] for key in keys]), strict=True)
            return {key: self._arguments(tagged, rows[key].offset) for key, tagged in pairs}

        arguments = {k: v for batch in mapper(label, _batches(rows)) for k, v in batch.items()}
        return [
            prediction._replace(
                propositions=[
                    self._with_arguments(p, arguments.get((number, p.predicate), []))
                    for p in prediction.propositions
                ]
            )
            for number, prediction in enumerate(found)
        ]

    def attend(self, sentence: Sentence, predicate: int) -> tuple[list[str], list[str], np.ndarray]:
        """The words of a predicate's row, their tags, and the attention weights."""
        [row] = self._rows(sentence, [predicate])
        [tagged] = self.tag([row])
        if tagged.attention is None:
            raise ModelError("this model was trained without attention")
        [names] = map(tag_names, self.labels.values())
        words = sentence.words[row.offset : row.offset + len(row.words)]
        return [word.text for word in words], [names[tag] for tag in tagged.tags], tagged.attention

    def _rows(self, sentence: Sentence, predicates: Sequence[int]) -> list[Row]:
        return self.vocabulary.rows([word.text for word in sentence.words], predicates, self.window)

    def _arguments(self, tagged: Tagged, offset: int) -> list[Labelled]:
        arguments = []
        for start, end, label in tags_to_spans(tagged.tags):
            probability = tagged.probabilities[range(start, end), tagged.tags[start:end]].prod()
            if end < len(tagged.tags):  # the span must also stop here
                probability *= 1 - tagged.probabilities[end, begin(label) + 1]
            role, question = None, None
            if "roles" in self.labels:
                role = self.labels["roles"][label]
            else:
                question = cast(Question, self.labels["questions"][label])
            score = round(float(probability), 3)
            arguments.append(Labelled(start + offset, end + offset, role, question, score))
        return arguments

    def _with_arguments(self, found: Proposition, arguments: list[Labelled]) -> Proposition:
        if "questions" in self.labels:
            arguments = arguments + [
                item
                for item in found.arguments
                if item.role in _VERB_GROUP
                and all(item.end <= other.start or other.end <= item.start for other in arguments)
            ]
        return found._replace(arguments=sorted(arguments, key=lambda item: item.start))


def _batches(rows: dict[Any, Row]) -> Iterator[list[Any]]:
    """The keys of rows of about equal length, the longest first."""
    keys = sorted(rows, key=lambda key: -len(rows[key].words))
    start = 0
    while start < len(keys):
        end = start + max(1, _BATCH_WORDS // len(rows[keys[start]].words))
        yield keys[start:end]
        start = end
