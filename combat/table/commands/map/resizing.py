"""Growing and cropping a map."""

from collections.abc import Sequence
from math import inf
from typing import Annotated, Literal

from pydantic import Field

from combat.limits import MAX_SIDE
from combat.mat.board.terrain import OPEN_GROUND
from combat.mat.geometry.grid import Cell, Grid, Shift
from combat.mat.geometry.segments import Box
from combat.model import Whole
from combat.refusal import Refusal
from combat.table.commands.map.arranging import Piece, shifted
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.fog.handover import shift_memory
from combat.table.indexes.floors import storeys_of
from combat.table.indexes.mats import grid_of, mat_of
from combat.table.indexes.props import props_by_cell
from combat.table.play.placement import lay
from combat.table.state.entities import Light, Mark, Note, Scene, Token, Wall
from combat.table.state.passages import Passage
from combat.table.state.props import Prop
from combat.table.state.state import on_scene
from combat.table.state.zones import Outline, Zone

Margin = Annotated[Whole, Field(ge=-MAX_SIDE, le=MAX_SIDE)]


class ResizeScene(Command):
    """Add cells on each side of the map, or crop it with negative numbers.

    The floors above and below change with it, and so stay aligned.
    """

    label = "resizing the map"
    type: Literal["resize_scene"] = "resize_scene"
    left: Margin = 0
    top: Margin = 0
    right: Margin = 0
    bottom: Margin = 0

    def perform(self, draft: Draft) -> None:
        for floor in storeys_of(draft.state, draft.scene.id):
            with draft.on(floor.id):
                self._resize(draft)

    def _resize(self, draft: Draft) -> None:
        draft.check_not_waiting()
        scene, state = self._resized(draft.scene), draft.state
        grid = grid_of(scene)
        shift = Shift(grid, (0, 0), (self.left, self.top))
        backdrop = scene.backdrop and scene.backdrop.but(at=shift.point(scene.backdrop.at))
        entrance = _if_on(grid, scene.entrance and shift.cell(scene.entrance))
        stood = ((token, shift.cell(cell)) for token, cell in scene.departures)
        departures = tuple((token, cell) for token, cell in stood if grid.holds(cell))
        draft.put(scene.but(backdrop=backdrop, entrance=entrance, departures=departures))

        kinds = state.walls, state.marks, state.notes, state.lights, state.tokens, state.zones
        pieces: list[Piece] = [it for kind in kinds for it in kind.values() if it.scene == scene.id]
        pieces += [*on_scene(state.passages, scene.id), *on_scene(state.props, scene.id)]
        box = self._kept(grid)
        kept = [
            rest for each in pieces for rest in _cropped(draft, shifted(each, shift), grid, box)
        ]
        staying = {piece.id for piece in kept}
        draft.drop(*(piece for piece in pieces if piece.id not in staying))
        draft.put(*kept)

        terrain = mat_of(state, scene.id).terrain
        moved = ((shift.cell(cell), ground) for cell, ground in terrain.items())
        draft.drop(*on_scene(state.terrain, scene.id))
        furnished = dict.fromkeys(props_by_cell(draft.state, scene.id), OPEN_GROUND)
        lay(draft, furnished | {cell: ground for cell, ground in moved if grid.holds(cell)})
        shift_memory(draft, shift.by)

    def _resized(self, scene: Scene) -> Scene:
        width, height = scene.width + self.left + self.right, scene.height + self.top + self.bottom
        if min(width, height) < 1 or max(width, height) > MAX_SIDE:
            raise Refusal(
                "invalid" if min(width, height) < 1 else "too_large",
                f"That makes the map {width} by {height}, and a side is 1 to {MAX_SIDE} cells.",
            )
        if scene.grid == "hex_pointy" and self.top % 2:
            raise Refusal("invalid", "These hexes interlock, so change the top by an even number.")
        if scene.grid == "hex_flat" and self.left % 2:
            raise Refusal("invalid", "These hexes interlock, so change the left by an even number.")
        return scene.but(width=width, height=height)

    def _kept(self, grid: Grid) -> Box:
        """Open on the sides that are not cropped, where a wall may hang a little over the rim."""
        whole = Box.around(grid)
        (left, top), (right, bottom) = whole.low, whole.high
        return Box(
            (left if self.left < 0 else -inf, top if self.top < 0 else -inf),
            (right if self.right < 0 else inf, bottom if self.bottom < 0 else inf),
        )


def _if_on(grid: Grid, cell: Cell | None) -> Cell | None:
    return cell if cell and grid.holds(cell) else None


def _cropped(draft: Draft, piece: Piece, grid: Grid, box: Box) -> Sequence[Piece]:
    """What is left of it."""
    match piece:
        case Wall() | Mark() if all(map(box.holds, piece.points)):
            return [piece]
        case Wall():
            return [piece.piece(draft.new_id(), run) for run in box.split(piece.points)[0]]
        case Mark():
            return [piece.but(id=draft.new_id(), points=run) for run in box.split(piece.points)[0]]
        case Note() | Light() | Prop() if box.holds(piece.at):
            return [piece]
        case Passage() if grid.holds(piece.at):
            return [piece]
        case Zone(outline=Outline() as outline):
            return [piece] if outline.follows or grid.holds(outline.centre) else []
        case Zone() if (cells := tuple(filter(grid.holds, piece.cells))) or not piece.cells:
            return [piece.but(cells=cells)]
        case Token():
            if not all(map(grid.holds, grid.footprint(piece.at, piece.fills))):
                raise Refusal("occupied", f"{piece.name} would be left off the map.")
            return [piece.but(climb_from=_if_on(grid, piece.climb_from))]
    return []
