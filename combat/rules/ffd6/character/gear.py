"""Things that are wielded, worn or carried, and the things that a fighter can do."""

from fractions import Fraction
from math import floor
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from combat.sdk import Flag, Json, Model, Name, Number, Whole, tidy
from combat.sdk.sheets import NoRepeats, as_lower, labelled, shown

ELEMENTS = ("fire", "ice", "lightning", "water", "earth", "wind", "holy", "shadow", "bio")
STATUSES = ("Stop", "Seal", "Haste", "Protect", "Shell", "Armor Break", "Speed Break", "Prone")
SKILLS = ("Escape", "Acting", "Awareness", "Healing", "Riding", "Stealth")

_SAME = {"armor": "armour", "m.arm": "marm", "unusual_defence": "unusual_defense"}
_ELEMENT_HINTS: Json = {"hints": [*ELEMENTS]}
_ELEMENT_NAMES = {
    **{"flame": "fire", "cold": "ice", "frost": "ice", "thunder": "lightning", "air": "wind"},
    **{"light": "holy", "dark": "shadow", "darkness": "shadow", "poison": "bio"},
}


def as_key(value: Any) -> Any:
    """ "Unusual Defense" is `unusual_defense`."""
    if not isinstance(value, str):
        return value
    key = "_".join(value.lower().replace("-", " ").split())
    return _SAME.get(key, key)


def _as_band(value: Any) -> Any:
    key = as_key(value)
    return {"thrown": "medium", "ranged": "long"}.get(key, key) if isinstance(key, str) else key


def _as_element(value: Any) -> Any:
    word = as_lower(value)
    return _ELEMENT_NAMES.get(word, word) if isinstance(word, str) else word


Loosely = BeforeValidator(as_key)
Element = Annotated[Name, BeforeValidator(_as_element), Field(json_schema_extra=_ELEMENT_HINTS)]
Band = Annotated[Literal["short", "medium", "long"], BeforeValidator(_as_band)]
Speed = Annotated[Literal["instant", "standard", "slow"], Loosely]
Armour = Annotated[Literal["arm", "marm", "nothing"], Loosely]
Kind = Annotated[Literal["weapon", "shield", "armour", "accessory"], Loosely]
Effect = Annotated[Literal["damage", "healing", "none", "escape"], Loosely]
Turns = Annotated[Whole, Field(ge=1, le=1000)]
Score = Annotated[Whole, Field(ge=-1000, le=1000)]
Amount = Annotated[Whole, Field(ge=0, le=100_000)]
Multiplier = Annotated[Number, Field(ge=0, le=100)]
ItemProperty = Annotated[Literal["indestructible", "broken", "enhanced"], Loosely]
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
    Loosely,
]

BANDS = ("short", "medium", "long")
ARMOURS = {"arm": "ARM", "marm": "M.ARM", "nothing": "nothing"}

_EFFECTS = {"none": "status, knockback", "escape": "escape, no roll"}

# Which fields of a form matter depends on others.
_WEAPONS = {"kind": ["weapon"]}
_WORN = {"kind": ["shield", "armour", "accessory"]}
_AMOUNT = {"effect": ["damage", "healing"]}
_DAMAGE = {"effect": ["damage"]}
_STRIKES = {"effect": ["damage", "healing", "none"]}
_WEAR = "Sundering and throwing"


def _as_read(element: str | None) -> list[str]:
    return [element + ", an element of your own" * (element not in ELEMENTS)] if element else []


class Item(Model):
    name: Name = "New item"
    kind: Kind = "armour"
    multiplier: Multiplier = shown(1, "PWR ×", when=_WEAPONS)
    element: Element | None = shown(None, "Element", when=_WEAPONS)
    range: Band = shown(
        "short", "Range", when=_WEAPONS, labels={"medium": "medium: thrown", "long": "long: ranged"}
    )
    knockback: Band | None = shown(None, "Knockback", when=_WEAPONS)
    arm: Score = shown(0, "Adds ARM", when=_WORN, brief="{:+} ARM")
    marm: Score = shown(0, "Adds M.ARM", when=_WORN, brief="{:+} M.ARM")
    tier: Annotated[Whole, Field(ge=1, le=20)] = 2
    properties: Annotated[tuple[ItemProperty, ...], Field(max_length=40), NoRepeats] = ()
    material: Score = shown(9, "Force to sunder it", section=_WEAR)
    heft: Score = shown(
        9, "Finesse to throw it: 9, 11 or 14", section=_WEAR, when={"kind": ["weapon", "shield"]}
    )
    tiers_lost: Annotated[Whole, Field(ge=0, le=20)] = shown(
        0, "Tiers lost", section=_WEAR, brief="sundered {}"
    )
    until_repaired: Flag = shown(
        False, "They stay lost until it is repaired", section=_WEAR, when={"tiers_lost": True}
    )

    @property
    def broken(self) -> bool:
        return "broken" in self.properties or self.tiers_lost * 2 > self.tier

    @property
    def as_it_is(self) -> "Item":
        """Each lost tier takes its share of the numbers. Broken, it adds nothing."""
        if not (self.tiers_lost or self.broken):
            return self
        lost = min(self.tiers_lost, self.tier // 2)
        left = Fraction(self.tier - lost, self.tier)
        multiplier = round(self.multiplier * left, 2)
        if self.broken:
            return Item(name=self.name, kind=self.kind, multiplier=min(1, multiplier))
        arm, marm = (min(n, floor(n * left)) for n in (self.arm, self.marm))
        return self.but(multiplier=multiplier, tiers_lost=0, arm=arm, marm=marm)

    @property
    def numbers(self) -> str:
        """Those that a lost tier changes, as they are."""
        now = self.as_it_is
        parts = [
            f"PWR × {tidy(now.multiplier)}" if self.kind == "weapon" else "",
            f"{now.arm:+} ARM" if self.arm else "",
            f"{now.marm:+} M.ARM" if self.marm else "",
        ]
        return ", ".join(filter(None, parts))

    @property
    def briefs(self) -> list[str]:
        worn = [f"now {self.numbers}"] if self.tiers_lost and self.numbers else []
        return [*_as_read(self.element), *(["Broken"] if self.broken else worn)]

    @property
    def held(self) -> bool:
        return self.kind in ("weapon", "shield")


class Weapon(Item):
    name: Name = "Weapon"
    kind: Kind = shown("weapon", "Kind", readOnly=True)


class Power(Model):
    """A spell. The other kinds differ in their defaults."""

    name: Name = "New spell"
    speed: Speed = "slow"
    target: Annotated[Literal["self", "single", "group", "local"], Loosely] = "single"
    range: Band = shown("medium", "Range", when={"target": ["single", "group", "local"]})
    mp: Amount = shown(0, "MP cost", brief="{} MP")
    effect: Effect = labelled("damage", "Effect", **_EFFECTS)
    multiplier: Multiplier = shown(1, "PWR ×", when=_AMOUNT)
    bonus: Amount = shown(0, "Plus", when=_AMOUNT)
    dice: Flag = shown(True, "Plus the 2d6", when=_AMOUNT)
    element: Element | None = shown(None, "Element", when={"effect": ["damage", "none"]})
    against: Armour = shown("marm", "Against", labels=ARMOURS, when=_DAMAGE)
    to_hit: Flag = shown(False, "Rolls to hit", when=_STRIKES)
    enhanced: Flag = shown(False, "Enhanced: a third die", when=_STRIKES)
    status: Name | None = shown(None, "Status", when=_STRIKES, conditions=True)
    rounds: Turns | None = shown(None, "It lasts (turns)", when={"status": True})
    knockback: Band | None = shown(None, "Knockback", when={"effect": ["damage", "none"]})
    ignores_cover: Flag = shown(False, "Ignores cover", when=_STRIKES)

    @property
    def briefs(self) -> list[str]:
        built_in = (self.status or "").title() in STATUSES
        status = [self.status + ", a status of your own" * (not built_in)] if self.status else []
        return [*_as_read(self.element), *status]

    @property
    def hostile(self) -> bool:
        return self.effect == "damage" or self.knockback is not None or self.to_hit


class Ability(Power):
    name: Name = "New ability"
    speed: Speed = "standard"
    range: Band = "short"
    against: Armour = shown("arm", "Against", labels=ARMOURS, when=_DAMAGE)
    to_hit: Flag = Field(True, title="Rolls to hit")
    combat_ability: CombatAbility | None = Field(None, title="Counts as the combat ability")


class LimitBreak(Power):
    name: Name = "Limit Break"
    speed: Speed = "instant"
    multiplier: Multiplier = shown(2, "PWR ×", when=_AMOUNT)
    against: Armour = shown("arm", "Against", labels=ARMOURS, when=_DAMAGE)


class Consumable(Power):
    name: Name = "Potion"
    speed: Speed = "standard"
    range: Band = "short"
    effect: Effect = labelled("healing", "Effect", **_EFFECTS)
    multiplier: Multiplier = shown(0, "PWR ×", when=_AMOUNT)
    bonus: Amount = shown(25, "Plus", when=_AMOUNT)
    dice: Flag = shown(False, "Plus the 2d6", when=_AMOUNT)
    count: Annotated[Whole, Field(ge=0, le=999)] = shown(1, "How many", brief="{} left")
