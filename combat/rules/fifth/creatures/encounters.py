"""What the monsters of a scene are worth, against what its heroes can take on."""

from combat.rules.fifth.creatures.combatant import Combatant
from combat.sdk import HEROES, NEUTRALS, Json, World

GRADES = ("low", "moderate", "high")
# XP for each hero, from 1st level.
_BUDGETS = (
    *((50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1100)),
    *((600, 1000, 1400), (750, 1300, 1700), (1000, 1700, 2100), (1300, 2000, 2600)),
    *((1600, 2300, 3100), (1900, 2900, 4100), (2200, 3700, 4700), (2600, 4200, 5400)),
    *((2900, 4900, 6200), (3300, 5400, 7800), (3800, 6100, 9800), (4500, 7200, 11_700)),
    *((5000, 8700, 14_200), (5500, 10_700, 17_200), (6400, 13_200, 22_000)),
)


def encounter(world: World) -> Json:
    """`difficulty` is the lowest budget that the XP is within."""
    present = [Combatant(world, it) for it in world.tokens() if not (it.thing or it.bystander)]
    levels = [it.sheet.level for it in present if it.token.side == HEROES and it.sheet.level]
    foes = [it for it in present if it.token.side not in (HEROES, NEUTRALS) and not it.token.down]
    xp = sum(it.sheet.xp for it in foes)
    budgets = {
        grade: sum(_BUDGETS[level - 1][index] for level in levels)
        for index, grade in enumerate(GRADES)
    }
    within = next((grade for grade, most in budgets.items() if xp <= most), "beyond high")
    counts = {"xp": xp, "monsters": len(foes), "heroes": len(levels)}
    return counts | {"budgets": budgets, "difficulty": within if levels and xp else None}
