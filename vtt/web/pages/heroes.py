"""Choosing a hero: on the join page, and at the table for a player who has none."""

from django.http import HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from combat.model import Json
from combat.refusal import Refusal, objection
from combat.table.commands.table.heroes import check_may_make, check_needs_hero, on_offer
from vtt.live.tables import LiveTable
from vtt.pictures.serving import inline_portrait
from vtt.web.pages.visit import Visit, seated_json
from vtt.web.rule_files import rule_files

MOST_OFFERED = 30  # at a time, since each picture is in the page
_NEW, _NONE = "new", "none"
_CHOICE = "hero."  # in a form, before the name of each thing that the rules ask


def offer(live: LiveTable, scene: str, form: QueryDict | None = None) -> Json:
    """What `hero_choice.html` shows. What was chosen in the form stays so, while it can be had."""
    state, typed = live.state, form or QueryDict()
    heroes = [
        token.model_dump(include={"id", "name", "icon"})
        | {"portrait": token.picture and inline_portrait(live.table, token.picture)}
        for token in on_offer(state, scene)[:MOST_OFFERED]
    ]
    may_make = not objection(check_may_make, state)
    choices = [*(hero["id"] for hero in heroes), *[_NEW] * may_make, _NONE]
    return {
        "heroes": heroes,
        "may_make": may_make,
        "chosen": typed["hero"] if typed.get("hero") in choices else choices[0],
        "hero_name": typed.get("hero_name", ""),
        "hero_inputs": [
            each.but(name=_CHOICE + each.name, value=typed.get(_CHOICE + each.name, each.value))
            for each in live.rules.hero_inputs(state.table)
        ],
        "rule_files": rule_files(live.rules),
    }


def choice_in(form: QueryDict) -> Json:
    """As `POST /api/join` takes it. Where no hero waited, the form had only a name to fill in."""
    name = form.get("hero_name", "").strip()
    chosen = form.get("hero") or (_NEW if name else None)
    if chosen != _NEW:
        return {"token": None if chosen == _NONE else chosen} if chosen else {}
    if not name:
        raise Refusal("invalid", "Give your hero a name.")
    asked = (field for field in form if field.startswith(_CHOICE))
    return {"hero": name, "choices": {field.removeprefix(_CHOICE): form[field] for field in asked}}


def needs_hero(visit: Visit) -> bool:
    seat = visit.live.session.seat(visit.seat)
    return not (visit.only_looks or objection(check_needs_hero, visit.live.state, seat))


@require_safe
@seated_json
def dialog(visit: Visit) -> HttpResponse:
    scene = visit.live.session.seat(visit.seat).scene
    choice = offer(visit.live, scene, visit.request.GET) if needs_hero(visit) else {}
    return visit.render("panels/heroes.html", at_table=True, **choice)
