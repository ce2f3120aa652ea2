"""Telling this server's own pages from other sites'."""

from django.conf import settings

from combat.refusal import Refusal


def is_own(origin: str, host: str) -> bool:
    if settings.PUBLIC_URL:
        return origin in (settings.PUBLIC_URL, f"https://{host}")
    return origin in (f"http://{host}", f"https://{host}")


def bearer_key(authorization: str) -> str | None:
    """Another site's page can make a browser send its cookies, but never this header."""
    scheme, _, key = authorization.partition(" ")
    return key if scheme.lower() == "bearer" else None


def foreign_page() -> Refusal:
    return Refusal("forbidden", "That came from a page that is not this server's.")
