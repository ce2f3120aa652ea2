"""What a turn allows: a Short move, a standard action, instant ones, and one more with Haste."""

from combat.refusal import Refusal
from combat.rules.ffd6.fighter import Fighter, is_slowed
from combat.rules.ffd6.gear import Speed
from combat.rules.ffd6.ranges import cells_in
from combat.rules.ffd6.settings import settings_of
from combat.table import turns
from combat.table.bar import Allowance
from combat.table.draft import Draft
from combat.table.entities import Table, Token

# Keys of `Token.used`.
STANDARD, HASTE = "standard", "haste"
FURTHER = "further"  # ranges added to its move
WHOLE = "whole"  # a slow action or Defend has taken the turn
STOOD = "stood"

# Move points that no move uses up.
_UNMEASURED = 1000


def ranges_of(token: Token) -> int:
    """0 for a Short move, 1 for Medium and 2 for Long."""
    return int("rider" in token.sheet.get("properties", ())) + token.used.get(FURTHER, 0)


def move_points(table: Table, token: Token) -> float:
    if token.used.get(WHOLE) or token.used.get(STOOD):
        return 0
    ranges, settings = ranges_of(token), settings_of(table)
    points = cells_in(settings, "long" if ranges > 1 else "medium") if ranges else token.move_points
    points = points if settings.measured else max(points, _UNMEASURED)
    return points // 2 if is_slowed(token) else points


def check_awake(fighter: Fighter) -> None:
    """For moving and acting alike."""
    token = fighter.token
    if token.waived:
        return
    if fighter.has("Fled"):
        raise Refusal("forbidden", f"{token.name} has run away.")
    if fighter.has("Stop"):
        raise Refusal("forbidden", f"{token.name} is under Stop, and can neither move nor act.")
    if token.used.get(WHOLE):
        what = "A slow action" if fighter.doing.slow or token.used.get(HASTE) else "That"
        what = "Defend" if fighter.has("Defending") else what
        raise Refusal("spent", f"{what} takes {token.name}’s whole turn, its move included.")


def haste_left(fighter: Fighter) -> bool:
    return fighter.has("Haste") and not fighter.token.used.get(HASTE)


def check_untouched(fighter: Fighter, what: str) -> None:
    token = fighter.token
    if fighter.vantage.fight and not token.waived and not has_time(fighter, "slow"):
        raise Refusal(
            "spent", f"{what} takes the whole turn, and {token.name} has already moved or acted."
        )


def check_time(fighter: Fighter, speed: Speed) -> None:
    token = fighter.token
    turns.check_can_act(fighter.vantage, token)
    check_awake(fighter)
    if speed == "slow":
        check_untouched(fighter, "A slow action")
    elif not has_time(fighter, speed) and not token.waived:
        raise Refusal("spent", f"{token.name} has used this turn’s standard action.")


def has_time(fighter: Fighter, speed: Speed) -> bool:
    token = fighter.token
    if speed == "slow":
        return not (token.spent > 0 or any(token.used.values()))
    return speed == "instant" or not token.used.get(STANDARD) or haste_left(fighter)


def use(draft: Draft, token_id: str, *parts: str) -> None:
    token = draft.state.tokens[token_id]
    if draft.fight and not token.waived:
        draft.put(
            token.but(used=token.used | {part: token.used.get(part, 0) + 1 for part in parts})
        )


def spend(draft: Draft, token_id: str, speed: Speed) -> None:
    if speed == "slow":
        use(draft, token_id, WHOLE)
    elif speed == "standard":
        use(draft, token_id, HASTE if draft.state.tokens[token_id].used.get(STANDARD) else STANDARD)


def allowances(fighter: Fighter) -> list[Allowance]:
    token, table = fighter.token, fighter.vantage.state.table
    whole = bool(token.used.get(WHOLE))
    band = ("Short", "Medium", "Long")[min(2, ranges_of(token))]
    parts = {
        f"{band} move": move_points(table, token) <= token.spent,
        "Standard action": whole or bool(token.used.get(STANDARD)),
    } | ({"Haste": whole or not haste_left(fighter)} if fighter.has("Haste") else {})
    return [Allowance(label=label, spent=spent) for label, spent in parts.items()]
