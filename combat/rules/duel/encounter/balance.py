"""Building an encounter: the party's health pool, and its damage against the monsters'."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import inf, isinf
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from combat import sdk
from combat.rules.duel.character.mixed_levels import meant_for
from combat.rules.duel.character.powers import Amount
from combat.rules.duel.character.settings import settings_of
from combat.rules.duel.character.sheet import MAX_EQUIPMENT, Sheet, sheet_of
from combat.sdk import Draft, Known, Refusal, Token
from combat.sdk.dice import bounds, parse

MAX_HEROES = 30
MAX_MONSTERS = 200
_MOST_HP = 10_000_000

Shares = Annotated[
    dict[sdk.Id, Annotated[sdk.HitPoints, Field(ge=1)]],
    Field(
        max_length=MAX_MONSTERS,
        description="HP by monster. Those not named share the rest of the pool evenly.",
    ),
]


class TopDamage(sdk.Model):
    """The most that one attack could deal, were every item given over to damage."""

    base: Amount = Field(170, title="Base")
    bonus: Amount = Field(29, title="Bonus")
    effects: Amount = Field(3, title="Effects")
    items: Amount = Field(MAX_EQUIPMENT, title="Items")

    @property
    def total(self) -> int:
        return self.base + self.bonus * self.effects * self.items


class Spread(NamedTuple):
    """The least and the most of some damage. Exploding dice have no most."""

    least: float
    most: float

    @classmethod
    def of(cls, dice: str, bonus: int, halves: int = 2) -> "Spread":
        ends = (max(0, end) if halves else 0 for end in bounds(parse(dice).term))
        rolls = (inf if isinf(end) else int(end) * halves // 2 for end in ends)
        return cls(*(max(0, each + bonus) for each in rolls))


@dataclass(frozen=True)
class Member:
    """A hero or a monster."""

    token: Token
    sheet: Sheet
    halves: int  # of its weapon's roll that it deals
    meant_for: list[str] | None

    @classmethod
    def of(cls, known: Known, token: Token) -> "Member":
        sheet = sheet_of(token)
        heroes = None if token.side == sdk.HEROES else meant_for(known, token)
        return cls(token, sheet, settings_of(known.table).halves_dealt(sheet), heroes)

    @cached_property
    def bonuses(self) -> dict[str, int]:
        return self.sheet.all_bonuses

    @cached_property
    def damage(self) -> dict[str, Spread]:
        """Of its base attack, by type."""
        own = self.sheet.damage_type
        added = {kind: Spread(bonus, bonus) for kind, bonus in self.bonuses.items() if bonus > 0}
        return added | {own: Spread.of(self.sheet.damage, self.bonuses.get(own, 0), self.halves)}

    @cached_property
    def defences(self) -> dict[str, int | None]:
        """None where it is immune."""
        kinds = self.sheet.defences | self.sheet.worn("defence")
        return {kind: self.sheet.defence(kind) for kind in kinds}

    @property
    def top_damage(self) -> float:
        return sum(spread.most for spread in self.damage.values())

    @property
    def top_skill(self) -> tuple[float, str] | None:
        tops = (
            (Spread.of(skill.damage, self.bonuses.get(skill.damage_type, 0)).most, skill.name)
            for skill in self.sheet.attack_skills
            if skill.damage
        )
        return max(tops, default=None)

    def is_meant_for(self, hero: "Member") -> bool:
        return self.meant_for is None or hero.token.id in self.meant_for

    def stops(self, kind: str, damage: float) -> bool:
        defence = self.defences.get(kind, 0)
        return defence is None or defence >= damage

    def as_json(self) -> sdk.Json:
        token, skill = self.token, self.top_skill
        return {
            **{"token": token.id, "name": token.name, "hp": token.max_hp},
            "weapon_broken": self.sheet.weapon_broken,
            "top_damage": _bounded(self.top_damage),
            "top_skill": skill and {"name": skill[1], "damage": _bounded(skill[0])},
            "damage": {
                kind: {"min": _bounded(least), "max": _bounded(most)}
                for kind, (least, most) in self.damage.items()
            },
            "defences": {k: "immune" if d is None else d for k, d in self.defences.items()},
        }


def _bounded(damage: float) -> float | None:
    return None if isinf(damage) else damage


class Mismatch(sdk.Model):
    kind: Literal["cancels_damage", "equals_bonus"]
    monster: str
    hero: str
    types: tuple[str, ...]
    message: str


class Encounter:
    """The heroes of the GM's scene, and the monsters that are still standing there."""

    def __init__(self, known: Known) -> None:
        if not known.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can weigh up the encounter.")
        tokens = known.tokens()
        heroes = [token for token in tokens if token.side == sdk.HEROES]
        monsters = [t for t in tokens if t.side not in (sdk.HEROES, sdk.NEUTRALS) and not t.down]
        if len(heroes) > MAX_HEROES or len(monsters) > MAX_MONSTERS:
            most = f"{MAX_HEROES} heroes and {MAX_MONSTERS} monsters"
            raise Refusal("too_large", f"An encounter can be weighed up with at most {most}.")
        self.party = [Member.of(known, token) for token in heroes]
        self.monsters = [Member.of(known, token) for token in monsters]
        self.health = [each.token.max_hp for each in self.party if each.sheet.role != "magus"]
        self.mana = [each.sheet.max_mana for each in self.party if each.sheet.role == "magus"]
        self.pool = sum(self.health) + (sum(self.mana) // len(self.mana) if self.mana else 0)

    def shares(self, by_hand: Mapping[str, int]) -> dict[str, int]:
        """The monsters with no share by hand split the rest, and the first get the odd points."""
        monsters = [monster.token.id for monster in self.monsters]
        if by_hand.keys() - set(monsters):
            raise Refusal("not_found", "shares: name only monsters that stand on this scene.")
        others = [monster for monster in monsters if monster not in by_hand]
        each, odd = divmod(max(0, self.pool - sum(by_hand.values())), len(others) or 1)
        even = {monster: each + (place < odd) for place, monster in enumerate(others)}
        return {monster: by_hand.get(monster) or even[monster] for monster in monsters}

    def why_not(self, shares: Mapping[str, int]) -> str | None:
        if not shares:
            return "There is no monster to share the pool among."
        if empty := [each.token.name for each in self.monsters if not shares[each.token.id]]:
            return f"The pool of {self.pool} leaves no HP for {empty[0]}."
        if max(shares.values()) > _MOST_HP:
            return f"A token has at most {_MOST_HP:,} HP. Share the pool among more monsters."
        return None

    def mismatches(self) -> list[Mismatch]:
        pairs = ((m, hero) for m in self.monsters for hero in self.party if m.is_meant_for(hero))
        return [mismatch for pair in pairs for mismatch in _mismatches(*pair)]


def _mismatches(monster: Member, hero: Member) -> Iterator[Mismatch]:
    pair = {"monster": monster.token.id, "hero": hero.token.id}
    its, theirs = f"{monster.token.name}’s", f"{hero.token.name}’s"
    dealt = {kind: spread.most for kind, spread in hero.damage.items() if spread.most}
    if dealt and all(monster.stops(kind, most) for kind, most in dealt.items()):
        message = f"{its} defence cancels all of {theirs} base damage."
        yield Mismatch(kind="cancels_damage", types=tuple(dealt), message=message, **pair)
    for kind, bonus in hero.bonuses.items():
        if bonus > 0 and monster.defences.get(kind) == bonus:
            message = f"{its} {kind} defence of {bonus} equals {theirs} equipment bonus."
            yield Mismatch(kind="equals_bonus", types=(kind,), message=message, **pair)


class EncounterQuery(sdk.Query):
    """For the GM: the health pool, top damage, and the party against the monsters."""

    type: Literal["encounter"] = "encounter"
    shares: Shares = Field(default_factory=dict)
    top_damage: TopDamage = TopDamage()

    def answer(self, known: Known) -> sdk.Json:
        encounter = Encounter(known)
        shares = encounter.shares(self.shares)
        return {
            "pool": encounter.pool,
            "shares": shares,
            "left_over": encounter.pool - sum(shares.values()),
            "top_damage": self.top_damage.total,
            "party": [hero.as_json() for hero in encounter.party],
            "monsters": [m.as_json() | {"meant_for": m.meant_for} for m in encounter.monsters],
            "warnings": [mismatch.as_json() for mismatch in encounter.mismatches()],
        }


class SharePool(sdk.Command):
    """Share the party's health pool among the monsters, as their full HP."""

    label = "sharing the health pool"
    type: Literal["share_pool"] = "share_pool"
    shares: Shares = Field(default_factory=dict)

    def perform(self, draft: Draft) -> sdk.Json:
        encounter = Encounter(draft.known())
        shares = encounter.shares(self.shares)
        if reason := encounter.why_not(shares):
            raise Refusal("invalid", reason)
        draft.put(*(draft.token(token).but(hp=hp, max_hp=hp) for token, hp in shares.items()))
        among = sdk.count_of(len(shares), "monster")
        draft.tell(f"{sum(shares.values())} HP shared among {among}", kind="notice", to=sdk.GM)
        return {"pool": encounter.pool, "shares": shares}
