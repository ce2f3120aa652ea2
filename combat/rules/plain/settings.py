"""What the GM makes of the table: its bars and counters, its conditions and its rolls."""

from typing import Annotated, Literal, Self

from pydantic import Field, ModelWrapValidatorHandler, model_validator

from combat.sdk import CONDITIONS, Model, Name, Table, Whole
from combat.sdk.dice import DiceText
from combat.sdk.sheets import NoRepeats, Numbered, labelled, shown

Amount = Annotated[Whole, Field(ge=-1_000_000, le=1_000_000)]
Most = Annotated[Whole, Field(ge=1, le=1_000_000)]
_Key = Annotated[Whole, Field(ge=0, le=10**9)]
Colour = Literal["blue", "green", "gold", "purple", "red", "grey"]

COLOURS: dict[Colour, str] = {
    "blue": "#6ea8fe",
    "green": "#5fc98a",
    "gold": "#f5b942",
    "purple": "#b794f6",
    "red": "#f07167",
    "grey": "#aab2c0",
}


class SavedRoll(Model):
    name: Name = "New roll"
    dice: DiceText = Field("1d20", json_schema_extra={"format": "dice", "brief": "{}"})
    private: bool = shown(False, "Only the roller and the GM see it")


Rolls = Annotated[tuple[SavedRoll, ...], Numbered]


class Tracked(Model):
    """A bar or a counter that every creature has."""

    name: Name = "New bar"
    kind: Literal["bar", "counter"] = labelled(
        "bar", "It is", bar="a bar, with a maximum", counter="a counter"
    )
    most: Most = shown(10, "Usual maximum", when={"kind": ["bar"]})
    starts: Literal["full", "empty"] = shown("full", "It starts", when={"kind": ["bar"]})
    colour: Colour | None = None  # by default, each has the next
    key: _Key = shown(0, "Key", readOnly=True)  # which outlasts a change of name


class Settings(Model):
    initiative: DiceText | None = Field("1d20", title="Initiative roll (blank: it is typed)")
    save: DiceText = Field("1d20", title="Save against an area")
    fall: DiceText | None = Field("1d6", title="Damage for each 10 ft fallen (blank: none)")
    gauges: Annotated[tuple[Tracked, ...], Numbered] = shown(
        (), "Bars and counters", most=8, opens=True
    )
    rolls: Rolls = shown((), "Rolls that every token has", most=12, opens=True)
    conditions: Annotated[tuple[Name, ...], NoRepeats] = shown(
        CONDITIONS, "Conditions to suggest", most=60, member="Condition"
    )
    last_key: _Key = shown(0, "Last key", readOnly=True)

    @model_validator(mode="wrap")
    @classmethod
    def _with_keys(cls, given: object, read: ModelWrapValidatorHandler[Self]) -> Self:
        """A key is never used twice, or a new bar would take over a removed one's numbers."""
        settings, keys, keyed = read(given), {0}, []
        last = max([settings.last_key, *(each.key for each in settings.gauges)])
        for each in settings.gauges:
            last += each.key in keys
            keyed.append(each.but(key=last) if each.key in keys else each)
            keys.add(keyed[-1].key)
        return read(dict(settings) | {"gauges": keyed, "last_key": last})


def settings_of(table: Table) -> Settings:
    return Settings.recall(table.settings)
