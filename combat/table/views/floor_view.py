"""Passages, the floors that a seat can turn to, and the tokens that it knows on them."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from combat.model import Flag, Json
from combat.table.engine.prompts import may_answer
from combat.table.engine.requests import Query
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Known
from combat.table.indexes.floors import (
    floors_of,
    has_floors,
    own_elsewhere,
    storeys_of,
)
from combat.table.play.open_air import known_beneath
from combat.table.state.entities import Scene, Token
from combat.table.state.passages import Passage
from combat.table.views.area_view import areas_view
from combat.table.views.map_view import map_view
from combat.table.views.token_view import TokenViews

_ONE_FLOOR: Json = {"floors": [], "elsewhere": {}}
_NONE: Json = {}
_PIECE = ["name", "at", "cells", "size", "span", "side", "icon", "picture", "gait", "altitude_ft"]
_PIECE += ["thing", "hidden", "health"]


def passages_view(vantage: Vantage) -> Json:
    ends, seat = vantage.state.passages, vantage.seat
    if not ends:
        return _NONE
    shown = ends.derive(_shown, seat.scene, seat.is_gm)
    return {end.id: shown[end.id] for end in vantage.passages()}


def _shown(ends: Iterable[Passage], scene: str, gm: bool) -> dict[str, Json]:
    by_id = {end.id: end for end in ends}
    here = (end for end in by_id.values() if end.scene == scene)
    return {end.id: _looks(end) | (_workings(end, by_id[end.other]) if gm else {}) for end in here}


def _looks(end: Passage) -> Json:
    return {"at": list(end.at), "kind": end.kind, "way": end.way}


def _workings(end: Passage, far: Passage) -> Json:
    shown = end.model_dump(include={"locked", "secret", "exit_only"})
    return shown | {"one_way": far.exit_only, "scene": far.scene, "to": list(far.at)}


def floors_view(vantage: Vantage) -> Json:
    """The sections `floors` and `elsewhere`."""
    state, seat = vantage.state, vantage.seat
    if not has_floors(state):
        return _ONE_FLOOR
    own = [] if seat.is_gm else own_elsewhere(state, seat)
    places = floors_of(state, seat.scene)
    open_to = set(places) if seat.is_gm else {seat.scene, *(token.scene for token in own)}
    floors: dict[str, Json] = {}
    for scene in (each for each in places if each in open_to and each not in floors):
        for floor in (each for each in storeys_of(state, scene) if each.id in open_to):
            floors[floor.id] = {
                "id": floor.id,
                "name": floor.name if seat.is_gm else floor.public_name,
            }
    asked = {
        prompt.token: state.tokens[prompt.token]
        for prompt in state.prompts.values()
        if may_answer(seat, prompt, token := state.tokens[prompt.token])
        and token.scene in open_to - {seat.scene}
        and (prompt.for_gm or not (seat.is_gm and token.owner))
    }
    tokens = (*vantage.afar.values(), *own, *asked.values())
    return {
        "floors": list(floors.values()) if len(floors) > 1 else [],
        "elsewhere": {it.id: _from_afar(vantage, it, it.id in asked) for it in tokens},
    }


def _from_afar(vantage: Vantage, token: Token, asked: bool) -> Json:
    """Of a friend, a player learns neither where it is nor how it fares."""
    yours = token.obeys(vantage.seat)
    shown = token.model_dump(include={"name", "side", "icon", "picture", "thing", "everyone"})
    shown |= {"players": list(token.players), "yours": yours}
    if yours:
        shown |= {"scene": token.scene, "down": token.down, "hidden": token.hidden, "asked": asked}
    return shown


class Underlay(Query):
    """The floors that show through this one, from the furthest. The GM gets one to trace in a
    cellar too. A player gets only what they know of those under the open air, and no tokens.
    """

    type: Literal["underlay"] = "underlay"
    map: Flag = Field(True, description="False leaves out the walls, terrain and props.")

    def answer(self, known: Known) -> Json:
        assert isinstance(known, Vantage)
        floors = known_beneath(known)
        if known.seat.is_gm and not floors:
            floors = _to_trace(known)
        seats = (known.seat.but(scene=floor.id) for floor in reversed(floors))
        shown = (self._shown(known.of(seat)) for seat in seats)
        return {"floors": [floor for floor in shown if any(floor.values())]}

    def _shown(self, there: Vantage) -> Json:
        seat, drawn = there.seat, map_view(there) if self.map else {}
        areas = areas_view(there).values()
        tokens = there.shared(TokenViews).tokens(seat.id).values() if seat.is_gm else ()
        return {name: drawn[name] for name in ("walls", "terrain", "props") if self.map} | {
            "areas": [{"cells": area["cells"], "look": area.get("look")} for area in areas],
            "tokens": [{n: it[n] for n in _PIECE if n in it} for it in tokens if not it["away"]],
        }


def _to_trace(known: Vantage) -> list[Scene]:
    """The next floor towards the ground floor."""
    storeys = storeys_of(known.state, known.scene.id)
    place = storeys.index(known.scene)
    over, under = storeys[:place][-1:], storeys[place + 1 :][:1]
    return (under + over if known.scene.base == "air" else over + under)[:1]
