"""Fuzz what reads people's text and files: `python -m tests.fuzz.readers [target ...]`.

A case either passes its checks or is refused. Each is made from its number alone.
"""

import argparse
import logging
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from itertools import count
from random import Random

from combat.refusal import Refusal
from tests.fuzz import dice, maps, pictures, stat_blocks

HANG_SECONDS = 20
TARGETS = {
    "dice": (dice.case, dice.check),
    "uvtt": (maps.uvtt, maps.check),
    "watabou": (maps.watabou, maps.check),
    "donjon": (maps.donjon, maps.check),
    "pictures": (pictures.case, pictures.check),
    "stat_blocks": (stat_blocks.case, stat_blocks.check),
}


def outcome(target, number):
    make, check = TARGETS[target]
    content = make(Random(number))
    try:
        check(content)
    except Refusal as refusal:
        refusal.message.encode()  # it must be fit to send
        return "refused"
    return "accepted"


def fuzz(target, first, seconds):
    counts, seen, slowest = Counter(accepted=0, refused=0, faults=0), set(), (0, first)
    end, spent = time.monotonic() + seconds, time.process_time()
    for number in count(first):
        if time.monotonic() > end:
            break
        began = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            counts[outcome(target, number)] += 1
        except Exception as error:
            counts["faults"] += 1
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (place.filename, place.lineno) not in seen:
                seen.add((place.filename, place.lineno))
                print(f"{target} case {number}:\n{traceback.format_exc(-4)}", flush=True)
        slowest = max(slowest, (time.process_time() - began, number))
    signal.setitimer(signal.ITIMER_PROF, 0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(
        f"{target}: {counts.total():,} cases, {dict(counts)}, "
        f"{time.process_time() - spent:.0f} s of processor time, "
        f"slowest {slowest[0]:.2f} s (case {slowest[1]}), peak {peak} MiB",
        flush=True,
    )
    return counts["faults"]


def _hang(*signalled):
    raise TimeoutError(f"One case took {HANG_SECONDS} seconds.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=TARGETS, help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=180, help="for each target")
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    signal.signal(signal.SIGPROF, _hang)
    sys.exit(any([fuzz(each, options.first, options.seconds) for each in options.targets]))  # noqa: C419


if __name__ == "__main__":
    main()
