from random import Random

import pytest

from karaka import Labeler
from karaka.models.calibration import Scaling, fit_scaling


def test_the_line_behind_the_outcomes_is_found():
    rng, truth = Random(0), Scaling(0.5, -1.0)
    scores = [rng.random() ** 0.3 for _ in range(20_000)]
    fitted = fit_scaling([(score, rng.random() < truth(score)) for score in scores])
    assert fitted == pytest.approx(truth, abs=0.05)


def test_outcomes_that_are_all_right_give_a_finite_line():
    fitted = fit_scaling([(1.0, True)] * 100)
    assert fitted(0.1) < fitted(0.9) <= fitted(1.0) <= 1


def test_a_labeler_applies_its_manifests_line(default_labeler):
    scaling = Scaling(*default_labeler.manifest.calibration)
    raw, calibrated = (
        [argument.score for argument in labeler("Dogs chase cats.").events[0].arguments]
        for labeler in (Labeler(default_labeler.model), default_labeler)
    )
    assert raw != calibrated == list(map(scaling, raw))
