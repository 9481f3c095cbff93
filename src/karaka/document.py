"""The one result type, shared by every model, corpus, file format and view.

Offsets count code points into `Document.text`, end excluded, so `text[start:end]` is the span.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from operator import attrgetter
from typing import Any, Literal, NamedTuple, Self, get_args

from karaka.errors import InputError

Question = Literal["who", "what", "when", "where", "why", "how"]
Kind = Literal["verb", "auxiliary", "noun", "adjective"]
QUESTIONS: tuple[Question, ...] = get_args(Question)
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a document's text."""

    text: str
    start: int
    end: int

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "start": self.start, "end": self.end}


@dataclass(frozen=True, slots=True)
class Argument(Span):
    """A span with a PropBank role, a question that it answers, or both."""

    role: str | None = None
    question: Question | None = None
    score: float | None = None
    """The probability that span and label are right; None for gold labels."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "role": self.role,
            "question": self.question,
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "score": self.score,
        }


def _answers(question: Question) -> property:
    return property(
        lambda frame: frame.answers(question), doc=f"The arguments that answer '{question}'."
    )


@dataclass(frozen=True, slots=True)
class Frame:
    """A predicate with its arguments, which are in text order and never overlap."""

    predicate: Span
    kind: Kind = "verb"
    lemma: str | None = None
    roleset: str | None = None
    arguments: tuple[Argument, ...] = ()
    particle: Span | None = None
    negated: bool = False
    modal: str | None = None

    who = _answers("who")
    what = _answers("what")
    when = _answers("when")
    where = _answers("where")
    why = _answers("why")
    how = _answers("how")

    def answers(self, question: Question) -> tuple[Argument, ...]:
        return tuple(argument for argument in self.arguments if argument.question == question)

    def to_dict(self) -> dict[str, Any]:
        return {
            "predicate": self.predicate.to_dict(),
            "particle": self.particle and self.particle.to_dict(),
            "kind": self.kind,
            "lemma": self.lemma,
            "roleset": self.roleset,
            "negated": self.negated,
            "modal": self.modal,
            "arguments": [argument.to_dict() for argument in self.arguments],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], text: str) -> Self:
        particle = data.get("particle")
        return cls(
            Span(*_place(data["predicate"], text)),
            _one_of(data["kind"], KINDS),
            _label(data["lemma"]),
            _label(data["roleset"]),
            tuple(
                Argument(
                    *_place(a, text),
                    _label(a["role"]),
                    _one_of(a["question"], (*QUESTIONS, None)),
                    None if a.get("score") is None else float(a["score"]),
                )
                for a in data["arguments"]
            ),
            particle and Span(*_place(particle, text)),
            _one_of(data["negated"], (False, True)),
            _label(data["modal"]),
        )


def _one_of(value: Any, allowed: tuple[Any, ...]) -> Any:
    if value not in allowed:
        raise ValueError(f"{value!r} is not one of {', '.join(map(str, allowed))}")
    return value


def _label(value: Any) -> Any:
    if not isinstance(value, str | None):
        raise TypeError(f"the label {value!r} is not a string")
    return value


def _place(data: Mapping[str, Any], text: str) -> tuple[str, int, int]:
    start, end = data["start"], data["end"]
    if not 0 <= start <= end <= len(text) or text[start:end] != data["text"]:
        raise ValueError(f"{data['text']!r} is not the text from {start} to {end}")
    return data["text"], start, end


class Constituent(NamedTuple):
    """A phrase of a parse tree, over the words from `start` up to but excluding `end`."""

    label: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence's words and the frames of its predicates, in text order."""

    start: int
    end: int
    words: tuple[Span, ...] = ()
    frames: tuple[Frame, ...] = ()
    tags: tuple[str, ...] | None = None
    """A Penn Treebank part of speech for each word."""
    tree: tuple[Constituent, ...] | None = None
    """The phrases, parents before children, without the TOP node and the tags."""
    predicates: tuple[int, ...] | None = None
    """The indices of the words given as predicates; None where the model finds them."""

    def word_range(self, span: Span) -> tuple[int, int]:
        """The indices of the words that the span touches, end excluded."""
        return (
            bisect_right(self.words, span.start, key=attrgetter("end")),
            bisect_left(self.words, span.end, key=attrgetter("start")),
        )

    def to_dict(self) -> dict[str, Any]:
        data = {
            "start": self.start,
            "end": self.end,
            "frames": [frame.to_dict() for frame in self.frames],
            "words": [[word.start, word.end] for word in self.words],
        }
        if self.tags is not None:
            data["tags"] = list(self.tags)
        if self.tree is not None:
            data["tree"] = [list(constituent) for constituent in self.tree]
        if self.predicates is not None:
            data["predicates"] = list(self.predicates)
        return data

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], text: str) -> Self:
        tags, tree, predicates = data.get("tags"), data.get("tree"), data.get("predicates")
        if tags is not None and len(tags) != len(data.get("words", ())):
            raise ValueError("a sentence's tags and words differ in number")
        return cls(
            data["start"],
            data["end"],
            tuple(Span(text[start:end], start, end) for start, end in data.get("words", ())),
            tuple(Frame.from_dict(frame, text) for frame in data["frames"]),
            None if tags is None else tuple(map(_label, tags)),
            None if tree is None else tuple(Constituent(*phrase) for phrase in tree),
            None if predicates is None else tuple(predicates),
        )


_RECORD_FIELDS = (
    "source", "line", "model", "date", "author", "retweet_of", "english", "columns", "error",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Document:
    """A text, its sentences, and what is known of the record that it came from."""

    text: str
    sentences: tuple[Sentence, ...] = ()
    id: str | None = None
    source: str | None = None
    line: int | None = None
    model: str | None = None
    date: str | None = None
    author: str | None = None
    retweet_of: str | None = None
    english: bool | None = None
    """False for a text that is clearly in another language."""
    columns: Mapping[str, Any] | None = field(default=None, hash=False)
    """Input columns carried through to the output."""
    error: str | None = None
    """Why the record could not be labelled."""

    @property
    def frames(self) -> tuple[Frame, ...]:
        return tuple(frame for sentence in self.sentences for frame in sentence.frames)

    @property
    def events(self) -> tuple[Frame, ...]:
        """The frames of main verbs."""
        return tuple(frame for frame in self.frames if frame.kind == "verb")

    def _repr_html_(self) -> str:
        from karaka.views.html import render_fragment

        return render_fragment(self)

    @classmethod
    def from_words(cls, words: Sequence[str], predicates: Iterable[int] | None = None) -> Self:
        """An unlabelled document of one sentence: the words, joined by single spaces."""
        if isinstance(words, str | bytes | Mapping) or not isinstance(words, Iterable):
            raise InputError(f"words must be a list of strings, not {type(words).__name__}")
        spans, start = [], 0
        for word in words:
            if not isinstance(word, str):
                raise InputError(f"words must be strings, but one is {word!r}")
            spans.append(Span(word, start, start + len(word)))
            start += len(word) + 1
        given = None if predicates is None else _word_indices(predicates, len(spans))
        text = " ".join(span.text for span in spans)
        return cls(text, (Sentence(0, len(text), tuple(spans), predicates=given),) if spans else ())

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as in a result file. Record fields that are None are left out."""
        data: dict[str, Any] = {"id": self.id, "text": self.text}
        for name in _RECORD_FIELDS:
            if (value := getattr(self, name)) is not None:
                data[name] = value
        data["sentences"] = [sentence.to_dict() for sentence in self.sentences]
        return data

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`."""
        try:
            text = data["text"]
            if not isinstance(text, str):
                raise TypeError("its text is not a string")
            sentences = tuple(Sentence.from_dict(item, text) for item in data["sentences"])
            return cls(
                text, sentences, **{name: data.get(name) for name in ("id", *_RECORD_FIELDS)}
            )
        except KeyError as error:
            raise InputError(f"not a Karaka result: it has no {error} field") from error
        except (TypeError, ValueError, AttributeError) as error:
            raise InputError(f"not a Karaka result: {error}") from error


def _word_indices(predicates: Iterable[int], word_count: int) -> tuple[int, ...]:
    if isinstance(predicates, str | Mapping) or not isinstance(predicates, Iterable):
        raise InputError(f"predicates must be a list of word indices, not {predicates!r}")
    indices: set[int] = set()
    for index in predicates:
        if isinstance(index, bool) or not isinstance(index, Integral):
            raise InputError(f"predicates must be word indices, but one is {index!r}")
        if not 0 <= index < word_count:
            raise InputError(f"predicate {index} is not an index into {word_count} words")
        indices.add(int(index))
    return tuple(sorted(indices))
