"""The page behind an invite: taking a new seat, or asking for an old one back."""

from itertools import chain

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from combat.model import Json
from combat.refusal import Refusal
from combat.table.commands.table.seats import check_unlocked
from combat.table.indexes.seating import party_seats
from vtt.access.admission import count_join
from vtt.access.claims import claim_with, code_of, make_claim, namesake
from vtt.access.cookies import cookie_for, remember, seats_of, set_cookie
from vtt.access.seating import Arrival, derived, join_table, seat_for, table_behind
from vtt.live.tables import LiveTable, live_table
from vtt.models import SeatKey, Table, new_secret
from vtt.web.middleware import holds_keys
from vtt.web.pages.heroes import choice_in, offer
from vtt.web.pages.links import invite_path
from vtt.web.pages.visit import screen_of, sit
from vtt.web.responses import answer, refusal_page, refused, status_of

MAX_ABSENT = 12  # who are offered by name; any other types theirs


@holds_keys
@never_cache
def join(request: HttpRequest, invite: str = "") -> HttpResponse:
    if not invite and request.method != "POST":
        return _form(request)
    try:
        table = table_behind(invite or request.POST.get("invite", ""))
        live = async_to_sync(live_table)(table.id)
    except Refusal as refusal:
        return refusal_page(request, refusal)
    if key := _own_seat(request, live):
        return sit(request, key)
    if request.method != "POST":
        return _form(request, table=table, **_offer(request, live))
    try:
        return _arrive(request, table, live)
    except Refusal as refusal:
        choice = _offer(request, live)
        return _form(request, status_of(refusal), table=table, problem=refusal.message, **choice)


def _offer(request: HttpRequest, live: LiveTable) -> Json:
    """The invite of a locked table shows nothing of it."""
    if live.state.table.locked:
        return {"locked": True}
    absent = async_to_sync(_absent)(live)
    return offer(live, live.state.stage, request.POST) | {"absent": absent[-MAX_ABSENT:]}


async def _absent(live: LiveTable) -> list[Json]:
    """On the event loop, where sockets come and go."""
    here, state = {*live.present(), *chain(*live.elsewhere.values())}, live.state
    return [{"id": id, "name": state.seats[id].name} for id in party_seats(state) if id not in here]


def _form(request: HttpRequest, status: int = 200, **context: object) -> HttpResponse:
    typed = {"name": request.POST.get("name", ""), "once": new_secret()}
    return render(request, "join.html", typed | context, status=status)


def _arrive(request: HttpRequest, table: Table, live: LiveTable) -> HttpResponse:
    form, once = request.POST, request.POST.get("once", "")
    if "seat" in form:
        count_join(request)
        if form.get("seat") not in party_seats(live.state):
            raise Refusal("not_found", "That seat is no longer at the table.")
        return _claim(request, table, live, form.get("seat", ""))
    arrival = Arrival.read({"invite": table.invite, "name": form.get("name", "")} | choice_in(form))
    count_join(request)
    old = namesake(live.state, arrival.name)
    if old is None and "claim" in form and live.state.table.locked:
        raise Refusal("forbidden", "No seat has that name. Try again, or ask the GM what yours is.")
    if old is None or "new" in form or old.id == seat_for(arrival, once):
        return sit(request, async_to_sync(join_table)(arrival, once))
    if "claim" not in form:
        choice = {name: form[name] for name in form if name.startswith("hero")}
        locked = live.state.table.locked
        return _form(request, table=table, namesake=old.name, choice=choice, locked=locked)
    return _claim(request, table, live, old.id)


def _claim(request: HttpRequest, table: Table, live: LiveTable, seat: str) -> HttpResponse:
    secret = derived(request.POST.get("once", ""), "claim", seat)
    async_to_sync(make_claim)(live, seat, secret)
    set_cookie(request, _claim_cookie(live), secret)
    return redirect(invite_path(table))


@require_POST
def look_up(request: HttpRequest) -> HttpResponse:
    """For the page of an invite that follows a #, which the server has not yet seen."""
    try:
        table = table_behind(request.POST.get("invite", ""))
        live = async_to_sync(live_table)(table.id)
        if key := _own_seat(request, live):
            remember(request, key)
            return answer({"seated": screen_of(request, key)})
        if claim := _claimed(request, live):
            about: Json = {"locked": True} if live.state.table.locked else {"name": table.name}
            return answer(about | claim)
        check_unlocked(live.state)
    except Refusal as refusal:
        return refused(request, refusal)
    offered = _offer(request, live)
    heroes = render_to_string("hero_choice.html", offered)
    absent = render_to_string("returning.html", offered).strip()
    return answer({"name": table.name, "heroes": heroes, "absent": absent})


def _own_seat(request: HttpRequest, live: LiveTable) -> SeatKey | None:
    """One that can play: a browser that has only watched is still free to join."""
    claim = claim_with(live.table, request.COOKIES.get(_claim_cookie(live), ""))
    if claim and claim.granted:
        set_cookie(request, _claim_cookie(live), None)
        return claim.key
    seats = live.state.seats
    held = seats_of(request.COOKIES).filter(table_id=live.table)
    return next((k for k in held if k.seat in seats and not seats[k.seat].is_spectator), None)


def _claimed(request: HttpRequest, live: LiveTable) -> Json | None:
    if not (secret := request.COOKIES.get(_claim_cookie(live))):
        return None
    claim = None if "withdraw" in request.POST else claim_with(live.table, secret)
    if claim and (seat := live.state.seats.get(claim.key.seat)):
        return {"waiting": {"name": seat.name, "code": code_of(claim)}}
    set_cookie(request, _claim_cookie(live), None)
    return None if "withdraw" in request.POST else {"declined": True}


def _claim_cookie(live: LiveTable) -> str:
    return cookie_for(f"claim-{live.table}")
