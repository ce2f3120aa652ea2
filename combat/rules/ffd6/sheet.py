"""A token's numbers. Each has a default, so a token needs only a name."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Protocol, TypeVar

from pydantic import BeforeValidator, Field

from combat.model import Model, Name, Whole
from combat.rules.ffd6.gear import (
    STATUSES,
    Ability,
    Amount,
    CombatAbility,
    Consumable,
    Element,
    Item,
    LimitBreak,
    Power,
    Score,
    Weapon,
    as_key,
)

MOST = 40

Affinity = Annotated[
    Literal["weakness", "vulnerable", "resistance", "immunity", "absorb"], BeforeValidator(as_key)
]
Property = Annotated[
    Literal[
        "large", "not_large", "flying", "swarm", "unusual_defense", "notorious", "boss", "rider"
    ],
    BeforeValidator(as_key),
]


class Skill(Model):
    name: Name = "Escape"
    rating: Score = 0


def _as_skills(value: Any) -> Any:
    """`{"escape": 2}` is as good as a list."""
    if isinstance(value, dict):
        return [{"name": name, "rating": rating} for name, rating in value.items()]
    return value


def _under(section: str, default: object, title: str, **extra: Any) -> Any:
    most = {"max_length": MOST} if isinstance(default, tuple | dict) else {}
    return Field(default, title=title, json_schema_extra={"section": section, **extra}, **most)  # type: ignore[call-overload]


class Sheet(Model):
    pwr: Amount = Field(5, title="PWR")
    acc: Score = Field(0, title="ACC")
    avd: Score = Field(7, title="AVD")
    arm: Amount = Field(0, title="ARM")
    marm: Amount = Field(0, title="M.ARM")
    mp: Amount = Field(0, title="MP")
    force: Score = 0
    finesse: Score = 0
    destiny: Amount = 0
    level: Annotated[Whole, Field(ge=1, le=99)] = 1
    crit_from: Annotated[Whole, Field(ge=2, le=12)] = Field(12, title="Critical from")

    weapon: Weapon | None = _under("Gear", Weapon(), "Weapon")
    equipment: tuple[Item, ...] = _under("Gear", (), "Worn")
    inventory: tuple[Item, ...] = _under("Gear", (), "Carried")
    items: tuple[Consumable, ...] = _under("Gear", (), "Items")

    spells: tuple[Power, ...] = _under("Magic and abilities", (), "Spells")
    abilities: tuple[Ability, ...] = _under("Magic and abilities", (), "Abilities")
    limit_break: LimitBreak | None = _under("Magic and abilities", None, "Limit Break")
    skills: Annotated[tuple[Skill, ...], BeforeValidator(_as_skills)] = _under(
        "Magic and abilities", (), "Skills"
    )

    affinities: dict[Element, Affinity] = _under("Nature", {}, "Affinities")
    properties: tuple[Property, ...] = _under(
        "Nature", (), "Properties", labels={"not_large": "not large, whatever its size"}
    )
    combat_abilities: tuple[CombatAbility, ...] = _under("Nature", (), "Combat abilities")
    statuses: tuple[Name, ...] = _under("Nature", (), "Always has", hints=[*STATUSES])

    @property
    def worn(self) -> tuple[Item, ...]:
        return (*([self.weapon] if self.weapon else []), *self.equipment)


class _Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=_Named)


def named(entries: Iterable[T], name: str | None) -> T | None:
    return next((each for each in entries if each.name.casefold() == (name or "").casefold()), None)
