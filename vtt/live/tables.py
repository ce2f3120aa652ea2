"""A table in play: its state in memory, and the one path that writes to it."""

import asyncio
import gc
import time
from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import replace
from functools import partial
from itertools import chain
from random import SystemRandom
from typing import Protocol, TypeVar

from django.conf import settings
from django.db import IntegrityError

from combat.dice.chance import Chance
from combat.model import Json
from combat.refusal import Refusal, objection
from combat.rules import rules_of_table
from combat.table.commands.table.seats import check_founder
from combat.table.engine.requests import Command, Query
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.session import Session
from combat.table.state.entities import Seat
from combat.table.state.state import State
from combat.table.storage import codec
from combat.table.views.view import view
from vtt.live import interpreter, rates, relay, wire, workers
from vtt.live.broadcast import Step, Told, heartbeat, shared_view, told
from vtt.live.workers import in_turn, in_worker
from vtt.models import SeatKey
from vtt.storage import sent, store, summaries
from vtt.storage.records import no_table, past_of

T = TypeVar("T")

IDLE_SECONDS = 600
MAX_SOCKETS = 100  # of one seat: a hall of screens may share a spectator's
_PLAYED = 20  # of the entries that a live table has missed, the latest are told one by one

chance = Chance(SystemRandom())


class Listener(Protocol):
    seat: str
    key: str  # that it came by
    present: bool  # False for a GM looking as this seat
    holder: str  # the seat that its key opens

    async def deliver(self, text: str) -> None: ...

    async def dismiss(self) -> None:
        """Its key, its seat or its table is gone, or its right to look as that seat."""


class Crowded(Refusal):
    def __init__(self) -> None:
        super().__init__("too_large", f"A seat can be open on at most {MAX_SOCKETS} screens.")


class LiveTable:
    def __init__(self, table: str, state: State) -> None:
        self.table = table
        self.session = Session(rules_of_table(state.table.rules), chance, state)
        self.listeners: list[Listener] = []
        self.elsewhere: dict[str, list[str]] = {}  # the seats present at each other process
        self.used_at = time.monotonic()
        self.moments: dict[Hashable, Json] = {}  # a few views of the past, for replays' pictures
        self.reading_history = asyncio.Lock()
        self._writing = asyncio.Lock()
        self._sent: dict[str, Json] = {}  # the view that each listening seat has
        self._snapshotting = False

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def rules(self) -> RuleSet:
        return self.session.rules

    def vantage(self, seat: str, state: State | None = None) -> Vantage:
        return (replace(self.session, state=state) if state else self.session).known(seat)

    def check_gm(self, seat: str, deed: str) -> None:
        if not self.session.seat(seat).is_gm:
            raise Refusal("forbidden", f"Only the GM can {deed}.")

    def check_founder(self, seat: str, deed: str) -> None:
        self.check_gm(seat, deed)
        check_founder(self.state, seat, deed)

    def seen_as(self, seat: str, other: str | None) -> str:
        """A GM may look at the table as any player."""
        if not other or other == seat:
            return seat
        self.check_gm(seat, "view the table as someone else")
        if other not in self.state.seats:
            raise Refusal("not_found", "There is no such seat.")
        if self.state.seats[other].is_gm:
            raise Refusal("forbidden", "Nobody can view the table as another GM.")
        return other

    async def view(self, seat: str) -> Json:
        return await self._look(seat, view)

    async def note_sent(self, seat: str, seq: int) -> None:
        if seat in self.state.seats and not self.state.seats[seat].is_gm:
            with suppress(Refusal):  # a full disk need not keep anyone from their table
                await in_worker(sent.note, self.table, seat, seq)

    async def ask(self, seat: str, query: Query) -> Json:
        if settings.SHARED:
            await self.catch_up()  # a socket may ask before the hint of a write has come
        return await self._look(seat, query.answer)

    async def execute(self, seat: str | Seat, command: Command) -> Json:
        """Decide, store, then tell. `seat` is an id, or the whole seat for one that is joining."""
        # A sender who hangs up must not leave an entry stored but untold.
        return await workers.to_the_end(self._execute(seat, command))

    async def listen(self, listener: Listener) -> None:
        async with self._writing:
            if sum(each.seat == listener.seat for each in self.listeners) >= MAX_SOCKETS:
                raise Crowded
            if not listener.present:
                self.seen_as(listener.holder, listener.seat)  # a role may have changed meanwhile
            vantage = self.vantage(listener.seat)
            shown = shared_view(self.state, self._sent, vantage.seat)
            self._sent[listener.seat] = shown or await in_worker(view, vantage)
            self.listeners.append(listener)
            await listener.deliver(wire.encode(heartbeat(self.state)))
        await self._present_changed()

    async def leave(self, listener: Listener) -> None:
        async with self._writing:
            if listener in self.listeners:  # one that was dismissed is already out
                self.listeners.remove(listener)
                if listener.present and listener.seat not in self.present():
                    await self.note_sent(listener.seat, self.state.seq)
            self.used_at = time.monotonic()
            if listener.seat not in self.online():
                self._sent.pop(listener.seat, None)
        await self._present_changed()

    async def catch_up(self) -> None:
        """Take in what other processes have done to the table, even if that was to delete it."""
        latest = await in_worker(store.latest_seq, self.table)
        if latest is None:
            await self._close()
            raise no_table()
        if latest > self.state.seq:
            await asyncio.shield(self._follow())

    async def check_keys(self) -> None:
        """Shut out the sockets whose key has been replaced."""
        listeners = list(self.listeners)
        valid = SeatKey.objects.filter(table_id=self.table).values_list("key", flat=True)
        keys = await in_worker(set, valid)
        if stale := [each for each in listeners if each.key not in keys]:
            async with self._writing:
                await self._dismiss([each for each in stale if each in self.listeners])

    def online(self) -> list[str]:
        return list(dict.fromkeys(listener.seat for listener in self.listeners))

    def present(self) -> list[str]:
        return list(dict.fromkeys(each.seat for each in self.listeners if each.present))

    async def tell(self, texts: dict[str, str], but: Listener | None = None) -> None:
        for listener in list(self.listeners):
            if listener is not but and listener.seat in texts:
                await listener.deliver(texts[listener.seat])

    async def tell_seat(self, seat: str, message: Json) -> None:
        """On all its sockets, in every process."""
        texts = {seat: wire.encode(message)}
        relay.send(self.table, "tell", texts=texts)
        await self.tell(texts)

    async def tell_presence(self) -> None:
        seats = dict.fromkeys(chain(self.present(), *self.elsewhere.values()))
        online = [seat for seat in seats if seat in self.state.seats]
        text = wire.encode({"type": "presence", "online": online})
        await self.tell(dict.fromkeys(self.online(), text))

    async def _present_changed(self) -> None:
        relay.send(self.table, "present", seats=self.present())
        await self.tell_presence()

    async def _look(self, seat: str, job: Callable[[Vantage], T]) -> T:
        rates.count_look(self.table, seat)
        return await in_turn(self.table, seat, partial(job, self.vantage(seat)))

    async def _execute(self, seat: str | Seat, command: Command) -> Json:
        # One of each seat's commands waits for the table, so a flood holds up only its sender.
        async with workers.queue_of((self, seat), at_once=1), self._writing:
            answer, news = await in_worker(self._commit, seat, command)
            relay.send(self.table, "written")
            await self._arrive_at(news)
            if store.owes_snapshot(self.state) and not self._snapshotting:
                self._snapshotting = True
                workers.in_background(self._snapshot(self.state))
            if self.state.seq % summaries.SHORTEST == 0:
                workers.in_background(self._keep_summaries(self.state))
            return answer

    async def _snapshot(self, state: State) -> None:
        try:
            text = "".join(await workers.in_spare_time(codec.snapshot_in_pieces(state)))
            with suppress(Refusal):  # the log has it all, so the table only opens more slowly
                await in_worker(store.keep_snapshot, self.table, text)
        finally:
            self._snapshotting = False

    async def _keep_summaries(self, state: State) -> None:
        with suppress(Refusal):  # the first replay that needs them makes them
            await in_worker(summaries.keep_latest, self.table, state)

    async def _follow(self) -> None:
        async with self._writing:
            await self._arrive_at(await in_worker(lambda: self._told(self._missed())))

    async def _arrive_at(self, news: Told) -> None:
        before = self.state, self._sent
        self.session, self._sent = replace(self.session, state=news.state), dict(news.shown)
        await self._dismiss([each for each in self.listeners if not self._may_listen(each)])
        for texts in news.patches:
            await self.tell(texts)
        del before  # only now, since it takes time to free

    def _may_listen(self, listener: Listener) -> bool:
        if listener.present:
            return listener.seat in self.state.seats
        return not objection(self.seen_as, listener.holder, listener.seat)

    async def _close(self) -> None:
        if _live_tables.get(self.table) is self:
            del _live_tables[self.table]
        async with self._writing:
            await self._dismiss(list(self.listeners))

    async def _dismiss(self, listeners: Sequence[Listener]) -> None:
        for listener in listeners:
            self.listeners.remove(listener)
            if listener.seat not in self.online():
                self._sent.pop(listener.seat, None)
            await listener.dismiss()

    def _commit(self, seat: str | Seat, command: Command) -> tuple[Json, Told]:
        try:
            # A refusal is never stored, so nothing else would show that it came of a stale state.
            answer, news = self._append(self._missed() if settings.SHARED else [], seat, command)
        except IntegrityError:
            # Another process took that `seq`, or a commit of ours failed only in reporting.
            with store.holding(self.table):
                answer, news = self._append(self._missed(), seat, command)
        return answer, news()

    def _missed(self) -> list[Step]:
        state, steps = self.state, deque[Step](maxlen=_PLAYED)
        for entry in store.entries_after(self.table, state):
            state = state.after(entry)
            steps.append(Step(entry, state))
        return list(steps)

    def _append(
        self, steps: list[Step], seat: str | Seat, command: Command
    ) -> tuple[Json, Callable[[], Told]]:
        if command.id is None:
            raise Refusal("invalid", "id: a command needs one, so that it acts once if resent.")
        state = steps[-1].after if steps else self.state
        session = replace(self.session, state=state)
        sender = session.seat(seat) if isinstance(seat, str) else seat
        if answer := store.earlier_answer(self.table, sender.id, command.id):
            steps = self._missed() if answer["seq"] > state.seq else steps
            return answer, partial(self._told, steps)
        rates.count_command(self.table, sender.id)
        past = past_of(self.table, state.seq)
        entry = session.decide(sender, command, past, partial(self._behind, state))
        after = state.after(entry)
        with store.appending(self.table, entry, command.id, after):
            # The patches are built while the disk syncs, and sent only once it has.
            steps = [*steps, Step(entry, after)]
            return entry.answer, workers.meanwhile(partial(self._told, steps))

    def _behind(self, state: State) -> dict[str, int]:
        gms = (seat.id for seat in state.seats.values() if seat.is_gm)
        here = {*gms, *self.present(), *chain(*list(self.elsewhere.values()))}
        return sent.behind(self.table, state.seq, here)

    def _told(self, steps: list[Step]) -> Told:
        return told(self.state, self._sent, steps, lambda *whose: view(self.vantage(*whose)))


def only_looking() -> Refusal:
    return Refusal("forbidden", "You are only looking. Act from your own screen.")


_live_tables: dict[str, LiveTable] = {}


async def live_table(table: str) -> LiveTable:
    if table not in _live_tables:
        opened = LiveTable(table, await in_worker(store.load, table))
        if _live_tables.setdefault(table, opened) is opened:
            interpreter.collect_for(len(_live_tables))
            _close_if_idle(table)
    live = _live_tables[table]
    live.used_at = time.monotonic()
    if settings.SHARED:
        await live.catch_up()
    return live


def live_tables() -> Mapping[str, LiveTable]:
    return _live_tables


async def close_table(table: str) -> None:
    """For a table that has just been deleted: its sockets close, in every process."""
    relay.send(table, "written")
    if live := _live_tables.get(table):
        with suppress(Refusal):
            await live.catch_up()


def _close_if_idle(table: str) -> None:
    """Or else look again when it could be."""
    if (live := _live_tables.get(table)) is None:
        return
    idle = 0 if live.listeners else time.monotonic() - live.used_at
    loop = asyncio.get_running_loop()
    if idle < IDLE_SECONDS:
        # In a context of its own, or it would keep the request that opened the live table.
        loop.call_later(IDLE_SECONDS - idle, _close_if_idle, table, context=Context())
        return
    del _live_tables[table]
    interpreter.collect_for(len(_live_tables))
    if not _live_tables:
        loop.call_soon(gc.collect)  # nobody waits, and a server at rest never collects by itself
