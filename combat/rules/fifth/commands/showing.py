"""Putting the text of a feature or a spell in the log."""

from typing import Literal

from pydantic import Field

from combat import sdk
from combat.rules.fifth.blocks.terms import key_of
from combat.rules.fifth.content.spells import spell
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.compendium import text_of
from combat.sdk import Draft, Refusal, dice


class ShowText(sdk.Command):
    """Show the table what one of a token's features says, or with no token any spell."""

    label = "showing a text"
    for_players = True
    type: Literal["show_text"] = "show_text"
    token: sdk.Id | None = None
    name: sdk.Name
    private: sdk.Flag = Field(False, description="Only to you and the GM.")

    def _found(self, draft: Draft) -> tuple[str, str]:
        me = Combatant(draft, draft.own_token(self.token)) if self.token else None
        for held in me.features if me else ():
            if me and key_of(held.name) == key_of(self.name):
                kept = text_of(me.token, held.feature.name, spell=bool(held.prepared))
                return held.name, held.feature.text or kept
        if found := spell(self.name):
            return found.name, found.text
        raise Refusal("invalid", f"name: there is no feature or spell called “{self.name}”.")

    def perform(self, draft: Draft) -> None:
        name, text = self._found(draft)
        if not text:
            raise Refusal("invalid", f"{name} has no text.")
        whose: list[sdk.Part] = [draft[self.token], "’s "] if self.token else []
        draft.leave_undo_to_gm()
        draft.tell(*whose, sdk.strong(name), f"\n{text}", to=dice.seen_by(draft, self.private))
