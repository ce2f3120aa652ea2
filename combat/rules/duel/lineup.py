"""Lining a plan and a counter up into beats."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from combat.rules.duel.hand import COUNTER, PLAN, Card


class Beat(NamedTuple):
    card: Card
    met_by: Card | None = None  # the dodge, block or move that an attack runs into


class Ring:
    """What lining up must know as it goes. In this one, nothing is ever in the way."""

    def able(self, row: int) -> bool:
        return True

    def lands(self, attack: Card) -> bool:
        """Whether it would hit, if nothing met it."""
        return True

    def guards(self, defence: Card) -> bool:
        return True


def line_up(cards: Sequence[Card], ring: Ring, order: Sequence[str] = ()) -> Iterator[Beat]:
    """Play each beat before taking the next, since reach and the fallen depend on it.

    `order` is the GM's own, by the ids of the cards.
    """
    if order:
        cards = sorted(cards, key=lambda card: order.index(card.id) if card.id in order else -1)
    lining = _Lining(cards, ring)
    for card in cards:
        if card.free:
            yield from lining.play(card)
    for card in lining.as_they_lie() if order else lining.in_turn():
        yield from lining.play(card)


def has_a_place(card: Card) -> bool:
    return not (card.when or card.free)


class _Lining:
    def __init__(self, cards: Sequence[Card], ring: Ring) -> None:
        self._left = list(cards)
        self._ring = ring

    def as_they_lie(self) -> Iterator[Card]:
        while card := next(filter(has_a_place, self._left), None):
            yield card

    def in_turn(self) -> Iterator[Card]:
        yield from takewhile(lambda card: card.do == "move", self._queue(PLAN))
        row = COUNTER
        while self._queue(PLAN) or self._queue(COUNTER):
            if self._waits(PLAN) and self._waits(COUNTER):
                row = COUNTER
                yield self._queue(row)[0]
            elif self._queue(row) and not self._waits(row):
                yield self._queue(row)[0]
            row = 1 - row

    def play(self, card: Card) -> Iterator[Beat]:
        while card in self._left and (fired := self._fired_by(card)):
            yield from self.play(fired)
        # A defence may have been spent on the attack of an `if` that it fired.
        if card not in self._left:
            return
        self._left.remove(card)
        while (guard := self._guard_against(card)) and (fired := self._fired_by(guard)):
            yield from self.play(fired)
        if guard:
            self._left.remove(guard)
        if self._ring.able(card.row):
            yield Beat(card, guard)

    def _queue(self, row: int) -> list[Card]:
        mine = self._left if self._ring.able(row) else ()
        return [card for card in mine if card.row == row and has_a_place(card)]

    def _waits(self, row: int) -> bool:
        queue = self._queue(row)
        return bool(queue) and queue[0].defends and any(c.hurts for c in self._queue(1 - row))

    def _armed_for(self, card: Card) -> list[Card]:
        armed = self._left if self._ring.able(PLAN) and self._ring.able(COUNTER) else ()
        return [
            each for each in armed if each.when and each.row != card.row and each.fires_on(card)
        ]

    def _fired_by(self, card: Card) -> Card | None:
        """An `if` that would meet an attack is not played by itself, but as that attack's guard."""
        return next((c for c in self._armed_for(card) if not (c.defends and card.hurts)), None)

    def _guard_against(self, card: Card) -> Card | None:
        if not (card.hurts and self._ring.able(card.row) and self._ring.lands(card)):
            return None
        ready = (*self._armed_for(card), *self._queue(1 - card.row)[:1])
        return next((each for each in ready if each.defends and self._ring.guards(each)), None)
