"""The real server, but its allowances read the time from the file `clock`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3]))

from vtt import cli
from vtt.live import rates

rates.monotonic = lambda: float(Path("clock").read_text())
rates.LOOK_BURST = 1_500  # quicker to use up
cli.main()
