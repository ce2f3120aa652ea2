"""The browser's twins of the API's picture routes."""

from asgiref.sync import async_to_sync
from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from combat.model import Json
from vtt.history.queries import Moment, view_at
from vtt.pictures.pyramid import Tile
from vtt.pictures.serving import picture_for, tile_for
from vtt.pictures.uploads import add_picture, add_picture_prop, import_map, set_portrait
from vtt.web.pages.visit import Visit, seated_json
from vtt.web.responses import answer


@require_POST
@seated_json
def maps(visit: Visit) -> HttpResponse:
    return answer(async_to_sync(import_map)(visit.live, visit.actor(), visit.request))


@require_POST
@seated_json
def portraits(visit: Visit, token: str) -> HttpResponse:
    return answer(async_to_sync(set_portrait)(visit.live, visit.actor(), token, visit.request))


@require_POST
@seated_json
def prop_pictures(visit: Visit) -> HttpResponse:
    return answer(async_to_sync(add_picture_prop)(visit.live, visit.actor(), visit.request))


@require_POST
@seated_json
def pictures(visit: Visit) -> HttpResponse:
    return answer(async_to_sync(add_picture)(visit.live, visit.actor(), visit.request))


@require_safe
@seated_json
def tile(visit: Visit, picture: str, **place: int) -> HttpResponse:
    request, table = visit.request, visit.live.table
    return async_to_sync(tile_for)(
        request, table, _past(visit) or visit.view, picture, Tile(**place)
    )


@require_safe
@seated_json
def portrait(visit: Visit, picture: str) -> HttpResponse:
    return async_to_sync(picture_for)(visit.request, visit.live, visit.seat, picture, _past(visit))


def _past(visit: Visit) -> Json | None:
    """A replay asks for what the seat could have had at an earlier moment."""
    if "at" not in visit.request.GET:
        return None
    return async_to_sync(view_at)(visit.live, visit.seat, visit.asked(Moment))
