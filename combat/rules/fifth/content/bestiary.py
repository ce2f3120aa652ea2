"""The bestiary's creatures."""

from combat.rules.fifth.blocks.sheet import Sheet


def creature(name: str) -> Sheet | None:
    return None
