"""The base of every typed value, and the checks on what people send."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Self, cast

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    StringConstraints,
    ValidationError,
)
from pydantic_core import CoreSchema, from_json, to_json

from combat.refusal import Refusal

Json = dict[str, Any]

# Strict, so that `true` is never read as 1.
Whole = Annotated[int, Field(strict=True)]
Number = Annotated[float, Field(strict=True)]
Flag = Annotated[bool, Field(strict=True)]

_ONE_LINE = r"^[^\x00-\x1f\x7f]*$"
Id = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=_ONE_LINE)]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80, pattern=_ONE_LINE)
]
Words = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=2000, pattern=r"^[^\x00]*$"),
]

_MAX_RECALLED = 8_000  # bytes


def _fail_fast(schema: object) -> None:
    """Only the first fault is told, and a megabyte of them would take half a gigabyte to list."""
    if isinstance(schema, dict):
        if schema.get("type") in ("tuple", "list"):
            schema["fail_fast"] = True
        for key in schema.keys() - {"default", "metadata", "serialization"}:
            _fail_fast(schema[key])
    elif isinstance(schema, list):
        for each in schema:
            _fail_fast(each)


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        schema = handler(source)
        _fail_fast(schema)
        return schema

    @classmethod
    def read(cls, fields: object) -> Self:
        """Check input from outside, refusing it in plain words."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise _explain(error.errors(include_url=False)[0]) from None

    @classmethod
    def recall(cls, stored: Json) -> Self:
        """`read`, for what was stored as JSON and is read again and again, such as a sheet."""
        text = to_json(stored)
        return cast(Self, _recalled(cls, text)) if len(text) <= _MAX_RECALLED else cls.read(stored)

    @classmethod
    def unchecked(cls, **fields: object) -> Self:
        """From every field, in order, each known to be right. `model_construct` is far slower."""
        model = cls.__new__(cls)
        state = {"__dict__": fields, "__pydantic_fields_set__": set(fields)}
        model.__setstate__(state | {"__pydantic_extra__": None, "__pydantic_private__": None})
        return model

    def but(self, **changes: object) -> Self:
        fields = vars(self)
        # A cached property is kept among the fields.
        if len(fields) > len(names := self.__pydantic_fields__):
            fields = {name: fields[name] for name in names}
        return self.read(fields | changes)

    def as_json(self) -> Json:
        return self.model_dump(mode="json")


@lru_cache(256)
def _recalled(model: type[Model], text: bytes) -> Model:
    return model.read(from_json(text))


def _explain(problem: Mapping[str, Any]) -> Refusal:
    field = ".".join(str(part)[:40] for part in problem["loc"])
    reason = {
        "missing": "this is missing",
        "extra_forbidden": "there is no such field",
        "int_type": "should be a whole number",
        "int_parsing": "should be a whole number",
        "float_type": "should be a number",
        "model_type": "expected a JSON object",
        "string_too_short": "this cannot be empty",
        "string_pattern_mismatch": "this has a character that is not allowed",
    }.get(problem["type"]) or problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if problem["type"] == "greater_than_equal":
        reason = f"should be {tidy(problem['ctx']['ge'])} or more"
    if problem["type"] == "less_than_equal":
        reason = f"should be {tidy(problem['ctx']['le'])} or less"
    if problem["type"] == "multiple_of":
        reason = f"this goes in steps of {problem['ctx']['multiple_of']}"
    if problem["type"] == "too_short" and problem["ctx"]["min_length"] == 1:
        reason = "this cannot be empty"
    too_long = problem["type"] in ("too_long", "string_too_long")
    # A cell of three numbers is malformed, not large.
    oversize = too_long and problem["ctx"]["max_length"] > 2
    message = f"{field}: {reason}" if field else reason[0].upper() + reason[1:]
    return Refusal("too_large" if oversize else "invalid", message.rstrip(".") + ".")


def tidy(number: float) -> float:
    """Whole numbers as integers, and no float dust on the rest."""
    rounded = round(number, 6)
    return int(rounded) if rounded == int(rounded) else rounded


def count_of(number: float, noun: str) -> str:
    shown = tidy(round(number, 1))
    return f"{shown} {noun}" if shown == 1 else f"{shown} {noun}s"
