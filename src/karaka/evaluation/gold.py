"""What a gold corpus annotates, and the unlabelled input that a model gets from it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from typing import Any

from karaka.document import KINDS, Document, Frame, Kind, Sentence
from karaka.errors import InputError

# A corpus of verbs still has a few predicates that its tags call nouns or adjectives.
_LEAST_SHARE_OF_NON_VERBS = 0.03
_FOLDERS_ABOVE_GENRES = {"google", "ewt", "ontonotes", "oanc", "masc", "Wiki1k"}


def has_roles(documents: Sequence[Document]) -> bool:
    return any(a.role for doc in documents for frame in doc.frames for a in frame.arguments)


def answers_have_roles(documents: Sequence[Document]) -> bool:
    """False for a model of questions alone, whose only roles mark negation and modals."""
    roles = (a.role for doc in documents for frame in doc.frames for a in frame.arguments)
    return any(role not in (None, "ARGM-NEG", "ARGM-MOD") for role in roles)


def has_questions(documents: Sequence[Document]) -> bool:
    return any(a.question for doc in documents for frame in doc.frames for a in frame.arguments)


def has_senses(documents: Sequence[Document]) -> bool:
    return any(frame.roleset for doc in documents for frame in doc.frames)


def has_trees(documents: Sequence[Document]) -> bool:
    return any(sentence.tree for doc in documents for sentence in doc.sentences)


def qasrl_questions(document: Document) -> Sequence[Mapping[str, Any]]:
    """A QA-SRL sentence's questions, each with `predicate`, `question` and `spans`."""
    questions = (document.columns or {}).get("questions")
    # Results carry their input's columns, and a user's own may have this name.
    if isinstance(questions, list | tuple) and all(
        isinstance(question, Mapping) and question.keys() >= {"predicate", "question", "spans"}
        for question in questions
    ):
        return questions
    return ()


def has_qasrl(documents: Sequence[Document]) -> bool:
    return any(map(qasrl_questions, documents))


def unannotated_kinds(gold: Sequence[Document]) -> tuple[Kind, ...]:
    """The kinds of predicate that the corpus does not set out to label."""
    frames = [(s, frame) for document in gold for s in document.sentences for frame in s.frames]
    annotated = {"verb"} | {frame.kind for _, frame in frames if frame.kind == "auxiliary"}
    if sum(starmap(_is_not_a_verb_form, frames)) >= _LEAST_SHARE_OF_NON_VERBS * len(frames):
        annotated |= {"noun", "adjective"}
    return tuple(kind for kind in KINDS if kind not in annotated)


def _is_not_a_verb_form(sentence: Sentence, frame: Frame) -> bool:
    """Even a corpus of verbs labels participles that are used as nouns or adjectives."""
    is_participle = sentence.tags and sentence.tags[head_of(sentence, frame)].startswith("VB")
    return frame.kind in ("noun", "adjective") and not is_participle


def head_of(sentence: Sentence, frame: Frame) -> int:
    """The index of the predicate's word."""
    return sentence.word_range(frame.predicate)[1] - 1


def genre(document: Document) -> str | None:
    """The genre in a document's name: `google/ewt/email/00/name` or `Wiki1k:wikinews:1234`."""
    folders = re.split("[/:]", document.source or "")[:-1]
    return next((f for f in folders if f not in _FOLDERS_ABOVE_GENRES and not f.isdigit()), None)


def with_predicates_given(document: Document) -> Document:
    """The gold document with `Sentence.predicates` set, so that a labeler keeps to them."""
    asked = {question["predicate"] for question in qasrl_questions(document)}
    sentences = []
    for sentence in document.sentences:
        heads = {head_of(sentence, frame) for frame in sentence.frames}
        given = heads | asked | set(sentence.predicates or ())
        sentences.append(replace(sentence, predicates=tuple(sorted(given))))
    return replace(document, sentences=tuple(sentences))


def words_only(document: Document, *, predicates_given: bool) -> Document:
    """The gold's sentences and words, with no label left for a model to pass on as its own."""
    sentences = (
        replace(
            sentence,
            frames=(),
            tags=None,
            tree=None,
            predicates=sentence.predicates if predicates_given else None,
        )
        for sentence in with_predicates_given(document).sentences
    )
    return Document(document.text, tuple(sentences), document.id)


def text_only(document: Document) -> Document:
    return Document(document.text, id=document.id)


@dataclass(frozen=True)
class OnGoldTrees:
    """A labeler whose input, one document for each of the gold's, gets the gold tags and trees."""

    label: Callable[[Iterable[Document]], Iterable[Document]]
    gold: Sequence[Document]

    def __post_init__(self) -> None:
        if not has_trees(self.gold):
            raise InputError("the gold has no trees to give the model")

    def pipe(self, items: Iterable[Document], /) -> Iterable[Document]:
        return self.label(starmap(_with_trees, zip(items, self.gold, strict=True)))


def _with_trees(document: Document, gold: Document) -> Document:
    pairs = zip(document.sentences, gold.sentences, strict=False)  # raw text has no sentences
    sentences = (replace(bare, tags=full.tags, tree=full.tree) for bare, full in pairs)
    return replace(document, sentences=tuple(sentences))
