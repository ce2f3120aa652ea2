"""The steps of an exchange: both sides write at once, the GM may rearrange, and it plays."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from combat import sdk
from combat.rules.duel.character.settings import settings_of
from combat.rules.duel.plans import advice
from combat.rules.duel.plans.cards import COUNTER, PLAN, ROW_NAMES, SLOTS, Actions
from combat.rules.duel.plans.exchange import Exchange, Orders, check_lawful, standing_counter
from combat.rules.duel.plans.line_up import has_a_place
from combat.rules.duel.plans.widgets import Row, Rows
from combat.rules.duel.resolution.playout import order_of
from combat.rules.duel.resolution.reveal import play_beats
from combat.rules.duel.turn_order import after_exchange
from combat.sdk import Draft, Known, Refusal, Result, Step, Token
from combat.sdk.dice import Rehearsal, Rolled
from combat.sdk.waiting import Declared, Kept, as_declared, keep

Order = Annotated[tuple[sdk.Id, ...], Field(max_length=12)]


class _Lock(sdk.Model):
    choice: Literal["lock", "decline"]
    actions: Actions = ()
    rolled: Rolled = ()


class _Play(sdk.Model):
    choice: Literal["play"]
    order: Order = ()


class ExchangeStep(Step):
    exchange: Exchange

    @property
    def tokens(self) -> list[str]:
        return list(self.exchange.tokens)

    def actor(self, draft: Draft) -> None:
        return None

    def keeps(self, draft: Draft, held: Sequence[Token], later: Sequence[Step]) -> Declared:
        """The exchange keeps its own, since a sheet can change until its cards are locked."""
        return {}

    def scenery(self, known: Known) -> sdk.Scenery:
        found = enumerate(map(known.find, self.tokens))
        sides = {row: token for row, token in found if token}
        actor = sides[PLAN].name if PLAN in sides else "Someone unseen"
        target = sides[COUNTER].name if COUNTER in sides else "someone unseen"
        title = f"{actor} targets {target}" if self.exchange.target else f"{actor} makes a plan"
        rows = []
        for row, token in sides.items():
            locked = bool(self.exchange.orders(row)) or not known.is_asked(token)
            rows.append(Row(token=token.id, label=ROW_NAMES[row], slots=SLOTS[row], locked=locked))
        return Rows(title=title, rows=tuple(rows))


class Write(ExchangeStep):
    tag = "duel.write"

    def asks(self, draft: Draft) -> Iterator[sdk.Ask]:
        yield sdk.Ask(ROW_NAMES[PLAN], self.exchange.actor)
        if self.exchange.target and not self.exchange.counter:
            target = draft[self.exchange.target]
            reply = None
            if standing := standing_counter(draft, target):
                reply = _locked(sdk.Reply(choice="lock", by=standing.by), standing, target)
            yield sdk.Ask(ROW_NAMES[COUNTER], target.id, reply=reply)

    def offer(self, known: Known, token: str) -> sdk.Offer:
        row = self.tokens.index(token)
        choices = advice.ready_made(self.exchange.hand(known, row))
        if not self.exchange.target:
            choices.append(sdk.choice("Never mind", "decline"))
        return sdk.Offer(
            text=f"write your {ROW_NAMES[row]}", choices=tuple(choices), editor="planner"
        )

    def accept(self, known: Known, token: str, reply: sdk.Reply) -> sdk.Reply:
        row, lock = self.tokens.index(token), reply.read_as(_Lock)
        if lock.choice == "decline":
            if not self.exchange.target:
                return reply
            if row == PLAN:
                raise Refusal("invalid", "A target that is named gets its counter. Lock a plan.")
            lock = _Lock(choice="lock")
        bent = check_lawful(self.exchange.hand(known, row), lock.actions)
        orders = Orders(actions=lock.actions, bent=bent)
        Rehearsal(known, lock.rolled)
        return _locked(reply.but(choice="lock", rolled=lock.rolled), orders, known[token])

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step | Result]:
        exchange = self.exchange
        for token, reply in replies.items():
            if reply.choice == "decline":
                yield Result({"played": False}, sdk.EVERYONE)
                return
            row, kept = self.tokens.index(token), reply.fields.get("kept")
            exchange = exchange.with_orders(row, orders_in(reply), kept and Kept.read(kept))
        yield Reveal(exchange=exchange)


def _locked(reply: sdk.Reply, orders: Orders, token: Token) -> sdk.Reply:
    kept = keep([token])[token.id].as_json()
    fields = orders.model_dump(mode="json", include={"actions", "bent"})
    return reply.but(fields=fields | {"kept": kept})


def orders_in(reply: sdk.Reply) -> Orders:
    written = {name: reply.fields[name] for name in reply.fields.keys() & {"actions", "bent"}}
    return Orders(**written, by=reply.by, rolled=reply.rolled)


class Reveal(ExchangeStep):
    tag = "duel.reveal"

    def asks(self, draft: Draft) -> Iterator[sdk.Ask]:
        if self.exchange.target and settings_of(draft.table).rearrange:
            with as_declared(draft, self.exchange.declared):
                placed = sum(map(has_a_place, self.exchange.cards(draft)))
            if placed > 1:
                yield sdk.Ask("arrange", self.exchange.actor, for_gm=True)

    def offer(self, known: Known, token: str) -> sdk.Offer:
        text = "rearrange the beats, then play them"
        return sdk.Offer(text=text, choices=(sdk.choice("Play", "play"),), editor="line_up")

    def accept(self, known: Known, token: str, reply: sdk.Reply) -> sdk.Reply:
        order = rearranged(known, self.exchange, reply.read_as(_Play).order).order
        return reply.but(fields={"order": list(order)})

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step | Result]:
        ruling = replies.get(self.exchange.actor)
        exchange = self.exchange.but(**ruling.fields) if ruling else self.exchange
        with as_declared(draft, exchange.declared):
            play_beats(draft, exchange)
        yield Result({"played": True}, sdk.EVERYONE)
        yield from after_exchange(draft, exchange)


def rearranged(known: Known, exchange: Exchange, ids: tuple[str, ...]) -> Exchange:
    """Left as proposed, the sides go on adapting to what happens, as they would with no GM."""
    proposed = tuple(card.id for card in order_of(known, exchange))
    if ids and sorted(ids) != sorted(proposed):
        raise Refusal("invalid", f"order: name each of {', '.join(proposed)} once.")
    return exchange if ids == proposed else exchange.but(order=ids)
