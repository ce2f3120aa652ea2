"""From a table's entities to what sight is worked out from: a horizon, lamps and eyes."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product
from math import floor
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from combat.mat.board.standpoints import own_side
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import BLOCK_SIDE, Block, Rings
from combat.mat.geometry.size import SPAN
from combat.mat.vision.fans import Fan
from combat.mat.vision.horizon import Horizon, Obstacles
from combat.mat.vision.light import Lamp, Level, Lighting
from combat.mat.vision.sight import Clarity, Eye, clarity, senses_of
from combat.mat.vision.wall_blocks import WallBlock, by_block
from combat.table.indexes.apparent_walls import ApparentWalls
from combat.table.indexes.mats import apparent_walls_of, grid_of, mat_of
from combat.table.state.collection import Changes
from combat.table.state.entities import Beam, Chunk, Light, Scene, Token
from combat.table.state.memories import KnownWalls
from combat.table.state.state import State

T = TypeVar("T")

_RECENT = 12
_made: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()


def kept(state: State, build: Callable[..., T], *arguments: Hashable) -> T:
    """`build(*arguments)`, for what depends on several collections.

    A table holds the last few, which carries them from a draft to the state that comes of it.
    """
    key = build, arguments
    made: T | None = _made.get(key)
    if made is None:
        made = _made[key] = build(*arguments)
        state.tables.fold(_recent).append(made)
    return state.derive(key, lambda: made)


def _recent(last: deque[object] | None, _: object) -> deque[object]:
    return deque(maxlen=_RECENT) if last is None else last


class _Shapes:
    """What a scene's ground does to sight."""

    def __init__(self, obstacles: dict[Block, Obstacles], parts: dict[Cell, Rings]) -> None:
        self.obstacles, self.parts = obstacles, parts


def _shapes(last: _Shapes | None, changes: Changes[Chunk], scene: str, grid: Grid) -> _Shapes:
    flips: dict[Block, set[Cell]] = defaultdict(set)
    parts: tuple[dict[Cell, Rings], dict[Cell, Rings]] = {}, {}
    for sides in changes.values():
        for chunk, floors in zip(sides, parts, strict=True):
            for ground, cells in chunk.patches if chunk and chunk.scene == scene else ():
                floors.update(dict.fromkeys(cells, ground.part) if ground.part else ())
                for cell in cells if ground.tall else ():
                    x, y = grid.centre(cell)
                    flips[floor(x / BLOCK_SIDE), floor(y / BLOCK_SIDE)] ^= {cell}
    if last and parts[0] == parts[1] and not any(flips.values()):
        return last
    obstacles, floors = (dict(last.obstacles), last.parts) if last else ({}, {})
    for block, flipped in flips.items():
        if flipped:
            old = obstacles.pop(block, None)
            if standing := frozenset(flipped ^ old.cells if old else flipped):
                obstacles[block] = Obstacles(grid, standing)
    return _Shapes(obstacles, {c: it for c, it in floors.items() if c not in parts[0]} | parts[1])


def horizon_of(state: State, scene: Scene) -> Horizon:
    def find() -> Horizon:
        grid = grid_of(scene)
        shapes = state.terrain.fold(_shapes, scene.id, given=(grid,))
        return kept(state, _horizon, grid, apparent_walls_of(state, scene.id), shapes)

    return state.derive((horizon_of, scene.id), find)


def _horizon(grid: Grid, apparent: ApparentWalls, shapes: _Shapes) -> Horizon:
    return Horizon(grid, apparent.blocks, shapes.obstacles, shapes.parts)


def _charted_horizon(state: State, scene: Scene, chart: str) -> Horizon:
    grid = grid_of(scene)
    shapes = state.known_terrain.fold(_shapes, chart, given=(grid,))
    walls = state.known_walls.derive(_charted_blocks, chart)
    return Horizon(grid, walls, shapes.obstacles, shapes.parts)


def _charted_blocks(known: Iterable[KnownWalls], chart: str) -> dict[Block, WallBlock]:
    filed = by_block(run for each in known if each.chart == chart for run in each.runs.values())
    return {block: WallBlock(block, runs) for block, runs in filed.items()}


class _Placed:
    """The lamps that stand on a scene. It is the same object for as long as they are the same."""

    def __init__(self, lamps: dict[str, Lamp]) -> None:
        self.lamps = lamps


def _placed(last: _Placed | None, changes: Changes[Light], scene: str) -> _Placed:
    lamps = dict(last.lamps) if last else {}
    for name, (_, light) in changes.items():
        lamps.pop(name, None)
        if light and light.scene == scene and light.on:
            lamps[name] = _lamp(light.at, light.range_ft, light)
    return last if last and lamps == last.lamps else _Placed(lamps)


def _lamp(at: Point, range_ft: float, beam: Beam) -> Lamp:
    bright_ft = range_ft / 2 if beam.bright_ft is None else min(beam.bright_ft, range_ft)
    facing = beam.facing if beam.angle < 360 else 0
    return Lamp(at, range_ft, bright_ft, beam.colour, beam.angle, facing, beam.magic)


def lighting_of(state: State, scene: Scene) -> Lighting:
    return state.derive((lighting_of, scene.id), lambda: lighting_with(state, scene, ()))


def lighting_with(state: State, scene: Scene, passing: Sequence[Token]) -> Lighting:
    """`passing` are tokens as they were on their way, whose light is added."""
    horizon, level = horizon_of(state, scene), scene.lighting
    under = kept(state, _standing, horizon, level, state.lights.fold(_placed, scene.id))
    bearers = *state.tokens.project(_bearer, scene.id).values(), *passing
    lamps = _telling(level, _lamps_of(state, bearers))
    return kept(state, Lighting, horizon, level, lamps, under) if lamps else under


def _standing(horizon: Horizon, level: Level, placed: _Placed) -> Lighting:
    return Lighting(horizon, level, _telling(level, placed.lamps.values()))


def _telling(level: Level, lamps: Iterable[Lamp]) -> tuple[Lamp, ...]:
    """Those that can change anything, in an order that owes nothing to their ids."""
    telling = {lamp for lamp in lamps if lamp.magic or level != "bright"}
    return tuple(sorted(telling, key=lambda lamp: (lamp[:-1], lamp.magic or "")))


def _lamps_of(state: State, tokens: Iterable[Token]) -> list[Lamp]:
    bearers = (token for token in tokens if _bearer(token, token.scene))
    return [_lamp(_middle(state, token), token.light_ft, token.light) for token in bearers]


def _bearer(token: Token, scene: str) -> Token | None:
    """A hidden monster's light would give it away."""
    lit = token.light_ft and token.light.on and not token.away and (token.owner or not token.hidden)
    return token if token.scene == scene and lit else None


def _middle(state: State, token: Token) -> Point:
    horizon = horizon_of(state, state.scenes[token.scene])
    large = SPAN[token.fills] > 1
    cells = own_side(mat_of(state, token.scene), token.creature) if large else [token.at]
    return horizon.grid.middle(cells) if len(cells) > 1 else horizon.standpoint(cells[0])


def eyes_of(state: State, token: Token) -> list[Eye]:
    cells = [token.at]
    if SPAN[token.fills] > 1:  # a large token looks out from its four corners
        own, ways = own_side(mat_of(state, token.scene), token.creature), product((-1, 1), repeat=2)
        cells = [max(own, key=lambda c: (c[0] * dx + c[1] * dy, c)) for dx, dy in ways]
    senses = token.sight_ft, token.darkvision_ft, token.blindsight_ft, token.sees_invisible
    lit = bool(_bearer(token, token.scene)) and token.light.angle == 360 and len(cells) == 1
    return [Eye(cell, *senses, token.blind, lit) for cell in dict.fromkeys(cells)]


def swept_together(state: State, places: Sequence[Token]) -> list[Fan]:
    """The fans of a token's eyes and light at each place. They are found again while these last."""
    scene = state.scenes[places[0].scene]
    horizon, lighting = horizon_of(state, scene), lighting_of(state, scene)
    eyes = (eye for token in places for eye in eyes_of(state, token))
    sources = [source for eye in eyes for _, source in senses_of(horizon, lighting, eye)]
    sources += (lamp.source for lamp in _telling(scene.lighting, _lamps_of(state, places)))
    return [] if lighting.darkness else horizon.fans(sources)


def clarity_of(state: State, viewer: Token, target: Token, chart: str | None = None) -> Clarity:
    """With a chart, past the walls that are on it."""
    if viewer.away or target.away or viewer.scene != target.scene:
        return "unseen"
    scene = state.scenes[viewer.scene]
    horizon, lighting = horizon_of(state, scene), lighting_of(state, scene)
    if chart:
        horizon, lighting = _charted_horizon(state, scene, chart), lighting.unscreened()
    cells = horizon.grid.footprint(target.at, target.fills)
    return clarity(horizon, lighting, eyes_of(state, viewer), cells, target.invisible)
