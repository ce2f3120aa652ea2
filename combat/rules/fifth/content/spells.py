"""The compendium's spells."""

from combat.rules.fifth.blocks.features import Feature


def spell(name: str) -> Feature | None:
    return None
