"""The methods of AllenNLP's SRL predictor, answered by a Karaka model."""

import json
import os
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from karaka.document import Document
from karaka.errors import InputError, ModelError
from karaka.labeler import Labeler, check_text, load
from karaka.records.allennlp import as_one_sentence, describe, prediction

JsonDict = dict[str, Any]

_ARCHIVE = re.compile(r"^(https?|hf|s3|gs)://|\.(tar\.gz|tgz)$", re.IGNORECASE)
_SRL_PREDICTORS = (None, "semantic_role_labeling", "semantic-role-labeling")


class Predictor:
    """Stands in for AllenNLP's `SemanticRoleLabelerPredictor`.

    `model` is a bundled model's name, a model folder, or a labeler from `karaka.load`.
    """

    def __init__(self, model: str | os.PathLike[str] | Labeler = "default") -> None:
        self.labeler = model if isinstance(model, Labeler) else load(model)

    @classmethod
    def from_path(
        cls,
        archive_path: str | os.PathLike[str] = "default",
        predictor_name: str | None = None,
        cuda_device: int = -1,
        **settings: Any,
    ) -> Self:
        """Open a Karaka model. An AllenNLP archive gets a warning and the default model."""
        path = os.fspath(archive_path)
        is_other_task = "allennlp-public-models" in path and "srl" not in path
        if predictor_name not in _SRL_PREDICTORS or is_other_task:
            task = path if is_other_task else predictor_name
            raise ModelError(f"{task}: Karaka stands in only for AllenNLP's semantic role labeller")
        if cuda_device >= 0:
            settings["cuda_device"] = cuda_device
        if settings:
            warnings.warn(
                f"Karaka runs its own model on the CPU, and ignores {', '.join(settings)}",
                stacklevel=2,
            )
        if not (_ARCHIVE.search(path) or Path(path, "weights.th").is_file()):
            return cls(path)
        # The path is left out because a link to a private archive may hold a token.
        warnings.warn(
            "Karaka does not load AllenNLP archives, so its own default model answers and labels "
            "will differ; call Predictor() to choose that without this warning",
            stacklevel=2,
        )
        return cls()

    def predict(self, sentence: str) -> JsonDict:
        """Label a text as one sentence."""
        return self._predict([_sentence(sentence)])[0]

    def predict_tokenized(self, tokenized_sentence: Sequence[str]) -> JsonDict:
        """Label ready-made words, which come back unchanged."""
        return self._predict([_checked(Document.from_words(tokenized_sentence))])[0]

    def predict_json(self, inputs: Mapping[str, Any]) -> JsonDict:
        """Label `{"sentence": ...}`."""
        return self._predict([_record(inputs)])[0]

    def predict_batch_json(self, inputs: Iterable[Mapping[str, Any]]) -> list[JsonDict]:
        """Label many `{"sentence": ...}` in batches, which is the fast way."""
        if isinstance(inputs, str | Mapping) or not isinstance(inputs, Iterable):
            raise InputError(f"expected a list of inputs, not {type(inputs).__name__}")
        return self._predict(_record(item, f"input {at}: ") for at, item in enumerate(inputs))

    def _predict(self, docs: Iterable[Document]) -> list[JsonDict]:
        return [prediction(doc) for doc in self.labeler.pipe(docs)]

    make_srl_string = staticmethod(describe)

    def load_line(self, line: str) -> JsonDict:
        return json.loads(line)

    def dump_line(self, outputs: JsonDict) -> str:
        return json.dumps(outputs) + "\n"


def _record(inputs: Mapping[str, Any], place: str = "") -> Document:
    try:
        if not isinstance(inputs, Mapping) or "sentence" not in inputs:
            raise InputError('expected a dictionary with a "sentence"')
        return _sentence(inputs["sentence"])
    except InputError as error:
        raise InputError(f"{place}{error}") from None


def _sentence(text: str) -> Document:
    if not isinstance(text, str):
        raise InputError(f"the sentence must be a string, not {type(text).__name__}")
    return _checked(Document(text))


def _checked(doc: Document) -> Document:
    check_text(doc.text)
    doc = as_one_sentence(doc)
    if doc.error is not None:
        raise InputError(doc.error)
    return doc
