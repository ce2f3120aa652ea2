"""The full fault suite. It prints a Markdown table, and fails unless all is as wanted."""

import os
import shutil
import sys
import tempfile
import time
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.faults import trials  # noqa: E402  (models load only once Django is set up)
from tests.faults.ageing import ageing  # noqa: E402
from tests.faults.figures import markdown, summed  # noqa: E402
from tests.faults.suite import new_server, try_alone  # noqa: E402
from tests.support.server import Server  # noqa: E402
from tests.support.services import Postgres, Redis, backends  # noqa: E402

TRIALS = {
    "kills": (trials.kills, 200, "kills under load"),
    "cuts": (trials.cuts, 200, "connections cut in mid-command"),
    "resends": (trials.resends, 200, "commands sent four times"),
    "races": (trials.races, 200, "races for a cell, and as many for a prompt"),
    "unread": (trials.deafness, 3000, "long lines sent to clients that do not read"),
    "disks": (trials.full_disks, 20, "times that the disk fills, on SQLite"),
}


def read_options():
    parser = ArgumentParser(
        "python -m tests.faults",
        description=__doc__,
        epilog="A count of 0 leaves that part out.",
        formatter_class=ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--seed", type=int, default=1, help="of the load, and of the moments of the faults")
    for name, (_, count, what) in TRIALS.items():
        add(f"--{name}", type=int, default=count, help=what)
    add("--entries", type=int, default=100_000, help="of the long log in the benchmark")
    add("--openings", type=int, default=7, help="cold starts for each of its medians")
    add("--jobs", type=int, default=2, help="trials at once, each on a server of its own")
    add("--shared", action="store_true", help="run on a throwaway PostgreSQL and Redis")
    options = parser.parse_args()
    if min(vars(options).values()) < 0 or 0 < options.entries < 1000:
        parser.error("No number can be negative, and a long log has 1,000 entries or more.")
    if not options.jobs:
        parser.error("--jobs is 1 or more.")
    if options.shared:
        options.disks = 0
    return options


def parts_of(options):
    """A restart keeps one core busy for seconds, so the kills are shared between two servers."""
    for name, (trial, _, what) in TRIALS.items():
        count = getattr(options, name)
        shares = (count - count // 2, count // 2) if trial is trials.kills else (count,)
        for number, share in enumerate(shares):
            if share:
                yield f"{name}-{number}", trial, options.seed + number, share, what


def run(options, folder):
    began, struck, audited = time.monotonic(), [], []

    def note(what):
        print(f"{time.monotonic() - began:5.0f} s  done: {what}", file=sys.stderr)

    with ProcessPoolExecutor(options.jobs) as pool:
        running = []
        for name, trial, seed, count, what in parts_of(options):
            (folder / name).mkdir()
            part = pool.submit(try_alone, trial, new_server(folder / name), seed, count)
            running.append((part, f"{count:,} {what}"))
        for part, what in running:
            own, of_audit = part.result()
            struck += own
            audited += of_audit
            note(what)
    figures = summed([*struck, *audited])
    if options.entries and options.openings:  # alone, since it is timed
        figures += ageing(folder, options.seed, options.entries, options.openings)
        note(f"a log of {options.entries:,} entries")
    return figures


def main():
    options = read_options()
    folder = Path(tempfile.mkdtemp(prefix="battlemat-faults-"))
    print(f"Data and logs are in {folder}, and stay there if anything fails.", file=sys.stderr)
    with ExitStack() as stack:
        if options.shared:
            services = stack.enter_context(Postgres()), stack.enter_context(Redis())
            Server.backends = partial(backends, *services)
        figures = run(options, folder)
    print(markdown(figures))
    if not all(figure.good for figure in figures):
        return 1
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
