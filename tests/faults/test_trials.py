"""The short form of the suite."""

import pytest

from tests.faults import trials
from tests.faults.figures import markdown
from tests.faults.suite import new_server, try_out


@pytest.fixture(scope="module")
def victim(tmp_path_factory):
    with new_server(tmp_path_factory.mktemp("faults")) as running:
        yield running


@pytest.mark.parametrize(
    ("trial", "count"),
    [
        pytest.param(trials.kills, 2, marks=pytest.mark.slow),
        pytest.param(trials.cuts, 8, marks=pytest.mark.slow),
        (trials.resends, 5),
        pytest.param(trials.races, 10, marks=pytest.mark.slow),
        pytest.param(trials.deafness, 60, marks=pytest.mark.slow),
        pytest.param(trials.full_disks, 1, marks=[pytest.mark.sqlite, pytest.mark.slow]),
    ],
)
def test_nothing_is_lost(victim, trial, count):
    struck, audited = try_out(trial, victim, 1, count)
    figures = [*struck, *audited]
    assert all(figure.good for figure in figures), markdown(figures)
