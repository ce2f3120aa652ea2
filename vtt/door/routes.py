"""The API's routes for a table's links."""

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from combat.model import Model
from vtt.api import Seated, answer, api, room_and_seat
from vtt.door.invites import add_spectator, replace_invite, replace_key


class Invite(Model):
    invite: str


@api.post("/tables/{table}/invite", openapi_extra=api.describe(gives=Invite))
async def new_invite(request: HttpRequest, table: str) -> HttpResponse:
    """For the GM: replace the invite. The old one stops working, and every seat stays."""
    return answer(Invite(invite=await replace_invite(*await room_and_seat(request, table))))


@api.post("/tables/{table}/spectators", openapi_extra=api.describe(gives=Seated))
async def new_spectator(request: HttpRequest, table: str) -> HttpResponse:
    """For the GM: a seat that only watches. Many screens can share its key."""
    key = await add_spectator(*await room_and_seat(request, table))
    return answer(Seated(table=key.table_id, seat=key.seat, key=key.key))


@api.post("/tables/{table}/seats/{seat}/key", openapi_extra=api.describe(gives=Seated))
async def new_key(request: HttpRequest, table: str, seat: str) -> HttpResponse:
    """For the GM: replace any seat's key, their own too. The old one stops working at once."""
    key = await replace_key(*await room_and_seat(request, table), seat)
    return answer(Seated(table=key.table_id, seat=key.seat, key=key.key))


urlpatterns: list[URLPattern] = []
