"""The base for JSON that other programs wrote, of which we read only what we need."""

import re
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field, model_validator

from combat.model import Model

_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")

_Item = TypeVar("_Item")
Many = tuple[_Item, ...]
Distance = Annotated[float, Field(ge=-1e9, le=1e9)]
Index = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class Foreign(Model):
    """Keys that we do not know are passed over, and null or "" is the same as missing."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: Any) -> Any:
        if isinstance(fields, dict):
            return {key: value for key, value in fields.items() if value not in (None, "")}
        return fields


class Spot(Model):
    """There can be very many, and neither number may be missing, so nulls are not looked for."""

    model_config = ConfigDict(extra="ignore")
    x: Distance
    y: Distance


def one_line(text: str, length: int | None = None) -> str:
    """Fit for a name or a label."""
    return " ".join(_NOT_TEXT.sub(" ", text[:length]).split())
