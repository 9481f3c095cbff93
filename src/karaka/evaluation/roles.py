"""PropBank measures: arguments as the CoNLL-2005 scorer counts them, predicates and senses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from karaka.document import Document, Frame, Kind
from karaka.evaluation.counts import Item, Score, Scores, add_up, compare, percent, table, total
from karaka.evaluation.gold import genre, unannotated_kinds
from karaka.evaluation.pairing import FramePair, arguments_of, pair_frames


@dataclass(frozen=True)
class RoleScores(Scores):
    """Exact-span scores by role, by kind of predicate and by genre."""

    by_kind: Mapping[str, Score]
    by_genre: Mapping[str, Score]
    verb: Score
    """The official scorer's V row, which is no part of `overall`."""
    propositions: int
    perfect: int
    """How many of the gold propositions have no wrong or missed argument."""

    def to_dict(self) -> dict[str, Any]:
        return {
            **super().to_dict(),
            "by_kind": table(self.by_kind),
            "by_genre": table(self.by_genre),
            "verb": self.verb.to_dict(),
            "propositions": self.propositions,
            "perfect_propositions": percent(self.perfect, self.propositions),
        }


@dataclass(frozen=True, slots=True)
class Accuracy:
    correct: int
    total: int

    @property
    def accuracy(self) -> float:
        return percent(self.correct, self.total)

    def to_dict(self) -> dict[str, Any]:
        return {"correct": self.correct, "total": self.total, "accuracy": self.accuracy}


def score_roles(
    gold: Sequence[Document], predicted: Sequence[Document], *, predicates_given: bool = False
) -> RoleScores:
    """Score arguments by role and exact span, as the CoNLL-2005 scorer does.

    A missed predicate costs its arguments. So does a spurious one, unless `predicates_given`:
    then it is passed over, as the official scorer passes it over.
    """
    pairs = [pair for pair in propositions(gold, predicted) if pair.gold or not predicates_given]
    by_role = [compare(_arguments(pair.gold), _arguments(pair.predicted)) for pair in pairs]
    scored = [(pair, total(scores)) for pair, scores in zip(pairs, by_role, strict=True)]
    return RoleScores(
        by_label=add_up(score for scores in by_role for score in scores),
        by_kind=add_up((pair.frame.kind, score) for pair, score in scored),
        by_genre=add_up((genre(pair.document), score) for pair, score in scored),
        verb=total(s for pair in pairs for s in compare(_verb(pair.gold), _verb(pair.predicted))),
        propositions=sum(pair.gold is not None for pair in pairs),
        perfect=sum(bool(pair.gold) and not (s.excess or s.missed) for pair, s in scored),
    )


def score_predicates(gold: Sequence[Document], predicted: Sequence[Document]) -> Scores:
    """Score predicate detection, by kind. A predicate found under another kind is still found."""
    return Scores(
        add_up(
            (pair.frame.kind, _detection(pair.gold is not None, pair.predicted is not None))
            for pair in propositions(gold, predicted)
        )
    )


def score_senses(gold: Sequence[Document], predicted: Sequence[Document]) -> Accuracy:
    """Score the whole roleset, lemma and number, of the gold predicates that were found."""
    right = [
        wanted.roleset == found.roleset
        for _, wanted, found in pair_frames(gold, predicted)
        if wanted and found and wanted.roleset
    ]
    return Accuracy(sum(right), len(right))


def propositions(gold: Sequence[Document], predicted: Sequence[Document]) -> list[FramePair]:
    """Pair the frames, leaving out predicted ones of a sort that the gold never labels."""
    unannotated = unannotated_kinds(gold)
    return [
        pair
        for pair in pair_frames(gold, predicted)
        if pair.gold or _is_annotated(pair.frame, unannotated)
    ]


def _is_annotated(frame: Frame, unannotated: Sequence[Kind]) -> bool:
    is_modal = frame.kind == "auxiliary" and frame.roleset is None
    return not is_modal and frame.kind not in unannotated


def _detection(in_gold: bool, in_predictions: bool) -> Score:
    return Score.of_totals(int(in_gold and in_predictions), int(in_gold), int(in_predictions))


def _arguments(frame: Frame | None) -> list[Item]:
    """Each argument as its role and its parts.

    A C- part continues the latest argument of its role, and stands for it if there is none.
    """
    arguments: list[tuple[str, list[tuple[int, int]]]] = []
    latest: dict[str, list[tuple[int, int]]] = {}
    for part in arguments_of(frame):
        role = part.role and part.role.removeprefix("C-")
        if role is None or role == "V":
            continue
        if role == part.role or role not in latest:
            latest[role] = []
            arguments.append((role, latest[role]))
        latest[role].append((part.start, part.end))
    return [(role, tuple(parts)) for role, parts in arguments]


def _verb(frame: Frame | None) -> list[Item]:
    return [("V", (frame.predicate, frame.particle))] if frame else []
