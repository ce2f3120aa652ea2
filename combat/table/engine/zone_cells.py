"""Where zones lie."""

from collections.abc import Iterable, Set
from dataclasses import replace

from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.grid import Cell
from combat.mat.targeting.areas import Spread
from combat.table.engine.world import World
from combat.table.state.zones import AREA, TRAP, Outline, Zone


def spreads_of(outline: Outline, mat: Mat, owner: Creature | None) -> list[Spread]:
    """On the bare mat: creatures come and go, so they shelter nothing from it."""
    centres = mat.cells_of(owner) if owner and outline.follows else [outline.centre]
    templates = (replace(outline.template, centre=centre) for centre in centres)
    return [Spread(mat, template, ignores_cover=outline.ignores_cover) for template in templates]


def cells_of(world: World, zone: Zone) -> Set[Cell] | None:
    """None for one that is everywhere."""
    if zone.outline is None:
        return zone.covered or None
    owner = world.find(zone.token)
    spreads = spreads_of(zone.outline, world.bare_mat(), owner.creature if owner else None)
    exposed = {cell for spread in spreads for cell in {*spread.cells} - {*spread.sheltered}}
    return exposed - {*zone.outline.spared}


def of_the_rules(zones: Iterable[Zone], scene: str) -> list[Zone]:
    return [zone for zone in zones if zone.scene == scene and zone.kind not in (TRAP, AREA)]


def lying_on(world: World, zones: list[Zone], cells: Iterable[Cell] | None) -> list[Zone]:
    if cells is None or not zones:
        return zones
    under = set(cells)
    return [z for z in zones if (own := cells_of(world, z)) is None or not own.isdisjoint(under)]
