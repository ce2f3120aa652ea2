"""An exchange as it is kept while it waits. None of this is in any view."""

from dataclasses import replace

from pydantic import Field

from combat.rules.duel.plans import limits
from combat.rules.duel.plans.cards import PLAN, ROW_NAMES, Action, Card, Hand
from combat.rules.duel.plans.movement import Steps
from combat.sdk import Json, Known, Model, Refusal, Token, Truth, World
from combat.sdk.waiting import Declared, Kept

# What an attack meets. The rest of a sheet is its writer's to change until the cards are locked.
FIXED_WHEN_TARGETED = ("defences", "equipment", "level")


class Orders(Model):
    """A locked plan or counter."""

    actions: tuple[Action, ...] = ()
    by: str | None = None  # the seat that wrote it, and the only one that may read it back
    rolled: tuple[int, ...] = ()
    bent: bool = False  # locked against the rules


class Exchange(Model):
    actor: str
    target: str | None = None
    plan: Orders | None = None
    counter: Orders | None = None
    order: tuple[str, ...] = ()  # the GM's, if it differs from the table's
    excused: bool = False  # it was declared against the rules, so even a helpless actor plays
    declared: Declared = Field(default_factory=dict)

    @property
    def tokens(self) -> tuple[str, ...]:
        """By row."""
        return (self.actor, self.target) if self.target else (self.actor,)

    def orders(self, row: int) -> Orders | None:
        return self.plan if row == PLAN else self.counter

    def with_orders(self, row: int, orders: Orders, whole: Kept | None) -> "Exchange":
        """Its cards play from the sheet that they were locked with."""
        token, declared = self.tokens[row], self.declared
        if whole:
            earlier = declared.get(token, whole).sheet
            sheet = whole.sheet | {name: earlier[name] for name in FIXED_WHEN_TARGETED}
            declared = declared | {token: whole.but(sheet=sheet)}
        return self.but(**{ROW_NAMES[row]: orders}, declared=declared)

    def hand(self, known: Known, row: int, token: Token | None = None) -> Hand:
        foe = known[self.tokens[1 - row]] if self.target else None
        return Hand(known, token or known[self.tokens[row]], row, foe)

    def writers_hand(self, truth: Truth, row: int) -> Hand:
        """Orders are carried out on what their writer knows."""
        orders, token = self.orders(row) or Orders(), truth[self.tokens[row]]
        writer = truth.seats.get(orders.by or "")
        writer = writer if writer and token.obeys(writer) else truth.seats[truth.gm]
        known = truth.known(writer.but(scene=truth.seat.scene))
        return replace(self.hand(known, row, token), bent=orders.bent)

    def cards(self, truth: Truth) -> list[Card]:
        """Both rows. The table may have changed since they were locked, so each is checked."""
        dealt = []
        for row in range(len(self.tokens)):
            hand = self.writers_hand(truth, row)
            cards = hand.cards((self.orders(row) or Orders()).actions)
            for card, problem in zip(cards, limits.problems(hand, cards), strict=True):
                dealt.append(replace(card, void=problem.message) if problem else card)
        return dealt


def standing_counter(world: World, token: Token) -> Orders | None:
    """It lapses when the token passes to another player."""
    saved: Json | None = token.details.get("standing")
    orders = Orders.read(saved) if saved else None
    return orders if orders and world.commands(orders.by, token) else None


def faults(hand: Hand, cards: list[Card], steps: Steps) -> list[Refusal | None]:
    broken = limits.problems(hand, cards)
    return [broken[card.index] or steps.problems.get(card.index) for card in cards]


def check_lawful(hand: Hand, actions: tuple[Action, ...]) -> bool:
    """True if they go ahead against the rules."""
    cards = hand.cards(actions)
    fault = next(filter(None, faults(hand, cards, Steps(hand, cards))), None)
    if fault is None:
        return False
    if not (fault.anyway and hand.known.bending):
        raise fault
    check_lawful(replace(hand, bent=True), actions)
    # The log must not say which rule, since that would tell of secret orders.
    hand.known.breach("invalid", f"{hand.token.name}’s {ROW_NAMES[hand.row]} goes past a limit.")
    return True
