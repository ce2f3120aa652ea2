"""What a form or a sheet needs to know about a model, read from its JSON Schema.

A field can say more about itself in `json_schema_extra`:

- `labels`: the words for each of its values
- `hints`: values to suggest; `conditions`: suggest the table's conditions
- `section`: the heading that it is folded under
- `when`: `{other: values}` shows it only while another field has one of these; `true` is any value.
  On a sheet, `settings.name` is one of the table's settings
- `brief`: how it reads beside the name of a folded entry, such as "{} MP"
- `member`: what to call a name that is typed to add it
- `half`: it shares a row
- `counter`: a number that is spent and regained in play
- `placeholder`: what to type as the value of a mapping's new name
- `counted`: a list shows how many of its most it has
- `opens`: a list's last entry is unfolded while it is blank, as when it has just been added
- `note`: the property of the model that has a line to show under a list's heading
- `gm_only`: a player can only read it. The rule set must still refuse the change
- `readOnly`: no form has it

A number whose title ends in “(ft)” is shown and typed in the scene's units.

A folded entry is titled by its model's `name`, and any `briefs` of the model follow.
"""

from dataclasses import dataclass, field
from functools import cache, lru_cache

from combat.model import Json, Model
from combat.table.state.scale import FEET, IN_FEET, Scale

_PLAIN = {"boolean": "flag", "integer": "number", "number": "number", "dice": "dice"}


@dataclass(frozen=True)
class Shape:
    # One control: text, dice, number, flag or choice. Several: part (a model), list (of models),
    # set (of choices), names, or mapping (from names).
    kind: str
    schema: Json
    parts: dict[str, "Shape"] = field(default_factory=dict)  # of a part
    each: "Shape | None" = None  # of a list, set, names or mapping

    @property
    def optional(self) -> bool:
        return "anyOf" in self.schema

    @property
    def choices(self) -> list[tuple[str, str]]:
        labels = self.schema.get("labels", {})
        values = (self.each or self).schema.get("enum", ())
        return [(value, labels.get(value, value.replace("_", " "))) for value in values]

    @property
    def hints(self) -> list[str]:
        return list((self.schema.get("propertyNames", {}) | self.schema).get("hints", ()))

    def applies(self, siblings: Json, settings: Json | None = None) -> bool:
        given = siblings | {f"settings.{name}": each for name, each in (settings or {}).items()}
        return all(
            bool(given.get(other)) if wanted is True else given.get(other) in wanted
            for other, wanted in self.schema.get("when", {}).items()
        )


@lru_cache(256)
def shape_of(model: type[Model], scale: Scale = FEET) -> Shape:
    return _in_units(_whole_shape(model), scale)


def _in_units(shape: Shape, scale: Scale) -> Shape:
    title, schema = shape.schema.get("title", ""), shape.schema
    if shape.kind == "number" and title.endswith(IN_FEET):
        schema = schema | {"title": f"{title.removesuffix(IN_FEET)}({scale.unit})", "scale": scale}
    parts = {name: _in_units(part, scale) for name, part in shape.parts.items()}
    return Shape(shape.kind, schema, parts, shape.each and _in_units(shape.each, scale))


@cache
def _whole_shape(model: type[Model]) -> Shape:
    schema = model.model_json_schema()
    return _shape(schema, schema.get("$defs", {}))


def _shape(given: Json, definitions: Json) -> Shape:
    schema = given.get("anyOf", [{}])[0] | given
    if reference := schema.get("$ref"):
        schema = definitions[reference.rpartition("/")[2]] | schema
    if "properties" in schema:
        parts = {
            name: _shape(part, definitions)
            for name, part in schema["properties"].items()
            if not part.get("readOnly")
        }
        return Shape("part", schema, parts)
    if "items" in schema:
        each = _shape(schema["items"], definitions)
        return Shape({"part": "list", "choice": "set"}.get(each.kind, "names"), schema, each=each)
    values = next(iter(schema.get("patternProperties", {}).values()), None)
    if isinstance(values := values or schema.get("additionalProperties"), dict):
        return Shape("mapping", schema, each=_shape(values, definitions))
    if "enum" in schema:
        return Shape("choice", schema)
    return Shape(_PLAIN.get(schema.get("format") or schema.get("type", ""), "text"), schema)
