"""The game screen."""

from functools import partial

from asgiref.sync import async_to_sync
from django.http import HttpResponse

from combat.mat.geometry.size import SIZES, SPAN
from combat.table.commands.table.chat import SLASHES
from vtt.access.cookies import remember
from vtt.web.pages.modules import imported_by
from vtt.web.pages.palette import (
    NEXT_PLAYER,
    TOOLS,
    Tool,
    brushes,
    floors,
    hazard_kinds,
    token_icons,
)
from vtt.web.pages.visit import Visit, seated
from vtt.web.responses import answer, refused


@seated
def screen(visit: Visit) -> HttpResponse:
    remember(visit.request, visit.key)  # renews the cookie
    kinds = hazard_kinds(visit.live.rules)
    watching = visit.view["you"]["role"] == "spectator"
    return visit.render(
        "table.html",
        tools=_tools(visit),
        modules=imported_by("js/main.js"),
        watching=watching,
        slashes=SLASHES,
        hazard_kinds=kinds,
        brushes=brushes(),
        floors=floors(),
        icons=token_icons(visit.live.rules),
        sizes=[(size, SPAN[size]) for size in SIZES],
        next_player=NEXT_PLAYER,
        panel_title=visit.is_gm and visit.live.rules.panel_title,
    )


@seated
def keys(visit: Visit) -> HttpResponse:
    return visit.render("panels/keys.html", tools=_tools(visit))


def _tools(visit: Visit) -> list[Tool]:
    if visit.view["you"]["role"] == "spectator":
        return []
    offered = (tool for tool in TOOLS if tool.name != "hazard" or hazard_kinds(visit.live.rules))
    return [tool for tool in offered if visit.is_gm or not tool.gm_only]


@partial(seated, refuse=refused)
def view(visit: Visit) -> HttpResponse:
    if not visit.only_looks:
        async_to_sync(visit.live.note_sent)(visit.seat, visit.view["seq"])
    return answer(visit.view)
