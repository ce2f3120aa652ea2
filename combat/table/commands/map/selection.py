"""Some of what lies on a scene, picked out to be moved, copied or deleted."""

from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from combat.mat.board.terrain import FEATURES, FLOORS, LOOKS, Ground
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Path
from combat.mat.geometry.segments import Box
from combat.model import Id, Model
from combat.refusal import Refusal
from combat.table.commands.map.markers import Dressing, PointField, find, find_zone
from combat.table.engine.draft import Draft
from combat.table.state.entities import CellField, Chunk, Token, Wall
from combat.table.state.zones import Zone

MAX_SELECTED = 50_000
MAX_SELECTED_TOKENS = 200
MAX_BOXES = 20

Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_SELECTED)]


@dataclass(frozen=True)
class Taken:
    walls: list[Wall]  # a stretch of a longer wall is not yet in the state
    dressing: list[Dressing]
    tokens: list[Token]
    ground: dict[Cell, Ground]
    cut: list[Wall]  # the walls that those stretches come from
    offcuts: list[Wall]  # and what would be left of them
    zones: list[Zone] = field(default_factory=list)
    beneath: dict[Cell, Ground] = field(default_factory=dict)  # what stays where `ground` was


class Selection(Model):
    walls: Ids = ()
    boxes: tuple[tuple[PointField, PointField], ...] = Field(
        (),
        max_length=MAX_BOXES,
        description="Opposite corners. Each takes the stretches of wall inside it or on its edge.",
    )
    cells: tuple[CellField, ...] = Field(
        (),
        max_length=MAX_SELECTED,
        description="Their floor and terrain. With no walls, if an object stands on each, only "
        "those; or else if something lies on the floor of each, only that.",
    )
    marks: Ids = ()
    notes: Ids = ()
    traps: Ids = ()
    lights: Ids = ()
    fixtures: Ids = Field((), description="Hazards, and objects that lie on the mat.")
    tokens: tuple[Id, ...] = Field((), max_length=MAX_SELECTED_TOKENS)

    def take(self, draft: Draft) -> Taken:
        """Changes nothing."""
        state = draft.state
        draft.check_on_mat(*self.cells)
        walls = {wall: draft.known().wall(wall) for wall in self.walls}
        others = (
            w for w in state.walls.values() if w.scene == draft.scene.id and w.id not in walls
        )
        stretches, cut, offcuts = self._boxed(draft, others)
        ground = ground_on(draft, self.cells)
        loose = () if walls or stretches else _loose(ground.values())
        lying = FEATURES.keys() - loose
        taken = Taken(
            walls=[*walls.values(), *stretches],
            dressing=[
                find(draft, getattr(state, f"{noun}s"), thing, noun)
                for noun in ("mark", "note", "light")
                for thing in dict.fromkeys(getattr(self, f"{noun}s"))
            ],
            tokens=[draft.token(token) for token in dict.fromkeys(self.tokens)],
            ground={cell: it.without(lying) for cell, it in ground.items()} if loose else ground,
            beneath={cell: it.without(loose) for cell, it in ground.items()} if loose else {},
            cut=cut,
            offcuts=offcuts,
            zones=[
                find_zone(draft, zone, section)
                for section in ("traps", "fixtures")
                for zone in dict.fromkeys(getattr(self, section))
            ],
        )
        if not (taken.walls or taken.dressing or taken.zones or taken.tokens or taken.ground):
            raise Refusal("invalid", "There is nothing in that selection.")
        return taken

    def _boxed(
        self, draft: Draft, walls: Iterable[Wall]
    ) -> tuple[list[Wall], list[Wall], list[Wall]]:
        boxes = [Box.between(*corners) for corners in self.boxes]
        stretches, cut, offcuts = [], [], []
        for wall in walls:
            inside, outside = _split(wall.points, boxes)
            if inside and outside:
                stretches += [wall.piece(draft.new_id(), run) for run in inside]
                offcuts += [wall.piece(draft.new_id(), run) for run in outside]
                cut.append(wall)
            elif inside:
                stretches.append(wall)
        return stretches, cut, offcuts


def ground_on(draft: Draft, cells: Iterable[Cell]) -> dict[Cell, Ground]:
    """Of those that are painted. From their chunks, since a large mat is slow to build."""
    wanted = set(cells)
    chunks = map(draft.state.terrain.get, {Chunk.id_at(draft.scene.id, cell) for cell in wanted})
    painted = (each for chunk in chunks if chunk for each in chunk.cells.items())
    return {cell: ground for cell, ground in sorted(painted) if cell in wanted}


def _loose(grounds: Collection[Ground]) -> Set[str]:
    """The features that were picked out, if what they lie on was not."""
    if all(ground.thing for ground in grounds):
        return LOOKS.keys()
    if all(ground.floor and not (ground.bare_floor or ground.bridge) for ground in grounds):
        return FEATURES.keys() - FLOORS
    return set()


def _split(points: Path, boxes: Iterable[Box]) -> tuple[list[Path], list[Path]]:
    inside, outside = [], [points]
    for box in boxes:
        halves = [box.split(run) for run in outside]
        inside += [run for within, _ in halves for run in within]
        outside = [run for _, without in halves for run in without]
    return inside, outside
