"""Platt scaling: a network is surer of its training data than it should be of new text."""

from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

import numpy as np

_NEAREST = 5e-4  # models round their scores to three places
_STEPS = 50


def _logit(score: float) -> float:
    score = min(max(score, _NEAREST), 1 - _NEAREST)
    return log(score / (1 - score))


class Scaling(NamedTuple):
    """A line from the logit of a network's score to the logit of its being right."""

    slope: float
    intercept: float

    def __call__(self, score: float) -> float:
        return round(1 / (1 + exp(-self.slope * _logit(score) - self.intercept)), 3)


def fit_scaling(outcomes: Sequence[tuple[float, bool]]) -> Scaling:
    """Logistic regression on (score, right) pairs, by Newton's method.

    A weak pull toward no change keeps the line finite when the pairs are few, or all right.
    """
    inputs = np.array([(_logit(score), 1.0) for score, _ in outcomes]).reshape(-1, 2)
    right = np.array([right for _, right in outcomes], dtype=float)
    unchanged, line = np.array([1.0, 0.0]), np.zeros(2)
    for _ in range(_STEPS):
        predicted = 1 / (1 + np.exp(-inputs @ line))
        gradient = inputs.T @ (predicted - right) + line - unchanged
        curvature = (inputs.T * predicted * (1 - predicted)) @ inputs + np.eye(2)
        line -= np.linalg.solve(curvature, gradient)
    return Scaling(*line.round(4).tolist())
