"""A creature's numbers. A token stores only those that differ from what its sheet refers to."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SerializerFunctionWrapHandler, model_serializer

from combat.rules.fifth.blocks.features import Cost, Count, Feature, Limit, SpellLevel, Text
from combat.rules.fifth.blocks.formulas import Block
from combat.rules.fifth.blocks.modifiers import Feet
from combat.rules.fifth.blocks.terms import (
    Ability,
    ConditionName,
    CreatureType,
    DamageType,
    Skill,
    Tested,
)
from combat.sdk import Flag, Json, Model, Name, Whole
from combat.sdk.sheets import Numbered, as_lower

MAX_FEATURES = 100
MAX_SPELLS = 400

Score = Annotated[Whole, Field(ge=1, le=30)]
Bonus = Annotated[Whole, Field(ge=-30, le=60)]
Small = Annotated[Whole, Field(ge=0, le=100)]
Many = Annotated[Whole, Field(ge=0, le=1_000_000_000)]
DamageTypes = Annotated[
    tuple[Annotated[DamageType, BeforeValidator(as_lower)], ...], Field(max_length=26)
]
Manner = Literal["ask", "always", "never"]
HeroClass = Literal[
    "barbarian",
    "bard",
    "cleric",
    "druid",
    "fighter",
    "monk",
    "paladin",
    "ranger",
    "rogue",
    "sorcerer",
    "warlock",
    "wizard",
]


class Pool(Limit):
    """A counted resource, which features may share."""

    name: Name


class Casting(Model):
    ability: Ability = "int"
    dc: Small | None = Field(None, description="By default, 8+mod+pb.")
    attack: Bonus | None = Field(None, description="By default, mod+pb.")
    level: Small | None = Field(None, description="For cantrips. By default, the sheet's.")
    slots: Annotated[tuple[Small, ...], Field(max_length=9)] = Field((), description="From 1st.")
    pact: Flag = Field(False, description="Its slots come back at a short rest.")

    @model_serializer(mode="wrap")
    def _as_given(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]  # noqa: ANN202
        """Even a default, since each field that is given is laid over its class's."""
        return {name: value for name, value in dump(self).items() if name in self.model_fields_set}


class Prepared(Block):
    """One of the compendium's spells, and how this creature casts it."""

    name: Name
    label: Name | None = Field(None, title="Listed as", description="Left empty, the spell’s name.")
    level: SpellLevel | None = Field(None, title="Always cast at level")
    free: Flag = Field(False, title="It takes no slot")
    dc: Small | None = Field(None, title="Save DC", description="Left empty, the sheet’s.")
    attack: Bonus | None = Field(None, title="To hit", description="Left empty, the sheet’s.")
    cost: Cost | None = Field(None, title="It takes")
    limit: Limit | None = Field(None, title="Limited uses")
    spends: Name | None = Field(
        None,
        title="It spends this resource",
        description="The name of one of the sheet’s counted resources.",
    )
    price: Count = Field(1, title="How much it spends")


class Item(Block):
    name: Name
    count: Many = 1
    note: Text = ""


# Of these, a sheet's own entries are laid over those that it refers to. So are those of
# `casting`, and features and pools by name. Any other field is whole.
MERGED_BY_KEY = ("abilities", "saves", "skills", "speeds", "senses", "manners")


class Sheet(Model):
    creature: Name | None = Field(None, description="Of the bestiary.")
    hero_class: Annotated[HeroClass, BeforeValidator(as_lower)] | None = None
    level: Annotated[Whole, Field(ge=0, le=20)] = Field(0, description="A monster has none.")

    type: Annotated[CreatureType, BeforeValidator(as_lower)] = "humanoid"
    about: Text = Field("", description="Subtype, species or alignment.")
    challenge: Annotated[str, Field(pattern=r"^(?:[0-9]{1,2}|1/[248])$")] | None = None
    xp: Many = Field(0, title="XP")
    ac: Small = 10
    hit_dice: Annotated[str, Field(max_length=40)] = ""  # as printed, of a monster
    hit_die: Literal[4, 6, 8, 10, 12, 20] = 8
    speeds: dict[Literal["walk", "fly", "swim", "climb", "burrow"], Feet] = Field(
        default_factory=dict
    )
    hovers: Flag = False
    senses: dict[Literal["darkvision", "blindsight", "tremorsense", "truesight"], Feet] = Field(
        default_factory=dict
    )
    languages: Text = ""

    abilities: dict[Ability, Score] = Field(default_factory=dict)
    proficiency: Small = 2
    proficient: Annotated[tuple[Ability | Skill, ...], Field(max_length=24)] = Field(
        (), description="Saves, by their abilities, and skills."
    )
    expert: Annotated[tuple[Skill, ...], Field(max_length=18)] = ()
    saves: dict[Ability, Bonus] = Field(default_factory=dict, description="Whole bonuses.")
    skills: dict[Tested, Bonus] = Field(default_factory=dict, description="Whole bonuses.")

    resistances: DamageTypes = ()
    immunities: DamageTypes = ()
    vulnerabilities: DamageTypes = ()
    immune_to: Annotated[tuple[ConditionName, ...], Field(max_length=15)] = ()

    attacks: Annotated[Whole, Field(ge=1, le=20)] = Field(1, description="In one Attack action.")
    legendary: Small = Field(0, description="Legendary actions in a round.")
    features: Annotated[tuple[Feature, ...], Field(max_length=MAX_FEATURES), Numbered] = Field(
        (), description="One with the name of one that the sheet refers to takes its place."
    )
    without: Annotated[tuple[Name, ...], Field(max_length=MAX_FEATURES)] = Field(
        (), description="Features that the sheet refers to, and this creature lacks."
    )
    pools: Annotated[tuple[Pool, ...], Field(max_length=40), Numbered] = ()
    casting: Casting = Casting()
    spells: Annotated[tuple[Prepared, ...], Field(max_length=MAX_SPELLS)] = ()
    manners: Annotated[dict[Name, Manner], Field(max_length=MAX_FEATURES)] = Field(
        default_factory=dict, description="By a reaction's or a rider's name. By default, ask."
    )

    inventory: Annotated[tuple[Item, ...], Field(max_length=200)] = ()
    coins: dict[Literal["pp", "gp", "ep", "sp", "cp"], Many] = Field(default_factory=dict)

    def as_json(self) -> Json:
        """Only what was given, since the rest follows what it refers to."""
        return self.model_dump(mode="json", include=self.model_fields_set)

    def score(self, ability: Ability) -> int:
        return self.abilities.get(ability, 10)

    def modifier(self, ability: Ability) -> int:
        return self.score(ability) // 2 - 5
