"""What a turn allows, which is one action and instant ones, and the buttons for them."""

from functools import lru_cache
from typing import Literal

from pydantic import Field

from combat import sdk
from combat.rules.standard.settings import settings_of
from combat.rules.standard.sheet import BASIC_ATTACK, Attack, Blast, sheet_of
from combat.sdk import Draft, Refusal, Token, quiet
from combat.sdk.mat import steered
from combat.sdk.turns import check_fights

ANY_BLAST = sdk.Button(label="Cast here", needs="area", command={"type": "blast"})


def _check_unspent(world: sdk.World, token: Token) -> None:
    if token.used.get("action") and not token.waived:
        world.breach("spent", f"{token.name} has used this turn’s action.")


def check_action(world: sdk.World, token: Token) -> None:
    sdk.check_can_act(world, token)
    _check_unspent(world, token)


def spend(draft: Draft, token: Token, kind: Literal["action", "instant"]) -> Token:
    if draft.fights(token):
        token = token.having_used(kind)
    draft.put(token)
    return token


class Run(sdk.Command):
    """Spend the action on a second allowance of move points, which for a rider are its mount's."""

    label = "running"
    for_players = True
    type: Literal["run"] = "run"
    token: sdk.Id

    def perform(self, draft: Draft) -> None:
        token = draft.own_token(self.token)
        check_fights(draft, token)
        check_action(draft, token)
        runner = steered(draft.known(), token)
        draft.put(runner.but(spent=runner.spent - runner.move_points))
        spend(draft, draft[token], "action")
        draft.tell(token, " runs")


class Act(sdk.Command):
    """Do anything else, in your own words."""

    label = "an action"
    for_players = True
    type: Literal["act"] = "act"
    token: sdk.Id
    text: sdk.Words
    instant: sdk.Flag = Field(
        False, description="An instant action leaves the turn's action unspent."
    )

    def perform(self, draft: Draft) -> None:
        token = draft.own_token(self.token)
        if self.text.startswith("/"):
            raise Refusal("invalid", "Everyone reads this. Roll or whisper in the chat box.")
        if self.instant:
            sdk.check_can_act(draft, token)
            limit = settings_of(draft).instant_actions
            limited = draft.fights(token) and limit is not None and not token.waived
            if limited and token.used.get("instant", 0) >= (limit or 0):
                draft.breach("spent", f"{token.name} has no instant action left this turn.")
        else:
            check_action(draft, token)
        spend(draft, token, "instant" if self.instant else "action")
        draft.tell(token, f": {self.text}", quiet(" · instant" if self.instant else " · action"))


def bar_of(known: sdk.Known, token: Token) -> sdk.Bar:
    sheet, spent = sheet_of(token), sdk.raised_by(_check_unspent, known, token)
    sized = tuple((blast, known.distance(blast.radius_ft)) for blast in sheet.blasts)
    *actions, instant = _buttons(sheet.attacks, sized)
    if sheet.basic_is_named:
        del actions[0]
    return sdk.Bar(buttons=(*(action.barred_by(spent) for action in actions), instant))


@lru_cache(128)
def _buttons(
    attacks: tuple[Attack, ...], blasts: tuple[tuple[Blast, str], ...]
) -> tuple[sdk.Button, ...]:
    attack = sdk.Button(label=BASIC_ATTACK, needs="target", command={"type": "attack"})
    actions = [
        attack,
        *(attack.but(label=a.name, command=attack.command | {"name": a.name}) for a in attacks),
        *(
            ANY_BLAST.but(
                label=f"{blast.name} · {size}",
                command=ANY_BLAST.command | blast.model_dump(exclude={"range_ft"}),
            )
            for blast, size in blasts
        ),
        sdk.Button(label="Run", command={"type": "run"}, minor=True),
        sdk.Button(label="Describe an action", needs="text", command={"type": "act"}, minor=True),
    ]
    instant = actions[-1].but(label="Instant action", command={"type": "act", "instant": True})
    return *actions, instant
