"""Rolling initiative, and tidying up when a fight is over."""

from collections.abc import Sequence

from combat import sdk
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.stored import SURPRISED, change_tally
from combat.rules.fifth.play.d20 import Reason, Throw, d20_of, throw
from combat.rules.fifth.play.targets import is_beyond_harm
from combat.sdk import Draft, Slot, Token, dice
from combat.sdk.turns import TurnOrder, on_every_floor

_TAGS = {"check", "initiative", "dex"}


def slots_for(draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
    """Of equals, the more dexterous goes first. The dead are left out."""
    numbers: dict[str, float] = {}
    tokens = [it for it in tokens if not is_beyond_harm(Combatant(draft, it))] or tokens
    everyone = sorted(
        (Combatant(draft, it) for it in tokens), key=lambda it: -it.sheet.score("dex")
    )
    with draft.in_one_line():
        for me in everyone:
            token = me.token
            if (group := token.turn_group or token.id) not in numbers:
                fixed = token.initiative
                numbers[group] = _rolled(draft, me) if fixed is None else fixed
        for me in everyone:
            _tidy(draft, me)
    return [
        Slot(
            id=draft.new_id(),
            token=me.token.id,
            initiative=numbers[me.token.turn_group or me.token.id],
        )
        for me in everyone
    ]


def surprise_of(me: Combatant) -> list[Reason]:
    return [Reason("disadvantage", SURPRISED)] * me.has(SURPRISED)


def _tidy(draft: Draft, me: Combatant) -> None:
    with draft.on(me.token.scene):
        if me.tally.open_roll:
            change_tally(draft, me.token, open_roll=None)
        if me.has(SURPRISED):
            token = draft[me.token]
            draft.put(token.but(conditions=sdk.without(token, SURPRISED)))


def _rolled(draft: Draft, me: Combatant) -> int:
    """Unless it has just rolled it from its sheet."""
    if (kept := me.tally.open_roll) and "initiative" in (made := Throw.read(kept)).tags:
        return made.total
    d20 = d20_of(me, "check", me.check_bonus("initiative"), _TAGS)
    d20 = d20._replace(reasons=[*d20.reasons, *surprise_of(me)])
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
