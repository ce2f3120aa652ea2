"""What a hit comes to."""

from collections import Counter
from collections.abc import Mapping

from combat.rules.duel.character.powers import Power
from combat.rules.duel.character.settings import Settings
from combat.rules.duel.character.sheet import Sheet

_HALVES = {"full": 2, "half": 1, "none": 0}


def halves_dealt(sheet: Sheet, settings: Settings) -> int:
    """Of the weapon's own roll, which may be less once it is broken."""
    return _HALVES[settings.broken_weapon if sheet.weapon_broken else "full"]


def bonuses_of(sheet: Sheet, power: Power | None = None) -> dict[str, int]:
    """The weapon carries every bonus. A skill, spell or item takes only that of its own type."""
    bonuses = sheet.all_bonuses.items()
    return {kind: n for kind, n in bonuses if n and (power is None or kind == power.damage_type)}


def by_type(sheet: Sheet, base: int, power: Power | None = None) -> dict[str, int]:
    parts = Counter({(power or sheet).damage_type: base})
    parts.update(bonuses_of(sheet, power))
    return {kind: max(0, amount) for kind, amount in parts.items()}


def past_defences(parts: Mapping[str, int], target: Sheet) -> int:
    """Each type meets its own defence."""
    defended = ((amount, target.defence(kind)) for kind, amount in parts.items() if amount)
    return sum(max(0, amount - defence) for amount, defence in defended if defence is not None)
