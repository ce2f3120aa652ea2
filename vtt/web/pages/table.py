"""The game screen."""

from asgiref.sync import async_to_sync
from django.http import HttpResponse

from combat.mat.geometry.size import SIZES, SPAN
from combat.table.commands.table.chat import SLASHES
from vtt.access.cookies import remember
from vtt.history.absence import last_visit
from vtt.web.pages import palette
from vtt.web.pages.visit import Visit, seated, seated_json
from vtt.web.responses import answer


@seated
def screen(visit: Visit) -> HttpResponse:
    remember(visit.request, visit.key)  # renews the cookie
    return visit.render(
        "table.html",
        script="js/main.js",
        tools=_tools(visit),
        watching=visit.view["you"]["role"] == "spectator",
        last_seen=0 if visit.only_looks else last_visit(visit.key),
        slashes=SLASHES,
        hazard_kinds=palette.hazard_kinds(visit.live.rules),
        brushes=palette.brushes(),
        floors=palette.floors(),
        light_kinds=palette.light_kinds(),
        facings=palette.FACINGS,
        icons=palette.token_icons(visit.live.rules),
        sizes=[(size, SPAN[size]) for size in SIZES],
        next_player=palette.NEXT_PLAYER,
        panel_title=visit.is_gm and visit.live.rules.panel_title,
        fills_panel=visit.live.rules.fills_panel,
        has_sheet_form=visit.live.rules.has_sheet_form,
    )


@seated
def keys(visit: Visit) -> HttpResponse:
    return visit.render("panels/keys.html", tools=_tools(visit))


def _tools(visit: Visit) -> list[palette.Tool]:
    if visit.view["you"]["role"] == "spectator":
        return []
    hazards = palette.hazard_kinds(visit.live.rules)
    offered = (tool for tool in palette.TOOLS if tool.name != "hazard" or hazards)
    return [tool for tool in offered if visit.is_gm or not tool.gm_only]


@seated_json
def view(visit: Visit) -> HttpResponse:
    if not visit.only_looks:
        async_to_sync(visit.live.note_sent)(visit.seat, visit.view["seq"])
    return answer(visit.view)
