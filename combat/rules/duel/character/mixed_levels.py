"""Mixed levels: whom each monster is meant for, and who is spared its areas."""

from typing import Annotated, Literal

from pydantic import Field

from combat.sdk import HEROES, NEUTRALS, Command, Draft, Flag, Id, Looks, Refusal, Token, World

# Heroes this near in level are of one party, whom the same monsters suit.
_LEVELS_APART = 2


def _is_hero(token: Token) -> bool:
    return token.side == HEROES


def paired_by_hand(monster: Token) -> bool:
    return "meant_for" in monster.details


def meant_for(world: World, monster: Token) -> list[str] | None:
    """The ids of its heroes, or None for all of them. Until the GM says, levels decide."""
    if paired_by_hand(monster):
        heroes: list[str] | None = monster.details["meant_for"]
        return heroes
    party = world.tokens(_is_hero)
    # A hidden hero must not change whom the others are paired with.
    levels = {hero.sheet["level"] for hero in party if not hero.hidden}
    gaps = {level: abs(level - monster.sheet["level"]) for level in levels}
    nearest = [level for level in gaps if gaps[level] == min(gaps.values())]
    suited = [
        h.id for h in party if any(abs(h.sheet["level"] - n) <= _LEVELS_APART for n in nearest)
    ]
    return sorted(suited) if 0 < len(suited) < len(party) else None


def across(world: World, one: Token, other: Token) -> bool:
    """Whether these are a hero and a monster that are not meant for each other."""
    hero, monster = (one, other) if one.side == HEROES else (other, one)
    heroes = meant_for(world, monster) if _opposed(one, other) else None
    return heroes is not None and hero.id not in heroes


def spared(draft: Draft, attacker: Token, target: Token, bystander: Token) -> bool:
    """Whether an area passes over one who is not meant for its foe in this exchange."""
    foe = attacker if _opposed(attacker, bystander) else target
    if not across(draft, foe, bystander) or foe.id in bystander.details.get("provoked", ()):
        return False
    asleep = draft.fight.unaware if draft.fight else ()
    # The GM's word outranks levels: to spare one paired by hand, any monster that is not will do.
    by_hand = bystander.side != HEROES and paired_by_hand(bystander)
    return any(
        _opposed(foe, other)
        and ((by_hand and not paired_by_hand(other)) or not across(draft, foe, other))
        for other in draft.tokens()
        if not (other.down or other.hidden or other.id in asleep or other.side == NEUTRALS)
    )


def _opposed(one: Token, other: Token) -> bool:
    return (one.side == HEROES) != (other.side == HEROES)


def note_attack(draft: Draft, attacker: Token, target: Token) -> None:
    provoked = attacker.details.get("provoked", [])
    if across(draft, attacker, target) and target.id not in provoked:
        draft.put(attacker.but(details=attacker.details | {"provoked": [*provoked, target.id]}))


def restore(draft: Draft) -> None:
    """Each fight begins with everyone protected."""
    provokers = (token for token in draft.tokens() if token.details.get("provoked"))
    draft.put(*(token.but(details=token.details | {"provoked": []}) for token in provokers))


def warning(world: World, attacker: Token, target: Token) -> str:
    if not across(world, attacker, target):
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
    by_level: Flag = Field(False, description="Leave it to their levels again.")

    def perform(self, draft: Draft) -> None:
        monster = draft.token(self.token)
        if monster.side == HEROES:
            raise Refusal("invalid", f"{monster.name} is a hero. Pairings are set on monsters.")
        if self.by_level:
            if self.heroes is not None:
                raise Refusal("invalid", "Give either heroes or by_level.")
            details = {name: each for name, each in monster.details.items() if name != "meant_for"}
            draft.put(monster.but(details=details))
            return
        for hero in map(draft.token, self.heroes or ()):
            if hero.side != HEROES:
                raise Refusal("invalid", f"{hero.name} is not a hero.")
        heroes = None if self.heroes is None else list(dict.fromkeys(self.heroes))
        draft.put(monster.but(details=monster.details | {"meant_for": heroes}))


def looks_of(token: Token) -> Looks:
    """A player is warned before attacking across a pairing, which these two decide."""
    pairing = {name: each for name, each in token.details.items() if name == "meant_for"}
    return Looks(sheet={"level": token.sheet["level"]}, details=pairing)
