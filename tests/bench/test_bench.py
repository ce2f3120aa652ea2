import re
import sys

import pytest

from tests.bench.__main__ import run
from tests.bench.figures import markdown
from tests.bench.measures import MEASURES
from tests.bench.stage import Scale

MINIATURE = Scale(
    usual=3,
    large=4,
    largest=4,
    cave=2,
    lights=6,
    other_scenes=2,
    areas=3,
    warm_up=1,
    rounds=1,
    each_round=6,
    watchers=(2, 1),
    tables=2,
    every=0.05,
    picture=(600, 400),
)


@pytest.mark.sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="it reads memory from /proc")
@pytest.mark.slow
def test_in_miniature_nothing_is_lost_and_every_row_has_a_figure(tmp_path):
    rows = run(tmp_path, MINIATURE, [name for name in MEASURES if name != "browser"])
    assert len(rows) == len(markdown(rows).splitlines()) - 2 == 37
    assert all(re.match(r"\d", row.figure) for row in rows), rows
    assert [row.figure for row in rows if "lost" in row.measure] == ["0"]
