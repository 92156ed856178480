from dataclasses import replace

import numpy as np
import pytest

from authorship.decision.calibration import Calibrator
from authorship.decision.probes import Probes


def test_lucky_matches_do_not_get_a_confident_name():
    """In a third of the cases with a clear winner, it is somebody else's lucky match."""
    random = np.random.default_rng(0)
    count, rows = 6000, np.arange(6000)
    scores, truth = random.normal(size=(count, 100, 1)), random.integers(0, 100, count)
    scores[rows, truth] += 2
    clear = rows[::3]
    scores[clear, np.where(random.random(len(clear)) < 2 / 3, truth[clear], (truth[clear] + 1) % 100)] += 12
    cases = Probes.unweighed(scores, np.ones(count, int), np.full(count, 80.0)).weighed(np.ones(1))
    calibrator = Calibrator.fit(1, 1.0, [(cases, truth)], [])
    chances, uncorrected = (
        one.odds(cases).among_known for one in (calibrator, replace(calibrator, platt=np.zeros(2)))
    )
    assert uncorrected[clear].max(axis=1).mean() > 0.8
    assert chances[clear].max(axis=1).mean() == pytest.approx(2 / 3, abs=0.07)
    assert chances.sum(axis=1) == pytest.approx(1)
    assert (np.argsort(chances, axis=1) == np.argsort(scores[:, :, 0], axis=1)).all()
