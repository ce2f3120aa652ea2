"""A room is a table in play: its state in memory, and the one path that writes to it."""

import asyncio
import time
from random import SystemRandom
from typing import Protocol

from django.db import IntegrityError

from combat.dice.chance import Chance
from combat.model import Json
from combat.refusal import Refusal
from combat.rules import rule_set
from combat.table.commands import COMMANDS
from combat.table.decide import decide
from combat.table.entities import Seat
from combat.table.entry import Entry
from combat.table.patch import diff
from combat.table.queries import QUERIES
from combat.table.requests import Command, Query
from combat.table.state import State
from combat.table.story import hears
from combat.table.vantage import Vantage
from combat.table.view import view
from vtt import store, wire
from vtt.workers import in_worker

IDLE_SECONDS = 600

chance = Chance(SystemRandom())


class Listener(Protocol):
    seat: str
    present: bool  # False for the GM looking as this seat

    async def deliver(self, text: str) -> None: ...


class Room:
    def __init__(self, table: str, state: State) -> None:
        self.table = table
        self.state = state
        self.rules = rule_set(state.table.rules)
        self.commands: tuple[type[Command], ...] = (*self.rules.commands, *COMMANDS)
        self.queries: tuple[type[Query], ...] = (*self.rules.queries, *QUERIES)
        self.listeners: list[Listener] = []
        self.used_at = time.monotonic()
        self._writing = asyncio.Lock()
        self._sent: dict[str, Json] = {}  # the view that each listening seat has

    def vantage(self, seat: str, state: State | None = None) -> Vantage:
        state = state or self.state
        return Vantage(state, state.seats[seat], self.rules)

    def seen_as(self, seat: str, other: str | None) -> str:
        """The GM may look at the table as any player."""
        if not other or other == seat:
            return seat
        if not self.state.seats[seat].is_gm:
            raise Refusal("forbidden", "Only the GM can view the table as someone else.")
        if other not in self.state.seats:
            raise Refusal("not_found", "There is no such seat.")
        return other

    async def view(self, seat: str) -> Json:
        return await in_worker(view, self.vantage(seat))

    async def ask(self, seat: str, query: Query) -> Json:
        return await in_worker(query.answer, self.vantage(seat))

    async def execute(self, seat: str | Seat, command: Command) -> Json:
        """Decide, store, then tell. `seat` is an id, or the whole seat for one that is joining."""
        # Shielded: a sender who hangs up must not leave an entry stored but untold.
        return await asyncio.shield(self._execute(seat, command))

    async def listen(self, listener: Listener) -> None:
        async with self._writing:
            if listener.seat not in self._sent:
                self._sent[listener.seat] = await self.view(listener.seat)
            self.listeners.append(listener)
            await listener.deliver(wire.encode(heartbeat(self.state)))
        await self._tell_presence()

    async def leave(self, listener: Listener) -> None:
        async with self._writing:
            self.listeners.remove(listener)
            self.used_at = time.monotonic()
            if listener.seat not in self.online():
                del self._sent[listener.seat]
        await self._tell_presence()

    def online(self) -> list[str]:
        return list(dict.fromkeys(listener.seat for listener in self.listeners))

    async def tell(self, texts: dict[str, str], but: Listener | None = None) -> None:
        for listener in list(self.listeners):
            if listener is not but and listener.seat in texts:
                await listener.deliver(texts[listener.seat])

    async def _tell_presence(self) -> None:
        present = list(dict.fromkeys(each.seat for each in self.listeners if each.present))
        text = wire.encode({"type": "presence", "online": present})
        await self.tell(dict.fromkeys(self.online(), text))

    async def _execute(self, seat: str | Seat, command: Command) -> Json:
        async with self._writing:
            answer, state, patches = await in_worker(self._commit, seat, command)
            self.state = state
            await self.tell(patches)
            return answer

    def _commit(self, seat: str | Seat, command: Command) -> tuple[Json, State, dict[str, str]]:
        try:
            answer, state, entry = self._append(self.state, seat, command)
        except IntegrityError:
            # The log is ahead of this room, as after a commit that failed only in reporting.
            answer, state, entry = self._append(
                store.caught_up(self.table, self.state), seat, command
            )
        return answer, state, self._patches(state, entry)

    def _append(
        self, state: State, seat: str | Seat, command: Command
    ) -> tuple[Json, State, Entry | None]:
        if command.id is None:
            raise Refusal("invalid", "id: a command needs one, so that it acts once if resent.")
        sender = state.seats[seat] if isinstance(seat, str) else seat
        if answer := store.earlier_answer(self.table, sender.id, command.id):
            if answer["seq"] > state.seq:
                state = store.caught_up(self.table, state)
            return answer, state, None
        entry = decide(state, sender, command, self.rules, chance)
        after = state.after(entry)
        store.append(self.table, entry, command.id, after)
        return entry.answer, after, entry

    def _patches(self, state: State, entry: Entry | None) -> dict[str, str]:
        patches = {}
        for seat, old in self._sent.items():
            if old["seq"] < state.seq:
                self._sent[seat] = new = view(self.vantage(seat, state))
                cues = entry.cues if entry else ()
                played = [cue.play for cue in cues if hears(state.seats[seat], cue.audience)]
                # A heartbeat from ahead makes the client fetch the whole view over HTTP.
                patches[seat] = wire.for_socket(diff(old, new) | {"cues": played}, heartbeat(state))
        return patches


def only_looking() -> Refusal:
    return Refusal("forbidden", "You are only looking. Act from your own screen.")


def heartbeat(state: State) -> Json:
    return {"type": "heartbeat", "seq": state.seq}


_rooms: dict[str, Room] = {}


async def room_of(table: str) -> Room:
    if table not in _rooms:
        _close_idle_rooms()
        _rooms.setdefault(table, Room(table, await in_worker(store.load, table)))
    room = _rooms[table]
    room.used_at = time.monotonic()
    return room


def _close_idle_rooms() -> None:
    for table, room in list(_rooms.items()):
        if not room.listeners and time.monotonic() - room.used_at > IDLE_SECONDS:
            del _rooms[table]
