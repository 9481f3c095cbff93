"""Having a teacher label raw text with its distributions, resumably."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import orjson
import torch

from karaka.document import Document
from karaka.errors import InputError, ModelError
from karaka.labeler import Labeler, load, usable_cores
from karaka.models.lexicon import KIND_LABELS, QUESTION_LABELS
from karaka.models.transformer import Reading, TransformerModel
from karaka.training.examples import NOTHING, Belief, Example, PredicateTarget, SpanTarget
from karaka.training.loop import BEST, load_best
from karaka.training.raw_text import RawText
from karaka.training.recipe import Recipe, parse_table
from karaka.training.sources import TrainingData
from karaka.training.teacher_labels import encode_example
from karaka.training.train import open_device
from karaka.training.transformer.trainee import TransformerTrainee

_CHUNK_SENTENCES, _GPU_CHUNK_SENTENCES = 1024, 16_384
_NEGLIGIBLE = 0.02
_MAX_EXPORT_LOSS = 0.5  # F1


def label_raw_text(
    recipe: Recipe,
    *,
    device: str = "cpu",
    threads: int | None = None,
    on_progress: Callable[[str, float], None] = lambda path, done: None,
) -> None:
    """Write the labels of each of the recipe's sources that has `texts`, unless they are there."""
    sources = [source for source in recipe.train if source.texts]
    if recipe.teacher is None or not sources:
        raise InputError("to distil, a recipe needs a teacher and a [[train]] table with texts")
    teacher = load(recipe.teacher, threads=threads)
    if not isinstance(teacher.model, TransformerModel):
        raise ModelError(f"{teacher.folder}: a teacher must be of the transformer family")
    if device == "cpu":
        _check_export(teacher)
    else:
        teacher.model = _as_trained(teacher, open_device(device))
    raw_text = RawText([*recipe.dev, *recipe.held_out], recipe.seed)
    for source in sources:
        sentences = raw_text.choose(source.texts, source.words)
        for done in _write_labels(teacher, sentences, Path(source.path)):
            on_progress(source.path, done)


def _as_trained(teacher: Labeler, device: torch.device) -> TransformerModel:
    """The teacher in PyTorch, which a GPU that trains can already run."""
    assert teacher.manifest and teacher.folder
    if not (teacher.folder.parent / BEST).exists():
        raise ModelError(f"{teacher.folder}: on a GPU, a teacher must lie in its run's folder")
    recipe = parse_table(Recipe, teacher.manifest.recipe, str(teacher.folder))
    trainee = TransformerTrainee(TrainingData.of(recipe), device)
    load_best(trainee, teacher.folder.parent)
    return trainee.model()


def _check_export(teacher: Labeler) -> None:
    assert teacher.manifest
    for name, scores in teacher.manifest.scores.items():
        if (loss := scores["trained"] - scores["exported"]) > _MAX_EXPORT_LOSS:
            raise ModelError(
                f"{teacher.folder}: int8 cost this teacher {loss:.1f} F1 on {name}; "
                "export it again with 'karaka train --fp32'"
            )


def _write_labels(teacher: Labeler, sentences: list[list[str]], path: Path) -> Iterator[float]:
    """Label what an earlier run left undone. The file gets its name only when it is whole."""
    partial, origin = Path(f"{path}.partial"), Path(f"{path}.origin")
    identity = f"{teacher.version} {hashlib.sha256(orjson.dumps(sentences)).hexdigest()}\n".encode()
    if not path.exists() and not partial.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        origin.write_bytes(identity)
        partial.touch()
    if not origin.exists() or origin.read_bytes() != identity:
        cause = "it holds labels of another teacher or other text; remove it or name another path"
        raise InputError.at(path if path.exists() else partial, None, cause)
    if path.exists():
        return
    model = teacher.model
    assert isinstance(model, TransformerModel)
    on_cpu = model.device == "cpu"
    size = _CHUNK_SENTENCES if on_cpu else _GPU_CHUNK_SENTENCES
    threads = (teacher.threads or usable_cores()) if on_cpu else 1
    with partial.open("r+b") as file, ThreadPoolExecutor(threads) as pool:
        sizes = [len(line) for line in file if line.endswith(b"\n")]
        file.truncate(file.seek(sum(sizes)))
        for start in range(len(sizes), len(sentences), size):
            chunk = sentences[start : start + size]
            inputs = [Document.from_words(words).sentences[0] for words in chunk]
            # Of the rare sentence that needs several windows, the first is the example.
            readings = [r for r in model.read(inputs, pool.map, trees=True) if not r.window.offset]
            file.writelines(encode_example(_example(r, model.lexicon.roles)) for r in readings)
            file.flush()
            yield (start + len(chunk)) / len(sentences)
    partial.rename(path)


def _belief(probabilities: np.ndarray, labels: Sequence[str | None]) -> Belief:
    best = int(probabilities.argmax())
    if probabilities[best] > 1 - _NEGLIGIBLE:
        return {labels[best] or NOTHING: 1.0}
    kept = np.flatnonzero(probabilities >= min(_NEGLIGIBLE, probabilities[best]))
    weights = probabilities[kept] / probabilities[kept].sum()
    pairs = zip(kept.tolist(), weights.tolist(), strict=True)
    return {labels[index] or NOTHING: round(weight, 3) for index, weight in pairs}


def _example(reading: Reading, roles: Sequence[str]) -> Example:
    predicates = [
        PredicateTarget(
            predicate.index,
            predicate.lemma,
            predicate.roleset,
            [
                SpanTarget(
                    span.start,
                    span.end,
                    round(span.probability, 3),
                    _belief(span.roles, roles),
                    _belief(span.questions, QUESTION_LABELS),
                )
                for span in predicate.candidates
            ],
            "nothing" if predicate.kind == "auxiliary" else "arguments",
        )
        for predicate in reading.predicates
    ]
    kinds = [_belief(probabilities, KIND_LABELS) for probabilities in reading.kinds]
    return Example(reading.words, [*reading.tags], kinds, predicates, reading.tree)
