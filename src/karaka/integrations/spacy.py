"""`nlp.add_pipe("karaka")`, which sets `doc._.frames` and `doc._.events`.

Every spaCy pipeline imports this module through its entry point, whether it uses Karaka or not.
So importing it loads nothing heavy and claims no extension.
"""

import shutil
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise, tee
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Self

from spacy.language import Language
from spacy.tokens import Doc

import karaka
from karaka.document import Document, Sentence, Span
from karaka.integrations.spacy_frames import register_extensions, store_frames

if TYPE_CHECKING:
    from karaka.labeler import Labeler

__all__ = ["KarakaComponent", "register_extensions"]


class KarakaComponent:
    """Labels a `Doc` on its own tokens, and on its own sentences if it has any."""

    def __init__(self, model: str, threads: int | None, min_score: float | None) -> None:
        register_extensions()
        self.model_name, self.threads, self.min_score = model, threads, min_score

    @cached_property
    def labeler(self) -> "Labeler":
        # Loaded late, since `from_disk` may yet replace a folder that no longer exists.
        return karaka.load(self.model_name, threads=self.threads, min_score=self.min_score)

    def __call__(self, doc: Doc) -> Doc:
        (labelled,) = self.pipe([doc])
        return labelled

    def pipe(self, stream: Iterable[Doc], *, batch_size: int | None = None) -> Iterator[Doc]:
        """Label lazily and in order. The labeler sizes its own batches, by length of text."""
        docs, inputs = tee(stream)
        for result, doc in zip(self.labeler.pipe(map(to_document, inputs)), docs, strict=True):
            store_frames(doc, result)
            yield doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Copy a model that is not bundled, so that the saved pipeline can be moved."""
        from karaka.models.folder import BUNDLED, MANIFEST

        folder, manifest, copy = self.labeler.folder, self.labeler.manifest, Path(path).resolve()
        assert folder and manifest
        if folder.parent == BUNDLED:
            (copy / MANIFEST).unlink(missing_ok=True)  # or an earlier save's model would be loaded
        elif folder != copy:
            copy.mkdir(exist_ok=True)
            for name in (*manifest.checksums, MANIFEST):
                shutil.copyfile(folder / name, copy / name)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        from karaka.models.folder import MANIFEST

        if Path(path, MANIFEST).is_file():
            self.model_name = str(Path(path).resolve())
        self.labeler = karaka.load(self.model_name, threads=self.threads, min_score=self.min_score)
        return self


@Language.factory(
    "karaka",
    default_config={"model": "default", "threads": None, "min_score": None},
    assigns=["doc._.frames", "doc._.events"],
)
def make_component(
    nlp: Language, name: str, model: str, threads: int | None, min_score: float | None
) -> KarakaComponent:
    return KarakaComponent(model, threads, min_score)


def to_document(doc: Doc) -> Document:
    """An unlabelled document whose words are the `Doc`'s tokens, white space aside."""
    from karaka.text import split

    text = doc.text
    tokens = ((token.text, token.idx) for token in doc)
    words = tuple(Span(word, at, at + len(word)) for word, at in tokens if not word.isspace())
    if doc.has_annotation("SENT_START"):
        starts = [sentence.start_char for sentence in doc.sents]
    else:
        starts = [sentence.start for sentence in split(text)]
    # A break inside one of spaCy's tokens moves to the next token.
    firsts = {bisect_left(words, start, key=attrgetter("start")) for start in starts[1:]}
    return Document(
        text,
        tuple(
            Sentence(words[first].start, words[end - 1].end, words[first:end])
            for first, end in pairwise(sorted({0, *firsts, len(words)}))
        ),
    )
