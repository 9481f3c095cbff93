"""A model's label sets, and its table from word forms to lemmas to rolesets."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from os.path import commonprefix
from pathlib import Path
from typing import Self

import orjson

from karaka.document import KINDS, QUESTIONS, Kind, Question
from karaka.models.pieces import normalise

# Index 0 is "not a predicate" and "answers no question".
KIND_LABELS: tuple[Kind | None, ...] = (None, *KINDS)
QUESTION_LABELS: tuple[Question | None, ...] = (None, *QUESTIONS)
PARTICLE = "C-V"

# Added to the logit of a rule whose lemma PropBank has: a strong preference, yet one that lets
# a new verb keep its own lemma.
_KNOWN_LEMMA_BONUS = 5.0


def word_form(word: str) -> str:
    return normalise(word).lower().removeprefix("#") or word


def lemma_rule(form: str, lemma: str) -> tuple[str, str]:
    """The ending to remove from the form, and the one to add, to make the lemma."""
    shared = len(commonprefix([form, lemma]))  # noqa: RUF071  (these are not paths)
    return form[shared:], lemma[shared:]


@dataclass
class Lexicon:
    tags: list[str]
    roles: list[str]
    phrases: list[str]
    """Constituent labels; a unary chain is joined with '+'."""
    lemma_rules: list[list[str]]
    rolesets: list[str]
    function_tags: list[str]
    """For each roleset, its numbered roles with their function tags, as '0:PAG 1:PPT'."""
    senses: dict[str, list[list]]
    """For each lemma, [roleset index, parts of speech, particle] for each of its rolesets."""

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(**orjson.loads(path.read_bytes()))

    @cached_property
    def _rules_by_ending(self) -> dict[str, list[tuple[int, str]]]:
        rules: dict[str, list[tuple[int, str]]] = {}
        for index, (removed, added) in enumerate(self.lemma_rules):
            rules.setdefault(removed, []).append((index, added))
        return rules

    def lemma_candidates(self, form: str) -> list[tuple[int, str, float]]:
        """(rule, lemma, bonus) for each rule that applies to the form."""
        return [
            (rule, lemma, _KNOWN_LEMMA_BONUS if lemma in self.senses else 0.0)
            for cut in range(len(form) + 1)
            for rule, added in self._rules_by_ending.get(form[cut:], ())
            if (lemma := form[:cut] + added)
        ]

    def roleset_candidates(self, lemma: str, kind: Kind, nearby: Sequence[str]) -> list[int]:
        """The lemma's rolesets that suit its use; a phrasal one needs its particle nearby."""
        senses = self.senses.get(lemma, ())
        possible = [sense for sense in senses if not sense[2] or sense[2] in nearby]
        letter = POS_LETTERS[kind]
        suited = [sense for sense in possible if letter in sense[1]]
        return list(dict.fromkeys(sense[0] for sense in suited or possible))


# As the frame files write them.
POS_LETTERS: dict[Kind, str] = {"verb": "v", "auxiliary": "v", "noun": "n", "adjective": "j"}


def nearby_forms(words: Sequence[str], predicate: int) -> list[str]:
    """The words among which a predicate's particle may stand."""
    return [word.lower() for word in words[max(predicate - 2, 0) : predicate + 10]]
