"""Gear that changes hands: dropped, caught, picked up, sundered and mended."""

from collections.abc import Iterable

from combat.mat.grid import Cell
from combat.mat.steps import Mover
from combat.model import Json
from combat.rules.ffd6.fighter import Fighter, rewrite
from combat.rules.ffd6.gear import Item, Weapon
from combat.rules.ffd6.hazard_kinds import Dropped, of_kind
from combat.rules.ffd6.rolls import chance_to_meet, percent, roll_check
from combat.rules.ffd6.sheet import MOST, named
from combat.rules.ffd6.steps import Ask, Replies, Step, choice, name_of
from combat.table.cup import Cup
from combat.table.draft import Draft
from combat.table.fixtures import Fixture
from combat.table.prompts import Offer
from combat.table.story import strong
from combat.table.vantage import Vantage


def as_item(item: Item) -> Item:
    return Item.read(item.as_json())


def replace_worn(draft: Draft, token: str, name: str, new: Item | None) -> Item | None:
    """Change or take away the first worn item of a name. Returns it as it was."""
    sheet = Fighter(draft, token).sheet
    old = named(sheet.worn, name)
    if old is not None and old is sheet.weapon:
        rewrite(draft, token, weapon=new)
    elif old is not None:
        rest = [new if each is old else each for each in sheet.equipment]
        rewrite(draft, token, equipment=list(filter(None, rest)))
    return old


def hand_free(fighter: Fighter) -> bool:
    return fighter.sheet.weapon is None


def receive(draft: Draft, token: str, item: Item) -> None:
    """Into a free hand, or else the pack, or else onto the ground."""
    fighter = Fighter(draft, token)
    if item.kind == "weapon" and hand_free(fighter):
        rewrite(draft, token, weapon=Weapon.read(item.as_json()))
    elif (
        item.kind == "shield"
        and len(fighter.sheet.equipment) < MOST
        and not any(each.kind == "shield" for each in fighter.sheet.equipment)
    ):
        rewrite(draft, token, equipment=[*fighter.sheet.equipment, item])
    elif len(fighter.sheet.inventory) < MOST:
        rewrite(draft, token, inventory=[*fighter.sheet.inventory, item])
    else:
        drop(draft, item, beside(draft, fighter))


def beside(draft: Draft, fighter: Fighter) -> Cell:
    """A free cell next to it on its own side of any wall, where an object can be seen."""
    mat = draft.true_mat()
    taken = {cell for fixture, _ in of_kind(draft, Dropped) for cell in fixture.cells}
    mover = Mover(mat, fighter.token.but(size="medium").creature)
    cells = (step.to for cell in fighter.cells for step in mover.steps_from(cell))
    return next((c for c in cells if c not in mat.occupants and c not in taken), fighter.token.at)


def drop(draft: Draft, item: Item, at: Cell) -> None:
    details = Dropped(name=item.name, item=as_item(item)).as_json()
    draft.put(
        Fixture(
            id=draft.new_id(), scene=draft.scene.id, kind="object", cells=(at,), details=details
        )
    )


class Fly(Step):
    """A thrown object comes down at a cell, unless `token` catches it."""

    involves = ()
    item: Item
    at: Cell

    def _catcher(self, vantage: Vantage) -> Fighter | None:
        token = vantage.state.tokens.get(self.token)
        return Fighter(vantage, token) if token and token.scene == vantage.seat.scene else None

    def asks(self, draft: Draft) -> Iterable[Ask]:
        catcher = self._catcher(draft)
        return [Ask("catch", catcher.id)] if catcher and catcher.able else []

    def title(self, vantage: Vantage) -> str:
        return f"{self.item.name} flies toward {name_of(vantage, self.token)}"

    def offer(self, vantage: Vantage, token: str) -> Offer:
        fighter = Fighter(vantage, token)
        odds = percent(chance_to_meet(fighter, "finesse", fighter.settings.catch))
        choices = choice("Catch it", "catch", odds, best=True), choice("Let it fall", "decline")
        return Offer(
            text=f"Finesse of {fighter.settings.catch} catches it.", choices=choices, dice="2d6"
        )

    def run(self, draft: Draft, replies: Replies) -> Iterable[Step | Json]:
        reply, catcher = replies.get(self.token), self._catcher(draft)
        if catcher and reply and reply.choice == "catch":
            cup, needs = Cup(draft, reply.rolled), catcher.settings.catch
            check = roll_check(draft, catcher, "finesse", cup)
            told = catcher.token, " tries to catch ", strong(self.item.name), "\n"
            draft.tell(*told, *check.against(needs), *cup.mark())
            if check.total >= needs:
                receive(draft, catcher.id, self.item)
                return ()
        drop(draft, self.item, self.at)
        return ()


def _mended(item: Item) -> Item:
    return item if item.until_repaired else item.but(tiers_lost=0)


def mend_all(draft: Draft) -> None:
    """Sundered tiers come back when the fight ends."""
    for token in draft.tokens():
        sheet = Fighter(draft, token).sheet
        if any(item.tiers_lost for item in (*sheet.worn, *sheet.inventory)):
            lists = {
                name: list(map(_mended, getattr(sheet, name)))
                for name in ("equipment", "inventory")
            }
            rewrite(draft, token.id, weapon=sheet.weapon and _mended(sheet.weapon), **lists)
    for fixture, dropped in of_kind(draft, Dropped):
        draft.put(fixture.but(details=dropped.but(item=_mended(dropped.item)).as_json()))
