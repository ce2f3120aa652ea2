"""How often a picture's grid is found, on seeded pictures of each style.

Run `.venv/bin/python -m tests.vtt.pictures.measure_grids FIRST_SEED COUNT [STYLE…]`.
"""

import sys
import time
from collections import Counter

import numpy as np

from tests.vtt.pictures.drawn_maps import GRIDLESS, HEXES, SQUARES, drawn_map, errors_of
from tests.vtt.pictures.samples import decoded
from vtt.pictures.grids.finding import find_grid

PITCH, OFFSET = 0.3, 2  # pixels


def measure(style, seeds):
    outcomes, worst, slowest, faults = Counter(), np.zeros(2), 0, []
    for seed in seeds:
        drawn = drawn_map(style, seed)
        grey, start = decoded(drawn.content).astype(np.float32), time.process_time()
        grid = find_grid(grey)
        slowest = max(slowest, time.process_time() - start)
        if not grid:
            outcome = "missed" if drawn.kind else "right"
        elif grid.kind != drawn.kind:
            outcome = "wrong" if drawn.kind else "false alarm"
        else:
            errors = errors_of(grid, drawn)
            outcome = "right" if errors[0] <= PITCH and errors[1] <= OFFSET else "wrong"
            worst = np.maximum(worst, errors) if outcome == "right" else worst
        outcomes[outcome] += 1
        if outcome != "right":
            faults.append(f"\n  seed {seed}, {outcome}: {drawn.pitch:.2f} px, found {grid}")
    print(
        f"{style}: {dict(outcomes)}. The right ones are within {worst[0]:.3f} px a cell and"
        f" {worst[1]:.2f} px of offset. At most {slowest:.2f} s.{''.join(faults)}",
        flush=True,
    )


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:3])
    for each in sys.argv[3:] or (*SQUARES, *HEXES, *GRIDLESS):
        measure(each, range(first, first + count))
