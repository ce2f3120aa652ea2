"""A sheet in terms that no rule set owns, so that a creature can go from one to another."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field, StringConstraints
from pydantic.fields import FieldInfo

from combat.model import Flag, Model, Name, Whole, tidy
from combat.table.engine.widgets import Gauge

MAX_FACT_LENGTH = 1_000

Meaning = Literal["level", "defence", "initiative", "mana", "shield", "attack", "gauge"]
_Text = Annotated[str, StringConstraints(max_length=MAX_FACT_LENGTH, pattern=r"^[^\x00]*$")]
_Amount = Annotated[Whole, Field(ge=-(10**9), le=10**9)]


class Fact(Model):
    """One thing on a sheet. Rules that do not take it by its meaning keep its text as a note."""

    title: Name
    text: _Text
    means: Meaning | None = None
    value: Flag | _Amount | _Text | None = None  # of an attack, what it adds to a d20 to hit
    most: _Amount | None = None  # of a gauge
    damage: _Text | None = None  # these two are an attack's
    reach_ft: _Amount | None = None


def attack_fact(name: str, bonus: int | None, damage: str, reach_ft: int) -> Fact:
    """`bonus` is None unless it hits by a d20 and a number."""
    to_hit = "" if bonus is None else f"1d20{bonus:+} to hit, "
    text = _clipped(f"{to_hit}{damage} damage, {reach_ft} ft")
    return Fact(
        title=name, text=text, means="attack", value=bonus, damage=damage, reach_ft=reach_ft
    )


def gauge_fact(gauge: Gauge) -> Fact:
    text = f"{gauge.value} of {gauge.most}" if gauge.most else str(gauge.value)
    return Fact(title=gauge.name, text=text, means="gauge", value=gauge.value, most=gauge.most)


def facts_of_sheet(sheet: Model, meanings: Mapping[str, Meaning]) -> Iterator[Fact]:
    """One for each field that says something."""
    blank = type(sheet)()
    for name, field in type(sheet).model_fields.items():
        value, means = getattr(sheet, name), meanings.get(name)
        if value != getattr(blank, name) and not has_hint(field, "readOnly"):
            text = _clipped(_words(value))
            shared = {"means": means, "value": value} if means else {}
            yield Fact.read({"title": title_of(name, field), "text": text} | shared)


def has_hint(field: FieldInfo, hint: str) -> bool:
    return isinstance(extra := field.json_schema_extra, dict) and bool(extra.get(hint))


def title_of(name: str, field: FieldInfo) -> str:
    return (field.title or name.replace("_", " ").capitalize())[:80]


def _clipped(text: str) -> str:
    text = text.replace("\0", "")
    return text if len(text) <= MAX_FACT_LENGTH else f"{text[: MAX_FACT_LENGTH - 1]}…"


def _words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return str(tidy(value))
        case Model():
            name = vars(value).get("name", "")
            details = ", ".join(_details(value, named=bool(name)))
            return f"{name} ({details})".lstrip() if details else str(name)
        case Mapping():
            return ", ".join(f"{key} {_words(each)}" for key, each in value.items())
        case tuple() | list():
            return ", ".join(map(_words, value)) or "none"
    return "none" if value is None else str(value)


def _details(model: Model, named: bool) -> Iterator[str]:
    """A name stands for all that is usual. With none, even that has to be said."""
    for name, field in type(model).model_fields.items():
        value = getattr(model, name)
        unusual = value != field.get_default(call_default_factory=True)
        if name != "name" and (unusual or (value and not named)):
            yield f"{title_of(name, field)} {_words(value)}"
