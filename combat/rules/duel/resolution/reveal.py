"""Turning both rows over, and playing them beat by beat."""

from dataclasses import replace

from combat.rules.duel.plans import limits, movement
from combat.rules.duel.plans.cards import ROW_NAMES, Card
from combat.rules.duel.plans.exchange import Exchange, faults
from combat.rules.duel.plans.line_up import Beat
from combat.rules.duel.plans.widgets import Face, Outcome, face_of, in_words
from combat.rules.duel.resolution import effects
from combat.rules.duel.resolution.attacks import Attack
from combat.rules.duel.resolution.playout import SAFE, Playout
from combat.sdk import GM, Audience, Draft, Known, Part, Refusal, Token, both, quiet, readers
from combat.sdk.dice import sums_known_to

Played = tuple[Outcome, list[Part]]


def play_beats(draft: Draft, exchange: Exchange) -> None:
    playout = Playout(draft, exchange)
    for row in playout.rows:
        faces = _faces(playout, row, draft.witnesses([playout.token(row)]))
        written = ", ".join(map(in_words, faces)) or "nothing"
        draft.tell(playout.token(row), f"’s {ROW_NAMES[row]}: {written}")
        _tell_bent(playout, row)
    for number, beat in enumerate(playout.beats(), 1):
        with draft.beat(number):
            _play_beat(playout, beat)
    for row in playout.rows:
        if spare := playout.cups[row].left_over():
            draft.tell(playout.token(row), "’s real dice", *spare)
        _turn_over(playout, row)


def _tell_bent(playout: Playout, row: int) -> None:
    """Only now, since the rule would have given the orders away."""
    hand, token = playout.hand(row), playout.token(row)
    if hand.bent:
        strict = replace(hand, bent=False)
        cards = [card for card in playout.cards if card.row == row]
        broken = faults(strict, cards, movement.Steps(strict, cards))
        rules = {each.message: each.code for each in broken if each and each.anyway}
        for rule, code in rules.items():
            to = readers(token) if code == "spent" else sums_known_to(token)
            playout.draft.tell(token, " bends a rule", quiet(f" · {rule}", to), kind="notice")


def _turn_over(playout: Playout, row: int) -> None:
    """Cued last, so that one who walks into sight shows its cards too."""
    start, now = playout.start, playout.token(row)

    def watches(viewer: Known) -> bool:
        return viewer.knows(now) or start.known(viewer.seat).knows(start[now])

    to = playout.draft.audience(watches)
    faces = [face.as_json() for face in _faces(playout, row, to)]
    cue = {"kind": "cards", "token": now.id, "label": ROW_NAMES[row], "row": row, "faces": faces}
    playout.draft.cue(cue, to)


def _faces(playout: Playout, row: int, to: Audience) -> list[Face]:
    def name(token_id: str) -> str:
        token = playout.draft.find(token_id)
        known = token and set(both(to, playout.draft.witnesses([token]))) == set(to)
        return token.name if token and known else "someone"

    return [face_of(card, name) for card in playout.cards if card.row == row]


def _play_beat(playout: Playout, beat: Beat) -> None:
    card, guard = beat
    # What deals no damage is kept, and not paid for, if it cannot reach.
    if card.hurts or (card.threatens and playout.why_it_fails(card) in (None, SAFE)):
        Attack(playout, card, guard).play()
        return
    outcome, parts = _act(playout, card)
    named = [part for part in parts if isinstance(part, Token)]
    text = "".join(part.name if isinstance(part, Token) else str(part) for part in parts)
    target = {"target": named[-1].id} if len(named) > 1 else {}
    playout.cue(card, outcome, text, playout.draft.witnesses(named), **target)


def _act(playout: Playout, card: Card) -> Played:
    """Any action but an attack."""
    draft, token, words = playout.draft, playout.token(card.row), card.action.words
    if card.void:
        parts: list[Part] = [token, " cannot do what was written"]
        # The reason is in terms of what its writer knows.
        orders = playout.exchange.orders(card.row)
        writer = (orders.by,) if orders and orders.by else ()
        draft.tell(*parts, quiet(f" · {card.void}", (*GM, *writer)))
        return "wasted", parts
    if card.do == "talk":
        return _told(draft, "done", [token, f" says “{words}”"])
    if card.do == "move":
        if not playout.move(card):
            return _told(draft, "wasted", [token, " stays put"], words)
        parts = [playout.token(card.row), " moves"]
        # In a fight, the walk has told of itself.
        return ("done", parts) if draft.fight and not words else _told(draft, "done", parts, words)
    if card.defends:
        return _told(draft, "wasted", [token, f" {card.do}s, guarding nothing"], words)
    return _use(playout, card)


def _use(playout: Playout, card: Card) -> Played:
    draft, hand, token = playout.draft, playout.hand(card.row), playout.token(card.row)
    try:
        on = draft[hand.token_named(card.action.on)]
    except Refusal:
        return _told(draft, "wasted", [token, f" has lost sight of whom {card.name} was for"])
    parts: list[Part] = [token, f" uses {card.name}"]
    if on != token:
        parts += [" on ", on]
    mat, reach = draft.open_mat(token, on), hand.reach(card)
    why_not = card.power and movement.out_of_reach(mat, token, on, reach, card.ignores_cover)
    # An area may have felled them earlier in this exchange.
    if why_not := "dead" if on.down and limits.why_not_on(card, on) else why_not:
        return _told(draft, "wasted", [token, f" keeps {card.name}: ", on, f" is {why_not}"])
    note = card.power.note if card.power else None
    played = _told(draft, "done", parts, card.action.words or note)
    if card.stone:
        effects.use_stone(draft, token, card.stone, on)
    elif card.power:
        effects.pay(playout, card)
        effects.use_power(playout, card, card.power, on)
    return played


def _told(draft: Draft, outcome: Outcome, parts: list[Part], aside: str | None = None) -> Played:
    draft.tell(*parts, *([quiet(f" · {aside}")] if aside else []))
    return outcome, parts
