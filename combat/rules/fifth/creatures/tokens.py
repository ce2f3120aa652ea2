"""The fields of a token that come from its sheet: how it moves, and what it sees."""

from combat.rules.fifth.blocks.formulas import number
from combat.rules.fifth.creatures.combatant import MAX_SIGHT_FT, Combatant, adjusted
from combat.sdk import Json, Token, World
from combat.sdk.mat import CELL_FT, Gait

GAITS: tuple[Gait, ...] = "walk", "fly", "swim", "climb"


def speed_by(me: Combatant, gait: Gait) -> int:
    """In move points, with what its own traits add."""
    own = (it for feature in me.sheet.features for it in feature.modifiers if it.to == "speed")
    changes = ((each.change, number(each.amount, me.own_values)) for each in own)
    return min(adjusted(me.sheet.speeds.get(gait, 0), changes) // CELL_FT, 1000)


def usual_gait(me: Combatant) -> Gait:
    """Flight if it has any, and walking unless it hardly can."""
    speeds = me.sheet.speeds
    if speeds.get("fly"):
        return "fly"
    others: list[Gait] = ["swim", "climb"]
    ways = [
        it
        for it in others
        if speeds.get(it) and (speeds.get("walk", 0) <= 10 or speeds[it] == speeds["walk"])
    ]
    return next(iter(ways), "walk")


def _moving(me: Combatant) -> Json:
    gait = usual_gait(me)
    return {"gait": gait, "move_points": speed_by(me, gait)} if me.sheet.speeds else {}


def _seeing(me: Combatant) -> Json:
    senses = me.sheet.senses
    true = senses.get("truesight", 0)
    return {
        "darkvision_ft": min(max(senses.get("darkvision", 0), true), MAX_SIGHT_FT),
        "blindsight_ft": min(
            max(senses.get("blindsight", 0), senses.get("tremorsense", 0)), MAX_SIGHT_FT
        ),
        "sees_invisible": bool(true),
    }


def follow_sheet(world: World, token: Token, before: Token | None = None) -> Token:
    """After an edit, only what the edit changed, so that the GM's own settings stay."""
    now = Combatant(world, token)
    if before is None:
        return token.but(**_moving(now), **_seeing(now))
    was = Combatant(world, before)
    for part in (_moving, _seeing):
        token = token.but(**part(now)) if part(now) != part(was) else token
    return token
