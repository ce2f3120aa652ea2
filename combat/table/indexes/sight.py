"""Who sees for whom, and the chart on which each seat's knowledge of a scene is kept."""

from collections.abc import Iterable, Mapping
from itertools import product

import shapely

from combat.mat.board.mat import Mat
from combat.mat.board.standpoints import own_side
from combat.mat.board.wall_sections import Sections
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import Block, Rings, blocks_under
from combat.mat.geometry.size import SPAN
from combat.mat.vision.seen_walls import Run
from combat.mat.vision.sight import Eye, Field, Gaze, Horizon, Lamp, in_reach
from combat.table.indexes.apparent_walls import ApparentWalls, apparent_walls_of
from combat.table.indexes.mats import grid_of, mat_of, terrain_on, walls_from
from combat.table.state.collection import Changes
from combat.table.state.entities import Chunk, Light, Scene, Seat, Token, Wall
from combat.table.state.memories import ROUNDING, Explored, KnownWalls
from combat.table.state.state import State

PARTY = "party"
REVEALED = "revealed"

# What ground does to sight: its cell, whether it is tall, and the part that has floor.
_Shape = tuple[Cell, bool, Rings | None]


def chart_name(scene: str, keeper: str) -> str:
    return f"{scene}/{keeper}"


def chart_of(state: State, seat: Seat) -> str | None:
    """None for a seat that knows the whole map."""
    fog = state.scenes[seat.scene].fog
    if seat.is_gm or fog == "off":
        return None
    own = seat.id if state.table.own_sight and seat.is_player else PARTY
    return chart_name(seat.scene, REVEALED if fog == "manual" else own)


def charts_for(state: State, scene: Scene) -> list[str]:
    """Those that players have, or would have on coming there."""
    keepers = [REVEALED] if scene.fog == "manual" else keepers_of(state)
    return [chart_name(scene.id, each) for each in keepers]


def keepers_of(state: State) -> list[str]:
    """Who has charts under fog by sight. Spectators read the party's, even if no player does."""
    if not state.table.own_sight:
        return [PARTY]
    watched = any(seat.is_spectator for seat in state.seats.values())
    return sorted(state.seats.derive(_players)) + [PARTY] * watched


def is_kept(state: State, chart: str) -> bool:
    scene, _, keeper = chart.partition("/")
    return scene in state.handovers or keeper in (REVEALED, *keepers_of(state))


def party_of(state: State, seat: Seat) -> frozenset[str]:
    """The seats whose tokens this one sees through."""
    if state.table.own_sight and seat.is_player:
        return frozenset([seat.id])
    return state.seats.derive(_players)


def _players(seats: Iterable[Seat]) -> frozenset[str]:
    return frozenset(seat.id for seat in seats if seat.is_player)


def horizon_of(state: State, scene: Scene) -> Horizon:
    shapes = state.terrain.fold(_shapes, scene.id)
    return state.walls.derive(_horizon, apparent_walls_of(state, scene.id), grid_of(scene), shapes)


def _horizon(
    _: Iterable[Wall], apparent: ApparentWalls, grid: Grid, shapes: frozenset[_Shape]
) -> Horizon:
    obstacles = sorted(cell for cell, tall, _ in shapes if tall)
    parts = ((cell, part) for cell, _, part in shapes if part)
    return Horizon(grid, apparent.screens, obstacles, parts)


def _shapes(
    last: frozenset[_Shape] | None, changes: Changes[Chunk], scene: str
) -> frozenset[_Shape]:
    def shapes(chunks: Iterable[Chunk | None]) -> set[_Shape]:
        patches = (p for chunk in chunks if chunk and chunk.scene == scene for p in chunk.patches)
        return {(c, it.tall, it.part) for it, cells in patches if it.tall or it.part for c in cells}

    before, after = (shapes(change[side] for change in changes.values()) for side in (0, 1))
    if last is None:
        return frozenset(after)
    return last if before == after else (last - before) | after


def gaze_of(state: State, seat: Seat) -> Gaze:
    """What a player sees now on a fogged scene. For the GM, what all the players see."""
    scene = state.scenes[seat.scene]
    horizon = horizon_of(state, scene)
    if scene.fog == "manual":
        fields = explored_on(state, chart_name(scene.id, REVEALED)).values()
        return horizon.gaze(tuple(fields))
    grid = horizon.grid
    lamps = lamps_of(state, scene) if scene.dark else None
    party, seers = party_of(state, seat), state.tokens.project(_seer, scene.id)
    eyes = (eye for _, it in sorted(seers.items()) if it.owner in party for eye in _eyes(state, it))
    return horizon.gaze(
        tuple(horizon.seen_by(eye, lamps and in_reach(grid, eye, lamps)) for eye in eyes)
    )


def _seer(token: Token, scene: str) -> Token | None:
    return token if token.scene == scene and token.owner and not token.away else None


def _eyes(state: State, token: Token) -> list[Eye]:
    cells = [token.at]
    if SPAN[token.size] > 1:  # a large token looks out from its four corners
        own, ways = own_side(mat_of(state, token.scene), token.creature), product((-1, 1), repeat=2)
        cells = [max(own, key=lambda c: (c[0] * dx + c[1] * dy, c)) for dx, dy in ways]
    return [Eye(cell, token.sight_ft, token.darkvision_ft) for cell in dict.fromkeys(cells)]


def lamps_of(state: State, scene: Scene) -> tuple[Lamp, ...]:
    bearers = state.tokens.project(_bearer, scene.id).values()
    carried = sorted(Lamp(_middle(state, token), token.light_ft) for token in bearers)
    return (*state.lights.derive(_standing, scene.id), *carried)


def _standing(lights: Iterable[Light], scene: str) -> list[Lamp]:
    return [Lamp(each.at, each.range_ft) for each in lights if each.scene == scene and each.on]


def _bearer(token: Token, scene: str) -> Token | None:
    """A hidden monster's light would give it away."""
    lit = token.light_ft and not token.away and (token.owner or not token.hidden)
    return token if token.scene == scene and lit else None


def _middle(state: State, token: Token) -> Point:
    horizon = horizon_of(state, state.scenes[token.scene])
    large = SPAN[token.size] > 1
    cells = own_side(mat_of(state, token.scene), token.creature) if large else [token.at]
    return horizon.grid.middle(cells) if len(cells) > 1 else horizon.standpoint(cells[0])


def explored_on(state: State, chart: str) -> dict[Block, Field]:
    return state.explored.fold(_fields, chart)


def _fields(
    last: dict[Block, Field] | None, changes: Changes[Explored], chart: str
) -> dict[Block, Field]:
    fields = dict(last or {})
    for old, new in changes.values():
        if new and new.chart == chart:
            fields[new.block] = new.field
        elif old and old.chart == chart:
            del fields[old.block]
    return fields


def walls_on(state: State, chart: str) -> dict[str, Run]:
    """The walls and doors that a chart shows, by id."""
    return state.known_walls.derive(_runs, chart)


def _runs(known: Iterable[KnownWalls], chart: str) -> dict[str, Run]:
    return {name: run for each in known if each.chart == chart for name, run in each.runs.items()}


def charted_mat(state: State, scene: Scene, chart: str, tokens: Iterable[Token] = ()) -> Mat:
    """Ground that is not on the chart is taken to be open."""
    return Mat(
        grid_of(scene),
        walls_from(state.known_walls.fold(_sections, chart), state.known_walls),
        terrain_on(state.known_terrain, chart),
        state.table.options,
        tuple(token.creature for token in tokens),
    )


def _sections(last: Sections | None, changes: Changes[KnownWalls], chart: str) -> Sections:
    sections = {
        name: known.section if known and known.chart == chart else None
        for name, (_, known) in changes.items()
    }
    return (last or Sections()).changed(sections)


def is_explored(explored: Mapping[Block, Field], at: Point) -> bool:
    point = shapely.Point(at)
    blocks = blocks_under(point, margin=ROUNDING)
    return any(explored[block].region.intersects(point) for block in blocks if block in explored)
