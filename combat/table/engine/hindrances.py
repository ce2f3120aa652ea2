"""The lasting areas that a world knows, and what they do to one token's routes."""

from collections.abc import Set
from dataclasses import replace

from combat.mat.board.mat import Mat
from combat.mat.board.volumes import Hindrance, Volume
from combat.mat.geometry.grid import Cell
from combat.table.engine.draft import Truth
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import World
from combat.table.indexes.area_volumes import Extent, Plan, bearer_of, extent_of, is_away
from combat.table.indexes.mats import mat_of
from combat.table.indexes.occupancy import riders_of
from combat.table.state.entities import Token
from combat.table.state.state import State
from combat.table.state.zones import Zone, with_effects


def hindered(world: World, mat: Mat, token: Token) -> Mat:
    """`token` is the one that walks: for a rider, its mount."""
    assert isinstance(world, Truth | Vantage)
    state, hindrances = world.state, []
    for area in with_effects(state.zones, world.seat.scene):
        assert area.effect
        party = [it for it in (token, *riders_of(state.tokens, token)) if world.find(it.id)]
        # One that they carry goes with them, so no route can enter it or go round it.
        if area.follows and any(each.id == area.token for each in party):
            continue
        cost = area.effect.cost if bears_on(state, area, token) else 0
        harms = area.effect.harms and any(bears_on(state, area, each) for each in party)
        lingers = area.effect.on != ("appear",)
        if (cost or (harms and lingers)) and (volume := volume_known(world, area)):
            hindrances.append(Hindrance(area.id, volume, cost, harms and lingers))
    return replace(mat, hindrances=tuple(hindrances)) if hindrances else mat


def bears_on(state: State, area: Zone, token: Token) -> bool:
    """Whether it does not spare this token. An aura always spares its bearer."""
    assert area.effect
    if token.thing or token.id in area.effect.spares or (area.follows and token.id == area.token):
        return False
    maker = state.tokens.get(area.token or "")
    return not (area.effect.spares_allies and token.side == (maker.side if maker else area.side))


def volume_known(world: Truth | Vantage, area: Zone) -> Volume:
    state = world.state
    if is_away(state, area):
        return {}
    if isinstance(world, Truth):
        return extent_of(state, area, world.bare_mat()).volume
    if (seen := cells_seen(world, area)) is not None and not seen:
        return {}
    volume = extent_known(world, area).volume
    return volume if seen is None else {cell: volume[cell] for cell in volume.keys() & seen}


def cells_seen(vantage: Vantage, area: Zone) -> Set[Cell] | None:
    """None for the whole of it. Under fog, that is only of what the seat's own tokens made."""
    state, gaze = vantage.state, vantage.gaze
    if not vantage.knows_area(area):
        return frozenset()
    if gaze is None or _is_own(vantage, area):
        return None
    centre, far = Plan.of(area).reach(bearer_of(state, area))
    if not vantage.may_see(centre, centre, far):
        return frozenset()
    return extent_known(vantage, area).seen_by(gaze, area.obscures)


def extent_known(vantage: Vantage, area: Zone) -> Extent:
    """What is shown whole lies on the chart. Of another's effect, what is in sight is as it is.

    On the chart, that would spill past walls that nobody has seen, to where it is not.
    """
    if area.effect and not _is_own(vantage, area):
        return extent_of(vantage.state, area, mat_of(vantage.state, area.scene))
    return extent_of(vantage.state, area, vantage.bare_mat(), vantage.chart)


def _is_own(vantage: Vantage, area: Zone) -> bool:
    maker = vantage.state.tokens.get(area.token or "")
    return maker is not None and maker.obeys(vantage.seat)


def is_known(vantage: Vantage, area: Zone) -> bool:
    return (seen := cells_seen(vantage, area)) is None or bool(seen)
