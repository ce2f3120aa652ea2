"""Gear that changes hands: dropped, caught, picked up, sundered and mended."""

from collections.abc import Iterable, Sequence

from combat import sdk
from combat.rules.ffd6.basics.hindrances import of_kind
from combat.rules.ffd6.basics.rolls import chance_to_meet, roll_check
from combat.rules.ffd6.basics.steps import FighterStep, one_of
from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import Item
from combat.rules.ffd6.character.sheet import MOST
from combat.sdk import Draft, Known, Refusal, strong
from combat.sdk.dice import Cup, percent
from combat.sdk.mat import Mover
from combat.sdk.sheets import named


class Dropped(sdk.ZoneKind):
    title = "Object"
    colour = "#b8874d"
    painted = False
    item: Item


def item_input(
    label: str, items: Sequence[Item], name: str = "item", by_name: bool = True
) -> list[sdk.Input]:
    """Of a sheet that the seat may not read, it offers only the kinds that anyone can see."""
    kinds: dict[str, str] = {item.kind: f"its {item.kind}" for item in items}
    options = {item.name: item.name for item in items} if by_name else kinds
    return [one_of(name, label, options)] if options else []


def picked(items: Sequence[Item], name: str | None, none: str) -> Item:
    """By its name or its kind; with neither, the first."""
    of_that_kind = (item for item in items if name in (None, item.kind))
    item = named(items, name) or next(of_that_kind, None)
    if item is None:
        raise Refusal("invalid", f"{none} called “{name}”." if name else f"{none}.")
    return item


def counterpart(item: Item, items: Sequence[Item]) -> Item:
    """Of one who steps in, the item at stake: one of that kind, or else any."""
    return min(items, key=lambda each: each.kind != item.kind, default=item)


def worn_like(fighter: Fighter, item: Item) -> Item | None:
    """The item as it is now, if it is still worn. Its sheet may have been edited meanwhile."""
    alike = [each for each in fighter.sheet.worn if each.kind == item.kind]
    return named(alike, item.name)


def replace_worn(draft: Draft, token: str, item: Item, new: Item | None) -> Item | None:
    """Returns it as it was."""
    fighter = Fighter(draft, token)
    old, sheet = worn_like(fighter, item), fighter.sheet
    if old is not None and old is sheet.weapon:
        draft.change_sheet(token, weapon=new)
    elif old is not None:
        rest = [new if each is old else each for each in sheet.equipment]
        draft.change_sheet(token, equipment=list(filter(None, rest)))
    return old


def take_off(draft: Draft, token: str, item: Item) -> Item | None:
    return replace_worn(draft, token, item, None)


def hand_free(fighter: Fighter) -> bool:
    return fighter.sheet.weapon is None


def receive(draft: Draft, token: str, item: Item) -> None:
    """Into a free hand, or else the pack, or else onto the ground."""
    fighter = Fighter(draft, token)
    sheet = fighter.sheet
    arm_free = len(sheet.equipment) < MOST and all(i.kind != "shield" for i in sheet.equipment)
    if item.kind == "weapon" and hand_free(fighter):
        draft.change_sheet(token, weapon=item)
    elif item.kind == "shield" and arm_free:
        draft.change_sheet(token, equipment=[*sheet.equipment, item])
    elif len(sheet.inventory) < MOST:
        draft.change_sheet(token, inventory=[*sheet.inventory, item])
    else:
        drop(draft, item, beside(draft, fighter))


def beside(draft: Draft, fighter: Fighter) -> sdk.Cell:
    """A free cell next to it on its own side of any wall, where an object can be seen."""
    # Not the true mat, or where it fell would point to a hidden token.
    mat = draft.open_mat(fighter.token)
    taken = {cell for fixture, _ in of_kind(draft, Dropped) for cell in fixture.cells}
    mover = Mover(mat, fighter.token.but(size="medium").creature)
    cells = (step.to for cell in fighter.cells for step in mover.steps_from(cell))
    return next((c for c in cells if c not in mat.occupants and c not in taken), fighter.token.at)


def drop(draft: Draft, item: Item, at: sdk.Cell) -> sdk.Zone:
    details = Dropped(name=item.name, item=Item.read(item.as_json())).as_json()
    fixture = sdk.Zone(
        id=draft.new_id(), scene=draft.seat.scene, kind="object", cells=(at,), details=details
    )
    draft.put(fixture)
    return fixture


def pick_up(draft: Draft, token: str, fixture: sdk.Zone) -> None:
    draft.drop(fixture)
    receive(draft, token, Dropped.read(fixture.details).item)


class Catch(FighterStep):
    """A thrown object is on the mat from the first, so that it is never lost while this waits."""

    tag = "ffd6.catch"
    lying: str
    name: str

    def stands(self, truth: sdk.Truth) -> bool:
        return super().stands(truth) and truth.zone(self.lying) is not None

    def asks(self, draft: Draft) -> Iterable[sdk.Ask]:
        return [sdk.Ask("catch", self.token)] if Fighter(draft, self.token).able else []

    def title(self, known: Known) -> str:
        return f"{self.name} flies toward {known[self.token].name}"

    def offer(self, known: Known, token: str) -> sdk.Offer:
        fighter = Fighter(known, token)
        needs = fighter.settings.catch
        odds = percent(chance_to_meet(fighter, "finesse", needs))
        choices = (
            sdk.choice("Catch it", "catch", odds, best=True),
            sdk.choice("Let it fall", "decline"),
        )
        return sdk.Offer(text=f"Finesse of {needs} catches it.", choices=choices, dice="2d6")

    def run(self, draft: Draft, replies: sdk.Replies) -> None:
        reply, catcher = replies.get(self.token), Fighter(draft, self.token)
        if reply and reply.choice == "catch":
            cup, needs = Cup(draft, reply.rolled), catcher.settings.catch
            check = roll_check(draft, catcher, "finesse", cup)
            told = catcher.token, " tries to catch ", strong(self.name), "\n"
            draft.tell(*told, *check.against(needs), *cup.mark())
            if check.total >= needs and (lying := draft.zone(self.lying)):
                pick_up(draft, catcher.id, lying)


def _mended(item: Item) -> Item:
    return item if item.until_repaired else item.but(tiers_lost=0)


def mend_all(draft: Draft) -> None:
    """Sundered tiers come back when the fight ends."""
    for token in draft.tokens():
        sheet = Fighter(draft, token).sheet
        if any(item.tiers_lost for item in (*sheet.worn, *sheet.inventory)):
            draft.change_sheet(
                token.id,
                weapon=sheet.weapon and _mended(sheet.weapon),
                equipment=list(map(_mended, sheet.equipment)),
                inventory=list(map(_mended, sheet.inventory)),
            )
    for fixture, dropped in of_kind(draft, Dropped):
        draft.put(fixture.but(details=dropped.but(item=_mended(dropped.item)).as_json()))
