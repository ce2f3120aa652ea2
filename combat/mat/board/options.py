"""The mat's rules that a table can change."""

from math import sqrt
from typing import Literal

from pydantic import Field

from combat.model import Model, Number, Whole

# What a diagonal adds to a straight step, on average.
DIAGONAL_EXTRA = {"equal": 0, "alternating": 0.5, "exact": sqrt(2) - 1, "none": 1}


class MatOptions(Model):
    diagonals: Literal["equal", "alternating", "exact", "none"] = Field(
        "equal",
        title="A diagonal step",
        json_schema_extra={
            "labels": {
                "equal": "costs the same as any other",
                "alternating": "costs 1 more every second time",
                "exact": "costs 1.41 times as much",
                "none": "is not allowed",
            }
        },
    )
    area_shape: Literal["circle", "diamond", "square"] = Field(
        "circle", title="A burst on squares is a"
    )
    area_origin: Literal["cell", "corner"] = Field(
        "cell",
        title="A burst or a cube spreads from",
        json_schema_extra={
            "labels": {"cell": "the middle of a cell", "corner": "a corner, or a whole creature"}
        },
    )
    hindrance: Literal["adds_up", "flat"] = Field(
        "adds_up",
        title="Difficult terrain",
        json_schema_extra={"labels": {"adds_up": "adds up", "flat": "always costs 2"}},
    )
    passing: Literal["allies", "anyone", "nobody"] = Field(
        "allies",
        title="A creature can pass through",
        json_schema_extra={"labels": {"allies": "its allies"}},
    )
    move_points: Whole = Field(6, ge=0, le=1000, title="Move points of a new token")
    low_crossing: Whole = Field(1, ge=0, le=20, title="Extra points to cross a low wall or crate")
    steep_grade: Whole = Field(20, ge=1, le=172, title="A slope is steep from (%)")
    towering: Whole = Field(2, ge=1, le=7, title="Sizes larger for a creature to give full cover")
    cover_spread: Number = Field(
        0.4, ge=0.05, le=0.45, title="Cover lines end this far from a cell's centre"
    )
