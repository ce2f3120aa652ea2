"""Getting on and off a mount."""

from collections.abc import Callable, Collection
from typing import Literal

from pydantic import Field

from combat.mat.board.heights import band_of
from combat.mat.board.mat import Mat
from combat.mat.board.ruler import rise_between
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.size import sizes_larger
from combat.mat.movement.places import Fitting, drop_to, within_a_step
from combat.mat.movement.steps import is_pinned
from combat.model import Id, Json
from combat.refusal import Refusal
from combat.table.engine.actions import play
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import check_outside
from combat.table.engine.requests import Command
from combat.table.engine.turns import check_can_act
from combat.table.indexes.occupancy import mounts_of
from combat.table.play.movement import Movement
from combat.table.play.riding import (
    HAND_IT_OVER,
    MAX_RIDERS,
    base_of,
    is_willing,
    knows_alike,
    seated,
    set_down,
    stepped_off,
    with_riders,
)
from combat.table.state.entities import CellField, Token


class Mount(Command):
    """Get on a willing creature or a thing, at least one size larger and within a step."""

    label = "mounting"
    for_players = True
    type: Literal["mount"] = "mount"
    token: Id
    on: Id

    def perform(self, draft: Draft) -> None:
        rider, mount = draft.own_token(self.token), draft.token(self.on)
        _check_pair(draft, rider, mount)
        _check_may_act(draft, rider)
        draft.check_free(mount)
        if sizes_larger(mount.size, rider.size) < 1:
            draft.breach("invalid", f"{mount.name} is too small to carry {rider.name}.")
        if not (draft.seat.is_gm or is_willing(mount, rider)):
            draft.breach("forbidden", f"{mount.name} will not carry {rider.name}. {HAND_IT_OVER}")
        known = draft.known()
        if not rider.riding and is_pinned(known.bare_mat(), rider.creature):
            draft.breach("no_route", f"{rider.name} is stuck fast and cannot walk out.")
        if rider.climb_from and not draft.seat.is_gm:
            draft.breach("forbidden", f"{rider.name} is waiting for the GM to rule on the climb.")
        cells = draft.grid.footprint(mount.at, mount.fills)
        too_far = f"{mount.name} is not within a step of {rider.name}."
        _check_reach(draft, rider, cells, too_far)
        if (
            rise_between(*(band_of(draft.bare_mat(), it.creature) for it in (rider, mount)))
            > CELL_FT
        ):
            draft.breach("too_far", too_far, gm_only=True)
        check_outside(known, seated(rider, mount))
        if _takes_turn(draft, rider):
            draft.tell(rider, " mounts ", mount)
            draft.put(seated(draft[rider], draft[mount]).but(riding=mount.id, climb_from=None))


def _check_pair(draft: Draft, rider: Token, mount: Token) -> None:
    """What no leave can make possible."""
    faults = {
        f"{rider.name} cannot ride itself.": rider.id == mount.id,
        f"{rider.name} is already riding {mount.name}.": rider.riding == mount.id,
        f"{rider.name} is carrying {mount.name}.": rider in mounts_of(draft.state.tokens, mount),
        f"{mount.name} is down, and carries nobody.": mount.down,
        "One of them is off the mat.": rider.away or mount.away,
        f"{mount.name} is hidden, and {rider.name} would give it away. Reveal it first.": (
            mount.hidden and not (rider.hidden and knows_alike(mount, rider))
        ),
    }
    if fault := next((text for text, holds in faults.items() if holds), None):
        raise Refusal("invalid", fault)
    if len(with_riders(draft, [base_of(draft, mount), rider])) > 1 + MAX_RIDERS:
        raise Refusal("too_large", f"A mount carries at most {MAX_RIDERS}.")


class Dismount(Command):
    """Get off, onto a free place within a step of the mount. In the air, only a flyer stays up."""

    label = "dismounting"
    for_players = True
    type: Literal["dismount"] = "dismount"
    token: Id
    to: CellField | None = Field(None, description="Left out, the nearest free place.")

    def perform(self, draft: Draft) -> Json:
        rider, known = draft.own_token(self.token), draft.known()
        if rider.riding is None:
            raise Refusal("invalid", f"{rider.name} is not riding.")
        draft.check_on_mat(self.to)
        _check_may_act(draft, rider)
        to = self.to or set_down(known, rider).at
        landed = stepped_off(mat := known.mat(), rider, to)
        cells = mat.cells_of(landed.creature)
        if not all(map(mat.grid.holds, cells)):
            raise Refusal("invalid", f"{rider.name} would hang over the edge of the map.")
        unfit = f"{rider.name} does not fit there."
        _check_ground(draft, lambda each: Fitting(each, rider.creature).suits(to), unfit)
        _check_reach(draft, rider, cells, "That place is not within a step of the mount.")
        if not rider.altitude_ft:
            edge = "That place is over an edge."
            _check_ground(draft, lambda each: not drop_to(each, rider.creature, cells), edge)
        if other := mat.holder_of(cells, landed.creature):
            crowded = f"There is no free place for {rider.name} beside its mount."
            draft.breach("occupied", f"{other.name} is already there." if self.to else crowded)
        check_outside(known, landed)
        known.check_unclaimed(landed)
        if _takes_turn(draft, rider):
            if landed.altitude_ft:
                draft.tell(rider, " dismounts in the air")
            leap = Movement(token=rider.id, cells=(rider.at, to), cause="dive", direct=True)
            play(draft, [leap.but(heedless=other is not None)])
            if (now := draft.find(rider.id)) and now.riding and not draft.waiting:
                draft.leave_undo_to_gm()
                draft.tell(now, " is stopped by something unseen")
            elif now and not landed.altitude_ft:
                draft.tell(now, " dismounts")
        return {"at": list((draft.find(rider.id) or rider).at)}


def _check_may_act(draft: Draft, rider: Token) -> None:
    known = draft.known()
    check_can_act(known, rider)
    known.rules.check_move(known, rider)
    for each in filter(known.knows, with_riders(draft, [rider])):
        draft.check_free(each)


def _takes_turn(draft: Draft, rider: Token) -> bool:
    return not draft.fights(rider) or draft.rules.order.take(draft, rider)


def _check_reach(draft: Draft, rider: Token, cells: Collection[Cell], message: str) -> None:
    """Only the GM's goes further, or a player would pass traps and probe the dark for nothing."""

    def near(mat: Mat) -> bool:
        return not within_a_step(mat, rider.creature).isdisjoint(cells)

    if near(draft.known().bare_mat()):
        _check_ground(draft, near, message)
    else:
        draft.breach("too_far", message, gm_only=True)


def _check_ground(draft: Draft, allows: Callable[[Mat], bool], message: str) -> None:
    """Only the GM gets past walls and ground, whether or not the seat has seen them."""
    if not (allows(draft.known().bare_mat()) and allows(draft.bare_mat())):
        draft.breach("no_route", message, gm_only=True)
