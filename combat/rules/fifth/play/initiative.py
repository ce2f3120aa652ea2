"""Rolling initiative, and tidying up when a fight is over."""

from collections.abc import Sequence

from combat import sdk
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.play.d20 import d20_of, throw
from combat.sdk import Draft, Slot, Token, dice
from combat.sdk.turns import TurnOrder, on_every_floor

_TAGS = {"check", "initiative", "dex"}


def slots_for(draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
    """Of equals, the more dexterous goes first."""
    numbers: dict[str, float] = {}
    everyone = sorted(
        (Combatant(draft, it) for it in tokens), key=lambda it: -it.sheet.score("dex")
    )
    with draft.in_one_line():
        for me in everyone:
            token = me.token
            if (group := token.turn_group or token.id) not in numbers:
                fixed = token.initiative
                numbers[group] = _rolled(draft, me) if fixed is None else fixed
    return [
        Slot(
            id=draft.new_id(),
            token=me.token.id,
            initiative=numbers[me.token.turn_group or me.token.id],
        )
        for me in everyone
    ]


def _rolled(draft: Draft, me: Combatant) -> int:
    d20 = d20_of(me, "check", me.check_bonus("initiative"), _TAGS)
    if not me.token.owner:
        terms = (d20.dice, str(d20.bonus), *(each.amount for each in d20.having("bonus")))
        return dice.roll(dice.parse("+".join(f"({term})" for term in terms)), draft.die).total
    with draft.on(me.token.scene):
        made = throw(draft, me.token.id, d20, None, _TAGS, dice.Cup(draft), sdk.EVERYONE)
        draft.tell(me.token, "’s initiative: ", *made.told())
    return made.total


class Rounds(TurnOrder):
    def finish(self, draft: Draft) -> None:
        """What would have ended with the next turn ends now, since there is none."""
        tokens = on_every_floor(draft)
        super().finish(draft)
        for token in tokens:
            with draft.on(token.scene):
                for held in token.conditions:
                    if held.ends and (held.rounds or 1) == 1:
                        sdk.end_condition(draft, token, held.name)
