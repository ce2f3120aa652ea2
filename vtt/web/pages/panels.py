"""The side panels. A form posts one field, as soon as it changes."""

import json

from django.http import HttpResponse

from combat.dice.fields import Reads, meant
from combat.mat.board.options import MatOptions
from combat.model import Json, Model, tidy
from combat.refusal import Refusal
from combat.table.commands.table.seats import Rename
from combat.table.commands.table.settings import Configure
from combat.table.commands.tokens.editing import EditToken
from combat.table.state.entities import SENSES, SIDES
from combat.table.state.light_kinds import LIGHT_KINDS
from combat.table.state.names import unnumbered
from vtt.web.pages.fields import FormField, form_fields, is_signed, read_change, read_number
from vtt.web.pages.palette import FACINGS, NEXT_PLAYER, token_icons
from vtt.web.pages.visit import Visit, seated

_READS: dict[str, Reads] = {"check": "check", "amount": "amount"}


@seated
def tokens(visit: Visit) -> HttpResponse:
    view = visit.view
    places = view["turn"]["order"] if view["turn"] else [{"token": each} for each in view["tokens"]]
    rows = [place | {"about": view["tokens"][place["token"]]} for place in places]
    library = sorted(view["library"].items(), key=lambda each: each[1]["name"].casefold())
    for index, row in enumerate(rows):
        row["saved"] = _saved_as(view, row["about"])
        row["owner"] = view["seats"].get(row["about"]["owner"], {}).get("name")
        row["above"] = rows[index - 1].get("slot") if index else None
    return visit.render(
        "panels/tokens.html",
        rows=rows,
        library=library,
        has_initiative=visit.live.rules.order.has_initiative,
        fixtures={name: _listed(visit, fixture) for name, fixture in view["fixtures"].items()},
    )


def _saved_as(view: Json, token: Json) -> str | None:
    """The name of the creature in the library that saving this token could replace."""
    name = unnumbered(token["name"])
    return name if any(saved["name"] == name for saved in view["library"].values()) else None


def _listed(visit: Visit, fixture: Json) -> Json:
    buttons = [each | {"json": json.dumps(each["command"])} for each in fixture.get("buttons", ())]
    return fixture | {"buttons": buttons, "title": visit.live.rules.zones[fixture["kind"]].title}


@seated
def sheet(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        return visit.execute(_sheet_command(visit) | {"token": visit.request.POST.get("token")})
    token_id = visit.request.GET.get("token", "")
    token = visit.view["tokens"].get(token_id)
    if token is None or "sheet" not in token:
        return visit.render("panels/sheet.html", token=token)
    running = _gm_fields(visit, token) if visit.is_gm else []
    return visit.render(
        "panels/sheet.html",
        token=token,
        token_id=token_id,
        locked=visit.view["table"]["sheets_locked"] and not visit.is_gm,
        saved=_saved_as(visit.view, token),
        icons=token_icons(visit.live.rules),
        conditions=visit.live.rules.conditions(visit.live.state.table),
        health=form_fields(EditToken, token, only=["hp", "max_hp"]),
        numbers=form_fields(visit.live.rules.sheet, token["sheet"], "sheet."),
        running=form_fields(EditToken, token, only=["name"])
        + running
        + _light_fields(token, visit.is_gm),
    )


@seated
def settings(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        return visit.execute(_settings_command(visit))
    view, rules = visit.view, visit.live.rules
    table = view["table"] | {"scene_name": view["scene"]["name"]}
    return visit.render(
        "panels/settings.html",
        own=form_fields(Rename, view["seats"][view["you"]["seat"]], "seat.", ["name"]),
        sections={
            "Table": form_fields(
                Configure,
                table,
                only=["name", "scene_name", "paused", "real_dice", "sheets_locked", "own_sight"],
            ),
            "Rules": _presets(visit) + form_fields(rules.settings, table["settings"], "settings."),
            "Mat": form_fields(MatOptions, table["options"], "options."),
        },
    )


def _presets(visit: Visit) -> list[FormField]:
    table, presets = visit.view["table"], visit.live.rules.presets
    in_force = (
        name
        for name, preset in presets.items()
        if preset.settings.items() <= table["settings"].items()
        and preset.options.items() <= table["options"].items()
    )
    current = next(in_force, "")
    choices = [(name, preset.title) for name, preset in presets.items()]
    choices += [] if current else [("", "your own")]
    return [FormField("preset", "Preset", "choice", current, choices)] if presets else []


def _posted(visit: Visit) -> tuple[str, str]:
    """The field and its text. A name that is typed to add it is the last step of the path."""
    form = visit.request.POST
    member = f".{form['member']}" if "member" in form else ""
    return form.get("field", "") + member, form.get("value", "")


def _settings_command(visit: Visit) -> Json:
    field, text = _posted(visit)
    prefix, _, path = field.partition(".")
    if prefix == "seat":
        return {"type": "rename"} | read_change(Rename, {}, path, text)
    models: dict[str, type[Model]] = {"options": MatOptions, "settings": visit.live.rules.settings}
    if model := models.get(prefix):
        return {
            "type": "configure",
            prefix: read_change(model, visit.view["table"][prefix], path, text),
        }
    return read_change(Configure, {}, field, text) | {"type": "configure"}


def _sheet_command(visit: Visit) -> Json:
    form = visit.request.POST
    field, text = _posted(visit)
    if "roll" in form:
        # What is in the box, which may be newer than what the page was drawn with.
        dice = f"{meant(text, _READS.get(form.get('reads', '')))} # {form.get('label', '')}"
        return {"type": "roll", "dice": dice, "private": form["roll"] != "open"}
    if field == "condition":
        rounds = read_number(form["rounds"], "Rounds") if form.get("rounds") else None
        return {"type": "add_condition", "name": text, "rounds": rounds}
    if field == "light":
        return {"type": "carry_light"} | ({"kind": text} if text else {"on": False})
    if field == "facing":
        return {"type": "carry_light", "facing": read_number(text)}
    change: Json
    if field in ("damage", "heal"):
        change = {"hp_change": _amount(text, heals=field == "heal")}
    elif field == "hp" and is_signed(text):
        change = {"hp_change": read_number(text)}
    elif (field, text) == ("owner", NEXT_PLAYER):
        change = {"unclaimed": True}
    elif field.startswith("sheet."):
        values = _edited(visit).get("sheet", {})
        path = field.removeprefix("sheet.")
        _check_entry(values, path, form.get("among", ""))
        change = {"sheet": read_change(visit.live.rules.sheet, values, path, text)}
    else:
        change = read_change(EditToken, _edited(visit), field, text)
    return change | {"type": "edit_token"}


def _edited(visit: Visit) -> Json:
    """This builds the seat's whole view, which damage and healing do without."""
    token: Json = visit.view["tokens"].get(visit.request.POST.get("token"), {})
    return token


def _amount(text: str, heals: bool) -> float:
    change = abs(number := read_number(text)) * (1 if heals else -1)
    if is_signed(text) and change != number:
        raise Refusal("invalid", f"Is {number:+} damage or healing? Type it with no sign.")
    return change


def _check_entry(values: Json, path: str, among: str) -> None:
    """A form names an entry by its place, which is another's once the list has grown shorter."""
    listed = values.get(path.partition(".")[0])
    if among and isinstance(listed, list) and len(listed) < read_number(among):
        raise Refusal("conflict", "Someone has just changed this list. Check it, and try again.")


def _gm_fields(visit: Visit, token: Json) -> list[FormField]:
    view = visit.view
    players = [
        (id_, seat["name"]) for id_, seat in view["seats"].items() if seat["role"] == "player"
    ]
    owners = [("", "the GM"), (NEXT_PLAYER, "the next to join"), *players]
    owner = NEXT_PLAYER if token["unclaimed"] else token["owner"] or ""
    sides = [(side, side) for side in dict.fromkeys([*SIDES, token["side"]])]
    plain = ["size", "gait", "move_points", "move_points_left", "initiative", "hidden", "shown"]
    plain += SENSES
    if not visit.live.rules.order.has_initiative:
        plain.remove("initiative")
    return [
        FormField("owner", "Played by", "choice", owner, owners),
        FormField("side", "Side", "choice", token["side"], sides),
        *form_fields(EditToken, token, only=plain),
    ]


def _light_fields(token: Json, gm: bool) -> list[FormField]:
    light = token.get("light") or {"on": False}
    kind = (light["kind"] or "own") if light["on"] else ""
    kinds = [("", "not lit")] + [
        (name, each.title.lower())
        for name, each in LIGHT_KINDS.items()
        if gm or name == kind or not each.beam.magic
    ]
    kinds += [(kind, f"{token['light_ft']} ft")] if kind == "own" else []
    fields = [FormField("light", "Light", "choice", kind, kinds)] if token["yours"] else []
    if light["on"] and light["angle"] < 360:
        facing = f"{tidy(light['facing'])}"
        ways = dict(FACINGS) | {facing: dict(FACINGS).get(facing, f"{facing}°")}
        fields.append(FormField("facing", "Its beam points", "choice", facing, list(ways.items())))
    return fields


@seated
def rules_panel(visit: Visit) -> HttpResponse:
    request, rules = visit.request, visit.live.rules
    if not rules.panel_title:
        raise Refusal("not_found", "These rules have no panel of their own.")
    if not visit.is_gm:
        raise Refusal("forbidden", "Only the GM has this panel.")
    entered = (request.POST or request.GET).dict()
    described = rules.panel(visit.live.vantage(visit.seat), entered)
    if request.method == "POST":
        return visit.execute(described.command_of(entered.get("press", "")))
    return visit.render("panels/rules.html", panel=described)
