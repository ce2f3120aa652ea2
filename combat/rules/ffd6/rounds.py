"""Rounds: one side after another, and within a side any order."""

from collections.abc import Mapping
from typing import ClassVar

from combat import sdk
from combat.rules.ffd6.actions import destiny, escape
from combat.rules.ffd6.basics.rolls import roll_check
from combat.rules.ffd6.basics.turn import slow_is_due
from combat.rules.ffd6.character.battle import SURPRISE, amended, battle_of, slot_of
from combat.rules.ffd6.character.fighter import Fighter, cure, has_status, note
from combat.rules.ffd6.terrain.objects import mend_all
from combat.sdk import Draft, Known, Refusal, Token, turns
from combat.sdk.dice import Cup
from combat.sdk.waiting import as_declared, restored

# Statuses that mean nothing outside the fight in which they were gained.
_PASSING = ("Fled", "Defending", "Distracted", "Staggered")


class Sides(turns.TurnOrder):
    has_initiative = False
    openings: ClassVar[Mapping[str, str]] = {
        sdk.HEROES: "The heroes have surprise",
        sdk.MONSTERS: "The monsters have surprise",
        "contest": "No clear heroes: opposed Finesse",
    }

    def begin(self, draft: Draft, fight: sdk.Fight, opening: str | None) -> None:
        draft.put(*(token.refilled() for token in turns.on_every_floor(draft)))
        surprising = opening if opening in (sdk.HEROES, sdk.MONSTERS) else None
        if surprising:
            fight = _with_surprise(draft, fight, surprising)
        present = to_come(draft, fight)
        unclear = opening == "contest" or all(token.side != sdk.HEROES for token in present)
        order = by_finesse(draft, present) if unclear else [sdk.HEROES]
        draft.put(amended(fight, sides=order, side=surprising or order[0]))
        turns.begin_round(draft, fight.round, _name_of_round(fight))

    def take(self, draft: Draft, token: Token) -> bool:
        """A turn begins when its token first acts, and a slow action lands then."""
        fight = draft.fight
        if fight is None or not may_act(fight, token):
            return True
        if fight.current is None:
            draft.put(fight.but(current=slot_of(fight, token.id).id))
            note(draft, token.id, countered=False, upset=None)
            turns.begin_turn(draft, draft[token])
            if _held_up_at_start(draft, draft[token]):
                return False
        fighter = Fighter(draft, token.id)
        if slow_is_due(fighter) and (slow := fighter.details.slow):
            draft.check_not_waiting()
            note(draft, token.id, slow=None)
            with as_declared(draft, slow.declared):
                sdk.play(draft, map(restored, slow.steps))
            return Fighter(draft, token.id).able and not draft.waiting
        return True

    def end_turn(self, draft: Draft, token: Token | None) -> None:
        fight = turns.current_fight(draft)
        token = token or _first_up(draft, fight)
        if token is None:
            self._pass_round(draft, fight)
            return
        turns.check_is_up(draft, token)
        draft.check_not_waiting()
        self.take(draft, token)
        if draft.waiting:
            return
        if battle_of(draft.fight).interruptions:
            self.advance(draft, turns.current_fight(draft))
        else:
            sdk.play(draft, [turns.EndOfTurn(token=token.id)])

    def _pass_round(self, draft: Draft, fight: sdk.Fight) -> None:
        """With nobody able to act the GM can still go on, so that what ails them wears off."""
        if not draft.seat.is_gm:
            raise Refusal("not_your_turn", f"It is {self.whose(draft.known())} turn.")
        draft.check_not_waiting()
        _new_round(draft, fight, first_side(draft, fight) or battle_of(fight).sides[0])

    def advance(self, draft: Draft, fight: sdk.Fight) -> None:
        if battle_of(fight).interruptions:
            destiny.resume(draft, fight)
            return
        fight = fight.but(current=None)
        if side := next_side(draft, fight):
            draft.put(amended(fight, side=side))
        elif side := first_side(draft, fight):
            _new_round(draft, fight, side)
        else:
            draft.put(fight)

    def finish(self, draft: Draft) -> None:
        fight = turns.current_fight(draft)
        super().finish(draft)
        all_fled, grappling = escape.all_have_fled(draft, fight), battle_of(fight).grappling
        for scene in fight.scenes:
            with draft.on(scene):
                escape.tell_summary(draft, fight, all_fled)
                mend_all(draft)
                draft.put(*(out_of_the_fight(it, it.id in grappling) for it in draft.tokens()))

    def merged(self, fight: sdk.Fight, other: sdk.Fight) -> sdk.Json:
        ours, theirs = battle_of(fight), battle_of(other)
        ahead = fight.round - other.round
        guards = (guard.but(last_round=guard.last_round + ahead) for guard in theirs.guards)
        return ours.but(
            teams=(*ours.teams, *theirs.teams),
            guards=(*ours.guards, *guards),
            grappling=(*ours.grappling, *theirs.grappling),
        ).as_json()

    def title(self, fight: sdk.Fight) -> str:
        """All read it, so it names no side that the GM may be keeping secret."""
        side = battle_of(fight).side
        return _name_of_round(fight) + (f" · {side}" if side in (sdk.HEROES, sdk.MONSTERS) else "")

    def whose(self, known: Known) -> str:
        fight = turns.current_fight(known)
        side = battle_of(fight).side
        seen = (*known.tokens(), *filter(None, map(known.fighter, fight.fighters)))
        if fight.current or all(token.side != side for token in seen):
            return super().whose(known)
        return f"the {side}’" if side.endswith("s") else f"the {side}’s"

    def why_not(self, known: Known, token: Token) -> str:
        fight = turns.current_fight(known)
        if has_status(token, "Fled"):
            return f"{token.name} has run away."
        if token.down:
            return f"{token.name} is down."
        if token.id in fight.unaware:
            return f"{token.name} has not joined the fight yet."
        if token.side != battle_of(fight).side and fight.round == SURPRISE:
            return f"{token.name} is surprised, and has no turn in the pre-emptive round."
        if token.side == battle_of(fight).side and slot_of(fight, token.id).id in fight.done:
            return f"{token.name} has had this round’s turn."
        return super().why_not(known, token)


def _held_up_at_start(draft: Draft, token: Token) -> bool:
    """By what answers the beginning of its turn, such as a lasting area."""
    waited = draft.waiting
    sdk.play(draft, ())
    now = draft[token]
    worse = now.helpless > token.helpless or now.held > token.held
    return draft.waiting > waited or worse or now.scene != token.scene


def out_of_the_fight(token: Token, grappled: bool) -> Token:
    """Without what held only in this fight."""
    grapple = ["Stop"] if grappled else []
    for name in (*_PASSING, *grapple):
        token = token.but(conditions=sdk.without(token, name))
    return token.but(details={})


def _first_up(draft: Draft, fight: sdk.Fight) -> Token | None:
    """Of the seat's own tokens, the one that is acting, or else the first that could."""
    tokens = (draft[slot.token] for slot in fight.slots)
    return next((t for t in tokens if t.obeys(draft.seat) and may_act(fight, t)), None)


def _name_of_round(fight: sdk.Fight) -> str:
    return "Pre-emptive round" if fight.round == SURPRISE else f"Round {fight.round}"


def _with_surprise(draft: Draft, fight: sdk.Fight, side: str) -> sdk.Fight:
    theirs = {t.id for t in map(draft.__getitem__, fight.fighters) if t.side == side and not t.down}
    if not theirs:
        raise Refusal("invalid", f"There are no {side} here to have surprise.")
    # An ambush can come wholly from out of sight.
    woken = theirs if theirs.issubset(fight.unaware) else set()
    return fight.but(round=SURPRISE, unaware=[each for each in fight.unaware if each not in woken])


def _new_round(draft: Draft, fight: sdk.Fight, side: str) -> None:
    battle = battle_of(fight)
    for slot in fight.slots:
        if draft[slot.token].down and slot.id not in fight.done:
            turns.count_down(draft, "turn_end", draft[slot.token])
        if draft[slot.token].details.get("late"):
            note(draft, slot.token, late=())
        if slot.token in battle.grappling:
            cure(draft, slot.token, "Stop")
            draft.tell(draft[slot.token], " is free of the grapple")
    turns.end_round(draft, fight.round)
    guards = [guard for guard in battle.guards if guard.last_round > fight.round]
    fight = fight.but(round=fight.round + 1, done=())
    draft.put(amended(fight, side=side, grappling=(), guards=guards))
    turns.begin_round(draft, fight.round, _name_of_round(fight))


def in_the_fight(fight: sdk.Fight, token: Token) -> bool:
    out = token.down or token.id in fight.unaware or has_status(token, "Fled")
    return token.id in fight.fighters and not out


def may_act(fight: sdk.Fight, token: Token) -> bool:
    if fight.current:
        return fight.token == token.id
    is_up = token.side == fight.details.get("side") and in_the_fight(fight, token)
    return is_up and slot_of(fight, token.id).id not in fight.done


def to_come(world: sdk.World, fight: sdk.Fight, side: str | None = None) -> list[Token]:
    """Those who have not had this round's turn: of one side, or of all."""
    done = set(fight.done)
    tokens = filter(None, (world.fighter(s.token) for s in fight.slots if s.id not in done))
    return [it for it in tokens if side in (None, it.side) and in_the_fight(fight, it)]


def by_finesse(draft: Draft, tokens: list[Token]) -> list[str]:
    """Each side's best Finesse rolls, and the highest goes first. A tie is rolled again."""
    fighters = sorted((Fighter(draft, t) for t in tokens), key=lambda each: each.sheet.finesse)
    best = {each.token.side: each for each in fighters}
    if len(best) < 2:
        return [sdk.HEROES]
    scores: dict[str, list[int]] = {token.side: [] for token in tokens}
    tied = list(scores)
    while tied:
        for side in tied:
            check = roll_check(draft, best[side], "finesse", Cup(draft))
            draft.tell(best[side].token, f" rolls for the {side}\n", *check.told)
            scores[side].append(check.total)
        tied = [side for side in tied if list(scores.values()).count(scores[side]) > 1]
    return sorted(scores, key=scores.__getitem__, reverse=True)


def next_side(world: sdk.World, fight: sdk.Fight) -> str | None:
    """The side that acts now or next, or None if the round is over."""
    side = battle_of(fight).side
    # This is asked after every command, and mostly the side that is up has someone left.
    done = set(fight.done)
    tokens = (world.fighter(slot.token) for slot in fight.slots if slot.id not in done)
    if any(token and token.side == side and in_the_fight(fight, token) for token in tokens):
        return side
    order = _in_order(world, fight)
    left = [side] if fight.round == SURPRISE else order[order.index(side) :]
    waiting = {token.side for token in to_come(world, fight)}
    return next((each for each in left if each in waiting), None)


def first_side(world: sdk.World, fight: sdk.Fight) -> str | None:
    """The side that would open a new round, or None if nobody is left in the fight."""
    present = {token.side for token in to_come(world, fight.but(done=()))}
    return next((side for side in _in_order(world, fight) if side in present), None)


def _in_order(world: sdk.World, fight: sdk.Fight) -> list[str]:
    """Any other side acts between the heroes and the monsters."""
    battle = battle_of(fight)
    present = {battle.side, *(world[slot.token].side for slot in fight.slots)}
    monsters_last = sorted(present, key=lambda side: (side == sdk.MONSTERS, side))
    return list(dict.fromkeys([*battle.sides, *monsters_last]))
