"""The default model as the other families' parser and predicate finder, while they train."""

from collections.abc import Sequence
from functools import cached_property

from karaka.document import Sentence
from karaka.models.families import open_default
from karaka.models.protocol import Mapper, Model, Prediction
from karaka.training.sources import POOL_SIZE


class RememberingParser:
    """The default model, which reads each sentence once, however many epochs ask for it."""

    gives_probabilities = True

    def __init__(self) -> None:
        self._known: dict[Sentence, Prediction] = {}

    @cached_property
    def _model(self) -> Model:
        return open_default()

    def predict(
        self, sentences: Sequence[Sentence], mapper: Mapper, *, trees: bool = False
    ) -> list[Prediction]:
        new = list(dict.fromkeys(s for s in sentences if s not in self._known))
        for start in range(0, len(new), POOL_SIZE):
            part = new[start : start + POOL_SIZE]
            self._known.update(
                zip(part, self._model.predict(part, mapper, trees=True), strict=True)
            )
        return [self._known[sentence] for sentence in sentences]
