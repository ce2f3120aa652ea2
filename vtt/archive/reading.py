"""From an export to what an import stores, in a process of its own.

Whatever the server will do with the table at once is tried here first, where a failure harms
nobody.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from pydantic import AwareDatetime
from pydantic_core import to_json

from combat.dice.chance import Chance
from combat.model import Json, Model
from combat.rules import rules_for_new_table
from combat.table.checks.integrity import check_entry, check_state
from combat.table.checks.totals import check_counts
from combat.table.commands.table.chat import NoteExport
from combat.table.engine.vantage import Vantage
from combat.table.session import Session
from combat.table.state.entities import Chunk, Entity, Seat, Wall
from combat.table.state.entry import Change, Entry
from combat.table.state.memories import Memory
from combat.table.state.state import State, entities_of, scene_of
from combat.table.state.zones import Zone
from combat.table.storage import codec
from combat.table.storage.upgrades import rules_named_in, upgraded
from combat.table.views.view import view
from vtt.archive.guarded import (
    Budget,
    blaming,
    check_nesting,
    check_versions,
    limit_memory,
    manifest_of,
    parsed,
    too_heavy,
    unpack_pictures,
)
from vtt.archive.layout import HISTORY, Manifest, damaged
from vtt.archive.pictures import Claims, note_claims
from vtt.archive.unzipping import Export, opened
from vtt.pictures.cutting import Report

ROWS = "rows"  # for each entry, a line: its time, seat and record, with tabs between
SNAPSHOT = "snapshot"


class Read(NamedTuple):
    name: str
    seats: tuple[Seat, ...]
    size: int  # of its entries


class _Line(Model):
    at: AwareDatetime
    entry: Json


def read_apart(source: Path, folder: Path, max_bytes: int, report: Report) -> Read:
    """With limits that hold for the whole process."""
    limit_memory()
    return read_export(source, folder, max_bytes, report, timed=sys.platform != "win32")


def read_export(
    source: Path, folder: Path, max_bytes: int, report: Report, timed: bool = False
) -> Read:
    budget = Budget(max_bytes, report, timed)
    budget.next_step()
    try:
        with opened(source, max_bytes) as export:
            manifest = manifest_of(export, Manifest)
            state, claims = _replay(export, manifest.entries, folder, budget)
            size = budget.size
            _try_out(state, budget)
            unpack_pictures(export, claims, {it: it for it in manifest.pictures}, folder, budget)
        with (folder / SNAPSHOT).open("w", encoding="ascii") as snapshot:
            snapshot.writelines(codec.snapshot_in_pieces(state))
    except MemoryError:
        raise too_heavy() from None
    return Read(state.table.name, tuple(state.seats.values()), size)


def _replay(export: Export, entries: int, folder: Path, budget: Budget) -> tuple[State, Claims]:
    state, claims = State(), Claims()
    lines = enumerate(islice(export.lines(HISTORY), min(2 * entries + 10, sys.maxsize)), 1)
    with (folder / ROWS).open("w", encoding="ascii") as rows:
        for number, line in ((number, line) for number, line in lines if not line.isspace()):
            budget.next_step()
            with blaming(f"Line {number:,} of {HISTORY}"):
                made_at, entry = _read_line(line, state)
                check_entry(state, entry)
                note_claims(claims, entry)
                before, state = state, state.after(entry)
                check_counts(state, before)
                text = codec.entry_text(entry)
            budget.spend(len(text))
            rows.write(f"{made_at.isoformat()}\t{entry.seat}\t{text}\n")
    if state.seq != entries:
        raise damaged(f"It should have {entries:,} entries, and has {state.seq:,}.")
    return state, claims


def _read_line(text: bytes, state: State) -> tuple[datetime, Entry]:
    line = _Line.read(parsed(text))
    check_versions(line.entry)
    if isinstance(line.entry.get("changes"), dict):
        check_nesting({"entry": codec.inflated(line.entry)})
    name = state.table.rules if state.tables else rules_named_in(line.entry)
    record = upgraded(line.entry, rules_for_new_table(name[:80]).upgrades)
    entry = codec.read_entry(record, state)
    codec.check_edits(record, entry)
    return line.at.astimezone(UTC), entry


def _try_out(state: State, budget: Budget) -> None:
    if "table" not in state.tables:
        raise damaged("Its history makes no table.")
    rules = rules_for_new_table(state.table.rules)
    with blaming("Its table"):
        check_state(state, rules)
        gm = next(seat for seat in state.seats.values() if seat.is_gm)
        for scene, part in _scene_by_scene(state):
            newcomer = Seat(id="", name="", role="player", scene=scene)
            here = (seat for seat in state.seats.values() if seat.scene == scene and seat is not gm)
            for seat in (gm.but(scene=scene), newcomer, *here):
                budget.next_step()
                to_json(view(Vantage(part, seat, rules)))
        budget.next_step()
        Session(rules, Chance(Random()), state).decide(gm, NoteExport())


def _scene_by_scene(state: State) -> Iterator[tuple[str, State]]:
    """Each without the others' maps, so that what is worked out for it is soon let go."""
    maps: dict[str | None, list[Entity]] = defaultdict(list)
    for entity in entities_of(state):
        on_a_map = isinstance(entity, Chunk | Wall | Memory)
        # An area's size is within bounds, and laying out a large one would show nothing more.
        if isinstance(entity, Zone) and (outline := entity.outline):
            entity = entity.but(outline=outline.but(radius_ft=min(outline.radius_ft, 5)))
        maps[scene_of(entity) if on_a_map else None].append(entity)
    bare = _with(
        State(state.seq, state.rules_version, log=state.log, history=state.history), maps[None]
    )
    for scene in state.scenes:
        yield scene, _with(bare, maps[scene])


def _with(state: State, entities: list[Entity]) -> State:
    return state.apply(Change((each.collection, each.id), None, each) for each in entities)
