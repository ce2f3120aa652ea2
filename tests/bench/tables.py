"""Building a table by its GM's commands, and playing at it as browsers do."""

import json
from contextlib import asynccontextmanager
from itertools import cycle, product
from math import dist
from random import Random
from typing import NamedTuple

from tests.bench import scenes
from tests.bench.client import Group, lines_to
from tests.support.clients import Socket, done, http, message

GM = 0  # the first socket, which the players' follow
PACK = 10


class Table:
    def __init__(self, server, lots, players=scenes.PLAYERS, scene=scenes.commands, **plan):
        self.server, self.lots = server, lots
        with http(server) as web:
            made = done(web.post("/api/tables", json=scenes.plan(lots) | plan))
            self.id, self.path = made["table"], f"/api/tables/{made['table']}"
            self.headers = {"Authorization": f"Bearer {made['key']}"}
            seats = [
                done(web.post("/api/join", json={"invite": made["invite"], "name": name}))
                for name in players
            ]
        self.keys, self.heroes = [made["key"], *(seat["key"] for seat in seats)], []
        self.build(scene(lots, [seat["seat"] for seat in seats]))

    def build(self, commands):
        with Socket(self.server, self.id, self.headers) as socket:
            for command in commands:
                result = socket.do(command.pop("type"), **command)
                self.heroes += [result["id"]] if "owner" in command else []
                socket.heard.clear()

    def call(self, method, part, json=None):
        with http(self.server, headers=self.headers) as web:
            return done(web.request(method, f"{self.path}/{part}", json=json))

    def set_fog(self, fog):
        """With nobody seated, since a whole large map is too much for a patch."""
        self.call("POST", "commands", message("configure", fog=fog))

    @asynccontextmanager
    async def seated(self, watchers=(), seed=1):
        """`watchers` has the number of screens on each spectator's seat."""
        keys = list(self.keys)
        for screens in watchers:
            keys += [self.call("POST", "spectators")["key"]] * screens
        async with lines_to(self.server, self.id, keys) as lines:
            for line in lines:
                await line.ask("odds", dice="1")  # answered only once the room has let it in
            yield Party(self, lines, Random(seed))


class Selection(NamedTuple):
    player: int
    hero: str
    to: list[int]
    reach_ms: float


class Move(NamedTuple):
    ms: float
    reach_ms: float
    explored: bool
    patch_bytes: int  # of the largest that any seat got


class Party(Group):
    def __init__(self, table, lines, random):
        super().__init__(lines)
        self.table, self.random = table, random
        self.seq = self.result = None  # of the last command
        self._chosen = []  # the cells that selected heroes are about to move to
        self._turns = cycle(enumerate(table.heroes, GM + 1))
        middle = table.lots // 2 * scenes.LOT
        self._middle = middle, middle

    async def do(self, sender, kind, /, **fields):
        """Fails unless every socket got this command's patch, following on from its last."""
        timed = await self.tell(sender, message(kind, **fields))
        reply = json.loads((await self.lines[sender].replies.get())[1])
        for patch in map(json.loads, set(timed.heard)):
            assert patch["to"] == reply["seq"], (patch, reply)
            assert self.seq in (None, patch["from"]), (patch, self.seq)
        self.seq, self.result = reply["seq"], reply["result"]
        return timed

    async def move(self):
        """The next player selects a hero, and drops it somewhere within reach."""
        return await self.drop(await self.select())

    async def select(self):
        self._mover = player, hero = next(self._turns)
        asked = await self.lines[player].ask("reach", token=hero)
        self._reach = asked.heard["result"]
        while (to := scenes.destination(self.random, self._reach)) in self._chosen:
            pass
        self._chosen.append(to)
        return Selection(player, hero, to, asked.ms)

    async def drop(self, selection):
        player, hero, to, reach_ms = selection
        self._chosen.remove(to)
        moved = await self.do(player, "move", token=hero, to=to)
        changes = json.loads(moved.heard[player])["changes"]
        if self.result["stopped"] == "waiting":
            changes += await self._let_it_go(player)
        if any(name == hero and token["climbing"] for _, name, token in changes):
            await self.do(GM, "rule_climb", token=hero, success=True)
        explored = any(section == "explored" for section, _, _ in changes)
        return Move(moved.ms, reach_ms, explored, max(len(text.encode()) for text in moved.heard))

    async def _let_it_go(self, player):
        """The GM declines each opportunity attack. Gives the changes that the player was sent."""
        changes = []
        while prompts := self.table.call("GET", "view")["prompts"]:
            answered = await self.do(GM, "answer", prompt=next(iter(prompts)), choice="decline")
            changes += json.loads(answered.heard[player])["changes"]
        return changes

    async def move_with(self, twin):
        """The same move here and at a table that differs only in what its players see."""
        ours, theirs = await self.select(), await twin.select()
        free = {tuple(node["at"]) for node in twin._reach["nodes"] if node["free"]}
        nodes = [node for node in self._reach["nodes"] if tuple(node["at"]) in free]
        to = scenes.destination(self.random, {"nodes": nodes})
        self._chosen, twin._chosen = [to], [to]
        moves = await self.drop(ours._replace(to=to)), await twin.drop(theirs._replace(to=to))
        if twin.result["at"] != self.result["at"]:  # one was stopped by something unseen
            await twin.do(GM, "place", token=theirs.hero, to=self.result["at"])
        return moves

    async def chat(self):
        return await self.do(next(self._turns)[0], "say", text="Is it my turn yet?")

    async def blast(self):
        """Returns the number of tokens that it waits on."""
        aim = {"centre": self._middle, "radius_ft": 30}
        await self.do(GM, "blast", **aim, difficulty=12, damage="2d6")
        return len(self.table.call("GET", "view")["prompts"])

    async def walls(self):
        """In turn the GM draws a short wall near the heroes, and makes it a window."""
        while True:
            x, y = (each + self.random.randint(-4, 4) for each in self._middle)
            yield await self.do(GM, "add_wall", points=[(x, y), (x + 2, y + 1)])
            wall = self.result["id"]
            yield await self.do(GM, "edit_wall", wall=wall, kind="window")
            await self.do(GM, "remove_wall", wall=wall)

    async def refused_route(self, to):
        player, hero = next(self._turns)
        await self.chat()  # so that no answer is remembered
        asked = await self.lines[player].ask("route", token=hero, to=to)
        assert asked.heard["error"]["code"] == "no_route", asked.heard
        return asked

    async def route(self):
        """After a move, so that nothing is remembered: to anywhere that was in its reach."""
        while True:
            await self.move()
            player, hero = self._mover
            to = self.random.choice([node["at"] for node in self._reach["nodes"] if node["free"]])
            asked = await self.lines[player].ask("route", token=hero, to=to)
            if "result" in asked.heard:
                return asked

    async def areas(self):
        """The GM aims a 20 ft burst at one of three packs, each time after a move."""
        x, y = self._middle
        packs = [(x, y + scenes.LOT), (x + scenes.LOT, y), (x + scenes.LOT, y + scenes.LOT)]
        for at in packs:
            await self.do(GM, "add_token", name="Wolf", at=at, count=PACK)
        for at in cycle(packs):
            await self.move()
            centre = [each + self.random.randint(-1, 1) for each in at]
            asked = await self.lines[GM].ask("area", centre=centre, radius_ft=20)
            if len(asked.heard["result"]["tokens"]) >= PACK:
                yield asked

    async def fight(self):
        """Every token is in the order. The heroes go first, and then the fight starts afresh."""
        for number, hero in enumerate(self.table.heroes):
            await self.do(GM, "edit_token", token=hero, initiative=99 - number)
        while True:
            await self.do(GM, "start_combat")
            for _ in self.table.heroes:
                yield await self.move()
                await self.do(self._mover[0], "end_turn")
            await self.do(GM, "end_combat")

    async def doors(self):
        """The GM opens each of the doors nearest the middle, with a hero before it."""
        walls = self.table.call("GET", "view")["walls"]
        doors = [(wall["points"], name) for name, wall in walls.items() if wall["kind"] == "door"]
        doors.sort(key=lambda door: (dist(door[0][0], self._middle), door[0]))
        for ((x, y), _), door in cycle(doors[:10]):
            near = product(range(int(x) - 1, int(x) + 2), range(int(y) - 1, int(y) + 2))
            await self._place(self.table.heroes[0], near)
            yield await self.do(GM, "set_door", wall=door, open=True)
            await self.do(GM, "set_door", wall=door, open=False)

    async def _place(self, hero, cells):
        """On the first of these that is free."""
        for cell in cells:
            reply = (await self.lines[GM].ask("place", token=hero, to=cell)).heard
            if "seq" in reply:
                for line in self.lines:
                    await line.patches.get()
                self.seq = reply["seq"]
                return
