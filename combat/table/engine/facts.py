"""A sheet in terms that no rule set owns, so that a creature can go from one to another."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field, StringConstraints
from pydantic.fields import FieldInfo

from combat.model import Flag, Model, Name, Whole
from combat.table.engine.widgets import Gauge

MAX_FACT_LENGTH = 4_000

Meaning = Literal["level", "defence", "initiative", "mana", "shield", "attack", "gauge"]
_Text = Annotated[str, StringConstraints(max_length=MAX_FACT_LENGTH, pattern=r"^[^\x00]*$")]
_Amount = Annotated[Whole, Field(ge=-(10**9), le=10**9)]


class Fact(Model):
    """One thing on a sheet. Rules that do not take it by its meaning keep its text as a note."""

    title: Name
    text: _Text  # its figures
    rule: _Text = ""  # its wording, which is the first to go when notes are short of room
    heading: Name | None = None  # that it stands under
    means: Meaning | None = None
    value: Flag | _Amount | _Text | None = None  # of an attack, what it adds to a d20 to hit
    most: _Amount | None = None  # of a gauge
    damage: _Text | None = None  # these three are an attack's
    reach_ft: _Amount | None = None
    does_more: Flag = False  # so its text is noted even where it works


def attack_fact(
    name: str, bonus: int | None, damage: str, reach_ft: int, does_more: bool = False
) -> Fact:
    """`bonus` is None unless it hits by a d20 and a number."""
    to_hit = "" if bonus is None else f"1d20{bonus:+} to hit, "
    return Fact(
        title=name,
        text=f"{to_hit}{damage} damage, {reach_ft} ft",
        means="attack",
        value=bonus,
        damage=damage,
        reach_ft=reach_ft,
        does_more=does_more,
    )


def gauge_fact(gauge: Gauge) -> Fact:
    text = f"{gauge.value} of {gauge.most}" if gauge.most else str(gauge.value)
    return Fact(title=gauge.name, text=text, means="gauge", value=gauge.value, most=gauge.most)


def facts_of_sheet(sheet: Model, meanings: Mapping[str, Meaning]) -> Iterator[Fact]:
    """One for each of those fields that is not at its default."""
    blank, fields = type(sheet)(), type(sheet).model_fields
    for name, means in meanings.items():
        if (value := getattr(sheet, name)) != getattr(blank, name):
            text = "yes" if value is True else str(value)
            yield Fact(title=title_of(name, fields[name]), text=text, means=means, value=value)


def has_hint(field: FieldInfo, hint: str) -> bool:
    return isinstance(extra := field.json_schema_extra, dict) and bool(extra.get(hint))


def title_of(name: str, field: FieldInfo) -> str:
    return (field.title or name.replace("_", " ").capitalize())[:80]
