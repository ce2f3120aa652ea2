"""A rest, for the whole party in one step."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from combat import sdk
from combat.rules.fifth.commands.checks import party_of
from combat.rules.fifth.commands.features import Ids
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.stored import STABLE
from combat.rules.fifth.play.resting import ROUNDS, Kind, Restore, SpendHitDice, TimePasses
from combat.sdk import Draft, Refusal, Step, Token
from combat.sdk.sheets import as_lower, check_sheets_open


class Rest(sdk.Command):
    """Time passes on the scene. At a short rest, each player is asked about hit dice."""

    label = "a rest"
    for_players = True
    type: Literal["take_rest"] = "take_rest"
    kind: Annotated[Kind, BeforeValidator(as_lower)]
    tokens: Ids = Field((), description="By default the party, or a player's own.")

    def _can_rest(self, draft: Draft, token: Token) -> bool:
        """One that is stable comes round within the hours of a long rest."""
        return not token.down or (self.kind == "long" and Combatant(draft, token).has(STABLE))

    def perform(self, draft: Draft) -> sdk.Json:
        named = [draft.own_token(each) for each in dict.fromkeys(self.tokens)]
        tokens = named or [it for it in party_of(draft) if it.obeys(draft.seat)]
        resting = [each for each in tokens if self._can_rest(draft, each)]
        if not resting:
            raise Refusal("invalid", "There is nobody here who can rest. It takes at least 1 HP.")
        check_sheets_open(draft)
        draft.check_not_waiting()
        if any(map(draft.fights, resting)):
            draft.breach("forbidden", "Nobody can rest in a fight. End it first.", gm_only=True)
        with draft.in_one_line():
            for token in tokens:
                said = f"takes a {self.kind} rest" if token in resting else "cannot rest at 0 HP"
                draft.tell(token, f" {said}")
        ids = [each.id for each in resting]
        # A player's rest ends no one else's effects, which may be of creatures unknown to them.
        whose = None if draft.seat.is_gm else ids
        steps: list[Step] = [TimePasses(rounds=ROUNDS[self.kind], only=whose)]
        steps += [Restore(token=each, kind=self.kind) for each in ids]
        steps += [SpendHitDice(resting=ids)] * (self.kind == "short")
        return {"rested": ids} | sdk.play(draft, steps)
