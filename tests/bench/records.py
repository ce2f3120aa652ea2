"""What the log costs: the bytes that an entry takes, and the time to look far back."""

import io
import re
from functools import partial
from statistics import median
from time import perf_counter
from zipfile import ZipFile

from tests.bench.client import Timed
from tests.bench.figures import Row, timing
from tests.bench.tables import GM
from tests.support.clients import done, http

MOST_BYTES = 4000
_LONGER = 10


async def records(stage):
    return [*await _stored(stage), *await _replayed(stage)]


async def _stored(stage):
    table, exploring, turns = stage.usual(), [], []
    async with table.seated() as party:
        await party.do(GM, "say", text="Onward.")
        for _ in range(stage.scale.rounds * stage.scale.each_round):
            seq = party.seq + 1
            exploring += [seq] if (await party.move()).explored else []
    tokens = len(table.call("GET", "view")["tokens"])
    # In fog most tokens get no turn. Without it they all do, and the last begins the next round.
    for fog in "sight", "off":
        table.set_fog(fog)
        async with table.seated() as party:
            await party.do(GM, "start_combat")
            for _ in range(tokens + 1):
                await party.do(GM, "end_turn")
                turns.append(party.seq)
            await party.do(GM, "end_combat")
    sizes = _sizes(table)
    return [
        _bytes("Stored for a move that explores", [sizes[seq] for seq in exploring]),
        _bytes(f"Stored for an end of turn among {tokens} tokens", [sizes[seq] for seq in turns]),
    ]


def _sizes(table):
    """By `seq`. An export has each record's text as it is stored."""
    with http(table.server, headers=table.headers) as web:
        export = web.get(f"{table.path}/export").raise_for_status()
    lines = ZipFile(io.BytesIO(export.content)).read("history.jsonl").splitlines()
    texts = (re.fullmatch(rb'\{"at":"[^"]*","entry":(.*)\}', line)[1] for line in lines)
    return dict(enumerate(map(len, texts), 1))


def _bytes(measure, sizes):
    over = sum(size > MOST_BYTES for size in sizes)
    spread = f"median {median(sizes):,.0f}; {over} of {len(sizes):,} over 4 kB"
    figure = f"{max(sizes):,} bytes at most ({spread})"
    return Row(measure, figure, "at most 4 kB", max(sizes) <= MOST_BYTES)


async def _replayed(stage):
    history = stage.scale.rounds * stage.scale.each_round
    tables = stage.usual(), stage.usual()
    firsts = [await _play(tables[0], history), await _play(tables[1], _LONGER * history)]
    rows = []
    with http(stage.server) as web:

        async def get(table, seat, part, **asked):
            headers = {"Authorization": f"Bearer {table.keys[seat]}"}
            start = perf_counter()
            response = web.get(f"{table.path}/{part}", params=asked, headers=headers)
            return Timed((perf_counter() - start) * 1000, done(response))

        for seat, whose in (GM, "the GM’s"), (GM + 1, "a player’s"):
            steps = [
                partial(get, table, seat, "replay", first=first, last=first + 1)
                for table, first in zip(tables, firsts, strict=True)
            ]
            # Few enough to stay within a seat's allowance of looks at the history.
            short, long = await stage.in_rounds(*steps, share=1 / 3)
            assert all(len(each.heard["steps"]) == 1 for each in short + long)
            measure = f"An early step of {whose} replay, {_LONGER * history:,} commands back"
            rows.append(timing(measure, long, short, f"{history:,} back at", 2))
        lists = [partial(get, table, GM + 2, "fights") for table in tables]
        short, long = await stage.in_rounds(*lists, share=1 / 10)
        rows.append(timing("The list of fights at that table", long, short, "the shorter’s"))
    return rows


async def _play(table, commands):
    """Fights in fog, with talk, undoing and hiding. Gives the `seq` that began the first."""
    async with table.seated() as party:
        tokens = table.call("GET", "view")["tokens"]
        monsters = [name for name in tokens if name not in table.heroes]
        fighting = party.fight()
        await anext(fighting)
        first = table.call("GET", "fights")["fights"][0]["first"]
        while party.seq < first + commands:
            for _ in range(2 * len(table.heroes)):
                await anext(fighting)
            monster = party.random.choice(monsters)
            await party.do(GM, "say", text="The goblins close in.")
            await party.do(GM, "edit_token", token=monster, hidden=True)
            await party.do(GM, "undo")
    return first
