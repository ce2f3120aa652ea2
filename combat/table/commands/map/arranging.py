"""Moving, copying and deleting parts of a map."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from pydantic import Field
from shapely import LineString, MultiLineString, Point

from combat.mat.board.terrain import FEATURES, FLOORS, OPEN_GROUND, Ground
from combat.mat.geometry.grid import Grid, Shift
from combat.mat.geometry.points import Path
from combat.mat.geometry.polygons import region_of, rings_of
from combat.mat.geometry.segments import HAIR, Box, Lines, Stretch, lines_of
from combat.model import Id, Json
from combat.refusal import Refusal
from combat.table.commands.map.markers import Dressing
from combat.table.commands.map.openings import cut_walls, walls_near
from combat.table.commands.map.resizing import ResizeScene
from combat.table.commands.map.selection import Selection, Taken, ground_on
from combat.table.commands.tokens.editing import RemoveToken, group_names
from combat.table.engine import turns
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.secret_passages import passage_of
from combat.table.play.terrain import lay
from combat.table.state.entities import CellField, Token, Wall
from combat.table.state.names import unnumbered
from combat.table.state.pieces import Piece, points_of, shifted
from combat.table.state.zones import section_of

_KINDS = ("walls", "marks", "notes", "traps", "lights", "tokens")
_OPENINGS = ("door", "secret_door", "window")
# A hand that draws along the rim strays over it.
_RIM = 0.1


class MoveSelection(Command, Selection):
    """Slide things as far as from the cell `anchor` to the cell `to`. Answers with their ids."""

    label = "moving a selection"
    type: Literal["move_selection"] = "move_selection"
    anchor: CellField
    to: CellField

    def perform(self, draft: Draft) -> Json:
        taken, shift = self.take(draft), Shift(draft.grid, self.anchor, self.to)
        if self.anchor == self.to:
            raise Refusal("invalid", "That is where it is already.")
        for token in taken.tokens:
            draft.check_free(token)
        _check_fit(taken, draft.grid, shift)
        _lift(draft, taken)
        if len(taken.walls) == 1:
            _wall_up(draft, taken.walls[0], shift)
        pieces: list[Piece] = [*taken.walls, *taken.dressing, *taken.zones, *taken.tokens]
        return _set_down(draft, taken, shift, pieces)


class CopySelection(Command, Selection):
    """Put down copies as far away as from the cell `anchor` to `to`. Answers with their ids."""

    label = "copying a selection"
    type: Literal["copy_selection"] = "copy_selection"
    anchor: CellField
    to: CellField
    source: Id | None = Field(None, description="The scene to copy from, if not this one.")

    def perform(self, draft: Draft) -> Json:
        source = draft.state.scenes.get(self.source or draft.scene.id)
        if source is None:
            raise Refusal("not_found", "There is no such scene.")
        if source.grid != draft.scene.grid:
            raise Refusal("invalid", f"{source.name} has another kind of grid.")
        shift = Shift(draft.grid, self.anchor, self.to)
        with draft.on(source.id):
            taken = self.take(draft)
            _check_fit(taken, draft.grid, shift)
        walls = (wall.but(part_of=None) for wall in taken.walls)
        originals: list[Piece] = [
            *walls,
            *taken.dressing,
            *taken.zones,
            *(token.refilled().but(details={}) for token in taken.tokens),
        ]
        copies = [each.but(id=draft.new_id(), scene=draft.scene.id) for each in originals]
        ids = _set_down(draft, taken, shift, copies)
        _number(draft, [draft.token(token) for token in ids["tokens"]])
        if draft.fight and ids["tokens"]:
            turns.join(draft, [draft.token(token) for token in ids["tokens"]])
        return ids


class RemoveSelection(Command, Selection):
    """Delete things."""

    label = "deleting a selection"
    type: Literal["remove_selection"] = "remove_selection"

    def perform(self, draft: Draft) -> None:
        taken = self.take(draft)
        _lift(draft, taken)
        # Whoever is acting goes last, or the turn would pass to others that are about to go.
        acting = draft.fight and draft.fight.token
        for token in sorted(taken.tokens, key=lambda token: token.id == acting):
            RemoveToken(token=token.id).perform(draft)


def _lift(draft: Draft, taken: Taken) -> None:
    """Take away all but the tokens."""
    draft.drop(*taken.cut, *taken.walls, *taken.dressing, *taken.zones)
    draft.put(*taken.offcuts)
    lay(draft, dict.fromkeys(taken.ground, OPEN_GROUND) | taken.beneath)


def _set_down(draft: Draft, taken: Taken, shift: Shift, pieces: Sequence[Piece]) -> Json:
    placed = [shifted(_unsettled(piece, taken), shift) for piece in pieces]
    _check_places(draft, [piece for piece in placed if isinstance(piece, Token)])
    openings = [each for each in placed if isinstance(each, Wall) and each.kind in _OPENINGS]
    cut_walls(draft, _cuts_for(draft, [each.points for each in openings]))
    draft.put(*placed)
    arriving = {shift.cell(cell): ground for cell, ground in taken.ground.items()}
    for cell, under in ground_on(draft, arriving).items():
        ground = arriving[cell]
        arriving[cell] = under.with_layer(ground) if taken.beneath else _on_top(ground, under)
    lay(draft, arriving)
    kinds = dict.fromkeys([*_KINDS, *map(section_of, taken.zones)])
    return {kind: [piece.id for piece in placed if section_of(piece) == kind] for kind in kinds}


def _cuts_for(draft: Draft, openings: Sequence[Path]) -> dict[str, list[list[Stretch]]]:
    """What must go of the plain walls that doors and windows land on."""
    if not openings:
        return {}
    lines = Lines([line for points in openings for line in lines_of(points)])
    plain = (w for w in walls_near(draft, MultiLineString(openings)) if w.kind not in _OPENINGS)
    cuts = {wall.id: [lines.along(line) for line in lines_of(wall.points)] for wall in plain}
    return {wall: holes for wall, holes in cuts.items() if any(holes)}


def _wall_up(draft: Draft, opening: Wall, shift: Shift) -> None:
    """A door or window that moves from one wall to another leaves no hole behind."""
    if opening.kind not in _OPENINGS:
        return
    hosts = _cuts_for(draft, [tuple(map(shift.point, opening.points))])
    near = walls_near(draft, LineString(opening.points))
    jambs = MultiLineString([wall.points for wall in near])
    ends = opening.points[0], opening.points[-1]
    if hosts and all(jambs.dwithin(Point(end), HAIR) for end in ends):
        host = draft.known().wall(next(iter(hosts)))
        draft.put(host.piece(draft.new_id(), opening.points).but(pictured=False))


def _unsettled(piece: Piece, taken: Taken) -> Piece:
    """Less what was true only of its old place."""
    if isinstance(piece, Wall) and (piece.pictured or piece.depth):
        passage = passage_of(piece)
        whole = passage and taken.ground.keys() >= set(passage.cells)
        return piece.but(pictured=False, depth=piece.depth if whole else 0)
    return piece.but(climb_from=None) if isinstance(piece, Token) else piece


def _on_top(ground: Ground, under: Ground) -> Ground:
    """What has no floor, or only part of one, leaves no hole in a floor that is already there."""
    if under.floor and not ground.floor:
        return under.without(FEATURES.keys() - FLOORS).with_layer(ground)
    if ground.part is None or not under.floor:
        return ground
    both = under.part and rings_of(region_of(ground.part) | region_of(under.part))
    return ground.but(part=both)


def _number(draft: Draft, copies: Sequence[Token]) -> None:
    groups: dict[tuple[bool, str], list[Token]] = defaultdict(list)
    for token in copies:
        groups[token.hidden, unnumbered(token.name)].append(token)
    draft.drop(*copies)
    for (_, name), group in sorted(groups.items()):
        names = group_names(draft, group[0].but(name=name), len(group))
        draft.put(*(token.but(name=new) for token, new in zip(group, names, strict=True)))


def _check_fit(taken: Taken, source: Grid, shift: Shift) -> None:
    grid = shift.grid
    for token in taken.tokens:
        if not all(map(grid.holds, grid.footprint(shift.cell(token.at), token.size))):
            raise Refusal("invalid", f"{token.name} would leave the map.")
    covered = (cell for zone in taken.zones for cell in zone.cells)
    drawn: list[Wall | Dressing] = [*taken.walls, *taken.dressing]
    old, new = Box.around(source), Box.around(grid)
    # What already hangs over the rim may slide along it.
    if not all(grid.holds(shift.cell(cell)) for cell in (*taken.ground, *covered)) or any(
        new.overhang(shift.point(point)) > max(_RIM, old.overhang(point) + 1e-5)
        for each in drawn
        for point in points_of(each)
    ):
        raise Refusal("invalid", "Some of that would leave the map. Make the map larger first.")


def _check_places(draft: Draft, tokens: Sequence[Token]) -> None:
    """All at once, since one may go where another of them is leaving."""
    arriving, grid = {token.id for token in tokens}, draft.grid
    staying = (token for token in draft.tokens() if token.id not in arriving and not token.away)
    filled = {cell: token for token in staying for cell in grid.footprint(token.at, token.size)}
    for token in tokens:
        for cell in grid.footprint(token.at, token.size):
            if other := filled.get(cell):
                raise Refusal("occupied", f"{token.name} would land on {other.name}.")
        draft.check_unclaimed(token)


COMMANDS: tuple[type[Command], ...] = (MoveSelection, CopySelection, RemoveSelection, ResizeScene)
