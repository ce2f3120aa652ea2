"""What a token can use beside its weapon: attack skills, spells, items, stones and specials."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from combat.sdk import Flag, Model, Name, Whole
from combat.sdk.dice import AmountText
from combat.sdk.sheets import as_lower, shown

DAMAGE_TYPES = ("physical", "magus", "poison")
TIER_NAMES = {
    "fire": ("Fire", "Fira", "Firaga"),
    "water": ("Water", "Watera", "Waterga"),
    "thunder": ("Thunder", "Thundara", "Thundaga"),
    "blizzard": ("Blizzard", "Blizzara", "Blizzaga"),
    "light": ("Lles", "Llesra", "Llesga"),
    "arcanum": ("Curr", "Curra", "Curraga"),
    "cure": ("Cure", "Cura", "Curaga"),
}
_TIERS_BY_NAME = {
    name.lower(): {"spell": spell, "tier": tier}
    for spell, names in TIER_NAMES.items()
    for tier, name in enumerate(names, 1)
}
_OTHER = "Other effects"
_TYPE_KEYS = {"phys": "physical", "magic": "magus", "magical": "magus"}


def _as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


def as_type(value: Any) -> Any:
    key = as_lower(value)
    return _TYPE_KEYS.get(key, key) if isinstance(key, str) else key


def respelled(given: Any, sole: str | None = None, spellings: Mapping[str, str] = {}) -> Any:
    """Fields as people write them. A bare word stands for the `sole` field."""
    if isinstance(given, dict):
        return {spellings.get(name, name): each for name, each in given.items()}
    return {sole: given} if sole and isinstance(given, str) else given


Dice = Annotated[AmountText, BeforeValidator(_as_text)]
DamageType = Annotated[
    Name, BeforeValidator(as_type), Field(json_schema_extra={"hints": [*DAMAGE_TYPES]})
]
Amount = Annotated[Whole, Field(ge=0, le=1_000_000)]
Reach = Annotated[Whole, Field(ge=1, le=60)]
Radius = Annotated[Whole, Field(ge=0, le=12)]
BaseSpell = Annotated[
    Literal["fire", "water", "thunder", "blizzard", "light", "arcanum", "cure"],
    BeforeValidator(as_lower),
]
StoneKind = Annotated[Literal["health", "mana", "rez"], BeforeValidator(as_lower)]


class Power(Model):
    """One that deals damage is an attack on the foe. Any other is used on whom its user names."""

    name: Name = shown("Special", "Name")
    damage: Dice | None = shown(None, "Damage", brief="{}")
    damage_type: DamageType = shown("physical", "Type", when={"damage": True})
    heals: Dice | None = shown(None, "Heals", brief="heals {}")
    restores: Amount = shown(0, "Restores mana", brief="restores {} mana", section=_OTHER)
    reach: Reach | None = shown(None, "Reach, if not the weapon’s")
    radius: Radius = shown(0, "Radius (cells)", brief="radius {}")
    inflicts: Name | None = shown(None, "Condition", conditions=True, brief="{}", section=_OTHER)
    turns: Annotated[Whole, Field(ge=1, le=1000)] = shown(
        1, "For (turns)", when={"inflicts": True}, section=_OTHER
    )
    one_turn: Flag = shown(False, "1trn: takes the whole turn")
    safe: Flag = shown(False, "Safe from being hit meanwhile", when={"one_turn": True})
    ignores_cover: Flag = shown(False, "Ignores cover", section=_OTHER)
    note: Name | None = shown(None, "What it does, in words", section=_OTHER)

    @model_validator(mode="before")
    @classmethod
    def _as_the_rules_spell_it(cls, given: Any) -> Any:
        return respelled(given, "name", {"1trn": "one_turn", "type": "damage_type"})

    @property
    def briefs(self) -> list[str]:
        own = self.damage and self.damage_type not in DAMAGE_TYPES
        briefs = ["1trn, safe" if self.safe else "1trn"] if self.one_turn else []
        return [f"of its own type, {self.damage_type}"] * bool(own) + briefs


class Skill(Power):
    name: Name = shown("Skill", "Name")
    mana: Amount = shown(0, "Costs mana", brief="{} mana")


class Item(Power):
    name: Name = shown("Item", "Name")
    count: Annotated[Whole, Field(ge=0, le=999)] = shown(1, "How many", brief="×{}")


class Special(Power):
    lasting: Flag = shown(False, "Keep it when the fight ends")


class Spell(Model):
    """A base spell. Its numbers are the sheet's, since the source publishes none."""

    spell: BaseSpell = shown(
        "fire", "Spell", labels={"light": "light (Lles)", "arcanum": "arcanum (Curr)"}
    )
    tier: Annotated[Whole, Field(ge=1, le=20)] = shown(1, "Tier")
    called: Name | None = shown(None, "Its name past tier 3", when={"tier": [*range(4, 21)]})
    power: Dice = shown("2d6", "Damage or healing", brief="{}")
    mana: Amount = shown(5, "Costs mana", brief="{} mana")
    reach: Reach = shown(6, "Reach (cells)")
    radius: Radius = shown(0, "Radius (cells)", brief="radius {}")
    damage_type: DamageType = shown(
        "magus", "Type", when={"spell": [each for each in TIER_NAMES if each != "cure"]}
    )
    safe: Flag = shown(False, "Safe from being hit meanwhile")
    ignores_cover: Flag = shown(False, "Ignores cover")

    @model_validator(mode="before")
    @classmethod
    def _from_a_tiers_name(cls, given: Any) -> Any:
        named = "called" if isinstance(given, dict) and "spell" in given else "spell"
        fields = respelled(given, "spell", {"name": named, "damage": "power", "heals": "power"})
        name = as_lower(fields.get("spell")) if isinstance(fields, dict) else None
        if isinstance(name, str) and (known := _TIERS_BY_NAME.get(name)):
            return known | fields | {"spell": known["spell"]}
        return fields

    @property
    def name(self) -> str:
        names = TIER_NAMES[self.spell]
        usual = names[self.tier - 1] if self.tier <= len(names) else f"{names[0]} tier {self.tier}"
        return self.called or usual

    @property
    def skill(self) -> Skill:
        effect = {"heals" if self.spell == "cure" else "damage": self.power}
        numbers = self.model_dump(
            include={"mana", "reach", "radius", "damage_type", "safe", "ignores_cover"}
        )
        return Skill.read(numbers | effect | {"name": self.name, "one_turn": True})


class Stone(Model):
    kind: StoneKind = shown("health", "Enchantment")
    spent: Flag = shown(False, "Spent", brief="spent")

    @model_validator(mode="before")
    @classmethod
    def _from_its_kind(cls, given: Any) -> Any:
        return respelled(given, "kind")

    @property
    def name(self) -> str:
        return f"{self.kind.capitalize()} stone"
