"""A save is a check, an area's damage meets armour, and a fall goes by the ranges."""

from collections.abc import Mapping
from fractions import Fraction

from combat.rules.ffd6.basics.damage import Damage, deal
from combat.rules.ffd6.basics.hindrances import CHECKS
from combat.rules.ffd6.basics.rolls import better_of, chance_to_meet, roll_check
from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import ELEMENTS
from combat.rules.ffd6.character.settings import settings_of
from combat.rules.ffd6.character.typos import check_element
from combat.rules.ffd6.terrain.knockback import fall
from combat.sdk import Draft, Known, Part, Table, Token, World, quiet
from combat.sdk.areas import Effect, Harm, Perils, Throw
from combat.sdk.dice import Cup, only_for
from combat.sdk.mat import CELL_FT

_EITHER = "either"


def _roll_for(fighter: Fighter, check: str) -> str:
    return better_of(fighter, ("force", "finesse")) if check == _EITHER else check


class Checks(Perils):
    difficulty = 9
    damage_types = ELEMENTS

    def checks(self, table: Table) -> Mapping[str, str]:
        return {_EITHER: "Force or Finesse", **CHECKS}

    def check_effect(self, known: Known, effect: Effect) -> None:
        super().check_effect(known, effect)
        check_element(effect.damage_type)

    def dice(self, world: World, token: Token, check: str) -> str:
        return "2d6"

    def chance(self, known: Known, token: Token, check: str, difficulty: int) -> Fraction:
        fighter = Fighter(known, token)
        return chance_to_meet(fighter, _roll_for(fighter, check), difficulty)

    def save(self, draft: Draft, token: Token, check: str, cup: Cup) -> Throw:
        fighter = Fighter(draft, token)
        rolled = roll_check(draft, fighter, _roll_for(fighter, check), cup)
        return Throw(rolled.total, rolled.told)

    def hurt(self, draft: Draft, token: Token, harm: Harm, *told: Part) -> str:
        """An element meets M.ARM, and anything else ARM."""
        element = harm.damage_type.lower() if harm.damage_type else None
        damage = Damage(harm.amount, "marm" if element in ELEMENTS else "arm", element)
        rolled = only_for(harm.dice_to, [str(harm.amount)])
        return deal(draft, Fighter(draft, token), damage, *told, *rolled)[1]

    def fall(self, draft: Draft, token: Token, feet: int) -> None:
        settings, cells = settings_of(draft.table), feet / CELL_FT
        if cells <= settings.short or token.thing or token.down:
            unharmed = quiet(" · Short height, unharmed" if cells <= settings.short else "")
            draft.tell(token, f" falls {draft.distance(feet)}", unharmed)
        else:
            fall(draft, token.id, "medium" if cells <= settings.medium else "long", feet)
