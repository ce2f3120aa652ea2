"""The pages before a table: home, a new table, and a seat's private link."""

from collections import Counter
from typing import NamedTuple

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from combat.limits import MAX_SIDE
from combat.refusal import Refusal
from combat.rules import listed
from combat.table.session import NewTable
from vtt.access.admission import check_may_found, check_password, is_open_to, password_needed
from vtt.access.cookies import seats_of
from vtt.access.origins import by_tunnel
from vtt.access.seating import make_table
from vtt.history.absence import standing_of
from vtt.models import Table, new_secret
from vtt.storage import store
from vtt.web.middleware import holds_keys
from vtt.web.pages.fields import read_number
from vtt.web.pages.visit import screen_of, sit
from vtt.web.responses import refusal_page, status_of


class Listed(NamedTuple):
    table: Table
    address: str
    asked: str | None
    name: str | None  # of the seat, where the browser holds several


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
    keys = list(seats_of(request.COOKIES))
    tables = Counter(key.table_id for key in keys)
    seats = []
    for key in keys:
        name, asked = standing_of(key)
        named = name if tables[key.table_id] > 1 else None
        seats.append(Listed(key.table, screen_of(request, key), asked, named))
    seats.sort(key=lambda seat: seat.table.played_at, reverse=True)
    context = {
        "waiting": [seat for seat in seats if seat.asked],
        "tables": [seat for seat in seats if not seat.asked],
        "rule_sets": sorted(listed().values(), key=lambda rules: not rules.featured),
        "usual_rules": next(iter(listed()), None),
        "max_side": MAX_SIDE,
        "may_found": is_open_to(by_tunnel(request)),
        "password_needed": password_needed(request),
        "problem": problem,
        "once": new_secret(),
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
        return sit(request, async_to_sync(make_table)(table, form.get("once", "")))
    except Refusal as refusal:
        return refusal_page(request, refusal)


@holds_keys
@never_cache
def seat(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "seat.html")
    try:
        key = store.seat_with(request.POST.get("key", "").strip().rpartition("#")[2])
    except Refusal:
        return refusal_page(request, Refusal("not_found", "That link opens no seat. Is it whole?"))
    return sit(request, key)
