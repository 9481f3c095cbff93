"""Scoring predictions against gold labels. docs/evaluation.md defines each measure."""

from karaka.evaluation.brackets import score_brackets
from karaka.evaluation.counts import Score, Scores
from karaka.evaluation.gold import with_predicates_given
from karaka.evaluation.qasrl import score_qasrl
from karaka.evaluation.questions import score_questions_by_span, score_questions_by_word
from karaka.evaluation.report import evaluate, evaluate_predictions, headline, headline_measures
from karaka.evaluation.roles import score_predicates, score_roles, score_senses

__all__ = [
    "Score",
    "Scores",
    "evaluate",
    "evaluate_predictions",
    "headline",
    "headline_measures",
    "score_brackets",
    "score_predicates",
    "score_qasrl",
    "score_questions_by_span",
    "score_questions_by_word",
    "score_roles",
    "score_senses",
    "with_predicates_given",
]
