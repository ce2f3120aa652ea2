"""What the GM is told of a prop before it is placed."""

from dataclasses import asdict
from typing import Literal, get_args

from pydantic import Field

from combat.mat.board.furnishings import Furnishing, OfferedKind, PropSide
from combat.mat.board.prop_kinds import (
    GROUPS,
    PICTURE,
    PROP_KINDS,
    USUAL_FIELDS,
    PropCover,
    unsuited,
)
from combat.mat.geometry.segments import Box
from combat.model import Json, Number
from combat.table.engine.requests import Query
from combat.table.engine.vantage import as_gm
from combat.table.engine.world import Known
from combat.table.state.entities import PointField


def _offered(name: str, group: str) -> Json:
    kind = PROP_KINDS[name]
    return asdict(kind) | {"kind": name, "group": group, "size": list(kind.size), "picture": None}


class PropKindsQuery(Query):
    """For the GM: each kind of prop and each picture in use, with the rules that it starts with."""

    type: Literal["prop_kinds"] = "prop_kinds"

    def answer(self, known: Known) -> Json:
        rules = {"picture", *USUAL_FIELDS}
        pictured = {
            it.picture: it for it in as_gm(known, "place props").state.props.values() if it.picture
        }
        plain = _offered(PICTURE, "Your pictures")
        pictures = [plain | it.model_dump(mode="json", include=rules) for it in pictured.values()]
        drawn = [_offered(name, group) for group, kinds in GROUPS.items() for name in kinds]
        return {
            "kinds": [*pictures, *drawn],
            "unsuited": {cover: list(unsuited(cover)) for cover in get_args(PropCover)},
        }


class PropCellsQuery(Query):
    """For the GM: the cells to which a prop would bring its rules."""

    type: Literal["prop_cells"] = "prop_cells"
    kind: OfferedKind
    at: PointField = Field(description="Its middle.")
    size: tuple[PropSide, PropSide]
    turn: Number = Field(0, ge=-360, le=360)

    def answer(self, known: Known) -> Json:
        grid = as_gm(known, "place props").grid
        prop = Furnishing(kind=self.kind, at=self.at, size=self.size, turn=self.turn)
        cells = prop.cells(grid) if Box.around(grid).holds(self.at) else []
        return {"cells": list(map(list, cells))}
