"""Initiative: typed, or a d20 and the sheet's bonus."""

from collections.abc import Sequence

from combat.rules.standard.settings import Settings
from combat.rules.standard.sheet import Sheet
from combat.table.draft import Draft
from combat.table.entities import Slot, Token
from combat.table.naming import unnumbered


def roll(draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
    sharing = Settings.read(draft.state.table.settings).shared_initiative
    rolls: dict[str, int] = {}

    def initiative(token: Token) -> float:
        if token.initiative is not None:
            return token.initiative
        group = unnumbered(token.name) if sharing and not token.owner else token.id
        if group not in rolls:
            rolls[group] = draft.die(20)
        return rolls[group] + Sheet.read(token.sheet).initiative_bonus

    return [Slot(id=draft.new_id(), token=t.id, initiative=initiative(t)) for t in tokens]
