"""Turning both rows over, and playing them beat by beat."""

from combat.model import Json
from combat.refusal import Refusal
from combat.rules.duel import effects, footwork
from combat.rules.duel.blows import Attack
from combat.rules.duel.bout import Bout
from combat.rules.duel.exchange import Exchange
from combat.rules.duel.faces import face_of, in_words, suit_of
from combat.rules.duel.hand import ROW_NAMES, Card
from combat.rules.duel.lineup import Beat
from combat.table.cards import Face, Outcome
from combat.table.draft import Draft, Part
from combat.table.entities import Token
from combat.table.story import Audience, both, quiet, readers
from combat.table.vantage import Vantage

Played = tuple[Outcome, list[Part]]


def play(draft: Draft, exchange: Exchange) -> Json:
    bout = Bout(draft, exchange)
    for row in bout.rows:
        faces = _faces(bout, row, draft.witnesses([bout.token(row)]))
        written = ", ".join(map(in_words, faces)) or "nothing"
        draft.tell(bout.token(row), f"’s {ROW_NAMES[row]}: {written}")
    for number, beat in enumerate(bout.beats(), 1):
        with draft.beat(number):
            _play_beat(bout, beat)
    for row in bout.rows:
        _turn_over(bout, row)
    return {"played": True}


def _turn_over(bout: Bout, row: int) -> None:
    """Cued last, so that one who walks into sight shows its cards too."""
    start, now = bout.draft.start, bout.token(row)

    def watches(viewer: Vantage) -> bool:
        earlier = Vantage(start, viewer.seat, viewer.rules)
        return viewer.knows(now) or earlier.knows(start.tokens[now.id])

    to = bout.draft.audience(watches)
    faces = [face.as_json() for face in _faces(bout, row, to)]
    cue = {"kind": "cards", "token": now.id, "label": ROW_NAMES[row], "row": row, "faces": faces}
    bout.draft.cue(cue, to)


def _faces(bout: Bout, row: int, to: Audience) -> list[Face]:
    def name(token_id: str) -> str:
        token = bout.draft.state.tokens.get(token_id)
        known = token and set(both(to, bout.draft.witnesses([token]))) == set(to)
        return token.name if token and known else "someone"

    return [face_of(card, name) for card in bout.cards if card.row == row]


def _play_beat(bout: Bout, beat: Beat) -> None:
    draft, (card, guard) = bout.draft, beat
    token = bout.token(card.row)
    cue: Json = {"kind": "beat", "token": token.id, "card": card.index, "suit": suit_of(card)}
    if card.hurts:
        foe = bout.token(1 - card.row)
        to = draft.witnesses([token, foe])
        outcome, text = Attack(bout, card).play(guard)
        cue["target"] = foe.id
        if guard:
            cue["met_by"] = {"token": foe.id, "card": guard.index, "suit": suit_of(guard)}
    else:
        outcome, parts = _act(bout, card)
        named = [part for part in parts if isinstance(part, Token)]
        to = draft.witnesses(named)
        text = "".join(p.name if isinstance(p, Token) else str(p) for p in parts)
        if named[-1].id != token.id:
            cue["target"] = named[-1].id
    draft.cue(cue | {"outcome": outcome, "text": text}, to)


def _act(bout: Bout, card: Card) -> Played:
    """Any action but an attack."""
    draft, token, words = bout.draft, bout.token(card.row), card.action.words
    if card.void:
        parts: list[Part] = [token, " cannot do what was written"]
        draft.tell(*parts, quiet(f" · {card.void}", readers(token)))
        return "wasted", parts
    if card.do == "talk":
        return _told(draft, "done", [token, f" says “{words}”"])
    if card.do == "move":
        if not bout.move(card):
            return _told(draft, "wasted", [token, " stays put"], words)
        parts = [bout.token(card.row), " moves"]
        # In a fight, the walk has told of itself.
        return ("done", parts) if draft.fight and not words else _told(draft, "done", parts, words)
    if card.defends:
        return _told(draft, "wasted", [token, f" {card.do}s, guarding nothing"], words)
    return _use(bout, card)


def _use(bout: Bout, card: Card) -> Played:
    draft, hand, token = bout.draft, bout.hand(card.row), bout.token(card.row)
    try:
        on = hand.token_named(card.action.on)
    except Refusal:
        return _told(draft, "wasted", [token, f" has lost sight of whom {card.name} was for"])
    parts: list[Part] = [token, f" uses {card.name}"]
    if on != token:
        parts += [" on ", on]
    if card.stone:
        played = _told(draft, "done", parts, card.action.words)
        effects.use_stone(draft, token, card.stone, on)
        return played
    assert card.power
    far = footwork.out_of_reach(draft.open_mat(token, on), token, on, hand.reach(card))
    if why_not := far or (on.down and "dead"):
        return _told(draft, "wasted", [token, f" keeps {card.name}: ", on, f" is {why_not}"])
    played = _told(draft, "done", parts, card.action.words or card.power.note)
    effects.pay(bout, card)
    effects.use_power(bout, card, card.power, on)
    return played


def _told(draft: Draft, outcome: Outcome, parts: list[Part], aside: str | None = None) -> Played:
    draft.tell(*parts, *([quiet(f" · {aside}")] if aside else []))
    return outcome, parts
