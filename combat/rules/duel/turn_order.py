"""Turn slots, and what follows an exchange: the next turn, or the end of the fight."""

from collections import Counter
from collections.abc import Iterator, Sequence

from combat.rules.duel.character import mixed_levels
from combat.rules.duel.character.settings import settings_of
from combat.rules.duel.character.sheet import Sheet
from combat.rules.duel.plans.exchange import Exchange
from combat.sdk import HEROES, NEUTRALS, Draft, Fight, Json, Replies, Slot, Step, Token
from combat.sdk.turns import EndOfTurn, TurnOrder, current_fight, on_every_floor


class Slots(TurnOrder):
    shares_turns = False  # a plan is the whole of a turn

    def begin(self, draft: Draft, fight: Fight, opening: str | None) -> None:
        fallen = [token.id for token in on_every_floor(draft) if token.down]
        super().begin(draft, fight.but(details={"fallen_before": fallen}), opening)

    def advance(self, draft: Draft, fight: Fight) -> None:
        if _ends_in_victory(draft, fight):
            return
        super().advance(draft, fight)
        # Only as a round begins, so that no edit to a sheet adds a turn to the one in progress.
        if (now := current_fight(draft)).round > fight.round:
            draft.put(_refitted(draft, now))

    def merged(self, fight: Fight, other: Fight) -> Json:
        fallen = (each.details.get("fallen_before", ()) for each in (fight, other))
        return {"fallen_before": [token for tokens in fallen for token in tokens]}

    def finish(self, draft: Draft) -> None:
        floors = draft.floors
        super().finish(draft)
        for scene in floors:
            with draft.on(scene):
                mixed_levels.restore(draft)
        table = draft.table
        settings = settings_of(table)
        if not draft.fighting_elsewhere:
            lasting = [special for special in settings.specials if special.lasting]
            draft.put(table.but(settings=settings.but(specials=lasting).as_json()))


def slots_of(draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
    """Nothing is rolled. Among equals the heroes go first."""
    return [
        Slot(id=draft.new_id(), token=token.id, initiative=token.initiative or 0)
        for token in sorted(tokens, key=lambda token: token.side != HEROES)
        for _ in range(_slots_earned(token))
    ]


def _slots_earned(token: Token) -> int:
    """Only two fields are read, since this is asked of every token in each round."""
    return Sheet.recall({field: token.sheet[field] for field in ("class", "level")}).turn_slots


def _refitted(draft: Draft, fight: Fight) -> Fight:
    """With the slots that each token's class and level now earn."""
    held, slots = Counter(slot.token for slot in fight.slots), list[Slot]()
    earned = {token: _slots_earned(draft[token]) for token in held}
    passed: Counter[str] = Counter()
    for slot in fight.slots:
        passed[slot.token] += 1
        if passed[slot.token] <= earned[slot.token]:
            slots.append(slot)
        if passed[slot.token] == held[slot.token]:
            gained = earned[slot.token] - held[slot.token]
            slots += [slot.but(id=draft.new_id()) for _ in range(gained)]
    return fight.but(slots=slots)


def after_exchange(draft: Draft, exchange: Exchange) -> Iterator[Step]:
    """A plan is the whole of a turn."""
    fight = draft.fight
    if fight is None or draft.waiting:
        return
    if fight.token == exchange.actor:
        yield EndOfTurn(token=exchange.actor)
    else:
        _ends_in_victory(draft, fight)


def _ends_in_victory(draft: Draft, fight: Fight) -> bool:
    """End the fight if one side alone has HP left. Neutrals and the long dead are no side."""
    awake = (draft[s.token] for s in fight.slots if s.token not in fight.unaware)
    fallen = fight.details.get("fallen_before", ())
    fighting = [t for t in awake if t.side != NEUTRALS and not (t.down and t.id in fallen)]
    winners = [token for token in fighting if not token.down]
    sides = {token.side for token in winners}
    if len(sides) != 1 or sides == {t.side for t in fighting} or draft.waiting:
        return False
    to = draft.audience(lambda seat: any(seat.fighter(it.id) for it in winners), draft.floors)
    draft.tell(f"Victory to the {sides.pop()}", kind="round", to=to)
    draft.rules.order.finish(draft)
    return True


class CountMove(Step):
    """Each move made in the open is an action, with a whole allowance of its own."""

    tag = "duel.count_move"
    token: str

    def run(self, draft: Draft, replies: Replies) -> None:
        token = draft[self.token]
        moves = token.used.get("moves", 0) + (not token.waived)
        draft.put(token.but(spent=0, odd_diagonal=False, used={"moves": moves}))
