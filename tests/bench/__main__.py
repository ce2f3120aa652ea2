"""Prints the table of docs/performance.md. Linux only, and takes about eight minutes."""

import asyncio
import gc
import sys
import tempfile
import time
from argparse import ArgumentParser

from tests.bench.figures import markdown
from tests.bench.measures import MEASURES
from tests.bench.stage import Scale, Stage


def run(folder, scale, names):
    rows = []
    with Stage(folder, scale) as stage:
        for name in names:
            start = time.monotonic()
            rows += (new := asyncio.run(MEASURES[name](stage)))
            figures = "; ".join(f"{row.figure} {row.ratio}".strip() for row in new)
            print(f"{time.monotonic() - start:3.0f} s  {name}: {figures}", file=sys.stderr)
    return rows


def main():
    parser = ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument(
        "--only",
        action="extend",
        nargs="+",
        choices=MEASURES,
        metavar="ROW",
        help=f"any of: {', '.join(MEASURES)}",
    )
    parser.add_argument("--folder", help="where the servers' files go: fsync needs a real disk")
    options = parser.parse_args()
    gc.freeze()  # or the client's own collections would be timed
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        print(markdown(run(folder, Scale(), options.only or MEASURES)))


if __name__ == "__main__":
    main()
