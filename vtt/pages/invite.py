"""The invite dialog: a table's links, and for the GM, who has a seat."""

from asgiref.sync import async_to_sync
from django.http import HttpResponse

from combat.model import Json
from combat.refusal import Refusal
from vtt.door.compression import holds_keys
from vtt.door.invites import add_spectator, replace_invite
from vtt.models import SeatKey, Table
from vtt.pages.links import invite_path, links, reach, seat_path
from vtt.pages.visit import Visit, seated


@holds_keys
@seated
def dialog(visit: Visit) -> HttpResponse:
    request = visit.request
    if request.method == "POST":
        _change(visit)
    return visit.render(
        "panels/invite.html",
        reach=reach(request),
        own=links(request, seat_path(visit.key))[0],
        done=request.POST.get("do"),
        **(_for_gm(visit) if visit.is_gm else {}),
    )


def _change(visit: Visit) -> None:
    form, seat = visit.request.POST, visit.actor()
    match form.get("do"):
        case "replace":
            async_to_sync(replace_invite)(visit.room, seat)
        case "spectator":
            async_to_sync(add_spectator)(visit.room, seat)
        case "lock":
            visit.execute({"type": "configure", "locked": "locked" in form})
        case "remove" | "revoke":
            visit.execute({"type": "remove_seat", "seat": form.get("seat")})
        case _:
            raise Refusal("invalid", "That is not something that this dialog does.")


def _for_gm(visit: Visit) -> Json:
    request, table = visit.request, Table.objects.get(id=visit.room.table)
    seats = [seat | {"id": name} for name, seat in visit.view["seats"].items()]
    watching = {seat["id"]: seat for seat in seats if seat["role"] == "spectator"}
    keys = SeatKey.objects.filter(table=table, seat__in=watching).order_by("id")
    return {
        "invites": links(request, invite_path(table)),
        "players": [seat for seat in seats if seat["role"] == "player"],
        "spectators": [
            watching[key.seat] | {"link": links(request, seat_path(key))[0]} for key in keys
        ],
    }
