"""The browser's twins of the API's picture routes."""

from collections.abc import Callable

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from combat.model import Json
from combat.refusal import Refusal
from vtt.history.queries import Moment, view_at
from vtt.pictures.pyramid import Tile
from vtt.pictures.serving import ASK_EACH_TIME, portrait_for, tile_for
from vtt.pictures.uploads import import_map, set_portrait
from vtt.web.pages.visit import Visit, seated
from vtt.web.responses import answer, refused


@require_POST
def maps(request: HttpRequest, table: str) -> HttpResponse:
    def upload(visit: Visit) -> HttpResponse:
        return answer(async_to_sync(import_map)(visit.live, visit.actor(), request))

    return _for_scripts(upload, request, table)


@require_POST
def portraits(request: HttpRequest, table: str, token: str) -> HttpResponse:
    def upload(visit: Visit) -> HttpResponse:
        return answer(async_to_sync(set_portrait)(visit.live, visit.actor(), token, request))

    return _for_scripts(upload, request, table)


@require_safe
def tile(request: HttpRequest, table: str, picture: str, **place: int) -> HttpResponse:
    def fetch(visit: Visit) -> HttpResponse:
        return async_to_sync(tile_for)(request, table, _shown(visit), picture, Tile(**place))

    return _for_scripts(fetch, request, table)


@require_safe
def portrait(request: HttpRequest, table: str, picture: str) -> HttpResponse:
    def fetch(visit: Visit) -> HttpResponse:
        return async_to_sync(portrait_for)(request, table, _shown(visit), picture)

    return _for_scripts(fetch, request, table)


def _shown(visit: Visit) -> Json:
    """A replay asks for what the seat could have had at an earlier moment."""
    if "at" not in visit.request.GET:
        return visit.view
    return async_to_sync(view_at)(visit.live, visit.seat, visit.asked(Moment))


def _for_scripts(
    page: Callable[[Visit], HttpResponse], request: HttpRequest, table: str
) -> HttpResponse:
    """Through the gate, but with refusals as JSON, and with pictures that a browser may keep."""

    @seated
    def gated(visit: Visit) -> HttpResponse:
        try:
            return page(visit)
        except Refusal as refusal:
            return refused(request, refusal)

    response = gated(request, table)
    if response.has_header("ETag"):
        response["Cache-Control"] = ASK_EACH_TIME
    return response
