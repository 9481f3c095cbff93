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
_CLAUSE_TAKING_VERBS = vocabulary.SAYING_VERBS | _GOVERNING_VERBS
# "Did not say that it broke" withholds the event, but "did not know that it broke" grants it.
_VOUCHING_VERBS = vocabulary.SAYING_VERBS - {"know"}
VERBAL = ("verb", "auxiliary")

_QUESTION_MARK = re.compile(r"[?？](?![\w-]*=)")  # not a link's query
_INVERSION = re.compile(
    r"(?:rt )?(?:@\w+:? )*(?:(?:wh(?:y|en|ere|at|o)|how) )?"
    r"(?:did|does|is|are|was|were|has|can|could|will|would|should|(?:do|have)(?= (?:you|u|we|i) ))"
    r"(?:n['’]?t)? (?:i|you|u|he|she|it|we|they|there|the|this|that|any\w*|some\w+)\b"
)
_OPEN_QUESTION = re.compile(r"(?:^|[,:;…–—]|\.\.| -) ?(?:what|why|how)\b", re.I)
_CONDITION = re.compile(r"\b(?:if|unless|in case|as long as|provided that|(whether))\b", re.I)
_DOUBTED_CLAUSE = re.compile(
    r"(?:(\bno (?:\w+ )?(?:evidence|proof|signs?|indications?|reports?)|(?:\bnot|n['’]t) true"
    r"|\b(?:untrue|myth|false(?: \w+)?))|\b(?:rumou?rs?|fears?|chance|possible|possibility))"
    r" that [^,;:]*",
    re.I,
)


def sentence_scopes(text: str, sentence: Json) -> list[Scope]:
    """The stretches of a sentence whose events are not stated, the strongest first."""
    start, end = sentence["start"], sentence["end"]
    lower = text[start:end].lower()
    scopes: list[Scope] = []
    if "?" in lower or "？" in lower:
        marks = [mark.start() for mark in _QUESTION_MARK.finditer(text, start, end)]
        if marks:
            # "A train derailed... what is going on?" does not ask whether it derailed.
            opening = not _INVERSION.match(lower) and _OPEN_QUESTION.search(text[start : marks[0]])
            scopes.append((start + opening.start() if opening else start, marks[-1], _QUESTIONED))
    if not scopes and _INVERSION.match(lower):
        scopes.append((start, end, _QUESTIONED))
    # Searching for substrings first is several times faster than the pattern alone.
    if (
        "if " in lower or "unless" in lower or "whether" in lower or "in case" in lower
        or "as long as" in lower or "provided that" in lower
    ):  # fmt: skip
        scopes += _conditions(text, sentence)
    if " that " in lower:
        scopes += [
            (match.start(), match.end(), _NEGATED if match[1] else _MODAL)
            for match in _DOUBTED_CLAUSE.finditer(text, start, end)
        ]
    for frame in sentence["frames"]:
        lemma = frame["lemma"]
        if lemma in _GOVERNING_VERBS or (frame["negated"] and lemma in _VOUCHING_VERBS):
            denies = lemma not in vocabulary.SUPPOSING_VERBS and not (
                frame["negated"] and lemma in vocabulary.DENYING_VERBS
            )
            scopes += [
                (argument["start"], argument["end"], _NEGATED if denies else _MODAL)
                for argument in frame["arguments"]
                # "Pray for those who lost homes" leaves no doubt that they lost them.
                if argument["question"] == "what" and argument["text"][:4].lower() != "for "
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
    has_subject = is_hedged = False
    for argument in frame["arguments"]:
        answer = argument["text"]
        if argument["question"] not in ("who", "what"):
            is_hedged = is_hedged or answer.lower() in vocabulary.HEDGES
            continue
        has_subject = has_subject or argument["start"] < at
        if answer[:1] in "nNzZ0" and _is_denial(sentence, frame, argument):
            return _NEGATED
    if inherited or frame["modal"] or is_hedged:
        return inherited or _MODAL
    return _mood(text, sentence, frame, has_subject, scopes)


def _is_denial(sentence: Json, frame: Json, argument: Json) -> bool:
    """As in "caused no damage"; but "said no one died" does not deny the saying."""
    first, *rest = argument["text"].lower().split() or [""]
    if first in ("0", "zero"):
        return bool(rest) and rest[0] not in vocabulary.PHRASE_ENDS
    # A negative subject has already set `negated`.
    if argument["start"] < frame["predicate"]["start"] or not {"than", "but"}.isdisjoint(rest[:2]):
        return False
    if frame["lemma"] in _CLAUSE_TAKING_VERBS and any(
        argument["start"] <= inner["predicate"]["start"] < argument["end"]
        for inner in sentence["frames"]
        if inner["kind"] in VERBAL
    ):
        return False
    return first in ("nobody", "nothing", "none") or (first == "no" and bool(rest))


def _mood(text: str, sentence: Json, frame: Json, has_subject: bool, scopes: list[Scope]) -> Stance:
    """Infinitives and commands carry no modal, yet state nothing."""
    at = frame["predicate"]["start"]
    before = text[max(sentence["start"], at - _LOOK_BACK) : at].lower().split()
    is_bare = frame["predicate"]["text"].lower() == frame["lemma"]
    while before and before[-1] in vocabulary.PERFECT_OR_PASSIVE:
        is_bare = before.pop() == "be" or before[-1:] == ["to"] or is_bare
    previous = before[-1] if before else ""
    if previous in vocabulary.HEDGES:
        return _MODAL
    if previous == "without" or (previous == "of" and before[-2:-1] == ["instead"]):
        return _NEGATED
    if previous == "from":
        governor = _verb_before(sentence, at)
        if governor and governor["lemma"] in vocabulary.STOPPING_VERBS:
            return _MODAL if governor["negated"] else _NEGATED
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
