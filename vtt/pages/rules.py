"""The side panel that a rule set may bring for the GM."""

from django.http import HttpResponse

from combat.refusal import Refusal
from vtt.pages.visit import Visit, seated


@seated
def panel(visit: Visit) -> HttpResponse:
    request, rules = visit.request, visit.room.rules
    if not rules.panel_title:
        raise Refusal("not_found", "These rules have no panel of their own.")
    if not visit.is_gm:
        raise Refusal("forbidden", "Only the GM has this panel.")
    entered = (request.POST or request.GET).dict()
    described = rules.panel(visit.room.vantage(visit.seat), entered)
    if request.method == "POST":
        return visit.execute(described.command_of(entered.get("press", "")))
    return visit.render("panels/rules.html", panel=described)
