"""The one gate between a browser and a table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial, wraps
from typing import TypeVar
from urllib.parse import urlencode

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from combat.model import Json, Model
from combat.refusal import Refusal
from combat.table.engine.requests import read_request
from combat.table.indexes.seating import founder_of
from combat.table.views.view import view
from vtt.access.cookies import remember, seat_at, seats_of
from vtt.live.rates import count_look
from vtt.live.tables import LiveTable, chance, live_table, only_looking
from vtt.models import SeatKey
from vtt.storage import store
from vtt.web.responses import fields_of, refusal_page, refused
from vtt.web.rule_files import rule_files

M = TypeVar("M", bound=Model)

_COMMAND_ID = "X-Command-Id"  # a page sends a form again until it is answered


@dataclass
class Visit:
    request: HttpRequest
    live: LiveTable
    key: SeatKey

    @property
    def seat(self) -> str:
        """Whose view this is: the key's, unless the GM is looking as a player."""
        return self.live.seen_as(self.key.seat, self.request.GET.get("as"))

    @property
    def only_looks(self) -> bool:
        return self.seat != self.key.seat

    def actor(self) -> str:
        """The seat, for a request that changes something."""
        if self.only_looks:
            raise only_looking()
        return self.key.seat

    @cached_property
    def view(self) -> Json:
        return view(self.live.vantage(self.seat))

    @property
    def is_gm(self) -> bool:
        return bool(self.view["you"]["role"] == "gm")

    @property
    def is_founder(self) -> bool:
        return self.seat == founder_of(self.live.state).id

    def asked(self, model: type[M]) -> M:
        return fields_of(self.request, model)

    def render(self, template: str, **context: object) -> HttpResponse:
        shared = {"table": self.live.table, "view": self.view, "is_gm": self.is_gm}
        own = {"seat": self.key.seat}
        shared |= {
            "rule_files": rule_files(self.live.rules),
            "own_seat": self.key.seat,
            "is_founder": self.is_founder,
            "only_looks": self.only_looks,
            "own_query": f"?{urlencode(own)}",
            "seat_query": f"?{urlencode(own | {'as': self.seat} if self.only_looks else own)}",
        }
        return render(self.request, template, shared | context)

    def execute(self, command: Json) -> HttpResponse:
        """The socket's patch refreshes the panel, so there is nothing to send back."""
        seat = self.actor()
        if self.request.POST.get("anyway"):  # a refused form, sent again
            command = command | {"anyway": True}
        request = read_request(
            command | {"id": self.request.headers.get(_COMMAND_ID) or chance.new_id()},
            self.live.session.commands,
        )
        async_to_sync(self.live.execute)(seat, request)
        return HttpResponse(status=204)


def seated(
    page: Callable[..., HttpResponseBase],
    refuse: Callable[[HttpRequest, Refusal], HttpResponse] = refusal_page,
) -> Callable[..., HttpResponseBase]:
    """Calls `page(visit, **rest)`, where the rest is what its path holds besides the table."""

    def admit(request: HttpRequest, table: str, **rest: object) -> HttpResponseBase:
        seat = seat_at(request.COOKIES, table, request.GET.get("seat"))
        count_look(table, seat.seat)
        # Before the form is read, since a list that it changed has other entries by now.
        resent = request.headers.get(_COMMAND_ID)
        if resent and store.earlier_answer(table, seat.seat, resent):
            return HttpResponse(status=204)
        return page(Visit(request, async_to_sync(live_table)(table), seat), **rest)

    @wraps(page)
    def gate(request: HttpRequest, table: str, **rest: object) -> HttpResponseBase:
        try:
            response = admit(request, table, **rest)
        except Refusal as refusal:
            response = refuse(request, refusal)
        if not response.has_header("ETag"):  # a browser may keep a picture, and nothing else
            add_never_cache_headers(response)
        return response

    return gate


seated_json = partial(seated, refuse=refused)  # for a page's scripts


def screen_of(request: HttpRequest, key: SeatKey) -> str:
    """The address names the seat if the browser holds another at that table."""
    others = seats_of(request.COOKIES).filter(table_id=key.table_id).exclude(seat=key.seat)
    query = f"?{urlencode({'seat': key.seat})}" if others.exists() else ""
    return reverse("table", args=[key.table_id]) + query


def sit(request: HttpRequest, key: SeatKey) -> HttpResponse:
    remember(request, key)
    return redirect(screen_of(request, key))
