"""The turn order. It tracks who has acted, so no change to it skips or repeats a turn."""

from collections.abc import Iterable, Mapping, Sequence
from math import isfinite
from typing import TYPE_CHECKING, ClassVar

from combat.model import tidy
from combat.refusal import Refusal
from combat.table.engine import conditions, prompts
from combat.table.engine.draft import Draft
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Fight, Slot, Table, Token

if TYPE_CHECKING:
    from combat.table.engine.ruleset import RuleSet


class TurnOrder:
    """Who goes next. This one takes the slots in their order, and a rule set can bring another."""

    # The ways in which the GM can start a fight, beside the usual one.
    openings: ClassVar[Mapping[str, str]] = {}
    has_initiative: ClassVar[bool] = True  # if not, the slots’ numbers and order decide nothing

    def begin(self, draft: Draft, fight: Fight, opening: str | None) -> None:
        draft.tell("Round 1", kind="round")
        self.advance(draft, fight)

    def take(self, draft: Draft, token: Token) -> bool:
        """Called as a token is about to act. False if what happens first holds it up."""
        return True

    def end_turn(self, draft: Draft, token: Token | None) -> None:
        """`token` is the one whose turn the seat means to end, if it named one."""
        current = draft.state.tokens.get(current_fight(draft).token or "")
        own = draft.seat.is_gm or (current and current.obeys(draft.seat))
        if not own or token not in (None, current):
            raise Refusal("not_your_turn", f"It is {whose_turn(draft)} turn.")
        end_turn(draft)

    def advance(self, draft: Draft, fight: Fight) -> None:
        """Put the fight, with the turn passed on from one that has ended or left."""
        _next_turn(draft, fight)

    def finish(self, draft: Draft) -> None:
        prompts.check_none_open(draft)
        draft.drop(current_fight(draft))
        draft.put(*(token.refilled() for token in draft.tokens()))
        draft.tell("The fight is over", kind="round")

    def title(self, fight: Fight) -> str:
        return f"Round {fight.round}"

    def whose(self, vantage: Vantage) -> str:
        token = vantage.state.tokens.get(current_fight(vantage).token or "")
        return f"{token.name}’s" if token and vantage.knows(token) else "the GM’s"

    def why_not(self, vantage: Vantage, token: Token) -> str:
        """For a token that may not act now."""
        return f"It is {self.whose(vantage)} turn, not {token.name}’s."


def begin(
    draft: Draft, tokens: Sequence[Token], unaware: Iterable[str] = (), opening: str | None = None
) -> None:
    slots = _in_order(draft.rules.slots(draft, tokens))
    fight = Fight(id=draft.scene.id, slots=slots, unaware=tuple(unaware))
    draft.rules.order.begin(draft, fight, opening)


def end_turn(draft: Draft) -> None:
    prompts.check_none_open(draft)
    if token := current_fight(draft).token:
        conditions.count_down(draft, draft.state.tokens[token])
        draft.rules.turn_ends(draft, draft.state.tokens[token])
    fight = current_fight(draft)
    draft.rules.order.advance(draft, fight.but(done=(*fight.done, fight.current)))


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


def current_fight(vantage: Vantage) -> Fight:
    if vantage.fight is None:
        raise Refusal("invalid", "There is no fight going on.")
    return vantage.fight


def check_turn(vantage: Vantage, token: Token) -> None:
    if vantage.fight and not token.waived and not vantage.rules.may_act(vantage.fight, token):
        raise Refusal("not_your_turn", vantage.rules.order.why_not(vantage, token))


def check_can_act(vantage: Vantage, token: Token) -> None:
    check_turn(vantage, token)
    prompts.check_free(vantage, token)
    if token.helpless and not token.waived:
        raise Refusal("forbidden", f"{token.name} is {'down' if token.down else 'helpless'}.")


def whose_turn(vantage: Vantage) -> str:
    return vantage.rules.order.whose(vantage)


def move_points_left(rules: "RuleSet", table: Table, token: Token) -> float:
    left = max(0, rules.move_points(table, token) - token.spent)
    return tidy(left) if isfinite(left) else left


def _next_turn(draft: Draft, fight: Fight) -> None:
    tokens = draft.state.tokens
    aware = [slot for slot in fight.slots if slot.token not in fight.unaware] or list(fight.slots)
    able = [slot for slot in aware if not tokens[slot.token].down] or aware
    slot = next((slot for slot in able if slot.id not in fight.done), None)
    if slot is None:
        for fallen in dict.fromkeys(s.token for s in fight.slots if s.id not in fight.done):
            conditions.count_down(draft, tokens[fallen])
        slot, fight = able[0], fight.but(round=fight.round + 1, done=())
        draft.tell(f"Round {fight.round}", kind="round")
    draft.put(fight.but(current=slot.id))
    draft.rules.turn_begins(draft, draft.state.tokens[slot.token])
