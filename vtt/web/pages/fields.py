"""Form fields built from a model, so that a rule set needs no templates of its own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from combat.dice.fields import reading
from combat.model import Json, Model, tidy
from combat.refusal import Refusal
from combat.table.engine.schemas import Shape, shape_of
from combat.table.state.scale import FEET, Scale

_NUMBER: TypeAdapter[int | float] = TypeAdapter(int | float)
_MOST_ADDED = 10**9
_UNITS = {
    "(ft)": r"ft\.?|feet|foot|'",
    "(m)": r"m\.?|met(?:re|er)s?",
    "(mi)": r"mi\.?|miles?",
    "(km)": r"km|kilomet(?:re|er)s?",
    "(squares)": r"sq\.?|squares?|cells?|hex(?:es)?",
    "(%)": "%",
    "Rounds": "rounds?",
}
# With three digits after it, a comma may as well mark thousands.
_DECIMAL_COMMA = re.compile(r"^([-+]?\d+),(\d{1,2})$")
_NO_FIELD = "There is no such field."


@dataclass(frozen=True)
class FormField:
    name: str  # a dotted path into the command
    label: str
    kind: str  # that of its `Shape`
    value: object
    choices: list[tuple[str, str]] = field(default_factory=list)
    entries: list[list["FormField"]] = field(default_factory=list)  # of a list or a part
    section: str = ""
    members: list["FormField"] = field(default_factory=list)  # of a set, names or a mapping
    hints: list[str] = field(default_factory=list)
    schema: Json = field(default_factory=dict)
    models: tuple[Model, ...] = ()  # that its entries show
    note: str = ""

    @property
    def folds(self) -> list["Fold"]:
        return [_fold(*each) for each in zip(self.models, self.entries, strict=True)]

    @property
    def is_full(self) -> bool:
        return bool(
            len(self.entries) == (self.schema.get("maxItems") if self.kind == "list" else 1)
        )

    @property
    def reading(self) -> str:
        """How typed dice are read."""
        return reading(str(self.value), self.schema.get("reads")) if self.value else ""

    @property
    def keypad(self) -> bool:
        """Whether a phone's keypad will do, which may have no minus."""
        return self.kind == "number" and self.schema.get("minimum", -1) >= 0

    @property
    def brief(self) -> str:
        return str(self.schema.get("brief", "")).format(self.value) if self.value else ""


class Fold(NamedTuple):
    """An entry, and how it reads while it is folded."""

    title: object
    briefs: list[str]
    fields: list[FormField]
    blank: bool


def _fold(model: Model, fields: list[FormField]) -> Fold:
    briefs = [*(each.brief for each in fields), *getattr(model, "briefs", ())]
    typed = {each.name.rpartition(".")[2] for each in fields} - {"name"}
    blank = typed.isdisjoint(model.model_dump(exclude_defaults=True))
    return Fold(getattr(model, "name", fields[0].value), list(filter(None, briefs)), fields, blank)


def form_fields(
    model: type[Model],
    values: Json,
    prefix: str = "",
    only: Iterable[str] | None = None,
    scale: Scale = FEET,
    settings: Json | None = None,
) -> list[FormField]:
    shape = shape_of(model, scale)
    if only:
        return [_form_field(prefix + n, shape.parts[n], values.get(n)) for n in only]
    return _fields_of(shape, values, prefix, model.read(values), settings)


def read_change(
    model: type[Model], values: Json, path: str, text: str, scale: Scale = FEET
) -> Json:
    """The top-level field that a posted form changes, with its new value.

    | Path | Of a | Does |
    | `attacks`, `attacks.0`, `attacks.0.name` | list | adds an entry, removes it, sets its field |
    | `weapon`, `weapon.name` | part | adds it (`on`) or removes it, sets its field |
    | `properties.flying` | set or names | adds a member (`on`) or removes it |
    | `affinities.fire` | mapping | sets a name's value, or with no text removes the name |
    """
    name = path.partition(".")[0]
    try:
        return {name: _in_part(shape_of(model, scale), values, path, text)[name]}
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{path[:80]}: {refusal.message}") from None


def read_number(text: str, label: str = "") -> int | float:
    """It may end in the unit that its label names."""
    bare = text.strip().replace("−", "-")
    for named, unit in _UNITS.items():
        if label.endswith(named):
            bare = re.sub(f" ?(?:{unit})$", "", bare, flags=re.IGNORECASE)
    try:
        return _NUMBER.validate_python(_DECIMAL_COMMA.sub(r"\1.\2", bare))
    except ValidationError:
        raise Refusal(
            "invalid", f"“{text[:40]}” is not a number." if text else "Type a number."
        ) from None


def is_signed(text: str) -> bool:
    return text.strip().startswith(("+", "-", "−"))


def _as_meant(shape: Shape, now: object, text: str) -> object:
    """A signed number is added to a counter, and sets a modifier. Elsewhere it may do either."""
    typed = _read(shape, text)
    if not (is_signed(text) and isinstance(typed, int | float) and isinstance(now, int | float)):
        return typed
    if abs(typed) > _MOST_ADDED or shape.schema.get("penalty"):
        return typed
    if shape.schema.get("counter"):
        return now + typed
    if now and (shape.schema.get("minimum", -1) >= 0 or shape.schema.get("default")):
        either = f"{_as_shown(shape, typed)} or {_as_shown(shape, now + typed)}"
        raise Refusal(
            "invalid", f"“{text.strip()[:40]}” could mean {either}. Type the one you mean."
        )
    return typed


def _in_part(shape: Shape, values: Json, path: str, text: str) -> Json:
    name, _, rest = path.partition(".")
    if name not in shape.parts:
        raise Refusal("invalid", _NO_FIELD)
    return values | {name: _changed(shape.parts[name], values.get(name), rest, text)}


def _changed(shape: Shape, value: Any, path: str, text: str) -> object:
    match shape.kind, shape.each:
        case "part", _ if not path:
            return (value or {}) if text == "on" else None
        case "part", _ if value is not None:
            return _in_part(shape, value, path, text)
        case "list", Shape() as each:
            return _in_list(each, value or [], path, text)
        case "set" | "names" | "mapping", _ if not path.strip():
            raise Refusal("invalid", "Type a name.")
        case "set" | "names", _:
            others = [member for member in value or () if member != path]
            return [*others, path] if text == "on" else others
        case "mapping", Shape() as each if text:
            return (value or {}) | {path: _read(each, text)}
        case "mapping", _:
            return {name: each for name, each in (value or {}).items() if name != path}
    if path:
        raise Refusal("invalid", _NO_FIELD)
    return _as_meant(shape, value, text)


def _in_list(each: Shape, listed: list[Json], path: str, text: str) -> list[Json]:
    if not path:
        return [*listed, {}]
    entries = {str(index): entry for index, entry in enumerate(listed)}
    index, _, rest = path.partition(".")
    if index not in entries:
        raise Refusal("invalid", _NO_FIELD)
    if rest:
        entries[index] = _in_part(each, entries[index], rest, text)
    else:
        del entries[index]
    return list(entries.values())


def _read(shape: Shape, text: str) -> object:
    if shape.kind == "flag":
        return text == "on"
    if not text.strip() and shape.optional:
        return None
    if shape.kind != "number":
        return text
    number, scale = read_number(text, shape.schema.get("title", "")), shape.schema.get("scale")
    return number if scale in (None, FEET) else _in_feet(shape, scale, number)


def _in_feet(shape: Shape, scale: Scale, units: float) -> float:
    most = shape.schema.get("maximum", _MOST_ADDED)
    if not abs(units) <= scale.in_units(most):
        raise Refusal("invalid", f"should be at most {scale.in_words(most)}.")
    feet = scale.in_feet(units)
    return round(feet) if shape.schema.get("type") == "integer" else feet


def _as_shown(shape: Shape, value: Any) -> object:
    if (scale := shape.schema.get("scale")) and value is not None:
        return scale.in_units(value)
    return tidy(value) if isinstance(value, float) else value


def _fields_of(
    shape: Shape, values: Json, prefix: str, model: Model, settings: Json | None
) -> list[FormField]:
    """A value that someone has set stays in sight, whether or not it applies."""
    fields = [
        replace(
            _form_field(
                prefix + name, part, values.get(name), getattr(model, name, None), settings
            ),
            note=getattr(model, part.schema.get("note", ""), ""),
        )
        for name, part in shape.parts.items()
        if part.applies(values, settings) or values.get(name) != part.schema.get("default")
    ]
    sections = list(dict.fromkeys(["", *(each.section for each in fields)]))
    return sorted(fields, key=lambda each: sections.index(each.section))


def _form_field(
    name: str, shape: Shape, value: Any, held: Any = None, settings: Json | None = None
) -> FormField:
    """`held` is the value as the model has it, and not as JSON."""
    blank = [("", "—")] if shape.kind == "choice" and shape.optional else []
    made = FormField(
        name,
        shape.schema.get("title", ""),
        shape.kind,
        _as_shown(shape, value),
        blank + shape.choices,
        section=shape.schema.get("section", ""),
        hints=shape.hints,
        schema=shape.schema,
    )
    match shape.kind, shape.each:
        case "part", _ if value is not None:
            return replace(
                made, entries=[_fields_of(shape, value, f"{name}.", held, settings)], models=(held,)
            )
        case "list", Shape() as each:
            entries = [
                _fields_of(each, v, f"{name}.{i}.", held[i], settings)
                for i, v in enumerate(value or ())
            ]
            return replace(made, entries=entries, models=held[: len(entries)])
        case "set" | "names", _:
            have = value or ()
            offered = shape.choices or [(member, member) for member in have]
            flags = [FormField(f"{name}.{m}", label, "flag", m in have) for m, label in offered]
            return replace(made, members=flags)
        case "mapping", Shape() as each:
            rows = [
                replace(_form_field(f"{name}.{key}", each, member), label=key)
                for key, member in (value or {}).items()
            ]
            return replace(made, members=rows)
    return made
