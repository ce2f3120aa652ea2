"""Taking a fight back to an earlier moment, as one more entry."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from combat.model import Id, Whole
from combat.refusal import Refusal
from combat.table.commands.dressing import check_dressing_room
from combat.table.commands.fixtures import check_fixture_room
from combat.table.commands.scenes import check_scene_room
from combat.table.commands.tokens import MAX_TOKENS, take_off
from combat.table.commands.walls import check_wall_room
from combat.table.draft import Draft
from combat.table.entities import Entity, Token
from combat.table.mats import grid_of
from combat.table.past import as_at
from combat.table.requests import Command
from combat.table.scenes import Memory, chart_holding, things_on
from combat.table.sight import is_kept
from combat.table.state import State
from combat.table.story import strong
from combat.table.travel import travel


class Rewind(Command):
    """Put a fight's scene back as it was. Other scenes, the seats and the log stay as they are."""

    label = "a rewind"
    type: Literal["rewind"] = "rewind"
    to: Annotated[Whole, Field(ge=1)] = Field(description="A `seq`, as in a replay's `turns`.")
    scene: Id | None = Field(None, description="By default, the one that you look at.")

    def perform(self, draft: Draft) -> None:
        now, scene = draft.state, self.scene or draft.seat.scene
        then = as_at(now, self.to, draft.past)
        if scene not in then.fights:
            raise Refusal("not_found", "There was no fight on that scene then.")
        draft.leave_undo_to_gm()
        _fetch_back(draft, then, scene)
        draft.drop(*_at_stake(draft.state, then, scene))
        draft.put(*(_in_todays_hands(now, thing) for thing in _at_stake(then, now, scene)))
        _reseat(draft, then, scene)
        _send_back(draft, then, scene)
        _check_room(draft)
        title = draft.rules.order.title(then.fights[scene])
        told = strong(draft.seat.name), " rewinds the fight to ", strong(title)
        draft.tell(*told, ", and all since is taken back", kind="notice", to=draft.witnesses())


def _at_stake(state: State, other: State, scene: str) -> Iterator[Entity]:
    """All that is on the scene, but for the charts that only one of the two moments has."""
    things = things_on(state, scene)
    for thing in things:
        if not isinstance(thing, Memory) or is_kept(other, chart_holding(thing)):
            yield thing
    cast = {thing.id for thing in things if isinstance(thing, Token)}
    yield from (blow for blow in state.blows.values() if blow.token in cast)


def _in_todays_hands(now: State, thing: Entity) -> Entity:
    if not isinstance(thing, Token):
        return thing
    if today := now.tokens.get(thing.id):
        return thing.but(owner=today.owner, unclaimed=today.unclaimed)
    return thing if thing.owner in now.seats else thing.but(owner=None)


def _fetch_back(draft: Draft, then: State, scene: str) -> None:
    """Those who have gone on to another scene leave it, and any fight there."""
    for old in then.tokens.values():
        token = draft.state.tokens.get(old.id)
        if token and old.scene == scene != token.scene:
            with draft.on(token.scene):
                take_off(draft, token)


def _send_back(draft: Draft, then: State, scene: str) -> None:
    """Those who have come since from another scene return to it."""
    for token in draft.start.tokens.values():
        old = then.tokens.get(token.id)
        if old and token.scene == scene != old.scene and old.scene in draft.state.scenes:
            auras = (area for area in then.areas.values() if area.follows and area.token == old.id)
            draft.put(*auras)
            at = old.at if grid_of(draft.state.scenes[old.scene]).holds(old.at) else None
            returning = old.but(owner=token.owner, unclaimed=token.unclaimed)
            travel(draft, [returning], old.scene, at)


def _reseat(draft: Draft, then: State, scene: str) -> None:
    state = draft.state
    playing = {token.owner for token in state.tokens.values() if token.scene == scene}
    for seat in state.seats.values():
        old = then.seats.get(seat.id)
        was = old.scene if old else scene if seat.id in playing else seat.scene
        if seat.is_player and scene in (was, seat.scene) and was in state.scenes:
            draft.put(seat.but(scene=was))
    table = state.table.but(settings=then.table.settings, options=then.table.options)
    if then.stage != state.stage and scene in (then.stage, state.stage):
        table = table.but(stage=then.stage if then.stage in state.scenes else scene)
    draft.seat = draft.seat.but(scene=scene)
    draft.put(table, draft.seat)


def _check_room(draft: Draft) -> None:
    draft.check_room("tokens", len(draft.state.tokens), MAX_TOKENS)
    for check in (check_scene_room, check_wall_room, check_dressing_room, check_fixture_room):
        check(draft)
