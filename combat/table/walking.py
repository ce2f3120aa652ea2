"""What a walker sees on the way, and what others see of the walk."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from math import ceil

from combat.mat.grid import Cell
from combat.model import Json
from combat.table.draft import Draft
from combat.table.entities import Token
from combat.table.entry import Change
from combat.table.story import Audience, hears
from combat.table.vantage import Vantage

# On a longer walk they are spread out.
_MAX_GLANCES = 24


def glance_on_the_way(draft: Draft, token: Token, cells: Sequence[Cell]) -> None:
    if token.owner and draft.scene.fog == "sight":
        for cell in cells[1 : -1 : ceil(len(cells) / _MAX_GLANCES)]:
            step = Change((token.collection, token.id), token, token.but(at=cell))
            draft.glimpses.append(draft.state.apply([step]))


def show_walk(draft: Draft, token: Token, cells: Sequence[Cell], play: Json) -> Audience:
    """Each seat is shown as much as it could see. Returns those who saw it all."""
    places = [token.but(at=cell) for cell in cells]
    whole = draft.witnesses(places)
    draft.cue(play | {"token": token.id, "cells": list(map(list, cells))}, whole)
    parts = defaultdict(list)
    for seat in draft.state.seats.values():
        if seat.scene == token.scene and not hears(seat, whole):
            parts[_part_seen(draft.of(seat), places)].append(seat.id)
    for part, seats in parts.items():
        if len(part) > 1:
            glimpse = {"kind": "glimpse", "token": token.id, "cells": list(map(list, part))}
            draft.cue(glimpse, tuple(seats))
    return whole


def _part_seen(viewer: Vantage, places: Sequence[Token]) -> tuple[Cell, ...]:
    """Its arrival, or else its leaving. A token that only passes by is in no view to be drawn."""
    arrival = [place.at for place in takewhile(viewer.knows, reversed(places))]
    return tuple(reversed(arrival)) or tuple(place.at for place in takewhile(viewer.knows, places))
