"""What a moving token sees, and what each seat is shown of it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile
from math import atan2, ceil, degrees
from operator import attrgetter

from combat.mat.geometry.grid import Cell
from combat.model import Json
from combat.table.engine.draft import Draft, Glimpse
from combat.table.engine.world import Known, World
from combat.table.indexes.optics import swept_together
from combat.table.state.entities import Token
from combat.table.state.log import Audience, hears

# On a longer walk they are spread out.
_MAX_GLANCES = 24


def glance_on_the_way(draft: Draft, ways: Sequence[Sequence[Token]]) -> None:
    """For a mount and each of its riders, given at every step."""
    if draft.scene.fog != "sight" or not any(way[0].owner for way in ways):
        return
    for way in (way for way in ways if way[0].owner or way[0].light_ft):
        steps = list(pairwise(way))[:: -ceil(len(way) / _MAX_GLANCES)]
        places = [facing(draft, there, behind.at) for behind, there in reversed(steps)]
        draft.glimpses.append(Glimpse(draft.state, places, swept_together(draft.state, places)))


def facing(world: World, token: Token, came_from: Cell) -> Token:
    """A cone of light points the way that its bearer goes."""
    if token.light.angle == 360 or came_from == token.at:
        return token
    (x0, y0), (x1, y1) = world.grid.centre(came_from), world.grid.centre(token.at)
    light = token.light.but(facing=round(degrees(atan2(y1 - y0, x1 - x0))) % 360)
    return token.model_copy(update={"light": light})


def show(draft: Draft, places: Sequence[Token], play: Json) -> Audience:
    """Each seat is shown as much as it could see. Returns those who saw it all."""
    token, whole = places[0], draft.witnesses(places)
    places = [[*alike][-1] for _, alike in groupby(places, attrgetter("at"))]
    if len(places) < 2:
        return whole
    draft.cue(play | {"token": token.id, "cells": [list(place.at) for place in places]}, whole)
    parts = defaultdict(list)
    for seat in draft.state.seats.values():
        if seat.scene == token.scene and not hears(seat, whole):
            parts[_part_seen(draft.known(seat), places)].append(seat.id)
    for part, seats in parts.items():
        if len(part) > 1:
            glimpse = {"kind": "glimpse", "token": token.id, "cells": list(map(list, part))}
            draft.cue(glimpse, tuple(seats))
    return whole


def _part_seen(viewer: Known, places: Sequence[Token]) -> tuple[Cell, ...]:
    """Its arrival, or else its leaving. A token that only passes by is in no view to be drawn."""
    arrival = [place.at for place in takewhile(viewer.knows, reversed(places))]
    return tuple(reversed(arrival)) or tuple(place.at for place in takewhile(viewer.knows, places))
