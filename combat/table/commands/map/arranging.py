"""Selecting parts of a map, to move, copy or delete them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

import shapely
from pydantic import Field

from combat.mat.board.terrain import FEATURES, FLOORS, LOOKS, MAX_HEIGHT_FT, OPEN_GROUND, Ground
from combat.mat.geometry.grid import Cell, Grid, Shift
from combat.mat.geometry.points import Path, Point
from combat.mat.geometry.polygons import region_of, rings_of
from combat.mat.geometry.segments import HAIR, Box
from combat.model import Id, Json, Model
from combat.refusal import Refusal
from combat.table.commands.map.markers import AnyPoint, Marker, find, find_zone
from combat.table.commands.map.passages import check_leads_on, find_passage
from combat.table.commands.map.walls import Cuts, cut_walls, cuts_along, walls_near
from combat.table.commands.tokens.adding import group_names
from combat.table.commands.tokens.editing import RemoveToken
from combat.table.engine import turns
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.apparent_walls import passage_of
from combat.table.play.placement import fitted, lay, set_props
from combat.table.play.riding import base_of, with_riders
from combat.table.state.entities import CellField, Chunk, Light, Mark, Note, Scene, Token, Wall
from combat.table.state.names import unnumbered
from combat.table.state.passages import Passage
from combat.table.state.props import Prop
from combat.table.state.state import on_scene
from combat.table.state.zones import Outline, Zone, section_of

MAX_SELECTED = 50_000
MAX_SELECTED_TOKENS = 200
MAX_BOXES = 20
_KINDS = ("walls", "marks", "notes", "traps", "lights", "tokens")
_OPENINGS = ("door", "secret_door", "window")
# A hand that draws along the rim strays over it.
_RIM = 0.1

Piece = Wall | Mark | Note | Light | Prop | Token | Zone | Passage
Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_SELECTED)]


@dataclass(frozen=True)
class Taken:
    walls: list[Wall]  # a stretch of a longer wall is not yet in the state
    markers: list[Marker]
    tokens: list[Token]
    ground: dict[Cell, Ground]
    cut: list[Wall]  # the walls that those stretches come from
    offcuts: list[Wall]  # and what would be left of them
    zones: list[Zone] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    props: list[Prop] = field(default_factory=list)
    beneath: dict[Cell, Ground] = field(default_factory=dict)  # what stays where `ground` was


class Selection(Model):
    walls: Ids = ()
    boxes: tuple[tuple[AnyPoint, AnyPoint], ...] = Field(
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
    props: Ids = ()
    fixtures: Ids = Field((), description="Hazards, and objects that lie on the mat.")
    passages: Ids = Field((), description="Their ends on this scene.")
    tokens: tuple[Id, ...] = Field((), max_length=MAX_SELECTED_TOKENS)

    def take(self, draft: Draft) -> Taken:
        """Changes nothing."""
        state = draft.state
        draft.check_on_mat(*self.cells)
        walls = {wall: draft.known().wall(wall) for wall in self.walls}
        others = (wall for wall in on_scene(state.walls, draft.scene.id) if wall.id not in walls)
        stretches, cut, offcuts = self._boxed(draft, others)
        ground = ground_on(draft, self.cells)
        loose = () if walls or stretches else _loose(ground.values())
        lying = FEATURES.keys() - loose
        taken = Taken(
            walls=[*walls.values(), *stretches],
            markers=[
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
            passages=[find_passage(draft, end) for end in dict.fromkeys(self.passages)],
            props=[find(draft, state.props, prop, "prop") for prop in dict.fromkeys(self.props)],
        )
        placed = taken.markers or taken.zones or taken.passages or taken.props
        if not (taken.walls or placed or taken.tokens or taken.ground):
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
    grounds = ((cell, ground.painted) for cell, ground in sorted(painted) if cell in wanted)
    return {cell: ground for cell, ground in grounds if not ground.is_blank}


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
        mounts = (base_of(draft, token) for token in taken.tokens)
        taken = replace(taken, tokens=with_riders(draft, mounts))
        for token in taken.tokens:
            draft.check_free(token)
        _check_fit(taken, draft.grid, shift)
        _lift(draft, taken)
        if len(taken.walls) == 1:
            _wall_up(draft, taken.walls[0], shift)
        pieces: list[Piece] = [*taken.walls, *taken.markers, *taken.zones, *taken.tokens]
        return _set_down(draft, taken, shift, [*pieces, *taken.passages, *taken.props])


class CopySelection(Command, Selection):
    """Put down copies as far away as from the cell `anchor` to `to`. Answers with their ids."""

    label = "copying a selection"
    type: Literal["copy_selection"] = "copy_selection"
    anchor: CellField
    to: CellField
    source: Id | None = Field(None, description="The scene to copy from, if not this one.")

    def perform(self, draft: Draft) -> Json:
        source = draft.state.scenes.require(self.source or draft.scene.id, "scene")
        if source.grid != draft.scene.grid:
            raise Refusal("invalid", f"{source.name} has another kind of grid.")
        shift = Shift(draft.grid, self.anchor, self.to)
        with draft.on(source.id):
            taken = self.take(draft)
            _check_fit(taken, draft.grid, shift)
        walls = (wall.but(part_of=None) for wall in taken.walls)
        originals: list[Piece] = [*walls, *taken.markers, *taken.zones, *taken.props]
        copies = [each.but(id=draft.new_id(), scene=draft.scene.id) for each in originals]
        copies += _copies_of(draft, taken.tokens)
        copies += _copies_of_ends(draft, taken.passages)
        ids = _set_down(draft, _at_level(taken, source, draft.scene), shift, copies)
        _number(draft, [draft.token(token) for token in ids["tokens"]])
        if draft.fight and ids["tokens"]:
            turns.join(draft, [draft.token(token) for token in ids["tokens"]])
        return ids


def _copies_of_ends(draft: Draft, ends: Sequence[Passage]) -> list[Passage]:
    """A copy leads where its original does, unless both ends are copied."""
    ids = {end.id: draft.new_id() for end in ends}
    copies = []
    for end in ends:
        other = ids.get(end.other) or draft.new_id()
        if end.other not in ids:
            draft.put(draft.state.passages[end.other].but(id=other, other=ids[end.id]))
        copies.append(end.but(id=ids[end.id], other=other, scene=draft.scene.id))
    return copies


def _at_level(taken: Taken, source: Scene, target: Scene) -> Taken:
    """Ground that is copied from one floor lies as high above the other."""
    rise = target.level_ft - source.level_ft

    def raised(ground: Ground) -> Ground:
        feet = max(-MAX_HEIGHT_FT, min(ground.height_ft + rise, MAX_HEIGHT_FT))
        return ground.but(height_ft=feet)

    return (
        replace(taken, ground={at: raised(it) for at, it in taken.ground.items()})
        if rise
        else taken
    )


def _copies_of(draft: Draft, tokens: Sequence[Token]) -> list[Token]:
    """A rider's copy rides that of its mount, or is on foot."""
    ids: dict[str | None, str] = {token.id: draft.new_id() for token in tokens}
    return [
        t.refilled().but(id=ids[t.id], scene=draft.scene.id, riding=ids.get(t.riding), details={})
        for t in tokens
    ]


class RemoveSelection(Command, Selection):
    """Delete things."""

    label = "deleting a selection"
    type: Literal["remove_selection"] = "remove_selection"

    def perform(self, draft: Draft) -> None:
        taken = self.take(draft)
        _lift(draft, taken)
        # Whoever is acting goes last, or the turn would pass to others that are about to go.
        acting = draft.fight.acting if draft.fight else ()
        for token in sorted(taken.tokens, key=lambda token: token.id in acting):
            RemoveToken(token=token.id).perform(draft)


def _lift(draft: Draft, taken: Taken) -> None:
    """Take away all but the tokens."""
    draft.drop(*taken.cut, *taken.walls, *taken.markers, *taken.zones, *taken.passages)
    draft.put(*taken.offcuts)
    set_props(draft, gone=taken.props)
    lay(draft, dict.fromkeys(taken.ground, OPEN_GROUND) | taken.beneath)


def _set_down(draft: Draft, taken: Taken, shift: Shift, pieces: Sequence[Piece]) -> Json:
    placed = [shifted(_unsettled(piece, taken), shift) for piece in pieces]
    openings = [each for each in placed if isinstance(each, Wall) and each.kind in _OPENINGS]
    cut_walls(draft, _cuts_for(draft, [each.points for each in openings]))
    draft.put(*(each for each in placed if not isinstance(each, Prop)))
    set_props(draft, [each for each in placed if isinstance(each, Prop)])
    for end in (each for each in placed if isinstance(each, Passage)):
        check_leads_on(draft, end)
    arriving = {shift.cell(cell): ground for cell, ground in taken.ground.items()}
    for cell, under in ground_on(draft, arriving).items():
        ground = arriving[cell]
        arriving[cell] = under.with_layer(ground) if taken.beneath else _on_top(ground, under)
    lay(draft, arriving)
    _fit_in(draft, [piece for piece in placed if isinstance(piece, Token)])
    kinds = dict.fromkeys(
        [*_KINDS, *map(section_of, (*taken.zones, *taken.passages, *taken.props))]
    )
    return {kind: [piece.id for piece in placed if section_of(piece) == kind] for kind in kinds}


def _cuts_for(draft: Draft, openings: Sequence[Path]) -> Cuts:
    """What must go of the plain walls that doors and windows land on."""
    near = walls_near(draft, shapely.MultiLineString(openings)) if openings else []
    return cuts_along(openings, [wall for wall in near if wall.kind not in _OPENINGS])


def _wall_up(draft: Draft, opening: Wall, shift: Shift) -> None:
    """A door or window that moves from one wall to another leaves no hole behind."""
    if opening.kind not in _OPENINGS:
        return
    hosts = _cuts_for(draft, [tuple(map(shift.point, opening.points))])
    near = walls_near(draft, shapely.LineString(opening.points))
    jambs = shapely.MultiLineString([wall.points for wall in near])
    ends = opening.points[0], opening.points[-1]
    if hosts and all(jambs.dwithin(shapely.Point(end), HAIR) for end in ends):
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
        if not all(map(grid.holds, grid.footprint(shift.cell(token.at), token.fills))):
            raise Refusal("invalid", f"{token.name} would leave the map.")
    covered = [cell for zone in taken.zones for cell in zone.cells]
    covered += (end.at for end in taken.passages)
    drawn: list[Wall | Marker | Prop] = [*taken.walls, *taken.markers, *taken.props]
    old, new = Box.around(source), Box.around(grid)
    # What already hangs over the rim may slide along it.
    if not all(grid.holds(shift.cell(cell)) for cell in (*taken.ground, *covered)) or any(
        new.overhang(shift.point(point)) > max(_RIM, old.overhang(point) + 1e-5)
        for each in drawn
        for point in points_of(each)
    ):
        raise Refusal("invalid", "Some of that would leave the map. Make the map larger first.")


def _fit_in(draft: Draft, tokens: Sequence[Token]) -> None:
    """Against the walls as they now lie, and the tokens that have stayed."""
    if not tokens:
        return
    mat = draft.mat()
    staying = mat.changed(gone=[token.creature for token in tokens if not token.away])
    for token in (token for token in tokens if not token.riding):
        creature, cells = (
            mat.bearer(token.creature),
            staying.cells_of(fitted(draft, token).creature),
        )
        if not all(map(mat.grid.holds, cells)):
            raise Refusal("invalid", f"{token.name} would leave the map.")
        if other := staying.holder_of(cells, creature):
            draft.breach("occupied", f"{token.name} would land on {other.name}.")
        draft.check_unclaimed(token)
    draft.put(*(fitted(draft, token) for token in tokens))


def shifted(piece: Piece, shift: Shift) -> Piece:
    match piece:
        case Wall() | Mark():
            return piece.but(points=tuple(map(shift.point, piece.points)))
        case Note() | Light() | Prop():
            return piece.but(at=shift.point(piece.at))
        case Passage():
            return piece.but(at=shift.cell(piece.at))
        case Token():
            climb_from = piece.climb_from and shift.cell(piece.climb_from)
            return piece.but(at=shift.cell(piece.at), climb_from=climb_from)
        case Zone(outline=Outline() as outline):
            moved = outline.but(
                centre=shift.cell(outline.centre),
                toward=outline.toward and shift.cell(outline.toward),
                spared=tuple(map(shift.cell, outline.spared)),
            )
            return piece.but(outline=moved)
        case Zone():
            return piece.but(cells=sorted(map(shift.cell, piece.cells)))


def points_of(piece: Wall | Marker | Prop) -> tuple[Point, ...]:
    return piece.points if isinstance(piece, Wall | Mark) else (piece.at,)
