"""Doors, windows and gaps, cut into walls of any shape."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

import shapely
from pydantic import Field

from combat.limits import MAX_CORNERS
from combat.mat.geometry.segments import HAIR, Lines, Stretch, lines_of, remains
from combat.model import Flag, Json, Number
from combat.refusal import Refusal
from combat.table.commands.map.walls import AddWall, check_near_map
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.state.entities import Wall

Points = Annotated[tuple[tuple[Number, Number], ...], Field(min_length=2, max_length=MAX_CORNERS)]


class AddOpening(Command):
    """Cut away the walls that lie along the points, and put a door or window there, or nothing."""

    label = "a door or window"
    type: Literal["add_opening"] = "add_opening"
    points: Points
    kind: Literal["door", "window", "secret_door", "gap"] = "door"
    locked: Flag = False
    grate: Flag = Field(False, description="A door that can be seen through, as a portcullis is.")

    def perform(self, draft: Draft) -> Json:
        check_near_map(draft, self.points)
        opening = Lines(lines_of(self.points))
        near = walls_near(draft, shapely.LineString(self.points))
        cuts = {wall.id: [opening.along(line) for line in lines_of(wall.points)] for wall in near}
        hosts = [wall for wall in near if any(cuts[wall.id])]
        cut_walls(draft, cuts)
        if self.kind == "gap":
            if not hosts:
                raise Refusal("invalid", "There is no wall there.")
            return {}
        points = _onto(hosts, self.points) if hosts else self.points
        portal = AddWall(points=points, kind=self.kind, locked=self.locked, grate=self.grate)
        added = portal.perform(draft)
        if hosts and self.kind == "secret_door":
            # To players it must stay the very wall that it was.
            host = hosts[0]
            disguise = {"part_of": host.part_of or host.id, "pictured": host.pictured}
            draft.put(draft.known().wall(added["id"]).but(**disguise))
        return added


def _onto(walls: Sequence[Wall], points: Points) -> Points:
    """A door that lay a hair beside its gap would leave a chink to see through."""
    lines = Lines([line for wall in walls for line in lines_of(wall.points)])
    return tuple(link[0][1] if (link := lines.link(point, HAIR)) else point for point in points)


def walls_near(draft: Draft, region: shapely.Geometry) -> list[Wall]:
    here = [wall for wall in draft.state.walls.values() if wall.scene == draft.scene.id]
    shapely.prepare(region)
    near = shapely.dwithin(region, [shapely.LineString(wall.points) for wall in here], 1)
    return [wall for wall, close in zip(here, near, strict=True) if close]


def cut_walls(draft: Draft, cuts: Mapping[str, Sequence[Sequence[Stretch]]]) -> None:
    """`cuts` has, for a wall, the stretches to take from each of its lines."""
    walls = [draft.state.walls[wall] for wall, holes in cuts.items() if any(holes)]
    draft.drop(*walls)
    draft.put(
        *(
            wall.piece(draft.new_id(), points)
            for wall in walls
            for points in remains(lines_of(wall.points), cuts[wall.id])
        )
    )
