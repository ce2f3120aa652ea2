"""The tokens and the turn order in a view: what all may know, and over it what is the seat's own."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from math import isfinite
from typing import NamedTuple

from combat.mat.grid import Grid
from combat.mat.size import SPAN
from combat.model import Json, tidy
from combat.table.collection import Changes
from combat.table.crowds import hidden_on, owned_on
from combat.table.entities import Fight, Table, Token
from combat.table.ledger import Ledger
from combat.table.ruleset import RuleSet
from combat.table.turns import move_points_left
from combat.table.vantage import Vantage

_LOOKS = ("name", "at", "size", "side", "icon", "picture", "gait", "owner", "unclaimed")
_NUMBERS = ("hp", "max_hp", "move_points", "sheet")
_OWN = ("hidden", "shown", "waived", "sight_ft", "darkvision_ft", "light_ft")


class _Known(NamedTuple):
    """To all the seats that know the same."""

    tokens: Ledger[Json]
    by_owner: dict[str | None, dict[str, Json]]


def tokens_view(vantage: Vantage) -> dict[str, Json]:
    known = vantage.shared(_known)
    own = known.by_owner.get(vantage.seat.id)
    return known.tokens.changed(own) if own else known.tokens


def _known(vantage: Vantage) -> _Known:
    tokens, scene, rules = vantage.state.tokens, vantage.seat.scene, vantage.rules
    given = vantage.grid, rules, vantage.state.table
    if vantage.seat.is_gm:
        return _Known(tokens.project(_to_gm, scene, given=given), {})
    shown = tokens.project(_to_all, scene, given=given)
    if outlook := vantage.outlook:
        shown = Ledger({token.id: shown[token.id] for token in outlook.seen})
    owned = tokens.project(_to_owner, scene, given=given)
    by_owner: dict[str | None, dict[str, Json]] = {}
    for token in tokens.in_order(owned):
        by_owner.setdefault(token.owner, {})[token.id] = owned[token.id]
    return _Known(shown, by_owner)


def _to_gm(token: Token, scene: str, grid: Grid, rules: RuleSet, table: Table) -> Json | None:
    return _token(token, grid, rules, table, yours=True) if token.scene == scene else None


def _to_owner(token: Token, scene: str, grid: Grid, rules: RuleSet, table: Table) -> Json | None:
    return _to_gm(token, scene, grid, rules, table) if token.owner else None


def _to_all(token: Token, scene: str, grid: Grid, rules: RuleSet, table: Table) -> Json | None:
    here = token.scene == scene and not token.hidden
    return _token(token, grid, rules, table, yours=False) if here else None


def _token(token: Token, grid: Grid, rules: RuleSet, table: Table, yours: bool) -> Json:
    fields = vars(token)
    shown = {name: fields[name] for name in _LOOKS} | {
        "at": list(token.at),
        "cells": list(map(list, grid.footprint(token.at, token.size))),
        "span": SPAN[token.size],
        "health": _health(token),
        "climbing": token.climb_from is not None,
        "conditions": [c.model_dump(exclude={"fresh"}) for c in token.conditions],
        "tags": rules.tags(token),
        "yours": yours,
    }
    if token.shown or yours:
        shown |= {name: fields[name] for name in _NUMBERS}
        left = move_points_left(rules, table, token)
        shown["move_points_left"] = left if isfinite(left) else None
    if yours:
        shown |= {name: fields[name] for name in _OWN}
        shown["buttons"] = [button.as_json() for button in rules.buttons(token)]
        shown["initiative"] = token.initiative and tidy(token.initiative)
    return shown


def _health(token: Token) -> str:
    if token.down:
        return "down"
    share = token.hp / token.max_hp
    bands = ((0.25, "near death"), (0.5, "wounded"), (0.999_999_999, "hurt"))
    return next((band for limit, band in bands if share <= limit), "unhurt")


class _Rows:
    """Each slot of a fight as the GM, its token's owner and anyone else are shown it."""

    def __init__(self, fight: Fight) -> None:
        self.made_from = fight.slots, fight.done, fight.unaware
        done, unaware = set(fight.done), set(fight.unaware)
        self.to_all: list[Json] = []
        self.to_owner: list[Json] = []
        self.to_gm: list[Json] = []
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, slot in enumerate(fight.slots):
            row = {"slot": slot.id, "token": slot.token, "done": slot.id in done}
            own = row | {"initiative": tidy(slot.initiative)}
            self.to_all.append(row)
            self.to_owner.append(own)
            self.to_gm.append(own | {"unaware": True} if slot.token in unaware else own)
            self._places[slot.token].append(place)

    def places(self, tokens: Iterable[Token]) -> list[int]:
        return sorted(place for token in tokens for place in self._places.get(token.id, ()))


def _rows(last: _Rows | None, changes: Changes[Fight], scene: str) -> _Rows | None:
    if scene not in changes:
        return last
    fight = changes[scene][1]
    if fight and last and last.made_from == (fight.slots, fight.done, fight.unaware):
        return last
    return _Rows(fight) if fight else None


class _Turn(NamedTuple):
    """As far as seats that know the same are shown the same."""

    shown: Json
    own_rows: dict[str | None, list[tuple[int, Json]]]  # by owner, with their places in the order


def turn_view(vantage: Vantage) -> Json | None:
    if vantage.fight is None:
        return None
    shown, own_rows = vantage.shared(_turn)
    if vantage.seat.id not in own_rows:
        return shown
    order = shown["order"].copy()
    for place, row in own_rows[vantage.seat.id]:
        order[place] = row
    return shown | {"order": order}


def _turn(vantage: Vantage) -> _Turn:
    state, scene, rules = vantage.state, vantage.seat.scene, vantage.rules
    fight, tokens, rows = state.fights[scene], state.tokens, state.fights.fold(_rows, scene)
    assert rows
    order, own_rows = (rows.to_gm, {}) if vantage.seat.is_gm else _players_order(vantage, rows)
    current = fight.token if fight.token and vantage.knows(tokens[fight.token]) else None
    if fight.current and rules.one_at_a_time:
        candidates: Iterable[str] = [current] if current else []
    else:
        candidates = dict.fromkeys(row["token"] for row in order)
    shown = {
        "round": fight.round,
        "title": rules.order.title(fight),
        "up": [token for token in candidates if rules.may_act(fight, tokens[token])],
        "token": current,
        "slot": current and fight.current,
        "order": order,
    }
    return _Turn(shown, own_rows)


def _players_order(
    vantage: Vantage, rows: _Rows
) -> tuple[list[Json], dict[str | None, list[tuple[int, Json]]]]:
    tokens, scene = vantage.state.tokens, vantage.seat.scene
    if vantage.outlook:
        known = rows.places(vantage.known_tokens())
        order, unknown = [rows.to_all[place] for place in known], []
    else:
        known, order = [], rows.to_all.copy()
        unknown = rows.places(each for each in hidden_on(tokens, scene) if not vantage.knows(each))
        for place in reversed(unknown):
            del order[place]
    own_rows: dict[str | None, list[tuple[int, Json]]] = {}
    for token in filter(vantage.knows, owned_on(tokens, scene)):
        for place in rows.places([token]):
            index = bisect_left(known, place) if known else place - bisect_left(unknown, place)
            own_rows.setdefault(token.owner, []).append((index, rows.to_owner[place]))
    return order, own_rows
