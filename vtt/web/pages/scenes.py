"""The GM's Scenes panel."""

from django.http import HttpResponse, QueryDict
from django_htmx.http import trigger_client_event

from combat.limits import MAX_SIDE
from combat.model import Json
from combat.refusal import Refusal
from combat.table.commands.map.scenes import SendPlayers, SendToken
from combat.table.engine.requests import read_request
from vtt.web.pages.fields import read_number
from vtt.web.pages.visit import Visit, seated

_EVERYONE = "everyone"
_GRIDS = {"square": "squares", "hex_pointy": "hexes, point up", "hex_flat": "hexes, flat side up"}
_MAPS = {
    "dungeon": ("Dungeon", "castle"),
    "cave": ("Cave", "mountain"),
    "forest_road": ("Forest road", "trees"),
    "river_crossing": ("River crossing", "waves-horizontal"),
    "tavern": ("Tavern", "beer"),
    "ruin": ("Ruin", "landmark"),
}
_FOGS = {"off": "no fog", "manual": "manual fog", "sight": "fog by sight"}


@seated
def scenes(visit: Visit) -> HttpResponse:
    visit.live.check_gm(visit.seat, "see the scenes")
    if visit.request.method == "POST":
        command = _command(visit.request.POST)
        if _needs_place(visit, command):
            asking = Refusal("invalid", "Point at where they arrive.").as_json()
            response = HttpResponse(status=400)
            return trigger_client_event(response, "refused", asking | {"unplaced": command})
        return visit.execute(command)
    view = visit.view
    rows = [_row(view, scene_id) for scene_id in view["scenes"]]
    places = {seat: row for row in rows for seat in row["players"]}
    token_id = visit.request.GET.get("token", "")
    scene, under = view["scene"], view["scenes"].get(view["scene"]["below"])
    return visit.render(
        "panels/scenes.html",
        scenes=rows,
        has_above=any(row["below"] == scene["id"] for row in rows),
        storey_ft=under and scene["level_ft"] - under["level_ft"],
        players=[
            seat | {"id": seat_id, "scene": places[seat_id]}
            for seat_id, seat in view["seats"].items()
            if seat_id in places
        ],
        token_id=token_id,
        token=view["tokens"].get(token_id),
        everyone=_EVERYONE,
        grids=_GRIDS,
        maps=_MAPS,
        max_side=MAX_SIDE,
    )


def _row(view: Json, scene_id: str) -> Json:
    scene: Json = view["scenes"][scene_id]
    everyone = sum(seat["role"] == "player" for seat in view["seats"].values())
    return scene | {
        "id": scene_id,
        "current": scene_id == view["scene"]["id"],
        "about": f"{scene['width']} × {scene['height']} {_GRIDS[scene['grid']].partition(',')[0]}"
        f" · {_FOGS[scene['fog']]}",
        "names": [view["seats"][seat]["name"] for seat in scene["players"]],
        "visiting": [view["seats"][seat]["name"] for seat in scene.get("visitors", ())],
        "occupied": bool(scene["players"]) or scene["stage"] or "visitors" in scene,
        "gathered": scene["stage"] and len(scene["players"]) == everyone,
    }


def _needs_place(visit: Visit, command: Json) -> bool:
    """The GM then points at one, and the browser sends the command with it."""
    sending = read_request(command, visit.live.session.commands)
    return isinstance(sending, SendPlayers | SendToken) and sending.needs_place(visit.live.state)


def _command(form: QueryDict) -> Json:
    command = {"type": form.get("type"), "scene": form.get("scene")}
    match command["type"]:
        case "add_scene":
            size = {side: read_number(form.get(side, "")) for side in ("width", "height")}
            name = form.get("name", "").strip() or None
            return {"type": "add_scene", "name": name, "grid": form.get("grid"), **size}
        case "generate_map":
            typed = form.get("seed", "").strip()
            chosen = {"kind": form.get("kind"), "size": form.get("size")}
            return {"type": "generate_map", "seed": read_number(typed) if typed else None, **chosen}
        case "rename_scene":
            return command | {"name": form.get("name")}
        case "edit_floor":
            return {"type": "edit_floor", "height_ft": read_number(form.get("height_ft", ""))}
        case "remove_scene":
            return command
        case "send_players":
            seats = form.getlist("seat")
            if not seats:
                raise Refusal("invalid", "Choose who goes: one player, or everyone.")
            who = {} if seats == [_EVERYONE] else {"seats": seats}
            return command | who | {"tokens": "tokens" in form}
        case "send_token":
            return command | {"token": form.get("token")}
    raise Refusal("invalid", "That is not something that this panel does.")
