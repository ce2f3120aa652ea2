"""What a seat may know. Built by allow-list, and the only source of all that it is sent."""

from dataclasses import replace

from combat.mat.areas import Spread
from combat.mat.grid import Grid
from combat.mat.mat import Creature, Mat
from combat.mat.size import SPAN
from combat.mat.terrain import DETAILS, Ground
from combat.model import Json, tidy
from combat.table import prompts
from combat.table.dressing import Light, Mark, Note, Trap
from combat.table.entities import Area, Chunk, Saved, Scene, Seat, Token, Wall
from combat.table.history import to_redo, to_undo
from combat.table.mats import mat_of
from combat.table.ruleset import RuleSet
from combat.table.story import LOG_LINES, hears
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
            "free_area": vantage.rules.free_area and vantage.rules.free_area.as_json(),
            "real_dice": table.real_dice,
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
        **{
            name: getattr(state, name).project(_dressing, scene.id)
            if seat.is_gm or name == "marks"
            else {}
            for name in ("marks", "notes", "traps", "lights")
        },
        "sight": {},
        "explored": {},
        "terrain": state.terrain.project(_chunk, scene.id, seat.is_gm),
        "walls": state.walls.project(_wall, scene.id, seat.is_gm),
        "tokens": state.tokens.project(_token, seat, vantage.grid, vantage.rules),
        "areas": _areas(vantage),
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
        "players": [seat.id for seat in here if not seat.is_gm],
        "stage": scene.id == vantage.state.stage,
    }


def _saved(saved: Saved) -> Json:
    return saved.token.model_dump(include={"name", "size", "side", "icon", "picture", "max_hp"})


def _dressing(thing: Mark | Note | Trap | Light, scene: str) -> Json | None:
    return thing.model_dump(mode="json", exclude={"id", "scene"}) if thing.scene == scene else None


def _chunk(chunk: Chunk, scene: str, gm: bool) -> list[Json] | None:
    """Cells that are alike are listed together."""
    if chunk.scene != scene:
        return None
    patches: dict[Ground, list[list[int]]] = {}
    for ground, cells in chunk.patches:
        seen = ground if gm or ground.durability is None else ground.but(durability=None)
        patches.setdefault(seen, []).extend(map(list, cells))
    return [_ground(ground) | {"cells": sorted(cells)} for ground, cells in patches.items()]


def _ground(ground: Ground) -> Json:
    shown = ground.model_dump(
        mode="json", include={"features", "part", *DETAILS}, exclude_none=True
    )
    extras = {"look": ground.thing, "footing": ground.poor_footing}
    return shown | {name: value for name, value in extras.items() if value}


def _wall(wall: Wall, scene: str, gm: bool) -> Json | None:
    if wall.scene != scene:
        return None
    points = [[tidy(x), tidy(y)] for x, y in wall.points]
    shown = {"points": points, "kind": wall.seems, "open": wall.open}
    shown |= {flag: True for flag in ("grate", "pictured") if getattr(wall, flag)}
    return (
        shown | wall.model_dump(include={"kind", "durability", "locked", "found"}) if gm else shown
    )


def _token(token: Token, seat: Seat, grid: Grid, rules: RuleSet) -> Json | None:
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
        "yours": token.obeys(seat),
    }
    if token.shown or token.obeys(seat):
        fields |= {"hp", "max_hp", "move_points", "sheet"}
        shown["move_points_left"] = token.move_points_left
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
    shown = state.areas.project(_area, vantage.scene.id, mat_of(state, vantage.scene.id), bearers)
    return {area.id: shown[area.id] for area in known}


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
    known = [slot for slot in fight.slots if tokens[slot.token].known_to(seat)]
    current = next((slot for slot in known if slot.id == fight.current), None)
    return {
        "round": fight.round,
        "token": current.token if current else None,
        "slot": current.id if current else None,
        "order": [
            {"slot": slot.id, "token": slot.token}
            | ({"initiative": tidy(slot.initiative)} if tokens[slot.token].obeys(seat) else {})
            for slot in known
        ],
    }
