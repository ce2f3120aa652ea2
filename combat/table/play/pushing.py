"""Pushes: a rule set's knockback, and a shove under any rules, for which the mat has no roll."""

from collections.abc import Iterator
from operator import mul
from typing import Annotated

from pydantic import Field

from combat.mat.board.heights import ground_ft
from combat.mat.board.terrain import Altitude
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.points import Point
from combat.mat.movement.places import leaps_from
from combat.mat.movement.throws import Throw
from combat.model import Id, Json, Model
from combat.refusal import Refusal
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.steps import Ask, Replies, Step
from combat.table.engine.vantage import Vantage
from combat.table.engine.widgets import Offer, choice
from combat.table.engine.world import Known, World
from combat.table.play.movement import Movement, on_foot
from combat.table.play.open_air import flies, ground_beneath
from combat.table.state.entities import CellField, Token


def push(truth: Truth, token: Token, toward: Point, far: int, blow: str | None = None) -> Movement:
    """In a straight line of so many cells, until something stops it or it goes over an edge.

    A rider is knocked off the far side of its mount, if there is room for that.
    """
    mat, grid = truth.mat(), truth.grid

    def lead(cell: Cell) -> float:
        return round(sum(map(mul, grid.centre(cell), toward)), 6)

    start = max(leaps_from(mat, token.creature), key=lead, default=token.at)
    spots = Throw(mat, on_foot(mat, token, start).creature, flies(truth, token)).toward(toward, far)
    return Movement(token=token.id, cells=tuple(at for at, _ in spots), cause="push", blow=blow)


def bearing(world: World, source: Token, target: Token) -> Point:
    grid = world.grid
    (x0, y0), (x1, y1) = (grid.middle(grid.footprint(t.at, t.fills)) for t in (source, target))
    return x1 - x0, y1 - y0


class Pushing(Model):
    token: Id
    by: Id | None = Field(None, description="Who pushes. It goes straight away from them.")
    toward: CellField | None = Field(None, description="It goes this way instead.")
    feet: Annotated[Altitude, Field(ge=CELL_FT)] = CELL_FT

    def way(self, world: World) -> Point:
        token, pusher = world.token(self.token), world.own_token(self.by) if self.by else None
        world.check_on_mat(self.toward)
        if token.away:
            raise Refusal("invalid", f"{token.name} is off the mat.")
        if self.toward:
            way = bearing(world, token, token.but(at=self.toward, size="medium", space=None))
        elif pusher:
            way = bearing(world, pusher, token)
        else:
            raise Refusal("invalid", "Say who pushes, with `by`, or which way, with `toward`.")
        if not any(round(part, 6) for part in way):
            raise Refusal("invalid", f"toward: give a cell to one side of {token.name}.")
        return way


def outlook(known: Known, token: Token, way: Point, feet: int) -> Json:
    """Where a push would take it, on what the seat knows, and how far it would fall."""
    mat, aloft = known.mat(), flies(known, token)
    spots = Throw(mat, token.creature.on_foot, aloft).toward(way, feet // CELL_FT)
    at, altitude = spots[-1]
    falls = len(spots) > 1 and not aloft and ground_ft(mat, at) is not None
    assert isinstance(known, Vantage)
    fall = max(0, altitude - ground_beneath(known, mat.grid.footprint(at, token.size))) * falls
    return {"cells": [cell for cell, _ in spots], "fall_ft": fall}


class Shove(Step):
    tag = "core.shove"
    token: str | None  # who pushes
    target: str
    way: Point
    feet: int
    ruled: bool  # the GM says whether it works

    def asks(self, draft: Draft) -> list[Ask]:
        return [Ask("push", self.target, for_gm=True)] if self.ruled else []

    def title(self, known: Known) -> str:
        return f"{known[self.token or ''].name} pushes {known[self.target].name}"

    def offer(self, known: Known, token: str) -> Offer:
        feet = outlook(known, known[token], self.way, self.feet)["fall_ft"]
        works = choice("It works", "accept", f"a fall of {known.distance(feet)}" if feet else "")
        return Offer(
            text="Name the roll, then rule on it.",
            choices=(works, choice("It fails", "decline", best=True)),
        )

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        target, pusher = draft[self.target], draft.find(self.token)
        deed = (pusher, " pushes ", target) if pusher else (target, " is pushed")
        if self.ruled and replies[self.target].choice == "decline":
            draft.tell(*deed, ", and fails")
            return
        shove = push(draft, target, self.way, self.feet // CELL_FT)
        far = shove.reach(draft) * CELL_FT
        draft.tell(*deed, f" {draft.distance(far)}" if far else ", but something is in the way")
        yield shove
