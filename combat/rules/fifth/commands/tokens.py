"""Small things that are done to one creature."""

from typing import Literal

from pydantic import Field

from combat import sdk
from combat.rules.fifth.blocks.terms import DAMAGE_TYPES
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.stored import Use
from combat.rules.fifth.creatures.tokens import speed_by
from combat.rules.fifth.play.damage import Dealt, hurt
from combat.rules.fifth.play.dying import DeathSave, is_dying
from combat.rules.fifth.play.movement import check_can_stand, crawls, speed_of
from combat.sdk import Draft, Refusal
from combat.sdk.mat import Gait


class DealDamage(sdk.OnToken):
    """For the GM: damage that meets the creature's resistances, and all that follows from it."""

    label = "damage"
    type: Literal["damage"] = "damage"
    amount: sdk.HitPoints
    kind: sdk.Name | None = Field(None, description="A damage type.")

    def perform(self, draft: Draft) -> sdk.Json:
        token, kind = draft.token(self.token), self.kind and self.kind.lower()
        if kind and kind not in DAMAGE_TYPES:
            raise Refusal("invalid", f"kind: choose from {', '.join(DAMAGE_TYPES)}.")
        parts = [Dealt(self.amount, kind)]
        blow = hurt(draft, Use(name="damage"), token, parts, token, " is hurt")
        return {"damage": blow.dealt} | sdk.play(draft, ())


class StandUp(sdk.OnToken):
    """End Prone, for half its speed."""

    label = "standing up"
    for_players = True
    type: Literal["stand_up"] = "stand_up"

    def check(self, world: sdk.World) -> None:
        token = world.own_token(self.token)
        if not crawls(token):
            raise Refusal("invalid", f"{token.name} is not prone.")
        check_can_stand(world, token)

    def is_moot(self, draft: Draft) -> bool:
        return not crawls(draft.own_token(self.token))

    def perform(self, draft: Draft) -> None:
        self.check(draft)
        token = draft[self.token]
        if draft.fights(token):
            cost = speed_of(token) // 2
            used = token.used | {"stood": token.used.get("stood", 0) + cost}
            draft.put(token.but(spent=token.spent + cost, used=used))
        sdk.end_condition(draft, token, "Prone")


class RollDeathSave(sdk.OnToken):
    """Ask for a death save now. In a fight, the start of its turn does."""

    label = "a death save"
    for_players = True
    type: Literal["death_save"] = "death_save"

    def perform(self, draft: Draft) -> sdk.Json:
        token = draft.own_token(self.token)
        draft.check_free(token)
        if not (is_dying(token) and Combatant(draft, token).is_hero):
            raise Refusal("invalid", f"{token.name} is not dying.")
        if draft.fights(token):
            draft.breach("not_your_turn", "In a fight, a death save is made as its turn starts.")
        return sdk.play(draft, [DeathSave(token=token.id)])


class ChangeGait(sdk.OnToken):
    """Move by another of its speeds."""

    label = "a change of speed"
    for_players = True
    type: Literal["change_gait"] = "change_gait"
    gait: Gait

    def perform(self, draft: Draft) -> None:
        me = Combatant(draft, draft.own_token(self.token))
        draft.check_free(me.token)
        if self.gait not in me.sheet.speeds:
            raise Refusal("invalid", f"gait: {me.token.name} has no such speed.")
        if me.token.altitude_ft:
            raise Refusal("invalid", f"{me.token.name} is in the air. Land first.")
        draft.put(me.token.but(gait=self.gait, move_points=speed_by(me, self.gait)))
