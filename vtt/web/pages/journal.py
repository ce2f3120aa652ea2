"""The Journal panel, and a page as its reader sees it."""

from asgiref.sync import async_to_sync
from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import urlencode

from combat.table.indexes.journal import has_picture, page_for
from combat.table.views.page_view import pages_view
from vtt.history.absence import pages_had
from vtt.history.queries import Moment, read_history
from vtt.web.pages.visit import Visit, seated, seated_json
from vtt.web.responses import answer


@seated
def panel(visit: Visit) -> HttpResponse:
    return visit.render("panels/journal.html")


@seated_json
def had(visit: Visit) -> HttpResponse:
    """For a browser that has no record of what this seat has read."""
    at = visit.asked(Moment).at
    return answer({"pages": async_to_sync(read_history)(visit.live, visit.seat, pages_had, at)})


@seated_json
def page(visit: Visit, page: str) -> HttpResponse:
    from vtt.web.pages.markdown import Reader, render

    vantage = visit.live.vantage(visit.seat)
    state, seat, pages = vantage.state, vantage.seat, pages_view(vantage)
    page_for(state, seat, page)
    query = urlencode({"seat": visit.key.seat} | ({"as": seat.id} if visit.only_looks else {}))

    def follows(kind: str, target: str) -> bool:
        if kind == "picture":
            return has_picture(state, seat, target)
        if kind == "page":
            return target in pages
        return seat.is_gm and target in (state.scenes if kind == "scene" else state.notes)

    def picture_url(picture: str) -> str:
        return f"{reverse('table', args=[visit.live.table])}/pictures/{picture}?{query}"

    titles = {each: shown["title"] for each, shown in pages.items()}
    return answer({"html": render(pages[page]["text"], Reader(titles, follows, picture_url))})
