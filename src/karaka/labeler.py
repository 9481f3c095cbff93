"""The pipeline, top to bottom: split the text, run the model, build the frames."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from karaka.document import Document
from karaka.errors import InputError, ModelError
from karaka.frames import build_sentence
from karaka.models.calibration import Scaling
from karaka.models.families import open_model
from karaka.models.folder import BUNDLED, Manifest, find_folder, read_manifest
from karaka.models.protocol import Mapper, Model
from karaka.recent import RecentTexts
from karaka.structures.brackets import sentence_to_brackets
from karaka.text import split

MAX_CHARACTERS = 1_000_000
# Texts are labelled a chunk at a time. Chunks start small, so that first results come soon.
_FIRST_CHUNK_CHARACTERS, _CHUNK_CHARACTERS = 8_000, 64_000
_RECORD_OVERHEAD = 20  # counted in characters, so that empty records fill a chunk too
_PARALLEL_CHARACTERS = 1_000


def load(
    model: str | PathLike[str] = "default",
    *,
    threads: int | None = None,
    min_score: float | None = None,
    trees: bool = False,
    device: str = "cpu",
) -> "Labeler":
    """Open a bundled model by name, or a model folder.

    `threads` limits the cores, which are otherwise all that the process may use.
    `min_score` drops the arguments that score below it.
    With `trees`, each sentence also gets its parse tree.
    `device` is "cpu", or "cuda" where ONNX Runtime has its GPU provider.
    """
    folder = find_folder(model)
    manifest = read_manifest(folder)
    return Labeler(
        open_model(folder, manifest, device),
        threads=threads,
        min_score=min_score,
        trees=trees,
        device=device,
        folder=folder,
        manifest=manifest,
    )


def check_text(text: str) -> None:
    """Raise `InputError` for a text that cannot be labelled."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"the text has a lone surrogate at character {error.start}") from None


class Labeler:
    """Labels texts with one model. Made by `load`; can be shared by threads, and pickled."""

    def __init__(
        self,
        model: Model,
        *,
        threads: int | None = None,
        min_score: float | None = None,
        trees: bool = False,
        device: str = "cpu",
        folder: Path | None = None,
        manifest: Manifest | None = None,
    ) -> None:
        if threads is not None and threads < 1:
            raise InputError(f"threads must be 1 or more, not {threads}")
        if min_score is not None and not 0 <= min_score <= 1:
            raise InputError(f"the minimum score must be between 0 and 1, not {min_score}")
        if min_score is not None and not model.gives_probabilities:
            raise ModelError("this model's scores are not probabilities, so it takes no minimum")
        self.model, self.folder, self.manifest = model, folder, manifest
        self.threads, self.min_score, self.trees, self.device = threads, min_score, trees, device
        self.version = manifest.version if manifest else None
        calibration = manifest and manifest.calibration
        self._scaling = Scaling(*calibration) if calibration else None

    def __call__(self, text: str) -> Document:
        """Label one text."""
        if not isinstance(text, str):
            raise InputError(f"expected a string, not {type(text).__name__}; pipe() takes many")
        return self._label_one(Document(text))

    def label_words(
        self, words: Sequence[str], predicates: Iterable[int] | None = None
    ) -> Document:
        """Label one sentence of ready-made words; each index in `predicates` gets a frame."""
        return self._label_one(Document.from_words(words, predicates))

    def parse(self, text: str) -> list[str]:
        """The tree of each sentence, in bracket notation."""
        document = Labeler(self.model, threads=self.threads, trees=True)(text)
        return [sentence_to_brackets(sentence) for sentence in document.sentences]

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        """Label many texts, lazily, in batches and in order.

        A `Document` keeps its id and record fields, and its sentences, words and given predicates
        if it has any. One with an `error` passes through.
        """
        if isinstance(texts, str | bytes | Mapping | Document) or not isinstance(texts, Iterable):
            raise InputError(
                f"pipe() takes an iterable of texts, not {type(texts).__name__}; "
                "for one text, call the labeler"
            )
        if getattr(texts, "columns", None) is not None:
            raise InputError('pipe() takes one column of a table, such as table["text"]')
        return self._pipe(texts)

    def _pipe(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        chunks = _chunks(_documents(texts))
        recent = RecentTexts()
        threads = self.threads or usable_cores()
        if threads == 1:
            for chunk in chunks:
                yield from self._label(chunk, map, recent)
            return
        # Two chunks are under way, so that the Python work of one hides behind the other's batches.
        # The pools live only as long as the call, which keeps a labeler safe to fork.
        with ThreadPoolExecutor(threads) as cores, ThreadPoolExecutor(2) as ahead:
            pending: deque[Future[list[Document]]] = deque()
            failure = None
            while True:
                try:
                    chunk = next(chunks)
                except StopIteration:
                    break
                except Exception as error:  # the texts before a bad one still get their results
                    failure = error
                    break
                pending.append(ahead.submit(self._label, chunk, cores.map, recent))
                while pending and (len(pending) > 2 or pending[0].done()):
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
            if failure:
                raise failure

    def _label_one(self, document: Document) -> Document:
        check_text(document.text)
        if len(document.text) > _PARALLEL_CHARACTERS:
            return next(self._pipe([document]))
        return self._label([document], map, RecentTexts())[0]

    def _label(self, chunk: list[Document], mapper: Mapper, recent: RecentTexts) -> list[Document]:
        # A repeated text, such as a retweet, is labelled once. Ready-made words go by position.
        keys = [index if doc.sentences else doc.text for index, doc in enumerate(chunk)]
        distinct = {key: doc for key, doc in zip(keys, chunk, strict=True) if doc.error is None}
        labelled = recent.recall(distinct)
        unlabelled = {
            key: doc.sentences or split(doc.text)
            for key, doc in distinct.items()
            if key not in labelled
        }
        inputs = [sentence for sentences in unlabelled.values() for sentence in sentences]
        predictions = iter(self.model.predict(inputs, mapper, trees=self.trees))
        for key, sentences in unlabelled.items():
            labelled[key] = tuple(
                build_sentence(
                    distinct[key].text, sentence, next(predictions), self.min_score, self._scaling
                )
                for sentence in sentences
            )
        recent.keep(labelled)
        return [
            replace(doc, sentences=labelled[key], model=self.version) if doc.error is None else doc
            for key, doc in zip(keys, chunk, strict=True)
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        if self.folder is None:
            raise ModelError("only a labeler that was loaded from a folder can be pickled")
        # A bundled model goes by name, since another machine installs it elsewhere.
        model = self.folder.name if self.folder.parent == BUNDLED else str(self.folder)
        options = {
            name: getattr(self, name) for name in ("threads", "min_score", "trees", "device")
        }
        return partial(load, model, **options), ()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _documents(texts: Iterable[str | Document]) -> Iterator[Document]:
    for index, item in enumerate(texts):
        document = Document(item) if isinstance(item, str) else item
        try:
            if not isinstance(document, Document):
                raise InputError(f"expected a string or a Document, not {type(item).__name__}")
            if document.error is None:
                check_text(document.text)
        except InputError as error:
            raise InputError(f"at index {index}: {error}") from None
        yield document


def _chunks(documents: Iterator[Document]) -> Iterator[list[Document]]:
    chunk: list[Document] = []
    size, budget = 0, _FIRST_CHUNK_CHARACTERS
    try:
        for document in documents:
            chunk.append(document)
            size += len(document.text) + _RECORD_OVERHEAD
            if size >= budget:
                yield chunk
                chunk, size, budget = [], 0, min(budget * 2, _CHUNK_CHARACTERS)
    except Exception:
        yield chunk
        raise
    if chunk:
        yield chunk
