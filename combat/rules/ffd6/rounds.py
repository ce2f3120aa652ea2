"""Rounds: one side after another, and within a side any order."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from combat.model import Json
from combat.refusal import Refusal
from combat.rules.ffd6 import escape, hazards, teamwork
from combat.rules.ffd6.battle import SURPRISE, amended, battle_of
from combat.rules.ffd6.fighter import Fighter, cure, has_status, interrupt, note
from combat.rules.ffd6.knockback import ForcedDown
from combat.rules.ffd6.objects import mend_all
from combat.rules.ffd6.rolls import roll_check
from combat.rules.ffd6.steps import Replies, Step, play, restored
from combat.rules.ffd6.turn import WHOLE
from combat.table import conditions, prompts, turns
from combat.table.cup import Cup
from combat.table.draft import Draft
from combat.table.entities import Fight, Slot, Token
from combat.table.turns import TurnOrder
from combat.table.vantage import Vantage

# What a fight leaves behind on a token.
_PASSING = ("Fled", "Defending", "Distracted", "Staggered")


def in_the_fight(fight: Fight, token: Token) -> bool:
    return not (token.down or token.id in fight.unaware or has_status(token, "Fled"))


def may_act(fight: Fight, token: Token) -> bool:
    if fight.current:
        return fight.token == token.id
    slot = next((slot for slot in fight.slots if slot.token == token.id), None)
    waiting = slot is not None and slot.id not in fight.done
    return waiting and token.side == fight.details.get("side") and in_the_fight(fight, token)


def _to_come(vantage: Vantage, fight: Fight) -> list[Token]:
    tokens = (vantage.state.tokens[slot.token] for slot in fight.slots if slot.id not in fight.done)
    return [token for token in tokens if in_the_fight(fight, token)]


def slot_of(fight: Fight, token: str) -> Slot:
    return next(slot for slot in fight.slots if slot.token == token)


class Sides(TurnOrder):
    has_initiative = False
    openings: ClassVar[Mapping[str, str]] = {
        "heroes": "The heroes have surprise",
        "monsters": "The monsters have surprise",
        "contest": "No clear heroes: opposed Finesse",
    }

    def begin(self, draft: Draft, fight: Fight, opening: str | None) -> None:
        draft.put(*(token.refilled() for token in draft.tokens()))
        present = _to_come(draft, fight)
        unclear = opening == "contest" or all(token.side != "heroes" for token in present)
        sides = _by_finesse(draft, present) if unclear else ["heroes"]
        surprise = opening in ("heroes", "monsters")
        if surprise and all(token.side != opening for token in present):
            raise Refusal("invalid", f"There are no {opening} here to have surprise.")
        fight = amended(fight.but(round=SURPRISE if surprise else 1), sides=sides)
        fight = amended(fight, side=opening if surprise else next(iter(sides), "heroes"))
        draft.tell("Pre-emptive round" if surprise else "Round 1", kind="round")
        draft.put(fight)

    def take(self, draft: Draft, token: Token) -> bool:
        """A turn begins when its token first acts, and a slow action lands then."""
        fight = draft.fight
        if fight is None or not may_act(fight, token):
            return True
        if fight.current is None:
            draft.put(fight.but(current=slot_of(fight, token.id).id))
            cure(draft, token.id, "Defending")
            note(draft, token.id, countered=False)
        fighter = Fighter(draft, token.id)
        if slow_is_due(fighter) and (slow := fighter.doing.slow):
            prompts.check_none_open(draft)
            note(draft, token.id, slow=None)
            play(draft, restored(slow.steps))
            return not prompts.waiting_here(draft)
        return True

    def end_turn(self, draft: Draft, token: Token | None) -> None:
        fight = turns.current_fight(draft)
        up = [each for each in draft.tokens() if may_act(fight, each) and each.obeys(draft.seat)]
        up.sort(key=lambda each: fight.slots.index(slot_of(fight, each.id)))
        ending = next((each for each in up if token in (None, each)), None)
        if ending is None:
            raise Refusal("not_your_turn", f"It is {self.whose(draft)} turn.")
        prompts.check_none_open(draft)
        if not self.take(draft, ending):
            return
        if battle_of(draft.fight).interruptions:
            self.advance(draft, turns.current_fight(draft))
            return
        burns = hazards.as_turn_ends(draft, Fighter(draft, ending.id))
        play(draft, [*burns, ForcedDown(token=ending.id), PassTurn(token=ending.id)])

    def advance(self, draft: Draft, fight: Fight) -> None:
        battle = battle_of(fight)
        if battle.interruptions:
            draft.put(_resumed(draft, fight))
            return
        fight = fight.but(current=None)
        waiting = {token.side for token in _to_come(draft, fight)}
        order = _sides_in_order(draft, fight)
        later = [battle.side] if fight.round == SURPRISE else order[order.index(battle.side) :]
        if side := next((side for side in later if side in waiting), None):
            draft.put(amended(fight, side=side))
        elif everyone := {token.side for token in _to_come(draft, fight.but(done=()))}:
            _new_round(draft, fight, next(side for side in order if side in everyone))
        else:
            draft.put(fight)

    def finish(self, draft: Draft) -> None:
        grappling = battle_of(draft.fight).grappling
        super().finish(draft)
        escape.tell_summary(draft)
        mend_all(draft)
        for token in draft.tokens():
            for name in (*_PASSING, *["Stop"] * (token.id in grappling)):
                token = (
                    token.but(conditions=conditions.without(token, name))
                    if has_status(token, name)
                    else token
                )
            draft.put(token.but(details={}))

    def title(self, fight: Fight) -> str:
        name = "Pre-emptive round" if fight.round == SURPRISE else f"Round {fight.round}"
        return f"{name} · {battle_of(fight).side}"

    def whose(self, vantage: Vantage) -> str:
        fight = turns.current_fight(vantage)
        side = battle_of(fight).side
        return (
            super().whose(vantage)
            if fight.current
            else f"the {side}’{'' if side.endswith('s') else 's'}"
        )


def slow_is_due(fighter: Fighter) -> bool:
    """Stop holds it back."""
    return bool(fighter.doing.slow and not fighter.token.used.get(WHOLE) and fighter.able)


class PassTurn(Step):
    def run(self, draft: Draft, replies: Replies) -> Iterable[Step | Json]:
        if draft.fight and draft.fight.token == self.token:
            teamwork.stop_awaiting(draft, self.token)
            # A team that waited only for this turn lands before the next begins.
            if landing := teamwork.due(draft):
                return [*landing, self]
            turns.end_turn(draft)
        return ()


def _by_finesse(draft: Draft, tokens: list[Token]) -> list[str]:
    """Each side's best Finesse rolls. A tie is rolled again."""
    fighters = sorted((Fighter(draft, t) for t in tokens), key=lambda each: each.sheet.finesse)
    best = {each.token.side: each for each in fighters}
    scores: dict[str, list[int]] = {side: [] for side in best}
    tied = list(best) if len(best) > 1 else []
    while tied:
        for side in tied:
            check = roll_check(draft, best[side], "finesse", Cup(draft))
            draft.tell(best[side].token, f" rolls for the {side}\n", *check.told)
            scores[side].append(check.total)
        tied = [side for side in tied if list(scores.values()).count(scores[side]) > 1]
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _sides_in_order(vantage: Vantage, fight: Fight) -> list[str]:
    """Any other side acts between the heroes and the monsters."""
    battle = battle_of(fight)
    sides = {battle.side, *(vantage.state.tokens[slot.token].side for slot in fight.slots)}
    return list(dict.fromkeys([*battle.sides, *sorted(sides, key=lambda s: (s == "monsters", s))]))


def _new_round(draft: Draft, fight: Fight, side: str) -> None:
    battle, tokens = battle_of(fight), draft.state.tokens
    for slot in fight.slots:
        if tokens[slot.token].down and slot.id not in fight.done:
            conditions.count_down(draft, tokens[slot.token])
    for token in battle.grappling:
        if token in tokens:
            cure(draft, token, "Stop")
    guards = tuple(guard for guard in battle.guards if guard.last_round > fight.round)
    draft.put(
        amended(fight.but(round=fight.round + 1, done=()), side=side, grappling=(), guards=guards)
    )
    draft.tell(f"Round {fight.round + 1}", kind="round")


def _resumed(draft: Draft, fight: Fight) -> Fight:
    """As things stood before the latest turn that was bought with Destiny."""
    *earlier, last = battle_of(fight).interruptions
    slots = {slot.id: slot.token for slot in fight.slots}
    if last.token in slots.values():
        draft.put(draft.state.tokens[last.token].but(used=last.used, spent=last.spent))
    fight = amended(
        fight.but(current=last.slot if last.slot in slots else None), interruptions=earlier
    )
    return _resumed(draft, fight) if earlier and fight.current is None else fight


def settle(draft: Draft, order: Sides) -> None:
    """Whatever was done, by whichever command, these follow from it."""
    for token in draft.tokens():
        slow = Fighter(draft, token).doing.slow if token.details.get("slow") else None
        if slow and (token.down or (slow.spell and has_status(token, "Seal"))):
            interrupt(draft, token.id, "its fall" if token.down else "Seal")
    if not prompts.waiting_here(draft):
        play(draft, teamwork.due(draft))
    fight = draft.fight
    if fight is None or prompts.waiting_here(draft):
        return
    if escape.all_have_fled(draft):
        order.finish(draft)
    elif fight.token and has_status(draft.state.tokens[fight.token], "Fled"):
        order.advance(draft, fight.but(done=(*fight.done, fight.current)))
    elif not fight.current and all(t.side != fight.details["side"] for t in _to_come(draft, fight)):
        order.advance(draft, fight)
