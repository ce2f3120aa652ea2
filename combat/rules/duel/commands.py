"""Declaring a turn, taking back what was locked, standing counters and stones."""

from typing import Literal

from pydantic import Field

from combat.model import Id, Json, count_of
from combat.refusal import Refusal, refusal_of
from combat.rules.duel.character import mixed_levels
from combat.rules.duel.character.sheet import sheet_of
from combat.rules.duel.plans import movement
from combat.rules.duel.plans.actions import Actions
from combat.rules.duel.plans.cards import COUNTER, PLAN, ROW_NAMES, SLOTS, actions_left
from combat.rules.duel.plans.exchange import (
    FIXED_WHEN_TARGETED,
    KIND,
    Exchange,
    Orders,
    check_lawful,
    exchange_of,
    standing_counter,
    standing_hand,
    waiting_on,
)
from combat.rules.duel.resolution import effects
from combat.table.engine import prompts, turns
from combat.table.engine.declared import keep
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.engine.vantage import Vantage
from combat.table.indexes.occupancy import owned_on
from combat.table.state.entities import Token
from combat.table.state.log import quiet, readers


def check_can_declare(vantage: Vantage, token: Token) -> None:
    turns.check_can_act(vantage, token)
    if vantage.fight:
        prompts.check_none_open(vantage)
    if not actions_left(token):
        raise Refusal("spent", f"{token.name} has spent all {SLOTS[PLAN]} actions on moving.")


class Declare(Command):
    """Name a target, or none. It opens a `plan` prompt, and for the target a `counter` prompt."""

    label = "an exchange"
    for_players = True
    type: Literal["declare"] = "declare"
    token: Id
    target: Id | None = None

    def perform(self, draft: Draft) -> Json:
        token, target = self._checked(draft)
        # An area may catch any of the players' tokens.
        exposed = [token, target, *owned_on(draft.state.tokens, draft.scene.id)] if target else []
        declared = keep(exposed, FIXED_WHEN_TARGETED)
        exchange = Exchange(actor=token.id, target=self.target, declared=declared)
        warning = mixed_levels.warning(draft, token, target) if target else ""
        if target:
            unable = target.helpless and not target.waived
            exchange = exchange.but(counter=Orders() if unable else standing_counter(draft, target))
            if exchange.counter:
                exchange = exchange.with_sheet_of(target)
            draft.tell(token, " targets ", target, *[quiet(f"\n{warning}")] * bool(warning))
        pending = prompts.begin(draft, KIND, token, [target] if target else [], exchange)
        for row, writer in enumerate(exchange.tokens):
            if not exchange.orders(row):
                prompts.ask(draft, pending, ROW_NAMES[row], writer)
        return prompts.proceed(draft, pending) | {"warning": warning or None}

    def preview(self, vantage: Vantage) -> Json:
        token, target = vantage.own_token(self.token), vantage.token(self.target or self.token)
        reach = sheet_of(token).reach
        far = movement.out_of_reach(vantage.known_mat(), token, target, reach)
        away = count_of(movement.cells_between(vantage.grid, token, target), "cell")
        counter = "none" if target.helpless else f"up to {SLOTS[COUNTER]} actions, in secret"
        return {
            "headline": "plan a move to reach it" if far else "in reach",
            "note": mixed_levels.warning(vantage, token, target),
            "rows": [["Distance", f"{away}, and the weapon reaches {reach}"], ["Counter", counter]],
            "inputs": [],
            "refusal": refusal_of(self._checked, vantage),
        }

    def _checked(self, vantage: Vantage) -> tuple[Token, Token | None]:
        token = vantage.own_token(self.token)
        target = vantage.token(self.target) if self.target else None
        check_can_declare(vantage, token)
        if target == token:
            raise Refusal("invalid", "Choose another token, or name no target.")
        if target:
            prompts.check_free(vantage, target)
        return token, target


def unlockable(vantage: Vantage, token: Token) -> bool:
    """By its writer or the token's player, for as long as the other side is still choosing."""
    pending = waiting_on(vantage, token)
    if pending is None or (exchange := exchange_of(pending)).locked:
        return False
    orders = exchange.orders(exchange.tokens.index(token.id))
    return bool(orders and orders.by and vantage.seat.id in (orders.by, token.owner))


class Unlock(Command):
    """Take back your locked plan or counter, while the other side is still choosing."""

    label = "unlocking a plan"
    for_players = True
    type: Literal["unlock"] = "unlock"
    token: Id

    def perform(self, draft: Draft) -> Json:
        token = draft.own_token(self.token)
        pending = waiting_on(draft, token)
        if pending is None or not unlockable(draft, token):
            raise Refusal("conflict", f"{token.name} has nothing that you can still take back.")
        exchange = exchange_of(pending)
        row = exchange.tokens.index(token.id)
        prompts.ask(draft, pending, ROW_NAMES[row], token.id)
        reopened = pending.but(details=exchange.with_orders(row, None).as_json())
        return prompts.proceed(draft, reopened)


class StandingCounter(Command):
    """Save a counter that is locked in at once whenever this token is targeted."""

    label = "a standing counter"
    for_players = True
    type: Literal["standing_counter"] = "standing_counter"
    token: Id
    actions: Actions | None = Field(description="Null clears it.")

    def perform(self, draft: Draft) -> None:
        token, saved = draft.own_token(self.token), None
        if self.actions is not None:
            check_lawful(standing_hand(draft.of(draft.seat), token), self.actions)
            saved = Orders(actions=self.actions, by=draft.seat.id).as_json()
        draft.put(token.but(details=token.details | {"standing": saved}))


class RefreshStones(Command):
    """Make spent Shirra stones ready again: one token's, or all on the scene."""

    label = "refreshing the stones"
    type: Literal["refresh_stones"] = "refresh_stones"
    token: Id | None = None

    def perform(self, draft: Draft) -> None:
        tokens = [draft.token(self.token)] if self.token else draft.tokens()
        bearers = [t for t in tokens if any(stone.spent for stone in sheet_of(t).stones)]
        if not bearers:
            raise Refusal("invalid", "No stone is spent.")
        for token in bearers:
            fresh = [stone.but(spent=False) for stone in sheet_of(token).stones]
            effects.change_sheet(draft, token, stones=fresh)
            draft.tell(token, "’s Shirra stones are refreshed", to=readers(token))
