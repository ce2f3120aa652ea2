"""The invite dialog: a table's links, and for the GM, who has a seat."""

from asgiref.sync import async_to_sync
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from combat.model import Json, Model
from combat.refusal import Refusal
from combat.table.indexes.seating import party_seats
from vtt.access.admission import check_password, password_needed
from vtt.access.claims import settle_claim
from vtt.access.cookies import remember
from vtt.access.host import is_hosts_own
from vtt.access.invites import add_spectator, may_read_key, replace_invite, replace_key
from vtt.access.tunnel.programs import how_to_get, installed
from vtt.access.tunnel.sharing import tunnel
from vtt.history.queries import Seq
from vtt.models import SeatKey, Table
from vtt.web.middleware import holds_keys
from vtt.web.pages.heroes import needs_hero
from vtt.web.pages.links import invite_path, links, reach, seat_path
from vtt.web.pages.visit import Visit, seated, seated_json


@holds_keys
@seated
def dialog(visit: Visit) -> HttpResponse:
    request = visit.request
    if request.method == "POST":
        _change(visit)
    # Before the links, so that a page is never stamped as newer than they are.
    sharing = _sharing(visit) if visit.is_gm else {}
    return visit.render(
        "panels/invite.html",
        reach=reach(request),
        own=links(request, seat_path(visit.key))[0],
        done=request.POST.get("do"),
        done_for=request.POST.get("seat"),
        needs_hero=needs_hero(visit),
        **sharing,
        **(_for_gm(visit) if visit.is_gm else {}),
    )


def _change(visit: Visit) -> None:
    form, seat = visit.request.POST, visit.actor()
    match form.get("do"):
        case "replace":
            async_to_sync(replace_invite)(visit.live, seat)
        case "spectator":
            async_to_sync(add_spectator)(visit.live, seat)
        case "rekey":
            key = async_to_sync(replace_key)(visit.live, seat, form.get("seat", ""))
            if key.seat == seat:
                visit.key = key
                remember(visit.request, key)
        case "lock":
            visit.execute({"type": "configure", "locked": "locked" in form})
        case "remove" | "revoke":
            visit.execute({"type": "remove_seat", "seat": form.get("seat")})
        case "promote" | "demote" as do:
            role = "gm" if do == "promote" else "player"
            visit.execute({"type": "set_role", "seat": form.get("seat"), "role": role})
        case "share":
            _check_host(visit, "share this server")
            async_to_sync(tunnel.start)(form.get("program", ""))
        case "unshare":
            _check_host(visit, "stop sharing this server")
            async_to_sync(tunnel.stop)()
        case _:
            raise Refusal("invalid", "That is not something that this dialog does.")


def _check_host(visit: Visit, deed: str) -> None:
    visit.live.check_gm(visit.actor(), deed)
    if not is_hosts_own(visit.request):
        raise Refusal("forbidden", f"Only the host’s own computer can {deed}.")
    # A bare port forward cannot be told from the host.
    check_password(visit.request, visit.request.POST.get("password"))


def _sharing(visit: Visit) -> dict[str, object]:
    """Any GM is told that the server is shared, and the host the rest."""
    status = tunnel.status
    if not (tunnel.listener and is_hosts_own(visit.request)):
        return {"tunnel": status, "programs": None} if status.phase == "up" else {}
    return {
        "tunnel": status,
        "programs": installed(),
        "password_needed": password_needed(visit.request),
        "get_cloudflared": how_to_get("cloudflared"),
        "get_tailscale": how_to_get("tailscale"),
    }


def _for_gm(visit: Visit) -> Json:
    request, table = visit.request, Table.objects.get(id=visit.live.table)
    seats = visit.view["seats"]
    keys = SeatKey.objects.filter(table=table, seat__in=seats).order_by("id")
    state = visit.live.state
    linked = [
        seats[key.seat]
        | {"id": key.seat}
        | ({"link": links(request, seat_path(key))[0]} if _shown(visit, key) else {})
        for key in keys
    ]
    return {
        "invites": links(request, invite_path(table)),
        "players": [seat for seat in linked if seat["id"] in party_seats(state)],
        "spectators": [seat for seat in linked if seat["role"] == "spectator"],
    }


def _shown(visit: Visit, key: SeatKey) -> bool:
    state = visit.live.state
    return key.seat in state.seats and may_read_key(state, visit.key.seat, key.seat)


class _Ruling(Model):
    claim: Seq
    granted: bool


@require_POST
@seated_json
def claims(visit: Visit) -> HttpResponse:
    ruling = visit.asked(_Ruling)
    async_to_sync(settle_claim)(visit.live, visit.actor(), ruling.claim, ruling.granted)
    return HttpResponse(status=204)
