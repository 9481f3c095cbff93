"""From one result to its events, and the rows that each event adds to.

Results are read as plain JSON: building a `Document` would cost more than all the counting.
"""

from collections.abc import Iterator
from functools import lru_cache

from karaka.report import vocabulary
from karaka.report.folding import NUMBER, fold_phrase, fold_reason, is_pronoun
from karaka.report.options import ReportOptions
from karaka.report.repeats import retweet_prefix_length
from karaka.report.stance import VERBAL, Json, event_stance, sentence_scopes, tag_at
from karaka.report.tables import Stance, Totals

Mark = tuple[int, int, str, str]
"""An answer's offsets, its question (or "verb"), and its folded form if it was counted."""
Event = tuple[Stance, list[str], list[Mark], float, int, int]
"""The stance, the keys of its rows, the marks, the lowest score, and its sentence's offsets."""

_CACHED_ANSWERS = 1 << 17
_ACTOR_ROLES = ("ARG0", "ARGA")
_OBJECT_ROLES = ("ARG1", "ARGM-PRR", "ARG2")


class EventReader:
    def __init__(self, options: ReportOptions, totals: Totals) -> None:
        self._options, self._totals = options, totals
        self._fold = lru_cache(_CACHED_ANSWERS)(self._fold_uncached)

    def events(self, result: Json) -> Iterator[Event]:
        text, kinds = result["text"], self._options.kinds
        text_start = retweet_prefix_length(text)
        for sentence in result["sentences"]:
            scopes = None
            for frame in sentence["frames"]:
                if frame["kind"] not in kinds or frame["predicate"]["start"] < text_start:
                    continue
                if frame["lemma"] in vocabulary.COPULAS and not self._options.copulas:
                    self._totals.copulas += 1
                    continue
                if scopes is None:
                    scopes = sentence_scopes(text, sentence)
                self._totals.events += 1
                keys, marks, score = self._rows(text, text_start, sentence, frame)
                stance = event_stance(text, sentence, frame, scopes)
                yield stance, keys, marks, score, sentence["start"], sentence["end"]

    def _rows(
        self, text: str, text_start: int, sentence: Json, frame: Json
    ) -> tuple[list[str], list[Mark], float]:
        """The keys are as `Row.key` writes them; a statement's comes first."""
        predicate, particle = frame["predicate"], frame.get("particle")
        verb = action = "".join((frame["lemma"] or predicate["text"]).lower().split())
        marks: list[Mark] = []
        if particle:
            action = " ".join([verb, *particle["text"].lower().split()])
            marks.append((particle["start"], particle["end"], "verb", ""))
        marks.append((predicate["start"], predicate["end"], "verb", action))
        keys = [f"actions\t{action}"]
        actor, objects, score = None, {}, 1.0
        for argument in frame["arguments"]:
            question, start, end = argument["question"], argument["start"], argument["end"]
            if question is None:
                continue
            role = argument["role"] or _noun_role(sentence, argument)
            folded, own_start = "", start if start > text_start else text_start
            if end <= text_start:
                pass  # The retweeted account did not take part.
            elif question == "where" and role not in ("ARG0", "ARG1"):
                folded = self._answer(text, own_start, end, sentence, frame)
                if folded == NUMBER or folded in vocabulary.DIRECTIONS:
                    folded = ""
                elif folded and f"places\t{folded}" not in keys:
                    keys.append(f"places\t{folded}")
            elif question == "why":
                folded = self._unless_pronoun(fold_reason(argument["text"]))
                if folded and f"reasons\t{folded}" not in keys:
                    keys.append(f"reasons\t{folded}")
            elif role in _ACTOR_ROLES and actor is None:
                actor = folded = self._answer(text, own_start, end, sentence, frame)
            elif role in _OBJECT_ROLES and role not in objects and question not in ("when", "how"):
                folded = self._answer(text, own_start, end, sentence, frame)
                objects[role] = folded
                if question == "where" and folded:
                    keys.append(f"places\t{folded}")
            if folded and (argument.get("score") or 1.0) < score:
                score = argument["score"]
            marks.append((start, end, question, folded))
        if actor:
            keys.append(f"actors\t{actor}")
        if affected := objects.get("ARG1"):
            keys.append(f"affected\t{affected}")
        if statement := _statement(actor, verb, action, objects):
            keys.insert(0, statement)
        return keys, marks, score

    def _answer(self, text: str, start: int, end: int, sentence: Json, frame: Json) -> str:
        """The folded noun phrase; "" for a clause, whose own verb is counted instead."""
        answer = text[start:end]
        if " " in answer:
            for inner in sentence["frames"]:
                at = inner["predicate"]["start"]
                if start <= at < end and inner["kind"] in VERBAL:
                    answer = _before_verb(text, start, at, sentence, frame)
                    break
        if len(answer) < 8 and answer.isupper() and text.isupper():
            answer = answer.lower()  # "HELP US"
        folded = self._fold(answer)
        if folded is None:
            self._totals.pronouns += 1
        return folded or ""

    def _fold_uncached(self, answer: str) -> str | None:
        folded = fold_phrase(answer)
        return None if is_pronoun(folded) and not self._options.pronouns else folded

    def _unless_pronoun(self, folded: str) -> str:
        return "" if is_pronoun(folded) and not self._options.pronouns else folded


def _statement(actor: str | None, verb: str, action: str, objects: dict[str, str]) -> str | None:
    """The key of the event as a whole. `actor` is None if there is none, and "" if set aside."""
    target = objects["ARG1"] if "ARG1" in objects else next(iter(objects.values()), "")
    if verb in vocabulary.COPULAS and objects.get("ARG2") and objects.get("ARG1"):
        action = f"{action} {objects['ARG2']}"
    is_vague = action in vocabulary.EVERYDAY_VERBS
    if actor and (target or not is_vague):
        return f"triples\t{actor}\t{action}\t{target}"
    if actor is None and target and not is_vague:
        return f"happenings\t{action}\t{target}"
    return None


def _before_verb(text: str, start: int, verb_at: int, sentence: Json, frame: Json) -> str:
    """What an answer with a verb in it names: "people [trapped inside]", or "" for a clause."""
    opening = text[start:verb_at]
    words = opening.lower().split()
    if not words or words[0] in vocabulary.CLAUSE_OPENERS:
        return ""
    if start < frame["predicate"]["start"] and frame["lemma"] not in vocabulary.SAYING_VERBS:
        return opening
    if words[0] == "that" or frame["lemma"] in vocabulary.SAYING_VERBS:
        return ""
    is_modifier = tag_at(sentence, verb_at) in ("VBN", "VBG")
    return opening if is_modifier or not vocabulary.RELATIVES.isdisjoint(words[1:]) else ""


def _noun_role(sentence: Json, argument: Json) -> str | None:
    """The role of an answer that a light verb took over from its noun."""
    for frame in sentence["frames"]:
        for other in frame["arguments"]:
            if other["role"] and other["start"] == argument["start"] and frame["kind"] != "verb":
                return other["role"]
    return None
