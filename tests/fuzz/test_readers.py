from collections import Counter

import pytest

from tests.fuzz.readers import TARGETS, outcome


@pytest.mark.parametrize("target", TARGETS)
def test_the_first_cases_are_accepted_or_refused(target):
    outcomes = Counter(outcome(target, number) for number in range(100))
    assert min(outcomes["accepted"], outcomes["refused"]) >= 10
