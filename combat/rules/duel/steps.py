"""The prompts of an exchange: both sides write at once, and the GM may then rearrange."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from combat.model import Id, Json, Model
from combat.refusal import Refusal
from combat.rules.duel import turn_order
from combat.rules.duel.character.settings import settings_of
from combat.rules.duel.plans import advice
from combat.rules.duel.plans.actions import Actions
from combat.rules.duel.plans.cards import COUNTER, PLAN, ROW_NAMES, SLOTS
from combat.rules.duel.plans.exchange import Exchange, Orders, check_lawful, exchange_of
from combat.rules.duel.plans.line_up import has_a_place
from combat.rules.duel.resolution import reveal
from combat.rules.duel.resolution.bout import order_of
from combat.table.engine import prompts
from combat.table.engine.cards import Row
from combat.table.engine.declared import as_declared
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import Choice, Offer, Procedure, Scenery
from combat.table.engine.vantage import Vantage
from combat.table.play.rolls import Rehearsal, Rolled
from combat.table.state.entities import Pending, Prompt

ARRANGE = "arrange"

Order = Annotated[tuple[Id, ...], Field(max_length=12)]


class _Lock(Model):
    choice: Literal["lock", "decline"]
    actions: Actions = ()
    rolled: Rolled = ()


class _Play(Model):
    choice: Literal["play"]
    order: Order = ()


class Duelling(Procedure):
    def scenery(self, vantage: Vantage, pending: Pending) -> Scenery:
        exchange, tokens = exchange_of(pending), vantage.state.tokens
        known = {
            row: tokens[token]
            for row, token in enumerate(exchange.tokens)
            if vantage.knows(tokens[token])
        }
        actor = known[PLAN].name if PLAN in known else "Someone unseen"
        target = known[COUNTER].name if COUNTER in known else "someone unseen"
        title = f"{actor} targets {target}" if exchange.target else f"{actor} makes a plan"
        rows = (
            Row(token=t.id, label=ROW_NAMES[r], slots=SLOTS[r], locked=bool(exchange.orders(r)))
            for r, t in known.items()
        )
        return Scenery(title=title, rows=tuple(rows))

    def offers(self, vantage: Vantage, pending: Pending, prompts: Sequence[Prompt]) -> list[Offer]:
        return [_offer(vantage, exchange_of(pending), prompt) for prompt in prompts]

    def accept(self, draft: Draft, pending: Pending, prompt: Prompt, reply: Json) -> Pending:
        exchange = exchange_of(pending)
        if prompt.kind == ARRANGE:
            exchange = rearranged(draft, exchange, _Play.read(reply).order)
        else:
            exchange = _locked(draft, exchange, ROW_NAMES.index(prompt.kind), _Lock.read(reply))
            if _to_be_arranged(draft, exchange):
                prompts.ask(draft, pending, ARRANGE, exchange.actor, for_gm=True)
        return pending.but(details=exchange.as_json())

    def resolve(self, draft: Draft, pending: Pending) -> Json:
        exchange = exchange_of(pending)
        if exchange.withdrawn or exchange.tokens != pending.tokens:
            return {"played": False}
        with as_declared(draft, exchange.declared):
            result = reveal.play(draft, exchange)
        turn_order.after_exchange(draft, exchange)
        return result


def _offer(vantage: Vantage, exchange: Exchange, prompt: Prompt) -> Offer:
    if prompt.kind == ARRANGE:
        play = Choice(label="Play", reply={"choice": "play"})
        return Offer(text="rearrange the beats, then play them", choices=(play,), editor="line_up")
    choices = advice.ready_made(exchange.hand(vantage, ROW_NAMES.index(prompt.kind)))
    if not exchange.target:
        choices.append(Choice(label="Never mind", reply={"choice": "decline"}))
    return Offer(text=f"write your {prompt.kind}", choices=tuple(choices), editor="planner")


def _locked(draft: Draft, exchange: Exchange, row: int, reply: _Lock) -> Exchange:
    if reply.choice == "decline":
        if not exchange.target:
            return exchange.but(withdrawn=True)
        if row == PLAN:
            raise Refusal("invalid", "A target that is named gets its counter. Lock a plan.")
        reply = _Lock(choice="lock")
    # A refusal costs nothing, so it goes by what the seat knows.
    check_lawful(exchange.hand(draft.of(draft.seat), row), reply.actions)
    Rehearsal(draft, reply.rolled)
    orders = Orders(actions=reply.actions, by=draft.seat.id, rolled=reply.rolled)
    return exchange.with_orders(row, orders).with_sheet_of(draft.state.tokens[exchange.tokens[row]])


def _to_be_arranged(draft: Draft, exchange: Exchange) -> bool:
    if not (exchange.target and exchange.locked and settings_of(draft.state.table).rearrange):
        return False
    return sum(map(has_a_place, exchange.cards(draft))) > 1


def rearranged(vantage: Vantage, exchange: Exchange, ids: tuple[str, ...]) -> Exchange:
    """Left as proposed, the sides go on adapting to what happens, as they would with no GM."""
    proposed = tuple(card.id for card in order_of(vantage, exchange))
    if ids and sorted(ids) != sorted(proposed):
        raise Refusal("invalid", f"order: name each of {', '.join(proposed)} once.")
    return exchange if ids == proposed else exchange.but(order=ids)


def call_off_broken(draft: Draft) -> None:
    """An exchange cannot go on once its target has left the mat."""
    for pending in list(draft.state.pending.values()):
        if exchange_of(pending).tokens != pending.tokens:
            prompts.cancel(draft, pending)
