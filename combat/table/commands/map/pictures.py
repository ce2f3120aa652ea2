"""Map and token pictures."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from combat.limits import MAX_SIDE
from combat.mat.editing.alignment import Layout, from_sample, rows_for, stretched
from combat.mat.geometry.grid import Cell, GridKind
from combat.mat.geometry.points import Point
from combat.mat.geometry.segments import Box
from combat.model import Id, Json, Whole
from combat.refusal import Refusal
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.mats import grid_of
from combat.table.state.entities import Backdrop, PointField, Scene, Side
from combat.table.state.state import on_scene
from combat.table.state.zones import TRAP


class FitPicture(Command):
    """Spread the scene's picture over this many columns and rows, which the scene then has."""

    label = "aligning the grid"
    type: Literal["fit_picture"] = "fit_picture"
    columns: Side
    rows: Side | None = Field(None, description="Without it, the picture keeps its shape.")
    grid: GridKind | None = Field(None, description="Another kind, if the scene is still empty.")

    def perform(self, draft: Draft) -> None:
        grid = self.grid or draft.scene.grid
        rows = self.rows or rows_for(grid, self.columns, _backdrop_of(draft.scene).pixels)
        _lay_out(draft, grid, stretched(grid, self.columns, rows))


class AlignPicture(Command):
    """Scale and shift the scene's picture by a few of the cells drawn on it.

    On squares, the points are opposite corners of a box that is `cells` across. On hexes, they are
    the centres of two hexes in a straight line, `cells` steps apart.
    """

    label = "aligning the grid"
    type: Literal["align_picture"] = "align_picture"
    points: tuple[PointField, PointField]
    cells: Annotated[Whole, Field(ge=1, le=MAX_SIDE)] = 3

    def perform(self, draft: Draft) -> None:
        backdrop, grid = _backdrop_of(draft.scene), draft.scene.grid
        (left, top), (width, height), (across, down) = backdrop.at, backdrop.size, backdrop.pixels
        a, b = (((x - left) / width * across, (y - top) / height * down) for x, y in self.points)
        _lay_out(draft, grid, from_sample(grid, backdrop.pixels, a, b, self.cells))


class RemovePicture(Command):
    """Take the picture from under the scene, and leave all else."""

    label = "removing the map’s picture"
    type: Literal["remove_picture"] = "remove_picture"

    def perform(self, draft: Draft) -> None:
        scene = draft.scene
        _backdrop_of(scene)
        walls = on_scene(draft.state.walls, scene.id)
        draft.put(scene.but(backdrop=None), *(w.but(pictured=False) for w in walls if w.pictured))


class SetTokenPicture(Command):
    """Sent by the server for a picture that it has stored, so no client may send it."""

    label = "a token’s new picture"
    internal = True
    for_players = True
    type: Literal["set_token_picture"] = "set_token_picture"
    token: Id
    picture: Id

    def perform(self, draft: Draft) -> Json:
        draft.put(draft.own_token(self.token).but(picture=self.picture))
        return {"picture": self.picture}


class RemoveTokenPicture(Command):
    """Show a token of yours by its icon again."""

    label = "removing a token’s picture"
    for_players = True
    type: Literal["remove_token_picture"] = "remove_token_picture"
    token: Id

    def perform(self, draft: Draft) -> None:
        token = draft.own_token(self.token)
        if token.picture is None:
            raise Refusal("invalid", f"{token.name} has no picture.")
        draft.put(token.but(picture=None))


def _backdrop_of(scene: Scene) -> Backdrop:
    if scene.backdrop is None:
        raise Refusal("invalid", "This scene has no picture.")
    return scene.backdrop


def _lay_out(draft: Draft, kind: GridKind, layout: Layout) -> None:
    """The picture moves under what is on the scene, which keeps its cells."""
    old = draft.scene
    backdrop = _backdrop_of(old).but(at=layout.at, size=layout.size)
    draft.check_not_waiting()
    size = f"{layout.width:,} by {layout.height:,}"
    if max(layout.width, layout.height) > MAX_SIDE:
        raise Refusal("too_large", f"That makes the map {size}, and a side is at most {MAX_SIDE}.")
    scene = old.but(grid=kind, width=layout.width, height=layout.height, backdrop=backdrop)
    grid = grid_of(scene)
    was, box = Box.around(draft.grid), Box.around(grid)
    for thing, cells, points in _contents(draft):
        if kind != old.grid:
            reason = f"Only an empty scene can change its grid, and this one has {thing}."
            raise Refusal("conflict", reason)
        # A wall may already hang a little over the rim.
        if not all(map(grid.holds, cells)) or any(
            not box.holds(point) and box.overhang(point) > was.overhang(point) for point in points
        ):
            raise Refusal("conflict", f"That makes the map {size}, which leaves {thing} off it.")
    entrance = scene.entrance if scene.entrance and grid.holds(scene.entrance) else None
    departures = tuple(each for each in scene.departures if grid.holds(each[1]))
    draft.put(scene.but(entrance=entrance, departures=departures))


def _contents(draft: Draft) -> Iterator[tuple[str, Iterable[Cell], Iterable[Point]]]:
    """What is on the scene: its name in a refusal, and the cells and points that it lies on."""
    state, scene = draft.state, draft.scene.id
    for token in draft.tokens():
        yield token.name, draft.grid.footprint(token.at, token.fills), ()
    yield from (("a wall", (), it.points) for it in on_scene(state.walls, scene))
    yield from ((f"a {it.name}", (), [it.at]) for it in on_scene(state.props, scene))
    yield from (("terrain", it.cells, ()) for it in on_scene(state.terrain, scene))
    yield from (("a drawing", (), it.points) for it in on_scene(state.marks, scene))
    yield from (("a note", (), [it.at]) for it in on_scene(state.notes, scene))
    yield from (("a light", (), [it.at]) for it in on_scene(state.lights, scene))
    for zone in (it for it in on_scene(state.zones, scene)):
        if zone.kind == TRAP:
            yield "a trap", zone.cells, ()
        elif zone.outline and not zone.follows:
            yield zone.name, [zone.outline.centre], ()
