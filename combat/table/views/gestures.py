"""What a seat is pointing at. Each viewer's picture is worked out from that viewer's knowledge."""

from collections.abc import Iterable
from typing import Annotated, Literal

import shapely
from pydantic import Field

from combat.mat.board.heights import heights_along
from combat.mat.board.ruler import feet_along
from combat.model import Id, Json, Name, tidy
from combat.refusal import Refusal
from combat.table.engine.requests import Gesture, check_not_watching
from combat.table.engine.vantage import Vantage
from combat.table.indexes.explored import explored_on
from combat.table.play.aiming import hidden_at
from combat.table.play.planning import (
    EndAltitude,
    Waypoints,
    check_can_fly,
    check_can_move,
    navigator,
)
from combat.table.play.riding import team_of
from combat.table.state.entities import CellField, PointField, Seat, Token
from combat.table.views.aims import ShownAim
from combat.table.views.queries import describe_route


class Ping(Gesture):
    lasts = False
    type: Literal["ping"] = "ping"
    point: PointField

    def seen(self, maker: Vantage, viewer: Vantage) -> Json:
        return {"point": self.point}


class Ruler(Gesture):
    type: Literal["ruler"] = "ruler"
    cells: Annotated[tuple[CellField, ...], Field(min_length=2, max_length=100)]

    def seen(self, maker: Vantage, viewer: Vantage) -> Json | None:
        maker.check_on_mat(*self.cells)
        # Not the moving end: a ruler that blinked as it swept over a cell would mark that cell.
        fixed = self.cells[:-1]
        if _unknown(hidden_at(maker, fixed), viewer) or _in_fog(maker, viewer, fixed):
            return None
        mat = viewer.mat()
        feet = feet_along(mat, self.cells, heights_along(mat, self.cells))
        return {"cells": self.cells, "feet": tidy(feet)}


class Drag(Gesture):
    type: Literal["drag"] = "drag"
    token: Id
    to: CellField
    via: Waypoints = ()
    altitude_ft: EndAltitude = None

    def seen(self, maker: Vantage, viewer: Vantage) -> Json | None:
        token = maker.own_token(self.token)
        team = team_of(maker, token)
        if not maker.may_bend:
            check_can_move(maker, team)
            check_can_fly(maker, team.mount, self.altitude_ft)
        maker.check_on_mat(self.to, *self.via)
        if _unknown(token, viewer):
            return None
        # Which way it goes could tell how many points a monster has.
        counts = viewer.reads(team.mount) or team.driver.obeys(viewer.seat)
        finder = navigator(viewer, team, self.altitude_ft, counts)
        route = finder.route(self.to, self.via)
        if not token.owner and _in_fog(maker, viewer, route.cells):
            return None
        return {"token": token.id} | describe_route(viewer, finder, route)


class Aiming(ShownAim, Gesture):
    type: Literal["aim"] = "aim"
    name: Name | None = None

    def seen(self, maker: Vantage, viewer: Vantage) -> Json | None:
        caster = maker.own_token(self.token) if self.token else None
        if _unknown(caster, viewer) or _unknown(self.secret_source(maker), viewer):
            return None
        if self.centre and not caster and _in_fog(maker, viewer, [self.centre]):
            return None
        about = {"shape": self.shape, "radius_ft": self.radius_ft, "name": self.name}
        ways_out = not self.effect and viewer.rules.shows_ways_out(viewer.table)
        return (
            about
            | self.shown(viewer, spares=viewer.seat.id == maker.seat.id)
            | {"ways_out": ways_out}
        )


class Camera(Gesture):
    """What the GM's screen shows, for shared screens to follow."""

    lasts = False
    type: Literal["camera"] = "camera"
    box: tuple[PointField, PointField]

    def is_for(self, seat: Seat) -> bool:
        return not seat.is_player

    def seen(self, maker: Vantage, viewer: Vantage) -> Json | None:
        if not maker.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can lead the shared screens.")
        if viewer.chart is None:
            return {"box": self.box}
        # Where the GM looks in the fog, something is likely to be.
        explored = [each.region for each in explored_on(viewer.state, viewer.chart).values()]
        inside = shapely.intersection(explored, shapely.box(*self.box[0], *self.box[1]))
        if shapely.is_empty(inside).all():
            return None
        return {"box": shapely.total_bounds(inside).reshape(2, 2).round(2).tolist()}


class Rest(Gesture):
    """Ends a ruler, drag or aim."""

    type: Literal["rest"] = "rest"

    def seen(self, maker: Vantage, viewer: Vantage) -> None:
        return None


def _unknown(token: Token | None, viewer: Vantage) -> bool:
    return token is not None and not viewer.knows(token)


def _in_fog(maker: Vantage, viewer: Vantage, cells: Iterable[CellField]) -> bool:
    """Where the GM points in the fog, something is likely to be."""
    return maker.seat.is_gm and not all(map(viewer.sees, cells))


GESTURES: tuple[type[Gesture], ...] = (Ping, Ruler, Drag, Aiming, Camera, Rest)


def seen_by(gesture: Gesture, maker: Vantage, seats: Iterable[str]) -> dict[str, Json]:
    """Each seat's picture of a gesture, worked out once for seats that know the same."""
    check_not_watching(maker.seat)
    pictures = {maker.knowledge(): gesture.seen(maker, maker)}
    shown = {}
    # The socket of a seat that has just been removed may not have closed yet.
    for seat in filter(maker.state.seats.__contains__, seats):
        viewer = maker.of(maker.state.seats[seat])
        if not gesture.is_for(viewer.seat):
            continue
        knowledge = viewer.knowledge()
        if knowledge not in pictures and viewer.scene == maker.scene:
            try:
                pictures[knowledge] = gesture.seen(maker, viewer)
            except Refusal:
                pictures[knowledge] = None
        if picture := pictures.get(knowledge):
            shown[seat] = picture
    return shown
