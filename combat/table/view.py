"""What a seat may know. Built by allow-list, and the only source of all that it is sent."""

from dataclasses import dataclass, replace
from math import isfinite

from combat.mat.areas import Spread
from combat.mat.grid import Grid
from combat.mat.mat import Creature, Mat
from combat.mat.size import SPAN
from combat.model import Json, tidy
from combat.table import prompts
from combat.table.entities import Area, Saved, Scene, Seat, Table, Token
from combat.table.fixtures import Fixture
from combat.table.history import to_redo, to_undo
from combat.table.map_view import map_view
from combat.table.ruleset import RuleSet
from combat.table.story import LOG_LINES, hears
from combat.table.turns import move_points_left
from combat.table.vantage import Vantage

_SCENE = {"id", "name", "width", "height", "grid", "fog", "dark", "base", "backdrop"}


def view(vantage: Vantage) -> Json:
    state, seat, scene = vantage.state, vantage.seat, vantage.scene
    table = state.table
    return {
        "seq": state.seq,
        "you": _you(vantage),
        "table": {
            "name": table.name,
            "rules": table.rules,
            "paused": table.paused,
            "locked": table.locked,
            "free_area": vantage.rules.free_area and vantage.rules.free_area.as_json(),
            "real_dice": table.real_dice,
            "has_initiative": vantage.rules.order.has_initiative,
            "openings": dict(vantage.rules.order.openings),
            "own_sight": table.own_sight,
            "options": table.options.as_json(),
            "settings": table.settings,
        },
        "seats": state.seats.project(_seat),
        "scene": scene.model_dump(
            mode="json", include=_SCENE | ({"entrance"} if seat.is_gm else set())
        ),
        "scenes": {each.id: _scene(vantage, each) for each in state.scenes.values() if seat.is_gm},
        "library": state.library.project(_saved) if seat.is_gm else {},
        **map_view(vantage),
        "tokens": _tokens(vantage),
        "areas": _areas(vantage),
        "fixtures": {each.id: _fixture(vantage, each) for each in vantage.fixtures()},
        "turn": _turn(vantage),
        **prompts.shown(vantage),
        "log": [line.shown(seat) for line in state.log if hears(seat, line.audience)][-LOG_LINES:],
    }


def _you(vantage: Vantage) -> Json:
    seat, history = vantage.seat, vantage.state.history
    deeds = {"undo": to_undo(history, seat), "redo": to_redo(history, seat)}
    if seat.is_gm:
        deeds["undo_anyone"] = to_undo(history, None)
    labels = {name: deed.label if deed else None for name, deed in deeds.items()}
    return {"seat": seat.id, "role": seat.role, **labels}


def _seat(seat: Seat) -> Json:
    return {"name": seat.name, "role": seat.role}


def _scene(vantage: Vantage, scene: Scene) -> Json:
    here = (seat for seat in vantage.state.seats.values() if seat.scene == scene.id)
    return scene.model_dump(include={"name", "width", "height", "grid", "fog"}) | {
        "players": [seat.id for seat in here if seat.is_player],
        "stage": scene.id == vantage.state.stage,
    }


def _saved(saved: Saved) -> Json:
    return saved.token.model_dump(include={"name", "size", "side", "icon", "picture", "max_hp"})


@dataclass(frozen=True)
class _Identity:
    """A table as a key of a cache. Its settings are a dict, which has no hash."""

    table: Table

    def __hash__(self) -> int:
        return id(self.table)


def _fixture(vantage: Vantage, fixture: Fixture) -> Json:
    details = vantage.rules.fixtures[fixture.kind].read(fixture.details)
    shown = fixture.model_dump(mode="json", include={"kind", "cells"}) | {
        name: getattr(details, name) for name in ("name", "note", "colour", "painted")
    }
    if vantage.seat.is_gm:
        buttons = [button.as_json() for button in details.buttons(fixture.id)]
        shown |= {"hidden": fixture.hidden, "details": fixture.details, "buttons": buttons}
    return shown


def _tokens(vantage: Vantage) -> dict[str, Json]:
    tokens = vantage.state.tokens
    shown = tokens.project(
        _token, vantage.seat, vantage.grid, vantage.rules, _Identity(vantage.state.table)
    )
    if vantage.chart is None:
        return shown
    return {name: token for name, token in shown.items() if vantage.knows(tokens[name])}


def _token(token: Token, seat: Seat, grid: Grid, rules: RuleSet, table: _Identity) -> Json | None:
    if not token.known_to(seat):
        return None
    cells = grid.footprint(token.at, token.size)
    fields = {"name", "at", "size", "side", "icon", "picture", "gait", "owner", "unclaimed"}
    shown: Json = {
        "cells": [list(cell) for cell in cells],
        "span": SPAN[token.size],
        "health": _health(token),
        "climbing": token.climb_from is not None,
        "conditions": [c.model_dump(exclude={"fresh"}) for c in token.conditions],
        "tags": rules.tags(token),
        "yours": token.obeys(seat),
    }
    if token.shown or token.obeys(seat):
        fields |= {"hp", "max_hp", "move_points", "sheet"}
        left = move_points_left(rules, table.table, token)
        shown["move_points_left"] = left if isfinite(left) else None
    if token.obeys(seat):
        fields |= {"hidden", "shown", "waived", "sight_ft", "darkvision_ft", "light_ft"}
        shown["buttons"] = [button.as_json() for button in rules.buttons(token)]
        shown["initiative"] = token.initiative and tidy(token.initiative)
    return token.model_dump(mode="json", include=fields) | shown


def _health(token: Token) -> str:
    if token.down:
        return "down"
    share = token.hp / token.max_hp
    bands = ((0.25, "near death"), (0.5, "wounded"), (0.999_999_999, "hurt"))
    return next((band for limit, band in bands if share <= limit), "unhurt")


def _areas(vantage: Vantage) -> dict[str, Json]:
    state = vantage.state
    known = [area for area in state.areas.values() if vantage.knows_area(area)]
    if not known:
        return {}
    bearers = tuple(state.tokens[a.token].creature for a in known if a.token and a.follows)
    whole = state.areas.project(_area, vantage.scene.id, vantage.bare_mat(), bearers)
    shown = {area.id: _in_sight(vantage, area, whole[area.id]) for area in known}
    return {name: area for name, area in shown.items() if area["cells"] or not vantage.chart}


def _in_sight(vantage: Vantage, area: Area, whole: Json) -> Json:
    caster = vantage.state.tokens.get(area.token or "")
    if vantage.chart is None or (caster and caster.obeys(vantage.seat)):
        return whole
    seen = {
        part: [[x, y] for x, y in whole[part] if vantage.sees((x, y))]
        for part in ("cells", "sheltered")
    }
    return whole | seen | {"token": area.token if caster and vantage.knows(caster) else None}


def _area(area: Area, scene: str, mat: Mat, bearers: tuple[Creature, ...]) -> Json | None:
    """On the bare mat: creatures come and go, so they shelter nothing from a lasting area."""
    if area.scene != scene:
        return None
    bearer = next((each for each in bearers if area.follows and each.id == area.token), None)
    spreads = [
        Spread(mat, replace(area.template, centre=centre), ignores_cover=area.ignores_cover)
        for centre in (mat.cells_of(bearer) if bearer else [area.centre])
    ]
    cells = {cell for spread in spreads for cell in spread.cells}
    exposed = {cell for spread in spreads for cell in set(spread.cells) - set(spread.sheltered)}
    return area.model_dump(include={"name", "shape", "radius_ft", "token", "follows"}) | {
        "cells": sorted(map(list, cells - set(area.spared))),
        "sheltered": sorted(map(list, cells - exposed - set(area.spared))),
    }


def _turn(vantage: Vantage) -> Json | None:
    fight, seat, tokens = vantage.fight, vantage.seat, vantage.state.tokens
    if fight is None:
        return None
    known = [slot for slot in fight.slots if vantage.knows(tokens[slot.token])]
    current = next((slot for slot in known if slot.id == fight.current), None)
    return {
        "round": fight.round,
        "title": vantage.rules.order.title(fight),
        "up": list(
            dict.fromkeys(s.token for s in known if vantage.rules.may_act(fight, tokens[s.token]))
        ),
        "token": current.token if current else None,
        "slot": current.id if current else None,
        "order": [
            {"slot": slot.id, "token": slot.token, "done": slot.id in fight.done}
            | ({"initiative": tidy(slot.initiative)} if tokens[slot.token].obeys(seat) else {})
            | ({"unaware": True} if seat.is_gm and slot.token in fight.unaware else {})
            for slot in known
        ],
    }
