"""A blow at an item, rather than at its bearer."""

from collections.abc import Iterator

from combat.model import Json
from combat.rules.ffd6 import objects
from combat.rules.ffd6.fighter import Fighter, note
from combat.rules.ffd6.gear import Item
from combat.rules.ffd6.landing import roll_for, told_to_hit
from combat.rules.ffd6.rolls import roll_check
from combat.rules.ffd6.steps import Replies, Step
from combat.rules.ffd6.strike import Odds, Strike
from combat.table.cup import Cup
from combat.table.draft import Draft, Part
from combat.table.story import strong


class Break(Step):
    involves = ("token", "target")
    target: str
    strike: Strike
    item: Item
    until_repaired: bool

    def run(self, draft: Draft, replies: Replies) -> Iterator[Json]:
        actor, target = Fighter(draft, self.token), Fighter(draft, self.target)
        item = objects.worn_like(target, self.item)
        if item is None:
            draft.tell(target.token, " no longer has what ", actor.token, " meant to sunder")
            return
        odds = Odds.of(actor, self.strike, target)
        rolled = roll_for(draft, self.strike, odds)
        note(draft, actor.id, boon=None)
        told: list[Part] = [actor.token, " tries to ", strong("sunder"), " ", target.token]
        told += [f"’s {item.name}", *told_to_hit(odds, rolled, target)]
        success = odds.hits(rolled.throw)
        if success and "indestructible" in item.properties:
            success = False
            told += ["\nIt is Indestructible"]
        elif success:
            cup = Cup(draft, self.strike.rolled[len(rolled.throw.faces + rolled.throw.dropped) :])
            check = roll_check(draft, actor, "force", cup, foe=target)
            success = check.total >= item.material
            told += ["\n", *check.against(item.material, target.told_to), *cup.mark()]
        if success:
            damaged = item.but(
                tiers_lost=min(item.tier, item.tiers_lost + 1),
                until_repaired=item.until_repaired or self.until_repaired,
            )
            objects.replace_worn(draft, target.id, item, damaged)
            told += ["\n", strong("It is Broken" if damaged.broken else "It loses a tier")]
        draft.tell(*told)
        yield {"success": success}
