"""Form fields built from a model, so that a rule set needs no templates of its own."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from pydantic import TypeAdapter, ValidationError

from combat.model import Json, Model
from combat.refusal import Refusal

_NUMBER: TypeAdapter[int | float] = TypeAdapter(int | float)
_NO_FIELD = "There is no such field."


@dataclass(frozen=True)
class FormField:
    name: str  # a dotted path into the command
    label: str
    kind: str  # text, dice, number, flag, choice or list
    value: object
    choices: list[tuple[str, str]] = field(default_factory=list)
    entries: list[list["FormField"]] = field(default_factory=list)  # of a list
    section: str = ""


def form_fields(
    model: type[Model], values: Json, prefix: str = "", only: Iterable[str] | None = None
) -> list[FormField]:
    properties = _properties(model)
    return [_form_field(prefix + n, properties[n], values.get(n)) for n in only or properties]


def read_change(model: type[Model], values: Json, path: str, text: str) -> Json:
    """The top-level field that a posted form changes, with its new value.

    `attacks.0.name` sets a field of an entry; `attacks` adds an entry and `attacks.0` removes one.
    """
    name, *rest = path.split(".")
    schema = _properties(model).get(name)
    if schema is None or (rest and _kind(schema) != "list"):
        raise Refusal("invalid", _NO_FIELD)
    if _kind(schema) != "list":
        return {name: _read(schema, text)}
    entries = {str(index): entry for index, entry in enumerate(values.get(name, ()))}
    match rest:
        case []:
            entries["new"] = {}
        case [index] if index in entries:
            del entries[index]
        case [index, part] if index in entries and part in schema["entry"]:
            entries[index] = entries[index] | {part: _read(schema["entry"][part], text)}
        case _:
            raise Refusal("invalid", _NO_FIELD)
    return {name: list(entries.values())}


def read_number(text: str) -> int | float:
    try:
        return _NUMBER.validate_python(text.strip().replace("−", "-"))
    except ValidationError:
        raise Refusal(
            "invalid", f"“{text[:40]}” is not a number." if text else "Type a number."
        ) from None


def _read(schema: Json, text: str) -> object:
    kind = _kind(schema)
    if kind == "flag":
        return text == "on"
    if not text.strip() and schema["optional"]:
        return None
    return read_number(text) if kind == "number" else text


@cache
def _properties(model: type[Model]) -> dict[str, Json]:
    schema = model.model_json_schema()

    def flattened(of: Json) -> dict[str, Json]:
        properties = {}
        for name, each in of["properties"].items():
            properties[name] = each.get("anyOf", [{}])[0] | each | {"optional": "anyOf" in each}
            if reference := each.get("items", {}).get("$ref"):
                properties[name]["entry"] = flattened(schema["$defs"][reference.rpartition("/")[2]])
        return properties

    return flattened(schema)


def _kind(schema: Json) -> str:
    if "enum" in schema or "entry" in schema:
        return "choice" if "enum" in schema else "list"
    kinds = {"boolean": "flag", "integer": "number", "number": "number", "dice": "dice"}
    return kinds.get(schema.get("format") or schema.get("type", ""), "text")


def _form_field(name: str, schema: Json, value: object) -> FormField:
    labels = schema.get("labels", {})
    choices = [(each, labels.get(each, each.replace("_", " "))) for each in schema.get("enum", ())]
    entries = [
        [
            _form_field(f"{name}.{index}.{n}", part, entry.get(n))
            for n, part in schema["entry"].items()
        ]
        for index, entry in enumerate(value if isinstance(value, list) else ())
    ]
    blank = [("", "—")] if choices and schema["optional"] else []
    section = schema.get("section", "")
    return FormField(name, schema["title"], _kind(schema), value, blank + choices, entries, section)
