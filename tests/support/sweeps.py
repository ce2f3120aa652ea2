"""Long sweeps, of which the quick tests take a sample."""

import pytest


def sweep(cases, quick=1):
    """The values of one parameter. Those past the first few run only under `--all`."""
    cases = list(cases)
    return [*cases[:quick], *(pytest.param(case, marks=pytest.mark.slow) for case in cases[quick:])]


def slow_if(condition):
    """The `marks` of a case."""
    return [pytest.mark.slow] if condition else []
