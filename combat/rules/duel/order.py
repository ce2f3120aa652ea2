"""Turn slots, and what follows an exchange: the next turn, or the end of the fight."""

from collections.abc import Sequence

from combat.rules.duel import protection
from combat.rules.duel.exchange import Exchange
from combat.rules.duel.settings import settings_of
from combat.rules.duel.sheet import Sheet
from combat.table import prompts, turns
from combat.table.draft import Draft
from combat.table.entities import Fight, Slot, Token


class Slots(turns.TurnOrder):
    def begin(self, draft: Draft, fight: Fight, opening: str | None) -> None:
        fallen = [token.id for token in draft.tokens() if token.down]
        super().begin(draft, fight.but(details={"fallen_before": fallen}), opening)

    def advance(self, draft: Draft, fight: Fight) -> None:
        if not _ends_in_victory(draft, fight):
            super().advance(draft, fight)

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
        for _ in range(_slots_earned(token))
    ]


def _slots_earned(token: Token) -> int:
    """Only two fields are read, since a skill changes the sheet of everyone who sees it."""
    return Sheet.read({field: token.sheet[field] for field in ("class", "level")}).turn_slots


def refit(draft: Draft, token: Token) -> None:
    """Give a token the slots that its class and level now earn. It keeps the one that it is in."""
    fight = turns.current_fight(draft)
    own = [slot for slot in fight.slots if slot.token == token.id]
    wanted = _slots_earned(token)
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
    fight = draft.fight
    if fight is None or prompts.waiting_here(draft):
        return
    if fight.token == exchange.actor:
        turns.end_turn(draft)
    else:
        _ends_in_victory(draft, fight)


def _ends_in_victory(draft: Draft, fight: Fight) -> bool:
    """End the fight if one side alone has HP left. Those who lay dead before it are no side."""
    awake = (draft.state.tokens[s.token] for s in fight.slots if s.token not in fight.unaware)
    fighting = [t for t in awake if not (t.down and t.id in fight.details.get("fallen_before", ()))]
    winners = [token for token in fighting if not token.down]
    sides = {token.side for token in winners}
    if len(sides) != 1 or sides == {t.side for t in fighting} or prompts.waiting_here(draft):
        return False
    to = draft.audience(lambda seat: any(map(seat.knows, winners)))
    draft.tell(f"Victory to the {sides.pop()}", kind="round", to=to)
    draft.rules.order.finish(draft)
    return True
