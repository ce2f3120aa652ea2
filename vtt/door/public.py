"""The address of a public server, as its host typed it."""

import re

from django.core.exceptions import ImproperlyConfigured

_ORIGIN = re.compile(r"(https://(?:[a-z0-9.-]+|\[[0-9a-f:]+\]))(?::443|(:\d{1,5}))?/?")


def public_origin(typed: str) -> str:
    """Spelt as browsers spell it in `Origin`. Empty for a server that is not public."""
    if not typed:
        return ""
    if found := _ORIGIN.fullmatch(typed.strip().lower()):
        return "".join(found.groups(""))
    raise ImproperlyConfigured(
        "VTT_PUBLIC_URL is https:// and a name, with a port if needed and no path, "
        "such as https://mat.example.org."
    )
