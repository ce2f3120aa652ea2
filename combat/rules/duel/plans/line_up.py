"""Lining a plan and a counter up into beats."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from combat.rules.duel.plans.cards import COUNTER, PLAN, Card


class Beat(NamedTuple):
    card: Card
    met_by: Card | None = None  # the dodge, block or move that an attack runs into


class Situation:
    """What lining up must know as it goes. In this one, nothing is ever in the way."""

    def able(self, row: int) -> bool:
        return True

    def lands(self, attack: Card) -> bool:
        """Whether it would hit, if nothing met it."""
        return True

    def guards(self, defence: Card) -> bool:
        return True

    def overtaken_by(self, attack: Card) -> Card | None:
        """A move that has been played and has met no attack, from a place that this one reaches."""
        return None


def line_up(
    cards: Sequence[Card], situation: Situation, order: Sequence[str] = ()
) -> Iterator[Beat]:
    """Play each beat before taking the next, since reach and the fallen depend on it.

    `order` is the GM's own, by the ids of the cards.
    """
    if order:
        cards = sorted(cards, key=lambda card: order.index(card.id) if card.id in order else -1)
    lining = _Lining(cards, situation)
    for card in cards:
        if card.free:
            yield from lining.play(card)
    for card in filter(has_a_place, cards) if order else lining.in_turn():
        yield from lining.play(card)


def has_a_place(card: Card) -> bool:
    return not (card.when or card.free)


class _Lining:
    def __init__(self, cards: Sequence[Card], situation: Situation) -> None:
        self._situation = situation
        self._spent: set[tuple[int, int]] = set()
        self._armed = [card for card in cards if card.when]
        placed = list(filter(has_a_place, cards))
        self._rows = [[card for card in placed if card.row == row] for row in (PLAN, COUNTER)]

    def in_turn(self) -> Iterator[Card]:
        yield from takewhile(lambda card: card.do == "move", self._queue(PLAN))
        row = COUNTER
        while any(queues := (self._queue(PLAN), self._queue(COUNTER))):
            free = [each for each in (row, 1 - row) if _goes(queues[each], queues[1 - each])]
            row = free[0] if free else COUNTER
            yield queues[row][0]
            row = 1 - row

    def play(self, card: Card) -> Iterator[Beat]:
        while self._unspent(card) and (fired := self._fired_by(card)):
            yield from self.play(fired)
        # A defence may have been spent on an attack before its own turn came.
        if not self._unspent(card):
            return
        self._spent.add((card.row, card.index))
        while (guard := self._guard_against(card)) and self._unspent(guard):
            if not (fired := self._fired_by(guard)):
                break
            yield from self.play(fired)
        if guard:
            self._spent.add((guard.row, guard.index))
        if self._situation.able(card.row):
            yield Beat(card, guard)

    def _unspent(self, card: Card) -> bool:
        return (card.row, card.index) not in self._spent

    def _queue(self, row: int) -> list[Card]:
        return list(filter(self._unspent, self._rows[row])) if self._situation.able(row) else []

    def _armed_for(self, card: Card) -> list[Card]:
        if card.row == PLAN or not (self._situation.able(PLAN) and self._situation.able(COUNTER)):
            return []
        armed = (each for each in self._armed if each.row == PLAN and self._unspent(each))
        return [each for each in armed if each.fires_on(card)]

    def _fired_by(self, card: Card) -> Card | None:
        """An `if` that would meet an attack is not played by itself, but as that attack's guard."""
        return next((c for c in self._armed_for(card) if not (c.defends and card.threatens)), None)

    def _guard_against(self, card: Card) -> Card | None:
        if not (card.threatens and self._situation.able(card.row) and self._situation.lands(card)):
            return None
        following, begun = self._queue(1 - card.row)[:1], self._situation.overtaken_by(card)
        if begun:
            following = [each for each in following if each.do != "move"]
        ready = (*self._armed_for(card), *following)
        return next(
            (each for each in ready if each.defends and self._situation.guards(each)), begun
        )


def _goes(own: Sequence[Card], other: Sequence[Card]) -> bool:
    """A defence waits while the other side still has an attack to make."""
    return bool(own) and not (own[0].defends and any(card.threatens for card in other))
