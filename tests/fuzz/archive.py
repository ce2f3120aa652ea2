"""Fuzz the import: `python -m tests.fuzz.archive --seconds 180`.

A case is an export with its zip's bytes, its JSON or a picture changed. It must be refused, or
give a table that every seat can look at and that the GM can undo in.
"""

import json
import tempfile
import time
import traceback
from argparse import ArgumentParser
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZIP_STORED

from combat.refusal import Refusal
from combat.rules import rules_for_new_table
from combat.sdk.testing.game import Player
from combat.table.session import Session
from tests.fuzz.damage import places_in
from tests.support.game import Game
from tests.vtt.archive.campaigns import (
    VERSION_1,
    played_at_random,
    read_in,
    records_in,
    unzipped,
    with_records,
    zipped,
)

SLOW_SECONDS = 5
ODD = [
    *(None, True, 0, -1, 1, 499, 501, 19_999, 10**6, 10**30, 0.5, -0.0, 1e-300, 1e308),
    *("", "gm", "table", "../x", "a/b", "\0", "\t", "<b>", "é" * 300, "\ud800"),
    *([], {}, [[]], [0, 0], [[0, 0]], [[0, 0], [0, 0]], [19_999, -19_999], {"id": "x"}),
]


@cache
def samples():
    played = [played_at_random(kind, 0, steps=30) for kind in ("maps", "ffd6", "duel")]
    return [unzipped(VERSION_1.read_bytes()), *played]


def garbled(content, random):
    content = bytearray(content)
    for _ in range(random.choice([1, 1, 2, 8])):
        # A zip's list of its files is at its end.
        at = random.randrange(max(0, len(content) - random.choice([600, 10**9])), len(content) or 1)
        filling = random.choice([b"", b"\xff" * 4, b"\0" * 4, random.randbytes(1)])
        content[at : at + random.choice([len(filling), len(filling), 1, 50])] = filling
    return bytes(content)


def meddle(value, random):
    places = list(places_in(value))
    (holder, key), (other, other_key) = random.choice(places), random.choice(places)
    if random.random() < 0.1:
        del holder[key]
    else:
        alike = [each for each in ODD if type(each) is type(holder[key])]
        holder[key] = deepcopy(random.choice([*ODD, *alike * 6, *[other[other_key]] * 8]))


def zip_bytes(files, random):
    return garbled(zipped(files, random.choice([ZIP_STORED, ZIP_DEFLATED])), random)


def file_bytes(files, random):
    name = random.choice(list(files))
    return zipped(files | {name: garbled(unzipped(zipped(files))[name], random)})


def manifest(files, random):
    meddle(fields := json.loads(files["manifest.json"]), random)
    return zipped(files | {"manifest.json": json.dumps(fields)})


def any_record(files, random):
    records = records_in(files)
    meddle(random.choice([records, *records]), random)
    return zipped(with_records(files, records))


def last_form(files, random):
    """An entity as it was last written, which no later change can contradict."""
    records = records_in(files)
    last = {tuple(change[:2]): change for each in records for change in each["changes"]}
    kind = random.choice(sorted({key[0] for key, change in last.items() if change[-1]}))
    change = random.choice([each for each in last.values() if each[0] == kind and each[-1]])
    if random.random() < 0.1:
        change[-1] = None
    else:
        meddle(change[-1], random)
    return zipped(with_records(files, records))


MUTATIONS = [zip_bytes, zip_bytes, file_bytes, manifest, any_record, *[last_form] * 3]


def case(seed):
    random = Random(seed)
    return random.choice(MUTATIONS)(random.choice(samples()), random)


def outcome(content):
    with tempfile.TemporaryDirectory() as folder:
        try:
            state = read_in(Path(folder), content)
        except Refusal as refusal:
            if refusal.code not in ("invalid", "too_large"):
                raise
            refusal.message.encode()
            return "refused"
    game = Game(players=False)
    game.session = Session(rules_for_new_table(state.table.rules), game.chance, state)
    gm = Player(game, next(seat.id for seat in state.seats.values() if seat.is_gm))
    for _ in range(2):
        assert all(Player(game, seat).view for seat in game.state.seats)
        with suppress(Refusal):
            gm.do("undo", anyone=True)
    return "accepted"


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=180, help="of processor time")
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    options = parser.parse_args()
    counts, slowest = Counter(), 0
    for seed in count(options.seed):
        content, began = case(seed), time.process_time()
        try:
            counts[outcome(content)] += 1
        except Exception:
            counts["faults"] += 1
            print(f"Seed {seed}: {traceback.format_exc(limit=-2)}", flush=True)
        slowest = max(slowest, took := time.process_time() - began)
        if took > SLOW_SECONDS:
            counts["slow"] += 1
            print(f"Seed {seed} took {took:.1f} s", flush=True)
        if time.process_time() > options.seconds:
            break
    totals = ", ".join(f"{counts[n]} {n}" for n in ("refused", "accepted", "faults", "slow"))
    print(f"{seed + 1 - options.seed} cases: {totals}. The slowest took {slowest:.2f} s.")
    raise SystemExit(bool(counts["faults"] or counts["slow"]))


if __name__ == "__main__":
    main()
