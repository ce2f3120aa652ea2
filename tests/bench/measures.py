"""Each measure plays on a stage, and returns its rows."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import partial
from itertools import chain, cycle
from random import Random
from time import monotonic

from tests.bench import scenes, watched
from tests.bench.client import Refused, Timed
from tests.bench.figures import Row, memory, timing
from tests.bench.records import records
from tests.bench.stage import resident_mib
from tests.bench.tables import GM, Table
from tests.support.clients import done, http
from tests.vtt.pictures.measure import is_cutting, paint

SEATS = 1 + len(scenes.PLAYERS)
SMALL = 2  # lots a side
_BASELINE, _USUAL, _IDLE = "the baseline’s", "the usual scene’s", "an idle server’s"
_QUIET = "a quiet table’s"


async def six(stage):
    async with stage.usual().seated() as party, stage.baseline(SEATS) as baseline:
        moves, stock = await stage.in_rounds(party.move, baseline)
    new, old = [m for m in moves if m.explored], [m for m in moves if not m.explored]
    return [
        timing("A move reaches the last of 6 seats", moves, stock, _BASELINE, 1),
        timing("Of the moves to 6 seats, those that explore new ground", new, stock, _BASELINE),
        timing("Those that explore none", old, stock, _BASELINE),
    ]


async def fifty(stage):
    watchers = stage.scale.watchers
    sockets = SEATS + sum(watchers)
    async with stage.usual().seated(watchers) as party, stage.baseline(sockets) as baseline:
        moves, stock = await stage.in_rounds(party.move, baseline)
    measure = f"The last of {sockets} (6 playing, {sum(watchers)} watching)"
    return [timing(measure, moves, stock, _BASELINE, 0.7)]


async def large(stage):
    usual, large = stage.both_sizes
    async with usual.seated() as here, large.seated() as there:
        ours, theirs = await stage.in_rounds(here.move, there.move)
    return [timing("The same move on the large scene", theirs, ours, _USUAL, 2)]


async def queries(stage):
    async with stage.usual().seated() as party, stage.baseline(SEATS) as baseline:
        areas = party.areas()
        areas, moves, routes, stock = await stage.in_rounds(
            areas.__anext__, party.move, party.route, baseline, share=2 / 3
        )
    return [
        timing("Reach", [Timed(move.reach_ms, None) for move in moves], stock, _BASELINE, 1),
        timing("Route", routes, stock, _BASELINE, 1),
        timing("A 20 ft area, with cover and ways out for ten tokens", areas, stock, _BASELINE, 1),
    ]


async def crowd(stage):
    scale, random, players = stage.scale, Random(1), scenes.PLAYERS[:4]

    async def play(moves, start):
        made = []
        for number, move in enumerate(moves):
            await asyncio.sleep(start + number * scale.every - monotonic())
            made.append(await move())
        return made

    async def together(tables):
        starts = [monotonic() + random.uniform(0, scale.every) for _ in tables]
        return chain.from_iterable(await asyncio.gather(*map(play, tables, starts)))

    async def selected(party):
        return [partial(drop, party, await party.select()) for _ in players]

    async def drop(party, selection):
        try:
            return await party.drop(selection)
        except Refused:  # another hero has since found a wall in the way
            return await party.move()

    async def in_rounds(parties, quiet):
        busy, idle = [], []
        for _ in range(1 + scale.rounds // 4):
            idle += [await next(quiet).move() for _ in range(scale.each_round)]
            busy += await together([await selected(party) for party in parties])
        return busy, idle

    async def seat(server, count):
        tables = [Table(server, SMALL, players) for _ in range(count)]
        return [await stack.enter_async_context(t.seated(seed=n)) for n, t in enumerate(tables)]

    with stage.new_server() as server:
        async with AsyncExitStack() as stack:
            quiet = await seat(stage.server, 1 + scale.tables // 10)
            parties = await seat(server, scale.tables)
            busy, idle = await in_rounds(parties, cycle(quiet))
            asking = [*await together([[party.move] * len(players) for party in parties])]
            for party in *parties, *quiet:
                await party.do(GM, "configure", fog="off")
            clear = await in_rounds(parties, cycle(quiet))
        mib = resident_mib(server)
        server.restart()
        lost = sum(party.seq - party.table.call("GET", "view")["seq"] for party in parties)
    measure = f"{scale.tables} tables of 5 seats, a move at each every {scale.every} s"
    return [
        timing(f"{measure}, fog by sight", busy, idle, _IDLE, 5),
        timing("The same with fog off", *clear, _IDLE, 5),
        Row("Of those moves, lost to a socket or to a kill", str(lost), "0", lost == 0),
        memory("Server memory with those tables", mib, 400),
        timing(
            f"{scale.tables} tables in fog, with a reach before each move", asking, idle, _IDLE, 5
        ),
    ]


async def picture(stage):
    width, height = stage.scale.picture
    path, importer = next(paint(stage.folder, width, height)), Table(stage.server, SMALL)

    def upload():
        with http(stage.server, headers=importer.headers) as web, path.open("rb") as file:
            done(web.post(f"{importer.path}/maps", files={"file": file}, timeout=600))
        while is_cutting(stage.server):
            time.sleep(0.1)

    async with stage.usual().seated() as party:
        [before] = await stage.in_rounds(party.move, share=1 / 3)
        importing, busy = asyncio.create_task(asyncio.to_thread(upload)), []
        while not importing.done():
            busy.append(await party.move())
        await importing
        [after] = await stage.in_rounds(party.move, share=1 / 3)
    measure = f"A move while another table imports a {width:,} × {height:,} JPEG"
    return [timing(measure, busy, before + after, _IDLE, 3)]


async def patch(stage):
    usual, large = stage.both_sizes
    for table in usual, large:
        table.set_fog("off")
    async with usual.seated() as here, large.seated() as there, stage.baseline(SEATS) as baseline:
        ours, theirs, stock = await stage.in_rounds(here.move, there.move, baseline, share=1 / 3)
    for table in usual, large:
        table.set_fog("sight")
    small, big = (max(move.patch_bytes for move in moves) for moves in (ours, theirs))
    return [
        Row("A move’s largest patch, fog off", f"{small:,} bytes", "under 2 kB", small < 2000),
        Row(
            "The same on the large scene",
            f"{big:,} bytes",
            "no growth but longer numbers",
            big <= small * 1.1,
            f"{big / small:.2f}× {_USUAL}",
        ),
        timing("A move to 6 seats, fog off", ours, stock, _BASELINE, 0.5),
    ]


async def footprint(stage):
    with stage.new_server(watched.__name__) as server:
        async with Table(server, stage.scale.usual).seated() as party:
            await stage.in_rounds(party.move)
            mib, freed = resident_mib(server), server.output.count(watched.FREED)
        for _ in range(50 * watched.IDLE_SECONDS):
            if gone := server.output.count(watched.FREED) > freed:
                break
            await asyncio.sleep(0.1)
    return [
        memory("Server memory with one usual table", mib, 150),
        Row("Idle tables still in memory", f"{int(not gone)} of 1", "0", gone),
    ]


async def fight(stage):
    async with stage.usual().seated() as party, stage.baseline(SEATS) as baseline:
        moves, stock = await stage.in_rounds(party.fight().__anext__, baseline, share=1 / 2)
    return [timing("A move to 6 seats, in a fight of every token", moves, stock, _BASELINE)]


async def fifth(stage):
    ours, theirs = (
        Table(stage.server, stage.scale.usual, scene=scenes.fifth, rules="fifth"),
        stage.usual(),
    )
    # With ground that costs the same, the same moves are made at both.
    theirs.build([{"type": "configure", "options": {"hindrance": "flat"}}])
    async with ours.seated() as here, theirs.seated() as there:
        times = await stage.in_rounds(here.fight().__anext__, there.fight().__anext__)
    return [timing("A move in a fifth-edition fight of every token", *times, "Standard’s", 1.3)]


async def door(stage):
    usual, large = stage.both_sizes
    async with usual.seated() as here, large.seated() as there, stage.baseline(SEATS) as baseline:
        ours, theirs, stock = await stage.in_rounds(
            here.doors().__anext__, there.doors().__anext__, baseline, share=1 / 10
        )
    return [
        timing("Opening a door, to 6 seats", ours, stock, _BASELINE),
        timing("The same door on the large scene", theirs, ours, _USUAL),
    ]


async def cave(stage):
    scale = stage.scale
    dark, lit = (
        Table(stage.server, scale.cave, scene=partial(scenes.cave, lights=scale.lights, dark=dark))
        for dark in (True, False)
    )
    async with dark.seated() as here, lit.seated() as there:
        [pairs] = await stage.in_rounds(partial(here.move_with, there), share=2 / 3)
    measure = f"A move in a dark cave of curved walls with {scale.lights} lights"
    return [timing(measure, *zip(*pairs, strict=True), "the lit cave’s", 1.5)]


async def hills(stage):
    hilly = Table(stage.server, stage.scale.usual, scene=scenes.hills)
    async with hilly.seated() as here, stage.usual().seated() as there:
        times = await stage.in_rounds(here.move, there.move)
    return [timing("A move to 6 seats in fog, among hills and cliffs", *times, _USUAL, 1.5)]


async def other_scenes(stage):
    many, alone, count = stage.usual(), stage.usual(), stage.scale.other_scenes
    back = {"type": "view_scene", "scene": many.call("GET", "view")["scene"]["id"]}
    many.build([*scenes.revealed_scenes(count), back])
    async with many.seated() as here, alone.seated() as there:
        doors = here.doors().__anext__, there.doors().__anext__
        times = await stage.in_rounds(*doors, share=1 / 3)
    measure = f"Opening a door, with {count} other revealed scenes"
    return [timing(measure, *times, "a table with none’s", 1.5)]


async def chat(stage):
    scale, caught = stage.scale, scenes.BLASTED**2
    waiting, calm = (Table(stage.server, 4, scene=scenes.throng) for _ in range(2))
    async with waiting.seated() as here, calm.seated() as there:
        assert await here.blast() == caught
        blast = await stage.in_rounds(here.chat, there.chat, share=2 / 3)
    covered, bare = stage.usual(), stage.usual()
    covered.build(scenes.areas(scale.usual, scale.areas))
    async with covered.seated() as here, bare.seated() as there:
        areas = await stage.in_rounds(here.chat, there.chat, share=2 / 3)
    return [
        timing(f"A chat line while a blast waits on {caught} tokens", *blast, _QUIET, 2),
        timing(f"A chat line with {scale.areas} areas in fog", *areas, _QUIET, 2),
    ]


async def walls(stage):
    usual, large = stage.both_sizes
    async with usual.seated() as here, large.seated() as there, stage.baseline(SEATS) as baseline:
        ours, theirs, stock = await stage.in_rounds(
            here.walls().__anext__, there.walls().__anext__, baseline, share=1 / 5
        )
    return [
        timing("Adding or editing a wall under fog, to 6 seats", ours, stock, _BASELINE),
        timing("The same wall on the large scene", theirs, ours, _USUAL),
    ]


async def hopeless(stage):
    table = Table(stage.server, stage.scale.largest, scene=scenes.cut_off)
    last = table.lots * scenes.LOT - 1
    async with table.seated() as party, stage.baseline(SEATS) as baseline:
        routes = (partial(party.refused_route, to) for to in ((0, 0), (last, last)))
        cell, third, stock = await stage.in_rounds(*routes, baseline, share=1 / 10)
    return [
        timing("Refusing a route to a closed-off cell of the largest map", cell, stock, _BASELINE),
        timing("The same, to a closed-off third of it", third, stock, _BASELINE),
    ]


async def browser(stage):
    from tests.bench.browser import rows  # only this measure needs Playwright

    return [Row(*row) for row in await asyncio.to_thread(rows, stage.server)]


MEASURES = {
    "six": six,
    "fifty": fifty,
    "large": large,
    "queries": queries,
    "crowd": crowd,
    "picture": picture,
    "patch": patch,
    "memory": footprint,
    "browser": browser,
    "fight": fight,
    "fifth": fifth,
    "door": door,
    "cave": cave,
    "hills": hills,
    "scenes": other_scenes,
    "chat": chat,
    "walls": walls,
    "hopeless": hopeless,
    "records": records,
}
