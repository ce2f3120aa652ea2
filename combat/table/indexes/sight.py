"""Who sees for whom, and the chart on which each seat's knowledge of a scene is kept."""

from collections.abc import Iterable, Mapping

import numpy as np
import shapely

from combat.mat.board.mat import Mat
from combat.mat.board.wall_sections import Sections
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import BLOCK_SIDE, Block, Floats
from combat.mat.vision.bitmaps import Window
from combat.mat.vision.fans import bounds_of
from combat.mat.vision.fragments import Run
from combat.mat.vision.horizon import Horizon
from combat.mat.vision.light import Lighting
from combat.mat.vision.sight import Eye, Field, Gaze, looks_of
from combat.mat.vision.sweep import Flags
from combat.table.indexes.explored import Blocks, explored_on
from combat.table.indexes.mats import grid_of, terrain_on, walls_from
from combat.table.indexes.optics import eyes_of_all, horizon_of, kept, lighting_of
from combat.table.indexes.seating import party_seats
from combat.table.state.collection import Changes
from combat.table.state.entities import Scene, Seat, Token
from combat.table.state.memories import ROUNDING, Explored, KnownWalls
from combat.table.state.state import State

PARTY = "party"
REVEALED = "revealed"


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
    return sorted(party_seats(state)) + [PARTY] * watched


def is_kept(state: State, chart: str) -> bool:
    scene, _, keeper = chart.partition("/")
    return scene in state.handovers or keeper in (REVEALED, *keepers_of(state))


def party_of(state: State, seat: Seat) -> frozenset[str]:
    """The seats whose tokens this one sees through."""
    if state.table.own_sight and seat.is_player:
        return frozenset([seat.id])
    return frozenset(party_seats(state))


def sees_for(state: State, token: Token, seat: Seat) -> bool:
    return not party_of(state, seat).isdisjoint(token.players)


def gaze_of(state: State, seat: Seat) -> Gaze:
    """What a player sees now on a fogged scene. For the GM, what all the players see."""
    scene = state.scenes[seat.scene]
    if scene.fog != "manual":
        return party_gaze(state, seat)
    revealed = explored_on(state, chart_name(scene.id, REVEALED))
    return kept(state, _revealed, horizon_of(state, scene), revealed)


def party_gaze(state: State, seat: Seat) -> Gaze:
    """Through the eyes of a seat's party, whatever the fog."""
    scene, party = state.scenes[seat.scene], party_of(state, seat)
    return state.derive(
        (party_gaze, scene.id, party), lambda: gaze_through(state, scene, seers(state, seat))
    )


def gaze_through(state: State, scene: Scene, tokens: Iterable[Token]) -> Gaze:
    horizon = horizon_of(state, scene)
    return kept(
        state, _gaze, horizon, lighting_of(state, scene), eyes_of_all(state, horizon, tokens)
    )


def _gaze(horizon: Horizon, lighting: Lighting, eyes: tuple[Eye, ...]) -> Gaze:
    return Gaze(horizon, looks_of(horizon, lighting, eyes))


def seers(state: State, seat: Seat) -> list[Token]:
    party, owned = party_of(state, seat), state.tokens.project(_seer, seat.scene)
    return [token for _, token in sorted(owned.items()) if not party.isdisjoint(token.players)]


def _seer(token: Token, scene: str) -> Token | None:
    return token if token.scene == scene and token.owner and not token.away else None


class _Revealed(Field):
    def __init__(self, horizon: Horizon, explored: Mapping[Block, Explored]) -> None:
        super().__init__(horizon, bounds_of([Window.of(block).bounds for block in explored]))
        self._explored = explored

    def holds(self, x: Floats, y: Floats, bands: Floats | None = None) -> Flags:
        held, blocks = np.zeros(len(x), bool), x // BLOCK_SIDE + y // BLOCK_SIDE * 1j
        for block in np.unique(blocks).tolist():
            if explored := self._explored.get((int(block.real), int(block.imag))):
                here = blocks == block
                # A copy, since the test prepares it, which threads cannot share.
                own = shapely.force_2d(explored.outlined)
                held[here] = shapely.intersects_xy(own, x[here], y[here])
        return held


def _revealed(horizon: Horizon, explored: Blocks) -> Gaze:
    return Gaze(horizon, [_Revealed(horizon, explored)] if explored else [])


def walls_on(state: State, chart: str) -> dict[str, Run]:
    """The walls and doors that a chart shows, by id."""
    return state.known_walls.derive(_runs, chart)


def _runs(known: Iterable[KnownWalls], chart: str) -> dict[str, Run]:
    return {name: run for each in known if each.chart == chart for name, run in each.runs.items()}


def charted_mat(state: State, scene: Scene, chart: str, tokens: Iterable[Token] = ()) -> Mat:
    """Ground that is not on the chart is taken to be open."""
    grid, explored = grid_of(scene), explored_on(state, chart)
    return Mat(
        grid,
        walls_from(state.known_walls.fold(_sections, chart), state.known_walls),
        terrain_on(state.known_terrain, chart),
        state.table.options,
        tuple(token.creature for token in tokens),
        explored=lambda cell: is_explored(explored, grid.centre(cell)),
    )


def _sections(last: Sections | None, changes: Changes[KnownWalls], chart: str) -> Sections:
    sections = {
        name: known.section if known and known.chart == chart else None
        for name, (_, known) in changes.items()
    }
    return (last or Sections()).changed(sections)


def is_explored(explored: Mapping[Block, Explored], at: Point) -> bool:
    (column, across), (row, down) = divmod(at[0], BLOCK_SIDE), divmod(at[1], BLOCK_SIDE)
    if min(across, down) > ROUNDING and max(across, down) < BLOCK_SIDE - ROUNDING:
        only = explored.get((int(column), int(row)))
        return only is not None and only.holds(at)
    blocks = Window.round((*at, *at), ROUNDING).blocks()
    return any(explored[block].holds(at) for block in blocks if block in explored)
