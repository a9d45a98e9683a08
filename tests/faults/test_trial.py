"""The short form of `python -m benchmarks.faults`."""

import pytest

from tests.faults.trial import trial

pytestmark = [pytest.mark.slow, pytest.mark.alone]


def test_runs_and_verdicts_outlast_faults_and_kills(storage):
    figures = trial(storage.home, 12, seed=1, database_url=storage.database_url, local_graph=storage.local_graph)
    killed = "workers killed" if storage.database_url else "runners killed"
    for met in ("provider faults", killed, "reviewers killed", "verdicts acknowledged"):
        assert figures[met] > 0
