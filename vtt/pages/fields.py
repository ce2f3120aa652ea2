"""Form fields built from a model, so that a rule set needs no templates of its own."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from pydantic import TypeAdapter, ValidationError

from combat.model import Json, Model
from combat.refusal import Refusal

_NUMBER: TypeAdapter[int | float] = TypeAdapter(int | float)


@dataclass(frozen=True)
class FormField:
    name: str  # a dotted path into the command
    label: str
    kind: str  # text, number, flag or choice
    value: object
    choices: list[tuple[str, str]] = field(default_factory=list)


def form_fields(
    model: type[Model], values: Json, prefix: str = "", only: Iterable[str] | None = None
) -> list[FormField]:
    properties = _properties(model)
    return [
        _form_field(prefix + name, properties[name], values.get(name))
        for name in only or properties
    ]


def read_field(model: type[Model], name: str, text: str) -> object:
    """What was typed into a field, as its model wants it."""
    schema = _properties(model).get(name)
    if schema is None:
        raise Refusal("invalid", "There is no such field.")
    kind = _kind(schema)
    if kind == "flag":
        return text == "on"
    if not text.strip() and schema["optional"]:
        return None
    return read_number(text) if kind == "number" else text


def read_number(text: str) -> int | float:
    try:
        return _NUMBER.validate_python(text.strip().replace("−", "-"))
    except ValidationError:
        raise Refusal("invalid", f"“{text[:40]}” is not a number.") from None


@cache
def _properties(model: type[Model]) -> dict[str, Json]:
    return {
        name: schema.get("anyOf", [{}])[0] | schema | {"optional": "anyOf" in schema}
        for name, schema in model.model_json_schema()["properties"].items()
    }


def _kind(schema: Json) -> str:
    kinds = {"boolean": "flag", "integer": "number", "number": "number"}
    return "choice" if "enum" in schema else kinds.get(schema.get("type", ""), "text")


def _form_field(name: str, schema: Json, value: object) -> FormField:
    labels = schema.get("labels", {})
    choices = [(each, labels.get(each, each.replace("_", " "))) for each in schema.get("enum", ())]
    return FormField(name, schema["title"], _kind(schema), value, choices)
