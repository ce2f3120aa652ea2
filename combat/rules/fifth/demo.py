"""The demo fight. Its heroes go to the first players who join."""

from combat.rules.fifth.commands.heroes import AddHero
from combat.rules.fifth.commands.monsters import PlaceCreature
from combat.sdk import Cell, Draft
from combat.sdk.demo import StartCombat, build_chapel

_LEVEL = 5


def _hero(name: str, hero_class: str, at: Cell, initiative: int) -> AddHero:
    fields = {"name": name, "class": hero_class, "at": at, "initiative": initiative}
    return AddHero.read(fields | {"level": _LEVEL, "unclaimed": True})


def set_up(draft: Draft) -> None:
    build_chapel(
        draft,
        _hero("Mira", "wizard", (3, 7), 19),
        _hero("Brann", "fighter", (7, 8), 15),
        _hero("Sel", "rogue", (6, 5), 12),
        _hero("Oswin", "cleric", (5, 8), 8),
        PlaceCreature(name="Wolf", at=(9, 8), count=2, linked=True, initiative=17),
        PlaceCreature(name="Goblin Warrior", at=(16, 6), count=5, linked=True, initiative=13),
        PlaceCreature(name="Young White Dragon", at=(15, 13), altitude_ft=15, initiative=10),
        StartCombat(),
    )
    # The next fight rolls its initiative, and the party reads the dice of those that the GM plays.
    draft.put(*(it.but(initiative=None, shown=it.unclaimed) for it in draft.tokens()))
