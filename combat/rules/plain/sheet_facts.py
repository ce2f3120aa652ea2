"""What a token from another table keeps: its rolls, and the bars that this table has too."""

from combat.rules.plain.settings import settings_of
from combat.rules.plain.sheet import sheet_of
from combat.sdk import Json, Token, World
from combat.sdk.facts import Fact
from combat.sdk.sheets import named

_LONGEST_NAME = 70  # so that there is room for what is added to it


def rolls_from(token: Token, attack: Fact) -> Json:
    name = attack.title[:_LONGEST_NAME]
    rolls = [{"name": f"{name} damage", "dice": attack.damage}]
    if isinstance(attack.value, int):
        rolls.insert(0, {"name": f"{name} to hit", "dice": f"1d20{attack.value:+}"})
    return {"rolls": [*sheet_of(token).rolls, *rolls]}


def gauge_from(world: World, token: Token, fact: Fact) -> Json | None:
    """By its name, since a key means something only at its own table."""
    tracked, sheet = named(settings_of(world.table).gauges, fact.title), sheet_of(token)
    if tracked is None:
        return None
    key, most = str(tracked.key), fact.most or fact.value
    own_most = {key: most} if tracked.kind == "bar" and most and most != tracked.most else {}
    return {"values": sheet.values | {key: fact.value}, "maxima": sheet.maxima | own_most}
