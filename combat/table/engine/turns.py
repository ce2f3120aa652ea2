"""The turn order. It tracks who has acted, so no change to it skips or repeats a turn."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from combat.refusal import Refusal
from combat.table.engine.actions import play
from combat.table.engine.conditions import count_down
from combat.table.engine.draft import Draft
from combat.table.engine.events import RoundBegan, RoundEnded, TurnBegan, TurnEnded
from combat.table.engine.steps import Replies, Step
from combat.table.engine.world import Known, World
from combat.table.engine.zones import count_zones_down
from combat.table.state.entities import Fight, Slot, Token


class TurnOrder:
    """Who goes next. This one takes the slots in their order, and a rule set can bring another."""

    # The ways in which the GM can start a fight, beside the usual one.
    openings: ClassVar[Mapping[str, str]] = {}
    has_initiative: ClassVar[bool] = True  # if not, the slots’ numbers and order decide nothing

    def begin(self, draft: Draft, fight: Fight, opening: str | None) -> None:
        begin_round(draft, fight.round, "Round 1")
        self.advance(draft, fight)

    def take(self, draft: Draft, token: Token) -> bool:
        """Called as a token is about to act. False if what happens first holds it up."""
        return True

    def end_turn(self, draft: Draft, token: Token | None) -> None:
        """`token` is the one whose turn the seat means to end, if it named one."""
        current = draft.find(current_fight(draft).token)
        own = draft.seat.is_gm or (current and current.obeys(draft.seat))
        if not own or token not in (None, current):
            raise Refusal("not_your_turn", f"It is {self.whose(draft.known())} turn.")
        draft.check_not_waiting()
        play(draft, [EndOfTurn(token=current.id)] if current else [])

    def advance(self, draft: Draft, fight: Fight) -> None:
        """Put the fight, with the turn passed on from one that has ended or left."""
        _next_turn(draft, fight)

    def finish(self, draft: Draft) -> None:
        draft.check_not_waiting()
        draft.drop(current_fight(draft))
        draft.put(*(token.refilled() for token in draft.tokens()))
        draft.tell("The fight is over", kind="round")

    def title(self, fight: Fight) -> str:
        return f"Round {fight.round}"

    def whose(self, known: Known) -> str:
        token = known.find(current_fight(known).token)
        return f"{token.name}’s" if token else "the GM’s"

    def why_not(self, known: Known, token: Token) -> str:
        """For a token that may not act now."""
        return f"It is {self.whose(known)} turn, not {token.name}’s."


def begin(
    draft: Draft, tokens: Sequence[Token], unaware: Iterable[str] = (), opening: str | None = None
) -> None:
    slots = _in_order(draft.rules.slots(draft, tokens))
    fight = Fight(id=draft.scene.id, slots=slots, unaware=tuple(unaware))
    draft.rules.order.begin(draft, fight, opening)


class EndOfTurn(Step):
    tag = "core.end_of_turn"
    token: str

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        draft.announce(TurnEnded(draft[self.token]))
        yield PassTurn(token=self.token)


class PassTurn(Step):
    tag = "core.pass_turn"
    token: str

    def run(self, draft: Draft, replies: Replies) -> None:
        # An undo can have brought back another waiting action, which keeps the turn where it is.
        if draft.fight and draft.fight.token == self.token and not draft.waiting:
            count_down(draft, "turn_end", draft[self.token])
            draft.put(draft[self.token].refilled())
            fight = current_fight(draft)
            draft.rules.order.advance(draft, fight.but(done=(*fight.done, fight.current)))


def begin_turn(draft: Draft, token: Token) -> None:
    count_down(draft, "turn_start", token)
    draft.announce(TurnBegan(draft[token]))


def end_round(draft: Draft, number: int) -> None:
    count_down(draft, "round_end")
    draft.announce(RoundEnded(number))
    count_zones_down(draft)


def begin_round(draft: Draft, number: int, title: str) -> None:
    draft.tell(title, kind="round")
    draft.announce(RoundBegan(number))


def join(draft: Draft, tokens: Sequence[Token]) -> None:
    """Those whose place has already gone by wait for the next round."""
    fight = current_fight(draft)
    new = draft.rules.slots(draft, tokens)
    slots = _in_order([*fight.slots, *new])
    passed: Sequence[Slot] = ()
    if fight.current and draft.rules.order.has_initiative:
        passed = slots[: [slot.id for slot in slots].index(fight.current)]
    draft.put(fight.but(slots=slots, done=(*fight.done, *(s.id for s in new if s in passed))))


def leave(draft: Draft, token: Token) -> None:
    fight = current_fight(draft)
    rest = fight.but(slots=tuple(slot for slot in fight.slots if slot.token != token.id))
    if not rest.slots:
        draft.drop(fight)
    elif fight.token == token.id:
        draft.rules.order.advance(draft, rest)
    else:
        draft.put(rest)


def set_initiative(draft: Draft, token: Token, initiative: float) -> None:
    fight = current_fight(draft)
    slots = (s.but(initiative=initiative) if s.token == token.id else s for s in fight.slots)
    draft.put(fight.but(slots=_in_order(slots)))


def _in_order(slots: Iterable[Slot]) -> tuple[Slot, ...]:
    return tuple(sorted(slots, key=lambda slot: -slot.initiative))


def current_fight(world: World) -> Fight:
    if world.fight is None:
        raise Refusal("invalid", "There is no fight going on.")
    return world.fight


def check_turn(world: World, token: Token) -> None:
    fight = world.fight if world.fights(token) else None
    if fight and not token.waived and not world.rules.may_act(fight, token):
        world.breach("not_your_turn", world.rules.order.why_not(world.known(), token))


def check_can_act(world: World, token: Token) -> None:
    """It is the token's turn, or there is no fight; and it is neither busy nor helpless."""
    check_turn(world, token)
    world.check_free(token)
    if token.helpless and not token.waived:
        world.breach("forbidden", f"{token.name} is {'down' if token.down else 'helpless'}.")


def _next_turn(draft: Draft, fight: Fight) -> None:
    tokens = draft.state.tokens
    aware = [slot for slot in fight.slots if slot.token not in fight.unaware] or list(fight.slots)
    able = [slot for slot in aware if not tokens[slot.token].down] or aware
    slot = next((slot for slot in able if slot.id not in fight.done), None)
    if slot is None:
        for fallen in dict.fromkeys(s.token for s in fight.slots if s.id not in fight.done):
            count_down(draft, "turn_start", tokens[fallen])
            count_down(draft, "turn_end", tokens[fallen])
        end_round(draft, fight.round)
        slot, fight = able[0], fight.but(round=fight.round + 1, done=())
        begin_round(draft, fight.round, f"Round {fight.round}")
    draft.put(fight.but(current=slot.id), draft[slot.token].refilled())
    begin_turn(draft, draft[slot.token])
