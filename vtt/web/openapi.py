"""The API's description, generated from the models that check its requests."""

from collections.abc import Callable, Iterable
from typing import Any

from ninja import NinjaAPI
from ninja.operation import Operation
from pydantic.json_schema import models_json_schema

from combat.model import Json, Model
from combat.table.engine.requests import Command

# Or a function that gives them, if finding them would load every rule set.
Models = Iterable[type[Model]] | Callable[[], list[type[Model]]]


class Done(Model):
    seq: int
    result: Json


class Problem(Model):
    code: str
    message: str


class Refused(Model):
    error: Problem


class DescribedAPI(NinjaAPI):
    """Bodies are read by the game's own models, not by Ninja, so they are described here."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._schemas: Json = {}
        self._unfilled: list[tuple[Json, Models]] = []

    def describe(self, takes: Models = (), gives: type[Model] | None = None) -> Json:
        """The `openapi_extra` of an operation."""
        answer = self._content([gives]) if gives else _json({"type": "object"})
        extra: Json = {
            "responses": {
                200: {"description": "Done", **answer},
                "4XX": {"description": "Refused; nothing changed", **self._content([Refused])},
            }
        }
        if takes:
            extra["requestBody"] = {"required": True, **self._content(takes)}
        return extra

    def describe_search(self, takes: type[Model]) -> Json:
        """For an operation whose fields are in its query string."""
        schema = takes.model_json_schema()
        needed = schema.get("required", ())
        parameters = [
            {"in": "query", "name": name, "required": name in needed, "schema": field}
            for name, field in schema["properties"].items()
        ]
        return self.describe() | {"parameters": parameters}

    def describe_upload(self, gives: type[Model], takes: type[Model] = Model) -> Json:
        file = {"type": "string", "format": "binary"}
        beside = takes.model_json_schema()
        fields, needed = (
            {"file": file} | beside["properties"],
            ["file", *beside.get("required", ())],
        )
        form = {"type": "object", "properties": fields, "required": needed}
        body = {"required": True, "content": {"multipart/form-data": {"schema": form}}}
        return self.describe(gives=gives) | {"requestBody": body}

    def describe_picture(self, media_type: str) -> Json:
        extra = self.describe()
        extra["responses"][200]["content"] = {media_type: {}}
        return extra

    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients are named after these, so they do not follow a module that moves."""
        name, module = operation.view_func.__name__, operation.view_func.__module__
        part = "door" if name in ("new_invite", "new_spectator") else module.rpartition(".")[2]
        return f"vtt_api_{name}" if part == "api" else f"vtt_{part}_routes_{name}"

    def get_openapi_schema(self, *args: Any, **kwargs: Any) -> Any:
        for blank, models in self._unfilled:
            blank |= blank or self._schema_of(models() if callable(models) else list(models))
        schema = super().get_openapi_schema(*args, **kwargs)
        schema["components"]["schemas"].update(self._schemas)
        return schema

    def _content(self, models: Models) -> Json:
        """Filled in when first asked for, so that no rule set's models can stop the server."""
        self._unfilled.append((blank := Json(), models))
        return _json(blank)

    def _schema_of(self, models: list[type[Model]]) -> Json:
        commands = {model.__name__ for model in models if issubclass(model, Command)}
        references, found = models_json_schema(
            [(model, "validation") for model in models], ref_template="#/components/schemas/{model}"
        )
        for name, schema in found["$defs"].items():
            # The defaults on `type` and a command's `id` are for Python callers only.
            if "const" in schema.get("properties", {}).get("type", {}):
                needed = ["id", "type"] if name in commands else ["type"]
                schema["required"] = [*needed, *schema.get("required", [])]
            if self._schemas.setdefault(name, schema) != schema:
                raise TypeError(f"Two of the API's models are called {name}.")
        choices = list(references.values())
        return choices[0] if len(choices) == 1 else {"anyOf": choices}


def _json(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}
