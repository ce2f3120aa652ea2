"""libvips, loaded on first use, since many a server never shows a picture."""

from functools import cache
from typing import Any


@cache
def vips() -> Any:
    import pyvips

    pyvips.cache_set_max(0)
    return pyvips
