"""Where zones lie."""

from collections.abc import Iterable, Set

from combat.mat.geometry.grid import Cell
from combat.table.engine.world import World
from combat.table.indexes.area_volumes import Extent, Plan
from combat.table.state.zones import AREA, TRAP, Zone


def cells_of(world: World, zone: Zone) -> Set[Cell] | None:
    """None for one that is everywhere."""
    if zone.outline is None:
        return zone.covered or None
    owner = world.find(zone.token)
    return Extent(Plan.of(zone), world.bare_mat(), owner.creature if owner else None).volume.keys()


def of_the_rules(zones: Iterable[Zone], scene: str) -> list[Zone]:
    return [zone for zone in zones if zone.scene == scene and zone.kind not in (TRAP, AREA)]


def lying_on(world: World, zones: list[Zone], cells: Iterable[Cell] | None) -> list[Zone]:
    if cells is None or not zones:
        return zones
    under = set(cells)
    return [z for z in zones if (own := cells_of(world, z)) is None or not own.isdisjoint(under)]
