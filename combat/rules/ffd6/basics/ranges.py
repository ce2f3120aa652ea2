"""Short, Medium and Long, on the mat or as the actor names them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from combat.rules.ffd6.basics.steps import one_of
from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import BANDS, Band
from combat.rules.ffd6.character.settings import Settings
from combat.sdk import Cell, Input, RangeBand, Refusal
from combat.sdk.mat import (
    CELL_FT,
    EXPOSED,
    Cover,
    Creature,
    Grid,
    Mat,
    MatOptions,
    Shelter,
    Terrain,
    Walls,
    band_of,
    band_over,
    check_cover,
    cover_from,
    feet_between,
    region_of_cells,
    rings_of,
    rise_between,
)

# Of a wide hazard, lines are drawn only to so many of the nearest cells.
_CELLS_TRIED = 24


def cells_in(settings: Settings, band: Band) -> int:
    """How far a move or a knockback of that band goes."""
    return {"short": settings.short, "medium": settings.medium, "long": 2 * settings.medium}[band]


def band_to(fighter: Fighter, there: Fighter | Sequence[Cell], named: Band | None = None) -> Band:
    """To another fighter, or to the ground of some cells."""
    settings = fighter.settings
    if not settings.measured or not there:
        return named or "short"
    away = _feet_to(fighter, there) / CELL_FT
    return "short" if away <= settings.short else "medium" if away <= settings.medium else "long"


def _feet_to(fighter: Fighter, there: Fighter | Sequence[Cell]) -> float:
    if isinstance(there, Fighter):
        return fighter.world.feet_between(fighter.token, there.token)
    mat, by_rise = fighter.world.bare_mat(), defaultdict(list)
    own = band_of(mat, fighter.token.creature)
    for cell in there:
        by_rise[rise_between(own, band_over(mat, [cell]))].append(cell)
    return min(feet_between(mat, fighter.cells, cells, rise) for rise, cells in by_rise.items())


def reaches(reach: Band, band: Band) -> bool:
    return BANDS.index(band) <= BANDS.index(reach)


def check_range(
    fighter: Fighter,
    what: str,
    reach: Band,
    whom: str,
    there: Fighter | Sequence[Cell],
    named: Band | None,
) -> None:
    cells = there.cells if isinstance(there, Fighter) else there
    if not fighter.settings.measured and named is None and list(cells) != fighter.cells:
        how = "name the band: short, medium or long"
        raise Refusal("invalid", f"Ranges are not measured here, so {how}.")
    band = band_to(fighter, there, named)
    if not reaches(reach, band) and not fighter.token.waived:
        away = f"{whom} is at {band.title()} range"
        fighter.world.breach("too_far", f"{away}, and {what} reaches only {reach.title()}.")


def band_inputs(fighter: Fighter) -> list[Input]:
    options = {band: band.title() for band in BANDS}
    return [] if fighter.settings.measured else [one_of("band", "Range", options)]


def shelter_of(fighter: Fighter, target: Fighter, area: bool = False) -> Shelter:
    """With measuring off the mat is only a picture, and gives no cover."""
    if not fighter.settings.measured or fighter.id == target.id:
        return EXPOSED
    mat = fighter.world.open_mat(fighter.token, target.token)
    # One of a group does not shelter the next.
    mat = replace(mat, creatures=()) if area else mat
    return cover_from(mat, fighter.token.creature, target.token.creature)


def clear_line(fighter: Fighter, cells: Sequence[Cell]) -> bool:
    """Whether no wall or obstacle hides all of these cells. None at all means everywhere."""
    if not cells or not fighter.settings.measured or fighter.token.waived:
        return True
    mat, own = replace(fighter.world.open_mat(), creatures=()), fighter.token.creature
    nearest = sorted(cells, key=lambda cell: mat.grid.steps(own.at, cell))[:_CELLS_TRIED]
    return any(cover_from(mat, own, Creature("", "", at)).cover is not Cover.FULL for at in nearest)


def check_place(
    fighter: Fighter, what: str, reach: Band, where: str, cells: Sequence[Cell], named: Band | None
) -> None:
    check_range(fighter, what, reach, where, cells, named)
    if not clear_line(fighter, cells):
        covered = f"{where} has full cover from {fighter.name}."
        fighter.world.breach("in_cover", covered, gm_only=True)


def foe_of(
    fighter: Fighter,
    target: str | None,
    what: str,
    reach: Band,
    named: Band | None,
    ignores_cover: bool = False,
) -> Fighter:
    """A token that is in range and can be targeted."""
    if target is None:
        raise Refusal("invalid", f"Choose a target for {what}.")
    other = Fighter(fighter.world, fighter.world.token(target))
    if other.has("Fled"):
        raise Refusal("forbidden", f"{other.name} has run away.")
    check_range(fighter, what, reach, other.name, other, named)
    shelter = shelter_of(fighter, other)
    if shelter.cover is Cover.FULL and not (fighter.token.waived or ignores_cover):
        covered = f"{other.name} has full cover ({shelter.reason})"
        check_cover(fighter.world, shelter, f"{covered}, and cannot be targeted.")
    return other


def bands_round(fighter: Fighter) -> tuple[RangeBand, ...]:
    settings, world = fighter.settings, fighter.world
    if not settings.measured:
        return ()
    options = world.table.options
    return _bands(world.grid, options, tuple(fighter.cells), settings.short, settings.medium)


# The bar is asked for after most commands, and its token has seldom moved.
@lru_cache(256)
def _bands(
    grid: Grid, options: MatOptions, own: tuple[Cell, ...], short: int, medium: int
) -> tuple[RangeBand, ...]:
    mat = Mat(grid, Walls(), Terrain(), options)
    near = grid.around(own[0], max(short, medium) + len(own) ** 0.5)
    away = {cell: feet_between(mat, own, [cell]) / CELL_FT for cell in near}

    def band(label: str, cells: int) -> RangeBand:
        within = (cell for cell in away if away[cell] <= cells)
        return RangeBand(label=label, rings=rings_of(region_of_cells(grid, within)))

    return band("Short", short), band("Medium", medium)
