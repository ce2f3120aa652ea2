"""The tokens and the turn order in a view: what all may know, and then what is a seat's own."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from math import isfinite

from combat.mat.board.terrain import Terrain
from combat.mat.geometry.grid import Grid
from combat.mat.geometry.size import SPAN
from combat.model import Json, tidy
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import LOOKS, Vantage
from combat.table.indexes.mats import terrain_on
from combat.table.indexes.occupancy import hidden_on, owned_on
from combat.table.state.collection import Changes
from combat.table.state.entities import SENSES, Fight, Table, Token
from combat.table.state.light_kinds import kind_of, light_name
from combat.table.state.tracked_dict import TrackedDict

_OF_A_CONDITION = {"name", "badge", "icon", "rounds", "helpless"}
_NUMBERS = ("hp", "max_hp", "temp_hp", "move_points", "sheet")
_OWN = ("hidden", "shown", "waived", "used", "bystander", "notes", *SENSES)

_Given = tuple[Grid, Terrain | None, RuleSet, Table]


class TokenViews:
    """The `tokens` and `turn` of all the seats that know the same."""

    def __init__(self, vantage: Vantage) -> None:
        state, scene, gm = vantage.state, vantage.seat.scene, vantage.seat.is_gm
        terrain = terrain_on(state.terrain, scene)
        given = vantage.grid, None if terrain.level else terrain, vantage.rules, state.table
        self._tokens = self._whole = state.tokens.project(_to_gm, scene, given=given)
        self._owned: dict[str, list[Token]] = {}
        if not gm:
            self._tokens = state.tokens.project(_to_all, scene, given=given)
            if sight := vantage.sight:
                self._tokens = TrackedDict({it.id: self._tokens[it.id] for it in sight.seen})
            for token in state.tokens.in_order(each.id for each in owned_on(state.tokens, scene)):
                for seat in token.players:
                    self._owned.setdefault(seat, []).append(token)
        fight = state.fight_on(scene)
        self._rows = rows = state.fights.fold(_rows, fight.id) if fight else None
        self._afar = [] if gm else list(vantage.afar.values())
        self._turn = None
        if fight and rows:
            order, self._index = (rows.to_gm, int) if gm else _order(vantage, fight, rows)
            if rows.has_groups and not gm:
                order = _without_lone_groups(order)
            self._turn = _turn(vantage, fight, order)

    def tokens(self, seat: str) -> dict[str, Json]:
        own = self._owned.get(seat, ())
        return self._tokens.changed({token.id: self._whole[token.id] for token in own})

    def turn(self, seat: str) -> Json | None:
        own = self._owned.get(seat, []) + [it for it in self._afar if seat in it.players]
        if not (self._turn and self._rows and own):
            return self._turn
        order = self._turn["order"].copy()
        for place in self._rows.places(own):
            index = self._index(place)
            order[index] = order[index] | {"initiative": self._rows.to_gm[place]["initiative"]}
        return self._turn | {"order": order}


def _to_gm(token: Token, scene: str, *given: *_Given) -> Json | None:
    return _token(token, *given, yours=True) if token.scene == scene else None


def _to_all(token: Token, scene: str, *given: *_Given) -> Json | None:
    here = token.scene == scene and not token.hidden
    return _token(token, *given, yours=False) if here else None


def _token(
    token: Token, grid: Grid, hills: Terrain | None, rules: RuleSet, table: Table, yours: bool
) -> Json:
    fields, cells = vars(token), grid.footprint(token.at, token.fills)
    shown = {name: fields[name] for name in LOOKS} | {
        "at": list(token.at),
        "cells": list(map(list, cells)),
        "height_ft": token.altitude_ft + (hills.highest(cells) if hills is not None else 0),
        "span": SPAN[token.size],
        "squeezed": token.squeezed,
        "players": list(token.players),
        "health": _health(token),
        "climbing": token.climb_from is not None,
        "conditions": [c.model_dump(include=_OF_A_CONDITION) for c in token.conditions],
        "tags": list(rules.looks(token).tags),
        "yours": yours,
    }
    light = token.light
    if token.light_ft and light.on and light.angle == 360 and light.magic != "darkness":
        shown["glow"] = {"range_ft": token.light_ft, "colour": light.colour}
    if token.shown or yours:
        shown |= {name: fields[name] for name in _NUMBERS}
        shown["gauges"] = [each.as_json() for each in rules.gauges(table, token)]
        left = rules.move_points_left(table, token)
        shown["move_points_left"] = left if isfinite(left) else None
    if yours:
        shown |= {name: fields[name] for name in _OWN}
        shown["linked"] = {"sheet": bool(token.sheet_group), "initiative": bool(token.turn_group)}
        shown["light"] = _light(token) if token.light_ft else None
        shown["initiative"] = token.initiative and tidy(token.initiative)
    return shown


def _light(token: Token) -> Json:
    return vars(token.light) | {"kind": kind_of(token), "name": light_name(token)}


def _health(token: Token) -> str:
    if token.down:
        return "down"
    share = token.hp / token.max_hp
    bands = ((0.25, "near death"), (0.5, "wounded"), (0.999_999_999, "hurt"))
    return next((band for limit, band in bands if share <= limit), "unhurt")


class _Rows:
    """Each slot of a fight as the GM and anyone else are shown it."""

    def __init__(self, fight: Fight) -> None:
        self.made_from = fight.slots, fight.done, fight.unaware
        done, unaware = set(fight.done), set(fight.unaware)
        self.has_groups = any(slot.group for slot in fight.slots)
        self.to_all: list[Json] = []
        self.to_gm: list[Json] = []
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, slot in enumerate(fight.slots):
            row = {"slot": slot.id, "token": slot.token, "done": slot.id in done}
            if slot.group:
                row["group"] = slot.group
            own = row | {"initiative": tidy(slot.initiative)}
            self.to_all.append(row)
            self.to_gm.append(own | {"unaware": True} if slot.token in unaware else own)
            self._places[slot.token].append(place)

    def places(self, tokens: Iterable[Token]) -> list[int]:
        return sorted([place for token in tokens for place in self._places.get(token.id, ())])


def _rows(last: _Rows | None, changes: Changes[Fight], name: str) -> _Rows | None:
    if name not in changes:
        return last
    fight = changes[name][1]
    if fight and last and last.made_from == (fight.slots, fight.done, fight.unaware):
        return last
    return _Rows(fight) if fight else None


def _order(vantage: Vantage, fight: Fight, rows: _Rows) -> tuple[list[Json], Callable[[int], int]]:
    """The rows that a player knows of, and where among them a place in the whole order falls."""
    if vantage.sight or fight.spread:
        known = rows.places([*vantage.in_view(), *vantage.afar.values()])
        return [rows.to_all[place] for place in known], partial(bisect_left, known)
    hidden = hidden_on(vantage.state.tokens, vantage.seat.scene)
    unknown = rows.places(token for token in hidden if not token.obeys(vantage.seat))
    order = rows.to_all.copy()
    for place in reversed(unknown):
        del order[place]
    return order, lambda place: place - bisect_left(unknown, place)


def _without_lone_groups(order: list[Json]) -> list[Json]:
    """A group of one would tell of the rest."""
    sizes = Counter(row.get("group") for row in order)
    return [
        row if sizes[row.get("group")] > 1 else {key: row[key] for key in row if key != "group"}
        for row in order
    ]


def _turn(vantage: Vantage, fight: Fight, order: list[Json]) -> Json:
    tokens, rules = vantage.state.tokens, vantage.rules
    acting = [
        token for token in fight.acting if token in vantage.afar or vantage.knows(tokens[token])
    ]
    current, slot = next(iter(acting), None), fight.current
    if current != fight.token:
        slot = next((row["slot"] for row in order if row["token"] == current), None)
    candidates = acting if fight.current else dict.fromkeys(row["token"] for row in order)
    # For the GM alone, since a player would learn whether any foe is still in hiding.
    fighters = (tokens[slot.token] for slot in fight.slots)
    offer = {"decided": rules.decided(fight, fighters)} if vantage.seat.is_gm else {}
    return offer | {
        "round": fight.round,
        "title": rules.order.title(fight),
        "up": [token for token in candidates if rules.may_act(fight, tokens[token])],
        "token": current,
        "slot": current and slot,
        "order": order,
    }
