"""How much of the disk a table may take. Each part has its own share, so none crowds out another.

No share of a player's counts what the GM has made, which a refusal would betray.
"""

from collections import Counter

from django.conf import settings

from combat.refusal import Refusal
from vtt.storage.limits import MAP_BYTES, MIB, PICTURE_BYTES, PORTRAIT_BYTES

_LIFTED = 2**50
_RAISE = "Whoever runs the server can raise VTT_TABLE_DISK_MIB."


def for_pictures() -> int:
    """Those in use."""
    return min(settings.TABLE_DISK_MIB * MIB or _LIFTED, _LIFTED)


def for_one_player() -> int:
    """Their part of the history, and the least share that there is."""
    return for_pictures() // 8


def for_summaries() -> int:
    """They only make replays quicker, so one that does not fit is left out."""
    return for_pictures() // 8


def for_an_export() -> int:
    """More than all the shares together, with what a zip adds to them."""
    return 4 * for_pictures()


def upload_limit(route: str | None) -> tuple[str, int] | None:
    """For a route that takes a file: what it calls it, and its most bytes."""
    return {
        "maps": ("A map", MAP_BYTES),
        "portraits": ("A token’s picture", PORTRAIT_BYTES),
        "prop_pictures": ("A prop’s picture", PORTRAIT_BYTES),
        "pictures": ("A picture", PICTURE_BYTES),
        "imports": ("An export", for_an_export()),
        "bundles": ("A saved hero, library or scene", for_an_export()),
    }.get(route or "")


def check_history(written: Counter[str], seat: str, gm: str) -> None:
    """`written` has the bytes of each seat's entries, with the new one."""
    half = for_pictures() // 2
    if seat == gm:
        _check(written[gm], half, "The GM’s part of a table’s history")
    else:
        _check(written[seat], for_one_player(), "One player’s part of a table’s history")
        _check(written.total() - written[gm], half, "The players’ part of a table’s history")


def check_pictures(in_use: int, for_undo: int, by_gm: bool) -> None:
    """`in_use` includes the new one."""
    most = for_pictures()
    if not by_gm:
        _check(in_use + for_undo, 2 * most + for_one_player(), "A table’s pictures, all told,")
        return
    _check(in_use, most, "A table’s pictures", "Delete a scene or a picture. ")
    advice = "One is freed once Undo no longer reaches it, within 100 steps. "
    _check(in_use + for_undo, 2 * most, "With those that Undo can bring back, pictures", advice)


def check_players_pictures(own: int, of_all: int) -> None:
    """Those for pages, with the new one. So players can take little of the room for pictures."""
    advice = "Delete one from the Journal’s list. "
    _check(own, for_one_player() // 4, "One player’s pictures", advice)
    _check(of_all, for_one_player(), "The players’ pictures", advice)


def _check(size: int, most: int, what: str, advice: str = "") -> None:
    if size > most:
        limit = f"{most / MIB:,.3f}".rstrip("0").rstrip(".")
        raise Refusal("too_large", f"{what} can take at most {limit} MiB here. {advice}{_RAISE}")
