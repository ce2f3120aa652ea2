"""Things that are wielded, worn or carried, and the things that a fighter can do."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from combat.model import Flag, Model, Name, Number, Whole

ELEMENTS = ("fire", "ice", "lightning", "water", "earth", "wind", "holy", "shadow", "bio")
STATUSES = ("Stop", "Seal", "Haste", "Protect", "Shell", "Armor Break", "Speed Break", "Prone")


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def as_key(value: Any) -> Any:
    """ "Unusual Defense" is `unusual_defense`."""
    return "_".join(value.lower().split()) if isinstance(value, str) else value


def _as_band(value: Any) -> Any:
    key = as_key(value)
    return {"thrown": "medium", "ranged": "long"}.get(key, key) if isinstance(key, str) else key


def labelled(default: object, title: str, **labels: str) -> Any:
    return Field(default, title=title, json_schema_extra={"labels": dict(labels)})


Element = Annotated[Name, BeforeValidator(_lower), Field(json_schema_extra={"hints": [*ELEMENTS]})]
Band = Annotated[Literal["short", "medium", "long"], BeforeValidator(_as_band)]
Speed = Literal["instant", "standard", "slow"]
Armour = Literal["arm", "marm", "nothing"]
Score = Annotated[Whole, Field(ge=-1000, le=1000)]
Amount = Annotated[Whole, Field(ge=0, le=100_000)]
Multiplier = Annotated[Number, Field(ge=0, le=100)]
ItemProperty = Annotated[Literal["indestructible", "broken", "enhanced"], BeforeValidator(as_key)]
CombatAbility = Annotated[
    Literal[
        "counterattack",
        "magical_counterattack",
        "final_attack",
        "status_touch",
        "call_for_help",
        "inhale",
        "call_minions",
        "multiweapon",
        "flawless_spell",
        "item_use",
        "submerge",
        "combination_attack",
        "job_ability",
    ],
    BeforeValidator(as_key),
]

BANDS = ("short", "medium", "long")
ARMOURS = {"arm": "ARM", "marm": "M.ARM", "nothing": "nothing"}


class Item(Model):
    name: Name = "New item"
    kind: Literal["weapon", "shield", "armour", "accessory"] = "armour"
    multiplier: Multiplier = Field(1, title="PWR ×")
    element: Element | None = None
    range: Band = labelled("short", "Range", medium="medium: thrown", long="long: ranged")
    knockback: Band | None = None
    arm: Score = Field(0, title="Adds ARM")
    marm: Score = Field(0, title="Adds M.ARM")
    tier: Annotated[Whole, Field(ge=1, le=20)] = 2
    properties: tuple[ItemProperty, ...] = Field((), max_length=3)
    material: Score = Field(9, title="Force to sunder it")
    heft: Score = Field(9, title="Finesse to throw it: 9, 11 or 14")
    tiers_lost: Annotated[Whole, Field(ge=0, le=20)] = Field(0, title="Tiers lost")
    until_repaired: Flag = Field(False, title="They stay lost until it is repaired")

    @property
    def broken(self) -> bool:
        return "broken" in self.properties or self.tiers_lost * 2 > self.tier

    @property
    def held(self) -> bool:
        return self.kind in ("weapon", "shield")


class Weapon(Item):
    name: Name = "Weapon"
    kind: Literal["weapon", "shield", "armour", "accessory"] = "weapon"


class Power(Model):
    """A spell. The other kinds differ in their defaults."""

    name: Name = "New spell"
    speed: Speed = "slow"
    target: Literal["self", "single", "group", "local"] = "single"
    range: Band = "medium"
    mp: Amount = Field(0, title="MP")
    effect: Literal["damage", "healing", "none", "escape"] = labelled(
        "damage", "Effect", none="only its status or knockback", escape="escape, with no roll"
    )
    multiplier: Multiplier = Field(1, title="PWR ×")
    bonus: Amount = Field(0, title="Plus")
    dice: Flag = Field(True, title="Plus the 2d6")
    element: Element | None = None
    against: Armour = labelled("marm", "Against", **ARMOURS)
    to_hit: Flag = Field(False, title="Rolls to hit")
    enhanced: Flag = Field(False, title="Enhanced: a third die")
    status: Annotated[Name, Field(json_schema_extra={"hints": [*STATUSES]})] | None = None
    rounds: Annotated[Whole, Field(ge=1, le=1000)] | None = Field(None, title="It lasts (turns)")
    knockback: Band | None = None

    @property
    def hostile(self) -> bool:
        return self.effect == "damage" or self.knockback is not None or self.to_hit


class Ability(Power):
    name: Name = "New ability"
    speed: Speed = "standard"
    range: Band = "short"
    against: Armour = labelled("arm", "Against", **ARMOURS)
    to_hit: Flag = Field(True, title="Rolls to hit")
    combat_ability: CombatAbility | None = Field(None, title="It is the combat ability")


class LimitBreak(Power):
    name: Name = "Limit Break"
    speed: Speed = "instant"
    multiplier: Multiplier = Field(2, title="PWR ×")
    against: Armour = labelled("arm", "Against", **ARMOURS)


class Consumable(Power):
    name: Name = "Potion"
    speed: Speed = "standard"
    range: Band = "short"
    effect: Literal["damage", "healing", "none", "escape"] = labelled(
        "healing", "Effect", none="only its status or knockback", escape="escape, with no roll"
    )
    multiplier: Multiplier = Field(0, title="PWR ×")
    bonus: Amount = Field(25, title="Plus")
    dice: Flag = Field(False, title="Plus the 2d6")
    count: Annotated[Whole, Field(ge=0, le=999)] = Field(1, title="How many")
