"""The Tokens and Settings panels, and the rule set's own."""

import json
from dataclasses import replace

from django.http import HttpResponse

from combat.mat.board.options import MatOptions
from combat.model import Json, Model
from combat.refusal import Refusal
from combat.table.commands.table.seats import Rename
from combat.table.commands.table.settings import Configure
from vtt.web.pages.fields import FormField, form_fields, read_change, read_number
from vtt.web.pages.forms import check_entry, posted, saved_as, scale_of
from vtt.web.pages.visit import Visit, seated

_OF_MOVE_POINTS = ("options.hindrance", "options.move_points", "options.low_crossing")


@seated
def tokens(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        form = visit.request.POST
        typed = {"token": form.get("token"), "initiative": read_number(form.get("value") or "0")}
        return visit.execute(typed | {"type": "set_initiative"})
    view, order, scale = visit.view, visit.live.rules.order, scale_of(visit)
    fighting = [dict(place) for place in view["turn"]["order"]] if view["turn"] else []
    # Those on other floors have their places in the strip above the mat.
    fighting = [place for place in fighting if place["token"] in view["tokens"]]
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
        row["saved"] = saved_as(view, token)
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


def _listed(visit: Visit, fixture: Json) -> Json:
    buttons = [each | {"json": json.dumps(each["command"])} for each in fixture.get("buttons", ())]
    return fixture | {"buttons": buttons, "title": visit.live.rules.zones[fixture["kind"]].title}


@seated
def settings(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        return visit.execute(_settings_command(visit))
    view, rules = visit.view, visit.live.rules
    table, scene = view["table"], view["scene"] | {"scene_name": view["scene"]["name"]}
    scale = scale_of(visit)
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


def _settings_command(visit: Visit) -> Json:
    field, text = posted(visit)
    prefix, _, path = field.partition(".")
    if prefix == "seat":
        return {"type": "rename"} | read_change(Rename, {}, path, text)
    models: dict[str, type[Model]] = {"options": MatOptions, "settings": visit.live.rules.settings}
    if model := models.get(prefix):
        values = visit.view["table"][prefix]
        check_entry(values, path, visit.request.POST.get("among", ""))
        return {
            "type": "configure",
            prefix: read_change(model, values, path, text, scale_of(visit)),
        }
    if field == "cell_size":
        return {"type": "configure", field: read_number(text, f"({scale_of(visit).unit})")}
    return read_change(Configure, {}, field, text) | {"type": "configure"}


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
