"""A blow at an item, rather than at its bearer."""

from collections.abc import Iterator
from typing import Self

from combat.rules.ffd6.attacks.landing import roll_for, told_to_hit
from combat.rules.ffd6.attacks.stepping_in import Aimed, opponent
from combat.rules.ffd6.attacks.strike import Odds, Strike
from combat.rules.ffd6.basics.rolls import roll_check
from combat.rules.ffd6.character.fighter import Fighter, note
from combat.rules.ffd6.character.gear import Item
from combat.rules.ffd6.terrain import objects
from combat.sdk import Draft, Known, Part, Result, strong
from combat.sdk.dice import Cup


def sundered(item: Item) -> Item:
    return item.but(tiers_lost=min(item.tier, item.tiers_lost + 1))


def loss_of(item: Item) -> str:
    """Of one that has just been sundered."""
    if item.broken:
        return "It is Broken"
    return "It loses a tier" + f": now {item.numbers}" * bool(item.numbers)


class Break(Aimed):
    tag = "ffd6.break"
    target: str
    strike: Strike
    item: Item
    until_repaired: bool

    @property
    def aimed_at(self) -> str:
        return self.target

    def title(self, known: Known) -> str:
        return f"{known[self.token].name} tries to sunder {known[self.target].name}’s gear"

    def mark(self, draft: Draft) -> Fighter | None:
        return opponent(draft, self.token, self.target)

    def turned_on(self, friend: Fighter) -> Self:
        item = objects.counterpart(self.item, friend.sheet.worn)
        return self.but(target=friend.id, strike=self.strike.turned_on(friend), item=item)

    def land(self, draft: Draft) -> Iterator[Result]:
        actor, target = Fighter(draft, self.token), Fighter(draft, self.target)
        item = objects.worn_like(target, self.item)
        if item is None:
            draft.tell(target.token, " does not have what ", actor.token, " meant to sunder")
            return
        odds = Odds.of(actor, self.strike, target)
        cup = Cup(draft, self.strike.rolled)
        rolled = roll_for(draft, self.strike, odds, cup)
        note(draft, actor.id, boon=None)
        told: list[Part] = [actor.token, " tries to ", strong("sunder"), " ", target.token]
        told += [f"’s {item.name}", *told_to_hit(odds, rolled, target)]
        success = odds.hits(rolled.throw)
        if success and "indestructible" in item.properties:
            success = False
            told += ["\nIt is Indestructible"]
        elif success:
            check = roll_check(draft, actor, "force", cup, foe=target)
            success = check.total >= item.material
            told += ["\n", *check.against(item.material, target.told_to), *cup.mark()]
        if success:
            damaged = sundered(item).but(until_repaired=item.until_repaired or self.until_repaired)
            objects.replace_worn(draft, target.id, item, damaged)
            loss, colon, numbers = loss_of(damaged).partition(":")
            told += ["\n", strong(loss), target.secret(colon + numbers, "quiet")]
        draft.tell(*told)
        yield Result({"success": success}, draft.witnesses([actor.token]))
