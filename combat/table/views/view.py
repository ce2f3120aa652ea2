"""What a seat may know. Built by allow-list, and the only source of all that it is sent.

Views share their parts with one another and with earlier views, so none may be changed in place.
"""

from collections.abc import Iterable

from combat.model import Json
from combat.table.engine.prompts import prompts_view
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.indexes.floors import has_eyes_on
from combat.table.state.entities import Saved, Scene, Seat, Table, Token
from combat.table.state.log import Log
from combat.table.state.state import State
from combat.table.state.undo_stack import History, to_redo, to_undo
from combat.table.views.area_view import areas_view
from combat.table.views.floor_view import floors_view, passages_view
from combat.table.views.map_view import map_view
from combat.table.views.page_view import pages_view
from combat.table.views.picture_view import pictures_view
from combat.table.views.saved_roll_view import saved_rolls_view
from combat.table.views.token_view import TokenViews

_TABLE = {"name", "rules", "paused", "locked", "real_dice", "sheets_locked", "own_sight"}
_TABLE |= {"referee"}
_SCENE = {"id", "name", "width", "height", "grid", "fog", "lighting", "base", "backdrop"}
_SCENE |= {"cell_size", "unit"}

_Holdings = tuple[tuple[str, tuple[str, ...]], ...]


def view(vantage: Vantage) -> Json:
    state, seat = vantage.state, vantage.seat
    log = Log.of(state.log)
    surroundings, token_views = vantage.shared(_in_common)
    return {
        "seq": state.seq,
        "you": _you(seat, state.history),
        **surroundings,
        "tokens": token_views.tokens(seat.id),
        "areas": areas_view(vantage),
        "turn": token_views.turn(seat.id),
        **prompts_view(vantage),
        **floors_view(vantage),
        "pages": pages_view(vantage),
        "pictures": pictures_view(vantage),
        "saved_rolls": saved_rolls_view(vantage),
        "log": log.shown(seat),
        "struck": log.struck(seat),
    }


def _in_common(vantage: Vantage) -> tuple[Json, TokenViews]:
    return _surroundings(vantage), TokenViews(vantage)


def _surroundings(vantage: Vantage) -> Json:
    """The sections that owe nothing to which tokens are the seat's own."""
    state, seat = vantage.state, vantage.seat
    scenes = {}
    if seat.is_gm:
        whereabouts = state.seats.derive(_whereabouts), state.stage, _holdings(state)
        scenes = state.scenes.derive(_scenes, *whereabouts)
    return {
        "table": state.tables.project(_table, vantage.rules)[state.table.id],
        "seats": state.seats.project(_seat),
        "scene": state.scenes.project(scene_view, seat.is_gm)[seat.scene],
        "scenes": scenes,
        "library": state.library.project(_saved) if seat.is_gm else {},
        **map_view(vantage),
        "passages": passages_view(vantage),
    }


def _you(seat: Seat, history: History) -> Json:
    steps = {"undo": to_undo(history, seat), "redo": to_redo(history, seat)}
    you: Json = {"seat": seat.id, "role": seat.role}
    if seat.is_gm:
        steps["undo_anyone"] = to_undo(history, None)
        you["undo_details"] = {
            name: next(filter(None, (item.detail for item in step)), "")
            for name, step in steps.items()
        }
    elif (step := steps["undo"]) and step[0].seat != seat.id and any(it.gm_only for it in step):
        # They only answered another's action, and cannot take it back.
        del steps["undo"]
        you["undo"] = None
    return you | {name: step[0].label if step else None for name, step in steps.items()}


def _table(table: Table, rules: RuleSet) -> Json:
    return table.model_dump(mode="json", include=_TABLE) | {
        "free_area": rules.free_area and rules.free_area.as_json(),
        "has_initiative": rules.order.has_initiative,
        "has_move_points": rules.has_move_points,
        "speed_is_distance": rules.speed_is_distance,
        "conditions": list(rules.conditions(table)),
        "openings": dict(rules.order.openings),
        "options": table.options.as_json(),
        "settings": table.settings,
    }


def _seat(seat: Seat) -> Json:
    return {"name": seat.name, "role": seat.role}


def scene_view(scene: Scene, gm: bool) -> Json:
    fields = _SCENE | {"entrance", "name_from_file", "below", "level_ft"} if gm else _SCENE
    shown = scene.model_dump(mode="json", include=fields) | {"dark": scene.lighting == "dark"}
    shown["theme"] = scene.shown_theme
    return shown if gm else shown | {"name": scene.public_name}


def _whereabouts(seats: Iterable[Seat]) -> tuple[tuple[str, str], ...]:
    return tuple((seat.id, seat.scene) for seat in seats if seat.is_player)


def _holdings(state: State) -> _Holdings:
    """Each scene with a player's token, and who could turn to it from another floor."""
    if len(state.scenes) == 1:
        return ()
    players = [seat for seat in state.seats.values() if seat.is_player]
    return tuple(
        (scene, tuple(s.id for s in players if s.scene != scene and has_eyes_on(state, s, scene)))
        for scene in sorted(set(state.tokens.project(_scene_if_owned).values()))
    )


def _scene_if_owned(token: Token) -> str | None:
    return token.scene if token.owner else None


def _scenes(
    scenes: Iterable[Scene], players: tuple[tuple[str, str], ...], stage: str, holdings: _Holdings
) -> dict[str, Json]:
    visitors = dict(holdings)
    return {
        scene.id: scene.model_dump(
            include={"name", "width", "height", "grid", "fog", "below", "level_ft"}
        )
        | {"players": [seat for seat, at in players if at == scene.id], "stage": scene.id == stage}
        | (scene.model_dump(include={"generated": {"kind", "seed", "size"}}, exclude_none=True))
        | ({"visitors": list(visitors[scene.id])} if scene.id in visitors else {})
        for scene in scenes
    }


def _saved(saved: Saved) -> Json:
    return saved.token.model_dump(include={"name", "size", "side", "icon", "picture", "max_hp"})
