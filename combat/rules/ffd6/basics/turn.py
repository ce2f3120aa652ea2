"""What a turn allows: a Short move, a standard action, instant ones, and one more with Haste."""

from math import inf

from combat.rules.ffd6.basics.ranges import cells_in
from combat.rules.ffd6.character.fighter import Fighter, has_status, is_slowed
from combat.rules.ffd6.character.gear import Speed
from combat.rules.ffd6.character.settings import Settings, settings_of
from combat.sdk import Allowance, Draft, Table, Token, check_can_act

# Keys of `Token.used`.
INSTANT, STANDARD, HASTE = "instant", "standard", "haste"
FURTHER = "further"  # ranges added to its move
WHOLE = "whole"  # a slow action or Defend has taken the turn
STOOD = "stood"

USUAL_MOVE = Settings().short


def boosts_of(token: Token) -> set[str]:
    """What lengthens its turn in this round."""
    has = {
        "Haste": has_status(token, "Haste"),
        "rider": "rider" in token.sheet.get("properties", ()),
    }
    return {name for name in has if has[name] and name not in token.details.get("late", ())}


def ranges_of(token: Token) -> int:
    """0 for a Short move, 1 for Medium and 2 for Long."""
    return int("rider" in boosts_of(token)) + token.used.get(FURTHER, 0)


def move_points(table: Table, token: Token) -> float:
    if token.used.get(WHOLE) or token.used.get(STOOD):
        return 0
    ranges, settings = ranges_of(token), settings_of(table)
    # A token that the GM has not given a pace of its own follows the table's Short range.
    points = settings.short if token.move_points == USUAL_MOVE else token.move_points
    if ranges:
        points = max(points, cells_in(settings, "long" if ranges > 1 else "medium"))
    if not settings.measured:
        return inf
    return points // 2 if is_slowed(token) else points


def check_awake(fighter: Fighter) -> None:
    """For moving and acting alike."""
    token = fighter.token
    if token.waived:
        return
    if fighter.has("Fled"):
        fighter.world.breach("forbidden", f"{token.name} has run away.")
    if fighter.has("Stop"):
        fighter.world.breach(
            "forbidden", f"{token.name} is under Stop, and can neither move nor act."
        )
    if token.used.get(WHOLE):
        what = "Defend" if fighter.has("Defending") else "A slow action"
        fighter.world.breach("spent", f"{what} takes {token.name}’s whole turn, its move included.")


def haste_left(fighter: Fighter) -> bool:
    return "Haste" in boosts_of(fighter.token) and not fighter.token.used.get(HASTE)


def slow_is_due(fighter: Fighter) -> bool:
    """Stop holds it back."""
    return bool(fighter.details.slow and not fighter.token.used.get(WHOLE) and fighter.able)


def check_time(fighter: Fighter, speed: Speed) -> None:
    token = fighter.token
    check_can_act(fighter.world, token)
    check_awake(fighter)
    if token.waived or has_time(fighter, speed):
        return
    if speed == "slow":
        begun = f"{token.name} has already moved or acted"
        fighter.world.breach("spent", f"A slow action takes the whole turn, and {begun}.")
    else:
        fighter.world.breach("spent", f"{token.name} has used this turn’s standard action.")


def has_time(fighter: Fighter, speed: Speed) -> bool:
    token = fighter.token
    if speed == "slow":
        return token.spent <= 0 and token.used.keys() <= {INSTANT}
    return speed == "instant" or not token.used.get(STANDARD) or haste_left(fighter)


def use(draft: Draft, token_id: str, part: str) -> None:
    token = draft[token_id]
    if draft.fights(token) and not token.waived:
        draft.put(token.having_used(part))


def spend(draft: Draft, token_id: str, speed: Speed, waits: bool) -> None:
    """Haste pays for a second standard action, or for a slow one that does not wait."""
    second = speed == "standard" and draft[token_id].used.get(STANDARD)
    if second or (speed == "slow" and not waits):
        use(draft, token_id, HASTE)
    if not second:
        use(draft, token_id, WHOLE if speed == "slow" else speed)


def allowances(fighter: Fighter) -> list[Allowance]:
    token, table = fighter.token, fighter.world.table
    whole = bool(token.used.get(WHOLE))
    band = ("Short", "Medium", "Long")[min(2, ranges_of(token))]
    parts = {
        f"{band} move": move_points(table, token) <= token.spent,
        "Standard action": whole or bool(token.used.get(STANDARD)),
    }
    if "Haste" in boosts_of(token):
        parts["Haste"] = whole or not haste_left(fighter)
    return [Allowance(label=label, spent=spent) for label, spent in parts.items()]
