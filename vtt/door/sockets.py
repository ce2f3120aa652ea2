"""Whose socket this is."""

from typing import Any

from django.conf import settings
from django.http import QueryDict, parse_cookie
from django.http.request import split_domain_port, validate_host

from combat.refusal import Refusal
from vtt import store
from vtt.door.cookies import seat_at
from vtt.door.origins import bearer_key, foreign_page, is_own
from vtt.models import SeatKey


def identify(scope: dict[str, Any], table: str) -> SeatKey:
    """This reads the database, so it belongs in a worker."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    host = headers.get("host", "")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        raise Refusal("forbidden", "This server does not answer to that name.")
    if key := bearer_key(headers.get("authorization", "")):
        return store.seat_with(key, table)
    if not is_own(headers.get("origin", ""), host):
        raise foreign_page()
    seat = QueryDict(scope["query_string"]).get("seat")
    return seat_at(parse_cookie(headers.get("cookie", "")), table, seat)
