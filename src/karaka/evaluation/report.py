"""Every measure that applies to a gold corpus, gathered as plain JSON data."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, Protocol

from karaka.document import Document
from karaka.errors import InputError
from karaka.evaluation.accuracy import word_accuracy
from karaka.evaluation.analyses import roles_by_question, span_overlaps
from karaka.evaluation.brackets import same_words, score_brackets
from karaka.evaluation.calibration import Calibration, calibrate, outcomes
from karaka.evaluation.gold import (
    answers_have_roles,
    has_qasrl,
    has_questions,
    has_roles,
    has_senses,
    has_trees,
    text_only,
    unannotated_kinds,
    with_predicates_given,
    words_only,
)
from karaka.evaluation.pairing import pair_documents, pair_frames
from karaka.evaluation.qasrl import score_qasrl
from karaka.evaluation.questions import (
    pair_events,
    score_questions_by_span,
    score_questions_by_word,
)
from karaka.evaluation.roles import propositions, score_predicates, score_roles, score_senses
from karaka.evaluation.wordless import lacks_words, share_words

Report = dict[str, Any]
_ROLE, _QUESTION = attrgetter("role"), attrgetter("question")


class Labels(Protocol):
    """All that scoring needs of a labeler."""

    def pipe(self, items: Iterable[Document], /) -> Iterable[Document]: ...


def evaluate(labeler: Labels, gold: Sequence[Document]) -> Report:
    """Run the labeler on the gold's input and take every measure that the gold allows.

    A measure that does not apply has no key. docs/evaluation.md lists the keys.
    """
    report = _describe(gold)
    if has_roles(gold) or has_qasrl(gold):
        given = _label_words(labeler, gold, predicates_given=True)
        report |= _trees(gold, given)
    if has_roles(gold):
        found = _label_words(labeler, gold, predicates_given=False)
        report |= _roles(gold, found, predicates_given=False)
        # Second, so that senses, calibration and spans are those with predicates given.
        report |= _roles(gold, given, predicates_given=True)
    if has_qasrl(gold):
        report |= _qasrl(gold, given, predicates_given=True)
    elif has_questions(gold):
        report = _questions(gold, _label_text(labeler, gold), predicates_given=False) | report
    return report


def evaluate_predictions(
    gold: Sequence[Document], predicted: Sequence[Document], *, predicates_given: bool = False
) -> Report:
    """Like `evaluate`, for predictions already made: one for each gold document, in order.

    Karaka's own results record that the gold predicates were given; other formats cannot.
    """
    report = _describe(gold)
    gold, predicted = share_words(gold, predicted)
    predicates_given = predicates_given or all(
        _given(with_predicates_given(wanted)) == _given(found)
        for wanted, found in pair_documents(gold, predicted)
    )
    if has_roles(gold):
        report |= _roles(gold, predicted, predicates_given)
    if has_qasrl(gold):
        report |= _qasrl(gold, predicted, predicates_given)
    elif has_questions(gold):
        report = _questions(gold, predicted, predicates_given) | report
    return report | _trees(gold, predicted)


def headline(labeler: Labels, gold: Sequence[Document]) -> float:
    """One F1 from one pass, for early stopping.

    Roles with predicates given if the gold has roles; else QA-SRL; else 5W1H by word.
    """
    return headline_measures(labeler, gold)["f1"]


def headline_measures(labeler: Labels, gold: Sequence[Document]) -> dict[str, float]:
    """The headline `f1` with its `precision` and `recall`, and but for QA-SRL, word `accuracy`."""
    _require_labels(gold)
    measures = {}
    if has_roles(gold):
        predicted = _label_words(labeler, gold, predicates_given=True)
        score = score_roles(gold, predicted).overall
        measures["accuracy"] = word_accuracy(pair_frames(gold, predicted), _ROLE)
    elif has_qasrl(gold):
        score = score_qasrl(gold, _label_words(labeler, gold, predicates_given=True)).overall
    else:
        predicted = _label_text(labeler, gold)
        score = score_questions_by_word(gold, predicted).overall
        measures["accuracy"] = word_accuracy(pair_events(gold, predicted), _QUESTION)
    return measures | {"precision": score.precision, "recall": score.recall, "f1": score.f1}


def score_outcomes(labeler: Labels, gold: Sequence[Document]) -> list[tuple[float, bool]]:
    """Each predicted argument's score and whether it is right, if this gold can tell."""
    if has_roles(gold):
        predicted = _label_words(labeler, gold, predicates_given=True)
        return list(outcomes(propositions(gold, predicted), _ROLE))
    predicted = [] if has_qasrl(gold) else _label_text(labeler, gold)
    if not predicted or answers_have_roles(predicted):
        return []
    return list(outcomes(pair_events(gold, predicted), _QUESTION))


def _label_words(
    labeler: Labels, gold: Sequence[Document], *, predicates_given: bool
) -> list[Document]:
    if lacks_words(gold):
        raise InputError(
            "the gold has no words for a model to label; it can only score predictions"
        )
    return list(labeler.pipe(words_only(doc, predicates_given=predicates_given) for doc in gold))


def _label_text(labeler: Labels, gold: Sequence[Document]) -> list[Document]:
    return list(labeler.pipe(map(text_only, gold)))


def _given(document: Document) -> list[tuple[int, ...] | None]:
    return [sentence.predicates for sentence in document.sentences]


def _require_labels(gold: Sequence[Document]) -> None:
    if not (has_roles(gold) or has_questions(gold) or has_qasrl(gold)):
        raise InputError("the gold has no roles or answers to score against")


def _describe(gold: Sequence[Document]) -> Report:
    _require_labels(gold)
    return {"records": len(gold)}


def _roles(
    gold: Sequence[Document], predicted: Sequence[Document], predicates_given: bool
) -> Report:
    condition = {"predicates_given": predicates_given}
    scores = score_roles(gold, predicted, predicates_given=predicates_given).to_dict() | condition
    pairs = [pair for pair in propositions(gold, predicted) if pair.gold or not predicates_given]
    if predicates_given:
        report: Report = {"roles_given": scores}
    else:
        report = {
            "roles_end_to_end": scores,
            "predicates": score_predicates(gold, predicted).to_dict() | condition,
            "unannotated_kinds": list(unannotated_kinds(gold)),
        }
    if has_senses(gold) and has_senses(predicted):
        report["senses"] = score_senses(gold, predicted).to_dict() | condition
    report["role_spans"] = span_overlaps(pairs, _ROLE) | condition
    return report | _calibration(calibrate(pairs, _ROLE), predicates_given)


def _questions(
    gold: Sequence[Document], predicted: Sequence[Document], predicates_given: bool
) -> Report:
    condition = {"predicates_given": predicates_given}
    pairs = list(pair_events(gold, predicted))
    report: Report = {
        "questions_by_word": score_questions_by_word(gold, predicted).to_dict() | condition,
        "questions_by_span": score_questions_by_span(gold, predicted).to_dict() | condition,
        "question_spans": span_overlaps(pairs, _QUESTION) | condition,
    }
    if answers_have_roles(predicted):
        # Such a model's scores are about its roles, which answers alone cannot judge.
        return report | {"roles_by_question": roles_by_question(pairs)}
    return report | _calibration(calibrate(pairs, _QUESTION), predicates_given)


def _qasrl(
    gold: Sequence[Document], predicted: Sequence[Document], predicates_given: bool
) -> Report:
    scores = score_qasrl(gold, predicted).to_dict()
    return {"qasrl": scores | {"predicates_given": predicates_given}}


def _trees(gold: Sequence[Document], predicted: Sequence[Document]) -> Report:
    if has_trees(gold) and has_trees(predicted) and all(map(same_words, gold, predicted)):
        return {"brackets": score_brackets(gold, predicted).to_dict()}
    return {}


def _calibration(calibration: Calibration | None, predicates_given: bool) -> Report:
    if calibration is None:
        return {}
    return {
        "calibration_error": calibration.error,
        "calibration": calibration.to_dict() | {"predicates_given": predicates_given},
    }
