"""Which side acts when, and who of it is still to act."""

from combat.rules.ffd6.basics.rolls import roll_check
from combat.rules.ffd6.character.battle import SURPRISE, battle_of, slot_of
from combat.rules.ffd6.character.fighter import Fighter, has_status
from combat.sdk import HEROES, MONSTERS, Draft, Fight, Token, World
from combat.sdk.dice import Cup


def in_the_fight(fight: Fight, token: Token) -> bool:
    return not (token.down or token.id in fight.unaware or has_status(token, "Fled"))


def may_act(fight: Fight, token: Token) -> bool:
    if fight.current:
        return fight.token == token.id
    is_up = token.side == fight.details.get("side") and in_the_fight(fight, token)
    return is_up and slot_of(fight, token.id).id not in fight.done


def to_come(world: World, fight: Fight) -> list[Token]:
    """Those of every side who have not had this round's turn."""
    done = set(fight.done)
    tokens = (world[slot.token] for slot in fight.slots if slot.id not in done)
    return [token for token in tokens if in_the_fight(fight, token)]


def by_finesse(draft: Draft, tokens: list[Token]) -> list[str]:
    """Each side's best Finesse rolls, and the highest goes first. A tie is rolled again."""
    fighters = sorted((Fighter(draft, t) for t in tokens), key=lambda each: each.sheet.finesse)
    best = {each.token.side: each for each in fighters}
    if len(best) < 2:
        return [HEROES]
    scores: dict[str, list[int]] = {token.side: [] for token in tokens}
    tied = list(scores)
    while tied:
        for side in tied:
            check = roll_check(draft, best[side], "finesse", Cup(draft))
            draft.tell(best[side].token, f" rolls for the {side}\n", *check.told)
            scores[side].append(check.total)
        tied = [side for side in tied if list(scores.values()).count(scores[side]) > 1]
    return sorted(scores, key=scores.__getitem__, reverse=True)


def next_side(world: World, fight: Fight) -> str | None:
    """The side that acts now or next, or None if the round is over."""
    side, order = battle_of(fight).side, _in_order(world, fight)
    left = [side] if fight.round == SURPRISE else order[order.index(side) :]
    waiting = {token.side for token in to_come(world, fight)}
    return next((each for each in left if each in waiting), None)


def first_side(world: World, fight: Fight) -> str | None:
    """The side that would open a new round, or None if nobody is left in the fight."""
    present = {token.side for token in to_come(world, fight.but(done=()))}
    return next((side for side in _in_order(world, fight) if side in present), None)


def _in_order(world: World, fight: Fight) -> list[str]:
    """Any other side acts between the heroes and the monsters."""
    battle = battle_of(fight)
    present = {battle.side, *(world[slot.token].side for slot in fight.slots)}
    monsters_last = sorted(present, key=lambda side: (side == MONSTERS, side))
    return list(dict.fromkeys([*battle.sides, *monsters_last]))
