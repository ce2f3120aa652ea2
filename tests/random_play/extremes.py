"""Random commands pushed to the ends of what their fields take, as their own schemas give them."""

from functools import cache

from combat.refusal import Refusal
from combat.sdk.testing.game import Player
from combat.table.commands import COMMANDS

# A large map would only make the run slow.
_LEFT_ALONE = {"width", "height", "left", "right", "top", "bottom", "columns", "rows", "count"}
_PROSE = {"name", "text", "label", "reason"}


@cache
def _schema(model):
    return model.model_json_schema()


def _stretched(value, schema, root, random, name=""):
    if "$ref" in schema:
        schema = root["$defs"][schema["$ref"].rpartition("/")[2]]
    for option in schema.get("anyOf", ()):
        if (tried := _stretched(value, option, root, random, name)) != value:
            return tried
    if isinstance(value, dict) and "properties" in schema:
        fields = {
            key: _stretched(value.get(key), each, root, random, key)
            for key, each in schema["properties"].items()
            if key not in _LEFT_ALONE and random.random() < (0.6 if key in value else 0.15)
        }
        return value | {key: each for key, each in fields.items() if each is not None}
    if isinstance(value, list) and "items" in schema:
        return [_stretched(each, schema["items"], root, random) for each in value]
    if "maximum" in schema and name:
        return random.choice([schema["maximum"]] * 3 + [schema.get("minimum", value)])
    if "maxLength" in schema and name in _PROSE and value:
        return "\N{DRAGON}" * schema["maxLength"]
    return value


def go_to_extremes(monkeypatch, random):
    """From now on, a command is often tried first with extreme values. Gives those accepted."""
    plainly, accepted = Player.do, []

    def do(sitter, type, **fields):
        rules = sitter.game.rules
        kinds = {each.model_fields["type"].default: each for each in (*COMMANDS, *rules.commands)}
        if type in kinds and random.random() < 0.5:
            extreme = _stretched(fields, *[_schema(kinds[type])] * 2, random)
            for part, model in (("sheet", rules.sheet), ("settings", rules.settings)):
                if part in fields:
                    extreme[part] = _stretched(fields[part], *[_schema(model)] * 2, random)
            try:
                result = plainly(sitter, type, **extreme)
            except Refusal:
                pass
            else:
                accepted.extend([type] * (extreme != fields))
                return result
        return plainly(sitter, type, **fields)

    monkeypatch.setattr(Player, "do", do)
    return accepted
