"""Whose socket this is."""

from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from combat.refusal import Refusal
from vtt import store
from vtt.door.origins import bearer_key, foreign_page, is_own
from vtt.seating import SESSION_KEYS


def identify(scope: dict[str, Any], table: str) -> str:
    """The seat's id. This reads the database, so it belongs in a worker."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    host = headers.get("host", "")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        raise Refusal("forbidden", "This server does not answer to that name.")
    key = bearer_key(headers.get("authorization", ""))
    if key is None:
        if not is_own(headers.get("origin", ""), host):
            raise foreign_page()
        key = scope["session"].get(SESSION_KEYS, {}).get(table)
    return store.seat_with(key, table).seat
