"""The one gate between a browser and a table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import TypeVar

from asgiref.sync import async_to_sync
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django_htmx.http import trigger_client_event

from combat.model import Json, Model
from combat.refusal import Refusal
from combat.table.requests import read_request
from combat.table.view import view
from vtt.api import fields_of, status_of
from vtt.models import SeatKey
from vtt.rates import count_look, retry_header
from vtt.rooms import Room, chance, only_looking, room_of
from vtt.seating import SESSION_KEYS

M = TypeVar("M", bound=Model)

_GONE = "The GM has removed your seat, or deleted the table."


@dataclass
class Visit:
    request: HttpRequest
    room: Room
    key: SeatKey

    @property
    def seat(self) -> str:
        """Whose view this is: the key's, unless the GM is looking as a player."""
        return self.room.seen_as(self.key.seat, self.request.GET.get("as"))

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
        return view(self.room.vantage(self.seat))

    @property
    def is_gm(self) -> bool:
        return bool(self.view["you"]["role"] == "gm")

    def asked(self, model: type[M]) -> M:
        return fields_of(self.request, model)

    def render(self, template: str, **context: object) -> HttpResponse:
        shared = {"table": self.room.table, "view": self.view, "is_gm": self.is_gm}
        shared["looking_as"] = f"?as={self.seat}" if self.only_looks else ""
        return render(self.request, template, shared | context)

    def execute(self, command: Json) -> HttpResponse:
        """The socket's patch refreshes the panel, so there is nothing to send back."""
        seat = self.actor()
        request = read_request(command | {"id": chance.new_id()}, self.room.commands)
        async_to_sync(self.room.execute)(seat, request)
        return HttpResponse(status=204)


def seated(
    page: Callable[[Visit], HttpResponse],
    refuse: Callable[[HttpRequest, Refusal], HttpResponse] | None = None,
) -> Callable[..., HttpResponse]:
    @wraps(page)
    def gate(request: HttpRequest, table: str) -> HttpResponse:
        try:
            if table not in keys_of(request):
                raise Refusal(
                    "forbidden", "This browser has no seat here. Ask the GM for the link."
                )
            seat = seat_at(request, table)
            if seat is None:
                raise Refusal("unauthorized", _GONE)
            count_look(table, seat.seat)
            return page(Visit(request, async_to_sync(room_of)(table), seat))
        except Refusal as refusal:
            return (refuse or refusal_page)(request, refusal)

    return never_cache(gate)


def keys_of(request: HttpRequest) -> dict[str, str]:
    return dict(request.session.get(SESSION_KEYS, {}))


def seat_at(request: HttpRequest, table: str) -> SeatKey | None:
    """None too if the browser's seat there has been removed."""
    return SeatKey.objects.filter(table_id=table, key=keys_of(request).get(table, "")).first()


def remember(request: HttpRequest, key: SeatKey) -> None:
    known = keys_of(request)
    if known.get(key.table_id) != key.key:
        request.session.cycle_key()  # whoever planted the old cookie does not gain this seat
    request.session[SESSION_KEYS] = known | {key.table_id: key.key}
    if known.get(key.table_id) == key.key:
        # This only renews the cookie, so a full disk need not keep anyone from their table.
        try:
            request.session.save()
        except UpdateError:
            request.session.modified = False


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = status_of(refusal)
    if getattr(request, "htmx", False):
        response = trigger_client_event(HttpResponse(status=status), "refused", refusal.as_json())
    else:
        response = render(request, "refused.html", {"message": refusal.message}, status=status)
    for name, value in retry_header(refusal).items():
        response[name] = value
    return response
