"""The seats that a browser holds.

Each has a cookie of its own, so no answer that is lost, or that crosses another, costs a seat.
"""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from combat.refusal import Refusal
from vtt.access.origins import by_tunnel
from vtt.models import SeatKey, Stage

Cookies = Mapping[str, str]

# Proxies limit a request's headers, so past this many the least used go to a session.
MAX_SEAT_COOKIES = 40
_MOVED_AT_ONCE = 10
_IN_SESSION = "seats"
_TO_SET = "vtt.cookies"


def seat_at(cookies: Cookies, table: str, seat: str | None = None) -> SeatKey:
    """The one that a window names, or else the oldest. A window never falls back on another."""
    here = {name: key for name, key in _held(cookies).items() if name.partition("_")[0] == table}
    keys = SeatKey.objects.filter(table_id=table, key__in=here.values()).order_by("id")
    if found := next((key for key in keys if seat in (None, key.seat)), None):
        return found
    if here and (seat is None or _name(table, seat) in here):
        raise Refusal(
            "unauthorized", "The GM has removed your seat, replaced its link, or deleted the table."
        )
    what = "does not hold that seat" if here else "has no seat here"
    raise Refusal("forbidden", f"This browser {what}. Ask the GM for the link.")


def seats_of(cookies: Cookies) -> QuerySet[SeatKey]:
    held = SeatKey.objects.filter(key__in=_held(cookies).values(), table__stage=Stage.IN_PLAY)
    return held.select_related("table").order_by("id")


def remember(request: HttpRequest, key: SeatKey) -> None:
    name, own = _name(key.table_id, key.seat), _in_cookies(request.COOKIES)
    set_cookie(request, _prefix() + name, key.key)
    if name not in own and len(own) >= MAX_SEAT_COOKIES:
        with suppress(DatabaseError):  # a full disk need not keep anyone from their table
            _make_space(request, own)


def _make_space(request: HttpRequest, own: dict[str, str]) -> None:
    latest = seats_of(request.COOKIES).filter(key__in=own.values()).order_by("-table__played_at")
    staying = {key.key for key in latest[: MAX_SEAT_COOKIES - _MOVED_AT_ONCE]}
    leaving = [name for name, key in own.items() if key not in staying][: 2 * _MOVED_AT_ONCE]
    # A new one, so that whoever planted the old cookie gains nothing. The old one stays valid.
    session = SessionStore()
    session[_IN_SESSION] = _in_session(request.COOKIES) | {name: own[name] for name in leaving}
    session.create()
    set_cookie(request, settings.SESSION_COOKIE_NAME, session.session_key)
    for name in leaving:
        set_cookie(request, _prefix() + name, None)


def _held(cookies: Cookies) -> dict[str, str]:
    held = _in_session(cookies) | _in_cookies(cookies)
    return {name: key for name, key in held.items() if key.isalnum()}


def _in_cookies(cookies: Cookies) -> dict[str, str]:
    prefix = _prefix()
    return {name[len(prefix) :]: key for name, key in cookies.items() if name.startswith(prefix)}


def _in_session(cookies: Cookies) -> dict[str, str]:
    name = cookies.get(settings.SESSION_COOKIE_NAME, "")
    return dict(SessionStore(name).get(_IN_SESSION, {})) if name.isalnum() else {}


def _prefix() -> str:
    return f"{settings.SESSION_COOKIE_NAME}_"


def _name(table: str, seat: str) -> str:
    """An imported seat's id may have characters that a cookie's name cannot."""
    return f"{table}_{sha256(seat.encode(errors='replace')).hexdigest()[:8]}"


def cookie_for(purpose: str) -> str:
    """The name of one that holds no seat."""
    return f"{settings.SESSION_COOKIE_NAME}-{purpose}"


def set_cookie(request: HttpRequest, name: str, value: str | None) -> None:
    """On whatever answer the request gets. None deletes it."""
    request.META.setdefault(_TO_SET, {})[name] = value


class CookieMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        for name, value in request.META.get(_TO_SET, {}).items():
            response.set_cookie(
                name,
                value or "",
                max_age=settings.SESSION_COOKIE_AGE if value else 0,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        if by_tunnel(request):
            for cookie in response.cookies.values():  # Django's own too
                cookie["secure"] = True
        return response
