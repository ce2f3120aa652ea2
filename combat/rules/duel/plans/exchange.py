"""An exchange as it is kept while it waits. None of this is in any view."""

from dataclasses import replace

from pydantic import Field

from combat.model import Json, Model
from combat.refusal import Refusal
from combat.rules.duel.plans import limits
from combat.rules.duel.plans.actions import Action
from combat.rules.duel.plans.cards import COUNTER, PLAN, Card, Hand
from combat.rules.duel.plans.movement import Steps
from combat.table.engine.declared import Declared, keep, seen_as_declared
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Pending, Token

KIND = "duel"
# What an attack meets. The rest of a sheet is its writer's to change until the cards are locked.
FIXED_WHEN_TARGETED = ("defences", "equipment", "level")


class Orders(Model):
    """A locked plan or counter."""

    actions: tuple[Action, ...] = ()
    by: str | None = None  # the seat that wrote it, and the only one that may read it back
    rolled: tuple[int, ...] = ()


class Exchange(Model):
    actor: str
    target: str | None = None
    plan: Orders | None = None
    counter: Orders | None = None
    order: tuple[str, ...] = ()  # the GM's, if it differs from the table's
    withdrawn: bool = False
    declared: Declared = Field(default_factory=dict)

    @property
    def tokens(self) -> tuple[str, ...]:
        """By row."""
        return (self.actor, self.target) if self.target else (self.actor,)

    @property
    def locked(self) -> bool:
        return all(map(self.orders, range(len(self.tokens))))

    def orders(self, row: int) -> Orders | None:
        return self.plan if row == PLAN else self.counter

    def with_orders(self, row: int, orders: Orders | None) -> "Exchange":
        return self.but(plan=orders) if row == PLAN else self.but(counter=orders)

    def with_sheet_of(self, token: Token) -> "Exchange":
        """Its cards play from the sheet that they were locked with."""
        [whole] = keep([token]).values()
        earlier = self.declared.get(token.id, whole).sheet
        sheet = whole.sheet | {name: earlier[name] for name in FIXED_WHEN_TARGETED}
        return self.but(declared=self.declared | {token.id: whole.but(sheet=sheet)})

    def hand(self, vantage: Vantage, row: int) -> Hand:
        tokens = [vantage.state.tokens[token] for token in self.tokens]
        return Hand(vantage, tokens[row], row, tokens[1 - row] if self.target else None)

    def writers_hand(self, vantage: Vantage, row: int) -> Hand:
        """Orders are carried out on what their writer knows."""
        seats, orders = vantage.state.seats, self.orders(row) or Orders()
        writer = seats.get(orders.by or "") or next(seat for seat in seats.values() if seat.is_gm)
        return self.hand(vantage.of(writer.but(scene=vantage.seat.scene)), row)

    def cards(self, vantage: Vantage) -> list[Card]:
        """Both rows. The table may have changed since they were locked, so each is checked."""
        dealt, vantage = [], seen_as_declared(vantage, self.declared)
        for row in range(len(self.tokens)):
            hand = self.writers_hand(vantage, row)
            cards = hand.cards((self.orders(row) or Orders()).actions)
            for card, problem in zip(cards, limits.problems(hand, cards), strict=True):
                dealt.append(replace(card, void=problem.message) if problem else card)
        return dealt


def exchange_of(pending: Pending) -> Exchange:
    return Exchange.read(pending.details)


def waiting_on(vantage: Vantage, token: Token) -> Pending | None:
    return next((each for each in vantage.state.pending.values() if token.id in each.tokens), None)


def standing_counter(vantage: Vantage, token: Token) -> Orders | None:
    """It lapses when the token passes to another player."""
    saved: Json | None = token.details.get("standing")
    orders = Orders.read(saved) if saved else None
    writer = vantage.state.seats.get(orders.by or "") if orders else None
    return orders if writer and token.obeys(writer) else None


def standing_hand(vantage: Vantage, token: Token) -> Hand:
    return Hand(vantage, token, COUNTER, standing=True)


def faults(hand: Hand, cards: list[Card], steps: Steps) -> list[Refusal | None]:
    broken = limits.problems(hand, cards)
    return [broken[card.index] or steps.problems.get(card.index) for card in cards]


def check_lawful(hand: Hand, actions: tuple[Action, ...]) -> None:
    cards = hand.cards(actions)
    if fault := next(filter(None, faults(hand, cards, Steps(hand, cards))), None):
        raise fault
