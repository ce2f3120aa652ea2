"""Reading JSON that other programs wrote: lenient about form, and strict about size."""

from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field, model_validator

from combat.model import Model
from combat.refusal import Refusal

MAX_SIDE = 500

_Item = TypeVar("_Item")
Many = Annotated[list[_Item], Field(fail_fast=True)]
Distance = Annotated[float, Field(ge=-1e9, le=1e9)]


class Foreign(Model):
    """Keys that we do not know are passed over, and null is the same as missing."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: Any) -> Any:
        if isinstance(fields, dict):
            return {key: value for key, value in fields.items() if value is not None}
        return fields


class Spot(Model):
    model_config = ConfigDict(extra="ignore")
    x: Distance
    y: Distance


def check_size(width: float, height: float) -> None:
    if max(width, height) > MAX_SIDE:
        raise Refusal(
            "too_large",
            f"This map is {width:,} by {height:,} cells, and a side can be at most {MAX_SIDE}.",
        )
