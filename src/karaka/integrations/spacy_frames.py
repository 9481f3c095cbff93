"""Frames made of spaCy's spans, and how a `Doc` keeps them.

Only plain data crosses processes and `DocBin`, so spans are rebuilt when they are read. A frame
is kept as a token extension of its predicate would be, with offsets that count from there:
spaCy moves such values with their tokens when it joins documents or cuts one out of another.
"""

from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span

from karaka.document import Document, Frame, Kind, Question
from karaka.errors import KarakaError

_FRAME, _MODEL = "karaka_frame", "karaka_model"


@dataclass(frozen=True, slots=True)
class SpacyArgument:
    span: Span
    """Labelled with the role, if there is one."""
    role: str | None
    question: Question | None
    score: float | None


@dataclass(frozen=True, slots=True)
class SpacyFrame:
    """The fields of `karaka.Frame`, over spans of a `Doc`."""

    predicate: Span
    kind: Kind
    lemma: str | None
    roleset: str | None
    arguments: tuple[SpacyArgument, ...]
    particle: Span | None
    negated: bool
    modal: str | None

    # These properties only call `answers`, so they serve here too.
    who, what, when = Frame.who, Frame.what, Frame.when
    where, why, how = Frame.where, Frame.why, Frame.how

    def answers(self, question: Question) -> tuple[Span, ...]:
        return tuple(item.span for item in self.arguments if item.question == question)


def register_extensions() -> None:
    """Add `doc._.frames` and `doc._.events`. Adding the component does this too."""
    for name, getter in (("frames", _frames), ("events", _events)):
        if not Doc.has_extension(name):
            Doc.set_extension(name, getter=getter)
        elif getter not in Doc.get_extension(name):
            raise KarakaError(
                f"other code has already set doc._.{name}; "
                f"free it with Doc.remove_extension({name!r}) before adding Karaka"
            )


def store_frames(doc: Doc, result: Document) -> None:
    """Keep the result's frames in the `Doc`, in place of any earlier ones."""
    stored: dict[Any, Any] = doc.user_data
    for key in _keys(doc, _FRAME) + _keys(doc, _MODEL):
        del stored[key]
    stored["._.", _MODEL, 0, None] = result.model
    for frame in result.frames:
        stored["._.", _FRAME, frame.predicate.start, None] = _pack(frame)


def _keys(doc: Doc, name: str) -> list[Any]:
    return [key for key in doc.user_data if isinstance(key, tuple) and key[:2] == ("._.", name)]


def _frames(doc: Doc) -> tuple[SpacyFrame, ...] | None:
    if not _keys(doc, _MODEL):
        return None  # Never labelled, which must not pass for having no frames.
    stored = sorted((key[2], doc.user_data[key]) for key in _keys(doc, _FRAME))
    return tuple(frame for origin, data in stored if (frame := _unpack(doc, origin, data)))


def _events(doc: Doc) -> tuple[SpacyFrame, ...] | None:
    frames = _frames(doc)
    return frames and tuple(frame for frame in frames if frame.kind == "verb")


def _pack(frame: Frame) -> dict[str, Any]:
    origin, particle = frame.predicate.start, frame.particle
    return {
        "length": frame.predicate.end - origin,
        "particle": particle and (particle.start - origin, particle.end - origin),
        "arguments": [
            (item.start - origin, item.end - origin, item.role, item.question, item.score)
            for item in frame.arguments
        ],
        "kind": frame.kind,
        "lemma": frame.lemma,
        "roleset": frame.roleset,
        "negated": frame.negated,
        "modal": frame.modal,
    }


def _unpack(doc: Doc, origin: int, data: dict[str, Any]) -> SpacyFrame | None:
    length = doc[-1].idx + len(doc[-1]) if len(doc) else 0

    def span(start: int, end: int, label: str | None) -> Span | None:
        if origin + start < 0 or origin + end > length:
            return None  # It lay outside the part that `Span.as_doc` cut out.
        # A later component may have merged tokens across the span's ends.
        return doc.char_span(origin + start, origin + end, label or "", alignment_mode="expand")

    if (predicate := span(0, data["length"], "V")) is None:
        return None
    arguments = tuple(
        SpacyArgument(found, role, question, score)
        for start, end, role, question, score in data["arguments"]
        if (found := span(start, end, role)) is not None
    )
    particle = data["particle"]
    return SpacyFrame(
        predicate,
        data["kind"],
        data["lemma"],
        data["roleset"],
        arguments,
        particle and span(particle[0], particle[1], None),
        data["negated"],
        data["modal"],
    )
