"""The side panels. A form posts one field, as soon as it changes."""

import json
from dataclasses import replace

from django.http import HttpResponse

from combat.dice.fields import Reads, meant
from combat.dice.in_notes import pieces_of
from combat.mat.board.options import MatOptions
from combat.model import Json, Model, tidy
from combat.refusal import Refusal
from combat.table.commands.table.seats import Rename
from combat.table.commands.table.settings import Configure
from combat.table.commands.tokens.editing import EditToken
from combat.table.indexes.seating import party_seats
from combat.table.state.entities import SENSES, SIDES
from combat.table.state.light_kinds import LIGHT_KINDS
from combat.table.state.names import unnumbered
from combat.table.state.scale import Scale
from vtt.web.pages.fields import FormField, form_fields, is_signed, read_change, read_number
from vtt.web.pages.palette import FACINGS, NEXT_PLAYER, token_icons
from vtt.web.pages.visit import Visit, seated

_READS: dict[str, Reads] = {"check": "check", "amount": "amount"}
_OF_MOVE_POINTS = ("options.hindrance", "options.move_points", "options.low_crossing")
_EVERYONE = "everyone"


@seated
def tokens(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        form = visit.request.POST
        typed = {"token": form.get("token"), "initiative": read_number(form.get("value", ""))}
        return visit.execute(typed | {"type": "set_initiative"})
    view, order, scale = visit.view, visit.live.rules.order, _scale(visit)
    fighting = [dict(place) for place in view["turn"]["order"]] if view["turn"] else []
    others = view["tokens"].keys() - {place["token"] for place in fighting}
    rest = [{"token": each} for each in view["tokens"] if each in others]
    seen = set()
    for index, row in enumerate(fighting):
        # A group moves as one, so only its first has the controls.
        row["follows"] = row.get("group") in seen
        seen.add(row.get("group", ""))
        row["above"] = fighting[index - 1]["slot"] if index else None
    for row in (*fighting, *rest):
        token = row["about"] = view["tokens"][row["token"]]
        row["saved"] = _saved_as(view, token)
        names = (view["seats"][seat]["name"] for seat in token["players"] if seat in view["seats"])
        row["players"] = "everyone" if token["everyone"] else ", ".join(names)
    return visit.render(
        "panels/tokens.html",
        fighting=fighting,
        rest=rest,
        library=sorted(view["library"].items(), key=lambda each: each[1]["name"].casefold()),
        has_initiative=order.has_initiative,
        types_initiative=visit.is_gm or not order.binding,
        areas={
            name: area | {"size": scale.in_words(area["radius_ft"])}
            for name, area in view["areas"].items()
        },
        fixtures={name: _listed(visit, fixture) for name, fixture in view["fixtures"].items()},
    )


def _scale(visit: Visit) -> Scale:
    return visit.live.vantage(visit.seat).scene.scale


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
        temporary=form_fields(EditToken, token, only=["temp_hp"]),
        notes=list(pieces_of(token.get("notes", ""))),
        fights=any(row["token"] == token_id for row in (visit.view["turn"] or {}).get("order", ())),
        numbers=form_fields(visit.live.rules.sheet, token["sheet"], "sheet.", scale=_scale(visit)),
        running=form_fields(EditToken, token, only=["name"])
        + running
        + _light_fields(visit, token),
    )


@seated
def settings(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        return visit.execute(_settings_command(visit))
    view, rules = visit.view, visit.live.rules
    table, scene = view["table"], view["scene"] | {"scene_name": view["scene"]["name"]}
    scale = _scale(visit)
    return visit.render(
        "panels/settings.html",
        own=form_fields(Rename, view["seats"][view["you"]["seat"]], "seat.", ["name"]),
        sections={
            "Table": form_fields(
                Configure,
                table,
                only=["name", "paused", "real_dice", "sheets_locked", "own_sight"],
            ),
            "Scene": _chosen(form_fields(Configure, scene, only=["scene_name", "unit"]))
            + [
                replace(field, label=f"{field.label} ({scale.unit})")
                for field in form_fields(Configure, scene, only=["cell_size"])
            ],
            "Rules": _chosen(form_fields(Configure, table, only=["referee"]))
            + _presets(visit)
            + form_fields(rules.settings, table["settings"], "settings.", scale=scale),
            "Mat": [
                field
                for field in form_fields(MatOptions, table["options"], "options.")
                if rules.has_move_points or field.name not in _OF_MOVE_POINTS
            ],
        },
    )


def _chosen(fields: list[FormField]) -> list[FormField]:
    """A command may leave these out, but a table always has them."""
    return [replace(each, choices=[c for c in each.choices if c[0]]) for each in fields]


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
        values = visit.view["table"][prefix]
        _check_entry(values, path, visit.request.POST.get("among", ""))
        return {"type": "configure", prefix: read_change(model, values, path, text, _scale(visit))}
    if field == "cell_size":
        return {"type": "configure", field: read_number(text, f"({_scale(visit).unit})")}
    return read_change(Configure, {}, field, text) | {"type": "configure"}


def _sheet_command(visit: Visit) -> Json:
    form = visit.request.POST
    field, text = _posted(visit)
    if "roll" in form:
        # What is in the box, which may be newer than what the page was drawn with.
        dice = f"{meant(text, _READS.get(form.get('reads', '')))} # {form.get('label', '')}"
        return {"type": "roll", "dice": dice, "private": form["roll"] != "open"}
    if "noted" in form:
        return {"type": "roll", "dice": form["noted"]}
    if "gauge" in form:
        return _gauge_command(visit, form["gauge"], field, text)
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
    elif (field, text) == ("owner", _EVERYONE):
        change = {"everyone": True}
    elif field.startswith("shared_with."):
        seat, players = field.partition(".")[2], _edited(visit).get("players", [])
        others = [each for each in players[1:] if each != seat]
        change = {"shared_with": [*others, seat] if text == "on" else others}
    elif field == "notes":
        change = {"notes": "\n".join(text.splitlines()).strip()}
    elif field.startswith("sheet."):
        values = _edited(visit).get("sheet", {})
        path = field.removeprefix("sheet.")
        _check_entry(values, path, form.get("among", ""))
        change = {"sheet": read_change(visit.live.rules.sheet, values, path, text, _scale(visit))}
    else:
        change = read_change(EditToken, _edited(visit), field, text, _scale(visit))
    return change | {"type": "edit_token"}


def _gauge_command(visit: Visit, name: str, field: str, text: str) -> Json:
    gauge = next((each for each in _edited(visit).get("gauges", ()) if each["name"] == name), None)
    if gauge is None:
        raise Refusal("conflict", "Someone has just renamed or removed that.")
    number = read_number(text)
    if field == "most":
        change = {"most": number + (gauge["most"] or 0) if is_signed(text) else number}
    else:
        change = {"change" if is_signed(text) else "value": number}
    return {**gauge["command"], **change}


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
    rules = visit.live.rules
    sides = [(side, side) for side in dict.fromkeys([*SIDES, token["side"]])]
    plain = ["size", "gait", *["move_points", "move_points_left"] * rules.has_move_points]
    plain += ["initiative"] * (rules.order.has_initiative and not token["thing"])
    plain += ["hidden", "shown", "thing", *["bystander"] * (not token["thing"]), *SENSES]
    return [
        *_player_fields(visit, token),
        *[FormField("side", "Side", "choice", token["side"], sides)] * (not token["thing"]),
        *form_fields(EditToken, token, only=plain, scale=_scale(visit)),
    ]


def _player_fields(visit: Visit, token: Json) -> list[FormField]:
    state = visit.live.state
    players = [(seat, state.seats[seat].name) for seat in party_seats(state)]
    owners = [("", "the GM"), (NEXT_PLAYER, "the next to join"), *players, (_EVERYONE, "everyone")]
    owner = (
        _EVERYONE if token["everyone"] else NEXT_PLAYER if token["unclaimed"] else token["owner"]
    )
    others = [
        FormField(f"shared_with.{seat}", f"{name} plays it too", "flag", seat in token["players"])
        for seat, name in players
        if owner in dict(players) and seat != owner
    ]
    return [FormField("owner", "Played by", "choice", owner or "", owners), *others]


def _light_fields(visit: Visit, token: Json) -> list[FormField]:
    light = token.get("light") or {"on": False}
    kind = (light["kind"] or "own") if light["on"] else ""
    kinds = [("", "not lit")] + [
        (name, each.title.lower())
        for name, each in LIGHT_KINDS.items()
        if visit.is_gm or name == kind or not each.beam.magic
    ]
    kinds += [(kind, _scale(visit).in_words(token["light_ft"]))] if kind == "own" else []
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
