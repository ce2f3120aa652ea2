"""Undo and redo: the inverse of an earlier command, appended as a new one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import Size
from combat.mat.movement.navigator import Navigator
from combat.model import Flag
from combat.refusal import Refusal
from combat.table.commands.table.gallery import only_who_has_it
from combat.table.commands.table.heroes import MakeHero
from combat.table.commands.table.journal import RemovePage
from combat.table.commands.table.rewind import Rewind
from combat.table.commands.tokens.editing import EditToken, check_sheets_open
from combat.table.commands.tokens.effects import AddCondition, RemoveCondition
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.engine.world import still_waiting
from combat.table.indexes.floors import floors_of
from combat.table.indexes.mats import grid_of, mat_of
from combat.table.indexes.seating import with_todays_players
from combat.table.indexes.sight import chart_of, is_kept
from combat.table.play.floor_upkeep import loose_ends, unfounded
from combat.table.play.placement import check_standing
from combat.table.play.sheet_changes import tell_changes
from combat.table.state.entities import Entity, Scene, Seat, Table, Token
from combat.table.state.entry import Change, Entry, Retraction
from combat.table.state.log import EVERYONE, GM, ONLOOKERS, Audience, strong
from combat.table.state.memories import Explored, Handover, Memory, chart_holding
from combat.table.state.pages import Page
from combat.table.state.pictures import Picture
from combat.table.state.state import (
    State,
    are_on,
    on_scene,
    players_on,
    scene_of,
    scenes_of,
    things_on,
)
from combat.table.state.undo_stack import History, to_redo, to_undo
from combat.table.storage import codec

_SHEET_EDITS = EditToken.label, AddCondition.label, RemoveCondition.label, MakeHero.label


class Undo(Command):
    """Take back your latest command that is not yet undone, with any answers that it asked for."""

    label = "an undo"
    for_players = True
    type: Literal["undo"] = "undo"
    anyone: Flag = Field(False, description="For the GM: the latest command of any seat.")
    skip: Flag = Field(False, description="Leave that command standing, to reach earlier ones.")

    def perform(self, draft: Draft) -> None:
        if self.anyone and not draft.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can undo what someone else did.")
        step = to_undo(draft.state.history, None if self.anyone else draft.seat)
        if not step:
            raise Refusal("invalid", "There is nothing to undo.")
        seqs = tuple(item.seq for item in step)
        if self.skip:
            if not draft.seat.is_gm:
                raise Refusal("forbidden", "Only the GM can skip a step.")
            draft.retraction = Retraction(skipped=seqs)
            return
        _check_here(draft, step)
        if not draft.seat.is_gm and any(item.gm_only for item in step):
            raise Refusal("forbidden", "That rolled dice or revealed something. Ask the GM.")
        _check_same_turn(draft, step)
        draft.undoes = step[0].seq
        draft.retraction = Retraction(struck=seqs, restored=_rewound_by(draft, step))
        inverse = [[change.inverse() for change in item.changes] for item in reversed(step)]
        _replay(draft, step, "undoes", inverse)
        _forget_unsent(draft, step)


class Redo(Command):
    """Do again what you last undid."""

    label = "a redo"
    for_players = True
    type: Literal["redo"] = "redo"

    def perform(self, draft: Draft) -> None:
        step = to_redo(draft.state.history, draft.seat)
        if not step:
            raise Refusal("invalid", "There is nothing to redo.")
        _check_here(draft, step)
        draft.redoes = step[0].seq
        seqs = tuple(item.seq for item in step)
        draft.retraction = Retraction(restored=seqs, struck=_rewound_by(draft, step))
        _replay(draft, step, "redoes", [list(item.changes) for item in step])
        _check_same_turn(draft, step)


def _check_same_turn(draft: Draft, step: History) -> None:
    if step[0].label == RemovePage.label:
        return
    if not draft.seat.is_gm and step[-1].turn != draft.state.turn_of(draft.seat.id):
        raise Refusal("not_your_turn", "That turn is over. Ask the GM.")


def _replay(draft: Draft, step: History, verb: str, stages: list[list[Change]]) -> None:
    label, changes = step[0].label, [change for stage in stages for change in stage]
    scenes = _scenes_of(draft, changes)
    if draft.table.paused:
        raise Refusal("paused", "The table is paused.")
    if not draft.seat.is_gm:
        draft.check_not_waiting()
    if label in _SHEET_EDITS:
        check_sheets_open(draft)
    looked_at = [after.scene for _, _, after in changes if isinstance(after, Seat) and after.is_gm]
    waiting = set(draft.state.pending)
    for stage in stages:
        today = list(as_of_now(draft.state, stage))
        if any(draft.state.find(change.key) != change.before for change in today):
            raise Refusal("conflict", f"Too late: something has changed since {label}.")
        draft.apply(today)
    changes = list(draft.changes())
    _check_scenes(draft, scenes)
    _check_waiting(draft, waiting, changes)
    _check_whole(draft)
    _check_places(draft, changes)
    _show(draft, [scene for scene in scenes if scene in draft.state.scenes], looked_at)
    told = strong(draft.seat.name), f" {verb} {label}"
    draft.tell(*told, kind="notice", to=_audience(draft, step, scenes))
    for _, before, after in changes if label == EditToken.label and draft.fight else ():
        if isinstance(before, Token) and isinstance(after, Token):
            tell_changes(draft, before, after)


def _entries_of(draft: Draft, step: History) -> Iterator[Entry]:
    """As they were stored, newest first."""
    seqs = {item.seq for item in step}
    earlier = codec.Earlier(draft.start)
    for record in draft.past(step[0].seq - 1):
        if record["seq"] in seqs:
            yield earlier.read_back(record)
        else:
            earlier.take_back(record)


def _rewound_by(draft: Draft, step: History) -> tuple[int, ...]:
    entries = _entries_of(draft, step) if step[0].label == Rewind.label else ()
    return tuple(seq for entry in entries if entry.retraction for seq in entry.retraction.struck)


def _forget_unsent(draft: Draft, step: History) -> None:
    """What was seen stays seen. But ground that came into sight on no screen was not seen."""
    for entry in _entries_of(draft, step) if draft.behind else ():
        state = draft.state
        had = [s for s in state.seats.values() if draft.behind.get(s.id, entry.seq) >= entry.seq]
        lasting = entry.changes[len(entry.changes) - entry.lasting :]
        standing = [change for change in lasting if state.find(change.key) == change.after]
        if any(isinstance(old, Explored | Handover) and new is None for _, old, new in lasting):
            # Charts changed hands, which is taken back whole or not at all.
            whole = all(seat.is_gm for seat in had) and len(standing) == len(lasting)
            draft.apply([change.inverse() for change in lasting if whole])
            continue
        draft.apply(
            [
                change.inverse()
                for change in standing
                if isinstance(memory := change.after, Memory)
                and not any(_reads(state, seat, memory) for seat in had)
            ]
        )


def _reads(state: State, seat: Seat, memory: Memory) -> bool:
    scene, chart = scene_of(memory), chart_holding(memory)
    return scene not in state.scenes or chart_of(state, seat.but(scene=scene)) == chart


def _scenes_of(draft: Draft, changes: Iterable[Change]) -> list[str]:
    """Where a command acted. A change to the table or its library is on no scene.

    One to a fight is on whichever of its floors the seat looks at.
    """
    things = (each for _, *sides in changes for each in reversed(sides))
    spans = (scenes_of(each) for each in things if not isinstance(each, Seat) or each.is_player)
    here = draft.seat.scene
    return list(dict.fromkeys(here if here in span else span[0] for span in spans if span))


def _check_here(draft: Draft, step: History) -> None:
    """Comes first, since any other refusal would tell of a scene that the player has left."""
    changes = (change for item in step for change in item.changes)
    if not draft.seat.is_gm and set(_scenes_of(draft, changes)) - {draft.seat.scene}:
        raise Refusal("forbidden", "That was on another scene. Ask the GM.")


def _show(draft: Draft, scenes: list[str], looked_at: list[str]) -> None:
    """Take the GM to where it happened, or off a scene that is gone."""
    state, seat = draft.state, draft.seat
    choices = scenes or [seat.scene, *looked_at, state.stage]
    if seat.scene not in scenes:
        draft.seat = seat.but(scene=next(scene for scene in choices if scene in state.scenes))
        draft.put(draft.seat)


def _audience(draft: Draft, step: History, scenes: list[str]) -> Audience:
    if not any(item.announced for item in step):
        doer = draft.state.seats.get(step[0].seat)
        return (*GM, doer.id) if doer and doer.is_player else GM
    seats, first = draft.state.seats.values(), step[0].seq
    there = [seat for seat in seats if not scenes or seat.scene in scenes]
    # A seat that was never sent the command is not told that it is gone.
    doers = {item.seat for item in step}
    told = [
        seat.id
        for seat in there
        if draft.redoes or seat.id in doers or draft.behind.get(seat.id, first) >= first
    ]
    if all(seat.is_gm or seat.id in told for seat in seats):
        return EVERYONE
    return (*GM, ONLOOKERS, *told)


def _check_scenes(draft: Draft, scenes: list[str]) -> None:
    """Nothing and nobody may be left on a scene that does not exist."""
    state = draft.state
    for scene in {*scenes, state.stage} - state.scenes.keys():
        # Memories of it are simply forgotten.
        left = any(not isinstance(thing, Memory) for thing in things_on(state, scene))
        if left or scene == state.stage or players_on(state, scene):
            raise Refusal("conflict", "Too late: that would leave something with no scene.")
    fights = [scene for fight in state.fights.values() for scene in fight.scenes]
    if any(loose_ends(state)) or any(unfounded(state)) or not state.scenes.keys() >= {*fights}:
        raise Refusal(
            "conflict", "Too late: that would leave a passage or a floor leading nowhere."
        )
    under = [scene.below for scene in state.scenes.values() if scene.below]
    if len({*fights}) < len(fights) or len({*under}) < len(under):
        raise Refusal("conflict", "Too late: another fight or floor has taken its place since.")


def _check_waiting(draft: Draft, was_waiting: set[str], changes: list[Change]) -> None:
    """An action that goes on waiting keeps its turn, and its tokens as they are."""
    keys = {change.key for change in changes}
    revived = (each for each in draft.state.pending.values() if each.id not in was_waiting)
    keys |= {("tokens", token) for pending in revived for token in pending.tokens}
    for pending in draft.state.pending.values():
        fights = (each.fight_on(pending.scene) for each in (draft.start, draft.state))
        held = {("fights", fight.id) for fight in fights if fight}
        held |= {("tokens", token) for token in pending.tokens}
        if pending.id in was_waiting and ("pending", pending.id) not in keys and keys & held:
            raise still_waiting()


def _check_whole(draft: Draft) -> None:
    state = draft.state
    present = {(token.scene, token.id) for token in state.tokens.values()}
    areas = [area for area in state.zones.values() if area.token]
    needed = {(area.scene, area.token) for area in areas if area.follows}
    needed |= {(each.scene, token) for each in state.pending.values() for token in each.tokens}
    made = all(area.token in state.tokens for area in areas)
    fought = all(are_on(state, it.scenes, it.fighters) for it in state.fights.values())
    if not (made and fought and needed <= present):
        raise Refusal("conflict", "Too late: tokens have come or gone since.")


def _check_places(draft: Draft, changes: list[Change]) -> None:
    moved: dict[str, dict[str, Token]] = defaultdict(dict)
    for _, before, after in changes:
        if isinstance(after, Scene) and isinstance(before, Scene):
            if grid_of(before) != grid_of(after):
                here = on_scene(draft.state.tokens, after.id)
                moved[after.id] |= {token.id: token for token in here}
        elif isinstance(after, Token) and _place_of(before) != _place_of(after):
            moved[after.scene][after.id] = after
    for scene, tokens in moved.items():
        with draft.on(scene):
            check_standing(draft, tokens.values())
    for _, before, after in () if draft.seat.is_gm else changes:
        if isinstance(before, Token) and isinstance(after, Token) and before.at != after.at:
            _check_way_back(draft, before, after)


def _place_of(token: Entity | None) -> tuple[str, Cell, Size, bool, str | None, int] | None:
    if not isinstance(token, Token):
        return None
    return token.scene, token.at, token.fills, token.away, token.riding, token.altitude_ft


def _check_way_back(draft: Draft, before: Token, after: Token) -> None:
    """Or undo would be a way through a door that has shut. With no creatures, it names none."""
    if before.riding and after.riding:  # it goes the way that its mount does
        return
    bare = mat_of(draft.state, after.scene)
    Navigator(bare, replace(before.creature, gait="fly")).through([after.at])


def as_of_now(state: State, changes: Iterable[Change]) -> Iterator[Change]:
    """An old command's changes, with today's values for all that undo leaves alone.

    That is names, where the GM and the spectators look, which floor a player has turned to, the
    lock, who has joined or left, what a page says, and which picture is on show.
    """
    for key, before, after in changes:
        thing = before or after
        if isinstance(thing, Seat) and not _still_plays(state, thing):
            continue
        if isinstance(thing, Memory) and not is_kept(state, chart_holding(thing)):
            continue
        if isinstance(before, Seat) and state.seats[before.id].scene in floors_of(
            state, before.scene
        ):
            before = before.but(scene=state.seats[before.id].scene)
        if isinstance(before, Page) and isinstance(after, Page) and key[1] in state.pages:
            written = state.pages[key[1]].model_dump(exclude={"readers", "party"})
            before, after = before.but(**written), after.but(**written)
        if isinstance(before, Picture | None) and isinstance(after, Picture | None):
            before, after = only_who_has_it(state, before, after)
        yield Change(key, _today(state, before), _today(state, after))


def _still_plays(state: State, seat: Seat) -> bool:
    return seat.is_player and seat.id in state.seats and state.seats[seat.id].is_player


def _today(state: State, entity: Entity | None) -> Entity | None:
    match entity:
        case Seat():
            return entity.but(name=state.seats[entity.id].name)
        case Table():
            return entity.but(locked=state.table.locked)
        case Token():
            return with_todays_players(state, entity)
    return entity
