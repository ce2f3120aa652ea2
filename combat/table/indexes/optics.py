"""From a table's entities to what sight is worked out from: a horizon, lamps and eyes."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product
from math import inf
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from combat.mat.board.standpoints import own_side
from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_FT, Cell, Grid
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import Block, Rings
from combat.mat.geometry.size import SPAN
from combat.mat.vision.bitmaps import Bitmap, Window
from combat.mat.vision.fans import Fan
from combat.mat.vision.horizon import Body, Horizon, block_of
from combat.mat.vision.light import Lamp, Level, Lighting
from combat.mat.vision.sight import Clarity, Eye, clarity, senses_of
from combat.mat.vision.surroundings import Cloud, Obstacles, Rise, Rises
from combat.mat.vision.wall_blocks import WallBlock, by_block
from combat.table.indexes.apparent_walls import ApparentWalls
from combat.table.indexes.area_optics import area_lamps_on, clouds_on
from combat.table.indexes.area_volumes import Extent
from combat.table.indexes.explored import explored_on
from combat.table.indexes.mats import apparent_walls_of, grid_of, mat_of
from combat.table.state.collection import Changes
from combat.table.state.entities import Beam, Chunk, Light, Scene, Token
from combat.table.state.memories import KnownWalls
from combat.table.state.props import Prop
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

    def __init__(
        self, obstacles: dict[Block, Obstacles], parts: dict[Cell, Rings], rises: dict[Block, Rises]
    ) -> None:
        self.obstacles, self.parts, self.rises = obstacles, parts, rises


def _shapes(last: _Shapes | None, changes: Changes[Chunk], scene: str, grid: Grid) -> _Shapes:
    tall: set[tuple[Cell, bool]] = set()  # each with whether it has a top
    raised: set[tuple[Cell, Rise]] = set()
    parts: tuple[dict[Cell, Rings], dict[Cell, Rings]] = {}, {}
    for sides in changes.values():
        for chunk, floors in zip(sides, parts, strict=True):
            for ground, cells in chunk.patches if chunk and chunk.scene == scene else ():
                floors.update(dict.fromkeys(cells, ground.part) if ground.part else ())
                rise = Rise(ground.height_ft, 0 if ground.thing_ft == inf else ground.thing_ft)
                tall ^= {(cell, bool(rise.thing_ft)) for cell in cells if ground.tall}
                raised ^= {(cell, rise) for cell in cells} if any(rise) else set()
    if last and parts[0] == parts[1] and not (tall or raised):
        return last
    last = last or _Shapes({}, {}, {})
    obstacles, rises = dict(last.obstacles), dict(last.rises)
    for block, flips in _by_block(grid, tall).items():
        if old := obstacles.pop(block, None):
            flips ^= {(cell, cell in old.topped) for cell in old.cells}
        if flips:
            topped = frozenset(cell for cell, has_top in flips if has_top)
            obstacles[block] = Obstacles(grid, frozenset(dict(flips)), topped)
    for block, changed in _by_block(grid, raised).items():
        if now := changed ^ rises.pop(block, Rises({})).cells.items():
            rises[block] = Rises(dict(now))
    floors = {cell: it for cell, it in last.parts.items() if cell not in parts[0]} | parts[1]
    return _Shapes(obstacles, floors, rises)


def _by_block(grid: Grid, pairs: Iterable[tuple[Cell, T]]) -> dict[Block, set[tuple[Cell, T]]]:
    filed = defaultdict(set)
    for pair in pairs:
        filed[block_of(grid, pair[0])].add(pair)
    return filed


_clouds: WeakKeyDictionary[Extent, Cloud] = WeakKeyDictionary()


def _clouds_of(state: State, scene: Scene) -> tuple[Cloud, ...]:
    extents = (each.extent for each in clouds_on(state, scene.id) if each.volume)
    return tuple(
        _clouds.get(it) or _clouds.setdefault(it, Cloud(grid_of(scene), it.volume))
        for it in extents
    )


def horizon_of(state: State, scene: Scene) -> Horizon:
    def find() -> Horizon:
        grid = grid_of(scene)
        shapes = state.terrain.fold(_shapes, scene.id, given=(grid,))
        walls, clouds = apparent_walls_of(state, scene.id), _clouds_of(state, scene)
        return kept(state, _horizon, grid, walls, shapes, clouds)

    return state.derive((horizon_of, scene.id), find)


def _horizon(
    grid: Grid, apparent: ApparentWalls, shapes: _Shapes, clouds: tuple[Cloud, ...]
) -> Horizon:
    return Horizon(grid, apparent.blocks, shapes.obstacles, shapes.parts, shapes.rises, clouds)


def _charted_horizon(
    state: State, scene: Scene, chart: str, sees: Callable[[Cell], bool]
) -> Horizon:
    """Clouds are not remembered, so it has only the cells of them that are in sight."""
    grid, explored = grid_of(scene), explored_on(state, chart)
    shapes = state.known_terrain.fold(_shapes, chart, given=(grid,))
    walls = state.known_walls.derive(_charted_blocks, chart)
    volumes = (cloud.volume for cloud in _clouds_of(state, scene))
    seen = ({cell: band for cell, band in it.items() if sees(cell)} for it in volumes)

    def charted(window: Window) -> Bitmap:
        here = filter(None, map(explored.get, window.blocks()))
        return Bitmap.of(
            window, {it.block: it.seen | it.filled if it.rings else it.seen for it in here}
        )

    clouds = [Cloud(grid, volume) for volume in seen if volume]
    return Horizon(grid, walls, shapes.obstacles, shapes.parts, shapes.rises, clouds, charted)


def _charted_blocks(known: Iterable[KnownWalls], chart: str) -> dict[Block, WallBlock]:
    filed = by_block(run for each in known if each.chart == chart for run in each.runs.values())
    return {block: WallBlock(block, runs) for block, runs in filed.items()}


class _Placed:
    """The lamps that stand on a scene. It is the same object for as long as they are the same."""

    def __init__(self, lamps: dict[str, Lamp]) -> None:
        self.lamps = lamps


def _placed(last: _Placed | None, changes: Changes[Light | Prop], scene: str) -> _Placed:
    lamps = dict(last.lamps) if last else {}
    for name, (_, new) in changes.items():
        lamps.pop(name, None)
        light = new.light if isinstance(new, Prop) else new
        if light and light.scene == scene and light.on:
            lamps[name] = _lamp(light.at, light.range_ft, light)
    return last if last and lamps == last.lamps else _Placed(lamps)


def _lamp(at: Point, range_ft: float, beam: Beam, band: Band | None = None) -> Lamp:
    bright_ft = range_ft / 2 if beam.bright_ft is None else min(beam.bright_ft, range_ft)
    facing = beam.facing if beam.angle < 360 else 0
    return Lamp(at, range_ft, bright_ft, beam.colour, beam.angle, facing, beam.magic, band)


def lighting_of(state: State, scene: Scene) -> Lighting:
    return state.derive((lighting_of, scene.id), lambda: lighting_with(state, scene, ()))


def lighting_with(state: State, scene: Scene, passing: Sequence[Token]) -> Lighting:
    """`passing` are tokens as they were on their way, whose light is added."""
    horizon, level = horizon_of(state, scene), scene.lighting
    placed = (each.fold(_placed, scene.id) for each in (state.lights, state.props))
    under = kept(state, _standing, horizon, level, *placed)
    bearers = *state.tokens.project(_bearer, scene.id).values(), *passing
    lamps = _telling(level, [*_lamps_of(state, bearers), *_lamps_of_areas(state, scene)])
    return kept(state, Lighting, horizon, level, lamps, under) if lamps else under


def _standing(horizon: Horizon, level: Level, *placed: _Placed) -> Lighting:
    lamps = (lamp for each in placed for lamp in each.lamps.values())
    return Lighting(horizon, level, _telling(level, lamps))


def _telling(level: Level, lamps: Iterable[Lamp]) -> tuple[Lamp, ...]:
    """Those that can change anything, in an order that owes nothing to their ids."""
    telling = {lamp for lamp in lamps if lamp.magic or level != "bright"}
    return tuple(sorted(telling, key=lambda lamp: (lamp[:-2], lamp.magic or "", lamp.band or ())))


def _lamps_of(state: State, tokens: Iterable[Token]) -> list[Lamp]:
    bearers = (token for token in tokens if _bearer(token, token.scene))
    return [_lamp(_middle(state, it), it.light_ft, it.light, _band(state, it)) for it in bearers]


def _lamps_of_areas(state: State, scene: Scene) -> list[Lamp]:
    return [
        Lamp(at, range_ft, bright_ft, colour, magic=magic, band=Band(feet, feet + CELL_FT))
        for at, feet, range_ft, bright_ft, colour, magic in area_lamps_on(state, scene.id)
    ]


def body_of(token: Token) -> Body:
    return Body(token.at, token.fills, token.altitude_ft)


def _band(state: State, token: Token) -> Band:
    return horizon_of(state, state.scenes[token.scene]).band_of(body_of(token))


def _bearer(token: Token, scene: str) -> Token | None:
    """A hidden monster's light would give it away."""
    lit = token.light_ft and token.light.on and not token.away and (token.owner or not token.hidden)
    return token if token.scene == scene and lit else None


def _middle(state: State, token: Token) -> Point:
    horizon = horizon_of(state, state.scenes[token.scene])
    large = SPAN[token.fills] > 1
    cells = own_side(mat_of(state, token.scene), token.creature) if large else [token.at]
    return horizon.grid.middle(cells) if len(cells) > 1 else horizon.standpoint(cells[0])


# By token id, the eyes last asked for. A party's are asked for in every state of a draft.
_eyes: WeakKeyDictionary[Horizon, dict[str, tuple[Token, list[Eye]]]] = WeakKeyDictionary()


def eyes_of_all(state: State, horizon: Horizon, tokens: Iterable[Token]) -> tuple[Eye, ...]:
    known, eyes = _eyes.get(horizon) or _eyes.setdefault(horizon, {}), list[Eye]()
    for token in tokens:
        last = known.get(token.id)
        # Where a large one looks from goes by more than the horizon.
        if last is None or last[0] is not token or SPAN[token.fills] > 1:
            last = known[token.id] = token, eyes_of(state, token)
        eyes += last[1]
    return tuple(eyes)


def eyes_of(state: State, token: Token) -> list[Eye]:
    cells = [token.at]
    if SPAN[token.fills] > 1:  # a large token looks out from its four corners
        own, ways = own_side(mat_of(state, token.scene), token.creature), product((-1, 1), repeat=2)
        cells = [max(own, key=lambda c: (c[0] * dx + c[1] * dy, c)) for dx, dy in ways]
    senses = token.sight_ft, token.darkvision_ft, token.blindsight_ft, token.sees_invisible
    lit = bool(_bearer(token, token.scene)) and token.light.angle == 360 and len(cells) == 1
    band = _band(state, token)
    return [Eye(cell, *senses, token.blind, lit, band) for cell in dict.fromkeys(cells)]


def swept_together(state: State, places: Sequence[Token]) -> list[Fan]:
    """The fans of a token's eyes and light at each place. They are found again while these last."""
    scene = state.scenes[places[0].scene]
    horizon, lighting = horizon_of(state, scene), lighting_of(state, scene)
    eyes = (eye for token in places for eye in eyes_of(state, token))
    sources = [source for eye in eyes for _, source in senses_of(horizon, lighting, eye)]
    sources += (lamp.source for lamp in _telling(scene.lighting, _lamps_of(state, places)))
    return [] if lighting.darkness else horizon.fans(sources)


def clarity_of(
    state: State,
    viewer: Token,
    target: Token,
    chart: str | None = None,
    sees: Callable[[Cell], bool] = lambda _: False,
) -> Clarity:
    """With a chart, past what is on it, and the cells of clouds that its keeper `sees`."""
    if viewer.away or target.away or viewer.scene != target.scene:
        return "unseen"
    scene = state.scenes[viewer.scene]
    horizon, lighting = horizon_of(state, scene), lighting_of(state, scene)
    if chart:
        horizon, lighting = _charted_horizon(state, scene, chart, sees), lighting.unscreened()
    looking = tuple(eyes_of(state, viewer)), body_of(target), target.invisible
    if chart:
        return clarity(horizon, lighting, *looking)
    # A card asks the same for each attack that it offers.
    return state.derive((clarity, scene.id, *looking), lambda: clarity(horizon, lighting, *looking))
