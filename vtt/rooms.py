"""A room is a table in play: its state in memory, and the one path that writes to it."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from random import SystemRandom
from typing import NamedTuple, Protocol, TypeVar

from django.conf import settings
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
from vtt import rates, relay, store, wire
from vtt.workers import in_turn, in_worker, queue_of, to_the_end

T = TypeVar("T")

IDLE_SECONDS = 600
MAX_SOCKETS = 100  # of one seat: a hall of screens may share a spectator's
_PLAYED = 20  # of the entries that a room has missed, the latest are told one by one

chance = Chance(SystemRandom())
logger = logging.getLogger(__name__)


class Listener(Protocol):
    seat: str
    present: bool  # False for the GM looking as this seat

    async def deliver(self, text: str) -> None: ...

    async def dismiss(self) -> None:
        """Its seat or its table is gone."""


class Crowded(Refusal):
    def __init__(self) -> None:
        super().__init__("too_large", f"A seat can be open on at most {MAX_SOCKETS} screens.")


class _Step(NamedTuple):
    entry: Entry
    after: State


# What each listening seat is sent, in order.
_Patches = list[dict[str, str]]


class Room:
    def __init__(self, table: str, state: State) -> None:
        self.table = table
        self.state = state
        self.rules = rule_set(state.table.rules)
        self.commands: tuple[type[Command], ...] = (*self.rules.commands, *COMMANDS)
        self.queries: tuple[type[Query], ...] = (*self.rules.queries, *QUERIES)
        self.listeners: list[Listener] = []
        self.elsewhere: dict[str, list[str]] = {}  # the seats present at each other process
        self.used_at = time.monotonic()
        self._writing = asyncio.Lock()
        self._sent: dict[str, Json] = {}  # the view that each listening seat has

    def vantage(self, seat: str, state: State | None = None) -> Vantage:
        state = state or self.state
        return Vantage(state, _seat_at(state, seat), self.rules)

    def seen_as(self, seat: str, other: str | None) -> str:
        """The GM may look at the table as any player."""
        if not other or other == seat:
            return seat
        if not _seat_at(self.state, seat).is_gm:
            raise Refusal("forbidden", "Only the GM can view the table as someone else.")
        if other not in self.state.seats:
            raise Refusal("not_found", "There is no such seat.")
        return other

    async def view(self, seat: str) -> Json:
        return await self._look(seat, view)

    async def ask(self, seat: str, query: Query) -> Json:
        if settings.SHARED:
            await self.catch_up()  # a socket may ask before the hint of a write has come
        return await self._look(seat, query.answer)

    async def execute(self, seat: str | Seat, command: Command) -> Json:
        """Decide, store, then tell. `seat` is an id, or the whole seat for one that is joining."""
        # A sender who hangs up must not leave an entry stored but untold.
        return await to_the_end(self._execute(seat, command))

    async def listen(self, listener: Listener) -> None:
        async with self._writing:
            if sum(each.seat == listener.seat for each in self.listeners) >= MAX_SOCKETS:
                raise Crowded
            if listener.seat not in self._sent:
                self._sent[listener.seat] = await in_worker(view, self.vantage(listener.seat))
            self.listeners.append(listener)
            await listener.deliver(wire.encode(heartbeat(self.state)))
        await self._present_changed()

    async def leave(self, listener: Listener) -> None:
        async with self._writing:
            if listener in self.listeners:  # one that was dismissed is already out
                self.listeners.remove(listener)
            self.used_at = time.monotonic()
            if listener.seat not in self.online():
                self._sent.pop(listener.seat, None)
        await self._present_changed()

    async def catch_up(self) -> None:
        """Take in what other processes have done to the table, even if that was to delete it."""
        latest = await in_worker(store.latest_seq, self.table)
        if latest is None:
            await self._close()
            raise store.no_table()
        if latest > self.state.seq:
            await asyncio.shield(self._follow())

    def online(self) -> list[str]:
        return list(dict.fromkeys(listener.seat for listener in self.listeners))

    def present(self) -> list[str]:
        return list(dict.fromkeys(each.seat for each in self.listeners if each.present))

    async def tell(self, texts: dict[str, str], but: Listener | None = None) -> None:
        for listener in list(self.listeners):
            if listener is not but and listener.seat in texts:
                await listener.deliver(texts[listener.seat])

    async def tell_presence(self) -> None:
        seats = dict.fromkeys(chain(self.present(), *self.elsewhere.values()))
        text = wire.encode(
            {"type": "presence", "online": [s for s in seats if s in self.state.seats]}
        )
        await self.tell(dict.fromkeys(self.online(), text))

    async def _present_changed(self) -> None:
        relay.send(self.table, "present", seats=self.present())
        await self.tell_presence()

    async def _look(self, seat: str, job: Callable[[Vantage], T]) -> T:
        rates.count_look(self.table, seat)
        return await in_turn(self.table, seat, partial(job, self.vantage(seat)))

    async def _execute(self, seat: str | Seat, command: Command) -> Json:
        # One of each seat's commands waits for the table, so a flood holds up only its sender.
        async with queue_of((self, seat), at_once=1), self._writing:
            answer, state, patches = await in_worker(self._commit, seat, command)
            relay.send(self.table, "written")
            await self._arrive_at(state, patches)
            return answer

    async def _follow(self) -> None:
        async with self._writing:
            await self._arrive_at(*await in_worker(lambda: self._told(self._missed())))

    async def _arrive_at(self, state: State, patches: _Patches) -> None:
        self.state = state
        await self._dismiss([each for each in self.listeners if each.seat not in state.seats])
        for texts in patches:
            await self.tell(texts)

    async def _close(self) -> None:
        if _rooms.get(self.table) is self:
            del _rooms[self.table]
        async with self._writing:
            await self._dismiss(list(self.listeners))

    async def _dismiss(self, listeners: Sequence[Listener]) -> None:
        for listener in listeners:
            self.listeners.remove(listener)
            self._sent.pop(listener.seat, None)
            await listener.dismiss()

    def _commit(self, seat: str | Seat, command: Command) -> tuple[Json, State, _Patches]:
        try:
            # A refusal is never stored, so nothing else would show that it came of a stale state.
            answer, steps = self._append(self._missed() if settings.SHARED else [], seat, command)
        except IntegrityError:
            # Another process took that `seq`, or a commit of ours failed only in reporting.
            with store.holding(self.table):
                answer, steps = self._append(self._missed(), seat, command)
        return answer, *self._told(steps)

    def _missed(self) -> list[_Step]:
        state, steps = self.state, deque[_Step](maxlen=_PLAYED)
        for entry in store.entries_after(self.table, state.seq):
            state = state.after(entry)
            steps.append(_Step(entry, state))
        return list(steps)

    def _append(
        self, steps: list[_Step], seat: str | Seat, command: Command
    ) -> tuple[Json, list[_Step]]:
        if command.id is None:
            raise Refusal("invalid", "id: a command needs one, so that it acts once if resent.")
        state = steps[-1].after if steps else self.state
        sender = _seat_at(state, seat) if isinstance(seat, str) else seat
        if answer := store.earlier_answer(self.table, sender.id, command.id):
            return answer, self._missed() if answer["seq"] > state.seq else steps
        rates.count_command(self.table, sender.id)
        entry = decide(state, sender, command, self.rules, chance)
        after = state.after(entry)
        store.append(self.table, entry, command.id, after)
        return entry.answer, [*steps, _Step(entry, after)]

    def _told(self, steps: list[_Step]) -> tuple[State, _Patches]:
        return steps[-1].after if steps else self.state, [self._patches(*step) for step in steps]

    def _patches(self, entry: Entry, state: State) -> dict[str, str]:
        patches = {}
        for seat, old in self._sent.items():
            if old["seq"] < state.seq and seat in state.seats:
                try:
                    self._sent[seat] = new = view(self.vantage(seat, state))
                except Exception:
                    # The entry is stored, so its sender and the other seats must still hear.
                    logger.exception("A view failed")
                    patches[seat] = wire.encode(heartbeat(state))
                    continue
                played = [cue.play for cue in entry.cues if hears(state.seats[seat], cue.audience)]
                # A heartbeat from ahead makes the client fetch the whole view over HTTP.
                patches[seat] = wire.for_socket(diff(old, new) | {"cues": played}, heartbeat(state))
        return patches


def _seat_at(state: State, seat: str) -> Seat:
    if seat not in state.seats:
        raise Refusal("unauthorized", "The GM has removed that seat from the table.")
    return state.seats[seat]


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
    if settings.SHARED:
        await room.catch_up()
    return room


def open_rooms() -> Mapping[str, Room]:
    return _rooms


async def close_room(table: str) -> None:
    """For a table that has just been deleted: its sockets close, in every process."""
    relay.send(table, "written")
    if room := _rooms.get(table):
        with suppress(Refusal):
            await room.catch_up()


def _close_idle_rooms() -> None:
    for table, room in list(_rooms.items()):
        if not room.listeners and time.monotonic() - room.used_at > IDLE_SECONDS:
            del _rooms[table]
