"""The rest of what a turn can be spent on."""

from collections.abc import Sequence
from typing import Literal

from combat.rules.ffd6.actions.action import TurnAction
from combat.rules.ffd6.basics import turn
from combat.rules.ffd6.basics.steps import FighterStep
from combat.rules.ffd6.character.fighter import Fighter, afflict, cure
from combat.rules.ffd6.character.gear import Speed
from combat.sdk import Command, Draft, Id, Refusal, Replies, Step, Words, quiet
from combat.sdk.mat import steered
from combat.sdk.turns import check_fights, check_is_up


class BeginTurn(Command):
    """Begin a token's turn, so that its slow action lands. Any other action does that too."""

    label = "beginning a turn"
    for_players = True
    type: Literal["begin_turn"] = "begin_turn"
    token: Id

    def perform(self, draft: Draft) -> None:
        token = draft.own_token(self.token)
        check_is_up(draft, token)
        draft.check_not_waiting()
        draft.rules.order.take(draft, token)


class MoveFurther(TurnAction):
    """A Medium move in place of the Short one; with Haste, one range more."""

    label = "a longer move"
    type: Literal["move_further"] = "move_further"

    def title(self, fighter: Fighter) -> str:
        return "Long move" if turn.ranges_of(fighter.token) else "Medium move"

    def speed(self, fighter: Fighter) -> Speed:
        return "instant" if turn.ranges_of(fighter.token) else "standard"

    def check_means(self, fighter: Fighter) -> None:
        check_fights(fighter.world, fighter.token)
        ranges = turn.ranges_of(fighter.token)
        if fighter.token.used.get(turn.STOOD):
            fighter.world.breach(
                "spent", f"{fighter.name} has spent this turn’s movement on standing up."
            )
        if ranges > 1 or (ranges and not turn.haste_left(fighter)):
            fighter.world.breach("forbidden", "Nobody moves further than Medium without Haste.")

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        for token in dict.fromkeys([fighter.id, steered(draft.known(), fighter.token).id]):
            # A mount that is not in the fight has its rider's turn.
            if not draft[token].waived:
                draft.put(draft[token].having_used(turn.FURTHER))
        if turn.ranges_of(fighter.token):
            turn.use(draft, fighter.id, turn.HASTE)
        draft.tell(fighter.token, f" takes a {self.title(fighter)}")
        return ()


class Stand(TurnAction):
    """Get up, which takes the turn's movement."""

    label = "standing up"
    type: Literal["stand"] = "stand"

    def title(self, fighter: Fighter) -> str:
        return "Stand up"

    def speed(self, fighter: Fighter) -> Speed:
        return "instant"

    def check_means(self, fighter: Fighter) -> None:
        if not fighter.has("Prone"):
            raise Refusal("invalid", f"{fighter.name} is not prone.")
        if fighter.token.spent > 0 and not fighter.token.waived:
            fighter.world.breach(
                "spent", f"Standing takes the whole move, and {fighter.name} has moved."
            )

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        turn.use(draft, fighter.id, turn.STOOD)
        cure(draft, fighter.id, "Prone")
        draft.tell(fighter.token, " stands up")
        return ()


class Defend(TurnAction):
    """In place of all actions: half damage until its next turn."""

    label = "defending"
    type: Literal["defend"] = "defend"

    def title(self, fighter: Fighter) -> str:
        return "Defend"

    def speed(self, fighter: Fighter) -> Speed:
        return "instant"

    def check_means(self, fighter: Fighter) -> None:
        check_fights(fighter.world, fighter.token)
        token = fighter.token
        if (token.spent > 0 or token.used) and not token.waived:
            begun = f"{token.name} has already moved or acted"
            fighter.world.breach("spent", f"Defend replaces all actions, and {begun}.")

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        turn.use(draft, fighter.id, turn.WHOLE)
        afflict(draft, fighter.id, "Defending")
        return ()


class Describe(TurnAction):
    """Do anything else, in your own words."""

    label = "an action"
    type: Literal["act"] = "act"
    text: Words
    takes: Speed = "standard"

    def title(self, fighter: Fighter) -> str:
        return self.text[:40]

    def speed(self, fighter: Fighter) -> Speed:
        return self.takes

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        return [Happen(token=fighter.id, text=self.text, takes=self.takes)]


class Happen(FighterStep):
    tag = "ffd6.happen"
    text: str
    takes: Speed

    def run(self, draft: Draft, replies: Replies) -> None:
        draft.tell(draft[self.token], f": {self.text}", quiet(f" · {self.takes}"))
