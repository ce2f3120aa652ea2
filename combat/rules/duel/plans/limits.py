"""The rules that a plan or counter must keep, the mat aside."""

from collections.abc import Sequence

from combat.rules.duel.character.powers import Item, Skill
from combat.rules.duel.character.sheet import Sheet
from combat.rules.duel.plans.cards import COUNTER, DEFENCES, FOE, PLAN, ROW_NAMES, SLOTS, Card, Hand
from combat.sdk import Refusal, Token, count_of

MAX_ATTACKS = 2
MAX_SKILLS = 2
TRIGGERS = ("attack", *DEFENCES)

_NOT_IN_A_COUNTER = {
    "talk": "There is no talking in a counter, not even four words.",
    "item": "A counter cannot use an item.",
}


def problems(hand: Hand, cards: Sequence[Card]) -> list[Refusal | None]:
    """For each card. One that breaks a rule is not held against those after it."""
    found: list[Refusal | None] = []
    kept: list[Card] = []
    for card in cards:
        found.append(problem(hand, kept, card))
        if not found[-1]:
            kept.append(card)
    return found


def problem(hand: Hand, before: Sequence[Card], card: Card) -> Refusal | None:
    try:
        _check_place(hand, card)
        _check_means(hand, card)
        _check_room(hand, [*before, card])
        _check_named(hand, card)
    except Refusal as refusal:
        return refusal
    return None


def can_name(hand: Hand, card: Card) -> bool:
    """Whether the token that it follows, or is used on, is one that it may be."""
    try:
        _check_named(hand, card)
    except Refusal:
        return False
    return True


def mana_of(cards: Sequence[Card]) -> int:
    return sum(card.power.mana for card in cards if isinstance(card.power, Skill))


def can_block(sheet: Sheet) -> bool:
    return sheet.shield or not sheet.weapon_broken


def triggers(hand: Hand) -> list[str]:
    return [*TRIGGERS, *hand.sheet.seen, *(special.name for special in hand.powers["special"])]


def _illegal(rule: str) -> Refusal:
    return Refusal("invalid", rule)


def _check_place(hand: Hand, card: Card) -> None:
    """Whether such a card belongs here at all."""
    if hand.row == COUNTER:
        if card.when:
            raise _illegal("A counter cannot use an if.")
        if card.do in _NOT_IN_A_COUNTER:
            hand.breach(_NOT_IN_A_COUNTER[card.do])
        if card.whole_turn:
            raise _illegal(f"{card.name} is 1trn: it takes 3 actions, and a counter has 2.")
    if card.when and card.whole_turn:
        raise _illegal(f"{card.name} takes the whole turn, so it cannot go in an if.")
    if card.hurts and not hand.opposed:
        raise _illegal("An attack needs a target, who then gets a counter.")
    if card.do in ("skill", "special") and not (hand.known.fight or hand.standing):
        what = "Attack skills" if card.do == "skill" else "Special actions"
        hand.breach(f"{what} can be used only in combat.")


def _check_means(hand: Hand, card: Card) -> None:
    name = hand.token.name
    if card.action.name and not (card.power or card.stone):
        owner = "This fight" if card.do == "special" else name
        raise _illegal(f"{owner} has no {card.do} called “{card.name}”.")
    if card.stone and card.stone.spent:
        hand.breach(f"{name}’s {card.name} is spent until the GM refreshes it.", "spent")
    if card.do == "block" and not can_block(hand.sheet):
        hand.breach(f"{name} has no shield, and a broken weapon cannot block.")
    if card.when and card.when.casefold() not in map(str.casefold, triggers(hand)):
        hand.breach(
            f"An if names an attack, block, dodge or move, or a skill that {name} has seen. "
            f"“{card.when}” is none of those."
        )


def _check_room(hand: Hand, cards: Sequence[Card]) -> None:
    row, last = ROW_NAMES[hand.row], cards[-1]
    if sum(card.slots for card in cards) > hand.slots:
        if whole := next((card for card in cards if card.whole_turn), None):
            raise _illegal(f"{whole.name} takes the whole turn: all {SLOTS[PLAN]} actions.")
        rule = f"A {row} has at most {SLOTS[hand.row]} actions"
        if moved := SLOTS[hand.row] - hand.slots:
            rule += f", and {hand.token.name} has spent {moved} on moving"
        free = " Only four words a turn are free." if last.do == "talk" else ""
        hand.breach(f"{rule}.{free}")
    if sum(card.do == "skill" for card in cards) > MAX_SKILLS:
        hand.breach(f"A {row} has at most {MAX_SKILLS} attack skills.")
    if sum(card.hurts for card in cards) > MAX_ATTACKS:
        hand.breach(
            f"A {row} has at most {MAX_ATTACKS} attacks: anything that deals damage, even in an if."
        )
    if (mana := mana_of(cards)) > hand.sheet.mana:
        has = f"{hand.token.name} has {hand.sheet.mana}"
        hand.breach(f"That takes {mana} mana in all, and {has}.", "spent")
    if isinstance(item := last.power, Item) and sum(c.power == item for c in cards) > item.count:
        uses = count_of(item.count, "use") if item.count else "no uses"
        hand.breach(f"{hand.token.name} has {uses} of {item.name} left.", "spent")


def _check_named(hand: Hand, card: Card) -> None:
    action = card.action
    if hand.standing:
        others = action.after not in (None, FOE) or action.on not in (None, FOE, hand.token.id)
        if action.to or others:
            raise _illegal("A standing counter can name only “foe”, since it may be used anywhere.")
    elif action.after and not (action.after == FOE and hand.foe):
        if hand.token_named(action.after) == hand.token:
            raise _illegal(f"{hand.token.name} can only move after someone else.")
    elif card.hurts:
        if action.on not in (None, FOE, hand.known_foe and hand.known_foe.id):
            raise _illegal(f"{card.name} deals damage, so it goes to the foe in this exchange.")
    elif card.stone or card.power:
        other = hand.token_named(action.on)
        if card.power and other.side != hand.token.side and other != hand.foe:
            raise _illegal(f"To use {card.name} on {other.name}, name them as the target.")
        if rule := why_not_on(card, other):
            raise _illegal(rule)


def why_not_on(card: Card, other: Token) -> str | None:
    """Only a Rez stone is for the dead."""
    kind = card.stone and card.stone.kind
    if kind == "rez":
        return None if other.down else f"A Rez stone raises the dead, and {other.name} is alive."
    if kind == "health" and other.down:
        return f"A Health stone does nothing for the dead, and {other.name} is dead."
    if kind is None and other.down:
        return f"{other.name} is dead. Only a Rez stone raises the dead."
    return None
