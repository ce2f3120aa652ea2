"""From an export to what an import stores, in a process of its own.

Whatever the server will do with the table at once is tried here first, where a failure harms
nobody.
"""

import json
import os
import signal
import sys
import time
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from pydantic import AwareDatetime, ValidationError
from pydantic_core import from_json, to_json

from combat.dice.chance import Chance
from combat.model import Json, Model
from combat.refusal import Refusal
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
from vtt.archive import layout
from vtt.archive.layout import HISTORY, MANIFEST, PICTURES, Manifest, damaged, too_new
from vtt.archive.pictures import Claims, files_of, note_claims
from vtt.archive.unzipping import Export, not_an_export, opened
from vtt.pictures.cutting import Report
from vtt.storage.limits import MIB, too_many_bytes

ROWS = "rows"  # for each entry, a line: its time, seat and record, with tabs between
SNAPSHOT = "snapshot"


class Read(NamedTuple):
    name: str
    seats: tuple[Seat, ...]
    size: int  # of its entries


class _Line(Model):
    at: AwareDatetime
    entry: Json


class _Budget:
    def __init__(self, max_bytes: int, report: Report, timed: bool) -> None:
        self.size, self._max_bytes = 0, max_bytes
        self._report, self._timed = report, timed
        self._reported = self._began = time.process_time()

    def spend(self, size: int) -> None:
        self.size += size
        if self.size > self._max_bytes:
            raise too_many_bytes("Unpacked, an export", self._max_bytes)

    def next_step(self) -> None:
        now = time.process_time()
        allowed = layout.READER_SECONDS + layout.SECONDS_PER_MIB * self.size / MIB
        if (left := self._began + allowed - now) <= 0:
            raise too_heavy()
        if self._timed:
            # Either one ends the process.
            signal.setitimer(signal.ITIMER_PROF, left)
            signal.setitimer(signal.ITIMER_REAL, layout.STALL_SECONDS)
        if now - self._reported > 0.2:
            self._reported = now
            self._report(0)  # which is how this process learns that the server has gone


def read_apart(source: Path, folder: Path, max_bytes: int, report: Report) -> Read:
    """With limits that hold for the whole process."""
    if sys.platform == "linux":
        import resource

        # A table that needs more than this could not be played on this machine either.
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        most = max(layout.READER_BYTES, int(memory * layout.READER_SHARE))
        inherited, _ = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= inherited <= most:
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    return read_export(source, folder, max_bytes, report, timed=sys.platform != "win32")


def read_export(
    source: Path, folder: Path, max_bytes: int, report: Report, timed: bool = False
) -> Read:
    budget = _Budget(max_bytes, report, timed)
    budget.next_step()
    try:
        with opened(source, max_bytes) as export:
            manifest = _manifest_of(export)
            state, claims = _replay(export, manifest.entries, folder, budget)
            size = budget.size
            _try_out(state, budget)
            # One that the manifest lacks was already lost where the table came from.
            for picture in claims.keys() & manifest.pictures:
                (folder / PICTURES / picture).mkdir(parents=True)
                for name, content in files_of(export, picture, claims[picture]):
                    budget.next_step()
                    budget.spend(len(content))
                    (folder / PICTURES / picture / name).write_bytes(content)
        with (folder / SNAPSHOT).open("w", encoding="ascii") as snapshot:
            snapshot.writelines(codec.snapshot_in_pieces(state))
    except MemoryError:
        raise too_heavy() from None
    return Read(state.table.name, tuple(state.seats.values()), size)


def too_heavy() -> Refusal:
    return Refusal("too_large", "That export takes more memory or time to read than an import has.")


def _manifest_of(export: Export) -> Manifest:
    content = export.read(MANIFEST)
    with _blaming(MANIFEST):
        fields = json.loads(content)
    if not isinstance(fields, dict) or fields.get("format") != layout.KIND:
        raise not_an_export()
    if isinstance(fields.get("version"), int) and fields["version"] > layout.VERSION:
        raise too_new()
    with _blaming(MANIFEST):
        return Manifest.read(fields)


def _replay(export: Export, entries: int, folder: Path, budget: _Budget) -> tuple[State, Claims]:
    state, claims = State(), Claims()
    lines = enumerate(islice(export.lines(HISTORY), min(2 * entries + 10, sys.maxsize)), 1)
    with (folder / ROWS).open("w", encoding="ascii") as rows:
        for number, line in ((number, line) for number, line in lines if not line.isspace()):
            budget.next_step()
            with _blaming(f"Line {number:,} of {HISTORY}"):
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
    try:
        fields = from_json(text.removeprefix(BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        cause = str(error).replace("line 1 ", "")
        raise Refusal("invalid", f"It is not JSON: {cause}.") from None
    _check_nesting(fields)
    line = _Line.read(fields)
    versions = line.entry.get("format"), line.entry.get("rules_version", 1)
    if any(type(each) is not int or each < 1 for each in versions):
        raise Refusal("invalid", "Its format must be a whole number, 1 or more.")
    if line.entry["format"] > codec.FORMAT:
        raise _Newer()
    if isinstance(line.entry.get("changes"), dict):
        _check_nesting({"entry": codec.inflated(line.entry)})
    name = state.table.rules if state.tables else rules_named_in(line.entry)
    record = upgraded(line.entry, rules_for_new_table(name[:80]).upgrades)
    entry = codec.read_entry(record, state)
    codec.check_edits(record, entry)
    return line.at.astimezone(UTC), entry


def _check_nesting(value: object) -> None:
    level: list[Any] = [value] if isinstance(value, dict) else []
    for _ in range(layout.MAX_NESTING):
        inner = (each.values() if type(each) is dict else each for each in level)
        if not (level := [it for each in inner for it in each if type(it) in (dict, list)]):
            return
    raise Refusal("too_large", f"JSON can be nested at most {layout.MAX_NESTING} deep.")


def _try_out(state: State, budget: _Budget) -> None:
    if "table" not in state.tables:
        raise damaged("Its history makes no table.")
    rules = rules_for_new_table(state.table.rules)
    with _blaming("Its table"):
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


class _Newer(Exception):
    pass


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    """Rules and records trust their data, so any error that they raise here is the export's."""
    try:
        yield
    except MemoryError:
        raise
    except _Newer:
        raise too_new() from None
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(str(part)[:40] for part in problem["loc"])
        cause = f"{place}: {error.title}.{field}: {problem['msg'][:200]}."
        if problem["type"] == "extra_forbidden":
            raise Refusal("invalid", f"{cause} If a newer Battlemat made it, upgrade.") from None
        raise damaged(cause) from None
    except Refusal as refusal:
        raise Refusal(
            "too_large" if refusal.code == "too_large" else "invalid",
            f"That export cannot be used. {place}: {refusal.message}",
        ) from None
    except Exception as error:
        cause = f"{type(error).__name__}: {ascii(error.args[0] if error.args else '')[:120]}"
        raise damaged(f"{place} cannot be read ({cause}).") from None
