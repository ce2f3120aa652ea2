"""Speed, and what crawling and standing up take of it."""

from combat.rules.fifth.blocks.formulas import OWN_NAMES, number
from combat.rules.fifth.creatures.combatant import adjusted, in_force_by, modifiers_by
from combat.sdk import Token, World, check_can_act, find_condition, tidy
from combat.sdk.mat import CELL_FT

_NO_VALUES = dict.fromkeys((f"own_{name}" for name in OWN_NAMES), 0)


def speed_of(token: Token) -> int:
    """In move points, with what its conditions do to it."""
    if not token.conditions:
        return token.move_points
    if token.held or any("stays" in does.rules for _, _, does in in_force_by(token.conditions)):
        return 0
    in_force = (each for _, _, each in modifiers_by(token.conditions) if each.to == "speed")
    changes = ((each.change, number(each.amount, _NO_VALUES)) for each in in_force)
    return adjusted(token.move_points * CELL_FT, changes) // CELL_FT


def points_of(token: Token) -> int:
    """All that it has this turn, spent or not."""
    speed, used = speed_of(token), token.used
    return speed and speed * (1 + used.get("dash", 0)) + used.get("extra_cells", 0)


def crawls(token: Token) -> bool:
    return find_condition(token.conditions, "Prone") is not None


def points_left(token: Token) -> float:
    """Each step of a crawl costs double."""
    left = max(0, points_of(token) - token.spent)
    return tidy(left // 2 if crawls(token) else left)


def check_can_stand(world: World, token: Token) -> None:
    check_can_act(world, token)
    speed = speed_of(token)
    short = world.fights(token) and points_of(token) - token.spent < speed // 2
    if (short or not speed) and not token.waived:
        world.breach("spent", f"{token.name} has too little speed left to stand up.")
