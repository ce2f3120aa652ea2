"""Mixed levels: whom each monster is meant for, and who is spared its areas."""

from typing import Annotated, Literal

from pydantic import Field

from combat.model import Id
from combat.refusal import Refusal
from combat.table.draft import Draft
from combat.table.entities import Token
from combat.table.requests import Command

HEROES = "heroes"


def meant_for(monster: Token) -> list[str] | None:
    """The ids of its heroes, or None for all of them."""
    heroes: list[str] | None = monster.details.get("meant_for")
    return heroes


def across(one: Token, other: Token) -> bool:
    """Whether these are a hero and a monster that are not meant for each other."""
    hero, monster = (one, other) if one.side == HEROES else (other, one)
    heroes = meant_for(monster)
    return _opposed(one, other) and heroes is not None and hero.id not in heroes


def spared(draft: Draft, attacker: Token, target: Token, bystander: Token) -> bool:
    """Whether an area passes over one who is not meant for its foe in this exchange."""
    foe = attacker if _opposed(attacker, bystander) else target
    if not across(foe, bystander) or foe.id in bystander.details.get("provoked", ()):
        return False
    asleep = draft.fight.unaware if draft.fight else ()
    return any(
        _opposed(foe, other) and not across(foe, other)
        for other in draft.tokens()
        if not (other.down or other.hidden or other.id in asleep)
    )


def _opposed(one: Token, other: Token) -> bool:
    return (one.side == HEROES) != (other.side == HEROES)


def note_attack(draft: Draft, attacker: Token, target: Token) -> None:
    provoked = attacker.details.get("provoked", [])
    if across(attacker, target) and target.id not in provoked:
        draft.put(attacker.but(details=attacker.details | {"provoked": [*provoked, target.id]}))


def restore(draft: Draft) -> None:
    """Each fight begins with everyone protected."""
    provokers = (token for token in draft.tokens() if token.details.get("provoked"))
    draft.put(*(token.but(details=token.details | {"provoked": []}) for token in provokers))


def warning(attacker: Token, target: Token) -> str:
    if not across(attacker, target):
        return ""
    return (
        f"{target.name} is not meant for {attacker.name}. "
        f"An attack ends {attacker.name}’s protection from {target.name}’s area damage."
    )


class MeantFor(Command):
    """Say which heroes a monster is meant for. Area damage does nothing across those pairings."""

    label = "a pairing"
    type: Literal["meant_for"] = "meant_for"
    token: Id
    heroes: Annotated[tuple[Id, ...], Field(max_length=200)] | None = Field(
        None, description="Null for all of them."
    )

    def perform(self, draft: Draft) -> None:
        monster = draft.token(self.token)
        if monster.side == HEROES:
            raise Refusal("invalid", f"{monster.name} is a hero. Pairings are set on monsters.")
        for hero in map(draft.token, self.heroes or ()):
            if hero.side != HEROES:
                raise Refusal("invalid", f"{hero.name} is not a hero.")
        heroes = None if self.heroes is None else list(dict.fromkeys(self.heroes))
        draft.put(monster.but(details=monster.details | {"meant_for": heroes}))
