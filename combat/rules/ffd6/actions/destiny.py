"""A monster spends Destiny to take a turn in the middle of the round."""

from typing import Literal

from combat.rules.ffd6.basics import turn
from combat.rules.ffd6.character import battle
from combat.rules.ffd6.character.fighter import Fighter
from combat.sdk import HEROES, Command, Draft, Fight, Id, Refusal, strong
from combat.sdk.turns import begin_turn, check_fights, current_fight

_MOST_INTERRUPTIONS = 20


class SpendDestiny(Command):
    """A monster takes an extra move and action now, whoever's turn it is."""

    label = "spending Destiny"
    type: Literal["destiny"] = "destiny"
    token: Id

    def check(self, fighter: Fighter) -> None:
        world, name = fighter.world, fighter.name
        cost, has = fighter.settings.destiny_cost, fighter.sheet.destiny
        fight = current_fight(world)
        check_fights(world, fighter.token)
        if fighter.token.side == HEROES:
            world.breach("forbidden", "Only a monster can spend Destiny to act out of turn.")
        if battle.in_surprise(world):
            world.breach("not_your_turn", "In the pre-emptive round nobody acts out of turn.")
        if not fighter.able:
            world.breach("forbidden", f"{name} cannot act.")
        if fighter.details.slow:
            world.breach("forbidden", f"{name} is in the middle of a slow action.")
        if has < cost:
            world.breach("spent", f"That costs {cost} Destiny and {name} has {has}.")
        if len(battle.battle_of(fight).interruptions) >= _MOST_INTERRUPTIONS:
            raise Refusal("too_large", "End one of the turns that Destiny has bought first.")
        world.check_not_waiting()

    def perform(self, draft: Draft) -> None:
        fighter = Fighter(draft, draft.token(self.token))
        self.check(fighter)
        fight, token = current_fight(draft), fighter.token
        before = battle.Interruption(
            token=token.id, slot=fight.current, used=token.used, spent=token.spent
        )
        unaware = tuple(each for each in fight.unaware if each != token.id)
        taken = fight.but(current=battle.slot_of(fight, token.id).id, unaware=unaware)
        draft.put(
            battle.amended(taken, interruptions=(*battle.battle_of(fight).interruptions, before))
        )
        draft.put(token.refilled())
        begin_turn(draft, draft[token])
        left = fighter.sheet.destiny - fighter.settings.destiny_cost
        draft.change_sheet(token.id, destiny=max(0, left))
        draft.tell(token, " spends ", strong("Destiny"), " to act at once")


def resume(draft: Draft, fight: Fight) -> None:
    """Go back to how things stood before the latest turn that was bought."""
    *earlier, last = battle.battle_of(fight).interruptions
    slots = {slot.id: slot.token for slot in fight.slots}
    if last.token in slots.values():
        draft.put(draft[last.token].but(used=last.used, spent=last.spent))
    current = last.slot if last.slot in slots else None
    fight = battle.amended(fight.but(current=current), interruptions=earlier)
    draft.put(fight)
    if fight.token is None and earlier:
        resume(draft, fight)
    elif fight.token and _has_committed(Fighter(draft, fight.token)):
        turn.use(draft, fight.token, turn.WHOLE)


def _has_committed(fighter: Fighter) -> bool:
    """Begun in the middle of its own turn, a slow action or Defend takes the rest of it."""
    return turn.slow_is_due(fighter) or fighter.has("Defending")
