"""The pages before a table: home, a new table, joining, and a seat's private link."""

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from combat.refusal import Refusal
from combat.rules import RULE_SETS
from combat.table.commands.table import check_unlocked
from combat.table.decide import NewTable
from combat.table.entities import MAX_SIDE
from vtt import store
from vtt.api import answer, refused, status_of
from vtt.door.admission import check_may_found, check_password, password_needed
from vtt.door.compression import holds_keys
from vtt.history.absence import asked_of
from vtt.models import SeatKey, Stage, Table
from vtt.pages.fields import read_number
from vtt.pages.visit import keys_of, refusal_page, remember, seat_at
from vtt.rates import count_join
from vtt.rooms import room_of
from vtt.seating import Arrival, join_table, make_table, table_behind


def healthz(request: HttpRequest) -> HttpResponse:
    Table.objects.exists()
    return HttpResponse("ok", content_type="text/plain")


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _home(request)
    try:
        check_password(request, request.POST.get("password"))
    except Refusal as refusal:
        return _home(request, refusal.message, status_of(refusal))
    return redirect("home")


def _home(request: HttpRequest, problem: str = "", status: int = 200) -> HttpResponse:
    keys = SeatKey.objects.filter(key__in=keys_of(request).values(), table__stage=Stage.IN_PLAY)
    seats = [(key.table, asked_of(key)) for key in keys.select_related("table")]
    seats.sort(key=lambda seat: seat[0].played_at, reverse=True)
    context = {
        "waiting": [seat for seat in seats if seat[1]],
        "tables": [seat for seat in seats if not seat[1]],
        "rule_sets": RULE_SETS.values(),
        "max_side": MAX_SIDE,
        "password_needed": password_needed(request),
        "problem": problem,
    }
    return render(request, "home.html", context, status=status)


@require_POST
def new_table(request: HttpRequest) -> HttpResponse:
    form = request.POST
    try:
        plan = {name: form[name] for name in ("rules", "grid") if form.get(name)}
        size = {
            name: read_number(form.get(name, "")) for name in ("width", "height") if form.get(name)
        }
        named = {"name": form.get("name", "").strip() or "New table", "demo": "demo" in form}
        table = NewTable.read(plan | size | named)
        check_may_found(request, form.get("password"))
        return _sit(request, async_to_sync(make_table)(table))
    except Refusal as refusal:
        return refusal_page(request, refusal)


@holds_keys
@never_cache
def join(request: HttpRequest, invite: str = "") -> HttpResponse:
    if not invite and request.method != "POST":
        return render(request, "join.html")
    try:
        table = table_behind(invite or request.POST.get("invite", ""))
    except Refusal as refusal:
        return refusal_page(request, refusal)
    if seat_at(request, table.id):
        return redirect("table", table.id)
    if request.method != "POST":
        return render(request, "join.html", {"table": table})
    try:
        arrival = Arrival.read({"invite": table.invite, "name": request.POST.get("name", "")})
        count_join(request)
        return _sit(request, async_to_sync(join_table)(arrival))
    except Refusal as refusal:
        context = {"table": table, "problem": refusal.message}
        return render(request, "join.html", context, status=status_of(refusal))


@require_POST
def look_up(request: HttpRequest) -> HttpResponse:
    """For the page of an invite that follows a #, which the server has not yet seen."""
    try:
        table = table_behind(request.POST.get("invite", ""))
        if seat_at(request, table.id):
            return answer({"seated": reverse("table", args=[table.id])})
        check_unlocked(async_to_sync(room_of)(table.id).state)
    except Refusal as refusal:
        return refused(request, refusal)
    return answer({"name": table.name})


@holds_keys
@never_cache
def seat(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "seat.html")
    try:
        key = store.seat_with(request.POST.get("key", "").strip())
    except Refusal:
        return refusal_page(request, Refusal("not_found", "That link opens no seat. Is it whole?"))
    # A GM who tries a player's link would otherwise lose their own seat unawares.
    if seat_at(request, key.table_id) not in (None, key) and "swap" not in request.POST:
        return render(request, "seat.html", {"other": key})
    return _sit(request, key)


def _sit(request: HttpRequest, key: SeatKey) -> HttpResponse:
    remember(request, key)
    return redirect("table", key.table_id)
