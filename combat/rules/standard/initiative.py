"""Initiative: typed, or rolled from the sheet."""

from collections.abc import Sequence

from combat.rules.standard.settings import settings_of
from combat.rules.standard.sheet import sheet_of
from combat.sdk import Draft, Token
from combat.sdk.dice import parse, roll
from combat.sdk.turns import Slot, unnumbered


def slots(draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
    sharing = settings_of(draft).shared_initiative
    rolls: dict[tuple[str, str], int] = {}

    def initiative(token: Token) -> float:
        if token.initiative is not None:
            return token.initiative
        dice = sheet_of(token).initiative
        group = unnumbered(token.name) if sharing and not token.owner else token.id, dice
        if group not in rolls:
            rolls[group] = roll(parse(dice), draft.die).total
        return rolls[group]

    return [Slot(id=draft.new_id(), token=t.id, initiative=initiative(t)) for t in tokens]
