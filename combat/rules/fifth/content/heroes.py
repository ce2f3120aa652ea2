"""A hero of each class and level."""

from combat.rules.fifth.blocks.sheet import Sheet


def hero(hero_class: str, level: int) -> Sheet | None:
    return None
