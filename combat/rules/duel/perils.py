"""Saves against areas, of which the game has none, and their damage, which meets defences."""

from combat.rules.duel.character import typos
from combat.rules.duel.character.powers import DAMAGE_TYPES, as_type
from combat.rules.duel.character.sheet import sheet_of
from combat.sdk import Draft, Known, Part, Token, World, deal_damage, quiet, readers, strong
from combat.sdk.areas import Effect, Harm, Perils


class ByLevel(Perils):
    asks = False  # the beats of a plan are played without a pause
    damage_types = DAMAGE_TYPES

    def check_effect(self, known: Known, effect: Effect) -> None:
        super().check_effect(known, effect)
        if effect.damage_type:
            typos.check_type(as_type(effect.damage_type))

    def dice(self, world: World, token: Token, check: str) -> str:
        return f"1d20+{sheet_of(token).level}"

    def hurt(self, draft: Draft, token: Token, harm: Harm, *told: Part) -> str:
        kind, sheet = as_type(harm.damage_type or "physical"), sheet_of(token)
        dealt, full = (sheet.past_defences({kind: each}) for each in (harm.amount, harm.full))
        defence = sheet.defence(kind)
        met = "− all (immune)" if defence is None else f"− {defence} defence"
        sums = [quiet(f"{harm.amount} {met} = ", readers(token))] if dealt != harm.amount else []
        result = strong(f"{dealt} {kind} damage")
        return deal_damage(
            draft, token, dealt, *told, *sums, result, full=full, dice_to=harm.dice_to
        )
