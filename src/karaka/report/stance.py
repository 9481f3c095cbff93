"""Whether a sentence states an event, or only denies, supposes, asks about or urges it.

A doubtful event is kept out of the stated count: too low a count misleads less than too high.
"""

import re
from bisect import bisect_left
from typing import Any

from karaka.report import vocabulary
from karaka.report.tables import Stance

Json = dict[str, Any]
Scope = tuple[int, int, Stance]
"""The offsets between which a predicate takes a stance."""

# Enum members are slow to look up.
_STATED, _NEGATED, _MODAL, _QUESTIONED, _CONDITIONAL, _URGED = Stance
_LOOK_BACK = 40
_GOVERNING_VERBS = vocabulary.SUPPOSING_VERBS | vocabulary.DENYING_VERBS

_QUESTION_MARK = re.compile(r"[?？](?![\w-]*=)")  # not a link's query
_INVERSION = re.compile(
    r"(?:rt )?(?:@\w+:? )*(?:(?:wh(?:y|en|ere|at|o)|how) )?"
    r"(?:did|does|is|are|was|were|has|can|could|will|would|should|(?:do|have)(?= (?:you|u|we|i) ))"
    r"(?:n['’]?t)? (?:i|you|u|he|she|it|we|they|there|the|this|that|any\w*|some\w+)\b"
)
_CONDITION = re.compile(r"\b(?:if|unless|in case|as long as|provided that|(whether))\b", re.I)
_HEDGE = re.compile(r"\b(?:maybe|perhaps|possibly|probably|hopefully|allegedly|almost|nearly)$")


def sentence_scopes(text: str, sentence: Json) -> list[Scope]:
    """The stretches of a sentence whose events are not stated, the strongest first."""
    start, end = sentence["start"], sentence["end"]
    lower = text[start:end].lower()
    scopes: list[Scope] = []
    if "?" in lower or "？" in lower:
        marks = [mark.start() for mark in _QUESTION_MARK.finditer(text, start, end)]
        if marks:
            scopes.append((start, marks[-1], _QUESTIONED))
    if not scopes and _INVERSION.match(lower):
        scopes.append((start, end, _QUESTIONED))
    # Searching for substrings first is several times faster than the pattern alone.
    if (
        "if " in lower or "unless" in lower or "whether" in lower or "in case" in lower
        or "as long as" in lower or "provided that" in lower
    ):  # fmt: skip
        scopes += _conditions(text, sentence)
    for frame in sentence["frames"]:
        lemma = frame["lemma"]
        if lemma in _GOVERNING_VERBS or (frame["negated"] and lemma in vocabulary.SAYING_VERBS):
            denies = lemma not in vocabulary.SUPPOSING_VERBS and not (
                frame["negated"] and lemma in vocabulary.DENYING_VERBS
            )
            scopes += [
                (argument["start"], argument["end"], _NEGATED if denies else _MODAL)
                for argument in frame["arguments"]
                if argument["question"] == "what"
            ]
    return scopes


def _conditions(text: str, sentence: Json) -> list[Scope]:
    """What follows an "if", and the event that the if-clause hangs on."""
    match = _CONDITION.search(text, sentence["start"], sentence["end"])
    if match is None:
        return []
    if match[1]:
        return [(match.start(), sentence["end"], _QUESTIONED)]
    return [(match.start(), sentence["end"], _CONDITIONAL)] + [
        (frame["predicate"]["start"], frame["predicate"]["end"], _CONDITIONAL)
        for frame in sentence["frames"]
        for argument in frame["arguments"]
        if argument["start"] == match.start() and argument["role"] != "ARG1"
    ]


def event_stance(text: str, sentence: Json, frame: Json, scopes: list[Scope]) -> Stance:
    at = frame["predicate"]["start"]
    inherited = _STATED
    for start, end, stance in scopes:
        if start <= at < end:
            inherited = stance
            break
    if inherited >= _QUESTIONED:
        return inherited
    if frame["negated"]:
        return _NEGATED
    has_subject = False
    for argument in frame["arguments"]:
        if argument["start"] < at:
            has_subject = has_subject or argument["question"] in ("who", "what")
        elif argument["question"] == "what" and _is_denial(argument["text"]):
            return _NEGATED
    if inherited or frame["modal"]:
        return inherited or _MODAL
    return _mood(text, sentence, frame, has_subject, scopes)


def _is_denial(answer: str) -> bool:
    """As in "caused no damage"; but "said no one died" does not deny the saying."""
    if answer[:2] not in ("no", "No", "NO"):
        return False
    first, *rest = answer.lower().split()
    return first in ("nobody", "nothing", "none") or (
        first == "no" and 0 < len(rest) <= 3 and "than" not in rest
    )


def _mood(text: str, sentence: Json, frame: Json, has_subject: bool, scopes: list[Scope]) -> Stance:
    """Infinitives and commands carry no modal, yet state nothing."""
    at = frame["predicate"]["start"]
    before = text[max(sentence["start"], at - _LOOK_BACK) : at].lower().split()
    is_bare = frame["predicate"]["text"].lower() == frame["lemma"]
    while before and before[-1] in vocabulary.PERFECT_OR_PASSIVE:
        is_bare = before.pop() == "be" or before[-1:] == ["to"] or is_bare
    previous = before[-1] if before else ""
    if _HEDGE.match(previous):
        return _MODAL
    if not is_bare:
        return _STATED
    if previous in vocabulary.INFINITIVE_MARKS:
        governor = _verb_before(sentence, at)
        if governor and governor["lemma"] in vocabulary.REALISING_VERBS:
            return _inherited(text, sentence, governor, scopes)
        return _MODAL
    if previous in vocabulary.PLEAS:
        return _URGED
    if tag_at(sentence, at) not in ("VB", None):
        return _STATED
    if previous in ("and", "or", "&", "&amp;") and (first := _verb_before(sentence, at)):
        return _inherited(text, sentence, first, scopes)
    return _STATED if has_subject else _URGED


def _inherited(text: str, sentence: Json, governor: Json, scopes: list[Scope]) -> Stance:
    # A frame takes its stance from an earlier one, so in an endless list this could go too deep.
    if governor["predicate"]["start"] - sentence["start"] > 1000:
        return _MODAL
    return event_stance(text, sentence, governor, scopes)


def _verb_before(sentence: Json, at: int) -> Json | None:
    found = None
    for frame in sentence["frames"]:
        if frame["predicate"]["start"] >= at:
            break
        if frame["kind"] == "verb":
            found = frame
    return found


def tag_at(sentence: Json, offset: int) -> str | None:
    """The part of speech of the word that starts at the offset, if the result has tags."""
    tags = sentence.get("tags")
    return tags[bisect_left(sentence["words"], [offset])] if tags else None
