"""The two sides of an exchange, as they stand from one beat to the next."""

from collections.abc import Iterator
from dataclasses import replace
from math import isinf

from combat.rules.duel.character.sheet import sheet_of
from combat.rules.duel.plans import line_up, movement
from combat.rules.duel.plans.cards import PLAN, Card, Hand
from combat.rules.duel.plans.exchange import Exchange, Orders
from combat.rules.duel.plans.limits import can_block
from combat.rules.duel.plans.line_up import Beat
from combat.rules.duel.plans.widgets import Outcome, suit_of
from combat.sdk import Audience, Cell, Draft, Json, Known, Movement, Token, play
from combat.sdk.dice import Cup
from combat.sdk.waiting import rehearsal

ALREADY_DOWN = "already down"
SAFE = "safe from being hit"


class Playout(line_up.Situation):
    def __init__(self, draft: Draft, exchange: Exchange) -> None:
        self.draft = draft
        self.start = draft.snapshot()
        self.exchange = exchange
        self.cards = exchange.cards(draft)
        self.rows = range(len(exchange.tokens))
        self.cups = [Cup(draft, (exchange.orders(row) or Orders()).rolled) for row in self.rows]
        # Moves that no attack has met yet, with where each began.
        self._unmet: list[tuple[Card, Cell]] = []

    def token(self, row: int) -> Token:
        return self.draft[self.exchange.tokens[row]]

    def hand(self, row: int) -> Hand:
        return self.exchange.writers_hand(self.draft, row)

    def beats(self) -> Iterator[Beat]:
        return line_up.line_up(self.cards, self, self.exchange.order)

    def able(self, row: int) -> bool:
        if row not in self.rows:
            return False
        token = self.token(row)
        # The GM can let the helpless act, which does not save one who is felled on the way.
        excused = token.waived or (row == PLAN and self.exchange.excused)
        return not token.helpless or (excused and self.start[token].helpless)

    def lands(self, attack: Card) -> bool:
        return self.why_it_fails(attack) is None

    def guards(self, defence: Card) -> bool:
        token = self.token(defence.row)
        if defence.do == "block":
            return can_block(sheet_of(token)) or self.hand(defence.row).bent
        return defence.do == "dodge" or token.climb_from is None

    def why_it_fails(self, attack: Card) -> str | None:
        """Completes "the target is ..."."""
        target = self.target_of(attack)
        if target.down:
            return ALREADY_DOWN
        return self._too_far(attack, target) or (SAFE if self.safe(1 - attack.row) else None)

    def target_of(self, attack: Card) -> Token:
        """The target where the attack finds it: where it is, or else where its move began."""
        target, begun = self.token(1 - attack.row), self._begun(attack)
        return target.but(at=begun[1]) if begun and self._too_far(attack, target) else target

    def overtaken_by(self, attack: Card) -> Card | None:
        begun = self._begun(attack)
        return begun[0] if begun else None

    def _begun(self, attack: Card) -> tuple[Card, Cell] | None:
        target = self.token(1 - attack.row)
        moves = (each for each in self._unmet if each[0].row != attack.row)
        return next((m for m in moves if not self._too_far(attack, target.but(at=m[1]))), None)

    def _too_far(self, attack: Card, target: Token) -> str | None:
        attacker = self.token(attack.row)
        if not (self.draft.find(attacker.id) and self.draft.find(target.id)):
            return "on another floor"
        mat = self.draft.open_mat(attacker, target)
        others = (each for each in mat.creatures if each.id != target.id)
        mat = replace(mat, creatures=(*others, target.creature))
        reach = self.hand(attack.row).reach(attack)
        return movement.out_of_reach(mat, attacker, target, reach, attack.ignores_cover)

    def safe(self, row: int) -> bool:
        mine = (card for card in self.cards if card.row == row and not card.void)
        return any(card.whole_turn and card.power and card.power.safe for card in mine)

    def move(self, card: Card) -> bool:
        """False if it went nowhere."""
        token = self.token(card.row)
        if token.climb_from is None and self.draft.find(token.id):
            hand = self.hand(card.row)
            route = movement.best_route(hand, token.at, card.action)
            # It is paid for with an action of the plan, unlike a move made in the open.
            points = None if isinf(movement.allowed(hand, card.action)) else hand.pace
            walk = Movement(token=token.id, cells=tuple(route.cells), cause="walk", points=points)
            play(self.draft, [walk])
        now = self.token(card.row)
        moved = (now.scene, now.at) != (token.scene, token.at)
        if moved:
            # Whoever moves has let the other side's earlier moves go by.
            own = (each for each in self._unmet if each[0].row == card.row)
            self._unmet = [*own, (card, token.at)]
        return moved

    def meet(self, move: Card) -> None:
        """An attack runs into this move, which is made now unless it has been."""
        if all(card != move for card, _ in self._unmet):
            self.move(move)
        self._unmet = [each for each in self._unmet if each[0] != move]

    def place_of(self, card: Card) -> Json:
        """By which screens find it in the rows."""
        return {"token": self.token(card.row).id, "card": card.index, "suit": suit_of(card)}

    def cue(self, card: Card, outcome: Outcome, text: str, to: Audience, **more: object) -> None:
        beat = {"kind": "beat", "outcome": outcome, "text": text}
        self.draft.cue(beat | self.place_of(card) | more, to)


def rehearse(known: Known, exchange: Exchange) -> Iterator[tuple[Playout, Beat]]:
    """The beats on a copy of the table, with the moves made and no damage dealt."""
    playout = Playout(rehearsal(known.as_declared(exchange.declared)), exchange)
    for beat in playout.beats():
        yield playout, beat
        if beat.card.do == "move":
            playout.move(beat.card)
        elif beat.met_by and beat.met_by.do == "move":
            playout.meet(beat.met_by)


def cards_of(known: Known, exchange: Exchange) -> list[Card]:
    return exchange.cards(rehearsal(known.as_declared(exchange.declared)))


def order_of(known: Known, exchange: Exchange) -> list[Card]:
    """The cards that have a place in the order, as the table would play them."""
    played = (card for _, beat in rehearse(known, exchange) for card in beat if card)
    every = {card.id: card for card in (*played, *cards_of(known, exchange))}
    return list(filter(line_up.has_a_place, every.values()))
