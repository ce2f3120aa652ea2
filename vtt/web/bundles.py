"""Saving a hero, a library or a scene as a file and adding one, in the API and in the browser."""

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import path
from django.views.decorators.http import require_GET, require_POST
from pydantic import Field

from combat.model import Json, Model
from combat.table.commands.bundles.bundle import Kind
from vtt.archive.bundles import add_bundle, save_hero, save_library, save_scene
from vtt.web.api import api, table_and_seat
from vtt.web.pages.visit import Visit, seated, seated_json
from vtt.web.responses import answer


class Lost(Model):
    name: str = Field(description="Of a creature.")
    what: list[str] = Field(description="What its sheet had, and has no place for here.")


class Added(Model):
    kind: Kind
    id: str | None = Field(None, description="Of a hero.")
    ids: list[str] | None = Field(None, description="Of the library's new creatures.")
    scene: str | None = None
    summary: str
    warnings: list[str] = Field(description="All that did not come, in sentences.")
    lost: list[Lost]


def _a_file() -> Json:
    return api.describe_picture("application/octet-stream")


@api.get("/tables/{table}/tokens/{token}/bundle", openapi_extra=_a_file())
async def hero_file(request: HttpRequest, table: str, token: str) -> HttpResponseBase:
    """A token of yours as a file, rested, with its sheet and picture."""
    return await save_hero(*await table_and_seat(request, table), token, request)


@api.get("/tables/{table}/library/bundle", openapi_extra=_a_file())
async def library_file(request: HttpRequest, table: str) -> HttpResponseBase:
    """For the GM: the library's creatures as a file, with their pictures."""
    return await save_library(*await table_and_seat(request, table), request)


@api.get("/tables/{table}/scenes/{scene}/bundle", openapi_extra=_a_file())
async def scene_file(request: HttpRequest, table: str, scene: str) -> HttpResponseBase:
    """For the GM: a scene as a file, with its pictures and monsters, and without the party."""
    return await save_scene(*await table_and_seat(request, table), scene, request)


@api.post("/tables/{table}/bundles", url_name="bundles", openapi_extra=api.describe_upload(Added))
async def add_file(request: HttpRequest, table: str) -> HttpResponse:
    """Add a saved hero, library or scene. A player who could make a hero can bring one."""
    return answer(await add_bundle(*await table_and_seat(request, table), request))


@require_GET
@seated
def hero_page(visit: Visit, token: str) -> HttpResponseBase:
    return async_to_sync(save_hero)(visit.live, visit.seat, token, visit.request)


@require_GET
@seated
def library_page(visit: Visit) -> HttpResponseBase:
    return async_to_sync(save_library)(visit.live, visit.seat, visit.request)


@require_GET
@seated
def scene_page(visit: Visit, scene: str) -> HttpResponseBase:
    return async_to_sync(save_scene)(visit.live, visit.seat, scene, visit.request)


@require_POST
@seated_json
def add_page(visit: Visit) -> HttpResponse:
    return answer(async_to_sync(add_bundle)(visit.live, visit.actor(), visit.request))


urlpatterns = [
    path("t/<slug:table>/tokens/<slug:token>/bundle", hero_page, name="hero_bundle"),
    path("t/<slug:table>/library/bundle", library_page, name="library_bundle"),
    path("t/<slug:table>/scenes/<slug:scene>/bundle", scene_page, name="scene_bundle"),
    path("t/<slug:table>/bundles", add_page, name="bundles"),
]
