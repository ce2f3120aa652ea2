"""What each listening seat has been shown, and the patches that bring it up to date."""

import logging
from collections.abc import Callable, Mapping
from typing import NamedTuple

from pydantic_core import to_json

from combat.model import Json
from combat.table.state.entities import Seat
from combat.table.state.entry import Entry
from combat.table.state.log import LOG_LINES, Log, hears
from combat.table.state.state import State
from combat.table.views.patch import changes_to, touched
from vtt.live import wire

# By seat. Spectators see alike but for `you` and their logs, so they all have the first one's view.
Shown = Mapping[str, Json]
Look = Callable[[str, State], Json]

# What `patch.diff` gives, with the cues.
_PATCH = b'{"type":"patch","from":%d,"to":%d,"changes":[%b],"log":%b,"cues":%b}'

logger = logging.getLogger(__name__)


class Step(NamedTuple):
    entry: Entry
    after: State


class Told(NamedTuple):
    state: State
    shown: Shown
    patches: list[dict[str, str]]  # for each step, what each seat is sent


def shared_view(state: State, shown: Shown, seat: Seat) -> Json | None:
    """One that a seat can start from, if there is one."""
    alike = (view for view in shown.values() if view["you"]["role"] == seat.role == "spectator")
    return shown.get(seat.id) or next((view for view in alike if view["seq"] == state.seq), None)


def told(state: State, shown: Shown, steps: list[Step], look: Look) -> Told:
    """This changes nothing, so it can run before the steps are known to be stored."""
    shown, patches = dict(shown), []
    for step in steps:
        patches.append(_patches(state, shown, step, look))
        state = step.after
    return Told(state, shown, patches)


def heartbeat(state: State) -> Json:
    return {"type": "heartbeat", "seq": state.seq}


class _Sections:
    """Seats that know the same share their sections, so each is compared and encoded once."""

    def __init__(self) -> None:
        # With the two sides, since an id is only good while its object lasts.
        self._encoded: dict[tuple[str, int, int], tuple[bytes, object, object]] = {}

    def changes(self, old: Json, new: Json) -> list[bytes]:
        """Each item has one section's, with commas between them."""
        found = []
        for name in touched(old, new):
            before, after = old[name], new[name]
            key = name, id(before), id(after)
            if key not in self._encoded:
                self._encoded[key] = to_json(changes_to(name, before, after))[1:-1], before, after
            if encoded := self._encoded[key][0]:
                found.append(encoded)
        return found


def _patches(before: State, shown: dict[str, Json], step: Step, look: Look) -> dict[str, str]:
    entry, state = step
    lines = Log.of(state.log).since(Log.of(before.log))
    # A heartbeat from ahead makes the client fetch the whole view over HTTP.
    instead = heartbeat(state)
    texts: dict[str, str] = {}
    sections = _Sections()
    for old, seats in _by_view(state, shown):
        try:
            new = look(seats[0].id, state)
        except Exception:
            # The entry is stored, so its sender and the other seats must still hear.
            logger.exception("A view failed")
            texts |= {seat.id: wire.encode(instead) for seat in seats}
            continue
        if old["you"]["role"] != new["you"]["role"]:
            # Its log is another's from the first line on, which no patch can say.
            shown[seats[0].id], texts[seats[0].id] = new, wire.encode(instead)
            continue
        if seats[0].is_spectator:
            new = new | {"you": old["you"], "struck": old["struck"]}  # the first may have left
        changes, last = sections.changes(old, new), None
        for seat in seats:
            log = [ln.shown(seat) for ln in lines if ln.reaches(seat)][-LOG_LINES:]
            cues = [cue.play for cue in entry.cues if hears(seat, cue.audience)]
            own = []
            if seat.is_spectator:
                was, now = (Log.of(each.log).struck(seat) for each in (before, state))
                own = [to_json(["struck", None, now])] * (was != now)
            if (log, cues, own) != last:
                patch = _PATCH % (
                    old["seq"],
                    new["seq"],
                    b",".join(changes + own),
                    to_json(log),
                    to_json(cues),
                )
                text, last = wire.if_it_fits(patch, instead), (log, cues, own)
            rewritten = entry.retraction and _log_rewritten(before, state, seat, log)
            shown[seat.id], texts[seat.id] = new, wire.encode(instead) if rewritten else text
    return texts


def _log_rewritten(before: State, after: State, seat: Seat, added: list[Json]) -> bool:
    """As when a redo gives a seat lines that it never had. A patch can only add to the end."""
    old, new = (Log.of(state.log).shown(seat) for state in (before, after))
    return (old + added)[-LOG_LINES:] != new


def _by_view(state: State, shown: Shown) -> list[tuple[Json, list[Seat]]]:
    groups: dict[int, tuple[Json, list[Seat]]] = {}
    for seat, view in shown.items():
        if view["seq"] < state.seq and seat in state.seats:
            groups.setdefault(id(view), (view, []))[1].append(state.seats[seat])
    return list(groups.values())
