"""What a network learns from: a sentence with whatever its source knows about it.

A `Belief` maps labels to weights. Weights that sum to one are a distribution, from gold labels or
a teacher. Weights that sum to more are a choice: any of those labels is right, and the loss lets
the network decide among them. An empty belief teaches nothing.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from karaka.corpora.rolesets import Roleset
from karaka.document import Argument, Constituent, Document, Frame, Sentence
from karaka.models.lexicon import PARTICLE, word_form
from karaka.training.question_rules import possible_questions

Belief = dict[str, float]
NOTHING = "-"  # the label of a word that is no predicate, and of a span that answers no question

Annotates = Literal["all", "content", "verbs", "some", "events", "questions"]
"""What a corpus labels: every predicate; all but auxiliaries; verbs only; some predicates of a
sentence; every event's 5W1H answers; or the questions of spans with other boundaries."""

# What is split off the end of a verb that a corpus marks whole: wan|na, is|nt, lem|me.
_NO_VERBS = frozenset({"na", "ta", "nt", "n't", "me", "not"})


@dataclass(frozen=True, slots=True)
class SpanTarget:
    start: int
    end: int
    probability: float
    roles: Belief
    questions: Belief


@dataclass(frozen=True, slots=True)
class PredicateTarget:
    index: int
    lemma: str | None
    roleset: str | None
    spans: list[SpanTarget]
    covers: Literal["arguments", "answers", "nothing"]
    """What `spans` lists in full, so that any other span is known not to be one."""


@dataclass(frozen=True, slots=True)
class Example:
    words: list[str]
    tags: list[str | None]
    kinds: list[Belief]
    predicates: list[PredicateTarget]
    tree: list[Constituent] | None = None

    def rewritten(self, words: Sequence[tuple[int | None, str]]) -> "Example":
        """The example over other words, each an old index (None if it is new) and a spelling.

        Spans shrink to their surviving words. A new word is no predicate, and lies inside a span
        only when it stands between two of its words.
        """
        moved = {old: new for new, (old, _) in enumerate(words) if old is not None}
        survivors = list(moved)

        def move(start: int, end: int) -> tuple[int, int] | None:
            first, stop = bisect_left(survivors, start), bisect_left(survivors, end)
            return (
                (moved[survivors[first]], moved[survivors[stop - 1]] + 1) if first < stop else None
            )

        predicates = [
            replace(
                predicate,
                index=moved[predicate.index],
                spans=[
                    SpanTarget(*edges, span.probability, span.roles, span.questions)
                    for span in predicate.spans
                    if (edges := move(span.start, span.end))
                ],
            )
            for predicate in self.predicates
            if predicate.index in moved
        ]
        return Example(
            [word for _, word in words],
            [None if old is None else self.tags[old] for old, _ in words],
            [{NOTHING: 1.0} if old is None else self.kinds[old] for old, _ in words],
            predicates,
            self.tree if len(words) == len(moved) == len(self.words) else None,
        )

    def followed_by(self, other: "Example") -> "Example":
        shift = len(self.words)
        padded = other.rewritten([*[(None, "")] * shift, *enumerate(other.words)])
        return Example(
            self.words + other.words,
            self.tags + other.tags,
            self.kinds + other.kinds,
            self.predicates + padded.predicates,
        )


def gold_examples(
    document: Document, annotates: Annotates, rolesets: Mapping[str, Roleset]
) -> Iterator[Example]:
    for sentence in document.sentences:
        tags: list[str | None] = list(sentence.tags or [None] * len(sentence.words))
        kinds = [_unmarked_kind(tag, annotates) for tag in tags]
        predicates = []
        for frame in sentence.frames:
            index = _predicate_index(sentence, frame)
            if annotates != "questions":
                kinds[index] = {frame.kind: 1.0}
            predicates.append(_target(sentence, frame, index, annotates, rolesets))
        tree = None if sentence.tree is None else list(sentence.tree)
        yield Example([word.text for word in sentence.words], tags, kinds, predicates, tree)


def _predicate_index(sentence: Sentence, frame: Frame) -> int:
    start, end = sentence.word_range(frame.predicate)
    first, last = (word_form(sentence.words[index].text) for index in (start, end - 1))
    return start if last in _NO_VERBS or first == "let" else end - 1


def _unmarked_kind(tag: str | None, annotates: Annotates) -> Belief:
    """What is known of a word that the corpus gives no frame."""
    if tag == "MD":
        return {"auxiliary": 1.0}
    if annotates == "events":
        return dict.fromkeys([NOTHING, "auxiliary", "noun", "adjective"], 1.0)
    if annotates == "content":
        return dict.fromkeys([NOTHING, "auxiliary"], 1.0)
    if annotates == "all":
        return {NOTHING: 1.0}
    if annotates != "verbs" or tag is None or tag.startswith(("VB", "AUX")):
        return {}
    if tag.startswith(("NN", "JJ")):
        return dict.fromkeys([NOTHING, "noun", "adjective"], 1.0)
    return {NOTHING: 1.0}


def _target(
    sentence: Sentence,
    frame: Frame,
    index: int,
    annotates: Annotates,
    rolesets: Mapping[str, Roleset],
) -> PredicateTarget:
    def questions(argument: Argument) -> Belief:
        if argument.question is None:
            possible = possible_questions(sentence, frame, argument, rolesets)
            return {question or NOTHING: 1.0 for question in possible}
        if annotates == "questions" and argument.question in ("who", "what"):
            return {"who": 1.0, "what": 1.0}  # there they mark animacy
        return {argument.question: 1.0}

    spans = [
        SpanTarget(*sentence.word_range(a), 1.0, {a.role: 1.0} if a.role else {}, questions(a))
        for a in frame.arguments
    ]
    if frame.particle:
        edges = sentence.word_range(frame.particle)
        spans.append(SpanTarget(*edges, 1.0, {PARTICLE: 1.0}, {NOTHING: 1.0}))
    spans = [s for s in spans if s.start < s.end and not s.start <= index < s.end]
    if frame.kind == "auxiliary":
        return PredicateTarget(index, frame.lemma, frame.roleset, [], "nothing")
    if annotates == "questions":
        return PredicateTarget(index, frame.lemma, frame.roleset, spans, "nothing")
    covers: Literal["answers", "arguments"] = "answers" if annotates == "events" else "arguments"
    return PredicateTarget(index, frame.lemma, frame.roleset, spans, covers)
