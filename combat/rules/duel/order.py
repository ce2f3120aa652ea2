"""Turn slots, and what follows an exchange: the next turn, or the end of the fight."""

from collections.abc import Sequence

from combat.rules.duel import protection
from combat.rules.duel.exchange import Exchange
from combat.rules.duel.settings import settings_of
from combat.rules.duel.sheet import sheet_of
from combat.table import prompts, turns
from combat.table.draft import Draft
from combat.table.entities import Slot, Token


class Slots(turns.TurnOrder):
    def finish(self, draft: Draft) -> None:
        super().finish(draft)
        protection.restore(draft)
        table = draft.state.table
        settings = settings_of(table)
        if not draft.state.fights:
            lasting = [special for special in settings.specials if special.lasting]
            draft.put(table.but(settings=settings.but(specials=lasting).as_json()))


def slots_of(draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
    """Nothing is rolled. Among equals the heroes go first."""
    return [
        Slot(id=draft.new_id(), token=token.id, initiative=token.initiative or 0)
        for token in sorted(tokens, key=lambda token: token.side != protection.HEROES)
        for _ in range(sheet_of(token).turn_slots)
    ]


def refit(draft: Draft, token: Token) -> None:
    """Give a token the slots that its class and level now earn. It keeps the one that it is in."""
    fight = turns.current_fight(draft)
    own = [slot for slot in fight.slots if slot.token == token.id]
    wanted = sheet_of(token).turn_slots
    if not own or len(own) == wanted:
        return
    surplus = sorted(own, key=lambda slot: slot.id != fight.current)[wanted:]
    gained = [own[-1].but(id=draft.new_id()) for _ in range(wanted - len(own))]
    slots = [slot for slot in fight.slots if slot not in surplus]
    if gained:
        place = slots.index(own[-1]) + 1
        slots[place:place] = gained
    passed = [slot.id for slot in gained if own[-1].id in fight.done]
    draft.put(fight.but(slots=slots, done=(*fight.done, *passed)))


def after_exchange(draft: Draft, exchange: Exchange) -> None:
    """A plan is the whole of a turn."""
    fight, tokens = draft.fight, draft.state.tokens
    if fight is None or prompts.waiting_here(draft):
        return
    fighting = [tokens[slot.token] for slot in fight.slots if slot.token not in fight.unaware]
    standing = {token.side for token in fighting if not token.down}
    felled = any(t.down and not draft.start.tokens[t.id].down for t in fighting)
    if felled and len(standing) == 1 and standing != {token.side for token in fighting}:
        winners = [token for token in fighting if not token.down]
        to = draft.audience(lambda seat: any(map(seat.knows, winners)))
        draft.tell(f"Victory to the {standing.pop()}", kind="round", to=to)
        draft.rules.order.finish(draft)
    elif fight.token == exchange.actor:
        turns.end_turn(draft)
