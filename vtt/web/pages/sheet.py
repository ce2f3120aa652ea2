"""The Sheet panel: one token, and the commands that its forms stand for."""

from django.http import HttpResponse

from combat.dice.fields import Reads, meant
from combat.dice.in_notes import pieces_of
from combat.model import Json, tidy
from combat.refusal import Refusal
from combat.table.commands.tokens.editing import EditToken
from combat.table.indexes.seating import party_seats
from combat.table.state.entities import SENSES, SIDES
from combat.table.state.light_kinds import LIGHT_KINDS
from vtt.web.pages.fields import FormField, form_fields, is_signed, read_change, read_number
from vtt.web.pages.forms import check_entry, posted, saved_as, scale_of
from vtt.web.pages.palette import FACINGS, NEXT_PLAYER, token_icons
from vtt.web.pages.visit import Visit, seated

_READS: dict[str, Reads] = {"check": "check", "amount": "amount"}
_EVERYONE = "everyone"


@seated
def sheet(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        return visit.execute(_sheet_command(visit) | {"token": visit.request.POST.get("token")})
    token_id = visit.request.GET.get("token", "")
    token = visit.view["tokens"].get(token_id)
    if token is None or "sheet" not in token:
        return visit.render("panels/sheet.html", token=token)
    rules = visit.live.rules
    running = _gm_fields(visit, token) if visit.is_gm else []
    return visit.render(
        "panels/sheet.html",
        token=token,
        token_id=token_id,
        locked=visit.view["table"]["sheets_locked"] and not visit.is_gm,
        saved=saved_as(visit.view, token),
        icons=token_icons(rules),
        conditions=rules.conditions(visit.live.state.table),
        health=form_fields(EditToken, token, only=["hp", "max_hp"]),
        temporary=form_fields(EditToken, token, only=["temp_hp"]),
        notes=list(pieces_of(token.get("notes", ""), labelled=bool(token["owner"]))),
        fights=any(row["token"] == token_id for row in (visit.view["turn"] or {}).get("order", ())),
        under_stat_block=not (rules.has_sheet_form or token["thing"]),
        behind_edit=rules.has_sheet_form and not token["thing"],
        numbers=_number_fields(visit, token) if rules.has_sheet_form else [],
        running=form_fields(EditToken, token, only=["name"]) + running,
        lights=_light_fields(visit, token),
    )


def _number_fields(visit: Visit, token: Json) -> list[FormField]:
    rules = visit.live.rules
    settings = rules.settings.recall(visit.live.state.table.settings).as_json()
    return form_fields(
        rules.sheet, token["sheet"], "sheet.", scale=scale_of(visit), settings=settings
    )


def _sheet_command(visit: Visit) -> Json:
    form = visit.request.POST
    field, text = posted(visit)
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
        if not visit.live.rules.has_sheet_form:
            raise Refusal("invalid", "These rules’ sheets have no such form.")
        values = _edited(visit).get("sheet", {})
        path = field.removeprefix("sheet.")
        check_entry(values, path, form.get("among", ""))
        change = {"sheet": read_change(visit.live.rules.sheet, values, path, text, scale_of(visit))}
    else:
        change = read_change(EditToken, _edited(visit), field, text, scale_of(visit))
    return change | {"type": "edit_token"}


def _gauge_command(visit: Visit, name: str, field: str, text: str) -> Json:
    gauge = next((each for each in _edited(visit).get("gauges", ()) if each["name"] == name), None)
    if gauge is None:
        raise Refusal("conflict", "Someone has just renamed or removed that.")
    number = read_number(text)
    if field == "most":
        change = {"most": number + (gauge["most"] or 0) if is_signed(text) else number}
    else:
        # One that is shown below 0 is edited where it stands, minus and all.
        adds = is_signed(text) and not (number < 0 and gauge["value"] < 0)
        change = {"change" if adds else "value": number}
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


def _gm_fields(visit: Visit, token: Json) -> list[FormField]:
    rules = visit.live.rules
    sides = [(side, side) for side in dict.fromkeys([*SIDES, token["side"]])]
    plain = ["size", "gait", *["move_points", "move_points_left"] * rules.has_move_points]
    plain += ["initiative"] * (rules.order.has_initiative and not token["thing"])
    plain += ["hidden", "shown", "thing", *["bystander"] * (not token["thing"]), *SENSES]
    return [
        *_player_fields(visit, token),
        *[FormField("side", "Side", "choice", token["side"], sides)] * (not token["thing"]),
        *form_fields(EditToken, token, only=plain, scale=scale_of(visit)),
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
    kinds += [(kind, scale_of(visit).in_words(token["light_ft"]))] if kind == "own" else []
    fields = [FormField("light", "Light", "choice", kind, kinds)] if token["yours"] else []
    if light["on"] and light["angle"] < 360:
        facing = f"{tidy(light['facing'])}"
        ways = dict(FACINGS) | {facing: dict(FACINGS).get(facing, f"{facing}°")}
        fields.append(FormField("facing", "Its beam points", "choice", facing, list(ways.items())))
    return fields
