"""What a lasting area does, and the usual kinds."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from combat.dice.bounds import bounds
from combat.dice.fields import AmountText
from combat.dice.notation import parse
from combat.mat.board.terrain import Stature
from combat.mat.targeting.shapes import Shape
from combat.model import Flag, Id, Model, Name, Whole

Trigger = Literal["appear", "enter", "turn_start", "turn_end"]
AreaLook = Literal["fire", "web", "fog", "ice", "thorns", "holy", "dark"]
Rounds = Annotated[Whole, Field(ge=1, le=1000)]

MAX_COST = 10
MAX_SPARED = 50


def _as_text(damage: object) -> object:
    return str(damage) if type(damage) is int else damage


def _can_hurt(damage: str) -> str:
    if bounds(parse(damage).term)[1] < 1:
        raise ValueError("this never comes to 1 or more")
    return damage


_NoRepeats = AfterValidator(lambda items: tuple(dict.fromkeys(items)))


class Save(Model):
    """What it rolls is for the rule set to say. A success always keeps off the condition."""

    check: Name | None = Field(None, description="One of the rule set's. Left out, its first.")
    difficulty: Annotated[Whole, Field(ge=1, le=1000)] | None = Field(
        None, description="Left out, the rule set's usual."
    )
    success: Literal["halves", "negates"] = "halves"


class Effect(Model):
    cost: Annotated[Whole, Field(ge=0, le=MAX_COST)] = Field(
        0, description="Move points added to each step into it."
    )
    damage: Annotated[AmountText, BeforeValidator(_as_text), AfterValidator(_can_hurt)] | None = (
        None
    )
    damage_type: Name | None = None
    condition: Name | None = None
    condition_rounds: Rounds | None = Field(
        None, description="Left out, it lasts until its bearer leaves the area, or saves."
    )
    holds: Flag = Field(False, description="The condition keeps its bearer from walking.")
    save: Save | None = None
    on: Annotated[tuple[Trigger, ...], Field(max_length=8), _NoRepeats] = Field(
        ("enter", "turn_start"), description="When it deals its damage and gives its condition."
    )
    blocks_sight: Flag = False
    light: Literal["light", "darkness"] | None = None
    depth_ft: Stature | None = Field(
        None, description="It lies on the ground, this deep. Left out, it fills its shape."
    )
    spares_allies: Flag = Field(False, description="Those on its maker's side.")
    spares: Annotated[tuple[Id, ...], Field(max_length=MAX_SPARED), _NoRepeats] = ()
    rounds: Rounds | None = Field(None, description="Left out, it lasts until it is ended.")
    ends_with_source: Flag = Field(False, description="When its maker is down or gone.")
    look: AreaLook | None = None

    @model_validator(mode="after")
    def _nothing_is_idle(self) -> Self:
        needs = {
            "a damage type needs damage": self.damage_type and not self.damage,
            "a save needs damage or a condition": self.save and not self.harms,
            "holding needs a condition": self.holds and not self.condition,
            "a condition’s rounds need a condition": self.condition_rounds and not self.condition,
            "damage or a condition needs a moment to act on": self.harms and not self.on,
        }
        if lacking := next((text for text, applies in needs.items() if applies), None):
            raise ValueError(lacking)
        return self

    @property
    def harms(self) -> bool:
        return bool(self.damage or self.condition)

    @property
    def obscures(self) -> bool:
        return self.blocks_sight or self.light == "darkness"


class ReadyArea(NamedTuple):
    title: str
    effect: Effect
    radius_ft: int
    shape: Shape = "burst"
    follows: bool = False


AREA_KINDS: dict[str, ReadyArea] = {
    "fire": ReadyArea(
        "Fire", Effect(damage="2d6", damage_type="fire", light="light", depth_ft=10, look="fire"), 5
    ),
    "web": ReadyArea(
        "Web",
        Effect(
            cost=1,
            condition="Restrained",
            holds=True,
            save=Save(success="negates"),
            rounds=10,
            look="web",
        ),
        20,
        "cube",
    ),
    "fog": ReadyArea("Fog", Effect(blocks_sight=True, rounds=10, look="fog"), 20),
    "ice": ReadyArea(
        "Ice",
        Effect(
            cost=1,
            condition="Prone",
            condition_rounds=1,
            save=Save(success="negates"),
            on=("enter",),
            depth_ft=5,
            look="ice",
        ),
        15,
    ),
    "thorns": ReadyArea(
        "Thorns", Effect(cost=1, damage="2d4", on=("enter",), depth_ft=5, look="thorns"), 15
    ),
    "darkness": ReadyArea("Darkness", Effect(light="darkness", rounds=10, look="dark"), 15),
    "aura": ReadyArea(
        "Aura",
        Effect(
            damage="2d8",
            save=Save(),
            on=("enter", "turn_end"),
            spares_allies=True,
            rounds=10,
            ends_with_source=True,
            look="holy",
        ),
        15,
        follows=True,
    ),
}
