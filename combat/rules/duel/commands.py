"""The action bar and its commands: declaring a turn, unlocking, standing counters and stones."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from combat import sdk
from combat.rules.duel.character import mixed_levels
from combat.rules.duel.character.sheet import sheet_of
from combat.rules.duel.plans import cards, movement
from combat.rules.duel.plans.cards import COUNTER, PLAN, ROW_NAMES, SLOTS, Hand, actions_left
from combat.rules.duel.plans.exchange import (
    FIXED_WHEN_TARGETED,
    Exchange,
    Orders,
    check_lawful,
    standing_counter,
)
from combat.rules.duel.steps import Write
from combat.sdk import Draft, Known, Refusal, Result, Step, Token, quiet
from combat.sdk.mat import Cover, cover_from, pace_setter
from combat.sdk.waiting import ask_again, keep, step_holding


def check_can_declare(known: Known, token: Token) -> None:
    sdk.check_can_act(known, token)
    if known.fight:
        known.check_not_waiting()
    if not actions_left(token):
        known.breach("spent", f"{token.name} has spent all {SLOTS[PLAN]} actions on moving.")


class Declare(sdk.Action):
    """Name a target, or none. It opens a `plan` prompt, and for the target a `counter` prompt."""

    label = "an exchange"
    type: Literal["declare"] = "declare"
    token: sdk.Id
    target: sdk.Id | None = None

    def check(self, known: Known) -> None:
        target = known.token(self.target) if self.target else None
        check_can_declare(known, known[self.token])
        if self.target == self.token:
            raise Refusal("invalid", "Choose another token, or name no target.")
        if target:
            known.check_free(target)

    def steps(self, draft: Draft) -> Iterator[Step | Result]:
        token, target = draft[self.token], draft.find(self.target)
        exchange, warning = Exchange(actor=token.id, target=self.target), ""
        exchange = exchange.but(excused=bool(draft.bent_by))
        if target:
            # An area may catch any of the players' tokens.
            exposed = [token, target, *draft.owned_tokens()]
            exchange = exchange.but(declared=keep(exposed, FIXED_WHEN_TARGETED))
            if target.helpless and not target.waived:
                exchange = exchange.with_orders(COUNTER, Orders(), keep([target])[target.id])
            warning = mixed_levels.warning(draft, token, target)
            draft.tell(token, " targets ", target, *[quiet(f"\n{warning}")] * bool(warning))
        yield Result({"warning": warning or None}, sdk.EVERYONE)
        yield Write(exchange=exchange)

    def preview(self, known: Known) -> sdk.Preview:
        token, target = known.own_token(self.token), known.token(self.target or self.token)
        reach = sheet_of(token).reach
        far = movement.out_of_reach(known.mat(), token, target, reach)
        away = sdk.count_of(movement.cells_between(known.bare_mat(), token, target), "cell")
        counter = "none" if target.helpless else f"up to {SLOTS[COUNTER]} actions, in secret"
        shelter = cover_from(known.mat(), token.creature, target.creature)
        # Half cover does nothing in these rules.
        covered = token != target and shelter.cover is Cover.FULL
        return sdk.Preview(
            headline="plan a move to reach it" if far else "in reach",
            note=mixed_levels.warning(known, token, target),
            rows=(
                ("Distance", f"{away}, and the weapon reaches {reach}"),
                *[("Cover", f"full cover · {shelter.reason}")] * covered,
                ("Counter", counter),
            ),
            covers={target.id: shelter.cover} if covered else {},
        )


def unlockable(known: Known, token: Token) -> bool:
    """By its writer or the token's player, for as long as the other side is still choosing."""
    _, reply = step_holding(known, token)
    return reply is not None and known.seat.id in (reply.by, *token.players)


class Unlock(sdk.Command):
    """Take back your locked plan or counter, while the other side is still choosing."""

    label = "unlocking a plan"
    for_players = True
    type: Literal["unlock"] = "unlock"
    token: sdk.Id

    def perform(self, draft: Draft) -> sdk.Json:
        token = draft.own_token(self.token)
        step, _ = step_holding(draft.known(), token)
        if step is None or not unlockable(draft.known(), token):
            raise Refusal("conflict", f"{token.name} has nothing that you can still take back.")
        return ask_again(draft, sdk.Ask(ROW_NAMES[step.tokens.index(token.id)], token.id))


class StandingCounter(sdk.Command):
    """Save a counter that is locked in at once whenever this token is targeted."""

    label = "a standing counter"
    for_players = True
    type: Literal["standing_counter"] = "standing_counter"
    token: sdk.Id
    actions: cards.Actions | None = Field(description="Null clears it.")

    def perform(self, draft: Draft) -> None:
        token, saved = draft.own_token(self.token), None
        if self.actions is not None:
            bent = check_lawful(Hand.for_standing(draft.known(), token), self.actions)
            saved = Orders(actions=self.actions, by=draft.seat.id, bent=bent).as_json()
        draft.put(token.but(details=token.details | {"standing": saved}))


class RefreshStones(sdk.Command):
    """Make spent Shirra stones ready again: one token's, or all on the scene."""

    label = "refreshing the stones"
    type: Literal["refresh_stones"] = "refresh_stones"
    token: sdk.Id | None = None

    def perform(self, draft: Draft) -> None:
        tokens = [draft.token(self.token)] if self.token else draft.tokens()
        bearers = [t for t in tokens if any(stone.spent for stone in sheet_of(t).stones)]
        if not bearers:
            raise Refusal("invalid", "No stone is spent.")
        for token in bearers:
            fresh = [stone.but(spent=False) for stone in sheet_of(token).stones]
            draft.change_sheet(token, stones=fresh)
            draft.tell(token, "’s Shirra stones are refreshed", to=sdk.readers(token))


def bar_of(known: Known, token: Token) -> sdk.Bar:
    sheet, barred = sheet_of(token), sdk.raised_by(check_can_declare, known, token)
    declare = {"type": "declare", "token": token.id}
    saved = standing_counter(known, token) is not None
    buttons = (
        sdk.Button(
            label="Target",
            needs="target",
            command=declare,
            hint="Name a foe. You write a plan while they write a counter.",
            dice=False,
        ).barred_by(barred),
        sdk.Button(
            label="Plan with no target",
            command=declare,
            hint="Move, talk, heal or use an item. Nobody gets a counter.",
        ).barred_by(barred),
        sdk.Button(
            label="Standing counter" + " ✓" * saved,
            needs="planner",
            command={"type": "standing_counter", "token": token.id},
            hint="Locked in whenever you are targeted, so that the fight goes on without you.",
        ),
    )
    details = [f"{sheet.mana} / {sheet.max_mana} mana"] * bool(sheet.max_mana)
    details += ["weapon broken"] * sheet.weapon_broken
    left = actions_left(token)
    actions = sdk.Allowance(label="Actions", spent=not left, note=f"{left} left")
    pace = sdk.count_of(pace_setter(known, token).move_points, "cell")
    moves = sdk.Allowance(label="A move", spent=not left, note=pace)
    return sdk.Bar(buttons=buttons, detail=" · ".join(details), allowances=(actions, moves))
