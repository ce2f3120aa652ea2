"""The queries behind the editors. None stores anything."""

from typing import Literal

from pydantic import Field

from combat.rules.duel.commands import unlockable
from combat.rules.duel.plans import advice, limits, movement, widgets
from combat.rules.duel.plans.cards import FREE_WORDS, PLAN, ROW_NAMES, Actions, Card, Hand
from combat.rules.duel.plans.deck import Deck, numbers, words_said
from combat.rules.duel.plans.exchange import Exchange, Orders, faults, standing_counter
from combat.rules.duel.plans.line_up import Beat
from combat.rules.duel.resolution.playout import Playout, cards_of, order_of, rehearse
from combat.rules.duel.steps import ExchangeStep, Order, orders_in, rearranged
from combat.sdk import Id, Json, Known, Query, Refusal
from combat.sdk.waiting import step_asking, step_holding


def _exchange(known: Known, prompt_id: str, *kinds: str) -> tuple[Exchange, str]:
    step, prompt = step_asking(known, prompt_id)
    if prompt.kind not in kinds or not isinstance(step, ExchangeStep):
        raise Refusal("invalid", f"prompt: that one asks to {prompt.kind}.")
    return step.exchange, prompt.kind


class PlannerQuery(Query):
    """A plan as it is being written: its cards, its limits, and what can be laid next."""

    type: Literal["planner"] = "planner"
    token: Id
    prompt: Id | None = Field(None, description="Left out, it is for a standing counter.")
    actions: Actions = ()

    def answer(self, known: Known) -> Json:
        hand = Hand.for_standing(known, known.own_token(self.token))
        if self.prompt:
            exchange, kind = _exchange(known, self.prompt, *ROW_NAMES)
            hand = exchange.hand(known, ROW_NAMES.index(kind))
        cards = hand.cards(self.actions)
        steps = movement.Steps(hand, cards)
        broken = faults(hand, cards, steps)
        lawful = [card for card in cards if not broken[card.index]]
        refusal = next(filter(None, broken), None)
        return widgets.Planner(
            title=_title(hand),
            slots=hand.slots,
            laid=tuple(_laid(hand, lawful, card, steps, broken[card.index]) for card in cards),
            deck=tuple(Deck(hand, lawful, steps).picks()),
            meters=tuple(_meters(hand, cards)),
            note="It is locked in for you whenever you are targeted." * hand.standing,
            refusal=refusal and refusal.as_json(),
        ).as_json()


def _title(hand: Hand) -> str:
    against = f" against {hand.known_foe.name}" if hand.known_foe else ""
    return f"{hand.token.name}’s {'standing ' * hand.standing}{ROW_NAMES[hand.row]}{against}"


def _laid(
    hand: Hand, lawful: list[Card], card: Card, steps: movement.Steps, fault: Refusal | None
) -> widgets.Laid:
    face = widgets.face_of(card, widgets.names_known_to(hand.known))
    if not (face.when or face.detail):
        face = face.but(detail=numbers(hand, card))
    if fault:
        return widgets.Laid(**dict(face), problem=fault.message)
    route, radius = steps.routes.get(card.index), card.power.radius if card.power else 0
    centre = hand.known_foe if card.hurts or hand.standing else hand.token_named(card.action.on)
    if centre == hand.token:
        centre = hand.token.but(at=steps.starts[card.index])
    cells = movement.cells_round(hand.known.grid, centre, radius) if centre and radius else []
    return widgets.Laid(
        **dict(face),
        warning=advice.warning(hand, lawful, card, steps),
        walk=tuple(route.cells if route else ()),
        cells=tuple(cells),
    )


def _meters(hand: Hand, cards: list[Card]) -> list[widgets.Meter]:
    skilled = bool(hand.powers["skill"])
    meters = (
        ("Actions", sum(card.slots for card in cards), hand.slots),
        ("Attacks", sum(card.hurts for card in cards), limits.MAX_ATTACKS * hand.opposed),
        ("Skills", sum(card.do == "skill" for card in cards), limits.MAX_SKILLS * skilled),
        ("Mana", limits.mana_of(cards), hand.sheet.mana * skilled),
        ("Free words", words_said(cards), FREE_WORDS * (hand.row == PLAN)),
    )
    return [
        widgets.Meter(label=name, used=used, most=most)
        for name, used, most in meters
        if used or most
    ]


class Written(Query):
    """What this very seat has locked or saved for a token. No other seat can read it."""

    private = True
    type: Literal["written"] = "written"
    token: Id

    def answer(self, known: Known) -> Json:
        token, locked = known.own_token(self.token), None
        step, reply = step_holding(known, token)
        if isinstance(step, ExchangeStep):
            row = step.tokens.index(token.id)
            locked = orders_in(reply) if reply else step.exchange.orders(row)
        standing, hand = standing_counter(known, token), Hand.for_standing(known, token)
        return {
            "locked": _read_back(hand, locked),
            "standing": _read_back(hand, standing),
            "has_standing": standing is not None,
            "can_unlock": unlockable(known, token),
        }


def _read_back(hand: Hand, orders: Orders | None) -> Json | None:
    if orders is None or orders.by != hand.known.seat.id:
        return None
    names = widgets.names_known_to(hand.known)
    return {
        "actions": [action.brief() for action in orders.actions],
        "faces": [widgets.face_of(card, names).as_json() for card in hand.cards(orders.actions)],
    }


class LineUpQuery(Query):
    """For the GM, once both sides are locked: an order of the cards, and what it would come to."""

    type: Literal["line_up"] = "line_up"
    prompt: Id
    order: Order = Field((), description="Left out, the order that the table proposes.")

    def answer(self, known: Known) -> Json:
        exchange, _ = _exchange(known, self.prompt, "arrange")
        cards = order_of(known, exchange)
        exchange, names = rearranged(known, exchange, self.order), widgets.names_known_to(known)
        if self.order:
            cards.sort(key=lambda card: self.order.index(card.id))

        def ordered(card: Card) -> widgets.OrderedCard:
            face = dict(widgets.face_of(card, names))
            return widgets.OrderedCard(**face, id=card.id, token=exchange.tokens[card.row])

        return widgets.LineUp(
            order=tuple(map(ordered, cards)),
            armed=tuple(ordered(card) for card in cards_of(known, exchange) if card.when),
            beats=tuple(_predicted(playout, beat) for playout, beat in rehearse(known, exchange)),
        ).as_json()


def _predicted(playout: Playout, beat: Beat) -> str:
    card, guard = beat
    face = widgets.face_of(card, widgets.names_known_to(playout.draft.known()))
    does = f"{playout.token(card.row).name}: {widgets.in_words(face.then or face)}"
    if not card.threatens:
        return does + ", guarding nothing" * (card.do in ("block", "dodge"))
    foe = playout.token(1 - card.row).name
    if why_not := playout.why_it_fails(card):
        return f"{does}, but {foe} is {why_not}"
    return f"{does}, met by {foe}’s {guard.do}" if guard else f"{does}, which hits {foe}"
