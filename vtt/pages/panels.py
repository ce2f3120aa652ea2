"""The side panels and the invite dialog. A form posts one field, as soon as it changes."""

from django.http import HttpResponse
from django.urls import reverse

from combat.mat.options import MatOptions
from combat.model import Json, Model
from combat.table.commands.table import Configure, Rename
from combat.table.commands.tokens import EditToken
from vtt.pages.fields import FormField, form_fields, read_field, read_number
from vtt.pages.links import links, reach, seat_path
from vtt.pages.palette import NEXT_PLAYER, SIDES, token_icons
from vtt.pages.visit import Visit, seated


@seated
def invite(visit: Visit) -> HttpResponse:
    request = visit.request
    path = reverse("join", args=[visit.key.table.invite])
    return visit.render(
        "panels/invite.html",
        reach=reach(request),
        invites=links(request, path) if visit.is_gm else [],
        own=links(request, seat_path(visit.key))[0],
    )


@seated
def tokens(visit: Visit) -> HttpResponse:
    view = visit.view
    places = view["turn"]["order"] if view["turn"] else [{"token": each} for each in view["tokens"]]
    rows = [place | {"about": view["tokens"][place["token"]]} for place in places]
    for index, row in enumerate(rows):
        row["owner"] = view["seats"].get(row["about"]["owner"], {}).get("name")
        row["above"] = rows[index - 1].get("slot") if index else None
    return visit.render("panels/tokens.html", rows=rows)


@seated
def sheet(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        edit = {"type": "edit_token", "token": visit.request.POST.get("token")}
        return visit.execute(edit | _token_change(visit))
    token_id = visit.request.GET.get("token", "")
    token = visit.view["tokens"].get(token_id)
    if token is None or "sheet" not in token:
        return visit.render("panels/sheet.html", token=token)
    return visit.render(
        "panels/sheet.html",
        token=token,
        token_id=token_id,
        icons=token_icons(),
        health=form_fields(EditToken, token, only=["hp", "max_hp"]),
        numbers=form_fields(visit.room.rules.sheet, token["sheet"], "sheet."),
        running=form_fields(EditToken, token, only=["name"])
        + (_gm_fields(visit.view, token) if visit.is_gm else []),
    )


@seated
def settings(visit: Visit) -> HttpResponse:
    rules = visit.room.rules
    if visit.request.method == "POST":
        if visit.request.POST.get("field") == "seat.name":
            return visit.execute({"type": "rename"} | _change(visit, {"seat": Rename})["seat"])
        models: dict[str, type[Model]] = {
            "": Configure,
            "options": MatOptions,
            "settings": rules.settings,
        }
        return visit.execute({"type": "configure"} | _change(visit, models))
    view = visit.view
    table = view["table"] | {"scene_name": view["scene"]["name"]}
    return visit.render(
        "panels/settings.html",
        own=form_fields(Rename, view["seats"][view["you"]["seat"]], "seat.", ["name"]),
        sections={
            "Table": form_fields(Configure, table, only=["name", "scene_name", "paused"]),
            f"{rules.title} rules": form_fields(rules.settings, table["settings"], "settings."),
            "Mat": form_fields(MatOptions, table["options"], "options."),
        },
    )


def _change(visit: Visit, models: dict[str, type[Model]]) -> Json:
    """The posted field as part of a command. `models` has the model under each prefix."""
    form = visit.request.POST
    prefix, _, name = form.get("field", "").rpartition(".")
    value = read_field(models.get(prefix, Model), name, form.get("value", ""))
    return {prefix: {name: value}} if prefix else {name: value}


def _token_change(visit: Visit) -> Json:
    form = visit.request.POST
    field, text = form.get("field"), form.get("value", "")
    if field in ("damage", "heal"):
        return {"hp_change": abs(read_number(text)) * (1 if field == "heal" else -1)}
    if (field, text) == ("owner", NEXT_PLAYER):
        return {"unclaimed": True}
    return _change(visit, {"": EditToken, "sheet": visit.room.rules.sheet})


def _gm_fields(view: Json, token: Json) -> list[FormField]:
    players = [(id_, seat["name"]) for id_, seat in view["seats"].items() if seat["role"] != "gm"]
    owners = [("", "the GM"), (NEXT_PLAYER, "the next to join"), *players]
    owner = NEXT_PLAYER if token["unclaimed"] else token["owner"] or ""
    sides = [(side, side) for side in dict.fromkeys([*SIDES, token["side"]])]
    plain = ["size", "gait", "move_points", "initiative", "hidden", "shown"]
    return [
        FormField("owner", "Played by", "choice", owner, owners),
        FormField("side", "Side", "choice", token["side"], sides),
        *form_fields(EditToken, token, only=plain),
    ]
