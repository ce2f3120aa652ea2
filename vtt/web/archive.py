"""Export, import and deletion, in the API and in the browser."""

import asyncio

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect
from pydantic import Field

from combat.model import Model
from combat.refusal import Refusal
from vtt.access.cookies import remember
from vtt.archive.deleting import delete
from vtt.archive.exporting import export
from vtt.archive.importing import Arrived, admit, import_table
from vtt.web import bundles
from vtt.web.api import Made, api, table_and_seat
from vtt.web.pages.links import links, seat_path
from vtt.web.pages.visit import Visit, seated
from vtt.web.responses import answer, refused


class Returning(Model):
    seat: str
    name: str
    role: str
    key: str
    link: str


class Restored(Made):
    players: list[Returning] = Field(description="Given only this once. Send each their own link.")


class Deleted(Model):
    deleted: str


_IMPORT = api.describe_upload(Restored)
_IMPORT["requestBody"]["content"]["multipart/form-data"]["schema"]["properties"]["password"] = {
    "type": "string",
    "description": "If this server asks for one.",
}


@api.get("/tables/{table}/export", openapi_extra=api.describe_picture("application/zip"))
async def export_table(request: HttpRequest, table: str) -> HttpResponseBase:
    """The table as a zip, with its pictures and history. For the GM, and the log tells everyone."""
    live, seat = await table_and_seat(request, table)
    return await export(live, seat, request)


@api.post("/imports", auth=None, url_name="imports", openapi_extra=_IMPORT)
async def import_zip(request: HttpRequest) -> HttpResponse:
    """Make a table of an export, with a new id, invite and keys. The key is the GM's."""
    arrived = await import_table(await asyncio.to_thread(admit, request))
    gm, players = arrived.gm, _returning(request, arrived)
    return answer(Restored(table=gm.table_id, key=gm.key, invite=gm.table.invite, players=players))


@api.delete("/tables/{table}", openapi_extra=api.describe(gives=Deleted))
async def delete_table(request: HttpRequest, table: str) -> HttpResponse:
    """Delete the table, its history and its pictures, for good. For its founder."""
    await delete(*await table_and_seat(request, table))
    return answer(Deleted(deleted=table))


@require_POST
@seated
def export_page(visit: Visit) -> HttpResponseBase:
    return async_to_sync(export)(visit.live, visit.seat, visit.request)


@require_POST
@never_cache
def import_page(request: HttpRequest) -> HttpResponse:
    try:
        arrived = async_to_sync(import_table)(admit(request))
    except Refusal as refusal:
        return refused(request, refusal)
    remember(request, arrived.gm)
    context = {"table": arrived.gm.table, "players": _returning(request, arrived)}
    return render(request, "imported.html", context)


@require_POST
@seated
def delete_page(visit: Visit) -> HttpResponse:
    if visit.is_gm and visit.request.POST.get("confirm", "").strip().lower() != "delete":
        raise Refusal("invalid", "Type “delete” to delete the table.")
    async_to_sync(delete)(visit.live, visit.seat)
    return HttpResponseClientRedirect("/")


def _returning(request: HttpRequest, arrived: Arrived) -> list[Returning]:
    return [
        Returning(
            seat=seat.id,
            name=seat.name,
            role=seat.role,
            key=key.key,
            link=links(request, seat_path(key))[0].url,
        )
        for seat, key in arrived.players
    ]


urlpatterns = [
    path("imports", import_page, name="imports"),
    path("t/<slug:table>/export", export_page, name="export"),
    path("t/<slug:table>/delete", delete_page, name="delete"),
    *bundles.urlpatterns,
]
