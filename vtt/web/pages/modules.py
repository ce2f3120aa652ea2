"""The scripts that a page starts with, so that they are fetched at once and not layer by layer."""

import posixpath
import re
from functools import cache

from django.conf import settings

_IMPORT = re.compile(r'^(?:import|export)\b[^;"(=]*"(\.[^"]+)";', re.MULTILINE)


@cache
def imported_by(module: str) -> tuple[str, ...]:
    """All that it needs before it can run."""
    found = [module]
    for name in found:
        for relative in _IMPORT.findall((settings.ASSETS / "static" / name).read_text("utf-8")):
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if other not in found:
                found.append(other)
    return tuple(found[1:])
