"""What a seat may be told of a table's past. Each of these reads from disk, in a worker."""

from collections.abc import Callable
from functools import partial
from itertools import chain, islice
from typing import Annotated, TypeVar

from pydantic import Field, StringConstraints

from combat.model import Id, Json, Model
from combat.table.commands.table.rewind import Rewind, losses
from combat.table.commands.table.seats import Join, Rename
from combat.table.engine.vantage import Vantage
from combat.table.indexes.seating import seat_then
from combat.table.session import Session
from combat.table.state.entities import Seat, Token
from combat.table.state.state import State
from combat.table.storage import codec
from combat.table.views.replay import LANDMARKS, Redactor, fights_known, retold, vantage_then
from combat.table.views.transcript import as_markdown, heard
from combat.table.views.view import view
from vtt.live import rates
from vtt.live.tables import LiveTable, chance
from vtt.live.workers import in_turn
from vtt.storage import records, summaries

T = TypeVar("T")

FIGHTS_A_PAGE, ENTRIES_A_PAGE, PASSAGES_A_PAGE = 20, 500, 100
_LINES_MISSED = 50
_NO_NEWS = Join.label, Rename.label
_MOMENTS_KEPT = 4

Seq = Annotated[int, Field(ge=1, le=2**53)]


class Listing(Model):
    before: Seq | None = Field(None, description="The `earlier` of the last answer, for more.")


class Search(Listing):
    q: Annotated[str, StringConstraints(max_length=200)] = Field("", description="Words to find.")


class Stretch(Model):
    first: Seq
    last: Seq | None = Field(None, description="By default, the latest.")
    scene: Id | None = Field(None, description="For the GM: the scene to watch.")


class Moment(Model):
    at: Seq
    scene: Id | None = None


async def read_history(live: LiveTable, seat: str, job: Callable[..., T], *asked: object) -> T:
    """`job(table, vantage, *asked)`, within the seat's allowance."""
    rates.count_history_read(live.table, seat)
    return await in_turn(live.table, seat, partial(job, live.table, live.vantage(seat), *asked))


def fights(table: str, now: Vantage, asked: Listing) -> Json:
    state = now.state
    past = records.past_of(table, state.seq, records.changing(LANDMARKS))
    known = fights_known(state, now.seat.id, past(0))
    redactor, before = _redactor(table, now), asked.before or state.seq + 1
    # A fight that was begun and undone while the seat was away has no moment to show.
    wanted = (
        each
        for each in known
        if each.first < before
        and redactor.next_shown(each.first) <= each.last - (each.over and each.first < each.last)
    )
    found = list(islice(wanted, FIGHTS_A_PAGE + 1))
    page = found[:FIGHTS_A_PAGE]
    began = records.made_at(table, (each.first for each in page))
    return {
        "fights": [each._asdict() | {"at": began[each.first]} for each in page],
        "earlier": page[-1].first if len(found) > len(page) else None,
    }


def replay(table: str, now: Vantage, asked: Stretch) -> Json:
    first, end = asked.first, max(asked.first, min(asked.last or now.state.seq, now.state.seq))
    last = min(end, first + ENTRIES_A_PAGE)
    redactor = _redactor_for(table, now, first, last, with_lines=True)
    if (shown := redactor.next_shown(first)) != first:
        return replay(table, now, asked.but(first=shown))
    then = summaries.state_at(table, now.state, first)
    start = vantage_then(then, now.seat, now.rules, asked.scene)
    last = redactor.next_shown(last)
    stored = (each for _, each in records.dated(table, first, last))
    opening = codec.Earlier(then).read_back(next(stored))
    told = retold(start, chain([opening], codec.read_entries(stored, then)), redactor, asked.scene)
    return told if told["next"] or last >= end else told | {"next": last}


def rewind_losses(table: str, now: Vantage, asked: Moment) -> Json:
    """From a rewind that is decided and then thrown away."""
    past = records.past_of(table, now.state.seq)
    rewind = Rewind(to=asked.at, scene=asked.scene)
    trial = Session(now.rules, chance, now.state).decide(now.seat, rewind, past)
    return {"losses": losses(trial.changes)}


def search(table: str, now: Vantage, asked: Search) -> Json:
    """The latest lines that match, oldest first."""
    last = min(now.state.seq, (asked.before or now.state.seq + 1) - 1)
    stored = records.dated(table, 1, last, newest_first=True, only=records.WITH_LINES)
    passages = heard(now.seat, _redactor(table, now), stored, asked.q)
    found = list(islice(passages, PASSAGES_A_PAGE + 1))
    page = found[:PASSAGES_A_PAGE][::-1]
    return {
        "lines": [line | {"seq": each.seq, "at": each.at} for each in page for line in each.lines],
        "earlier": page[0].seq if len(found) > len(page) else None,
    }


def markdown(table: str, now: Vantage) -> str:
    stored = records.dated(table, 1, now.state.seq, only=records.WITH_LINES)
    return as_markdown(now.state.table.name, heard(now.seat, _redactor(table, now), stored))


def missed(table: str, now: Vantage, seen: int) -> Json | None:
    """What has been told since, and how the seat's party has fared. None if that is nothing."""
    stored = records.dated(table, seen + 1, now.state.seq, True, records.WITH_LINES)
    redactor = _redactor(table, now, seen)
    told = heard(now.seat, redactor, stored)
    passages = list(islice(told, _LINES_MISSED + 1))
    if all(each.label in _NO_NEWS for each in chain(passages, told)):
        return None
    lines = [line for each in reversed(passages) for line in each.lines]
    then = _played(summaries.state_at(table, now.state, redactor.next_shown(seen)), now.seat)
    return {
        "since": seen,
        "lines": lines[-_LINES_MISSED:],
        "more": len(lines) > _LINES_MISSED,
        "health": [
            {"name": token.name, "from": then[token.id].hp, "to": token.hp}
            for token in _played(now.state, now.seat).values()
            if token.id in then and then[token.id].hp != token.hp
        ],
    }


def _played(state: State, today: Seat) -> dict[str, Token]:
    """A player's own tokens on their scene, or for the GM, every player's."""
    seat = seat_then(state, today)
    owned = (token for token in state.tokens.values() if token.owner)
    return {t.id: t for t in owned if seat and t.obeys(seat) and (seat.is_gm or t.known_to(seat))}


def _redactor(table: str, now: Vantage, first: int = 1) -> Redactor:
    return _redactor_for(table, now, first, now.state.seq)


def _redactor_for(
    table: str, now: Vantage, first: int, last: int, with_lines: bool = False
) -> Redactor:
    """Good for these entries, and on to the next that the seat is shown.

    Unless that is the latest, it is good for their lines only if asked to be.
    """
    while True:
        told = records.dated(table, first, last, only=records.WITH_LINES) if with_lines else ()
        named = {token for _, each in told for line in codec.story_of(each) for token in line.about}
        redactor = Redactor(
            now.seat, summaries.retracting(table, first, last, now.state.seq, named)
        )
        if (shown := redactor.next_shown(last)) == last:
            return redactor
        last = shown


async def view_at(live: LiveTable, seat: str, asked: Moment) -> Json:
    """For a replay's pictures, which come a screenful at a time."""
    kept, key = live.moments, (seat, live.session.seat(seat).role, asked)
    async with live.reading_history:
        if key not in kept:
            kept[key] = await read_history(live, seat, _view_at, asked)
            if len(kept) > _MOMENTS_KEPT:
                del kept[next(iter(kept))]
        return kept[key]


def _view_at(table: str, now: Vantage, asked: Moment) -> Json:
    redactor = _redactor_for(table, now, asked.at, asked.at)
    then = redactor.state(summaries.state_at(table, now.state, redactor.next_shown(asked.at)))
    return view(vantage_then(then, now.seat, now.rules, asked.scene))
